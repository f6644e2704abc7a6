"""How to search, as the caller asks: the names of the algorithms, and the checked options."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypedDict

from fewest._system.errors import one_of, quoted, real_number, warn, whole_number
from fewest._system.progress import Cancel, Progress
from fewest.search.domain import UNTRUSTED, Domain, Heuristic
from fewest.search.limits import Limits
from fewest.search.problem import State

LIMITS = ("max_depth", "max_expanded", "max_seconds", "max_memory", "jobs", "progress", "cancel")
MAX_WEIGHT, DEFAULT_WIDTH, MAX_WIDTH = 1e6, 1000, 1 << 30


class Listing:
    """A row of ALGORITHMS. `home` names the class in algorithms/, as "module.Class"."""

    def __init__(
        self,
        title: str,
        home: str,
        *,
        is_informed: bool = False,
        weight: float | None = None,
        has_passes: bool = False,
        is_compared: bool = True,
        lean_home: str | None = None,
    ) -> None:
        self.title, self.home = title, home
        self.is_informed = is_informed  # It asks the heuristic.
        self.weight = weight  # the default, if it takes one
        self.has_passes = has_passes  # It starts again from the start, with another bound.
        self.is_compared = is_compared  # by default
        self.lean_home = lean_home  # a faster form for `auto`, which cannot be stepped through


ALGORITHMS = {
    "bfs": Listing(
        "Breadth-first", "breadth_first.BreadthFirst", lean_home="layered.LayeredBreadthFirst"
    ),
    "dfs": Listing("Depth-first", "depth_first.DepthFirst"),
    "ids": Listing(
        "Iterative deepening", "iterative_deepening.IterativeDeepening", has_passes=True
    ),
    "ucs": Listing("Uniform cost", "best_first.UniformCost"),
    "greedy": Listing("Greedy best-first", "best_first.Greedy", is_informed=True),
    "astar": Listing("A*", "best_first.AStar", is_informed=True),
    "wastar": Listing("Weighted A*", "best_first.WeightedAStar", is_informed=True, weight=2.0),
    "idastar": Listing("IDA*", "idastar.IDAStar", is_informed=True, has_passes=True),
    "bidirectional": Listing(
        "Bidirectional", "bidirectional.Bidirectional", lean_home="layered.LayeredBidirectional"
    ),
    "beam": Listing("Beam", "beam.Beam", is_informed=True, is_compared=False),
    "anytime": Listing(
        "Anytime A*",
        "anytime.Anytime",
        is_informed=True,
        weight=5.0,
        has_passes=True,
        is_compared=False,
    ),
}
# Other names, in lower case. The command accepts them, and the library suggests the real name.
ALIASES = {
    alias: name
    for name, aliases in {
        "astar": "a* a-star a_star",
        "idastar": "ida* ida-star ida_star",
        "wastar": "wa* weighted-astar weighted_astar",
        "ucs": "dijkstra uniform-cost uniform_cost",
        "bfs": "breadth-first breadth_first",
        "dfs": "depth-first depth_first",
        "ids": "iddfs iterative-deepening iterative_deepening",
    }.items()
    for alias in aliases.split()
}


def default_weight(algorithm: str) -> float | None:
    """None for an algorithm that takes no weight."""
    return ALGORITHMS[algorithm].weight if algorithm in ALGORITHMS else None


# fmt: off
AlgorithmName: TypeAlias = Literal[
    "auto", "bfs", "dfs", "ids", "ucs", "greedy", "astar", "wastar", "idastar", "bidirectional",
    "beam", "anytime", "quick",
]

if TYPE_CHECKING:
    # `algorithm` takes any str, and no type says "a str, but no other literal". So a deprecated
    # overload lists what people write for the real names, and a checker flags those.
    Misspelling: TypeAlias = Literal[
        "a-star", "a_star", "a star", "a*", "A*", "AStar", "Astar", "A-star", "A_star",
        "ida*", "IDA*", "ida", "ida-star", "ida_star", "IDAStar", "wa*", "weighted-astar",
        "weighted_astar", "BFS", "DFS", "IDS", "UCS", "iddfs", "dijkstra", "Dijkstra",
        "breadth-first", "breadth_first", "depth-first", "depth_first", "best-first", "best_first",
        "uniform-cost", "uniform_cost", "iterative-deepening", "iterative_deepening", "bidi",
    ]
    # fmt: on

    class OtherOptions(TypedDict, Generic[State], total=False):
        """The options that `solve`, `solve_many` and `Search` share, for their overloads."""

        heuristic: str | Callable[[State], float] | None
        admissible: bool
        weight: float | None
        width: int | None
        tree_search: bool
        max_depth: int | None
        max_expanded: int | None
        max_seconds: float | None
        max_memory: int | None
        jobs: int | None
        cancel: Cancel | None

    class SearchOptions(OtherOptions[State], total=False):
        progress: Callable[[Progress], object] | None

    class BatchOptions(SearchOptions[State], total=False):
        canonical: Callable[[State], Hashable] | None

    class SolveOptions(OtherOptions[State], total=False):
        canonical: Callable[[State], Hashable] | None
        progress: Callable[[Progress], object] | bool | None


def limits_in(options: Mapping[str, Any]) -> Limits:
    """Those among some of `solve`'s options."""
    return Limits(**{name: options.get(name) for name in LIMITS})


class Method:
    """The options that choose an algorithm, checked against a domain."""

    def __init__(
        self,
        domain: Domain,
        algorithm: str = "auto",
        heuristic: str | Callable[[Any], float] | None = None,
        admissible: bool = False,
        weight: float | None = None,
        tree_search: bool = False,
        width: int | None = None,
    ) -> None:
        if isinstance(algorithm, str):
            algorithm = domain.solver_names.get(algorithm, algorithm)
        if algorithm != "auto":
            names = "auto", *ALGORITHMS, *domain.extra_algorithms
            one_of("algorithm", algorithm, dict.fromkeys(names), ALIASES)
        self.domain, self.algorithm, self.tree_search = domain, algorithm, tree_search
        self.asked_heuristic, self.promised = heuristic, admissible
        self.weight, self.has_weight = default_weight(algorithm), weight is not None
        self.width = DEFAULT_WIDTH
        if width is not None:
            self.width = min(whole_number("width", width, 1), MAX_WIDTH)
        if weight is not None:
            self.weight = real_number("weight", weight, 1, MAX_WEIGHT)
        if heuristic is not None and not self.heuristic().admissible and algorithm == "auto":
            warn(UNTRUSTED.format(quoted(self.heuristic().name)))
            self.asked_heuristic = None

    def heuristic(self) -> Heuristic:
        asked = self.asked_heuristic
        if callable(asked):
            return Heuristic(getattr(asked, "__name__", "function"), self.promised, asked)
        return self.domain.heuristic(asked, self.algorithm, self.promised)

    def allows_own_solver(self) -> bool:
        """Options that only the engine reads ask for the engine."""
        is_plain = self.asked_heuristic is None and not self.tree_search
        if self.algorithm == "auto":
            return is_plain
        if self.algorithm == "anytime" and (self.has_weight or not is_plain):
            return False
        return self.algorithm in self.domain.extra_algorithms
