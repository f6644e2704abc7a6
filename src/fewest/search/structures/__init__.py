"""What the algorithms keep their states in."""
