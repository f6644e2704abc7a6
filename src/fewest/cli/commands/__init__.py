"""A module for each command. Its `main` parses, calls the library and prints."""

PUZZLES = {
    "ladder": "find the shortest ladder between two words",
    "tiles": "find the fewest moves that solve a sliding-tile board",
    "blocks": "plan moves in Woody Block, Block Blast or Woodoku",
    "solve": "solve your own problem, from a Python file",
}
COMMANDS = PUZZLES | {
    "explore": "count every state that your own problem can reach",
    "serve": "open a page to play the puzzles, and to watch the algorithms",
    "diameter": "find the two words that are the most moves apart",
    "stats": "measure how the words of a list are connected",
    "build": "save a word list as a graph that opens at once",
    "compare": "compare search algorithms, with tables and charts",
    "cache": "list, build or clear the tables that speed up hard searches",
    "completion": "make the Tab key complete commands in your shell",
}
