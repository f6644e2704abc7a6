"""Keeps track of what compiled code lends to Python for one call."""

from __future__ import annotations

import sys
from types import FunctionType, ModuleType
from typing import Any

from fewest.compiler.origins import is_impure, is_pure
from fewest.compiler.runtime.operations import Reason, call_method, call_starred
from fewest.compiler.runtime.snapshots import Snapshot

# Objects of these classes never change, so a call that involves them can be remembered.
UNCHANGING = {
    "Pattern",
    "Match",
    "Fraction",
    "dtype",
    "ellipsis",
    "uint64",
    "float16",
    "complex128",
}


class Abandoned(Exception):
    """Compiled code cannot go on, and Python must do the whole call."""

    def __init__(self, reason: int) -> None:
        super().__init__(reason)
        self.reason = reason


class Loan:
    """Python gets copies of lists and the like, and views of arrays. If it changes a copy, or may
    hold on to one, the call is abandoned. `sees_order` says that a set's order may matter."""

    def __init__(self, sees_order: bool) -> None:
        self.sees_order, self.may_remember = sees_order, True
        self.thawed: dict[int, Any] = {}
        self.frozen: dict[int, tuple[int, Any]] = {}
        self.copies: list[Snapshot] = []
        self.arrays: list[tuple[Any, Any]] = []
        self.result: Any = None
        self.involves_objects = False  # Then Python may still hold what it returns.
        self.has_holder = self.has_changeable_copy = False

    def lend(self, thing: Any, value: int, is_frozen: bool) -> None:
        """Notes the Python form of a value that can change."""
        self.thawed[value], self.frozen[id(thing)] = thing, (value, thing)
        if type(thing).__name__ == "ndarray":
            self.arrays.append((thing, None if is_frozen else (thing.shape, thing.tobytes())))
            return
        self.copies.append(Snapshot([thing], lambda each: each is thing))
        self.has_changeable_copy |= not is_frozen
        self.may_remember &= isinstance(thing, list | bytearray)
        self.involves_objects |= hasattr(thing, "__dict__") and not isinstance(thing, dict)

    def note_object(self, thing: Any, is_result: bool) -> None:
        """Notes an object that stays in Python."""
        if is_impure(thing) and not is_result:
            raise Abandoned(Reason.RARE_CASE)
        is_own = thing is call_method or thing is call_starred
        is_function = callable(thing) and not is_result and (is_own or is_pure(thing))
        receiver = getattr(thing, "__self__", None) if is_function else thing
        is_fixed = receiver is None or isinstance(receiver, type | str | ModuleType)
        if not is_fixed and type(receiver).__name__ not in UNCHANGING:
            self.may_remember, self.involves_objects = False, True
            can_hold = is_result or not isinstance(thing, FunctionType)
            self.has_holder |= can_hold and not hasattr(thing, "__array__")

    def note_result(self, thing: Any, value: int) -> None:
        """Notes a new object that can change. The memo copies only an outer list or array."""
        self.frozen[id(thing)] = value, thing
        self.may_remember &= thing is self.result and type(thing).__name__ in ("list", "ndarray")

    def shares_memory(self, array: Any) -> bool:
        shares = any(sys.modules["numpy"].may_share_memory(array, lent) for lent, _ in self.arrays)
        self.may_remember &= not shares
        return shares

    def settle(self, result: Any) -> None:
        """Call it when Python has returned."""
        self.result = result
        changeable = [(array, *before) for array, before in self.arrays if before]
        is_reshaped = any(array.shape != shape for array, shape, _ in changeable)
        if is_reshaped or any(copy.has_changed() for copy in self.copies):
            raise Abandoned(Reason.RARE_CASE)
        self.may_remember &= all(array.tobytes() == data for array, _, data in changeable)

    def close(self) -> None:
        """Call it when the result has been frozen."""
        if self.has_holder and self.has_changeable_copy:
            raise Abandoned(Reason.RARE_CASE)
