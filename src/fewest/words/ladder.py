"""A word ladder as a search problem."""

from __future__ import annotations

from fewest._system.errors import InputError, quoted
from fewest._system.hints import final
from fewest.search.limits import Limits
from fewest.search.puzzle import Cell, Frame, Puzzle
from fewest.words import bundled
from fewest.words.graph import WordGraph, graph_from
from fewest.words.solver import LadderSolver
from fewest.words.spelling import Edit, is_word, normalized
from fewest.words.terrain import Terrain, one_edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from fewest.search.space import Space
    from fewest.words.building import Source
    from fewest.words.shortest import Ladders


@final
class Visit(str):
    """A state of a ladder with required words: the word, which also knows those still `pending`.

    It equals the plain word, but two Visits are equal only if the same words are pending.
    """

    __module__ = "fewest"
    _pending: frozenset[str]

    def __new__(cls, word: str, pending: Iterable[str] = ()) -> Visit:
        visit = super().__new__(cls, word)
        visit._pending = frozenset(pending)
        return visit

    @property
    def pending(self) -> frozenset[str]:
        return self._pending

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Visit) and self.pending != other.pending:
            return False
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else not equal

    def __hash__(self) -> int:
        return super().__hash__()


@final
class Ladder(Puzzle[str, Edit]):
    """From one word to another, an edit at a time. A state is a word, or with `via` a Visit.

    `graph` is a WordGraph, or what one is made from. The ladder passes through all of `via`, in any
    order, and none of `avoid`. With `loose`, its ends need not be in the list. With `familiar`, it
    is the one with the most everyday words among the shortest.

    >>> import fewest
    >>> fewest.solve(Ladder("cat", "dog", avoid=["cot"])).depth
    4
    """

    __module__ = "fewest"
    admissible = equal_costs = True
    _shared: WordGraph

    def __init__(
        self,
        start: str,
        end: str,
        graph: WordGraph | Source = bundled.DEFAULT,
        *,
        via: Iterable[str] = (),
        avoid: Iterable[str] = (),
        loose: bool = False,
        familiar: bool = False,
    ) -> None:
        self._shared = graph = graph_from(graph)
        self._ends = start, end = normalized(start), normalized(end)
        self._familiar, self._loose = familiar, loose
        self._loose_ends = self._find_loose_ends() if loose else []
        self._required = [word for word in word_list("via", via) if word not in self._ends]
        self._stops = [*map(graph._id_of, self._required), self._id_of(end)]
        self._origin = self._id_of(start), (1 << len(self._required)) - 1
        self._avoid, self._avoided = look_up_avoided(graph, avoid)
        for word in (*self._ends, *self._required) if self._avoid else ():
            if word in self._avoid:
                raise InputError(f"{quoted(word)} is both needed and avoided; take it out of one.")
        self._start, self._goal = self._state_at(start, self._origin[1]), self._state_at(end, 0)
        if self._required:
            from fewest.words.tour import MAX_REQUIRED

            if len(self._required) > MAX_REQUIRED:
                raise InputError(f"A ladder takes up to {MAX_REQUIRED} required words; give fewer.")
        if familiar and not graph._store.has_familiarity:
            raise InputError(
                f"--familiar needs counts, and {graph._name} has none; give each word a number."
            )

    @property
    def graph(self) -> WordGraph:
        return self._shared

    @classmethod
    def random(
        cls,
        graph: WordGraph | Source = bundled.DEFAULT,
        *,
        depth: int = 5,
        seed: int | None = None,
    ) -> Ladder:
        """A puzzle between familiar words whose shortest ladder has exactly `depth` moves."""
        from fewest.words.generating import Dealer

        graph = graph_from(graph)
        return cls(*Dealer(graph, seed).pair_at(depth), graph)

    def predecessors(self, state: str, /) -> list[tuple[Edit, str, float]]:
        if self._required:
            raise InputError("A ladder with required words cannot be walked backwards.")
        return [
            (edit, before, cost)
            for _, before, cost in self.successors(state)
            if (edit := one_edit(before, state))
        ]

    def __repr__(self) -> str:
        return f"<Ladder from {self._ends[0]!r} to {self._ends[1]!r}>"

    def _find_loose_ends(self) -> list[tuple[str, list[int]]]:
        from fewest.words.nearby import nearby

        store = self.graph._store
        words = [word for word in dict.fromkeys(self._ends) if word not in self.graph]
        ends = []
        for word in words:
            if not is_word(word):
                raise InputError(f"{quoted(word)} is no word; use letters only, up to 250.")
            row = [(store.word(other), other) for _, other in nearby(store, word, 1, False)]
            row += [(end, store.count + i) for i, end in enumerate(words) if one_edit(word, end)]
            ends.append(
                (word, [other for text, other in row if store.deletions or len(text) == len(word)])
            )
        return ends

    def _id_of(self, word: str) -> int:
        for index, (loose, _) in enumerate(self._loose_ends):
            if word == loose:
                return len(self.graph) + index
        return self._shared._id_of(word)

    def _state_at(self, word: str, pending: int) -> str:
        if not self._required:
            return word
        return Visit(word, (w for i, w in enumerate(self._required) if pending >> i & 1))

    def _place_of(self, state: str) -> tuple[int, int]:
        if state is self.start:
            return self._origin
        if not self._required:
            return self._id_of(state), 0
        if not isinstance(state, Visit):
            raise InputError(f"{quoted(state)} is no state of this ladder; give a Visit.")
        pending = [word in state.pending and word != state for word in self._required]
        return self._id_of(str(state)), sum(bit << index for index, bit in enumerate(pending))

    def _terrain(self, limits: Limits) -> Terrain:
        return Terrain(self._shared._store, limits.meter, self._avoided, self._loose_ends)

    def _all_shortest(self, limits: Limits | None = None) -> Ladders:
        from fewest.words.shortest import Ladders

        solver = LadderSolver(self, limits or Limits())
        return Ladders(solver.all_steps(), solver.terrain.word)

    def _heuristics(self) -> dict[str, bool]:
        if self._shared._store.deletions:
            return {"edit": True, "hamming": False}  # 'cart' to 'art' is one move, not four
        return {"hamming": True, "edit": True}

    def _space(self, heuristic: str | None, limits: Limits) -> Space:
        import fewest.words.space as space

        return space.LadderSpace(self, heuristic, limits)

    def _solver(self, algorithm: str, limits: Limits) -> LadderSolver:
        return LadderSolver(self, limits)

    def _engine_choice(self) -> str:
        return "astar" if self._required else "bidirectional"

    def _before_engine(self) -> None:
        if self._familiar:
            raise InputError(
                "Only auto chooses among the shortest; leave out --familiar, or use it."
            )

    def _comparisons(self) -> list[str]:
        both_ends = [] if self._required else ["bidirectional"]
        return ["bfs", "dfs", "ids", "greedy", "astar", "idastar", *both_ends]

    def _settings(self) -> dict[str, Any]:
        return {
            "instance": " ".join(self._ends),
            **self.graph._recipe,
            "edits": self.graph.edits,
            "via": ",".join(self._required),
            "avoid": ",".join(self._avoid),
            "loose": self._loose,
        }

    @staticmethod
    def _state_json(state: str) -> str:
        return str(state)

    _state_text = _state_json

    @staticmethod
    def _frames(states: Sequence[str], moves: Sequence[Edit]) -> Iterator[Frame]:
        for step, (state, move) in enumerate(zip(states, [None, *moves], strict=True)):
            changed = move.position if move and move.edit != "delete" else None
            cells = [
                Cell(letter, "moved" if index == changed else "filled")
                for index, letter in enumerate(state)
            ]
            caption = f"{move.edit} {move.letter}" if move else "start"
            if move and move.edit == "change":
                caption = f"{states[step - 1][move.position]} to {move.letter}"
            yield Frame(caption, [cells])


def word_list(name: str, words: Iterable[str]) -> dict[str, None]:
    """The distinct normal forms, in order."""
    if type(words) in (list, tuple) and not words:
        return {}
    if not isinstance(words, str) and hasattr(words, "__iter__"):
        distinct = dict.fromkeys(map(normalized, words))
        if not any("," in word for word in distinct):
            return distinct
    raise InputError(f"{name} takes a list of words, such as ['cord', 'card'].")


def look_up_avoided(graph: WordGraph, avoid: Iterable[str]) -> tuple[dict[str, None], list[int]]:
    """The words, and the ids of those in the graph. A batch asks for the same tuple again."""
    if isinstance(avoid, tuple) and not avoid:
        return {}, []
    asked, words, ids = graph.__dict__.get("_last_avoided", (None, {}, []))
    if asked is not avoid or not isinstance(avoid, tuple):
        words = word_list("avoid", avoid)
        ids = [word for word in map(graph._store.find, words) if word is not None]
        graph.__dict__["_last_avoided"] = avoid, words, ids
    return words, ids
