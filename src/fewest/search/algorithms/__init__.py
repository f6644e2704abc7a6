"""The classic algorithms, each written once against Space. Start reading at algorithm.pyx."""
