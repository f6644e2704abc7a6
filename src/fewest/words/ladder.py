"""A word ladder as a search problem."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

from fewest._system.classes import forbid_subclasses
from fewest._system.errors import InputError
from fewest.search.limits import Limits
from fewest.search.puzzle import Puzzle
from fewest.search.result import ResultPresenter
from fewest.words.domain import LadderDomain
from fewest.words.graph.building import Source
from fewest.words.ladders.all_shortest import Ladders
from fewest.words.ladders.moves import Edit
from fewest.words.ladders.query import Query
from fewest.words.ladders.view import one_edit
from fewest.words.reading import bundled
from fewest.words.word_graph import WordGraph, dictionary_of, graph_from


def presenter() -> ResultPresenter:
    from fewest.words.presenter import LadderPresenter

    return LadderPresenter()


@final
@forbid_subclasses
class Ladder(Puzzle[str, Edit]):
    """From one word to another, an edit at a time, through the words of a list.

    A move is an `Edit`. A state is a word or, with `via`, a `Visit`. The heuristics are "edit"
    (edit distance) and "hamming" (places that differ), which is admissible only where a move may
    only change a letter.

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
        If a word is not in the list (the message suggests others), or is both needed and avoided.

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
        super().__init__(query.start_state, query.goal_state, LadderDomain(graph, query), presenter)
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
        return [
            (edit, before, cost)
            for _, before, cost in self.successors(state)
            if (edit := one_edit(before, state))
        ]

    def __repr__(self) -> str:
        return "<Ladder from {!r} to {!r}>".format(*self._domain.query.ends)


def all_shortest(ladder: Ladder, limits: Limits, expanded: int = 0) -> Ladders:
    """`expanded` is what an earlier phase has used of the limit."""
    solver = ladder._domain.solver("auto", limits)
    solver.expanded = expanded
    return solver.all_shortest()
