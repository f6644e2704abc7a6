"""Seeded random levels."""

from __future__ import annotations

from random import Random

from fewest._system.errors import InputError, real_number, whole_number
from fewest.blocks.cells import MAX_CELLS, check_boxes
from fewest.blocks.pieces import Piece, PiecesLike, pieces_from
from fewest.blocks.rules import TRAY_GOALS, box_of
from fewest.blocks.tray.games import TRAY_SIZE


def random_level(
    size: tuple[int, int],
    diamonds: int,
    filled: float,
    pieces: PiecesLike,
    goal: str | None,
    boxes: bool,
    random: Random,
) -> tuple[list[str], PiecesLike]:
    """A board, and its pieces."""
    board = random_board(*size, diamonds, filled, boxes, random)
    if goal in TRAY_GOALS or (goal is None and not diamonds):
        return board, random_tray(pieces_from(pieces), random)
    return board, pieces


def random_board(
    rows: int, columns: int, diamonds: int, filled: float, boxes: bool, random: Random
) -> list[str]:
    """No line is full. Diamonds lie in filled cells while there are any, and then in empty ones."""
    cells = whole_number("rows", rows, 1) * whole_number("columns", columns, 1)
    rows, columns = int(rows), int(columns)
    if cells > MAX_CELLS:
        raise InputError(
            f"{rows}x{columns} is over the limit of {MAX_CELLS} cells. Ask for a smaller board."
        )
    if whole_number("diamonds", diamonds) > cells:
        raise InputError(f"{diamonds} diamonds do not fit in {cells} cells. Ask for fewer.")
    filled = real_number("filled", filled, 0, 1)
    check_boxes(boxes, rows, columns)

    order = [divmod(cell, columns) for cell in range(cells)]
    random.shuffle(order)
    marks = [["."] * columns for _ in range(rows)]
    blocks: list[tuple[int, int]] = []
    for row, column in order:
        holes = [marks[row].count("."), sum(line[column] == "." for line in marks)]
        if boxes:
            holes.append(9 - sum(box_of(*block) == box_of(row, column) for block in blocks))
        if len(blocks) < round(filled * cells) and min(holes) > 1:
            marks[row][column] = "#"
            blocks.append((row, column))
    for row, column in list(dict.fromkeys(blocks + order))[: int(diamonds)]:
        marks[row][column] = "*" if marks[row][column] == "#" else "o"
    return ["".join(line) for line in marks]


def random_tray(pieces: tuple[Piece, ...], random: Random) -> list[Piece]:
    """As a phone game gives them: already turned, and not to be turned again."""
    shapes = [shape for piece in pieces for shape in piece.shapes]
    return [Piece(random.choice(shapes)) for _ in range(TRAY_SIZE)]
