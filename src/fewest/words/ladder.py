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
    """A word ladder: turn one word into another, one edit at a time, using only words of a list.

    A move is an `Edit`. A state is a word or, with `via`, a `Visit`. There are three heuristics.
    "edit" is the edit distance. "hamming" counts the places that differ, and is admissible only if
    moves can only change a letter. "letters" counts the letters that the other word lacks, and is
    the only one that is admissible with anagrams.

    Parameters
    ----------
    start, end : str
    graph : WordGraph, or what one is made from; default "medium"
        To solve many ladders in a list of your own, make its `WordGraph` once and pass that.
    via : iterable of str, optional
        Up to 20 words to pass through, in any order.
    avoid : iterable of str, optional
        Words that the ladder must not use.
    loose : bool, default False
        Whether the two ends may be words that are not in the list.
    familiar : bool, default False
        Whether to choose, among the shortest ladders, the one with the most everyday words. It
        needs the algorithm `auto`, and a list that has a count for each word.

    Attributes
    ----------
    admissible, equal_costs, reversible : bool
        See `Problem`. All are True, except that a ladder with `via` is not reversible.

    Raises
    ------
    InputError
        If a word is both required and avoided, or is not in the list (an `UnknownWord`).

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
        """The graph of the words that the ladder may use."""
        return self._domain.shared

    @classmethod
    def random(
        cls,
        graph: WordGraph | Source = bundled.DEFAULT,
        *,
        depth: int = 5,
        seed: int | None = None,
    ) -> Ladder:
        """Returns a random puzzle between familiar words.

        Parameters
        ----------
        graph : WordGraph, or what one is made from; default "medium"
        depth : int, default 5
            The number of moves in its shortest ladder.
        seed : int, optional
            The same seed always gives the same result.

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
        """Returns different puzzles between familiar words. A pair and its reverse count as one.

        Parameters
        ----------
        count : int
        graph : WordGraph, or what one is made from; default "medium"
            All the words that a player may type.
        depth : int, default 5
            The number of moves that each puzzle needs, when any word of the graph may be used.
        length : int, optional
            The number of letters in both ends.
        target : str, optional
            The word at which every puzzle ends.
        common : WordGraph, or what one is made from; optional
            Each puzzle has a shortest ladder of only these words, and `solve` returns that ladder.
        avoid : iterable of str, optional
            Words to keep out of that ladder and its ends. They do not change a puzzle's `depth`.
        seed : int, optional
            The same seed always gives the same result.
        distinct : bool, default False
            If True, no word is used twice as a start or an end.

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
        """Returns the moves that lead to a word.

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
            raise InputError("A ladder with required words cannot be searched backwards.")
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
