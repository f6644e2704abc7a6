"""Fewest finds the fewest moves, provably and fast.

Names are imported when first used, so that a short run loads only what it needs.
"""

__version__ = "1.0.0"

_HOMES = {
    "Blocks": "blocks.blocks",
    "Comparison": "lab.comparison",
    "Diameter": "words.diameter",
    "Edit": "words.spelling",
    "InputError": "_system.errors",
    "Ladder": "words.ladder",
    "Ladders": "words.shortest",
    "Piece": "blocks.pieces",
    "Placement": "blocks.pieces",
    "Position": "blocks.pieces",
    "Problem": "search.problem",
    "Progress": "_system.watch",
    "Result": "search.result",
    "Search": "search.solving",
    "Slide": "tiles.board",
    "Tiles": "tiles.tiles",
    "Visit": "words.ladder",
    "WordGraph": "words.graph",
    "compare": "lab.comparison",
    "diameter": "words.diameter",
    "solve": "search.solving",
    "solve_many": "search.batch",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'fewest' has no attribute {name!r}")
    value = globals()[name] = getattr(__import__(f"fewest.{_HOMES[name]}", fromlist=[name]), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
