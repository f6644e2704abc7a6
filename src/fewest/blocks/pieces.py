"""Pieces, the named sets of them, and what moves and states look like in Python."""

import re
from collections.abc import Iterable, Sequence, Set
from functools import lru_cache
from operator import index
from typing import Any, NamedTuple, TypeAlias, final

from fewest._system.classes import forbid_subclasses
from fewest._system.errors import InputError, listed, quoted, real_number, suggestion, whole_number
from fewest.blocks.cells import MAX_CELLS, Rows, RowsLike, rows_from

MAX_PIECES = 256
MAX_COUNT = 1_000_000
LEAST_COST, MOST_COST = 1e-6, 1e9

TETROMINOES = "xxxx xx/xx xxx/.x. .xx/xx. xx./.xx x../xxx ..x/xxx"
# Fifteen pieces, in 37 orientations.
FULL = f"x xx xxx xxxxx x./xx xxx/xxx xxx/xxx/xxx x../x../xxx {TETROMINOES}"
SETS = {
    "default": "xxx,x/x/x,xx/xx",
    "tetrominoes": ",".join(f"{shape}:rotate" for shape in TETROMINOES.split()),
    "full": ",".join(f"{shape}:rotate" for shape in FULL.split()),
    "blast": ",".join(f"{shape}:rotate" for shape in f"{FULL} x./.x x../.x./..x".split()),
    # 47 orientations.
    "woodoku": ",".join(
        f"{shape}:rotate"
        for shape in (
            f"x xx xxx xxxxx x./.x x../.x./..x x./xx x../x../xxx {TETROMINOES} "
            "xxx/.x./.x. x.x/xxx .x./xxx/.x."
        ).split()
    ),
}


class Placement(NamedTuple):
    """A move of Woody Block.

    Attributes
    ----------
    piece : int
        An index into the level's `pieces`.
    shape : tuple of str
        The piece's rows, as it is turned.
    row, column : int
        Where the top left of that shape lies, counted from 0.

    Examples
    --------
    >>> import fewest
    >>> fewest.solve(fewest.Blocks("x*../....", pieces="xx")).moves
    (Placement(piece=0, shape=('##',), row=0, column=2),)
    """

    piece: int
    shape: tuple[str, ...]
    row: int
    column: int


class Position(NamedTuple):
    """A state of Woody Block.

    Attributes
    ----------
    rows : tuple of str
        The board, in the marks . # * and o.
    counts : tuple of int or None
        How many of each of the level's pieces are left, or None for an unlimited supply.

    Examples
    --------
    >>> import fewest
    >>> fewest.Blocks("x*/..", pieces="x:count=2,xx").start
    Position(rows=('#*', '..'), counts=(2, None))
    """

    rows: tuple[str, ...]
    counts: tuple[int | None, ...]


@final
@forbid_subclasses
class Piece:
    """A piece of Woody Block. It is immutable, and `str` returns the text that `Blocks` reads.

    Parameters
    ----------
    shape : str, list of str, matrix of 0 and 1, or set of (row, column)
        Its rows, with # or x for a cell and . for a gap. To give the places of its cells, use a
        set, because a list of pairs is read as rows of 0 and 1.
    rotate : bool, default False
        Whether it may also be turned by 90, 180 or 270 degrees.
    cost : float, or list of float; default 1
        From 0.000001 to 1e9. A list has a cost for each different orientation, in clockwise order.
    count : int, optional
        How many there are. By default the supply is unlimited, except that a tray has one.

    Raises
    ------
    InputError
        If the shape has no cell, or a number is out of range.

    Examples
    --------
    >>> import fewest
    >>> piece = fewest.Piece("xx", rotate=True, cost=[1, 2.5], count=3)
    >>> piece.shapes, piece.costs, piece.count
    ((('##',), ('#', '#')), (1.0, 2.5), 3)
    >>> str(piece)
    'xx:rotate:cost=1+2.5:count=3'
    """

    def __init__(
        self,
        shape: RowsLike,
        *,
        rotate: bool = False,
        cost: float | Sequence[float] = 1,
        count: int | None = None,
    ) -> None:
        if vars(self):  # Levels share their pieces.
            raise AttributeError("A Piece is immutable. Make a new one.")
        if not isinstance(rotate, bool):
            raise InputError(f"`rotate` must be true or false, not {quoted(rotate)}.")
        rows = rows_of_cells(shape) if isinstance(shape, Set) else shape
        shapes = [trimmed(rows_from(rows, f"the shape {quoted(shape)}", ".#"))]
        while rotate and (turn := turned(shapes[-1])) != shapes[0]:
            shapes.append(turn)
        given: Any = cost.tolist() if hasattr(cost, "tolist") else cost
        costs = list(given) if isinstance(given, list | tuple) else [given] * len(shapes)
        if len(costs) != len(shapes):
            raise InputError(
                f"The shape {quoted(shape)} has {len(shapes)} orientations, not {len(costs)}. "
                "Give one cost, or one for each."
            )
        if count is not None and (count := whole_number("count", count)) > MAX_COUNT:
            raise InputError(
                f"A count can be {MAX_COUNT:,} at most. For an unlimited supply, leave the count "
                "out."
            )
        self._costs = tuple(real_number("A cost", each, LEAST_COST, MOST_COST) for each in costs)
        self._shapes, self._count = tuple(shapes), count

    @property
    def shapes(self) -> tuple[tuple[str, ...], ...]:
        """Its orientations."""
        return self._shapes

    @property
    def costs(self) -> tuple[float, ...]:
        """The cost of each orientation."""
        return self._costs

    @property
    def count(self) -> int | None:
        """How many there are; None if no count was given."""
        return self._count

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self._shapes, self._costs, self._count))

    def __repr__(self) -> str:
        return f"<Piece {self}>"

    def __str__(self) -> str:
        parts = ["/".join(self._shapes[0]).replace("#", "x")]
        if len(self._shapes) > 1:
            parts.append("rotate")
        if set(self._costs) != {1}:
            costs = self._costs if len(set(self._costs)) > 1 else self._costs[:1]
            parts.append("cost=" + "+".join(repr(cost).removesuffix(".0") for cost in costs))
        if self._count is not None:
            parts.append(f"count={self._count}")
        return ":".join(parts)


