"""Additive pattern databases: their partition, index, building, look-up and cache."""
