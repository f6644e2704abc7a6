"""What `auto` does with a ladder."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fewest._system.errors import LimitReached, counted
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.words.graph.arrays import GraphArrays
from fewest.words.ladders.all_shortest import Ladders
from fewest.words.ladders.breadth_first import bidirectional, distances
from fewest.words.ladders.query import Query
from fewest.words.ladders.view import edits_along

if TYPE_CHECKING:
    from fewest.words.ladders.held_karp import DistanceOracle

NAMES = BIDIRECTIONAL, BREADTH_FIRST, HELD_KARP = (
    "ladder-bidirectional",
    "ladder-bfs",
    "ladder-held-karp",
)


class LadderSolver(Solver):
    """Component labels answer most hopeless ladders. A plain one is searched from both ends. With
    required words, or a choice to make among the shortest, exact distances show the way."""

    def __init__(self, arrays: GraphArrays, query: Query, limits: Limits) -> None:
        name = HELD_KARP if query.required else BREADTH_FIRST if query.familiar else BIDIRECTIONAL
        super().__init__(limits, name)
        self.arrays, self.query = arrays, query

    def run(self) -> None:
        states = self.from_both_ends() if self.name == BIDIRECTIONAL else self.follow_distances()
        if states is not None:
            words = list(map(str, states)) if self.query.required else states
            moves = edits_along(self.arrays, words)
            self.solved(states, moves, len(moves), True)

    def all_shortest(self) -> Ladders:
        from fewest.words.ladders.layers import Layers

        start, self.query = (self.query.start, self.query.pending), self.query.unmasked()
        count, score = 0, None
        try:
            if (oracle := self.distance_oracle()) is not None:
                layers = Layers(self, oracle, *start)
                count = layers.count()
                if self.query.familiar:
                    layers.most_familiar(self.familiarity)
                    score = layers.score_of
        except LimitReached as reached:
            self.limits.explain(reached)
            raise
        view = self.view
        return Ladders(
            count,
            start,
            lambda node: [] if oracle is None else oracle.steps(*node),
            lambda node: view.word(node[0]),
            score,
        )

    def next_words(self) -> list[str]:
        """Those on a shortest ladder, most familiar first."""
        query = self.query
        self.view = query.view(self.arrays, self.limits.budget)
        if self.arrays.component(query.start) != self.arrays.component(query.stops[0]):
            return []

        from fewest.words.ladders.held_karp import DistanceOracle

        oracle = DistanceOracle(self, self.view, query.start, query.stops)
        words = [word for word, _ in oracle.steps(query.start, 0)]
        return list(map(self.view.word, sorted(words, key=self.familiarity, reverse=True)))

    def from_both_ends(self) -> list[str] | None:
        if not self.may_be_connected():
            return None
        words = bidirectional(self, self.view, self.query.start, self.query.stops[0])
        if words is None:
            self.explain(self.query.stops[0])
            return None
        return list(map(self.view.word, words))

    def follow_distances(self) -> list[str] | None:
        oracle, nodes = self.distance_oracle(), [(self.query.start, self.query.pending)]
        if oracle is None:
            return None
        if self.query.familiar:
            from fewest.words.ladders.layers import Layers

            nodes = Layers(self, oracle, *nodes[0]).most_familiar(self.familiarity)
        else:
            while onward := oracle.steps(*nodes[-1]):
                nodes.append(onward[0])
        return [self.query.state_at(self.view.word(word), pending) for word, pending in nodes]

    def distance_oracle(self) -> DistanceOracle | None:
        from fewest.words.ladders.held_karp import DistanceOracle

        if not self.may_be_connected():
            return None
        oracle = DistanceOracle(self, self.view, self.query.start, self.query.stops)
        if oracle.unreached is not None:
            self.explain(oracle.unreached)
            return None
        self.lower_bound = oracle.remaining(self.query.start, self.query.pending)
        if self.lower_bound > self.limits.max_depth:
            raise LimitReached("depth")
        return oracle

    def familiarity(self, word: int) -> float:
        return self.arrays.familiarity(word) if word < self.arrays.count else 0.0

    def may_be_connected(self) -> bool:
        """Makes the view. False, with the search ended, if a stop lies in another component."""
        query = self.query
        self.view = query.view(self.arrays, self.limits.budget)
        if not query.loose_ends:  # A loose end may join components.
            home = self.arrays.component(query.start)
            for stop in query.stops:
                if self.arrays.component(stop) != home:
                    self.explain(stop)
                    return False
        return True

    def explain(self, stop: int) -> None:
        start = self.query.start
        one, other = self.view.word(start), self.view.word(stop)
        if not self.arrays.deletions and len(self.arrays.letters(one)) != len(
            self.arrays.letters(other)
        ):
            why = 'they differ in length, and `edits="substitute"` may only change a letter'
        else:
            why = (
                f"{one!r} can reach {counted(self.reach(start), 'other word')}, and "
                f"{other!r} can reach {self.reach(stop):,}"
            )
        self.unsolvable(f"No ladder joins {one!r} and {other!r}: {why}.")

    def reach(self, word: int) -> int:
        if not self.query.loose_ends and not self.query.avoided and self.query.mask is None:
            return self.arrays.component_size(self.arrays.component(word)) - 1
        # The proof is complete, so this count is outside the search's counters and limits.
        return distances(Solver(Limits(), BREADTH_FIRST), self.view, word)[1] - 1
