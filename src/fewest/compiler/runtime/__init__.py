"""What compiled code runs on: the C in csrc/runtime/, and its bridge to Python."""
