"""The outcome of a search, and the little that it asks of whoever shows it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Literal, Protocol, TypeAlias, final

from fewest._system.classes import AnyTypeArguments, forbid_subclasses
from fewest.search.problem import Move, State

KEYS = (
    *("status", "reason", "limit", "states", "moves", "depth", "cost", "optimal", "lower_bound"),
    *("algorithm", "heuristic", "expanded", "generated", "max_frontier", "seconds"),
)
SLOTS = {key: f"_{key}" for key in KEYS}
Status: TypeAlias = Literal["solved", "unsolvable", "limit"]
Limit: TypeAlias = Literal["depth", "expanded", "seconds", "memory", "width", "cancelled"]


class ResultPresenter(Protocol):
    """Handed down from the layers above, which know about JSON, HTML and what to advise."""

    def to_dict(self, result: Result[Any, Any]) -> dict[str, Any]: ...
    def to_html(self, result: Result[Any, Any]) -> str: ...
    def problem_html(self, problem: Any) -> str | None: ...
    def advice(self, problem: Any, algorithm: str, limit: str, expanded: int) -> str | None: ...
    def speed_advice(self, problem: Any, algorithm: str, expanded: int) -> str | None: ...


# A function, so that a short run does not import what it will not show.
PresenterFactory: TypeAlias = Callable[[], ResultPresenter]
default_factory: PresenterFactory


def set_default_presenter(factory: PresenterFactory) -> None:
    """Sets the one for problems in Python, which bring none. The package does this on import."""
    global default_factory
    default_factory = factory


def default_presenter() -> ResultPresenter:
    return default_factory()


@final
@forbid_subclasses
class Result(AnyTypeArguments, Generic[State, Move]):
    """What a search found and proved, and how much work it did. It is immutable and picklable.

    `solve`, `solve_many` and `Search` make these. Check its `status`, because `if result:` is
    always true.

    Examples
    --------
    >>> import fewest
    >>> result = fewest.solve(fewest.Ladder("cat", "cog"), algorithm="astar")
    >>> result.status, result.states, result.moves[0]
    ('solved', ('cat', 'cot', 'cog'), Edit(edit='change', position=1, letter='o'))
    >>> result.depth, result.cost, result.optimal, result.lower_bound
    (2, 2, True, 2)
    >>> result.algorithm, result.heuristic, result.expanded
    ('astar', 'edit', 2)
    >>> result.generated >= result.max_frontier > 0 and result.seconds < 60
    True
    >>> stopped = fewest.solve(fewest.Ladder("cat", "dog"), max_depth=2)
    >>> stopped.status, stopped.limit, stopped.lower_bound, stopped.reason
    ('limit', 'depth', 3, 'Found no solution within the limit of 2 moves.')
    """

    __slots__ = ("_presenter", *SLOTS.values())
    _status: Status
    _reason: str | None
    _limit: Limit | None
    _states: tuple[State, ...]
    _moves: tuple[Move, ...]
    _depth: int | None
    _cost: float | None
    _optimal: bool
    _lower_bound: float | None
    _algorithm: str
    _heuristic: str | None
    _expanded: int
    _generated: int
    _max_frontier: int
    _seconds: float

    def __init__(
        self, fields: dict[str, Any] | tuple[Any, ...], presenter: PresenterFactory
    ) -> None:
        if isinstance(fields, tuple):  # A pickle from 1.0 or 1.1 has them in order.
            fields = dict(zip(KEYS, fields, strict=True))
        for key, slot in SLOTS.items():
            setattr(self, slot, fields[key])
        self._presenter = presenter

    @property
    def status(self) -> Status:
        """How it ended: "solved", "unsolvable" (a proof) or "limit" (it stopped early)."""
        return self._status

    @property
    def reason(self) -> str | None:
        """Why it is unsolvable, or which limit was reached, as text. Otherwise it is None."""
        return self._reason

    @property
    def limit(self) -> Limit | None:
        """The limit reached: "depth", "expanded", "seconds", "memory", "width" or "cancelled"."""
        return self._limit

    @property
    def states(self) -> tuple[State, ...]:
        """The states from the start to the goal; empty unless solved."""
        return self._states

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of the solution; empty unless solved."""
        return self._moves

    @property
    def depth(self) -> int | None:
        """The number of moves; None unless solved."""
        return self._depth

    @property
    def cost(self) -> float | None:
        """The sum of the moves' costs, or None unless solved. It is an int if they all are."""
        return self._cost

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no solution costs less."""
        return self._optimal

    @property
    def lower_bound(self) -> float | None:
        """It is proved that no solution costs less than this. It is None if unsolvable."""
        return self._lower_bound

    @property
    def algorithm(self) -> str:
        """The algorithm that ran, such as "idastar", or a puzzle's own, such as "tiles-idastar"."""
        return self._algorithm

    @property
    def heuristic(self) -> str | None:
        """The name of the heuristic that it used, if any."""
        return self._heuristic

    @property
    def expanded(self) -> int:
        """The number of times that a state's successors were generated. The goal is not counted."""
        return self._expanded

    @property
    def generated(self) -> int:
        """The number of successors that were generated, including repeated ones."""
        return self._generated

    @property
    def max_frontier(self) -> int:
        """The largest number of states that were waiting to be expanded at one time."""
        return self._max_frontier

    @property
    def seconds(self) -> float:
        """The time of the search alone, without building graphs or tables."""
        return self._seconds

    def to_dict(self) -> dict[str, Any]:
        """Returns the attributes by name, as the command prints them in JSON.

        Returns
        -------
        dict
            A built-in puzzle's states and moves become lists and dicts; your own stay as they are.

        Examples
        --------
        >>> import fewest
        >>> fewest.solve(fewest.Tiles("1 2/0 3")).to_dict()["moves"]
        [{'tile': 3, 'direction': 'left'}]
        """
        return self._presenter().to_dict(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (fields_of(self), self._presenter)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.status, self.states, self.expanded))

    def __repr__(self) -> str:
        shown = ("depth", "cost", "optimal") if self.status == "solved" else ("reason",)
        fields = [f"{key}={getattr(self, key)!r}" for key in (*shown, "algorithm", "expanded")]
        return f"<Result {self.status}: {', '.join(fields)}>"

    def _repr_html_(self) -> str:
        return self._presenter().to_html(self)


def fields_of(result: Result[Any, Any]) -> dict[str, Any]:
    return {key: getattr(result, key) for key in KEYS}


def revised(result: Result[State, Move], **changes: object) -> Result[State, Move]:
    return Result(fields_of(result) | changes, result._presenter)
