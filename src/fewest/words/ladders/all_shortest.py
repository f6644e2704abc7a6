"""All the shortest ladders at once, as a layered graph: to count, to list, and to choose from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from fewest._system.monitor import Monitor

if TYPE_CHECKING:
    from fewest.words.ladders.held_karp import DistanceOracle

Place: TypeAlias = tuple[int, int]  # a word's id, and the required words still pending
Steps: TypeAlias = dict[Place, list[Place]]

BYTES_PER_PLACE = 400


def shortest_steps(oracle: DistanceOracle, start: Place, monitor: Monitor) -> Steps:
    """Where each place on a shortest ladder can lead. The places come layer by layer."""
    steps: Steps = {}
    layer = [start]
    while layer:
        for place in layer:
            steps[place] = oracle.steps(*place)
            monitor.check()
        monitor.budget.reserve(BYTES_PER_PLACE * len(layer))
        layer = list(dict.fromkeys(after for place in layer for after in steps[place]))
    return steps


def most_familiar(steps: Steps, familiarity: Callable[[int], float]) -> list[Place]:
    """The ladder with the highest sum of asinh(familiarity).

    That grows like the logarithm, so one rare word is not made up for by one very common word,
    and unlike the logarithm it takes a count of zero.
    """
    from math import asinh

    score: dict[Place, float] = {}
    for place in reversed(steps):
        onward = max((score[after] for after in steps[place]), default=0.0)
        score[place] = onward + asinh(familiarity(place[0]))
    places = [next(iter(steps))]
    while steps[places[-1]]:
        places.append(max(steps[places[-1]], key=score.__getitem__))
    return places


class Ladders:
    """All shortest ladders between two words, from `WordGraph.ladders`.

    Iterating gives each as a list of words, lazily, and as often as you like. It is false if there
    are none.

    Examples
    --------
    >>> import fewest
    >>> ladders = fewest.WordGraph().ladders("cat", "dog")
    >>> ladders.count, list(ladders)
    (2, [['cat', 'cot', 'cog', 'dog'], ['cat', 'cot', 'dot', 'dog']])
    """

    def __init__(self, steps: Steps, spell: Callable[[int], str]) -> None:
        self._steps = steps
        self._words = {word: spell(word) for word, _ in steps}
        ways = dict.fromkeys(steps, 1)
        for place in reversed(steps):
            ways[place] = sum(ways[after] for after in steps[place]) or 1
        self._count = next(iter(ways.values()), 0)

    @property
    def count(self) -> int:
        """Their exact number, which may be more than `len` could return."""
        return self._count

    def __bool__(self) -> bool:
        return self._count > 0

    def __iter__(self) -> Iterator[list[str]]:
        words: list[str] = []
        choices = [iter(list(self._steps)[:1])]
        while choices:
            place = next(choices[-1], None)
            if place is None:
                choices.pop()
                continue
            words[len(choices) - 1 :] = [self._words[place[0]]]
            if self._steps[place]:
                choices.append(iter(self._steps[place]))
            else:
                yield words.copy()

    def __repr__(self) -> str:
        return f"<Ladders: {self._count:,}>"


def as_layered_graph(ladders: Ladders) -> tuple[list[str], list[list[int]]]:
    """The words layer by layer, and for each the numbers of those that it leads to."""
    numbers = {place: number for number, place in enumerate(ladders._steps)}
    words = [ladders._words[word] for word, _ in ladders._steps]
    return words, [[numbers[after] for after in onward] for onward in ladders._steps.values()]
