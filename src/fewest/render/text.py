"""Frames as lines for a terminal. They read the same with and without colour."""

from collections.abc import Iterable, Iterator
from itertools import islice

from fewest.render.frames import Frame

ANSI = {"empty": "2", "filled": "0", "moved": "1;30;43", "cleared": "1;30;46"}
GAP = "    "


def frame_lines(frame: Frame, cell_width: int, colour: bool) -> list[str]:
    def painted(text: str, role: str) -> str:
        return f"\x1b[{ANSI[role]}m{text}\x1b[0m" if colour else text

    return [" ".join(painted(t.rjust(cell_width), role) for t, role in row) for row in frame.rows]


def lines_across(
    frames: Iterable[Frame], cell_width: int, columns: int, page_width: int, colour: bool
) -> Iterator[str]:
    """For short captions: as many boards side by side as the page holds."""
    numbered = enumerate(frames)
    drawn = columns * (cell_width + 1) - 1
    width = max(drawn, cell_width + 11)
    across = max(1, (page_width + len(GAP)) // (width + len(GAP)))
    while group := list(islice(numbered, across)):
        yield GAP.join(frame.title(step).ljust(width) for step, frame in group).rstrip()
        for lines in zip(*(frame_lines(f, cell_width, colour) for _, f in group), strict=True):
            yield (" " * (width - drawn) + GAP).join(lines)
        yield ""


def lines_down(frames: Iterable[Frame], colour: bool) -> Iterator[str]:
    for step, frame in enumerate(frames):
        yield frame.title(step)
        yield from (f"  {line}" for line in frame_lines(frame, 1, colour))
        yield ""
