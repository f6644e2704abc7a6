"""A screenshot as the arguments of Blocks."""

from __future__ import annotations

from io import BytesIO
from typing import Any

from fewest._system.errors import InputError, counted, warn
from fewest._system.files import Path
from fewest.blocks.reading.screenshot.board import board_in
from fewest.blocks.reading.screenshot.pixels import Unreadable, name_of, pixels_in
from fewest.blocks.reading.screenshot.tray import MOST_PIECES, pieces_in


def game_in(source: Path | BytesIO) -> tuple[list[str], list[str], str | None]:
    """Returns the board's rows, the tray's shapes, and any reason to doubt them."""
    pixels, name = pixels_in(source), name_of(source)
    try:
        rows, grid = board_in(pixels)
        pieces = pieces_in(pixels, grid, len(rows))
    except Unreadable as cause:
        raise InputError(
            f"Cannot read the game in {name}: {cause}. Take another screenshot, or enter the board "
            "yourself."
        ) from None
    doubt = (
        f"The tray in {name} has only {counted(len(pieces), 'piece')}. If another was being "
        "dragged, the board is misread. Take a screenshot with no finger on the screen."
    )
    return rows, pieces, doubt if len(pieces) < MOST_PIECES else None


def level_in_picture(path: Path) -> dict[str, Any]:
    rows, pieces, doubt = game_in(path)
    if doubt:
        warn(doubt)
    return {"board": rows, "pieces": ",".join(pieces), "goal": "survive"}
