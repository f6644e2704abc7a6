"""Move pruning: sequences of moves that a search need never make (Taylor and Korf, 1993).

Short sequences are listed by length, and then in the order of the moves. One is redundant if an
earlier one has the same effect. The first of all shortest solutions has no redundant part, whether
it is built from its first move onwards or from its last move backwards.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from functools import lru_cache

from fewest.permutations.rules import Rules, inverse, then

MOST_SEQUENCES = 6000  # of the greatest length; listing them takes a few milliseconds
MOST_PAIRS, LONGEST = 100_000, 10
Moves = tuple[int, ...]


@lru_cache(maxsize=8)
def automata_of(rules: Rules) -> list[array[int]]:
    """One for a solution's first moves and, where moves can be undone, one for the inverses of its
    last moves. A state stands for the latest moves. Its row has the next state for each move, or
    -1.
    """
    count = len(rules.moves)
    longest = max(k for k in range(1, LONGEST + 1) if k == 1 or count**k <= MOST_SEQUENCES)
    longest = max(longest, 2 if count**2 <= MOST_PAIRS else 1)
    needed = needed_sequences(rules, longest)
    sides: list[Iterable[Moves]] = [needed]
    if rules.is_reversible:
        undo = [rules.moves.index(inverse(move)) for move in rules.moves]
        sides.append([tuple(undo[move] for move in reversed(each)) for each in needed])
    return [automaton(sequences, count, longest) for sequences in sides]


def needed_sequences(rules: Rules, longest: int) -> list[Moves]:
    first: dict[bytes, Moves] = {rules.identity: ()}
    waiting = [rules.identity]
    for effect in waiting:
        for number, move in enumerate(rules.moves if len(first[effect]) < longest else ()):
            if (after := then(effect, move)) not in first:
                first[after] = (*first[effect], number)
                waiting.append(after)
    return list(first.values())


def automaton(sequences: Iterable[Moves], count: int, longest: int) -> array[int]:
    sequences = list(sequences)
    states = {moves: n for n, moves in enumerate(each for each in sequences if len(each) < longest)}
    rows = array("i", [-1]) * (len(states) * count)
    for moves in sequences[1:]:
        latest = moves[1:] if len(moves) == longest else moves
        rows[states[moves[:-1]] * count + moves[-1]] = states[latest]
    return rows
