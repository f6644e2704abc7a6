"""The tray's pieces are what differs from the background under the board. All have one cell
size."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fewest.blocks.reading.screenshot.board import Square
from fewest.blocks.reading.screenshot.pixels import (
    SAME_COLOUR,
    Pixels,
    Unreadable,
    changes,
    distance,
    middles,
    text_of,
)

MOST_PIECES, LONGEST_PIECE = 3, 5
DEPTHS = 0.05, 0.75  # between which the tray lies under the board, as shares of the board's side
CELL_SIZES = np.geomspace(0.28, 0.8, 60)  # as shares of a cell of the board
GAP = 0.018  # between two pieces, as a share of the board's side
DARKEST_SHADOW = 0.55
UNCLEAR = "the pieces under the board are unclear, as when one is being dragged"


def foreground(area: Pixels) -> Pixels:
    """1 where a pixel is neither the background nor a shadow or a glow on it, and else 0."""
    background = np.median(area[::3, ::3].reshape(-1, 3), 0)
    differs = np.ones(area.shape[:2], np.float32)
    for extreme in (0, 255):
        towards = extreme - background
        share = ((area - background) @ towards / (towards @ towards + 1)).clip(0, DARKEST_SHADOW)
        differs *= distance(area, background + share[..., None] * towards) > SAME_COLOUR
    return differs


def runs(present: NDArray[np.bool_], gap: float) -> list[slice]:
    """The stretches that are longer than the gap, and are further apart than it."""
    places = np.flatnonzero(present)
    parts = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [slice(part[0], part[-1] + 1) for part in parts if len(part) > gap]


def boxes_in(mask: Pixels, gap: float) -> Iterator[tuple[slice, slice]]:
    """Those around the things in the first row of things; an advertisement may lie under it."""
    for band in runs(mask.sum(1) > gap, gap)[:1]:
        for columns in runs(mask[band].sum(0) > gap, gap):
            rows = np.flatnonzero(mask[band, columns].sum(1) > gap) + band.start
            if not rows.size or rows[0] == 0 or rows[-1] + 1 == len(mask):
                raise Unreadable(UNCLEAR)
            yield slice(rows[0], rows[-1] + 1), columns


def shape_of(mask: Pixels, edges: Pixels, size: float) -> tuple[str, float] | None:
    """A piece with cells of this size, and how far its edges stray from their borders."""
    lengths = np.array(mask.shape) / size
    rows, columns = counts = np.maximum(lengths.round().astype(int), 1)
    if abs(lengths - counts).max() > 0.3 or counts.max() > LONGEST_PIECE:
        return None
    covered = middles(mask, rows, columns, 0.6).mean(2)
    filled = covered > 0.5
    if (abs(covered - 0.5) < 0.25).any() or not (filled.any(0).all() and filled.any(1).all()):
        return None
    inside, whole = (middles(edges, rows, columns, share)[filled].mean() for share in (0.45, 1))
    return "/".join(text_of(filled)), (inside + 1) / (whole + 1)


def pieces_in(pixels: Pixels, board: Square, cells: int) -> list[str]:
    side = board.right - board.left
    top, bottom = (board.bottom + round(depth * side) for depth in DEPTHS)
    area = pixels[top:bottom, board.left : board.right]
    mask = foreground(area) if len(area) > 2 else area[:0, :, 0]
    boxes = list(boxes_in(mask, GAP * side))
    if not boxes:
        raise Unreadable("it shows no pieces under the board")
    edges = changes(area) + changes(area.swapaxes(0, 1)).T
    strays: dict[tuple[str, ...], float] = {}
    for size in CELL_SIZES * side / cells:
        shapes = [shape for box in boxes if (shape := shape_of(mask[box], edges[box], size))]
        if len(shapes) == len(boxes) <= MOST_PIECES:
            strays[tuple(shape for shape, _ in shapes)] = max(stray for _, stray in shapes)
    best, second, *_ = [*sorted(strays.values()), np.inf, np.inf]
    if best > 0.6 or second < 1.4 * best:
        raise Unreadable(UNCLEAR)
    return list(min(strays, key=strays.__getitem__))
