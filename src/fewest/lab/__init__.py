"""Studies: comparing algorithms, and the tables, files, charts and pictures that come of it."""
