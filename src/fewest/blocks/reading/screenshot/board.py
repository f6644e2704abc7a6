"""The board is the largest square outline in the picture, and its grid lines give its size."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

import numpy as np

from fewest.blocks.reading.screenshot.pixels import (
    SAME_COLOUR,
    Pixels,
    Unreadable,
    changes,
    distance,
    middles,
    text_of,
)

SIDES = (8, 9, 10)
OTHER_SIDES = (
    4,
    5,
    6,
    7,
    11,
    12,
)  # They are tried so that such a grid is refused, and not misread.
EDGE = 8  # the least change of colour at the board's outline
FAINT_LINE = 4  # Larger changes count no more, so that blocks do not outweigh grid lines.
SMALLEST_BOARD = 150  # pixels
MOST_LINES = 40  # of each direction that are tried as sides of the outline
NO_BOARD = "it shows no whole board of 8x8, 9x9 or 10x10 cells"


class Square(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int

    def cut(self, pixels: Pixels) -> Pixels:
        return pixels[self.top : self.bottom, self.left : self.right]


def straight_lines(pixels: Pixels) -> tuple[list[int], Pixels]:
    """The rows with the longest edges, and along each row the running count of edge pixels."""
    edges = changes(pixels, 3)
    counts = np.cumsum(edges > EDGE, 1, np.float32)
    strength = counts[:, -1] + edges.mean(1) / 255
    rows: list[int] = []
    for row in np.argsort(-strength):
        if len(rows) == MOST_LINES or strength[row] < 0.85 * SMALLEST_BOARD:
            break
        if all(abs(row - other) > 4 for other in rows):
            rows.append(int(row))
    return sorted(rows), counts


def outline_in(pixels: Pixels) -> Square:
    (rows, across), (columns, down) = map(straight_lines, (pixels, pixels.swapaxes(0, 1)))
    squares = [
        Square(top, bottom, left, right)
        for left, right in combinations(columns, 2)
        if right - left >= SMALLEST_BOARD
        for top, bottom in combinations(
            [row for row in rows if across[row, right] - across[row, left] > 0.85 * (right - left)],
            2,
        )
        if abs(bottom - top - right + left) < 0.03 * (right - left)
        and all(down[x, bottom] - down[x, top] > 0.85 * (bottom - top) for x in (left, right))
    ]
    if not squares:
        raise Unreadable(NO_BOARD)
    return max(squares, key=lambda each: each.bottom - each.top + each.right - each.left)


def combs(board: Pixels) -> dict[int, tuple[float, int, int]]:
    """For each number of rows: how well lines so spaced fit, and where the grid starts and ends."""
    height, width = board.shape[:2]
    # The mean over a short stretch of each row keeps a faint line, and removes noise.
    strips = board[:, : width // 24 * 24].reshape(height, 24, -1, 3).mean(2)
    profile = np.minimum(changes(strips, 2), FAINT_LINE).mean(1)
    profile = np.convolve(profile, np.ones(5) / 5, "same")
    insets = np.arange(height // 20)
    starts, ends = (grid.ravel() for grid in np.meshgrid(insets, height - insets))
    best = {}
    for side in SIDES + OTHER_SIDES:
        places = starts[:, None] + (ends - starts)[:, None] * np.arange(1, 2 * side) / (2 * side)
        values = profile[places.astype(int)]
        fits = values[:, 1::2].mean(1) - values[:, ::2].mean(1)
        at = fits.argmax()
        best[side] = float(fits[at]), int(starts[at]), int(ends[at])
    return best


def goes_on(pixels: Pixels, grid: Square, side: int) -> bool:
    """Whether the lines between the rows run on beside the grid, which is then part of a board."""
    cell = (grid.right - grid.left) // side
    lines = np.linspace(0, grid.bottom - grid.top, 2 * side + 1)[1:-1].astype(int)
    for left in (grid.left - 2 * cell // 3, grid.right + cell // 3):
        if 0 <= left <= pixels.shape[1] - cell // 3:
            strip = pixels[grid.top : grid.bottom, left : left + cell // 3].mean(1, keepdims=True)
            profile = np.convolve(
                np.minimum(changes(strip, 2)[:, 0], FAINT_LINE), np.ones(5), "same"
            )
            if np.median(profile[lines[1::2]]) > np.median(profile[lines[::2]]) + 5:
                return True
    return False


def board_in(pixels: Pixels) -> tuple[list[str], Square]:
    """Its rows, and where its grid lies."""
    outline = outline_in(pixels)
    down, across = combs(outline.cut(pixels)), combs(outline.cut(pixels).swapaxes(0, 1))
    (second, _), (fit, side) = sorted((down[n][0] + across[n][0], n) for n in down)[-2:]
    if side not in SIDES or fit < max(1.4 * second, 0.5):
        raise Unreadable(NO_BOARD)
    grid = Square(
        *(outline.top + end for end in down[side][1:]),
        *(outline.left + end for end in across[side][1:]),
    )
    turned = Square(grid.left, grid.right, grid.top, grid.bottom)
    if goes_on(pixels, grid, side) or goes_on(pixels.swapaxes(0, 1), turned, side):
        raise Unreadable(NO_BOARD)
    return text_of(filled_cells(grid.cut(pixels), side)), grid


def filled_cells(board: Pixels, side: int) -> np.typing.NDArray[np.bool_]:
    """The flattest cell is an empty one. Each cell must be all of that colour, or none of it."""
    texture = middles(board, side, side, 0.96).std(2).max(-1)
    samples = middles(board, side, side, 0.7)
    colours = np.median(samples, 2)
    empty = colours.reshape(-1, 3)[texture.argmin()]
    covered = (distance(samples, empty) > SAME_COLOUR).mean(2)
    filled = covered > 0.5
    is_shade = (distance(colours, empty) < 2 * SAME_COLOUR) & (texture < 2 * texture.min() + 2)
    if (unclear := np.argwhere((abs(covered - 0.5) < 0.4) | (filled & is_shade))).size:
        raise Unreadable(
            f"the cell at row {unclear[0][0] + 1}, column {unclear[0][1] + 1} is neither clearly "
            "empty nor clearly filled, as when a piece is being dragged"
        )
    if filled.all(0).any() or filled.all(1).any():
        raise Unreadable("a line is full, as when a piece is being dragged or a line is clearing")
    return np.asarray(filled)
