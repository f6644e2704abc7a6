"""Whole spaces: the least cost of every state, and what can be done with those costs."""
