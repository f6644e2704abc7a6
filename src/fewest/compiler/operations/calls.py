"""Calls of functions, methods and classes."""

from __future__ import annotations

import dataclasses
from enum import Enum
from functools import cache, partial
from types import FunctionType, MethodType
from typing import Any, ClassVar

from fewest.compiler.operations.foreign import call_method_in_python, call_python
from fewest.compiler.operations.members import (
    Bound,
    Closure,
    Method,
    compiled_method,
    is_users_function,
    library_entry,
    member_of,
    users_method,
)
from fewest.compiler.operations.variables import new_exception
from fewest.compiler.runtime.classes import Kind, Structure, behaves_otherwise, is_generated
from fewest.compiler.translation import set_order
from fewest.compiler.translation.branching import Action, choose, split
from fewest.compiler.translation.externals import (
    ABSENT,
    Reader,
    read_attribute,
    read_closure,
    read_default,
)
from fewest.compiler.translation.functions import NOT_IMPLEMENTED, Arguments, Callee, bind, invoke
from fewest.compiler.translation.registry import FUNCTIONS, Intrinsic, operation
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    ANY,
    BIG,
    INT,
    NONE,
    Boxed,
    Ref,
    Type,
    Value,
    constant,
    hint_of,
    record,
)
from fewest.compiler.translation.values import (
    box,
    fields,
    fixed_length,
    new_object,
    read,
    unbox,
)

CACHED = type(cache(len))


class Partial(Structure):
    """What functools.partial returns. A subclass has the names of its last arguments."""

    names: ClassVar[tuple[str, ...]]

    @classmethod
    def rebuild(cls, *values: Any) -> Any:
        count = len(values) - len(cls.names)
        return partial(
            values[0], *values[1:count], **dict(zip(cls.names, values[count:], strict=True))
        )


@operation("call")
def call_plainly(t: Translator, function: Value, *given: Value, emitting: bool = False) -> Value:
    """The last of `given` has the names of those before it that are passed by name."""
    values, names = list(given[:-1]), given[-1]
    split_at = len(values) - len(names.constant)
    arguments = Arguments(
        values[:split_at], dict(zip(names.constant, values[split_at:], strict=True))
    )
    return call(t, function, arguments, emitting)


@operation("emitting_call")
def emitting_call(t: Translator, function: Value, *given: Value) -> Value:
    return call_plainly(t, function, *given, emitting=True)


@operation("call_starred")
def call_starred(
    t: Translator, function: Value, positional: Value, named: Value | None = None
) -> Value:
    return call(t, function, dataclasses.replace(starred(t, positional), more_named=named))


@operation("call_starred_with_names")
def call_starred_with_names(
    t: Translator, function: Value, positional: Value, values: Value, names: Value
) -> Value:
    named = dict(zip(names.constant, values.items, strict=True))
    return call(t, function, dataclasses.replace(starred(t, positional), named=named))


def starred(t: Translator, positional: Value) -> Arguments:
    if fixed_length(t, positional) is None:
        positional = t.apply("to_tuple", positional)
    if fixed_length(t, positional) is None:
        return Arguments([], {}, positional)
    return Arguments(fields(t, positional), {})


def call(t: Translator, function: Value, arguments: Arguments, emitting: bool = False) -> Value:
    cls = function.cls

    def in_python() -> Value:
        return call_python(t, function, arguments)

    if isinstance(function.type, Boxed):
        return split(t, function, lambda each: call(t, each, arguments, emitting), in_python)
    if function.is_constant:
        return call_constant(t, function.constant, arguments, in_python, emitting)
    if issubclass(cls, Closure):
        defaults, named_defaults, *cells = fields(t, function)

        def default(key: int | str) -> Value | None:
            if isinstance(key, str):
                return (
                    None
                    if named_defaults == NONE
                    else t.apply("item", named_defaults, constant(key))
                )
            return fields(t, defaults)[key] if -key <= (fixed_length(t, defaults) or 0) else None

        return call_callee(
            t, Callee(cls.code, cls.home, cells, default), arguments, in_python, emitting
        )
    if cls is Bound:
        target, receiver = fields(t, function)
        return call(t, target, arguments.after(receiver), emitting)
    if issubclass(cls, Method):
        return call_method(t, fields(t, function)[0], cls.name, arguments, emitting)
    if issubclass(cls, Partial):
        target, *given = fields(t, function)
        return call_partial(t, target, given, cls.names, arguments)
    if method := users_method(t, cls, "__call__"):
        return call(t, method, arguments.after(function), emitting)
    return in_python()


def call_partial(
    t: Translator, target: Value, given: list[Value], names: tuple[str, ...], arguments: Arguments
) -> Value:
    count = len(given) - len(names)
    named = dict(zip(names, given[count:], strict=True)) | arguments.named
    return call(
        t,
        target,
        dataclasses.replace(
            arguments, positional=given[:count] + arguments.positional, named=named
        ),
    )


