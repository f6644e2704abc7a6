"""A screenshot as the arguments of Blocks."""

from __future__ import annotations

from typing import Any

from fewest._system.errors import InputError, counted, warn
from fewest._system.files import Path, named
from fewest.blocks.reading.screenshot.board import board_in
from fewest.blocks.reading.screenshot.pixels import Unreadable, pixels_in
from fewest.blocks.reading.screenshot.tray import MOST_PIECES, pieces_in


def level_in_picture(path: Path) -> dict[str, Any]:
    pixels = pixels_in(path)
    try:
        rows, grid = board_in(pixels)
        pieces = pieces_in(pixels, grid, len(rows))
    except Unreadable as cause:
        raise InputError(
            f"Cannot read the game in {named(path)}: {cause}. Take another screenshot, or type the "
            "board."
        ) from None
    if len(pieces) < MOST_PIECES:
        warn(
            f"The tray in {named(path)} has only {counted(len(pieces), 'piece')}. If another was "
            "being dragged, the board is misread; take a screenshot with no finger on the screen."
        )
    return {"board": rows, "pieces": ",".join(pieces), "goal": "survive"}
