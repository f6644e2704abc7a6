"""How the runtime stores, compares and hashes the instances of each Python class."""

from __future__ import annotations

import dataclasses
import dis
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, Flag, IntEnum
from functools import cache, cached_property
from inspect import getattr_static
from threading import Lock
from types import FunctionType, GeneratorType, MemberDescriptorType, NoneType
from typing import Any, ClassVar

from fewest.compiler.origins import is_library
from fewest.compiler.runtime.explorations import FIELDS, HOME, add_fields, is_exploration

# These two follow csrc/runtime/values.h.
Kind = IntEnum(
    "Kind",
    "SMALL_INT BIG_INT BOXED_INT FLOAT COMPLEX FLOAT32 NONE STR BYTES TUPLE LIST SET DICT INSTANCE "
    "ARRAY GENERATOR OPAQUE",
    start=0,
)
Rule = IntEnum("Rule", "REFUSED BY_IDENTITY BY_FIELDS BY_FIRST_FIELD BY_METHOD IN_PYTHON", start=0)
MOST_FIELDS, MOST_CLASSES = 64, 1024


class Opaque:
    """Stands for the class of a value, such as a NaN, that stays in Python unlike its kin."""


class Structure:
    """The base of the compiler's own records, such as a closure or a bound method."""

    fields: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def rebuild(cls, *values: Any) -> Any:
        """The Python object that a record with these values stands for."""
        raise TypeError(f"Python has no form of a compiled {cls.__name__}.")


class Array:
    """The base of a class for each number type and number of dimensions of numpy's arrays."""

    dtype: ClassVar[Any]
    dimensions: ClassVar[int]


@cache
def array_class(dtype: Any, dimensions: int) -> type[Array]:
    return type("ndarray", (Array,), {"dtype": dtype, "dimensions": dimensions})


# fmt: off
BUILT_IN: dict[type, Kind] = {
    NoneType: Kind.NONE, bool: Kind.BOXED_INT, int: Kind.BIG_INT, float: Kind.FLOAT,
    complex: Kind.COMPLEX, str: Kind.STR, bytes: Kind.BYTES, bytearray: Kind.BYTES,
    tuple: Kind.TUPLE, list: Kind.LIST, set: Kind.SET, frozenset: Kind.SET, dict: Kind.DICT,
    GeneratorType: Kind.GENERATOR, Opaque: Kind.OPAQUE,
    deque: Kind.LIST, defaultdict: Kind.DICT, Counter: Kind.DICT,
}
# fmt: on
# A NamedTuple that has one of these is not treated as a tuple.
TUPLE_METHODS = [name for name in vars(tuple) if name not in ("__new__", "__repr__", "__doc__")]


@dataclass(frozen=True)
class Description:
    """What the runtime knows of a class. `compared` and `hashed` have a bit for each field."""

    number: int
    cls: type
    kind: Kind
    equality: Rule = Rule.BY_FIELDS
    hashing: Rule = Rule.BY_FIELDS
    is_immutable: bool = True
    fields: tuple[str, ...] = ()
    compared: int = 0
    hashed: int = 0
    is_ordered: bool = False

    @property
    def item_size(self) -> int:
        """The bytes of an item of an array. For one of numpy's scalars, 0 if it is a bool."""
        if self.kind == Kind.ARRAY:
            return int(self.cls.dtype.itemsize)  # type: ignore[attr-defined]
        return int("bool" not in self.cls.__name__)

    def can_hold(self, attributes: Iterable[str]) -> bool:
        """Whether compiled code would see an instance rightly that has these attributes."""
        for name in set(attributes) - set(self.fields) if not issubclass(self.cls, Enum) else ():
            member = getattr_static(self.cls, name, self)
            if not isinstance(member, cached_property) and (
                member is not self or not self.has_identity
            ):
                return False
        return True

    @property
    def is_record(self) -> bool:
        """Whether it is a NamedTuple or a frozen dataclass."""
        is_dataclass = dataclasses.is_dataclass(self.cls) and not self.has_identity
        return bool(self.fields) and self.is_immutable and (self.kind == Kind.TUPLE or is_dataclass)

    @property
    def has_identity(self) -> bool:
        """Whether an instance that Python has made must stay that very object."""
        return (
            self.kind == Kind.OPAQUE
            or self.equality == Rule.BY_IDENTITY
            or issubclass(self.cls, Enum)
            or is_exploration(self.cls)
        )


