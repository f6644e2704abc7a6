"""Searches in a word graph: one shortest ladder, all of them, and required words."""
