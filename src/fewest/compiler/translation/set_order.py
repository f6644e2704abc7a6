"""Proves that the order in which a set is iterated cannot reach a result.

If that holds for every loop over a set, the runtime may hold sets as bits. If not, the program is
"faithful": its sets have CPython's own hashes and tables, and its states remember them.

A loop's turns may come in any order if no turn can see another. So the loop must run to its end,
change no object that is older than the turn, and carry no variable from one turn to the next,
except an int that it only adds to. It may emit moves. The variables that it shares with closures
are unbound between turns, so that reading an old value abandons the call.
"""

from __future__ import annotations

from collections.abc import Hashable

from fewest.compiler.reading.flow import Block, Instruction
from fewest.compiler.translation.translator import OpenLoop, Translator
from fewest.compiler.translation.types import Type
from fewest.compiler.translation.values import is_integer

COMMUTING = {"+": "+", "-": "+", "*": "*", "|": "|", "&": "&", "^": "^"}


def is_faithful(t: Translator) -> bool:
    return t.facts.has("faithful")


def require_order(t: Translator) -> None:
    t.facts.set("faithful")


def birth(t: Translator) -> frozenset[Hashable]:
    """For an object that is made here."""
    return frozenset(loop.key for loop in t.loops)


def user_depth(t: Translator) -> int:
    return sum(not frame.is_library for frame in t.frames)


def note_change(
    t: Translator, born: frozenset[Hashable] | None, but: OpenLoop | None = None
) -> None:
    """Records a change to an object that was made in the present turn of these loops."""
    for loop in t.loops:
        is_its_own = loop.takes_any_order and loop.user_depth == user_depth(t)
        if loop is not but and not is_its_own and loop.key not in (born or ()):
            loop.depends_on_order = True


def note_advance(t: Translator, born: frozenset[Hashable] | None, is_unordered: bool) -> None:
    """Records that an iterator gives its next item."""
    loop = t.loops[-1] if t.loops else None
    if is_unordered and loop and loop.is_advancing and not loop.is_unordered:
        loop.is_unordered = True
        note_change(t, born, but=loop)
        return
    if is_unordered:
        require_order(t)
    if loop and loop.is_advancing:  # It is paired with another iterator, as in zip.
        loop.depends_on_order = True
    note_change(t, born)


def note_shape(loop: OpenLoop, header: Block, carried: dict[int, Type]) -> None:
    """Records what a loop's exits and variables show."""
    assert header.loop is not None
    if loop.takes_any_order:
        return
    members = header.loop.blocks
    inside = [each for block in members for each in block.instructions]
    for block in members:
        if block.instructions[-1].operation != "next" or block.index > header.index + 1:
            loop.depends_on_order |= any(
                target not in members and not target.only_raises() for target in block.successors
            )
        loop.depends_on_order |= block.handler is not None and block.handler not in members
    for register, kind in carried.items():
        loop.depends_on_order |= not (is_integer(kind) and only_accumulates(register, inside))


def only_accumulates(register: int, inside: list[Instruction]) -> bool:
    """Whether each use of a variable is like `total += x`, with operators that commute."""
    families, updates = set(), set()
    for load in (each for each in inside if register in each.sources):
        users = [each for each in inside if load.target in each.sources]
        if len(users) != 1 or users[0].operation not in ("in_place", "binary"):
            return False
        stores = [each for each in inside if users[0].target in each.sources]
        if users[0].sources[0] != load.target or [each.target for each in stores] != [register]:
            return False
        families.add(COMMUTING.get(users[0].constants[0]))
        updates.add(stores[0])
    writers = {each for each in inside if each.target == register}
    return writers == updates and len(families) == 1 and None not in families


def conclude(t: Translator) -> None:
    if any(loop.is_unordered and loop.depends_on_order for loop in t.all_loops):
        require_order(t)
