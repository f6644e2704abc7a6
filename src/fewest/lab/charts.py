"""Charts of a comparison. Marker and dash tell the algorithms apart without their colours. A
point or a bar is a mean, and its whisker runs from the least value to the greatest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil, nan
from textwrap import fill
from typing import TYPE_CHECKING, Any

from fewest._system.errors import one_of
from fewest.lab.canvas import literal, new_figure, without_latex
from fewest.lab.runs import Row
from fewest.lab.tables import by_algorithm, by_depth, by_kind, comparable, figure, mean, whole_mean

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure, FigureBase


SCALES = ("log", "linear")
LABELS = {
    "expanded": "States expanded",
    "generated": "States generated",
    "max_frontier": "Largest frontier",
    "seconds": "Time (ms)",
    "depth": "Moves",
    "cost": "Cost",
}
USUAL = ("expanded", "max_frontier", "seconds", "depth")
ALIASES = {"frontier": "max_frontier", "time": "seconds", "ms": "seconds", "moves": "depth"}
# Okabe and Ito's colours for the colour-blind, less the yellow, which vanishes on white.
COLOURS = ("#000000", "#E69F00", "#0072B2", "#009E73", "#D55E00", "#56B4E9", "#CC79A7")
MARKERS = "os^DvP*Xh"
DASHES = ("-", "--", "-.", ":")
WIDTH, SINGLE_WIDTH, GROUPS_HEIGHT = 11.0, 7.0, 4.4  # inches
PREFIXES = ((1e9, "G"), (1e6, "M"), (1e3, "k"))


def metric_named(name: str) -> str:
    return one_of("metric", ALIASES.get(name, name) if isinstance(name, str) else name, LABELS)


@without_latex()
def chart(rows: Sequence[Row], scale: str, metric: str | None = None) -> Figure:
    one_of("scale", scale, SCALES)
    metrics = USUAL if metric is None else (metric_named(metric),)
    width, names = WIDTH if metric is None else SINGLE_WIDTH, list(by_algorithm(rows))
    depths = {depth: runs for depth, runs in by_depth(rows).items() if depth is not None}
    groups: Mapping[Any, list[Row]] = by_kind(rows) or depths
    bars_height = 1.5 + 0.32 * len(names)
    if len(groups) < 2:
        whole = new_figure(width, bars_height, constrained=True)
        draw_bars(whole, rows, metrics, scale)
    elif metric is not None:
        whole = new_figure(width, GROUPS_HEIGHT + 0.1 * len(names), constrained=True)
        draw_groups(whole, names, groups, metrics, scale)
    else:
        whole = new_figure(width, GROUPS_HEIGHT + bars_height, constrained=True)
        grid = whole.add_gridspec(2, 1, height_ratios=(GROUPS_HEIGHT, bars_height))
        draw_groups(whole.add_subfigure(grid[0]), names, groups, metrics[:3], scale)
        draw_bars(whole.add_subfigure(grid[1]), rows, metrics, scale)
    return whole


def summary(runs: Sequence[Row], average: float | None, metric: str) -> tuple[float, float, float]:
    """The mean as it is plotted, and how far the values lie below and above it."""
    if average is None:
        return nan, 0, 0
    unit = 1000 if metric == "seconds" else 1
    values = [run[metric] for run in runs if run["status"] != "limit" and run[metric] is not None]
    return (
        unit * average,
        unit * max(average - min(values), 0),
        unit * max(max(values) - average, 0),
    )


def tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)


def label_plainly(axis: Axis, most: int) -> None:
    """As 10k and 1M, which are quicker to read than powers."""
    from matplotlib import ticker

    def text(value: float, _: int) -> str:
        size, prefix = next((pair for pair in PREFIXES if value >= pair[0]), (1, ""))
        return f"{value / size:g}{prefix}"

    low, high = sorted(axis.get_view_interval())
    if axis.get_scale() == "log" and high > 10 * low:
        steps = (1.0, 3.0) if high < 100 * low else (1.0,)
        axis.set_major_locator(ticker.LogLocator(subs=steps, numticks=most))
    else:
        axis.set_major_locator(ticker.MaxNLocator(most - 1))
    axis.set_major_formatter(ticker.FuncFormatter(text))
    axis.set_minor_locator(ticker.NullLocator())


def draw_groups(
    part: FigureBase,
    names: list[str],
    groups: Mapping[Any, list[Row]],
    metrics: Sequence[str],
    scale: str,
) -> None:
    """Depths are joined by lines. Kinds have no order, so theirs stand side by side."""
    are_kinds = isinstance(next(iter(groups)), str)
    every_run = [run for group in groups.values() for run in group]
    for index, metric in enumerate(metrics, 1):
        axes = part.add_subplot(1, len(metrics), index)
        for number, name in enumerate(names):
            each = [by_algorithm(group).get(name, []) for group in groups.values()]
            points = [summary(runs, whole_mean(runs, metric), metric) for runs in each]
            shift = 0.7 * ((number + 0.5) / len(names) - 0.5)
            places = [at + shift for at in range(len(groups))] if are_kinds else list(groups)
            colour = COLOURS[number % len(COLOURS)]
            axes.plot(
                places,
                [nan if scale == "log" and value == 0 else value for value, _, _ in points],
                label=literal(name),
                color=colour,
                marker=MARKERS[number % len(MARKERS)],
                linestyle="" if are_kinds else DASHES[number % len(DASHES)],
                markersize=5,
                linewidth=1.3,
            )
            lows = [value - below for value, below, _ in points]
            highs = [value + above for value, _, above in points]
            axes.vlines(places, lows, highs, color=colour, linewidth=0.8)
        axes.set(ylabel=LABELS[metric], yscale=scale if axes.dataLim.ymax > 0 else "linear")
        if are_kinds:
            axes.set_xticks(range(len(groups)), list(map(literal, groups)))
            axes.set_xticks([place + 0.5 for place in range(len(groups) - 1)], minor=True)
            axes.set_xlim(-0.5, len(groups) - 0.5)
            axes.tick_params(axis="x", which="both", length=0)
        else:
            axes.set_xlabel("Solution depth (moves)")
            axes.locator_params(axis="x", integer=True)
        axes.grid(axis="y", color="0.9")
        axes.grid(axis="x", which="minor" if are_kinds else "major", color="0.9")
        label_plainly(axes.yaxis, 9)
        tidy(axes)
    stopped, across = any(run["limit"] for run in every_run), 3 if len(metrics) == 1 else 6
    part.legend(
        *axes.get_legend_handles_labels(),
        loc="outside upper center",
        ncols=ceil(len(names) / ceil(len(names) / across)),
        frameon=False,
        handlelength=3,
        title="Means and ranges" + "; there is no point where a run hit a limit" * stopped,
    )


def draw_bars(part: FigureBase, rows: Sequence[Row], metrics: Sequence[str], scale: str) -> None:
    algorithms, title = comparable(rows)
    names = list(map(literal, algorithms))
    for index, metric in enumerate(metrics, 1):
        axes = part.add_subplot(1, len(metrics), index)
        bars = [summary(runs, mean(runs, metric), metric) for runs in algorithms.values()]
        shown = [value for value, _, _ in bars if value > 0] or [1]
        highest = max((value + above for value, _, above in bars if value > 0), default=1)
        is_log = scale == "log" and max(shown) > 10 * min(shown)
        left = min(shown) / 3 if is_log else 0
        right = highest * (highest / left) ** 0.4 if is_log else highest * 1.4
        axes.set(xscale="log" if is_log else "linear", xlim=(left, right), xlabel=LABELS[metric])
        for place, runs in enumerate(algorithms.values()):
            value, below, above = bars[place]
            end = value if value > 0 else left
            axes.barh(place, end - left, left=left, color=COLOURS[5])
            if above:
                axes.errorbar(end, place, xerr=[[below], [above]], color="0.2", lw=0.8, capsize=2)
            stopped = all(run["limit"] for run in runs)
            text = "limit" if stopped else figure(mean(runs, metric), metric)
            text = "error" if all(run["status"] == "error" for run in runs) else text
            # Beside the bar's end and over its whisker, so as not to be read as the greatest value.
            offset = 4, 6.5 if above else 0
            axes.annotate(
                text, (end, place), offset, textcoords="offset points", va="center", size=9
            )
        axes.set_yticks(range(len(names)), names if index == 1 else [""] * len(names))
        label_plainly(axes.xaxis, 4)
        axes.invert_yaxis()
        tidy(axes)
    part.suptitle(literal(fill(title, 120 if len(metrics) > 1 else 70)), size=11)
