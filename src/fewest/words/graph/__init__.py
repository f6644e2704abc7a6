"""The graph of words one edit apart: building, saving and measuring it."""
