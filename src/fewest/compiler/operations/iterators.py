"""Iterators and generators.

A loop over a range or a sequence uses a cursor, which is a counter in stack slots. A generator that
is advanced at only one place is inlined there, and keeps its variables in stack slots between
turns. One that escapes, or is advanced at several places, is an object with a function of its own.
"""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from itertools import dropwhile
from types import GeneratorType

from fewest.compiler.operations.calls import call_special
from fewest.compiler.operations.containers import length
from fewest.compiler.operations.foreign import call_function
from fewest.compiler.operations.members import compiled_method, users_method
from fewest.compiler.operations.operators import index_of, is_iterator, plain
from fewest.compiler.operations.sequences import item_at
from fewest.compiler.runtime.classes import Kind
from fewest.compiler.translation import set_order
from fewest.compiler.translation.branching import Arrival, meet, option_count, split
from fewest.compiler.translation.builder import FRAME_HEADER, Block
from fewest.compiler.translation.control import Variables, Walk
from fewest.compiler.translation.functions import (
    Callee,
    body_of,
    deeper,
    new_function,
    own_frame,
    specialise,
)
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import (
    STOP_ITERATION,
    Catcher,
    DeadEnd,
    Frame,
    OpenLoop,
    Translator,
)
from fewest.compiler.translation.types import (
    ANY,
    INT,
    Boxed,
    Local,
    Ref,
    Type,
    Value,
    constant,
    hint_of,
    leaves_of,
)
from fewest.compiler.translation.values import (
    OBJECT_SIZE,
    box,
    element_hint,
    fields,
    header,
    reified,
    restore,
    save,
    set_header,
    unbox,
)

FINISHED = -1  # a position of a generator, besides 0 and those of its yields
SHORT_RANGE = 1024
INDEXED = (Kind.STR, Kind.BYTES, Kind.TUPLE, Kind.LIST)


@dataclass
class Cursor:
    source: Type
    born: frozenset[Hashable]
    is_unordered: bool
    step: str | None = None  # of a range; "" if it is not a constant
    is_short: bool = True


@dataclass
class Generator:
    callee: Callee
    arguments: dict[int, Type]
    loops: tuple[OpenLoop, ...]
    born: frozenset[Hashable]
    was_advanced: bool = False


@operation("delegate")
@operation("iter")
def iterate(t: Translator, value: Value) -> Value:
    if is_iterator(value):
        return value
    if isinstance(value.type, Boxed):
        if option_count(value) > 1:
            return t.apply("iterate_any", value)
        return split(t, value, lambda each: iterate(t, each), lambda: t.apply("iterate_any", value))
    if value.is_constant and isinstance(value.constant, type) and issubclass(value.constant, Enum):
        value = constant(tuple(value.constant))
    if compiled_method(t, value.cls, "__iter__"):
        return call_special(t, "__iter__", value, [], lambda: call_function(t, iter, value))
    value = plain(t, value)
    if value.cls is not range and t.describe(value.cls).kind not in INDEXED:
        if users_method(t, value.cls, "__getitem__"):
            return t.apply("iterate_by_index", value)
        return call_function(t, iter, value)
    return cursor(t, value)


def cursor(t: Translator, source: Value, is_unordered: bool = False) -> Value:
    site = t.site("cursor")
    if t.facts.has(("escapes", site)):
        if is_unordered:
            set_order.require_order(t)
        return t.apply("iterate_on_heap", source)
    t.locals[site] = state = Cursor(source.type, set_order.birth(t), is_unordered)
    if source.cls is range:
        parts = fields(t, source)
        parts = [
            each
            if reified(t, each).type == INT
            else Value(INT, (index_of(t, each) or t.abandon(),))
            for each in parts
        ]
        state.step = reified(t, parts[2]).leaf if parts[2].is_constant else ""
        state.is_short = all(
            each.is_constant and abs(each.constant) <= SHORT_RANGE for each in parts
        )
        for name, each in zip(("next", "stop", "step"), parts, strict=True):
            save(t, (site, name), reified(t, each))
    else:
        save(t, (site, "next"), Value(INT, ("0",)))
        save(t, (site, "source"), source)
    return Value(Local(Cursor, site))


