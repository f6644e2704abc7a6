"""The second stage: it follows the instructions with types for values, and writes LLVM IR."""
