"""What a class on search uses."""
