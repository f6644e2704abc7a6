"""Optimal solutions with multi-tile moves or a partial goal, from tables of relabelled boards."""
