"""What follows from a puzzle's moves and its goal: its pieces, and the group of its moves.

A permutation here is bytes that map each position to another. A move is stored as where it sends
each position, which is the inverse of how the user writes it. A state is bytes too, with a code for
each kind of item.

Some items always move together, like the stickers of one corner of a cube. The position of one of
them then decides those of its companions. A piece is such a set, and is tracked by one of its
items. The label of a position is the codes of all its companions. So the corners of a cube have
different labels, though its stickers have only six colours.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from random import Random

from fewest._system.monitor import Monitor
from fewest.permutations.chain import StabilizerChain

# Matching a state with the goal backtracks only where pieces are alike. Short tries in a random
# order soon find a match if there is one, and a long one may prove that there is none.
SHORT_TRIES, STEPS_PER_PIECE, MOST_STEPS = 40, 3, 30_000
SAMPLES, STIRS = 16, 30


class Undecided(Exception):
    """It is not known whether a state can reach the goal."""


def then(first: bytes, second: bytes) -> bytes:
    return first.translate(second.ljust(256))


def inverse(permutation: bytes) -> bytes:
    size = len(permutation)
    return bytes.maketrans(permutation, bytes(range(size)))[:size]


def is_odd(permutation: bytes) -> bool:
    points, swaps = bytearray(permutation), 0
    for place in range(len(points)):
        while (other := points[place]) != place:
            points[place], points[other], swaps = points[other], other, swaps + 1
    return swaps % 2 == 1


class Rules:
    """Many starts share one. `moves` leaves out repeats, and any move that changes nothing."""

    def __init__(self, moves: tuple[bytes, ...], goal: bytes) -> None:
        self.goal, self.size, self.identity = goal, len(goal), bytes(range(len(goal)))
        self.moves = [move for move in dict.fromkeys(moves) if move != self.identity]
        self.is_reversible = set(self.moves) == set(map(inverse, self.moves))
        self.orbit_of: dict[int, bytes] = {}  # only of the positions that pieces are tracked in
        self.companions: dict[int, bytes] = {}
        self.pieces: list[int] = []  # as positions in the goal
        self.find_pieces()
        self.labels = self.labels_in(goal)
        counts = Counter(self.labels.values())
        self.has_equal_pieces = len(counts) < len(self.labels)
        self.pieces.sort(key=lambda piece: counts[self.labels[piece]])
        self.known_chain: StabilizerChain | None = None

    def find_pieces(self) -> None:
        orbits, seen = [], set[int]()
        for position in range(self.size):
            if position not in seen:
                orbits.append(self.ways_from(position))
                seen.update(orbits[-1])
        decided = set[int]()
        for ways in sorted(orbits, key=len, reverse=True):
            if not decided.isdisjoint(ways):
                continue
            # A position is a companion if every way to move the first one moves it alike.
            differing = 0
            for position, way in ways.items():
                for move in self.moves:
                    other = ways[move[position]]
                    differing |= int.from_bytes(then(way, move)) ^ int.from_bytes(other)
            companions = bytes(
                y for y, bits in enumerate(differing.to_bytes(self.size)) if not bits
            )
            orbit = bytes(sorted(ways))
            for position in orbit:
                self.orbit_of[position] = orbit
                self.companions[position] = then(companions, ways[position])
                if position not in decided:
                    self.pieces.append(position)
                    decided.update(self.companions[position])

    def ways_from(self, first: int) -> dict[int, bytes]:
        """For each position that an item can reach from this one, a permutation that does so."""
        ways, waiting = {first: self.identity}, [first]
        for position in waiting:
            for move in self.moves:
                if move[position] not in ways:
                    ways[move[position]] = then(ways[position], move)
                    waiting.append(move[position])
        return ways

    def labels_in(self, state: bytes) -> dict[int, tuple[int, bytes]]:
        codes = state.ljust(256)
        return {
            position: (self.orbit_of[position][0], companions.translate(codes))
            for position, companions in self.companions.items()
        }

    def homes_of(self, piece: int) -> bytes:
        """The positions in which a piece counts as solved."""
        return bytes(
            each for each in self.orbit_of[piece] if self.labels[each] == self.labels[piece]
        )

    def room_for(self, pieces: list[int]) -> list[int]:
        """How many positions each piece can have, once the earlier ones are placed."""
        taken, rooms = set[int](), []
        for piece in pieces:
            rooms.append(len(set(self.orbit_of[piece]) - taken))
            taken.update(self.companions[piece])
        return rooms

    @cached_property
    def parities(self) -> set[bool]:
        """Whether each move is odd."""
        return set(map(is_odd, self.moves))

    def random_elements(self) -> list[bytes]:
        """By product replacement (Celler and others, 1995). They only make the chain quicker."""
        random, elements = Random(0), [self.identity] * SAMPLES + self.moves
        for _ in range(STIRS):
            for place, other in enumerate(random.choices(range(len(elements)), k=len(elements))):
                if other != place:
                    elements[place] = then(elements[place], elements[other])
        return elements[:SAMPLES]

    def chain(self, monitor: Monitor) -> StabilizerChain:
        if self.known_chain is None:
            most = self.room_for(self.pieces)
            if most == list(range(self.size, 0, -1)) and self.moves and self.parities == {False}:
                most[-2] = 1  # Even moves leave the last two pieces no choice.
            self.known_chain = StabilizerChain(
                self.random_elements(), self.moves, self.size, self.pieces, most, monitor
            )
        return self.known_chain

    @cached_property
    def factors(self) -> list[list[bytes]]:
        return list(map(self.chain(Monitor()).factors, range(len(self.pieces))))

    def placement_of(self, state: bytes, monitor: Monitor) -> bytes | None:
        """An element of the group that takes the goal to this state. With None, there is none, so
        the state is unsolvable. It raises Undecided only where some pieces are alike."""
        labels = self.labels_in(state)
        if Counter(labels.values()) != Counter(self.labels.values()):
            return None
        self.chain(monitor)
        random = Random(0)

        def extend(level: int, element: bytes, steps: Iterator[int]) -> bytes | None:
            if level == len(self.pieces):
                return element
            if next(steps, None) is None:
                raise Undecided
            piece = self.pieces[level]
            wanted = self.labels[piece]
            fitting = [
                each for each in self.factors[level] if labels[element[each[piece]]] == wanted
            ]
            random.shuffle(fitting)
            for factor in fitting:
                if found := extend(level + 1, then(factor, element), steps):
                    return found
            return None

        for most in [STEPS_PER_PIECE * len(self.pieces)] * SHORT_TRIES + [MOST_STEPS]:
            try:
                return extend(0, self.identity, iter(range(most)))
            except Undecided:
                monitor.check()
        raise Undecided

    def random_state(self, random: Random) -> bytes:
        """All that can be solved are equally likely. The chain's choice of factors does not
        matter."""
        element = self.identity
        for piece, factors in zip(self.pieces, self.factors, strict=True):
            choices = {element[factor[piece]]: factor for factor in factors}
            element = then(choices[random.choice(sorted(choices))], element)
        return then(inverse(element), self.goal)


rules_for = lru_cache(maxsize=8)(Rules)
