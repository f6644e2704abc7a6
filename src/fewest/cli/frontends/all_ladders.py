"""fewest ladder --all: the work that follows the search, within what it left of the limits."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from time import monotonic
from typing import Any

from fewest._system.errors import LimitReached
from fewest.cli.frontends.base import Answer
from fewest.search.limits import Limits
from fewest.search.result import Result, revised
from fewest.words.ladder import Ladder, all_shortest
from fewest.words.ladders.all_shortest import Ladders

LIMITS = ("max_depth", "max_expanded", "max_seconds", "max_memory", "cancel")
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
        limits = Limits(**{name: options.get(name) for name in LIMITS})
        limits.spend(monotonic() - started)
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
        reason = f"{limits.describe(limit)} in the work of --all; one ladder is found without it."
        unsolved = {"states": (), "moves": (), "depth": None, "cost": None, "optimal": False}
        self.result = revised(self.result, status="limit", limit=limit, reason=reason, **unsolved)
        self.limit = self.result.limit

    def __getstate__(self) -> dict[str, Any]:
        """What a worker sends back."""
        return {key: value for key, value in vars(self).items() if key not in ("ladders", "limits")}

    def extra_json(self) -> dict[str, Any]:
        return {"count": self.count, "ladders": self.listed}