@operation("advance")
def advance(t: Translator, iterator: Value) -> Value:
    """The next item, or else StopIteration."""
    kind = iterator.type
    if isinstance(kind, Local):
        return (advance_cursor if kind.cls is Cursor else advance_inline)(t, kind.site)
    if isinstance(kind, Boxed):
        return split(
            t, iterator, lambda each: advance(t, each), lambda: advance_object(t, iterator)
        )
    return call_special(t, "__next__", iterator, [], lambda: advance_object(t, iterator))


def advance_cursor(t: Translator, site: Hashable) -> Value:
    b, state = t.b, t.locals[site]
    set_order.note_advance(t, state.born, state.is_unordered)
    if t.loops and t.loops[-1].is_advancing:
        t.loops[-1].is_short = state.is_short
    at = restore(t, (site, "next"), INT).leaf
    if state.step is None:
        source = restore(t, (site, "source"), state.source)
        count = length(t, source)
        is_over = "true" if count == constant(0) else b.compare("uge", at, reified(t, count).leaf)

        def finish() -> None:
            if not t.describe(source.cls).is_immutable:  # It stays ended, even if the list grows.
                save(t, (site, "next"), Value(INT, ("-1",)))
            t.throw(STOP_ITERATION)

        t.divert_if(is_over, finish)
        save(t, (site, "next"), Value(INT, (b.op(f"add nuw nsw i64 {at}, 1"),)))
        return item_at(t, source, at)
    stop, step = (
        restore(t, (site, "stop"), INT).leaf,
        state.step or restore(t, (site, "step"), INT).leaf,
    )
    is_over = b.select(
        b.compare("sgt", step, 0), b.compare("sge", at, stop), b.compare("sle", at, stop), "i1"
    )
    t.throw_if(is_over, STOP_ITERATION)
    following = (
        b.op(f"add nsw i64 {at}, {step}")
        if step in ("1", "-1")
        else b.intrinsic("sadd.sat.i64", "i64", f"i64 {at}", f"i64 {step}")
    )
    save(t, (site, "next"), Value(INT, (following,)))
    return Value(INT, (at,))


@operation("generator")
def make_generator(t: Translator, call: Value) -> Value:
    callee, variables = call.constant
    site = t.site(callee.code)
    is_recursive = any(frame.code is callee.code for frame in t.frames) and not callee.is_library
    if is_recursive or t.facts.has(("escapes", site)) or callee.code.co_name == "iterate_on_heap":
        return generator_on_heap(t, callee, variables, site)
    kinds = {register: each.type for register, each in variables.items()}
    t.locals[site] = Generator(callee, kinds, t.loops, set_order.birth(t))
    for register, each in variables.items():
        save(t, (site, 0, register), each)
    t.b.store("i64", 0, t.b.slot((site, "position")))
    return Value(Local(GeneratorType, site))


def resume(
    t: Translator,
    frame: Frame,
    key: Hashable,
    position: str,
    arguments: dict[int, Type],
    on_yield: list[Arrival],
) -> Block:
    """Writes a generator's body, behind a jump to where it left off. Returns its last block."""
    b, dispatch = t.b, t.b.block
    at = b.load("i64", position)
    starts, end = [b.new_block()], b.new_block()

    def suspend(value: Value, live: Variables) -> Variables:
        number = len(starts)
        inner = list(dropwhile(lambda loop: not loop.is_unordered, t.loops[outer_loops:]))
        frame.yields_unordered |= bool(inner)
        if not all(loop.is_short or loop.is_unordered for loop in inner):
            set_order.require_order(t)  # It may be endless, and `any` would try all its items.
        for register, each in live.items():
            save(t, (key, number, register), each)
        b.store("i64", number, position)
        on_yield.append((b.block, [value]))
        starts.append(b.new_block())
        b.enter(starts[-1])
        b.store("i64", FINISHED, position)
        return {
            register: restore(t, (key, number, register), each.type)
            for register, each in live.items()
        }

    outer_loops, catchers = len(t.loops), t.catchers
    b.enter(starts[0])
    b.store("i64", FINISHED, position)
    frame.variables = {
        register: restore(t, (key, 0, register), kind) for register, kind in arguments.items()
    }
    t.catchers = [*catchers, Catcher(None, True, t.loops)]  # Python turns it into a RuntimeError.
    for block, _ in Walk(t, frame, body_of(frame.code, frame.code.co_filename), suspend).run():
        b.block = block
        b.jump(end)
    t.catchers = catchers
    cases = " ".join(f"i64 {number}, label %{block.label}" for number, block in enumerate(starts))
    dispatch.terminator = f"switch i64 {at}, label %{end.label} [{cases}]"
    return end


