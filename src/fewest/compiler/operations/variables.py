"""Globals, imports, exceptions, and the cells that closures share."""

from __future__ import annotations

import sys
from collections.abc import Hashable
from dataclasses import dataclass
from importlib import import_module

from fewest.compiler.runtime.operations import Reason
from fewest.compiler.translation import set_order
from fewest.compiler.translation.control import bound
from fewest.compiler.translation.externals import ABSENT, read_cell, read_global
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import DeadEnd, Translator
from fewest.compiler.translation.types import (
    BOOL,
    NEVER,
    NONE,
    RAISED,
    UNBOUND,
    Cell,
    Local,
    Record,
    Ref,
    Type,
    Value,
    constant,
    hint_of,
    scalar,
    widened,
)
from fewest.compiler.translation.values import (
    box,
    coerce,
    item_address,
    new_object,
    read,
    restore,
    save,
    unbox,
)


@dataclass
class LocalCell:
    born: frozenset[Hashable]
    contexts: list[int]  # of the frames that were running when it was made


@operation("unsupported")
@operation("unsupported_unless_emitting")
def unsupported(t: Translator, reason: Value) -> Value:
    t.refuse(reason.constant)


@operation("global")
def load_global(t: Translator, name: Value) -> Value:
    if t.frame.is_library:
        value = read_global(t.frame.home, name.constant)
        assert value is not ABSENT, name
        return constant(value)
    return read(t, t.frame.home, read_global, name.constant) or t.fail(NameError)


@operation("import")
def import_again(t: Translator, level: Value, members: Value, name: Value) -> Value:
    if level.constant:
        t.refuse("it has a relative import")
    try:
        module = import_module(name.constant)
    except ImportError:
        t.abandon(Reason.PYTHON_RAISES)
    return constant(module if members.constant else sys.modules[name.constant.partition(".")[0]])


@operation("make_cell")
def make_cell(t: Translator, variable: Value) -> Value:
    site = t.site("cell")
    if t.facts.has(("escapes", site)):
        kind = Ref(Cell, sites=frozenset({site}), born=set_order.birth(t))
        cell = Value(kind, (new_object(t, Cell, ["0"]),))
    else:
        t.locals[site] = LocalCell(set_order.birth(t), [frame.context for frame in t.frames])
        t.b.store("i1", "false", t.b.slot((site, "is bound")))
        cell = Value(Local(Cell, site))
    if variable.type != UNBOUND:
        store_cell(t, cell, bound(t, variable))
    return cell


@operation("store_cell")
def store_cell(t: Translator, cell: Value, value: Value) -> Value:
    if cell.is_constant:
        t.refuse("it assigns to a variable of a function that has already returned")
    if isinstance(cell.type, Ref):
        set_order.note_change(t, cell.type.born)
        for site in cell.type.sites:
            t.facts.learn((site, "element"), hint_of(value.type))
        t.b.store("i64", box(t, value), item_address(t, cell.leaf, 0), "items")
        return NONE
    assert isinstance(cell.type, Local)
    site = cell.type.site
    if not outlives(t, value.type, t.locals[site]):
        box(t, value)
        raise DeadEnd
    for loop in t.loops:
        if loop.key not in t.locals[site].born:
            loop.cells.add(site)
    t.facts.learn((site, "cell"), value.type if t.frame.is_library else widened(value.type))
    save(t, site, coerce(t, value, t.facts.recall((site, "cell"))))
    t.b.store("i1", "true", t.b.slot((site, "is bound")))
    return NONE


def outlives(t: Translator, kind: Type, cell: LocalCell) -> bool:
    """Whether the slots that a value refers to stay its own for as long as a cell may hold it."""
    if isinstance(kind, Record):
        return all(outlives(t, item, cell) for item in kind.items)
    if not isinstance(kind, Local):
        return True
    other = t.locals[kind.site]
    return (
        isinstance(other, LocalCell)
        and other.contexts[-1] in cell.contexts
        and other.born <= cell.born
    )


@operation("load_cell")
def load_cell(t: Translator, cell: Value) -> Value:
    if cell.is_constant and t.frame.is_library:
        return constant(cell.constant.cell_contents)
    if cell.is_constant:
        return read(t, cell.constant, read_cell, None) or t.fail(NameError)
    if isinstance(cell.type, Ref):
        word = t.b.load("i64", item_address(t, cell.leaf, 0), "items")
        t.guard(t.b.compare("ne", word, 0), Reason.PYTHON_RAISES)
        return unbox(
            t, word, hint_of(*(t.facts.recall((site, "element")) for site in cell.type.sites))
        )
    assert isinstance(cell.type, Local)
    site = cell.type.site
    reason = Reason.PYTHON_RAISES if set_order.is_faithful(t) else Reason.NEEDS_SET_ORDER
    t.guard(t.b.load("i1", t.b.slot((site, "is bound"))), reason)
    if (kind := t.facts.recall((site, "cell"))) == NEVER:
        t.abandon(Reason.PYTHON_RAISES)
    return restore(t, site, kind)


def new_exception(t: Translator, cls: type) -> Value:
    if issubclass(cls, StopIteration) and cls is not StopIteration:
        t.refuse("it raises a subclass of StopIteration")
    return Value(RAISED, (str(t.facts.exception_number(cls)),))


@operation("raise")
def raise_exception(t: Translator, exception: Value) -> Value:
    if (
        exception.is_constant
        and isinstance(cls := exception.constant, type)
        and issubclass(cls, BaseException)
    ):
        exception = new_exception(t, cls)
    if exception.type != RAISED:
        t.abandon(Reason.PYTHON_RAISES)
    t.throw(exception.leaf)


@operation("match_exception")
def match_exception(t: Translator, exception: Value, wanted: Value) -> Value:
    classes = wanted.items if wanted.cls is tuple and not isinstance(wanted.type, Ref) else [wanted]
    if not all(each.is_constant and isinstance(each.constant, type) for each in classes):
        t.refuse("its `except` does not name the classes to catch")
    caught, matches = tuple(each.constant for each in classes), "false"
    for cls in caught:
        t.facts.exception_number(cls)  # A call of Python may raise it.
    t.facts.relied_on.add("exceptions")
    for number, cls in enumerate(t.facts.exceptions):
        if issubclass(cls, caught):
            matches = t.b.either(matches, t.b.compare("eq", exception.leaf, number))
    return scalar(BOOL, matches)