class Classes:
    """Numbers and describes the classes that a program meets. Searches may add to it."""

    def __init__(self, own_package: str) -> None:
        self.own_package, self.adding = own_package, Lock()
        self.known: dict[type, Description] = {}
        self.in_order: list[Description] = []
        for cls in BUILT_IN:
            self.describe(cls)

    def of(self, value: Any) -> Description:
        cls = type(value)
        if cls.__name__ == "ndarray" and cls.__module__ == "numpy":
            if value.ndim and value.dtype.isnative and value.dtype.kind in "biufc":
                cls = array_class(value.dtype, value.ndim)
        elif (
            cls is GeneratorType
            or (cls is deque and value.maxlen is not None)
            or (cls.__name__ in ("float", "complex", "float64", "float32") and value != value)
        ):
            cls = Opaque
        elif is_exploration(cls):
            add_fields(value)
        return self.known.get(cls) or self.describe(cls, value)

    def describe(self, cls: type, example: object = None) -> Description:
        if cls not in self.known:
            traits = self.traits(cls, example)
            with self.adding:
                if len(self.in_order) < MOST_CLASSES and cls not in self.known:
                    self.in_order.append(Description(len(self.in_order), cls, **traits))
                    self.known[cls] = self.in_order[-1]
        return self.known.get(cls) or self.known[Opaque]

    def is_users(self, thing: Any) -> bool:
        """Whether a class or a function was written by the user."""
        return not is_library(thing.__module__, self.own_package) and thing.__module__ != HOME

    def traits(self, cls: type, example: object) -> dict[str, Any]:
        in_python = {"equality": Rule.IN_PYTHON, "hashing": Rule.IN_PYTHON}
        if cls is GeneratorType:
            return {
                "kind": Kind.GENERATOR,
                "equality": Rule.BY_IDENTITY,
                "hashing": Rule.BY_IDENTITY,
            }
        if cls in BUILT_IN and cls is not Opaque:
            mutable: dict[str, Any] = (
                {"hashing": Rule.REFUSED, "is_immutable": False} if cls.__hash__ is None else {}
            )
            return {
                "kind": BUILT_IN[cls],
                **mutable,
                **({"equality": Rule.IN_PYTHON} if cls is Counter else {}),
            }
        if cls in (range, slice) or issubclass(cls, Structure):
            fields = getattr(cls, "fields", ("start", "stop", "step"))
            is_immutable = getattr(cls, "is_immutable", True)
            return {
                "kind": Kind.INSTANCE,
                "fields": fields,
                "is_immutable": is_immutable,
                **in_python,
            }
        if is_exploration(cls):
            return {"kind": Kind.INSTANCE, "fields": FIELDS, **in_python}
        if issubclass(cls, Array):
            return {"kind": Kind.ARRAY, "is_immutable": False, **in_python}
        if cls.__module__ == "numpy" and (kind := numpy_kind(cls)) != Kind.OPAQUE:
            return {"kind": kind, **(in_python if kind == Kind.FLOAT32 else {})}
        if (
            issubclass(cls, tuple)
            and hasattr(cls, "_fields")
            and behaves_as(cls, tuple, TUPLE_METHODS)
        ):
            return {"kind": Kind.TUPLE, "fields": cls._fields}
        if issubclass(cls, Enum) and (traits := enum_traits(cls)):
            return traits
        bases = [base for base in cls.__mro__[:-1] if base.__module__ not in ("typing", "abc")]
        has_hooks = hasattr(cls, "__getattr__") or behaves_otherwise(cls, "__getattribute__")
        if cls is not Opaque and bases and all(map(self.is_users, bases)) and not has_hooks:
            traits = instance_traits(cls, example)
            if len(traits["fields"]) <= MOST_FIELDS:
                return traits
        return {"kind": Kind.OPAQUE, **in_python}


def numpy_kind(cls: type) -> Kind:
    name = cls.__name__.removeprefix("u").rstrip("_")
    if name in ("bool", "int8", "int16", "int32", "int64") and cls.__name__ != "uint64":
        return Kind.BOXED_INT
    return {"float64": Kind.FLOAT, "float32": Kind.FLOAT32}.get(name, Kind.OPAQUE)


