"""`jit`: from a Python problem to a compiled Space. docs/architecture.md lists the stages."""
