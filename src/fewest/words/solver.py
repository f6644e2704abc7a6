"""What `auto` does with a ladder."""

from __future__ import annotations

from fewest._system.errors import Stop, counted
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.words.sweeps import distances, meet
from fewest.words.terrain import edits_along

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fewest.words.ladder import Ladder
    from fewest.words.shortest import Steps
    from fewest.words.tour import Atlas


class LadderSolver(Solver):
    """Component labels answer most hopeless ladders. A plain ladder is met from both ends; with
    required words, or a choice to make among the shortest, an Atlas shows the way."""

    def __init__(self, ladder: Ladder, limits: Limits) -> None:
        plain = not ladder._required and not ladder._familiar
        super().__init__(limits, "bidirectional" if plain else "bfs")
        self.ladder, self.store = ladder, ladder.graph._store

    def run(self) -> None:
        ladder = self.ladder
        self.terrain = ladder._terrain(self.limits)
        states = self.meet() if self.name == "bidirectional" else self.follow_atlas()
        if states is not None:
            moves = edits_along(self.store, list(map(str, states)) if ladder._required else states)
            self.solved(states, moves, len(moves), True)

    def meet(self) -> list[str] | None:
        if not self.labels_allow():
            return None
        words = meet(self, self.terrain, self.ladder._origin[0], self.ladder._stops[0])
        if words is None:
            self.explain(self.ladder._stops[0])
            return None
        return list(map(self.terrain.word, words))

    def follow_atlas(self) -> list[str] | None:
        ladder = self.ladder
        atlas = self.atlas()
        if atlas is None:
            return None
        if ladder._familiar:
            from fewest.words.shortest import most_familiar, shortest_steps

            steps = shortest_steps(atlas, ladder._origin, self.limits)
            places = most_familiar(steps, self.familiarity)
        else:
            places = [ladder._origin]
            while steps_on := atlas.steps(*places[-1]):
                places.append(steps_on[0])
        return [ladder._state_at(self.terrain.word(word), pending) for word, pending in places]

    def all_steps(self) -> Steps:
        from fewest.words.shortest import shortest_steps

        self.terrain = self.ladder._terrain(self.limits)
        atlas = self.atlas()
        return {} if atlas is None else shortest_steps(atlas, self.ladder._origin, self.limits)

    def atlas(self) -> Atlas | None:
        from fewest.words.tour import Atlas

        if not self.labels_allow():
            return None
        atlas = Atlas(self, self.terrain, self.ladder._origin[0], self.ladder._stops)
        if atlas.unreached is not None:
            self.explain(atlas.unreached)
            return None
        self.lower_bound = atlas.remaining(*self.ladder._origin)
        if self.lower_bound > self.limits.max_depth:
            raise Stop("depth")
        return atlas

    def familiarity(self, word: int) -> float:
        return self.store.familiarity(word) if word < self.store.count else 0.0

    def labels_allow(self) -> bool:
        """False, with the search ended, if some stop lies in another component."""
        if not self.ladder._loose_ends:  # A loose end may join components.
            home = self.store.component(self.ladder._origin[0])
            for stop in self.ladder._stops:
                if self.store.component(stop) != home:
                    self.explain(stop)
                    return False
        return True

    def explain(self, stop: int) -> None:
        start = self.ladder._origin[0]
        one, other = self.terrain.word(start), self.terrain.word(stop)
        if not self.store.deletions and len(one) != len(other):
            why = "they differ in length, and a move may only change a letter (--edits substitute)"
        else:
            why = (
                f"{one!r} can reach {counted(self.reach(start), 'other word')}, and "
                f"{other!r} can reach {self.reach(stop):,}"
            )
        self.unsolvable(f"No ladder joins {one!r} and {other!r}: {why}.")

    def reach(self, word: int) -> int:
        if not self.ladder._loose_ends and not self.ladder._avoided:
            return self.store.component_size(self.store.component(word)) - 1
        # The proof is complete, so this count is outside the search's counters and limits.
        return distances(Solver(Limits(), "bfs"), self.terrain, word)[1] - 1
