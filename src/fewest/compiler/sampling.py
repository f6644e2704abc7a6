"""Runs a little of a problem in Python, to see what its states are like."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from random import Random
from types import FrameType
from typing import Any

from fewest.search.problem import Problem

WALKS, STEPS, MOST_SUCCESSORS = 4, 40, 64
LINES_PER_CHECK, MOST_CHECKS = 500, 160  # about 30 ms of Python
MOST_STATES = 400


class OutOfSteps(BaseException):
    """It is no Exception, so that the user's own `except Exception` lets it pass."""


@contextmanager
def watched(check: Callable[[], object]) -> Iterator[None]:
    """Calls `check` now and then while Python code runs, so that it can end an endless loop."""
    left = LINES_PER_CHECK

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal left
        left -= 1
        if left < 0 and event == "line":  # Other events come from finalizers too.
            left = LINES_PER_CHECK
            check()
        return trace

    outer = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(outer)


class Sample:
    """`expanded` has those of the `states` whose successors Python has found without an error."""

    def __init__(self, problem: Problem[Any, Any]) -> None:
        self.states: list[Any] = [problem.start]
        self.expanded: list[Any] = []
        checks = iter(range(MOST_CHECKS))

        def check() -> None:
            if next(checks, None) is None:
                raise OutOfSteps

        random, seen = Random(0), set[Any]()
        with suppress(OutOfSteps), warnings.catch_warnings(action="ignore"):
            for _ in range(WALKS):
                with suppress(Exception), watched(check):  # A search need not come this way.
                    self.walk(problem, random, seen)
        self.states[1:] = self.states[1 :: len(self.states) // MOST_STATES + 1]

    def walk(self, problem: Problem[Any, Any], random: Random, seen: set[Any]) -> None:
        """A random walk, which prefers states that it has not seen."""
        state = problem.start
        for _ in range(STEPS):
            after = [step[1] for step in islice(problem.successors(state), MOST_SUCCESSORS)]
            new = [each for each in after if each not in seen]
            if len(after) < MOST_SUCCESSORS:
                self.expanded.append(state)
            seen.update(new)
            self.states += after if len(self.states) < MOST_SUCCESSORS else new
            state = random.choice(new or after or [problem.start])
