"""A permutation puzzle as a search problem."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from copy import copy
from typing import Any, final

from fewest._system.classes import forbid_subclasses
from fewest._system.errors import counted, quoted
from fewest._system.seeds import seeded
from fewest.permutations.domain import PermutationsDomain
from fewest.permutations.notation import Setup
from fewest.permutations.rules import inverse, then
from fewest.search.puzzle import Puzzle
from fewest.search.result import ResultPresenter


def presenter() -> ResultPresenter:
    from fewest.permutations.presenter import PermutationsPresenter

    return PermutationsPresenter()


@final
@forbid_subclasses
class Permutations(Puzzle[tuple[Any, ...], Any]):
    """A puzzle whose moves only rearrange items, such as pancakes, TopSpin or a twisty cube.

    You give only the moves, and `solve` derives its heuristics from them. Each move costs 1, and
    only the moves given are allowed. A state is a tuple of items, and a move in a result is its
    name.

    The heuristics are "pattern" (the default, which is admissible) and "sum" (which overestimates,
    and is the default for `beam` and `greedy`).

    Parameters
    ----------
    moves : dict
        From each name to a permutation `p`, which turns a state into `tuple(state[i] for i in p)`.
    start : sequence
        Up to 256 hashable items. Equal items are interchangeable.
    goal : sequence, optional
        By default, the start in sorted order.

    Attributes
    ----------
    admissible, equal_costs, reversible : bool
        See `Problem`. It is reversible if the inverse of every move is a move too.

    Raises
    ------
    InputError
        If a move is not a permutation of the start's positions, or the goal has other items.

    Examples
    --------
    >>> import fewest
    >>> flips = {k: [*reversed(range(k)), *range(k, 5)] for k in range(2, 6)}
    >>> result = fewest.solve(fewest.Permutations(flips, "cadbe"))
    >>> result.moves, result.states[-1], result.optimal
    ((2, 3, 4, 2), ('a', 'b', 'c', 'd', 'e'), True)
    """

    admissible = equal_costs = True

    def __init__(
        self,
        moves: Mapping[Any, Iterable[int]],
        start: Iterable[Hashable],
        goal: Iterable[Hashable] | None = None,
    ) -> None:
        self._begin(Setup(moves, start, goal))

    def _begin(self, setup: Setup) -> None:
        super().__init__(setup.start, setup.goal, PermutationsDomain(setup), presenter)
        self._setup, allowed = setup, {bytes(range(len(setup.start))), *setup.sources}
        self.reversible = allowed == set(map(inverse, allowed))

    def _starting_at(self, start: tuple[Any, ...]) -> Permutations:
        setup, twin = copy(self._setup), object.__new__(Permutations)
        setup.start = start
        twin._begin(setup)
        return twin

    def after(self, moves: str | Iterable[Any]) -> Permutations:
        """Returns the same puzzle, with the same goal, after some moves.

        Parameters
        ----------
        moves : str, or a list of names
            In text, the names have spaces or commas between them.

        Returns
        -------
        Permutations

        Raises
        ------
        InputError
            If no move has one of these names.

        Examples
        --------
        >>> import fewest
        >>> ring = fewest.Permutations({"turn": (1, 2, 0), "swap": (1, 0, 2)}, (0, 1, 2))
        >>> ring.after("turn swap").start
        (2, 1, 0)
        """
        return self._starting_at(self._setup.path(self._setup.numbers_of(moves))[-1])

    def shuffled(self, seed: int | None = None) -> Permutations:
        """Returns the same puzzle, with the same goal, from a random start that can be solved.

        Parameters
        ----------
        seed : int, optional
            The same seed always gives the same result.

        Returns
        -------
        Permutations
            All the starts that can be solved are equally likely.

        Examples
        --------
        >>> import fewest
        >>> ring = fewest.Permutations({"turn": (1, 2, 3, 0)}, "abcd")
        >>> ring.shuffled(seed=1).start
        ('d', 'a', 'b', 'c')
        """
        return self._starting_at(self._setup.decoded(self._setup.rules.random_state(seeded(seed))))

    def predecessors(self, state: tuple[Any, ...], /) -> list[tuple[Any, tuple[Any, ...], float]]:
        """Returns the moves that lead to a state.

        Parameters
        ----------
        state : tuple

        Returns
        -------
        list of (move, previous state, cost)

        Raises
        ------
        InputError
            If it is not a tuple of this puzzle's items.

        Examples
        --------
        >>> import fewest
        >>> fewest.Permutations({"turn": (1, 2, 0)}, (0, 1, 2)).predecessors((0, 1, 2))
        [('turn', (2, 0, 1), 1)]
        """
        setup, codes = self._setup, self._setup.coded(state)
        return [
            (name, setup.decoded(then(inverse(source), codes)), 1)
            for name, source in zip(setup.names, setup.sources, strict=True)
        ]

    def __repr__(self) -> str:
        return (
            f"<Permutations: {counted(len(self._setup.names), 'move')}, from {quoted(self.start)}>"
        )
