"""Sliding tiles: boards, packed states, heuristics, pattern databases and solvers."""
