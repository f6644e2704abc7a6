"""A solution as frames of cells, which a terminal, a notebook and a picture all draw."""

from typing import NamedTuple

# By role. They differ in lightness too, so they read in grey.
COLOURS = {"empty": "#F2F2F2", "filled": "#C9BBA5", "moved": "#E69F00", "cleared": "#A9DCF7"}


class Cell(NamedTuple):
    """A square of a drawing. Its role is empty, filled, moved or cleared."""

    text: str
    role: str


class Frame(NamedTuple):
    """One step of a solution."""

    caption: str
    rows: list[list[Cell]]
    box_side: int = 0  # where the board is divided into boxes

    def title(self, step: int) -> str:
        return self.caption if self.caption in ("start", "end") else f"{step}. {self.caption}"
