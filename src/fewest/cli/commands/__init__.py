"""A module for each command. Its `main` parses, calls the library and prints."""

PUZZLES = {
    "ladder": "the shortest ladder between two words",
    "tiles": "the fewest moves for a sliding-tile board",
    "blocks": "the fewest pieces, or the best tray, in Woody Block",
    "solve": "the cheapest solution of your own problem, from a Python file",
}
COMMANDS = PUZZLES | {
    "explore": "count every state that your own problem can reach",
    "serve": "open a page to play the puzzles, and to watch the algorithms",
    "diameter": "the longest of all shortest ladders in a word list",
    "stats": "measure a word graph: components, degrees, eccentricities and distances",
    "build": "save a word list as a graph that opens at once",
    "compare": "run several algorithms, and tabulate or chart what each cost",
    "cache": "list, build or clear the tables that speed up hard searches",
}
