"""Goals that many boards can meet, and the two ways to count moves."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fewest.tiles.board import Board, flat, in_rows, is_solvable, named_goal

ANY = 0xFFFF  # the group of the cells that a goal marks with *
PARTIAL_GOALS: dict[str, Callable[[int, int], object]] = {  # what the cells of a group share
    "rows": lambda row, column: row,
    "fringe": min,
    "split-fringe": lambda row, column: (min(row, column), column < row),
}


class Variant(NamedTuple):
    """How a puzzle differs from the classic one, which has single moves and one goal board.

    `groups` has a number for each cell. Tiles whose homes are in one group may end in any order.
    The blank's home is a group of its own, or else in ANY, and then it may end on any cell of that.
    """

    multi_tile: bool = False
    groups: tuple[int, ...] | None = None

    def seen_from(self, cells: Sequence[int]) -> "Variant":
        """Returns the variant on a flipped board, whose cells stand for these."""
        return self._replace(groups=self.groups and tuple(self.groups[cell] for cell in cells))


CLASSIC = Variant()


class Goal(NamedTuple):
    """`board` meets the goal, and is the only board that does if there are no `groups`."""

    board: Board
    groups: tuple[int, ...] | None = None
    name: str | None = None

    def text(self) -> str:
        """Returns the goal as it is typed."""
        groups = self.groups or [0] * len(flat(self.board))
        marks = iter(groups)
        rows = (["*" if next(marks) == ANY else str(tile) for tile in row] for row in self.board)
        return self.name or "/".join(map(" ".join, rows))

    def nearest_to(self, start: Board) -> Board:
        """Returns a board that meets the goal, and that the start can reach if it can reach any.

        The tiles of each group keep their order, which keeps their trips short."""
        if self.groups is None:
            return self.board
        tiles, columns = flat(self.board), len(start[0])
        place = {tile: cell for cell, tile in enumerate(flat(start))}
        members: dict[int, list[int]] = {}
        for cell, tile in enumerate(tiles):
            if tile:
                members.setdefault(self.groups[cell], []).append(cell)
        for group, cells in members.items():
            # Rows, columns and the L of a fringe all run from the bottom left to the top right.
            def along(cell: int, group: int = group) -> int:
                return cell if group == ANY else cell % columns - cell // columns

            moved = sorted((tiles[cell] for cell in cells), key=lambda tile: along(place[tile]))
            for cell, tile in zip(sorted(cells, key=along), moved, strict=True):
                tiles[cell] = tile
        if not is_solvable(start, in_rows(tiles, columns)):
            # To swap two tiles changes the parity. With just one *, the blank may swap with it.
            one, other, *_ = *reversed(max(members.values(), key=len)), tiles.index(0)
            if not tiles[other]:
                one = members[ANY][0]
            tiles[one], tiles[other] = tiles[other], tiles[one]
        return in_rows(tiles, columns)


def partial_goal(name: str, rows: int, columns: int) -> Goal:
    kinds = [PARTIAL_GOALS[name](*divmod(cell, columns)) for cell in range(rows * columns - 1)]
    groups = *map(kinds.index, kinds), len(kinds)
    return Goal(named_goal("blank-last", rows, columns), groups, name)
