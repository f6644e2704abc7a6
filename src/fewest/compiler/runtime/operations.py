"""What the runtime asks of Python, when it has no compiled way to do something."""

import operator
from collections.abc import Callable, Iterator
from enum import IntEnum
from itertools import islice
from numbers import Number
from typing import Any

# Why a call of compiled code was abandoned, as in csrc/runtime/values.h.
Reason = IntEnum(
    "Reason",
    "FINISHED PYTHON_RAISES WRONG_GUESS INT_OVERFLOW NEEDS_SET_ORDER WRITES_FROZEN TOO_LARGE "
    "RARE_CASE INTERRUPTED",
    start=0,
)

# Each operator's symbol, and its name in `operator` and in the special methods.
# fmt: off
ARITHMETIC = {
    "+": "add", "-": "sub", "*": "mul", "//": "floordiv", "%": "mod", "/": "truediv", "**": "pow",
    "<<": "lshift", ">>": "rshift", "&": "and", "|": "or", "^": "xor", "@": "matmul",
}
# fmt: on
COMPARISONS = {"<": "lt", "<=": "le", "==": "eq", "!=": "ne", ">": "gt", ">=": "ge"}


def hashed_as(value: Any) -> object:
    """The built-in number that a value such as a Fraction is equal to, or None."""
    kinds: tuple[Any, ...] = (int, float, complex)
    if issubclass(type(value), Number):
        for kind in kinds:
            try:
                if (number := kind(value.real if kind is not complex else value)) == value:
                    return number
            except (ArithmeticError, TypeError, ValueError):
                pass
    return None


def real(value: Any) -> int | float:
    """A cost or an estimate, as an int if it is a whole type of number."""
    return operator.index(value) if hasattr(value, "__index__") else value.__float__()


def next_in_tuple(iterator: Iterator[Any]) -> tuple[Any, ...]:
    return tuple(islice(iterator, 1)) if hasattr(iterator, "__next__") else next(iterator)


def sorted_positions(keys: list[Any], reverse: bool) -> list[int]:
    return sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)


def call(callee: tuple[Any, tuple[str, ...], bool], arguments: tuple[Any, ...]) -> Any:
    """`callee` has the function, the names of the last arguments, and a flag for the heap."""
    function, names, _ = callee
    split = len(arguments) - len(names)
    return function(*arguments[:split], **dict(zip(names, arguments[split:], strict=True)))


def call_starred(
    function: Any, names: tuple[str, ...], given: tuple[Any, ...], more: Any, more_named: Any
) -> Any:
    split = len(given) - len(names)
    named = dict(zip(names, given[split:], strict=True))
    return function(*given[:split], *more, **named, **more_named or {})


def call_method(receiver: Any, name: str, /, *arguments: Any, **named: Any) -> Any:
    return getattr(receiver, name)(*arguments, **named)


def keep(value: object) -> None:
    """The heap holds on to the value instead."""


# In the order of `enum Operation`.
OPERATIONS: dict[str, Callable[..., Any]] = {
    **{
        symbol: getattr(operator, f"__{name}__")
        for symbol, name in (ARITHMETIC | COMPARISONS).items()
    },
    "item": operator.getitem,
    "contains": operator.contains,
    "truth": bool,
    "length": len,
    "hash": hash,
    "hashed_as": hashed_as,
    "real": real,
    "iterate": iter,
    "next": next_in_tuple,
    "sort": sorted_positions,
    "call": call,
    "keep": keep,
    "add_default": operator.getitem,
    **{f"{symbol}=": getattr(operator, f"__i{name}__") for symbol, name in ARITHMETIC.items()},
}
OPERATION_NUMBERS = {name: number for number, name in enumerate(OPERATIONS)}
