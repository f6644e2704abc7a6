"""fewest ladder --all"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from fewest._system.errors import LimitReached
from fewest.cli.frontends.afterwork import limits_left, withdraw
from fewest.cli.frontends.base import Answer
from fewest.search.limits import Limits
from fewest.search.result import Result
from fewest.words.ladder import Ladder, all_shortest
from fewest.words.ladders.all_shortest import Ladders

BYTES_PER_WORD = 100  # of a ladder that is kept for JSON


class AllLadders(Answer):
    """In JSON the ladders are listed at once; as text, they are printed as they come."""

    def __init__(
        self,
        problem: Ladder,
        result: Result[Any, Any],
        *,
        most: int,
        as_json: bool,
        started: float,
        **options: Any,
    ) -> None:
        super().__init__(result)
        self.most = most
        self.count = 0 if result.status == "unsolvable" else None
        self.listed: list[list[str]] = []
        if result.status != "solved":
            return
        limits = limits_left(started, options | {"progress": None})
        try:
            ladders = all_shortest(problem, limits, result.expanded)
            if as_json:
                for words in self.within(ladders, limits):
                    limits.budget.reserve(BYTES_PER_WORD * len(words))
                    self.listed.append(words)
            self.ladders, self.limits = ladders, limits
            self.count = ladders.count
        except LimitReached as reached:
            self.listed.clear()
            self.stop(reached.limit, limits)

    def within(self, ladders: Ladders, limits: Limits) -> Iterator[list[str]]:
        for words in islice(ladders, self.most):
            limits.check()
            yield words

    def stop(self, limit: str, limits: Limits) -> None:
        withdraw(self, limit, limits, "ladder")

    def __getstate__(self) -> dict[str, Any]:
        """What a worker sends back."""
        return {key: value for key, value in vars(self).items() if key not in ("ladders", "limits")}

    def extra_json(self) -> dict[str, Any]:
        return {"count": self.count, "ladders": self.listed}
