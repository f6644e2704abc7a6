"""Reading levels from files: TOML, boards as text, and screenshots."""
