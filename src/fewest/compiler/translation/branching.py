"""Paths that part and meet again within one operation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from fewest.compiler.runtime.operations import Reason
from fewest.compiler.translation.builder import Block
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import DeadEnd, Translator
from fewest.compiler.translation.types import (
    NONE,
    UNBOUND,
    Boxed,
    Const,
    Maybe,
    Ref,
    Type,
    Value,
    join_all,
    leaves_of,
)
from fewest.compiler.translation.values import coerce, expected, is_a, unchecked

Arrival = tuple[Block, Sequence[Value]]  # an open block, and the values that it brings
Action = Callable[[], Value]


def meet(t: Translator, arrivals: Sequence[Arrival]) -> Sequence[Value]:
    """Joins some paths into a new block, and returns the values there."""
    b = t.b
    if not arrivals:
        raise DeadEnd
    if len(arrivals) == 1:
        if b.block is not arrivals[0][0]:
            b.enter(arrivals[0][0])
        return arrivals[0][1]
    columns = list(zip(*(values for _, values in arrivals), strict=True))
    kinds = [join_all(value.type for value in column) for column in columns]
    target, converted = b.new_block(), []
    for block, values in arrivals:
        b.enter(block)
        with suppress(DeadEnd):
            leaves = [
                coerce(t, value, kind).leaves for value, kind in zip(values, kinds, strict=True)
            ]
            converted.append((b.block, leaves))
            b.jump(target)
    if not converted:
        raise DeadEnd
    b.enter(target)
    result = []
    for column, kind in enumerate(kinds):
        names = []
        for index, leaf_type in enumerate(leaves_of(kind)):
            incoming = [(leaves[column][index], block) for block, leaves in converted]
            if len({leaf for leaf, _ in incoming}) == 1:
                names.append(incoming[0][0])
            else:
                phi = b.phi(target, leaf_type)
                phi.incoming = incoming
                names.append(phi.name)
        result.append(Value(kind, tuple(names)))
    return result


def first_of(
    t: Translator,
    cases: Iterable[tuple[Callable[[], str], Action]],
    otherwise: Action,
    is_likely: bool = False,
) -> Value:
    """The result of the action of the first case whose condition holds."""
    arrivals: list[Arrival] = []
    known = t.b.known

    def arrive(action: Action) -> None:
        value = action()
        arrivals.append((t.b.block, [value]))

    before = dict(known)
    with suppress(DeadEnd):
        for condition, action in cases:
            t.divert_if(condition(), lambda action=action: arrive(action), is_likely)  # type: ignore[misc]
        arrive(otherwise)
    [result] = meet(t, arrivals)
    before.pop("stop", None)
    t.b.known = before  # What was known before the paths parted still is.
    return result


def choose(
    t: Translator, condition: str, yes: Action, no: Action, is_likely: bool = False
) -> Value:
    return first_of(t, [(lambda: condition, yes)], no, is_likely)


def sorted_options(options: Iterable[Type]) -> list[Type]:
    """In an order that is the same in every pass."""
    return sorted(
        options,
        key=lambda option: (
            option.cls.__name__,
            isinstance(option, Ref),
            id(option.value if isinstance(option, Const) else option.cls),
        ),
    )


def split(
    t: Translator,
    value: Value,
    action: Callable[[Value], Value],
    otherwise: Action,
    candidates: Iterable[Type] = (),
) -> Value:
    """Does an action for each type that a word is expected to have. If nothing is expected, it
    tries the candidates, and then does `otherwise`."""
    assert isinstance(value.type, Boxed)
    lesson, options = expected(t, value.type)
    word = value.leaf

    def case(option: Type) -> tuple[Callable[[], str], Action]:
        return lambda: is_a(t, word, option), lambda: action(unchecked(t, word, option))

    if options is None:
        return first_of(t, map(case, candidates), otherwise)
    return first_of(
        t, map(case, sorted_options(options)), lambda: t.abandon(Reason.WRONG_GUESS, lesson, word)
    )


def option_count(value: Value) -> int:
    """How many paths `split` would write, not counting one for None. If it is unknown, many."""
    if not isinstance(value.type, Boxed):
        return 1
    return 99 if value.type.options is None else len(value.type.options - {NONE.type})


@operation("convert_if_bound")
def convert_if_bound(t: Translator, variable: Value, target: Value) -> Value:
    assert isinstance(variable.type, Maybe)
    inner = Value(variable.type.inner, variable.leaves[1:])
    unbound = Value(UNBOUND, ("false", "undef"))
    return choose(
        t,
        variable.leaf,
        lambda: coerce(t, inner, target.constant),
        lambda: coerce(t, unbound, target.constant),
    )
