"""The paths of a graph without cycles, one at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

Node = TypeVar("Node")
State = TypeVar("State")


def each_path(
    roots: Iterable[Node],
    onward: Callable[[Node], Sequence[Node]],
    state_of: Callable[[Node], State],
    is_target: Callable[[Node], bool] | None = None,
) -> Iterator[list[State]]:
    """In depth-first order. A path ends at each target, and a node with no way on must be one."""
    path: list[State] = []
    choices = [iter(roots)]
    while choices:
        node = next(choices[-1], None)
        if node is None:
            choices.pop()
            continue
        path[len(choices) - 1 :] = [state_of(node)]
        steps = onward(node)
        if not steps or (is_target and is_target(node)):
            yield path.copy()
        choices.append(iter(steps))
