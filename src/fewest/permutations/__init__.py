"""Puzzles whose moves only rearrange items, such as pancakes, TopSpin and twisty cubes."""
