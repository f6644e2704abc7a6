"""How a caller follows a long job, and cancels it."""

from __future__ import annotations

from typing import Protocol


class Cancel(Protocol):
    """A `threading.Event`, or anything like one."""

    def is_set(self) -> bool: ...


class Progress:
    """A report on work under way, which Fewest passes to your `progress` function.

    Parameters
    ----------
    stage, seconds, expanded, lower_bound, best, done, total, note
        The read-only attributes of those names. What does not apply is None.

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
    ) -> None:
        self._stage, self._seconds, self._expanded = stage, seconds, expanded
        self._lower_bound, self._best = lower_bound, best
        self._done, self._total, self._note = done, total, note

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
    def lower_bound(self) -> float | None:
        """What the cost, or the diameter, is proved to be at least."""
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
