"""Keeps track of what compiled code lends to Python for one call."""

from __future__ import annotations

import sys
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
    """Python gets copies of lists and the like. A change to one would be lost, so it abandons the
    call. Arrays are shared. `sees_order` says that the result may depend on the order of a set."""

    def __init__(self, sees_order: bool) -> None:
        self.sees_order, self.may_remember = sees_order, True
        self.thawed: dict[int, Any] = {}
        self.frozen: dict[int, tuple[int, Any]] = {}
        self.copies: list[Snapshot] = []
        self.arrays: list[tuple[Any, bytes | None]] = []
        self.result: Any = None
        self.involves_objects = False  # Then Python may still hold what it returns.
        self.outlives_call = False  # The result may go on using the copies, as an iterator does.

    def lend(self, thing: Any, value: int, is_frozen: bool) -> None:
        """Notes the Python form of a value that can change."""
        self.thawed[value], self.frozen[id(thing)] = thing, (value, thing)
        if type(thing).__name__ == "ndarray":
            self.arrays.append((thing, None if is_frozen else thing.tobytes()))
        else:
            self.copies.append(Snapshot([thing], lambda each: each is thing))
            self.may_remember &= isinstance(thing, list | bytearray)
            self.involves_objects |= hasattr(thing, "__dict__") and not isinstance(thing, dict)

    def note_object(self, thing: Any, is_result: bool) -> None:
        """Notes an object that stays in Python."""
        if is_impure(thing) and not is_result:
            raise Abandoned(Reason.RARE_CASE)
        is_function = callable(thing) and (
            is_pure(thing) or thing is call_method or thing is call_starred
        )
        receiver = getattr(thing, "__self__", None) if is_function else thing
        is_fixed = receiver is None or isinstance(receiver, type | str | type(sys))
        if not is_fixed and type(receiver).__name__ not in UNCHANGING:
            self.may_remember, self.involves_objects = False, True
        if is_result and self.copies and not is_fixed and type(thing).__name__ not in UNCHANGING:
            self.outlives_call = not hasattr(thing, "__array__")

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
        if any(copy.has_changed() for copy in self.copies):
            raise Abandoned(Reason.RARE_CASE)
        is_changed = any(
            before not in (None, array.tobytes() if before else None)
            for array, before in self.arrays
        )
        self.may_remember &= (
            not is_changed
            and id(result) not in self.frozen
            and not (
                self.frozen
                and isinstance(result, tuple | list)
                and any(id(each) in self.frozen for each in result)
            )
        )
