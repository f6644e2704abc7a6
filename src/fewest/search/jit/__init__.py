"""Users' problems, compiled by numba. jit.py is the way in; only compiler.py and lowering.py import
numba."""
