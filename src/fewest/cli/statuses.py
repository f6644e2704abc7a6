"""The exit statuses."""

from collections.abc import Iterable

SOLVED, UNSOLVABLE, BAD_INPUT, LIMIT, FAULT, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 70, 130, 141
EXIT_STATUS = {"solved": SOLVED, "unsolvable": UNSOLVABLE, "limit": LIMIT}
SEVERITY = (SOLVED, UNSOLVABLE, LIMIT, BAD_INPUT)


def worst(statuses: Iterable[int]) -> int:
    return max(statuses, key=SEVERITY.index, default=SOLVED)