def call_constant(
    t: Translator, function: Any, arguments: Arguments, in_python: Action, emitting: bool = False
) -> Value:
    if id(function) in FUNCTIONS:
        return call_entry(t, FUNCTIONS[id(function)], arguments, in_python)
    if isinstance(function, Intrinsic):
        return call_entry(t, function, arguments, lambda: NOT_IMPLEMENTED)
    if is_users_function(t, function):
        return call_callee(t, callee_of(t, function), arguments, in_python, emitting)
    if isinstance(function, MethodType):
        target, receiver = (part(t, function, name) for name in ("__func__", "__self__"))
        if target.is_constant and (
            is_users_function(t, target.constant) or isinstance(target.constant, CACHED)
        ):
            return call(t, target, arguments.after(receiver), emitting)
    if isinstance(function, CACHED):
        return call_cached(t, part(t, function, "__wrapped__"), arguments) or in_python()
    if type(function) is partial:
        given = [
            *fields(t, part(t, function, "args")),
            *(
                t.apply("item", part(t, function, "keywords"), constant(name))
                for name in function.keywords
            ),
        ]
        return call_partial(
            t, part(t, function, "func"), given, tuple(function.keywords), arguments
        )
    if isinstance(function, type):
        return instantiate(t, function, arguments, in_python)
    owner, name = getattr(function, "__objclass__", None), getattr(function, "__name__", "")
    if owner and arguments.positional and arguments.positional[0].cls is owner:  # as in str.upper
        receiver, *rest = arguments.positional
        return call_method(t, receiver, name, dataclasses.replace(arguments, positional=rest))
    owner = getattr(function, "__self__", None)
    if isinstance(owner, type) and (entry := library_entry(owner, name)):  # as in dict.fromkeys
        return call_entry(t, entry.constant, arguments.after(constant(owner)), in_python)
    if not isinstance(owner, type) and library_entry(type(owner), name):  # as in WALLS.get
        return call_method(t, part(t, function, "__self__"), name, arguments)
    if method := compiled_method(t, type(function), "__call__"):
        return call_entry(t, method.constant, arguments.after(constant(function)), in_python)
    return in_python()


def part(t: Translator, owner: Any, name: str) -> Value:
    return read(t, owner, read_attribute, name) or t.fail(AttributeError)


def callee_of(t: Translator, function: FunctionType) -> Callee:
    def find(reader: Reader, key: Any) -> Value | None:
        if not callee.is_library:
            return read(t, function, reader, key)
        return None if (found := reader(function, key)) is ABSENT else constant(found)

    callee = Callee(function.__code__, function, [], partial(find, read_default))
    find(read_attribute, "__code__")  # Reloading a module in a notebook replaces it.
    callee.cells = [find(read_closure, at) or NONE for at in range(len(function.__closure__ or ()))]
    return callee


def call_callee(
    t: Translator, callee: Callee, arguments: Arguments, in_python: Action, emitting: bool
) -> Value:
    variables = bind(t, callee, arguments)
    return in_python() if variables is None else invoke(t, callee, variables, emitting=emitting)


def call_entry(t: Translator, entry: Any, arguments: Arguments, fallback: Action) -> Value:
    """Calls an entry of the registry, or a special method. Either may decline."""
    if not isinstance(entry, Intrinsic):
        callee = callee_of(t, entry)
        variables = bind(t, callee, arguments)
        return fallback() if variables is None else invoke(t, callee, variables, fallback)
    if entry.takes_arguments:
        result = entry.write(t, arguments)
    elif entry.accepts(arguments):
        result = entry.write(t, *arguments.positional)
    else:
        result = NOT_IMPLEMENTED
    return fallback() if result == NOT_IMPLEMENTED else result


def call_special(
    t: Translator, name: str, receiver: Value, others: list[Value], fallback: Action
) -> Value:
    """Calls a method such as __len__, if the receiver's class has a compiled one."""
    method = compiled_method(t, receiver.cls, name)
    if method is None:
        return fallback()
    return call_entry(t, method.constant, Arguments([receiver, *others], {}), fallback)


def candidates(t: Translator, name: str) -> list[Type]:
    """The classes met so far that have an attribute, for a value of which nothing is known."""
    found: list[Type] = [INT, BIG] if library_entry(int, name) else []
    found += [
        Ref(cls, ANY, ANY)
        for cls in (str, tuple, list, set, frozenset, dict)
        if library_entry(cls, name)
    ]
    for each in list(t.facts.classes.in_order):
        is_users = (
            each.fields
            and t.facts.classes.is_users(each.cls)
            and not issubclass(each.cls, Structure)
        )
        if name in each.fields or (is_users and hasattr(each.cls, name)):
            found.append(Ref(each.cls))
    return found


