"""Pictures of a solution: its steps as a sheet or an animation, and many of them as layers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil, sqrt
from textwrap import fill
from typing import TYPE_CHECKING

from fewest._system.errors import InputError
from fewest._system.files import Path, writing_atomically
from fewest.lab import canvas
from fewest.render.frames import COLOURS, Frame

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


KINDS = (*canvas.STILLS, "gif")
MAX_CELLS = 20_000
MAX_NODES = 1000
CELL_INCHES = 0.3
FRAME_MILLISECONDS = 600


def blank_page(width: float, height: float, unit: float) -> tuple[Figure, Axes]:
    """Its coordinates run right and down, in units of so many inches."""
    figure = canvas.new_figure(width * unit, height * unit)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return figure, axes


def sheet(
    frames: Sequence[Frame], first: int, like: Sequence[Frame], symbols: Mapping[str, str]
) -> Figure:
    """The frames, numbered from `first`, each in a space that fits any of `like`."""
    from matplotlib.collections import LineCollection, PolyCollection

    columns = max(len(frame.rows[0]) for frame in like)
    width = max(columns, 3 if max(len(frame.caption) for frame in like) < 12 else 6) + 1
    captions = [fill(f.title(step), int(4.6 * (width - 1)) + 2) for step, f in enumerate(like)]
    header = 0.5 + 0.5 * max(caption.count("\n") + 1 for caption in captions)
    height = len(like[0].rows) + header + 0.3
    across = min(len(frames), ceil(sqrt(1.6 * len(frames) * height / width)))
    figure, axes = blank_page(across * width, ceil(len(frames) / across) * height, CELL_INCHES)
    squares, colours, borders = [], [], []
    for index, frame in enumerate(frames):
        left, top = index % across * width + 0.5, index // across * height + header
        caption = canvas.literal(captions[first + index])
        axes.text(left, top - 0.15, caption, size=7.5, va="bottom")
        for at in range(frame.box_side, columns, frame.box_side) if frame.box_side else ():
            borders.append([(left + at, top), (left + at, top + columns)])
            borders.append([(left, top + at), (left + columns, top + at)])
        for down, row in enumerate(frame.rows):
            for right, cell in enumerate(row):
                x, y = left + right, top + down
                squares.append([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)])
                colours.append(COLOURS[cell.role])
                if text := symbols.get(cell.text, cell.text):
                    size = 10 if len(text) < 3 else 7
                    axes.text(x + 0.5, y + 0.54, text, size=size, ha="center", va="center")
    axes.add_collection(PolyCollection(squares, facecolors=colours, edgecolors="white"))
    axes.add_collection(LineCollection(borders, colors="0.35", linewidths=1))
    return canvas.finished(figure)


@canvas.without_latex()
def draw_steps(frames: Sequence[Frame], symbols: Mapping[str, str], path: Path) -> None:
    if canvas.check_target(path, KINDS) != "gif":
        canvas.save(sheet(frames, 0, frames, symbols), path)
        return

    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    images = []
    for index, frame in enumerate(frames):
        figure = sheet([frame], index, frames, symbols)
        figure.set_dpi(canvas.DPI)
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
        images.append(Image.frombytes("RGBA", size, pixels).convert("RGB"))
    pauses = [FRAME_MILLISECONDS] * (len(images) - 1) + [3 * FRAME_MILLISECONDS]
    with writing_atomically(path) as file:
        images[0].save(
            file, "GIF", save_all=True, append_images=images[1:], duration=pauses, loop=0
        )


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(
            f"The picture would have {cells:,} cells, and the limit is {MAX_CELLS:,}. Draw a "
            "shorter solution."
        )


@canvas.without_latex()
def draw_layers(labels: Sequence[str], onward: Sequence[Sequence[int]], path: Path) -> None:
    """A layered graph, left to right. Node 0 is the root, and nodes come layer by layer."""
    from matplotlib.collections import LineCollection

    if len(labels) > MAX_NODES:
        raise InputError(
            f"These ladders have over {MAX_NODES:,} words, which is too many for a picture. Use a "
            "smaller dictionary."
        )
    heights, layers = {0: 0.0}, [[0]]
    while onward[layers[-1][0]]:
        sources: dict[int, list[float]] = {}
        for node in layers[-1]:
            for after in onward[node]:
                sources.setdefault(after, []).append(heights[node])
        # Ordering by the mean height of what leads to a node avoids most crossings.
        layers.append(sorted(sources, key=lambda node: sum(sources[node]) / len(sources[node])))
        heights |= {node: i - (len(sources) - 1) / 2 for i, node in enumerate(layers[-1])}

    box = 0.3 * max(map(len, labels)) + 0.5
    pitch, tall = box + 1.3, max(map(len, layers)) + 0.6
    figure, axes = blank_page(len(layers) * pitch, tall, CELL_INCHES * 1.1)
    places = {
        node: ((step + 0.5) * pitch, tall / 2 + heights[node])
        for step, layer in enumerate(layers)
        for node in layer
    }
    edges = [
        [(x + box / 2, y), (places[after][0] - box / 2, places[after][1])]
        for node, (x, y) in places.items()
        for after in onward[node]
    ]
    axes.add_collection(LineCollection(edges, colors="0.45", linewidths=0.8))
    for node, (x, y) in places.items():
        colour = COLOURS["filled" if node and onward[node] else "moved"]
        axes.barh(y, box, 0.7, x - box / 2, color=colour)
        axes.text(x, y, canvas.literal(labels[node]), size=10, ha="center", va="center_baseline")
    canvas.save(canvas.finished(figure), path)
