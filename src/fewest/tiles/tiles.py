"""A sliding-tile board as a search problem."""

from __future__ import annotations

from typing import final

from fewest._system.classes import forbid_subclasses
from fewest.search.puzzle import Puzzle
from fewest.search.result import ResultPresenter
from fewest.tiles.board import Board, Slide, board_text, pushed_back
from fewest.tiles.domain import TilesDomain, tiles_domain
from fewest.tiles.reading import BoardLike, GoalLike, board_from, goal_from


def presenter() -> ResultPresenter:
    from fewest.tiles.presenter import TilesPresenter

    return TilesPresenter()


@final
@forbid_subclasses
class Tiles(Puzzle[Board, Slide]):
    """A sliding-tile puzzle, such as the 8- or the 15-puzzle, with sides of 2 to 40.

    A move is a `Slide`, and a state is a tuple of rows. The heuristics, all admissible, are
    "manhattan" (the default), "misplaced", "euclidean", "conflict" (linear conflicts) and "pattern"
    (pattern databases). If a board takes too long to solve optimally, use the algorithm "quick".

    Parameters
    ----------
    board : str, nested lists, or array
        The tiles are numbered from 1, and the blank is 0 or _. In text, a / or a new line ends a
        row. Numbers that are not split into rows are read as a square.
    goal : str, nested lists, or array; default "blank-last"
        A board, or one of "blank-last", "blank-first" and "spiral". A partial goal is one that many
        boards meet: "rows", "fringe", "split-fringe", or a board with * for each cell whose tile
        does not matter. A puzzle with a partial goal has no `goal` attribute, so use `is_goal`.
    multi_tile : bool, default False
        Whether sliding several tiles of one line at once counts as one move.

    Attributes
    ----------
    admissible, equal_costs, reversible : bool
        All True; see `Problem`.

    Raises
    ------
    InputError
        If the board is malformed, or differs from the goal in size. An unsolvable board is
        accepted.

    Examples
    --------
    >>> import fewest
    >>> board = fewest.Tiles("1 2 3/4 5 6/0 7 8")
    >>> board.start, board.goal
    (((1, 2, 3), (4, 5, 6), (0, 7, 8)), ((1, 2, 3), (4, 5, 6), (7, 8, 0)))
    >>> fewest.solve(board).moves
    (Slide(tile=7, direction='left'), Slide(tile=8, direction='left'))
    """

    admissible = equal_costs = reversible = True

    def __init__(
        self, board: BoardLike, *, goal: GoalLike = "blank-last", multi_tile: bool = False
    ) -> None:
        start = board_from(board)
        wanted = goal_from(goal, len(start), len(start[0]))
        domain = TilesDomain(start, wanted, bool(multi_tile))
        super().__init__(start, None if wanted.groups else wanted.board, domain, presenter)

    @classmethod
    def random(
        cls,
        rows: int,
        columns: int,
        *,
        seed: int | None = None,
        depth: int | None = None,
        goal: GoalLike = "blank-last",
        multi_tile: bool = False,
    ) -> Tiles:
        """Returns a random board that can be solved.

        Parameters
        ----------
        rows, columns : int
        seed : int, optional
            The same seed always gives the same result.
        depth : int, optional
            The number of moves in its shortest solution. By default, all solvable boards are
            equally likely.
        goal, multi_tile
            As for `Tiles`.

        Returns
        -------
        Tiles

        Raises
        ------
        InputError
            If no board of that depth exists, or none can be found in a reasonable time.

        Examples
        --------
        >>> import fewest
        >>> fewest.solve(fewest.Tiles.random(3, 3, depth=20, seed=1)).depth
        20
        """
        from fewest._system.seeds import seeded
        from fewest.tiles.generating import random_board

        board, wanted = random_board(rows, columns, depth, goal, seeded(seed), multi_tile)
        return cls(board, goal=wanted.text(), multi_tile=multi_tile)

    def predecessors(self, state: Board, /) -> list[tuple[Slide, Board, float]]:
        """Returns the moves that lead to a board.

        Parameters
        ----------
        state : tuple of rows

        Returns
        -------
        list of (move, previous board, cost)

        Raises
        ------
        InputError
            If it is not a board of this size.

        Examples
        --------
        >>> import fewest
        >>> board = fewest.Tiles("1 2/0 3")
        >>> board.predecessors(board.goal)[1]
        (Slide(tile=3, direction='left'), ((1, 2), (0, 3)), 1)
        """
        moves, board = self.successors(state), board_from(state)
        return [(pushed_back(board, move), before, cost) for move, before, cost in moves]

    def __repr__(self) -> str:
        domain = tiles_domain(self)
        metric = ", multi_tile=True" if domain.variant.multi_tile else ""
        return f"Tiles({board_text(self.start)!r}, goal={domain.wanted.text()!r}{metric})"
