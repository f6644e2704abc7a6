"""Notices whether Python has changed some data, and can undo that."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from enum import Enum
from operator import is_
from types import CellType
from typing import Any

UNCHANGING = {type(None), bool, int, float, complex, str, bytes}


def contents(thing: Any) -> list[Any] | None:
    """The objects that a container holds, or a copy of its bytes. None if it is no container."""
    if isinstance(thing, dict):
        return [each for pair in thing.items() for each in pair]
    if isinstance(thing, CellType):
        return [] if repr(thing).endswith(": empty>") else [thing.cell_contents]
    if isinstance(thing, tuple | list | set | frozenset | deque):
        return list(thing)
    if isinstance(thing, bytearray) or (
        type(thing).__name__ == "ndarray" and thing.flags.writeable
    ):
        return [bytes(thing) if isinstance(thing, bytearray) else thing.tobytes()]
    return None


def slots_of(thing: Any) -> list[str]:
    members = [pair for base in type(thing).__mro__ for pair in vars(base).items()]
    return [name for name, member in members if type(member).__name__ == "member_descriptor"]


class Snapshot:
    """Of all that can be reached from some objects. It looks inside an object if `is_open`."""

    def __init__(self, things: Iterable[Any], is_open: Callable[[Any], bool]) -> None:
        self.taken: list[tuple[Any, list[Any]]] = []
        self.slots: list[tuple[Any, str, Any]] = []
        seen, waiting = set(), list(things)
        while waiting:
            thing = waiting.pop()
            if id(thing) in seen or isinstance(thing, Enum):
                continue
            seen.add(id(thing))
            held = contents(thing)
            if held is None and is_open(thing):
                slots = [(thing, name, getattr(thing, name, None)) for name in slots_of(thing)]
                self.slots += slots
                held = [getattr(thing, "__dict__", None), *(value for _, _, value in slots)]
            elif held is not None and not isinstance(thing, tuple | frozenset):
                self.taken.append((thing, held))
            waiting += [each for each in held or () if type(each) not in UNCHANGING]

    def has_changed(self, ignores_defaults: bool = False) -> bool:
        """With `ignores_defaults`, a defaultdict may have gained keys."""
        for thing, before in self.taken:
            now = contents(thing) or []
            if ignores_defaults and isinstance(thing, defaultdict):
                del now[len(before) :]
            is_bytes = not isinstance(thing, dict | list | set | deque | CellType)
            if (
                now != before
                if is_bytes
                else len(now) != len(before) or not all(map(is_, now, before))
            ):
                return True
        return any(getattr(thing, name, None) is not value for thing, name, value in self.slots)

    def restore(self) -> None:
        for thing, before in self.taken:
            if isinstance(thing, dict):
                thing.clear()
                dict.update(thing, zip(before[::2], before[1::2], strict=True))
            elif isinstance(thing, set):
                thing.symmetric_difference_update(thing.symmetric_difference(before))
            elif isinstance(thing, list | deque | bytearray):
                thing.clear()
                thing.extend(before[0] if isinstance(thing, bytearray) else before)
            else:
                thing.flat = memoryview(before[0]).cast(thing.dtype.char).tolist()
        for thing, name, value in self.slots:
            if getattr(thing, name, None) is not value:
                object.__setattr__(thing, name, value)
