"""What of a Problem is to be compiled: its functions, and the values that they read."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dis import get_instructions
from functools import lru_cache
from inspect import ismodule
from types import CodeType, FunctionType, MethodType
from typing import Any, TypeAlias

import numpy

from fewest._system.errors import InputError
from fewest.search.problem import Problem, defines, replaced

METHODS = ("successors", "predecessors", "is_goal", "heuristic")
MAX_TUPLE = 1000  # items in all; numba takes no more
KNOWN_TO_NUMBA = ("numpy", "numba", "random", "math", "heapq", "operator")

# "int", "float", "bool", a tuple of Shapes, or an Array.
Shape: TypeAlias = Hashable


class Array(str):
    """The shape of an array: its dtype and its number of dimensions, as in "<i8 2"."""


class Program:
    """Programs with equal keys compile to the same code.

    Numbers and tuples of the class are `constants`, and are compiled in. Those of the instance, and
    all arrays, are `variables`: they lie in `words`, so that other instances share the code.
    """

    def __init__(self, problem: Problem[Any, Any], own: set[str]) -> None:
        self.problem, self.own = problem, own
        self.entries = [name for name in METHODS if defines(problem, name)]
        self.methods: dict[str, FunctionType] = {}
        self.constants: dict[str, object] = {}
        self.variables: dict[str, tuple[Shape, int]] = {}  # with its offset
        self.unusable: dict[str, object] = {}
        self.words, self.arrays = array("q", [0]), list[object]()
        self.functions: dict[FunctionType, None] = {}
        self.fingerprints: list[Hashable] = []
        if "successors" not in self.entries:
            raise InputError(f"{type(problem).__name__} needs a successors method.")
        for name in self.entries:
            self.add_attribute(name, ())
            if name not in self.methods:
                raise InputError(f"For jit, {name} must be an ordinary method; write it with def.")

    def key(self) -> Hashable:
        return tuple(self.entries), tuple(self.fingerprints), tuple(self.variables.items())

    def add_attribute(self, name: str, callers: tuple[FunctionType, ...]) -> None:
        if name in self.constants or name in self.variables or not hasattr(self.problem, name):
            return
        value = getattr(self.problem, name)
        owner = value.__self__ if isinstance(value, MethodType) else None
        if owner is self.problem or owner is type(self.problem):
            self.methods[name] = value.__func__
            self.fingerprints.append(name)
            self.add_function(value.__func__, callers)
            return
        words, shape = array("q"), None
        with suppress(TypeError, OverflowError):
            shape = flatten(value, words, self.arrays)
        is_fixed = name not in self.own and not has_array(shape)
        if shape is not None and not is_fixed and len(words) <= MAX_TUPLE:
            self.variables[name] = shape, len(self.words)
            self.words += words
        elif is_constant(value) and len(words) <= MAX_TUPLE:
            self.constants[name] = value
            self.fingerprints.append(name)
            self.add_value(value, callers)
        else:
            self.unusable[name] = value

    def add_function(self, function: FunctionType, callers: tuple[FunctionType, ...]) -> None:
        if function in callers:  # Compiled code would overflow its stack, and crash.
            raise InputError(
                f"jit cannot compile {function.__name__} ({place_of(function.__code__)}), which "
                "calls itself; write it as a loop."
            )
        self.fingerprints.append(function.__code__)
        if function in self.functions:
            return
        self.functions[function] = None
        callers = (*callers, function)
        self.add_value(function.__defaults__, callers)
        own_attributes, other_attributes, _ = names_in(function.__code__)
        for value in outer_values(function).values():
            self.add_value(value, callers)
            for name in other_attributes if is_users_module(value) else ():
                self.add_value(getattr(value, name, None), callers)
        for name in own_attributes:
            self.add_attribute(name, callers)

    def add_value(self, value: object, callers: tuple[FunctionType, ...]) -> None:
        if is_helper(value):
            self.add_function(value, callers)  # type: ignore[arg-type]
        else:
            self.fingerprints.append(fingerprint(value))


@lru_cache(maxsize=1024)
def names_in(code: CodeType) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    """The attributes that a function reads of its arguments, its other attributes, and globals."""
    found: tuple[dict[str, None], ...] = {}, {}, {}
    for part in parts_of(code):
        owner = ""
        for step in get_instructions(part):
            if step.opname in ("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR"):
                found[not ("FAST" in owner or "DEREF" in owner)][step.argval] = None
            elif step.opname == "LOAD_GLOBAL":
                found[2][step.argval] = None
            owner = owner if step.opname in ("EXTENDED_ARG", "COPY") else step.opname
    return tuple(found[0]), (*found[0], *found[1]), tuple(found[2])


def parts_of(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from parts_of(constant)


def outer_values(function: FunctionType) -> dict[str, Any]:
    """The globals that a function reads, and the variables of the functions around it."""
    space = function.__globals__
    values = {name: space[name] for name in names_in(function.__code__)[2] if name in space}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It has no value yet.
            values[name] = cell.cell_contents
    return values


def is_helper(value: object) -> bool:
    """A plain Python function, which has to be compiled too."""
    if not isinstance(value, FunctionType) or value is replaced:
        return False
    return (value.__module__ or "").partition(".")[0] not in KNOWN_TO_NUMBA


def is_users_module(value: Any) -> bool:
    return ismodule(value) and value.__name__.partition(".")[0] not in (*KNOWN_TO_NUMBA, "fewest")


def is_constant(value: object) -> bool:
    if type(value) is tuple:
        return all(map(is_constant, value))
    if isinstance(value, int) and not -(1 << 63) <= value < 1 << 63:
        return False
    return value is None or isinstance(value, int | float | str | numpy.generic | FunctionType)


def fingerprint(value: object) -> Hashable:
    if isinstance(value, numpy.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    if isinstance(value, tuple):
        return type(value).__name__, *map(fingerprint, value)
    return (type(value), value) if isinstance(value, Hashable) else type(value)


def flatten(value: object, words: array[int], arrays: list[object], nested: bool = False) -> Shape:
    """Appends a value as numba lays it out. `arrays` keeps those whose addresses it takes."""
    if isinstance(value, int | numpy.integer | numpy.bool_):
        words.append(int(value))
        return "bool" if isinstance(value, bool | numpy.bool_) and not nested else "int"
    if isinstance(value, float | numpy.floating):
        words.frombytes(struct.pack("d", value))
        return "float"
    if type(value) is tuple and value:
        return tuple(flatten(item, words, arrays, True) for item in value)
    if isinstance(value, numpy.ndarray) and value.ndim and value.dtype.kind in "biuf":
        value = numpy.ascontiguousarray(value, value.dtype.newbyteorder("="))
        arrays.append(value)
        no_owner = 0, 0  # so that nothing counts references to it
        words.extend((*no_owner, value.size, value.itemsize, value.ctypes.data))
        words.extend((*value.shape, *value.strides))
        return Array(f"{value.dtype.str} {value.ndim}")
    raise TypeError


def has_array(shape: Shape) -> bool:
    return any(map(has_array, shape)) if isinstance(shape, tuple) else isinstance(shape, Array)


def place_of(code: CodeType) -> str:
    return f"{code.co_filename}, line {code.co_firstlineno}"
