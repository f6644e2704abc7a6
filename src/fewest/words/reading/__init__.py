"""From word lists, as people have them, to records of words and counts."""
