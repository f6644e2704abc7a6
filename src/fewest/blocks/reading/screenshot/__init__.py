"""Reading a board and its tray from a picture of a game."""