PiecesLike: TypeAlias = str | Iterable[Piece | RowsLike]


def rows_of_cells(cells: Set[Any]) -> list[str]:
    try:
        pairs = {(index(row), index(column)) for row, column in cells}
        rows, columns = (range(min(each), max(each) + 1) for each in zip(*pairs, strict=True))
    except (TypeError, ValueError):
        raise InputError(
            f"A set must have the (row, column) of each cell of a shape, not {quoted(cells)}."
        ) from None
    if len(rows) * len(columns) > MAX_CELLS:
        raise InputError(
            f"The shape {quoted(cells)} spans over {MAX_CELLS} cells, which is the limit."
        )
    return ["".join("#" if (row, column) in pairs else "." for column in columns) for row in rows]


def turned(shape: Rows) -> Rows:
    return tuple("".join(column) for column in zip(*shape[::-1], strict=True))


def trimmed(shape: Rows) -> Rows:
    if "#" not in "".join(shape):
        raise InputError("A shape has no filled cell. Mark its cells with # or x.")
    for _ in range(4):
        while "#" not in shape[0]:
            shape = shape[1:]
        shape = turned(shape)
    return shape


def pieces_from(source: Any) -> tuple[Piece, ...]:
    if isinstance(source, str):
        pieces = pieces_in_text(source)
    elif isinstance(source, Piece) or not hasattr(source, "__iter__"):
        raise InputError("Give the pieces as a list, or as text such as 'xxx,xx/xx'.")
    else:
        pieces = tuple(piece for item in source for piece in pieces_in_item(item))
    if not 0 < len(pieces) <= MAX_PIECES:
        raise InputError(f"There are {len(pieces):,} pieces. Give from 1 to {MAX_PIECES}.")
    return pieces


def pieces_in_item(item: Any) -> tuple[Piece, ...]:
    if isinstance(item, str):
        return pieces_in_text(item)
    return (item if isinstance(item, Piece) else Piece(item),)


@lru_cache
def pieces_in_text(text: str) -> tuple[Piece, ...]:
    """Names of sets, and SHAPE[:rotate][:cost=C][:count=N], split by commas."""
    pieces: list[Piece] = []
    items = list(filter(str.strip, re.split("[,;]", text)))
    if len(items) > MAX_PIECES:
        raise InputError(f"There are {len(items):,} pieces. Give from 1 to {MAX_PIECES}.")
    for item in items:
        # A space before a shape's first row is a gap only if the rows are then equally long.
        if len(set(map(len, item.partition(":")[0].split("/")))) > 1 or "/" not in item:
            item = item.strip()
        shape, *settings = item.split(":")
        if item.lower() in SETS:
            pieces += pieces_in_text(SETS[item.lower()])
        elif shape.isalpha() and shape.strip("xX"):
            raise InputError(
                f"{quoted(item)} is not a shape.{suggestion(item, SETS)} Draw one with x and ., "
                f"or name one of the sets {listed(SETS)}."
            )
        elif re.search(r"[^\s/]{2}\s+[^\s/]|[^\s/]\s+[^\s/]{2}", shape):
            raise InputError(
                f"{quoted(item)} looks like several shapes. Split them with commas, or put . in "
                "its gaps."
            )
        else:
            pieces.append(Piece(shape, **dict(map(setting_in, settings))))
    return tuple(pieces)


def setting_in(text: str) -> tuple[str, Any]:
    name, _, value = text.strip().lower().partition("=")
    try:
        if name == "rotate" and not value:
            return name, True
        if name == "count":
            return name, int(value)
        if name == "cost":
            costs = [float(cost) for cost in value.split("+")]
            return name, costs if len(costs) > 1 else costs[0]
    except ValueError:
        pass
    raise InputError(f"{quoted(text)} cannot follow a shape. Use :rotate, :cost=2 or :count=3.")


def pieces_text(pieces: tuple[Piece, ...]) -> str:
    names = (name for name, text in SETS.items() if pieces_in_text(text) == pieces)
    return next(names, None) or ",".join(map(str, pieces))