def behaves_as(cls: type, base: type, names: list[str]) -> bool:
    return all(
        getattr_static(cls, name) is getattr_static(base, name)
        for name in names
        if name != "__getnewargs__" and name != "__class_getitem__"
    )


def behaves_otherwise(cls: type, name: str) -> bool:
    return getattr(cls, name) is not getattr(object, name)


def is_generated(function: Any) -> bool:
    """Whether `dataclass` or `namedtuple` wrote this method."""
    code = getattr(function, "__code__", None)
    return bool(
        code
        and code.co_filename == "<string>"
        and ("__create_fn__" in code.co_qualname or function.__globals__.get("_tuple_new"))
    )


def enum_traits(cls: Any) -> dict[str, Any] | None:
    names = dict.fromkeys(name for member in cls for name in vars(member))
    own = [name for name in names if not name.startswith("__") and name[0] + name[-1] != "__"]
    traits = {"kind": Kind.INSTANCE, "fields": ("_value_", "_name_", *own)}
    compared = ["__eq__", "__ne__", "__hash__"]
    for base in (int, str):
        if issubclass(cls, base) and not issubclass(cls, Flag):
            if not behaves_as(cls, base, [*compared, "__lt__", "__le__", "__gt__", "__ge__"]):
                return None
            if any(type(member.value) is not base or member != member.value for member in cls):
                return None
            return traits | {"equality": Rule.BY_FIRST_FIELD, "hashing": Rule.BY_FIRST_FIELD}
    if not behaves_as(cls, Enum, compared):
        return None
    return traits | {"equality": Rule.BY_IDENTITY, "hashing": Rule.BY_IDENTITY}


def instance_traits(cls: Any, example: object) -> dict[str, Any]:
    declared = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    fields = tuple(
        dict.fromkeys([*(each.name for each in declared), *attribute_names(cls, example)])
    )

    def rule_and_fields(method: str) -> tuple[Rule, int]:
        function = getattr(cls, method)
        if function is None or not behaves_otherwise(cls, method):
            return Rule.REFUSED if function is None else Rule.BY_IDENTITY, 0
        if not is_generated(function):
            return Rule.BY_METHOD, 0
        owner = next(base for base in cls.__mro__ if method in vars(base))
        return Rule.BY_FIELDS, sum(
            1 << fields.index(each.name)
            for each in dataclasses.fields(owner)
            if (each.compare if method != "__hash__" or each.hash is None else each.hash)
        )

    (equality, compared), (hashing, hashed) = map(rule_and_fields, ("__eq__", "__hash__"))
    if behaves_otherwise(cls, "__ne__"):
        equality = Rule.IN_PYTHON
    orders = [rule_and_fields(name) for name in ("__lt__", "__le__", "__gt__", "__ge__")]
    is_frozen = (
        bool(declared) and "__dataclass_params__" in vars(cls) and cls.__dataclass_params__.frozen
    )
    return {
        "kind": Kind.INSTANCE,
        "equality": equality,
        "hashing": hashing,
        "fields": fields,
        "compared": compared,
        "hashed": hashed,
        "is_ordered": equality == Rule.BY_FIELDS and set(orders) == {(Rule.BY_FIELDS, compared)},
        "is_immutable": is_frozen and equality != Rule.BY_IDENTITY and len(fields) == len(declared),
    }


def attribute_names(cls: type, example: object) -> list[str]:
    """Those that an example has, the slots, and those that the methods assign to."""
    names = list(getattr(example, "__dict__", ()))
    has_defaults = cls.__setattr__ is object.__setattr__  # type: ignore[comparison-overlap]
    for name, member in [pair for base in cls.__mro__ for pair in vars(base).items()]:
        member = getattr(member, "fset", None) or getattr(member, "__func__", member)
        if isinstance(member, MemberDescriptorType) and not name.startswith("__"):
            names.append(name)
        elif has_defaults and not name.startswith("_") and not hasattr(type(member), "__get__"):
            names.append(name)  # An instance may have its own.
        elif isinstance(member, FunctionType) and not is_generated(member):
            steps = list(dis.get_instructions(member))
            names += [step.argval for step in steps if step.opname == "STORE_ATTR"]
            if "__setattr__" in member.__code__.co_names:
                names += [
                    each
                    for each in member.__code__.co_consts
                    if type(each) is str and each.isidentifier()
                ]
    return [
        name
        for name in names
        if not isinstance(getattr_static(cls, name, None), property | cached_property)
    ]
