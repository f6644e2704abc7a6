"""A ladder, as a search needs it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fewest._system.errors import InputError
from fewest.search.domain import Domain, Heuristic
from fewest.search.limits import Limits
from fewest.words.ladders.query import Query
from fewest.words.ladders.solver import NAMES, LadderSolver
from fewest.words.word_graph import WordGraph, dictionary_of

if TYPE_CHECKING:
    from fewest.search.space import Space


class LadderDomain(Domain):
    solver_names = dict.fromkeys(NAMES, "auto")
    extra_algorithms = ("anytime",)  # The exact solver is quick enough.
    shared: WordGraph

    def __init__(self, graph: WordGraph, query: Query) -> None:
        self.shared, self.query = graph, query

    def heuristics(self) -> dict[str, bool]:
        rule = dictionary_of(self.shared).arrays.rule
        if rule.anagrams:
            return {"letters": True, "edit": False, "hamming": False}
        if rule.edits == "all":
            return {"edit": True, "hamming": False, "letters": True}  # 'cart' to 'art' is one move
        return {"hamming": True, "edit": True, "letters": True}

    def own_space(self, heuristic: str | None, limits: Limits) -> Space:
        import fewest.words.ladders.space as space

        return space.LadderSpace(dictionary_of(self.shared), self.query, heuristic, limits)

    def solver(self, algorithm: str, limits: Limits) -> LadderSolver:
        return LadderSolver(dictionary_of(self.shared).arrays, self.query, limits)

    def exact_algorithm(self, heuristic: Heuristic) -> str:
        return "astar" if self.query.required else "bidirectional"

    def before_engine(self) -> None:
        if self.query.familiar:
            raise InputError(
                "Only auto can choose the most familiar ladder. Use auto, or leave out `familiar`."
            )
