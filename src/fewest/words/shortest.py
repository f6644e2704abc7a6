"""All the shortest ladders at once, as a layered graph: to count, to list, and to choose from."""

from __future__ import annotations

from math import asinh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import TypeAlias

    from fewest._system.watch import Watch
    from fewest.words.tour import Atlas

    Place: TypeAlias = tuple[int, int]  # a word's id, and the required words still pending
    Steps: TypeAlias = dict[Place, list[Place]]

BYTES_PER_PLACE = 400


def shortest_steps(atlas: Atlas, start: Place, watch: Watch) -> Steps:
    """Where each place on a shortest ladder can lead. The places come layer by layer."""
    steps: Steps = {}
    layer = [start]
    while layer:
        for place in layer:
            steps[place] = atlas.steps(*place)
            watch.check()
        watch.meter.reserve(BYTES_PER_PLACE * len(layer))
        layer = list(dict.fromkeys(after for place in layer for after in steps[place]))
    return steps


def most_familiar(steps: Steps, familiarity: Callable[[int], float]) -> list[Place]:
    """The ladder with the highest sum of asinh(familiarity).

    That grows like the logarithm, so one rare word is not made up for by one very common word,
    and unlike the logarithm it takes a count of zero.
    """
    score: dict[Place, float] = {}
    for place in reversed(steps):
        onward = max((score[after] for after in steps[place]), default=0.0)
        score[place] = onward + asinh(familiarity(place[0]))
    places = [next(iter(steps))]
    while steps[places[-1]]:
        places.append(max(steps[places[-1]], key=score.__getitem__))
    return places


class Ladders:
    """All shortest ladders: a lazy iterable of lists of words, with an exact `count`."""

    __module__ = "fewest"

    def __init__(self, steps: Steps, spell: Callable[[int], str]) -> None:
        self._steps = steps
        self._words = {word: spell(word) for word, _ in steps}
        ways = dict.fromkeys(steps, 1)
        for place in reversed(steps):
            ways[place] = sum(ways[after] for after in steps[place]) or 1
        self._count = next(iter(ways.values()), 0)

    @property
    def count(self) -> int:
        """It may be more than `len` could return."""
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

    def _layered(self) -> tuple[list[str], list[list[int]]]:
        """The words layer by layer, and for each the numbers of those that it leads to."""
        numbers = {place: number for number, place in enumerate(self._steps)}
        words = [self._words[word] for word, _ in self._steps]
        return words, [[numbers[after] for after in onward] for onward in self._steps.values()]

    def __repr__(self) -> str:
        return f"<Ladders: {self._count:,}>"