def call_method(
    t: Translator, receiver: Value, name: str, arguments: Arguments, emitting: bool = False
) -> Value:
    def in_python() -> Value:
        return call_method_in_python(t, receiver, name, arguments)

    if isinstance(receiver.type, Boxed):
        return split(
            t,
            receiver,
            lambda each: call_method(t, each, name, arguments, emitting),
            in_python,
            candidates(t, name),
        )
    if not users_method(t, receiver.cls, name) and (entry := library_entry(receiver.cls, name)):
        receiver = t.apply("plain", receiver) if issubclass(receiver.cls, Enum) else receiver
        return call_entry(t, entry.constant, arguments.after(receiver), in_python)
    function = t.apply("method", receiver, constant(name))
    if function.cls and issubclass(function.cls, Method):
        return in_python()
    return call(t, function, arguments, emitting)


def call_cached(t: Translator, function: Value, arguments: Arguments) -> Value | None:
    """A function under functools.cache or lru_cache. The runtime has a memo of its own."""
    if arguments.more or arguments.more_named:
        return None
    given = [function, *arguments.positional, *arguments.named.values()]
    shape = (
        "cached",
        tuple(each.type if each.is_constant else None for each in given),
        *arguments.named,
    )
    number = t.shared.setdefault(shape, len(t.shared))
    variable = [each for each in given if not each.is_constant]
    key = box(t, record(tuple, [constant(number), *variable]))
    found, hints = t.native("recall", key), []

    def compute() -> Value:
        result = call(t, function, arguments)
        hints.append(hint_of(result.type))
        return Value(ANY, (t.native("remember", key, box(t, result)),))

    word = choose(t, t.b.compare("eq", found, 0), compute, lambda: Value(ANY, (found,)))
    return unbox(t, word.leaf, hint_of(*hints))


@operation("function")
def make_function(t: Translator, code: Value) -> Value:
    home = t.frame.home
    key = "closure", code.constant, id(home)
    if key not in t.facts.closures:
        names = "defaults", "named defaults", *code.constant.co_freevars
        members = {
            "code": code.constant,
            "home": home,
            "fields": tuple(f" {name}" for name in names),
        }
        t.facts.closures[key] = type(code.constant.co_name, (Closure,), members)
    return record(t.facts.closures[key], [NONE, NONE])


@operation("equip_function")
def equip_function(t: Translator, equipment: Value, function: Value, flag: Value) -> Value:
    """Gives it its defaults (1), those by name (2) or its cells (8). It needs no annotations."""
    items = function.items
    if flag.constant == 8:
        items += equipment.items
    elif flag.constant in (1, 2):
        items[flag.constant - 1] = equipment
    return record(function.cls, items)


def instantiate(t: Translator, cls: Any, arguments: Arguments, in_python: Action) -> Value:
    if issubclass(cls, BaseException):
        return new_exception(t, cls)
    if issubclass(cls, Structure):
        return record(cls, arguments.positional)
    description = t.describe(cls)
    if issubclass(cls, Enum):
        if description.kind != Kind.INSTANCE or len(arguments.positional) != 1 or arguments.named:
            return in_python()
        return t.apply(
            "enum_member", constant(cls), part(t, cls, "_value2member_map_"), *arguments.positional
        )
    if description.kind == Kind.TUPLE and description.fields and is_generated(cls.__new__):
        variables = bind(t, callee_of(t, cls.__new__), arguments.after(NONE))
        return in_python() if variables is None else record(cls, list(variables.values())[1:])
    if (
        description.kind != Kind.INSTANCE
        or behaves_otherwise(cls, "__new__")
        or type(cls).__call__ is not type.__call__
        or getattr(cls, "__abstractmethods__", None)
    ):
        return in_python()
    if description.is_immutable and (values := dataclass_values(t, cls, arguments)) is not None:
        return record(cls, values)
    kind = Ref(cls, born=set_order.birth(t))
    instance = Value(kind, (new_object(t, cls, ["0"] * len(description.fields)),))
    initialiser = member_of(t, cls, "__init__")
    if initialiser and isinstance(initialiser.constant, FunctionType):
        variables = bind(t, callee := callee_of(t, initialiser.constant), arguments.after(instance))
        if variables is None:
            return in_python()
        invoke(t, callee, variables)
    elif arguments.positional or arguments.named:
        t.fail()
    return instance


def dataclass_values(t: Translator, cls: Any, arguments: Arguments) -> list[Value] | None:
    """The fields of a frozen dataclass, if all that its __init__ does is to store its arguments."""
    declared = dataclasses.fields(cls)
    is_plain = all(each.init and each.default_factory is dataclasses.MISSING for each in declared)
    if not is_plain or not is_generated(cls.__init__) or hasattr(cls, "__post_init__"):
        return None
    callee = callee_of(t, cls.__init__)
    variables = bind(t, callee, arguments.after(NONE))
    if variables is None or not {each.name for each in declared} <= set(callee.code.co_varnames):
        return None
    return [variables[callee.code.co_varnames.index(each.name)] for each in declared]
