"""How to search, as the caller asks: the names of the algorithms, and the checked options."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypedDict

from fewest._system.errors import one_of, quoted, real_number, warn
from fewest._system.progress import Cancel, Progress
from fewest.search.domain import UNTRUSTED, Domain, Heuristic
from fewest.search.limits import Limits
from fewest.search.problem import State

INFORMED = ("greedy", "astar", "wastar", "idastar", "anytime")
ALGORITHMS = ("bfs", "dfs", "ids", "ucs", *INFORMED, "bidirectional")
LIMITS = ("max_depth", "max_expanded", "max_seconds", "max_memory", "jobs", "progress", "cancel")
DEFAULT_WEIGHT, FIRST_ANYTIME_WEIGHT, MAX_WEIGHT = 2.0, 5.0, 1e6

# fmt: off
AlgorithmName: TypeAlias = Literal[
    "auto", "bfs", "dfs", "ids", "ucs", "greedy", "astar", "wastar", "idastar", "bidirectional",
    "anytime", "quick",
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
        """Those of `solve` but `algorithm`, for its overloads."""

        heuristic: str | Callable[[State], float] | None
        admissible: bool
        weight: float | None
        tree_search: bool
        max_depth: int | None
        max_expanded: int | None
        max_seconds: float | None
        max_memory: int | None
        jobs: int | None
        progress: Callable[[Progress], object] | None
        cancel: Cancel | None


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
    ) -> None:
        if algorithm == "auto" or algorithm in domain.solver_names:
            algorithm = "auto"
        else:
            names = "auto", *ALGORITHMS, *domain.extra_algorithms
            one_of("algorithm", algorithm, dict.fromkeys(names))
        self.domain, self.algorithm, self.tree_search = domain, algorithm, tree_search
        self.asked_heuristic, self.promised = heuristic, admissible
        self.weight = FIRST_ANYTIME_WEIGHT if algorithm == "anytime" else DEFAULT_WEIGHT
        self.has_weight = weight is not None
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
