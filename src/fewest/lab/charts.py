"""Charts of a comparison. Marker and dash tell the algorithms apart without their colours."""

from __future__ import annotations

from collections.abc import Sequence
from math import nan
from typing import TYPE_CHECKING

from fewest._system.errors import one_of
from fewest.lab.canvas import literal, new_figure
from fewest.lab.runs import Row
from fewest.lab.tables import by_algorithm, by_depth, comparable, figure, mean, whole_mean

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure, FigureBase


SCALES = ("log", "linear")
LABELS = {
    "expanded": "States expanded",
    "max_frontier": "Largest frontier",
    "seconds": "Time (ms)",
    "depth": "Moves",
}
# Okabe and Ito's colours for the colour-blind, less the yellow, which vanishes on white.
COLOURS = ("#000000", "#E69F00", "#0072B2", "#009E73", "#D55E00", "#56B4E9", "#CC79A7")
MARKERS = "os^DvP*Xh"
DASHES = ("-", "--", "-.", ":")
WIDTH = 11.0


def chart(rows: Sequence[Row], scale: str) -> Figure:
    one_of("scale", scale, SCALES)
    algorithms = by_algorithm(rows)
    depths = {
        depth: by_algorithm(runs) for depth, runs in by_depth(rows).items() if depth is not None
    }
    bars_height = 1.3 + 0.3 * len(algorithms)
    if len(depths) < 2:
        whole = new_figure(WIDTH, bars_height, constrained=True)
        draw_bars(whole, rows, scale)
        return whole
    whole = new_figure(WIDTH, 4.4 + bars_height, constrained=True)
    grid = whole.add_gridspec(2, 1, height_ratios=(4.4, bars_height))
    draw_lines(whole.add_subfigure(grid[0]), list(algorithms), depths, scale)
    draw_bars(whole.add_subfigure(grid[1]), rows, scale)
    return whole


def plotted(value: float | None, measure: str) -> float:
    return nan if value is None else value * (1000 if measure == "seconds" else 1)


def tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)


def draw_lines(
    part: FigureBase, names: list[str], depths: dict[int, dict[str, list[Row]]], scale: str
) -> None:
    incomplete = False
    for index, measure in enumerate(list(LABELS)[:3], 1):
        axes = part.add_subplot(1, 3, index)
        for number, name in enumerate(names):
            groups = [group.get(name, []) for group in depths.values()]
            incomplete |= any(run["limit"] for runs in groups for run in runs)
            values = [plotted(whole_mean(runs, measure), measure) for runs in groups]
            axes.plot(
                list(depths),
                [nan if scale == "log" and value == 0 else value for value in values],
                label=literal(name),
                color=COLOURS[number % len(COLOURS)],
                marker=MARKERS[number % len(MARKERS)],
                linestyle=DASHES[number % len(DASHES)],
                markersize=5,
                linewidth=1.3,
            )
        axes.set(xlabel="Solution depth (moves)", ylabel=LABELS[measure], yscale=scale)
        axes.locator_params(axis="x", integer=True)
        axes.grid(color="0.9")
        tidy(axes)
    columns = min(len(names), 6) if len(names) != 8 else 4
    part.legend(
        handles=axes.get_lines(),
        loc="outside upper center",
        ncols=columns,
        frameon=False,
        handlelength=3,
        title="A line has no point where one of its runs hit a limit" if incomplete else None,
    )


def draw_bars(part: FigureBase, rows: Sequence[Row], scale: str) -> None:
    algorithms, title = comparable(rows)
    names = list(map(literal, algorithms))
    for index, (measure, label) in enumerate(LABELS.items(), 1):
        axes = part.add_subplot(1, len(LABELS), index)
        values = [plotted(mean(runs, measure), measure) for runs in algorithms.values()]
        shown = [value for value in values if value > 0] or [1]
        logarithmic = scale == "log" and max(shown) > 10 * min(shown)
        left = min(shown) / 3 if logarithmic else 0
        right = max(shown) * (max(shown) / left) ** 0.4 if logarithmic else max(shown) * 1.4
        axes.set(xscale="log" if logarithmic else "linear", xlim=(left, right), xlabel=label)
        ends = [value if value > 0 else left for value in values]
        axes.barh(range(len(ends)), [end - left for end in ends], left=left, color=COLOURS[2])
        for place, (runs, end) in enumerate(zip(algorithms.values(), ends, strict=True)):
            text = figure(mean(runs, measure), measure)
            text = "limit" if all(run["limit"] for run in runs) else text
            axes.annotate(
                text, (end, place), (3, 0), textcoords="offset points", va="center", size=8
            )
        axes.set_yticks(range(len(names)), names if index == 1 else [""] * len(names))
        axes.tick_params(axis="x", which="minor", labelbottom=False)
        axes.invert_yaxis()
        tidy(axes)
    part.suptitle(literal(title), size=11)
