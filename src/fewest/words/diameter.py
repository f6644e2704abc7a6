"""The diameter of a word graph: its longest shortest ladder, over all components."""

from __future__ import annotations

from contextlib import suppress

from fewest._system.errors import InputError, Stop, whole_number
from fewest._system.watch import Watch
from fewest.words import bundled
from fewest.words.eccentricity import Survey
from fewest.words.graph import WordGraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from fewest._system.watch import Cancel, Progress
    from fewest.words.building import Source


class Diameter:
    """`length` counts moves. Unless `proved`, it is only the longest found before a stop."""

    __module__ = "fewest"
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
        """The attributes by name, as `--json` prints them."""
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
    names: bool = True,
    max_seconds: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Diameter:
    """The exact diameter of a WordGraph, or of what one is made from.

    `length` keeps the words with that many letters. `progress` hears of each longer trial diameter,
    as `lower_bound`, and of how many words are `done`.

    >>> diameter(["cat", "cot", "cog", "dog", "emu"]).length
    3
    """
    if not isinstance(graph, WordGraph):
        graph = WordGraph(graph, edits=edits, encoding=encoding, names=names)
    elif edits not in (None, graph.edits) or not names:
        raise InputError("This graph is already built; give edits and names to WordGraph instead.")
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
        if length is not None:
            words = graph._store.words(whole_number("length", length, 1))
            if not words:
                raise InputError(
                    f"No word of {graph._name} has {length} letters; try another length."
                )
            graph = WordGraph(words, edits=graph.edits)
        self.graph = graph
        self.watch = Watch(max_seconds, progress=progress, cancel=cancel)
        self.survey = Survey(graph._store, self.watch)

    def run(self) -> None:
        self.watch.reporter = self.status_report
        try:
            with suppress(Stop):
                self.survey.run()
        finally:
            self.watch.reporter = None

    def status_report(self) -> tuple[str, dict[str, Any]]:
        total = len(self.graph)
        done = total - self.survey.left
        return "diameter", {"lower_bound": self.survey.length, "done": done, "total": total}

    def best(self) -> Diameter:
        store, survey = self.graph._store, self.survey
        path = self.graph.path(store.word(survey.start), store.word(survey.end))
        if path is None or len(path) != survey.length + 1:
            raise store.damaged()
        return Diameter(
            length=survey.length,
            path=path,
            proved=survey.left == 0,
            words=store.count,
            edges=store.edges,
            components=store.component_count,
            searches=survey.searches,
            seconds=self.watch.seconds(),
        )
