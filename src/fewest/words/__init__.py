"""Word lists, the graph of words one edit apart, ladders, and the diameter."""
