"""What charts and pictures share: matplotlib, where it is installed, and saving a figure."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from fewest._system.errors import InputError, listed
from fewest._system.files import Path, check_folder, named, writing_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure


STILLS = ("png", "svg", "pdf")
DPI = 150


def require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise InputError(
            'Drawing needs matplotlib. In Fewest\'s folder, run: pip install ".[plot]"'
        )


def check_target(path: Path, kinds: tuple[str, ...] = STILLS) -> str:
    """The kind of file. Called before the work, so that a slip wastes none."""
    kind = os.path.splitext(path)[1].lower().removeprefix(".")
    if kind not in kinds:
        endings = listed(f".{kind}" for kind in kinds)
        raise InputError(
            f"Cannot tell which format to draw {named(path)} in. End its name with {endings}."
        )
    check_folder(path)
    require_matplotlib()
    return kind


@contextmanager
def without_latex() -> Iterator[None]:
    """A user's `text.usetex` would send every label, and users' own words, through LaTeX."""
    require_matplotlib()
    from matplotlib import rc_context

    with rc_context({"text.usetex": False}):
        yield


def new_figure(width: float, height: float, constrained: bool = False) -> Figure:
    """Made without pyplot, so that it needs no screen and changes no global state."""
    require_matplotlib()
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained" if constrained else None)


def literal(text: str) -> str:
    """Text between dollar signs would be read as a formula."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text).replace("$", r"\$")


def finished(figure: Figure) -> Figure:
    """Call when all its text is in place."""
    from fewest.lab.fonts import cover_text

    cover_text(figure)
    return figure


def save(figure: Figure, path: Path) -> None:
    kind = check_target(path)
    with writing_atomically(path) as file, without_latex():
        figure.savefig(file, format=kind, dpi=DPI)
