"""A Woody Block level as a search problem."""

from __future__ import annotations

import os
from functools import partial
from typing import final

from fewest._system.classes import forbid_subclasses
from fewest._system.errors import InputError, one_of, whole_number
from fewest.blocks.cells import (
    NOUGHTS,
    RowsLike,
    check_boxes,
    is_noughts_and_crosses,
    rows_from,
    with_diamonds,
)
from fewest.blocks.domain import BlocksDomain
from fewest.blocks.pieces import Piece, PiecesLike, Placement, Position, pieces_from, pieces_text
from fewest.blocks.rules import GOALS
from fewest.search.puzzle import Puzzle
from fewest.search.result import ResultPresenter

LINE_RULES = ("vanish", "stay")
MAX_TRAY = 128
MAX_COMBO = 1_000_000_000


def presenter(boxes: bool = False, combo: int | None = None) -> ResultPresenter:
    from fewest.blocks.presenter import BlocksPresenter

    return BlocksPresenter(boxes, combo)


def boxes_presenter() -> ResultPresenter:
    """Pickles from release 1.1 name this function."""
    return presenter(boxes=True)


@final
@forbid_subclasses
class Blocks(Puzzle[Position, Placement]):
    """A level of a block puzzle, such as Woody Block, Block Blast or Woodoku.

    A move puts a piece on empty cells, and full lines are then cleared. A move is a `Placement`,
    and a state is a `Position`. The heuristics are "cover", which is admissible (it never
    overestimates), and "diamonds" and "holes", which are not.

    Parameters
    ----------
    board : str, list of str, or matrix of 0 and 1
        A board of up to 128 cells. Write . for an empty cell, # or x for a filled one, * for a
        diamond in a filled cell, and o for a diamond in an empty cell. In text, a / or a new line
        ends a row, and you can also write 0 and 1.
    diamonds : matrix of 0 and 1, optional
        Where the diamonds are, for a board that is a matrix.
    pieces : str, or iterable of Piece or shapes; default "default"
        Text lists the names of sets ("default", "tetrominoes", "full", "blast", "woodoku") and
        shapes, with commas between them. A shape may be followed by the options of `Piece`:
        "xx:rotate:cost=2:count=3".
    lines : {"vanish", "stay"}, default "vanish"
        Whether the cells of a full line become empty.
    goal : {"diamonds", "empty", "tray", "collect", "survive", "score"}, optional
        "diamonds" collects every diamond, and "empty" empties the board, both at the least cost.
        The other goals place each piece once, as a tray. "tray" leaves the fewest filled cells, and
        "collect" leaves the fewest diamonds. "survive" tries to make the game last, and "score"
        tries to win the most points; these two are estimates, and are never `optimal`. The default
        is "diamonds" if the board has any, and otherwise "tray".
    boxes : bool, default False
        Whether the nine 3x3 boxes of a 9x9 board count as lines, as in Woodoku.
    combo : int, default 0
        For the goal "score": the combo that the game shows before this tray. The result's
        `to_dict()` has this tray's `points`, and the `combo` for the next tray.

    Attributes
    ----------
    admissible, equal_costs, reversible : bool
        See `Problem`. Costs are equal if all pieces cost the same and the goal is not to place a
        tray.

    Raises
    ------
    InputError
        If the board or a piece is malformed, or too large.

    Examples
    --------
    >>> import fewest
    >>> level = fewest.Blocks("x*.../...../.....")
    >>> level.start.rows, level.pieces
    (('#*...', '.....', '.....'), (<Piece xxx>, <Piece x/x/x>, <Piece xx/xx>))
    >>> fewest.solve(level).moves
    (Placement(piece=0, shape=('###',), row=0, column=2),)
    """

    admissible = True
    _domain: BlocksDomain

    def __init__(
        self,
        board: RowsLike,
        *,
        diamonds: RowsLike | None = None,
        pieces: PiecesLike = "default",
        lines: str = "vanish",
        goal: str | None = None,
        boxes: bool = False,
        combo: int = 0,
    ) -> None:
        rows = rows_from(board, "the board", ".#*o")
        if goal is None and is_noughts_and_crosses(board, "O"):
            raise InputError(NOUGHTS.format("O"))
        if diamonds is not None:
            rows = with_diamonds(rows, diamonds)
        if goal is None:
            goal = "diamonds" if set("".join(rows)) & set("*o") else "tray"
        goal = one_of("goal", goal.lower() if isinstance(goal, str) else goal, GOALS)
        lines = one_of(
            "rule for lines", lines.lower() if isinstance(lines, str) else lines, LINE_RULES
        )
        check_boxes(boxes, len(rows), len(rows[0]))
        if (combo := whole_number("combo", combo)) > MAX_COMBO:
            raise InputError(f"The limit for `combo` is {MAX_COMBO:,}. Give a lower one.")
        if combo and goal != "score":
            raise InputError(
                "Only the goal 'score' has a `combo`. Choose that goal, or leave out `combo`."
            )
        if goal == "score" and lines == "stay":
            raise InputError("The goal 'score' needs lines that vanish. Leave out `lines`.")
        domain = BlocksDomain(rows, pieces_from(pieces), lines, goal, boxes, combo)
        if domain.rules.is_tray and sum(filter(None, domain.start.counts)) > MAX_TRAY:
            raise InputError(f"A tray holds up to {MAX_TRAY} pieces. Give lower counts.")
        shown = partial(presenter, boxes, combo if goal == "score" else None)
        super().__init__(domain.start, None, domain, shown)
        self.equal_costs = domain.rules.equal_costs

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """The level's pieces. A move's `piece` is an index into these."""
        return self._domain.pieces

    @classmethod
    def read(
        cls, path: str | os.PathLike[str], *, goal: str | None = None, combo: int | None = None
    ) -> Blocks:
        """Reads a level from a TOML file, or from a screenshot of a game.

        Parameters
        ----------
        path : str or path
            A TOML file has the keys `board`, `pieces`, `lines`, `goal`, `boxes` and `combo`, as for
            `Blocks`. Each `[[piece]]` table adds a piece, with the arguments of `Piece`. A file
            whose name ends in .png, .jpg or the like is a screenshot, and its goal is "survive".
            That needs the `plot` extra. Print the level to check what was read.
        goal, combo : optional
            As for `Blocks`. They replace what the file says.

        Returns
        -------
        Blocks

        Raises
        ------
        InputError
            If the file cannot be read, or is not a level.

        Examples
        --------
        >>> import fewest, pathlib
        >>> _ = pathlib.Path("level.toml").write_text('board = "x*../...."')
        >>> fewest.Blocks.read("level.toml").start.rows
        ('#*..', '....')
        """
        from fewest.blocks.reading.level import overruled, read_level

        given: dict[str, object] = {"goal": goal, "combo": combo}
        return cls(**overruled(read_level(path), {k: v for k, v in given.items() if v is not None}))

    @classmethod
    def random(
        cls,
        rows: int,
        columns: int,
        *,
        diamonds: int = 3,
        filled: float = 1 / 3,
        seed: int | None = None,
        pieces: PiecesLike = "default",
        lines: str = "vanish",
        goal: str | None = None,
        boxes: bool = False,
    ) -> Blocks:
        """Returns a random level, in which no line is full. It may be unsolvable.

        Parameters
        ----------
        rows, columns : int
        diamonds : int, default 3
            The number of diamonds. They are put in filled cells, as long as there are enough.
        filled : float, default 1/3
            The share of the cells that are filled.
        seed : int, optional
            The same seed always gives the same result.
        pieces, lines, goal, boxes
            As for `Blocks`. A tray gets three shapes, drawn from `pieces`.

        Returns
        -------
        Blocks

        Raises
        ------
        InputError
            If the board is too large, or too small for the diamonds.

        Examples
        --------
        >>> import fewest
        >>> level = fewest.Blocks.random(8, 8, diamonds=5, seed=1)
        >>> "".join(level.start.rows).count("*")
        5
        """
        from fewest._system.seeds import seeded
        from fewest.blocks.generating import random_level

        size = rows, columns
        board, pieces = random_level(size, diamonds, filled, pieces, goal, boxes, seeded(seed))
        return cls(board, pieces=pieces, lines=lines, goal=goal, boxes=boxes)

    def __repr__(self) -> str:
        return (
            f"Blocks({'/'.join(self.start.rows)!r}, pieces={pieces_text(self.pieces)!r}, "
            f"lines={self._domain.lines!r}, goal={self._domain.goal!r}"
            f"{', boxes=True' if self._domain.boxes else ''}"
            f"{f', combo={self._domain.combo}' if self._domain.combo else ''})"
        )
