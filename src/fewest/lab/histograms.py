"""The chart of a graph's degrees and distances."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from fewest.lab.canvas import literal, new_figure, without_latex
from fewest.lab.charts import COLOURS, WIDTH, tidy

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@without_latex()
def chart(title: str, degrees: Iterable[int], distances: Iterable[int] | None) -> Figure:
    """Each is a count for 0, 1, 2 and so on. The distances may be unknown."""
    panels = [("Neighbors", "Words", list(degrees))]
    if distances is not None:
        panels.append(("Moves apart", "Pairs of words", list(distances)))
    figure = new_figure(WIDTH, 4, constrained=True)
    for place, (across, up, counts) in enumerate(panels, 1):
        axes = figure.add_subplot(1, len(panels), place)
        values = [value for value, count in enumerate(counts) if count]
        is_wide = max(counts) > 100
        axes.bar(values, [counts[value] for value in values], color=COLOURS[2], log=is_wide)
        axes.set(xlabel=across, ylabel=f"{up} (log scale)" if is_wide else up)
        axes.set_ylim(bottom=0.5 if is_wide else 0)
        axes.locator_params(axis="x" if is_wide else "both", integer=True)
        axes.grid(axis="y", color="0.9")
        tidy(axes)
    figure.suptitle(literal(title[:1].upper() + title[1:]), size=11)
    return figure
