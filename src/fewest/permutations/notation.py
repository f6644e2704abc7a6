"""A puzzle as its user writes it, checked and turned into bytes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Set
from functools import cached_property
from itertools import islice
from operator import index
from typing import Any

from fewest._system.errors import InputError, counted, listed, quoted
from fewest.permutations.rules import Rules, inverse, rules_for

MOST_ITEMS, MOST_MOVES = 256, 4096
Items = tuple[Any, ...]


class Setup:
    """`sources` are the moves as the user wrote them: where each position gets its item from."""

    def __init__(self, moves: Mapping[Any, Iterable[int]], start: Any, goal: Any) -> None:
        self.start = checked_items(start, "start")
        self.goal = in_order(self.start) if goal is None else checked_items(goal, "goal")
        if missing := Counter(self.start) - Counter(self.goal) or Counter(self.goal) - Counter(
            self.start
        ):
            item = next(iter(missing))
            raise InputError(
                f"The start has {self.start.count(item)} of the item {quoted(item)}, and the goal "
                f"has {self.goal.count(item)}. Moves only rearrange, so give both the same items."
            )
        if not isinstance(moves, Mapping) or not 0 < len(moves) <= MOST_MOVES:
            raise InputError(
                f"`moves` must be a dict of 1 to {MOST_MOVES:,} permutations by their names, "
                'such as {"swap": (1, 0, 2)}.'
            )
        self.names = list(moves)
        self.sources = [checked_move(name, moves[name], len(self.start)) for name in self.names]
        self.items = list(dict.fromkeys(self.goal))
        self.codes = {item: code for code, item in enumerate(self.items)}
        self.sorted_codes = sorted(map(self.codes.__getitem__, self.goal))

    @cached_property
    def rules(self) -> Rules:
        """Puzzles with the same moves and goal share them, and so their tables."""
        return rules_for(tuple(map(inverse, self.sources)), self.coded(self.goal))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "rules"}

    def coded(self, state: Any) -> bytes:
        try:
            codes = [self.codes[item] for item in state] if isinstance(state, tuple) else []
        except (KeyError, TypeError):
            codes = []
        if sorted(codes) != self.sorted_codes:
            raise InputError(f"{quoted(state)} is not a tuple of this puzzle's items.")
        return bytes(codes)

    def decoded(self, state: bytes) -> Items:
        return tuple(self.items[code] for code in state)

    def path(self, moves: Iterable[int]) -> list[Items]:
        """The states from the start on, after the moves with these numbers."""
        states = [self.start]
        for move in moves:
            states.append(tuple(map(states[-1].__getitem__, self.sources[move])))
        return states

    def numbers_of(self, moves: str | Iterable[Any]) -> list[int]:
        """Of moves that are named in a list, or in text with spaces or commas between them."""
        numbers = {str(name): number for number, name in enumerate(self.names)}
        numbers |= {name: number for number, name in enumerate(self.names)}
        if isinstance(moves, str):
            words = [moves] if moves in numbers else moves.split()
            names = [
                n for w in words for n in ([w] if w in numbers else w.replace(",", " ").split())
            ]
        else:
            names = list(moves) if isinstance(moves, Iterable) else [moves]
        for name in names:
            if not isinstance(name, Hashable) or name not in numbers:
                some = [*map(quoted, self.names[:20]), *(["others"] * (len(self.names) > 20))]
                raise InputError(
                    f"Unknown move {quoted(name)}. The moves are {listed(some, 'and')}."
                )
        return [numbers[name] for name in names]


def checked_items(state: Any, role: str) -> Items:
    if isinstance(state, Set | Mapping) or not isinstance(state, Iterable):
        raise InputError(f"The {role} must be a sequence of items, not {quoted(state)}.")
    items = tuple(islice(state.tolist() if hasattr(state, "tolist") else state, MOST_ITEMS + 1))
    if not 0 < len(items) <= MOST_ITEMS:
        raise InputError(f"The {role} must have from 1 to {MOST_ITEMS} items.")
    try:
        hash(items)
    except TypeError:
        raise InputError(
            f"The {role} has an item that is not hashable. Use numbers, strings or tuples."
        ) from None
    return items


def in_order(items: Items) -> Items:
    try:
        return tuple(sorted(items))
    except TypeError:
        raise InputError("The items of the start cannot be sorted, so give a `goal`.") from None


def checked_move(name: object, move: Iterable[int], size: int) -> bytes:
    try:
        if isinstance(move, Set | Mapping):
            raise TypeError
        positions = list(map(index, islice(move, 100 * MOST_ITEMS)))
    except TypeError:
        raise InputError(
            f"The move {quoted(name)} must be a sequence of positions, not {quoted(move)}."
        ) from None
    if len(positions) != size:
        raise InputError(
            f"The move {quoted(name)} has {counted(len(positions), 'position')}, but the start has "
            f"{counted(size, 'item')}. All the moves must have the length of the start."
        )
    if absent := set(range(size)).difference(positions):
        raise InputError(
            f"The move {quoted(name)} is not a permutation, because it lacks {min(absent)}. It "
            f"must have each position from 0 to {size - 1} once."
        )
    return bytes(positions)
