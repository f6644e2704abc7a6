"""Several algorithms over many instances, and what each cost."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fewest._system.errors import InputError
from fewest.lab.runs import DEFAULT_SECONDS, rows_for
from fewest.lab.tables import table_text, tables_of
from fewest.search.problem import Problem

if TYPE_CHECKING:
    import os
    from collections.abc import Callable, Mapping
    from concurrent.futures import Executor

    from matplotlib.figure import Figure

    from fewest._system.watch import Cancel, Progress


class Comparison:
    """`rows` has a dict for each run, as `pandas.DataFrame` takes them. Printing gives tables."""

    __module__ = "fewest"

    def __init__(self, rows: Iterable[dict[str, Any]]) -> None:
        self.rows = list(rows)
        if not self.rows:
            raise InputError("There is nothing to compare; give at least one instance.")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the rows, as .csv or .json."""
        from fewest.lab.export import Export

        export = Export(path, list(dict.fromkeys(key for row in self.rows for key in row)))
        for row in self.rows:
            export.add(row)

    def plot(self, path: str | os.PathLike[str] | None = None, *, scale: str = "log") -> Figure:
        """The charts, on a log or linear scale; saved too if given a .png, .svg or .pdf path."""
        from fewest.lab import canvas, charts

        figure = charts.chart(self.rows, scale)
        if path is not None:
            canvas.save(figure, path)
        return figure

    def __repr__(self) -> str:
        return "\n\n".join(map(table_text, tables_of(self.rows)))

    def _repr_html_(self) -> str:
        from html import escape

        from fewest.search.notebook import table_html

        return "".join(
            f"<p>{escape(table.title)}</p>{table_html(table.header, table.rows)}"
            for table in tables_of(self.rows)
        )


def compare(
    problems: Problem[Any, Any] | Iterable[Problem[Any, Any]],
    *,
    algorithms: Iterable[str | Mapping[str, Any]] | None = None,
    max_depth: int | None = None,
    max_expanded: int | None = None,
    max_seconds: float | None = DEFAULT_SECONDS,
    max_memory: int | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Comparison:
    """Runs each algorithm on each problem. The limits apply to each run.

    An algorithm is ALGORITHM[:HEURISTIC][:WEIGHT][:tree], or a dict of those options of `solve`;
    by default, those that make sense for the problem. One job at a time keeps the times true.

    >>> import fewest
    >>> board = fewest.Tiles("1 3 6/5 0 2/4 7 8")
    >>> comparison = compare(board, algorithms=["ucs", "astar:conflict"])
    >>> [(row["run"], row["depth"]) for row in comparison.rows]
    [('ucs', 8), ('astar:conflict', 8)]
    """
    many = isinstance(problems, Iterable) and not isinstance(problems, Problem)
    instances: Any = problems if many else [problems]
    limits = {
        "max_depth": max_depth,
        "max_expanded": max_expanded,
        "max_seconds": max_seconds,
        "max_memory": max_memory,
    }
    numbered = enumerate(instances, 1)
    return Comparison(rows_for(numbered, algorithms, limits, executor, jobs, progress, cancel))
