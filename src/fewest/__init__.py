"""Fewest finds the fewest moves, provably and fast.

Give `solve` a `Ladder`, `Tiles`, `Blocks`, `Permutations` or your own `Problem`, and get a
`Result`. `solve_many` takes many, `Search` goes step by step, and `compare` measures algorithms
side by side. `explore` finds the cost of every state, `check_heuristic` proves a heuristic
admissible, and `jit` compiles a `Problem`. `WordGraph` and `diameter` are for whole word lists.

Examples
--------
>>> import fewest
>>> fewest.solve(fewest.Ladder("war", "peace")).states
('war', 'par', 'pare', 'pace', 'peace')
"""

from fewest.search import result as _result

__version__ = "1.2.0"

# A name is imported when first used, so that a short run loads only what it needs.
_HOMES = {
    "Blocks": "blocks.blocks",
    "Comparison": "lab.comparison",
    "Diameter": "words.diameter",
    "Edit": "words.ladders.moves",
    "Exploration": "search.exploring.exploration",
    "InputError": "_system.errors",
    "Ladder": "words.ladder",
    "Ladders": "words.ladders.all_shortest",
    "LimitReached": "_system.errors",
    "Permutations": "permutations.permutations",
    "Piece": "blocks.pieces",
    "Placement": "blocks.pieces",
    "Position": "blocks.pieces",
    "Problem": "search.problem",
    "Progress": "_system.progress",
    "Result": "search.result",
    "Search": "search.stepping",
    "Slide": "tiles.board",
    "Tiles": "tiles.tiles",
    "UnknownWord": "words.graph.dictionary",
    "Visit": "words.ladders.moves",
    "WordGraph": "words.word_graph",
    "check_heuristic": "lab.heuristics",
    "compare": "lab.comparison",
    "diameter": "words.diameter",
    "explore": "search.exploring.explore",
    "jit": "compiler.jit",
    "replaced": "search.problem",
    "solve": "search.solve",
    "solve_many": "batch.solve_many",
}
__all__ = list(_HOMES)


def _plain_presenter() -> _result.ResultPresenter:
    from fewest.render.presenter import Presenter

    return Presenter()


_result.set_default_presenter(_plain_presenter)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'fewest' has no attribute {name!r}")
    value = globals()[name] = getattr(__import__(f"fewest.{_HOMES[name]}", fromlist=[name]), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
