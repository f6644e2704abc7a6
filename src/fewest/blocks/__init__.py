"""Woody Block: levels, pieces, bitboards, the cover heuristic and the exact solvers."""
