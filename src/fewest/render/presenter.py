"""How a kind of problem, and its results, are put before people and programs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, cast

from fewest._system.errors import printable
from fewest.render.frames import Frame
from fewest.search.options import ALGORITHMS
from fewest.search.problem import Problem, defines, is_reversible
from fewest.search.puzzle import presenter_factory_of
from fewest.search.result import Result, fields_of

ANYTIME = '`algorithm="anytime"` gives the best solution that it can find within the limits'


class Presenter:
    """Serves problems in Python, of whose states and moves it knows nothing."""

    def state_json(self, state: Any) -> object:
        return state

    def move_json(self, move: Any) -> object:
        return move

    def state_text(self, state: Any) -> str:
        """A state on one line."""
        return printable(str(state))

    def state_name(self, state: Any) -> str:
        """The same, with all that tells it from other states."""
        return self.state_text(state)

    def state_lines(self, state: Any) -> list[str]:
        """A state as a small block of text."""
        return [self.state_text(state)[:40]]

    def settings(self, problem: Any) -> dict[str, Any]:
        """The `instance` as it is typed, and whatever else is needed to make it again."""
        return {"instance": repr(problem.start)[:1000]}

    def algorithms_to_compare(self, problem: Any) -> list[str]:
        can_run = {"bidirectional": is_reversible(problem)}
        return [
            name
            for name, listing in ALGORITHMS.items()
            if listing.is_compared
            and can_run.get(name, defines(problem, "heuristic") or not listing.is_informed)
        ]

    def quicker_way(self, problem: Any, algorithm: str) -> str | None:
        """Advice on getting some answer, where this algorithm ran out of time or memory."""
        if algorithm != "auto":
            return None
        return ANYTIME if defines(problem, "heuristic") else f"with a heuristic, {ANYTIME}"

    def speed_advice(self, problem: Any, algorithm: str, expanded: int) -> str | None:
        """The change to the problem that would help most, as the end of a sentence."""
        from fewest.render.advice import speed_advice

        return speed_advice(problem, algorithm, expanded)

    def advice(self, problem: Any, algorithm: str, limit: str, expanded: int) -> str | None:
        """What to try after a limit, as the end of a sentence."""
        if limit in ("depth", "cancelled"):
            return None
        if limit == "width":
            return "try a larger `width`"
        quicker = self.quicker_way(problem, algorithm)
        advice = [self.speed_advice(problem, algorithm, expanded)]
        if limit == "memory" and (quicker is None or type(self) is Presenter):
            frugal = "a better heuristic" if algorithm in ("ids", "idastar") else "idastar"
            advice.append(f"try {frugal}, which needs less memory, or allow more memory")
        return "; ".join(filter(None, [*advice, quicker])) or None

    def to_dict(
        self, result: Result[Any, Any], collect: Callable[[Any], Any] = list
    ) -> dict[str, Any]:
        """With `iter` to collect them, the states are made only as they are read."""
        return fields_of(result) | {
            "states": collect(map(self.state_json, result.states)),
            "moves": list(map(self.move_json, result.moves)),
        }

    def to_html(self, result: Result[Any, Any]) -> str:
        from fewest.render.html import result_html

        return result_html(result, None)

    def problem_html(self, problem: Any) -> str | None:
        """Only the built-in puzzles can be drawn."""
        return None


class PuzzlePresenter(Presenter):
    """For a puzzle whose moves are named tuples, and whose states can be drawn."""

    symbols: ClassVar[Mapping[str, str]] = {}
    """What a picture shows in place of a Cell's text."""

    def speed_advice(self, problem: Any, algorithm: str, expanded: int) -> str | None:
        return None

    def state_lines(self, state: Any) -> list[str]:
        return self.state_text(state).split("/")

    def frames(self, result: Result[Any, Any]) -> Iterator[Frame]:
        raise NotImplementedError

    def move_json(self, move: Any) -> object:
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in zip(move._fields, move, strict=True)
        }

    def to_html(self, result: Result[Any, Any]) -> str:
        from fewest.render.html import result_html

        return result_html(result, self.frames(result))

    def problem_html(self, problem: Any) -> str:
        from types import SimpleNamespace

        from fewest.render.html import frames_html

        ends = {
            name: getattr(problem, name) for name in ("start", "goal") if hasattr(problem, name)
        }
        stills: list[Any] = [SimpleNamespace(states=[end], moves=[]) for end in ends.values()]
        pairs = zip(ends, map(self.frames, stills), strict=True)
        return frames_html(next(frames)._replace(caption=name) for name, frames in pairs)


def presenter_of(problem: Problem[Any, Any]) -> Presenter:
    return cast(Presenter, presenter_factory_of(problem)())
