"""The best way to play a tray of pieces."""
