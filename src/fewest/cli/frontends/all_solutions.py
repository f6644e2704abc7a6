"""fewest tiles --all"""

from __future__ import annotations

from typing import Any

from fewest._system.errors import LimitReached
from fewest.cli.frontends.afterwork import limits_left, withdraw
from fewest.cli.frontends.base import Answer
from fewest.search.result import Result
from fewest.tiles.domain import tiles_domain
from fewest.tiles.notation import compact
from fewest.tiles.optimal.all_solutions import AllSolutions
from fewest.tiles.tiles import Tiles


class Solutions(Answer):
    def __init__(
        self, problem: Tiles, result: Result[Any, Any], *, most: int, started: float, **options: Any
    ) -> None:
        super().__init__(result)
        self.count = 0 if result.status == "unsolvable" else None
        self.listed: list[str] = []
        if result.status != "solved":
            return
        limits = limits_left(started, options)
        domain = tiles_domain(problem)
        search = AllSolutions(problem.start, domain.goal, limits, domain.variant)
        search.expanded = result.expanded
        try:
            self.count, solutions = search.find(most)
            self.listed = [compact(problem.start, moves) for moves in solutions]
        except LimitReached as reached:
            withdraw(self, reached.limit, limits, "solution")

    def extra_json(self) -> dict[str, Any]:
        return {"count": self.count, "solutions": self.listed}
