"""Several algorithms over many instances, and what each cost."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from fewest._system.errors import InputError
from fewest._system.lazy import LazyModule
from fewest._system.progress import Cancel, Progress
from fewest.lab.runs import DEFAULT_SECONDS, rows_for
from fewest.lab.tables import table_text, tables_of
from fewest.search.problem import Problem

if TYPE_CHECKING:
    from matplotlib import figure
else:
    figure = LazyModule("matplotlib.figure")


class Comparison:
    """The runs that `compare` made. It appears as tables when printed, and in a notebook.

    Parameters
    ----------
    rows : iterable of dict
        The rows of another comparison, or of a JSON export.

    Attributes
    ----------
    rows : list of dict
        There is one for each run, and `pandas.DataFrame` accepts the list. A row has the problem's
        `number`, `puzzle` and settings, the label of the `run` with its options and limits, and the
        status and counters of its Result. `seconds` is the median time of `repeats` runs, and
        `branching` is the effective branching factor.

    Raises
    ------
    InputError
        If there are no rows.

    Examples
    --------
    >>> import fewest
    >>> comparison = fewest.compare(fewest.Tiles("1 2/0 3"), algorithms=["bfs"])
    >>> [comparison.rows[0][key] for key in ("instance", "run", "status", "depth")]
    ['1 2/0 3', 'bfs', 'solved', 1]
    """

    def __init__(self, rows: Iterable[dict[str, Any]]) -> None:
        self.rows = list(rows)
        if not self.rows:
            raise InputError("There is nothing to compare. Give at least one puzzle.")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the rows to a file.

        Parameters
        ----------
        path : str or path
            A .csv or .json file for the rows, or a .md file for the tables as Markdown. An earlier
            export is replaced, but any other existing file is left alone.

        Raises
        ------
        InputError
            If the file cannot be written, or if another kind of file has that name.

        Examples
        --------
        >>> import fewest, json, pathlib
        >>> fewest.compare(fewest.Tiles("1 2/0 3"), algorithms=["bfs"]).save("runs.json")
        >>> json.loads(pathlib.Path("runs.json").read_text())[0]["depth"]
        1
        """
        from fewest.lab.export import Export

        export = Export(path, list(dict.fromkeys(key for row in self.rows for key in row)))
        for row in self.rows:
            export.add(row)
        export.finish(self.rows)

    def plot(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        scale: str = "log",
        metric: str | None = None,
    ) -> figure.Figure:
        """Charts the algorithms' expansions, frontiers, times and moves. It needs matplotlib.

        Parameters
        ----------
        path : str or path, optional
            A .png, .svg or .pdf file in which to save the charts. An existing file is replaced.
        scale : {"log", "linear"}, default "log"
        metric : {"expanded", "generated", "max_frontier", "seconds", "depth", "cost"}, optional
            Draws only the chart of this measure.

        Returns
        -------
        matplotlib.figure.Figure

        Raises
        ------
        InputError
            If matplotlib is missing, or the file cannot be written.

        Examples
        --------
        >>> import fewest
        >>> charts = fewest.compare(fewest.Tiles("1 2/0 3")).plot("runs.svg")
        >>> charts.get_axes()[0].get_xlabel()
        'States expanded'
        """
        from fewest.lab import canvas, charts

        drawn = canvas.finished(charts.chart(self.rows, scale, metric))
        if path is not None:
            canvas.save(drawn, path)
        return drawn

    def __repr__(self) -> str:
        return "\n\n".join(map(table_text, tables_of(self.rows)))

    def _repr_html_(self) -> str:
        from html import escape

        from fewest.render.html import table_html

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
    """Runs each algorithm on each problem, and measures it.

    Parameters
    ----------
    problems : Problem, or iterable of Problem
    algorithms : iterable of str or dict, optional
        Each is "ALGORITHM[:HEURISTIC][:WEIGHT][:tree]", or a dict of `solve`'s `algorithm`,
        `heuristic`, `admissible`, `weight` and `tree_search`, and perhaps a `label`. The default is
        the algorithms that suit the problem. An algorithm of your own is `{"label": ..., "solver":
        f}`, where `f(problem)` returns a list of states or None. Its calls of `successors` are
        counted, and its path is checked. It proves nothing, so None is recorded as the limit
        "solver".
    max_depth, max_expanded, max_seconds, max_memory
        As for `solve`, and for each run. Here `max_seconds` is 5 by default.
    jobs : int or None, default 1
        The number of runs at a time, or None for all cores. With 1, runs cannot slow each other.
    executor, progress, cancel
        As for `solve_many`.

    Returns
    -------
    Comparison

    Raises
    ------
    InputError
        If there is nothing to compare, an algorithm does not suit a problem, or a solver's path is
        not a solution.

    Examples
    --------
    >>> import fewest
    >>> board = fewest.Tiles("1 3 6/5 0 2/4 7 8")
    >>> comparison = fewest.compare(board, algorithms=["ucs", "astar:conflict"])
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