def advance_inline(t: Translator, site: Hashable) -> Value:
    state: Generator = t.locals[site]
    if state.was_advanced:
        t.facts.set(("escapes", site))
        raise DeadEnd
    state.was_advanced = True
    callee, yields, loops = state.callee, list[Arrival](), t.loops
    frame = Frame(
        callee.code,
        callee.home,
        t.facts.sites.setdefault((site, "body"), len(t.facts.sites)),
        callee.is_library,
    )
    t.loops = state.loops  # What it makes may last longer than a turn of the loop that advances it.
    end = resume(t, frame, site, t.b.slot((site, "position")), state.arguments, yields)
    t.loops = loops
    set_order.note_advance(t, state.born, frame.yields_unordered)
    t.b.enter(end)
    with suppress(DeadEnd):
        t.throw(STOP_ITERATION)
    return meet(t, yields)[0]


def generator_on_heap(t: Translator, callee: Callee, variables: Variables, site: int) -> Value:
    """Its Object is followed by its position, and then its slots. The arguments come first."""
    key, arguments = specialise(t, callee, variables, site if callee.is_library else None)
    if ("generator", key) not in t.shared:
        t.shared["generator", key] = f"@g{len(t.shared)}"
        write_generator(
            t, key, callee, {register: each.type for register, each in arguments.items()}
        )
    b, name = t.b, t.shared["generator", key]
    address = t.native("allocate_3", b.load("i64", f"{name}.size"), 0, 0)
    set_header(t, address, header(t, GeneratorType), f"ptrtoint (ptr {name} to i64)")
    b.store("i64", 0, b.address(address, OBJECT_SIZE))
    leaves = [
        pair
        for each in arguments.values()
        for pair in zip(leaves_of(each.type), each.leaves, strict=True)
    ]
    for index, (kind, leaf) in enumerate(leaves):
        b.store(kind, leaf, b.address(address, FRAME_HEADER + 8 * index))
    return Value(Ref(GeneratorType, sites=frozenset({key}), born=set_order.birth(t)), (address,))


def write_generator(
    t: Translator, key: Hashable, callee: Callee, arguments: dict[int, Type]
) -> None:
    name, yields = t.shared["generator", key], list[Arrival]()
    with new_function(t, "%frame") as b:
        for register, kind in arguments.items():
            for index, each in enumerate(leaves_of(kind)):
                b.slot(((key, 0, register), index, each))
        frame = own_frame(t, key, callee, {})
        t.leave = lambda: setattr(b.block, "terminator", "ret i64 0")
        position = b.op(f"getelementptr i8, ptr %frame, i64 {OBJECT_SIZE}")
        resume(t, frame, key, position, arguments, yields).terminator = "ret i64 0"
        if frame.yields_unordered:
            set_order.require_order(t)
        for block, [value] in yields:
            b.enter(block)
            t.facts.learn((key, "element"), hint_of(value.type))
            with suppress(DeadEnd):
                word = box(t, value)
                b.block.terminator = f"ret i64 {word}"
        t.definitions.append(b.text(f"internal i64 {name}(ptr %rt, ptr %frame) noinline"))
        t.definitions.append(f"{name}.size = internal constant i64 {b.frame_size}")


def advance_object(t: Translator, iterator: Value) -> Value:
    """Of a generator on the heap, or of one of Python's own iterators."""
    word = next_word(t, iterator, "any_next")
    t.throw_if(t.b.compare("eq", word, 0), STOP_ITERATION)
    return unbox(t, word, element_hint(t, iterator.type) if iterator.cls is GeneratorType else ANY)


def next_word(t: Translator, iterator: Value, function: str, *more: str) -> str:
    set_order.note_advance(t, getattr(iterator.type, "born", None), False)
    with deeper(t, catches_stop_iteration=False):
        return t.native(function, box(t, iterator), *more)
