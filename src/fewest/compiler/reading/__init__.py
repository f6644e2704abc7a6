"""The first stage: from bytecode to blocks of instructions on registers."""
