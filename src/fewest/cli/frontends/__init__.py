"""For each puzzle, how its instances are read and its answers printed, in any command."""
