"""Calls that go to Python, one at a time, because they have no compiled version."""

from __future__ import annotations

import warnings
from types import FunctionType, MethodType
from typing import Any

from fewest.compiler.origins import is_impure, is_pure, module_of
from fewest.compiler.runtime.classes import Array, Kind
from fewest.compiler.runtime.operations import OPERATION_NUMBERS, call_method, call_starred
from fewest.compiler.translation import set_order
from fewest.compiler.translation.functions import Arguments
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    ANY,
    NEVER,
    NONE,
    STR,
    Const,
    Ref,
    Scalar,
    Type,
    Value,
    constant,
    options_of,
    record,
)
from fewest.compiler.translation.values import box, element_hint, make_tuple, unbox


def refuse_impure(t: Translator, thing: Any) -> None:
    if is_impure(thing):
        name = getattr(thing, "__qualname__", None) or type(thing).__name__
        module = module_of(thing).lstrip("_")
        name = name if module == "builtins" else f"{module}.{name}"
        t.refuse(f"it uses {name}, which has an effect or gives changing results")


def call_python(
    t: Translator, function: Value, arguments: Arguments, pure: bool | None = None
) -> Value:
    """The results of a pure function are remembered."""
    if function.is_constant:
        refuse_impure(t, function.constant)
    if pure is None:
        pure = function.is_constant and is_pure(function.constant)
    given, names = [*arguments.positional, *arguments.named.values()], tuple(arguments.named)
    if arguments.more or arguments.more_named:
        given = [
            function,
            constant(names),
            make_tuple(t, given),
            arguments.more or constant(()),
            arguments.more_named or NONE,
        ]
        function, names = constant(call_starred), ()
    hint = trial(t, function, given, names) if pure else ANY
    if not pure or any(may_change(t, each) for each in given):
        set_order.note_change(t, None)
    can_catch = t.can_catch()
    callee = record(tuple, [function, constant(names), constant(can_catch)])
    if function.is_constant and not isinstance(function.constant, FunctionType | MethodType):
        callee = constant(
            (function.constant, names, can_catch)
        )  # It is the same for every instance.
    words = box(t, callee), box(t, make_tuple(t, given))
    word = (
        t.native("call_pure", *words)
        if pure
        else t.native("ask_python", OPERATION_NUMBERS["call"], *words)
    )
    if can_catch:
        t.pass_on_exception()
    return unbox(t, word, hint)


def may_change(t: Translator, argument: Value) -> bool:
    """Whether Python may change an argument itself, and not only a copy of it."""
    options = options_of(argument.type)
    if argument.is_constant or options is None:
        return options is None
    shared = [each for each in options if t.describe(each.cls).kind in (Kind.OPAQUE, Kind.ARRAY)]
    return any(
        not issubclass(each.cls, Array) or not getattr(each, "is_outside", False) for each in shared
    )


def call_function(t: Translator, function: Any, *arguments: Value) -> Value:
    """For an operator or a builtin, which is as pure as its arguments are."""
    for argument in arguments:
        if argument.cls and t.describe(argument.cls).kind == Kind.OPAQUE:
            refuse_impure(t, argument.cls)
    return call_python(t, constant(function), Arguments(list(arguments), {}), pure=True)


def call_method_in_python(t: Translator, receiver: Value, name: str, arguments: Arguments) -> Value:
    if receiver.cls and t.describe(receiver.cls).kind == Kind.OPAQUE:
        refuse_impure(t, receiver.cls)
    return call_python(
        t, constant(call_method), arguments.after(constant(name)).after(receiver), pure=True
    )


def trial(t: Translator, function: Value, given: list[Value], names: tuple[str, ...]) -> Type:
    """A hint for the result of a pure call, from making it with examples of its arguments."""
    try:
        with warnings.catch_warnings(action="ignore"):
            examples = [example(t, each.type) for each in given]
            split = len(examples) - len(names)
            result = function.constant(
                *examples[:split], **dict(zip(names, examples[split:], strict=True))
            )
    except Exception:  # The examples need not suit it. An array is worth a build to find its type.
        is_numpy = module_of(function.constant).startswith("numpy")
        return (
            NEVER
            if is_numpy or any(each.cls and issubclass(each.cls, Array) for each in given)
            else ANY
        )
    if isinstance(result, str):
        return STR
    if type(result) is list and result and all(type(each) is str for each in result):
        return Ref(list, STR)
    may_vary = (
        isinstance(result, tuple | list | set | frozenset | dict)
        or result is None
        or callable(result)
    )
    return ANY if may_vary else t.facts.hint_for([result])


def example(t: Translator, kind: Type) -> Any:
    if isinstance(kind, Const):
        if t.facts.classes.of(kind.value).has_identity and not is_pure(kind.value):
            raise ValueError("The user's own objects are not used in a trial.")
        return kind.value
    kind, *_ = sorted(options_of(kind) or (), key=lambda option: option.cls is type(None))
    cls = kind.cls
    if isinstance(kind, Const):
        return example(t, kind)
    if isinstance(kind, Scalar) or cls in (int, str):
        return cls(2)
    if issubclass(cls, Array):
        import numpy

        return numpy.ones((2,) * cls.dimensions, cls.dtype)
    if (items := getattr(kind, "items", None)) is not None:
        return tuple(example(t, item) for item in items)
    if cls in (tuple, list, set, frozenset, bytes, bytearray):
        return cls([example(t, element_hint(t, kind))] * 2)
    raise ValueError("It has no example.")
