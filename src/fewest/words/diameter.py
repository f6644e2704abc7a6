"""The diameter of a word graph: its longest shortest ladder, over all components."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fewest._system.errors import InputError, LimitReached
from fewest._system.monitor import Monitor
from fewest._system.progress import Cancel, Progress
from fewest.words.graph.bounding_diameter import BoundingDiameter
from fewest.words.graph.sources import Source
from fewest.words.reading import bundled
from fewest.words.word_graph import WordGraph, dictionary_of, of_length


class Diameter:
    """What `diameter` found. It is immutable.

    Attributes
    ----------
    length : int
        The greatest number of moves that any two connected words are apart.
    path : list of str
        A shortest ladder between two words that are that far apart.
    proved : bool
        False if the work was stopped, so that `length` is only the longest found so far.
    words, edges, components : int
        The size of the graph. An edge joins two words that are one move apart. A component is a
        group of words that ladders connect, and may be a single word.
    searches : int
        The number of breadth-first searches that were needed.
    seconds : float
        The time of those searches, which leaves out building the graph.

    Examples
    --------
    >>> import fewest
    >>> found = fewest.diameter(["cat", "cot", "cog", "emu"])
    >>> found.length, sorted(found.path), found.proved
    (2, ['cat', 'cog', 'cot'], True)
    >>> found.words, found.edges, found.components, found.searches > 0, found.seconds < 60
    (4, 2, 2, True, True)
    """

    length: int
    path: list[str]
    proved: bool
    words: int
    edges: int
    components: int
    searches: int
    seconds: float

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def to_dict(self) -> dict[str, Any]:
        """Returns the attributes by name, as the command prints them in JSON.

        Returns
        -------
        dict

        Examples
        --------
        >>> import fewest
        >>> fewest.diameter(["cat", "cot"]).to_dict()["edges"]
        1
        """
        return dict(vars(self))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A Diameter is immutable.")

    def __repr__(self) -> str:
        claim = "" if self.proved else "at least "
        return f"<Diameter: {claim}{self.length}, from {self.path[0]!r} to {self.path[-1]!r}>"


def diameter(
    graph: WordGraph | Source = bundled.DEFAULT,
    *,
    length: int | None = None,
    edits: str | None = None,
    encoding: str | None = None,
    column: str | int | None = None,
    names: bool = True,
    max_seconds: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Diameter:
    """Finds a word graph's exact diameter: the most moves that any two connected words are apart.

    Parameters
    ----------
    graph : WordGraph, or what one is made from; default "medium"
    length : int, optional
        Keeps only the words with this many letters.
    edits, encoding, column, names
        As for `WordGraph`. They apply only if `graph` is not a `WordGraph` already.
    max_seconds : float, optional
        After this time, it returns the longest ladder so far, with `proved` False. Building the
        graph does not count.
    progress : callable, optional
        A function that is called with a `Progress` each time that a longer ladder is found. Its
        `lower_bound` is that length, and `done` counts the words that are settled.
    cancel : threading.Event, optional
        Stops it, as `max_seconds` does.

    Returns
    -------
    Diameter

    Raises
    ------
    InputError
        If the graph cannot be made, or has no word of that length.

    Examples
    --------
    >>> import fewest
    >>> fewest.diameter(["cat", "cot", "cog", "dog", "emu"]).length
    3
    """
    if not isinstance(graph, WordGraph):
        graph = WordGraph(graph, edits=edits, encoding=encoding, column=column, names=names)
    elif edits not in (None, graph.edits) or not names or column is not None:
        raise InputError("This graph is already built. Give those options to WordGraph instead.")
    job = DiameterJob(graph, length, max_seconds, progress, cancel)
    job.run()
    return job.best()


class DiameterJob:
    """Has a best so far at any time, which the command line prints after Ctrl-C."""

    def __init__(
        self,
        graph: WordGraph,
        length: int | None,
        max_seconds: float | None,
        progress: Callable[[Progress], object] | None,
        cancel: Cancel | None = None,
    ) -> None:
        graph = of_length(graph, length)
        self.graph, self.arrays = graph, dictionary_of(graph).arrays
        self.monitor = Monitor(max_seconds, progress=progress, cancel=cancel)
        self.bounding = BoundingDiameter(self.arrays, self.monitor)

    def run(self) -> None:
        self.monitor.reporter = self.status_report
        try:
            with suppress(LimitReached):
                self.bounding.run()
        finally:
            self.monitor.reporter = None

    def status_report(self) -> tuple[str, dict[str, Any]]:
        total = len(self.graph)
        done = total - self.bounding.left
        return "diameter", {"lower_bound": self.bounding.length, "done": done, "total": total}

    def best(self) -> Diameter:
        arrays, bounding = self.arrays, self.bounding
        path = self.graph.path(arrays.word(bounding.start), arrays.word(bounding.end))
        if path is None or len(path) != bounding.length + 1:
            raise arrays.damaged()
        return Diameter(
            length=bounding.length,
            path=path,
            proved=bounding.left == 0,
            words=arrays.count,
            edges=arrays.edges,
            components=arrays.component_count,
            searches=bounding.searches,
            seconds=self.monitor.seconds(),
        )
