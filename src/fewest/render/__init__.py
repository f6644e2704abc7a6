"""How problems and results are shown: as JSON, as frames of text, and as HTML."""
