"""Results as HTML, for notebooks. Users' text is always escaped."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any

from fewest.render.frames import COLOURS, Frame
from fewest.search.result import KEYS, Result

MAX_STEPS = 100


def table_html(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    def row_html(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{row_html('th', header)}{''.join(row_html('td', row) for row in rows)}</table>"


def frame_html(frame: Frame) -> str:
    cells = "".join(
        f'<span style="grid-row:{number};background:{COLOURS[cell.role]};color:#000;'
        f'width:1.7em;line-height:1.7em;text-align:center">{escape(cell.text)}</span>'
        for number, row in enumerate(frame.rows, 1)
        for cell in row
    )
    return (
        f'<figure style="margin:6px;max-width:20em"><div style="display:inline-grid;gap:1px">'
        f"{cells}</div><figcaption>{escape(frame.caption)}</figcaption></figure>"
    )


def frames_html(frames: Iterable[Frame]) -> str:
    return f'<div style="display:flex;flex-wrap:wrap">{"".join(map(frame_html, frames))}</div>'


def result_html(result: Result[Any, Any], frames: Iterable[Frame] | None) -> str:
    """Without frames, the steps are a table."""
    keys = [k for k in KEYS if k not in ("states", "moves") and getattr(result, k) is not None]
    values = [f"{result.seconds:.3g}" if k == "seconds" else getattr(result, k) for k in keys]
    html = table_html(keys, [values])
    if not result.states:
        return html
    if frames is None:
        steps = zip(["", *result.moves], result.states[:MAX_STEPS], strict=False)
        html += table_html(["move", "state"], steps)
    else:
        html += frames_html(islice(frames, MAX_STEPS))
    return html + (f"<p>The first {MAX_STEPS} steps.</p>" if len(result.states) > MAX_STEPS else "")
