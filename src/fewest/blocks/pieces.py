"""Pieces, the named sets of them, and what moves and states look like in Python."""

from __future__ import annotations

import re
from functools import lru_cache

from fewest._system.errors import InputError, listed, quoted, real_number, whole_number
from fewest._system.hints import NamedTuple, final
from fewest.blocks.cells import rows_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, TypeAlias

    from fewest.blocks.cells import Rows, RowsLike

    PiecesLike: TypeAlias = "str | Iterable[Piece | RowsLike]"

MAX_PIECES = 256
MAX_COUNT = 1_000_000
LEAST_COST, MOST_COST = 1e-6, 1e9

TETROMINOES = "xxxx xx/xx xxx/.x. .xx/xx. xx./.xx x../xxx ..x/xxx"
SETS = {
    "default": "xxx,x/x/x,xx/xx",
    "tetrominoes": ",".join(f"{shape}:rotate" for shape in TETROMINOES.split()),
    # Fifteen pieces, in 37 orientations.
    "full": ",".join(
        f"{shape}:rotate"
        for shape in f"x xx xxx xxxxx x./xx xxx/xxx xxx/xxx/xxx x../x../xxx {TETROMINOES}".split()
    ),
}


class Placement(NamedTuple):
    """A move: the piece's index, its shape as turned, and its top left, counted from 0."""

    piece: int
    shape: tuple[str, ...]
    row: int
    column: int


class Position(NamedTuple):
    """A state: the board's rows, and how many of each piece are left (None: no end of them)."""

    rows: tuple[str, ...]
    counts: tuple[int | None, ...]


@final
class Piece:
    """A shape. With `rotate`, also its distinct quarter turns; `cost` may then be a list, with one
    for each, turning clockwise. Without a `count` there is no end of them, or in a tray, one."""

    __module__ = "fewest"

    def __init__(
        self,
        shape: RowsLike,
        *,
        rotate: bool = False,
        cost: float | Sequence[float] = 1,
        count: int | None = None,
    ) -> None:
        if not isinstance(rotate, bool):
            raise InputError(f"rotate must be true or false, not {quoted(rotate)}.")
        shapes = [trimmed(rows_from(shape, f"the shape {quoted(shape)}", ".#"))]
        while rotate and (turn := turned(shapes[-1])) != shapes[0]:
            shapes.append(turn)
        given: Any = cost.tolist() if hasattr(cost, "tolist") else cost
        costs = list(given) if isinstance(given, list | tuple) else [given] * len(shapes)
        if len(costs) != len(shapes):
            raise InputError(
                f"The shape {quoted(shape)} has {len(shapes)} orientations, not {len(costs)}; "
                "give one cost, or one for each."
            )
        if count is not None and (count := whole_number("count", count)) > MAX_COUNT:
            raise InputError(
                f"A count can be {MAX_COUNT:,} at most; leave it out for no end of them."
            )
        self._shapes, self._count = tuple(shapes), count
        self._costs = tuple(real_number("A cost", each, LEAST_COST, MOST_COST) for each in costs)

    @property
    def shapes(self) -> tuple[tuple[str, ...], ...]:
        """Its orientations."""
        return self._shapes

    @property
    def costs(self) -> tuple[float, ...]:
        return self._costs

    @property
    def count(self) -> int | None:
        return self._count

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self._shapes, self._costs, self._count))

    def __repr__(self) -> str:
        return f"<Piece {self}>"

    def __str__(self) -> str:
        """As --pieces takes it."""
        parts = ["/".join(self._shapes[0]).replace("#", "x")]
        if len(self._shapes) > 1:
            parts.append("rotate")
        if set(self._costs) != {1}:
            costs = self._costs if len(set(self._costs)) > 1 else self._costs[:1]
            parts.append("cost=" + "+".join(repr(cost).removesuffix(".0") for cost in costs))
        if self._count is not None:
            parts.append(f"count={self._count}")
        return ":".join(parts)


def turned(shape: Rows) -> Rows:
    return tuple("".join(column) for column in zip(*shape[::-1], strict=True))


def trimmed(shape: Rows) -> Rows:
    if "#" not in "".join(shape):
        raise InputError("A shape has no filled cell; mark its cells with # or x.")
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
        raise InputError(f"There are {len(pieces):,} pieces; give from 1 to {MAX_PIECES}.")
    return pieces


def pieces_in_item(item: Any) -> tuple[Piece, ...]:
    if isinstance(item, str):
        return pieces_in_text(item)
    return (item if isinstance(item, Piece) else Piece(item),)


@lru_cache
def pieces_in_text(text: str) -> tuple[Piece, ...]:
    """Names of sets, and SHAPE[:rotate][:cost=C][:count=N], split by commas."""
    pieces: list[Piece] = []
    for item in filter(None, map(str.strip, re.split("[,;]", text)[: 2 * MAX_PIECES])):
        shape, *settings = item.split(":")
        if item.lower() in SETS:
            pieces += pieces_in_text(SETS[item.lower()])
        elif shape.isalpha() and shape.strip("xX"):
            raise InputError(
                f"{quoted(item)} is no shape; use x and . for cells, or {listed(SETS)}."
            )
        elif re.search(r"[^\s/]{2}\s+[^\s/]|[^\s/]\s+[^\s/]{2}", shape):
            raise InputError(f"{quoted(item)} looks like several shapes; split them with commas.")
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
    raise InputError(f"{quoted(text)} cannot follow a shape; use :rotate, :cost=2 or :count=3.")


def pieces_text(pieces: tuple[Piece, ...]) -> str:
    names = (name for name, text in SETS.items() if pieces_in_text(text) == pieces)
    return next(names, None) or ",".join(map(str, pieces))
