"""The base of the compiled puzzles, and the private hooks by which the other layers know them."""

from __future__ import annotations

from fewest._system.hints import Move, NamedTuple, State
from fewest.search.limits import Limits
from fewest.search.problem import Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, ClassVar, TypeVar

    from fewest.search.solver import Solver
    from fewest.search.space import Space

    Answer = TypeVar("Answer")

# By role. They differ in lightness too, so they read in grey.
COLOURS = {"empty": "#F2F2F2", "filled": "#C9BBA5", "moved": "#E69F00", "cleared": "#A9DCF7"}


class Cell(NamedTuple):
    """A square of a drawing. Its role is empty, filled, moved or cleared."""

    text: str
    role: str


class Frame(NamedTuple):
    """One step of a solution, ready for a terminal, a notebook or a picture."""

    caption: str
    rows: list[list[Cell]]

    def title(self, step: int) -> str:
        return self.caption if self.caption in ("start", "end") else f"{step}. {self.caption}"


class Puzzle(Problem[State, Move]):
    """A problem with a compiled Space, through which it also answers Python's questions."""

    _algorithms: ClassVar[tuple[str, ...]] = ()
    """The names, besides `auto`, that `_solver` takes."""
    _symbols: ClassVar[dict[str, str]] = {}
    """What a picture shows in place of a Cell's text."""
    _shared: object = None
    """A large object that instances have in common, and that travels to a worker only once."""
    _start: State
    _goal: State

    # Read-only, since a puzzle's kernels trust what its constructor has checked and worked out.
    @property
    def start(self) -> State:  # type: ignore[override]
        return self._start

    @property
    def goal(self) -> State:  # type: ignore[override]
        if "_goal" not in vars(self):
            raise AttributeError(f"{type(self).__name__} has no single goal state; use is_goal.")
        return self._goal

    def _heuristics(self) -> dict[str, bool]:
        """Each one's name, and whether it is admissible. The first is the `heuristic` method's."""
        raise NotImplementedError

    def _space(self, heuristic: str | None, limits: Limits) -> Space:
        raise NotImplementedError

    def _solver(self, algorithm: str, limits: Limits) -> Solver | None:
        """The puzzle's own solver; None leaves the job to the engine."""
        return None

    def _usual_heuristic(self, algorithm: str) -> str:
        return next(iter(self._heuristics()))

    def _engine_choice(self) -> str:
        """What `auto` means where the engine does the job."""
        return "astar"

    def _before_engine(self) -> str | None:
        """Refuses a job that the engine cannot do. Gives a warning, where one is due."""
        return None

    def _advice(self, algorithm: str) -> str:
        """What to try when an algorithm reaches a limit: the end of a sentence, or nothing."""
        return ""

    def _comparisons(self) -> list[str]:
        """The algorithms that are worth comparing on this puzzle."""
        raise NotImplementedError

    def _settings(self) -> dict[str, Any]:
        """The `instance` as it is typed, and whatever else is needed to pose it again."""
        raise NotImplementedError

    @staticmethod
    def _state_json(state: Any) -> object:
        raise NotImplementedError

    @staticmethod
    def _state_text(state: Any) -> str:
        """A state on one line."""
        raise NotImplementedError

    @staticmethod
    def _frames(states: Sequence[Any], moves: Sequence[Any]) -> Iterable[Frame]:
        raise NotImplementedError

    def is_goal(self, state: State, /) -> bool:
        return self._ask(lambda space: space.test(state))

    def successors(self, state: State, /) -> list[tuple[Move, State, float]]:
        return self._ask(lambda space: space.successors(state))

    def heuristic(self, state: State, /) -> float:
        return self._ask(lambda space: space.measure(state))

    def _ask(self, question: Callable[[Space], Answer]) -> Answer:
        # A space has scratch memory, so each thread borrows its own.
        spare: list[Space] = self.__dict__.setdefault("_spare", [])
        try:
            space = spare.pop()
        except IndexError:
            space = self._space(next(iter(self._heuristics())), Limits())
        answer = question(space)
        spare.append(space)
        return answer

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_spare"}
