"""How a caller follows a long job, and cancels it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from typing import Protocol


class Cancel(Protocol):
    """A `threading.Event`, or anything like one."""

    def is_set(self) -> bool: ...


class Progress:
    """A report on work under way, which Fewest passes to your `progress` function.

    Parameters
    ----------
    stage, seconds, expanded, lower_bound, best, done, total, note, depth, states
        The read-only attributes of those names. An attribute that does not apply is None.

    Examples
    --------
    >>> import fewest
    >>> reports = []
    >>> _ = fewest.diameter(["cat", "cot", "cog"], progress=reports.append)
    >>> last = reports[-1]
    >>> last.stage, last.lower_bound, last.done, last.total, last.expanded, last.note
    ('diameter', 2, 0, 3, None, None)
    >>> last.seconds < 60
    True
    """

    def __init__(
        self,
        stage: str,
        seconds: float,
        *,
        expanded: int | None = None,
        lower_bound: float | None = None,
        best: float | None = None,
        done: int | None = None,
        total: int | None = None,
        note: str | None = None,
        depth: int | None = None,
        states: int | None = None,
    ) -> None:
        self._stage, self._seconds, self._expanded = stage, seconds, expanded
        self._lower_bound, self._best = lower_bound, best
        self._done, self._total, self._note = done, total, note
        self._depth, self._states = depth, states

    @property
    def stage(self) -> str:
        """What is being done, such as "searching" or "building table 1 of 2"."""
        return self._stage

    @property
    def seconds(self) -> float:
        """The time since the job began."""
        return self._seconds

    @property
    def expanded(self) -> int | None:
        """The states that a search has expanded so far."""
        return self._expanded

    @property
    def depth(self) -> int | None:
        """The number of moves from the start that a search has reached."""
        return self._depth

    @property
    def states(self) -> int | None:
        """The number of states that a search has stored."""
        return self._states

    @property
    def lower_bound(self) -> float | None:
        """A proved lower bound on the cost, or on the diameter."""
        return self._lower_bound

    @property
    def best(self) -> float | None:
        """The cost of the best solution so far, in an `anytime` search. Each one is reported."""
        return self._best

    @property
    def done(self) -> int | None:
        """How much of `total` is finished."""
        return self._done

    @property
    def total(self) -> int | None:
        """The size of the work, where that is known: a table's entries, or a graph's words."""
        return self._total

    @property
    def note(self) -> str | None:
        """A sentence that is worth showing once, such as that a search cannot end."""
        return self._note

    def __repr__(self) -> str:
        fields = [f"{name[1:]}={value!r}" for name, value in vars(self).items()]
        return f"Progress({', '.join(fields)})"


def summary(progress: Progress) -> str:
    """For example, 'searching, depth 7, 1,200 states, 300 expanded'."""
    details = [progress.stage]
    if progress.best is not None:
        details.append(f"best {progress.best:g}")
    if progress.lower_bound:
        details.append(f"at least {progress.lower_bound:g}")
    if progress.depth is not None:
        details.append(f"depth {progress.depth:,}")
    if progress.states is not None:
        details.append(f"{progress.states:,} states")
    if progress.expanded is not None:
        details.append(f"{progress.expanded:,} expanded")
    if progress.stage == "diameter" and progress.total and progress.done is not None:
        details.append(f"{progress.total - progress.done:,} words left")
    return ", ".join(details)


class Reporting:
    """A context that turns a `progress` argument into a function, or None.

    For True, the function rewrites one line of a terminal or a notebook, and the context erases
    that line at its end. A file gets whole lines, ever more rarely.
    """

    def __init__(self, progress: Callable[[Progress], object] | bool | None) -> None:
        self.progress = progress
        self.length, self.next_line = 0, 0.0

    def __enter__(self) -> Callable[[Progress], object] | None:
        if isinstance(self.progress, bool):
            return self.show if self.progress and sys.stderr else None
        return self.progress

    def __exit__(self, *_: object) -> None:
        if self.length:
            self.rewrite("")

    def show(self, progress: Progress) -> None:
        line = f"{progress.seconds:.1f} s: {summary(progress)}"
        if progress.note:
            self.__exit__()
            print(progress.note, file=sys.stderr)
        if sys.stderr.isatty() or "ipykernel" in sys.modules:
            from shutil import get_terminal_size

            self.rewrite(line[: get_terminal_size((120, 1)).columns - 1])
        elif progress.seconds >= self.next_line:
            self.next_line = min(2 * progress.seconds, progress.seconds + 60)
            print(line, file=sys.stderr, flush=True)

    def rewrite(self, line: str) -> None:
        print("\r" + line.ljust(self.length), end="" if line else "\r", file=sys.stderr, flush=True)
        self.length = len(line)


@cache
def log_once(message: str) -> None:
    """For a caller with no `progress` function. Python shows it on standard error by default."""
    import logging

    logging.getLogger("fewest").warning(message)
