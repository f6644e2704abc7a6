"""A word ladder as a search problem."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

from fewest._system.classes import forbid_subclasses
from fewest._system.errors import InputError, whole_number
from fewest.search.limits import Limits
from fewest.search.puzzle import Puzzle
from fewest.search.result import ResultPresenter
from fewest.words.domain import LadderDomain
from fewest.words.graph.sources import Source
from fewest.words.ladders.all_shortest import Ladders
from fewest.words.ladders.moves import Edit
from fewest.words.ladders.query import Query
from fewest.words.ladders.view import move_between
from fewest.words.reading import bundled
from fewest.words.word_graph import WordGraph, dictionary_of, graph_from


def presenter(has_tokens: bool = False) -> ResultPresenter:
    from fewest.words.presenter import LadderPresenter

    return LadderPresenter(has_tokens)


def tokens_presenter() -> ResultPresenter:
    return presenter(has_tokens=True)


@final
@forbid_subclasses
class Ladder(Puzzle[str, Edit]):
    """From one word to another, an edit at a time, through the words of a list.

    A move is an `Edit`. A state is a word or, with `via`, a `Visit`. The heuristics are "edit"
    (edit distance), "hamming" (places that differ), which is admissible only where a move may only
    change a letter, and "letters" (those that the other word lacks), which alone is with anagrams.

    Parameters
    ----------
    start, end : str
    graph : WordGraph, or what one is made from; default "medium"
        For many ladders in a list of your own, make the `WordGraph` once.
    via : iterable of str, optional
        Up to 20 words to pass through, in any order.
    avoid : iterable of str, optional
        Words not to use.
    loose : bool, default False
        The two ends need not be in the list.
    familiar : bool, default False
        Of the shortest ladders, asks for the one with the most everyday words. It needs `auto`,
        and a list with counts.

    Attributes
    ----------
    admissible, equal_costs, reversible : bool
        See `Problem`. All are True, but that a ladder with `via` is not reversible.

    Raises
    ------
    InputError
        An `UnknownWord` if a word is not in the list; or if one is both needed and avoided.

    Examples
    --------
    >>> import fewest
    >>> ladder = fewest.Ladder("cat", "dog", avoid=["cot"])
    >>> ladder.start, ladder.goal, len(ladder.graph)
    ('cat', 'dog', 39094)
    >>> fewest.solve(ladder).depth
    4
    """

    admissible = equal_costs = True
    _domain: LadderDomain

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
        graph = graph_from(graph)
        query = Query(dictionary_of(graph), start, end, via, avoid, loose, familiar)
        shown = tokens_presenter if dictionary_of(graph).symbols == "tokens" else presenter
        super().__init__(query.start_state, query.goal_state, LadderDomain(graph, query), shown)
        self.reversible = not query.required

    @property
    def graph(self) -> WordGraph:
        """The words that it may use."""
        return self._domain.shared

    @classmethod
    def random(
        cls,
        graph: WordGraph | Source = bundled.DEFAULT,
        *,
        depth: int = 5,
        seed: int | None = None,
    ) -> Ladder:
        """A puzzle between familiar words.

        Parameters
        ----------
        graph : WordGraph, or what one is made from; default "medium"
        depth : int, default 5
            The moves of its shortest ladder.
        seed : int, optional
            Makes it repeatable.

        Returns
        -------
        Ladder

        Raises
        ------
        InputError
            If no two words are that far apart.

        Examples
        --------
        >>> import fewest
        >>> fewest.solve(fewest.Ladder.random(depth=7, seed=1)).depth
        7
        """
        from fewest.words.generating import PairSampler

        graph = graph_from(graph)
        return cls(*PairSampler(graph, seed).pair_at(depth), graph)

    @classmethod
    def sample(
        cls,
        count: int,
        graph: WordGraph | Source = bundled.DEFAULT,
        *,
        depth: int = 5,
        length: int | None = None,
        target: str | None = None,
        common: WordGraph | Source | None = None,
        avoid: Iterable[str] = (),
        seed: int | None = None,
        distinct: bool = False,
    ) -> list[Ladder]:
        """Different puzzles, between familiar words. A pair and its reverse count as one.

        Parameters
        ----------
        count : int
        graph : WordGraph, or what one is made from; default "medium"
            All the words that a player may type.
        depth : int, default 5
            The moves of each shortest ladder, in the whole graph.
        length : int, optional
            The letters of both ends.
        target : str, optional
            The end of every puzzle.
        common : WordGraph, or what one is made from; optional
            Some shortest ladder uses these words alone, and solving a puzzle gives such a one.
        avoid : iterable of str, optional
            Words that are kept out of the ends and of that ladder. They lengthen no puzzle.
        seed : int, optional
            Makes it repeatable.
        distinct : bool, default False
            Uses no word twice as a start or an end.

        Returns
        -------
        list of Ladder

        Raises
        ------
        InputError
            If there are too few such puzzles; the message says how many.

        Examples
        --------
        >>> import fewest
        >>> year = fewest.Ladder.sample(365, depth=4, length=4, common="small", seed=1)
        >>> {fewest.solve(puzzle).depth for puzzle in year}
        {4}
        """
        from fewest.words.puzzle_sets import PuzzleSet

        graph = graph_from(graph)
        puzzles = PuzzleSet(graph, seed, length, target, common, avoid, distinct=distinct)
        pairs = puzzles.at_depth(depth, whole_number("count", count))
        return [with_mask(cls(*pair, graph), puzzles.mask) for pair in pairs]

    def predecessors(self, state: str, /) -> list[tuple[Edit, str, float]]:
        """The moves that lead to a word.

        Parameters
        ----------
        state : str

        Returns
        -------
        list of (move, previous word, cost)

        Raises
        ------
        InputError
            If the list lacks the word, or the ladder has required words.

        Examples
        --------
        >>> import fewest
        >>> fewest.Ladder("cat", "dog").predecessors("zebra")
        [(Edit(edit='delete', position=5, letter='s'), 'zebras', 1)]
        """
        if self._domain.query.required:
            raise InputError("A ladder with required words cannot be walked backwards.")
        dictionary = dictionary_of(self.graph)
        return [
            (edit, before, cost)
            for _, before, cost in self.successors(state)
            if (edit := move_between(dictionary.arrays, before, dictionary.spelling(state)))
        ]

    def __repr__(self) -> str:
        return "<Ladder from {!r} to {!r}>".format(*self._domain.query.ends)


def with_mask(ladder: Ladder, mask: bytes | None) -> Ladder:
    """For one that has just been made: keeps these words out of its answer."""
    ladder._domain.query.mask = mask
    return ladder


def all_shortest(ladder: Ladder, limits: Limits, expanded: int = 0) -> Ladders:
    """`expanded` is what an earlier phase has used of the limit."""
    solver = ladder._domain.solver("auto", limits)
    solver.expanded = expanded
    return solver.all_shortest()
