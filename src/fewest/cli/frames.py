"""Boards in a terminal, side by side. They read the same with and without colour."""

from __future__ import annotations

import shutil
from itertools import islice

from fewest.cli.console import wants_colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fewest.search.puzzle import Frame

ANSI = {"empty": "2", "filled": "0", "moved": "1;30;43", "cleared": "1;30;46"}
GAP = "    "


def frame_lines(frame: Frame, cell_width: int, colour: bool) -> list[str]:
    def painted(text: str, role: str) -> str:
        return f"\x1b[{ANSI[role]}m{text}\x1b[0m" if colour else text

    return [" ".join(painted(t.rjust(cell_width), role) for t, role in row) for row in frame.rows]


def print_across(frames: Iterable[Frame], cell_width: int, columns: int) -> None:
    """For short captions: as many boards in a row as the terminal holds."""
    colour, numbered = wants_colour(), enumerate(frames)
    drawn = columns * (cell_width + 1) - 1
    width = max(drawn, cell_width + 11)
    across = max(1, (shutil.get_terminal_size().columns + len(GAP)) // (width + len(GAP)))
    while group := list(islice(numbered, across)):
        print(GAP.join(frame.title(step).ljust(width) for step, frame in group).rstrip())
        for lines in zip(*(frame_lines(f, cell_width, colour) for _, f in group), strict=True):
            print((" " * (width - drawn) + GAP).join(lines))
        print()


def print_down(frames: Iterable[Frame]) -> None:
    colour = wants_colour()
    for step, frame in enumerate(frames):
        print(frame.title(step), *frame_lines(frame, 1, colour), sep="\n  ", end="\n\n")
