"""Reading and setting attributes."""

from __future__ import annotations

from enum import Enum
from functools import cached_property
from types import FunctionType, MemberDescriptorType, ModuleType

from fewest.compiler.operations.calls import CACHED, candidates
from fewest.compiler.operations.foreign import call_function
from fewest.compiler.operations.members import (
    Bound,
    Super,
    is_users_function,
    library_entry,
    member_of,
    method_class,
    python_class,
    users_method,
)
from fewest.compiler.runtime.classes import Kind, is_generated
from fewest.compiler.runtime.heap import EXPORTS
from fewest.compiler.runtime.operations import Reason
from fewest.compiler.translation import set_order
from fewest.compiler.translation.branching import choose, split
from fewest.compiler.translation.externals import read_attribute, read_member, read_own_attribute
from fewest.compiler.translation.registry import PROPERTIES, operation
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    NONE,
    RAISED,
    Boxed,
    Ref,
    Value,
    constant,
    hint_of,
    is_literal,
    record,
)
from fewest.compiler.translation.values import (
    box,
    field,
    field_hint,
    item_address,
    read,
    reified,
    unbox,
)


@operation("method")
def method_of(t: Translator, owner: Value, name: Value) -> Value:
    """An attribute that is about to be called."""
    if isinstance(owner.type, Boxed) or (
        not owner.is_constant and t.describe(owner.cls).kind == Kind.OPAQUE
    ):
        return record(method_class(name.constant), [owner])
    return attribute_of(t, owner, name)


@operation("attribute")
def attribute_of(t: Translator, owner: Value, name: Value) -> Value:
    if isinstance(owner.type, Boxed):
        return split(
            t,
            owner,
            lambda each: attribute_of(t, each, name),
            lambda: call_function(t, getattr, owner, name),
            candidates(t, name.constant),
        )
    return find_attribute(t, owner, name.constant) or t.fail(AttributeError)


def find_attribute(t: Translator, owner: Value, name: str) -> Value | None:
    """None if it is certain that there is none."""
    cls = owner.cls
    if owner.type == RAISED:
        t.refuse("it looks inside an exception")
    if owner.is_constant and not is_literal(owner.constant) and cls is not frozenset:
        return attribute_of_constant(t, owner, name)
    if cls is Super:
        return inherited(t, owner, name)
    if name == "__class__":
        return constant(python_class(cls))
    description = t.describe(cls)
    member = member_of(t, cls, name)
    if issubclass(cls, Enum) and name in ("name", "value") and not is_users_property(t, member):
        name, member = f"_{name}_", None
    if name in description.fields and not is_users_property(t, member):
        return field_of(t, owner, description.fields.index(name), member)
    if member and member.is_constant and (result := bound_member(t, member, owner)):
        return result
    if getter := library_entry(cls, name, PROPERTIES):
        return t.call(getter, reified(t, owner))
    if description.kind == Kind.OPAQUE:
        return call_function(t, getattr, owner, constant(name))
    found = read_member(python_class(cls), name)
    if library_entry(cls, name) or (callable(found) and not isinstance(found, type)):
        return record(method_class(name), [owner])
    if member and not is_descriptor(member):
        return member
    may_have_it = description.kind == Kind.INSTANCE or hasattr(python_class(cls), name)
    return call_function(t, getattr, owner, constant(name)) if may_have_it else None


def is_descriptor(member: Value) -> bool:
    return member.is_constant and hasattr(member.cls, "__get__")


def is_users_property(t: Translator, member: Value | None) -> bool:
    return (
        member is not None and member.cls is property and is_users_function(t, member.constant.fget)
    )


def bound_member(
    t: Translator, member: Value, instance: Value, cls: type | None = None
) -> Value | None:
    """What the user's function, property or the like gives when it is read from an instance."""
    found = member.constant
    if is_users_function(t, found) or isinstance(found, CACHED):
        return record(Bound, [member, instance])
    inner = {
        property: "fget",
        cached_property: "func",
        classmethod: "__func__",
        staticmethod: "__func__",
    }.get(type(found))
    if inner is None or not (
        isinstance(found, staticmethod)
        or is_users_function(t, getattr(found, inner))
        or isinstance(getattr(found, inner), CACHED)
    ):
        return None
    function = read(t, found, read_attribute, inner) or NONE
    if isinstance(found, classmethod):
        return record(Bound, [function, constant(cls or instance.cls)])
    return function if isinstance(found, staticmethod) else t.call(function, instance)


def field_of(t: Translator, owner: Value, index: int, default: Value | None) -> Value:
    """The field of an instance that can change may not have been set."""
    if not isinstance(owner.type, Ref) or t.describe(owner.cls).kind == Kind.TUPLE:
        return field(t, owner, index)
    word, hint = (
        t.b.load("i64", item_address(t, owner.leaf, index), "items"),
        field_hint(t, owner.type, index),
    )
    is_set = t.b.compare("ne", word, 0)
    if default is None or is_descriptor(default) or t.describe(owner.cls).is_immutable:
        t.require(is_set, AttributeError)
        return unbox(t, word, hint)
    return choose(t, is_set, lambda: unbox(t, word, hint), lambda: default)


def attribute_of_constant(t: Translator, owner: Value, name: str) -> Value | None:
    """Of a module, a class, a function, a member of an enum or the problem itself."""
    thing = owner.constant
    if isinstance(thing, ModuleType | type | FunctionType | Enum):
        member = member_of(t, type(thing), name) if isinstance(thing, Enum) else None
        if member and member.is_constant and (result := bound_member(t, member, owner)):
            return result
        member = member_of(t, thing, name) if isinstance(thing, type) else None
        if (
            member
            and member.cls is classmethod
            and (result := bound_member(t, member, owner, owner.constant))
        ):
            return result
        if t.frame.is_library and isinstance(thing, ModuleType):
            return constant(getattr(thing, name))
        return read(t, thing, read_attribute, name)
    if not t.facts.classes.is_users(type(thing)):
        return read(t, thing, read_attribute, name)
    if name == "__class__":
        return constant(type(thing))
    member = member_of(t, type(thing), name)
    if not is_users_property(t, member):
        if member and member.cls is cached_property:
            return read(t, thing, read_attribute, name)  # Python computes it now, once.
        if own := read(t, thing, read_own_attribute, name):
            return own
    if member is None:
        handler = users_method(t, type(thing), "__getattr__")
        return handler and t.call(handler, owner, constant(name))
    if not is_descriptor(member):
        return member
    if member.cls is MemberDescriptorType:
        return None
    return bound_member(t, member, owner) or call_function(t, getattr, owner, constant(name))


def inherited(t: Translator, proxy: Value, name: str) -> Value | None:
    this_class, instance = proxy.items
    is_class = instance.is_constant and isinstance(instance.constant, type)
    if instance.cls is None:
        return split(
            t,
            instance,
            lambda each: (
                inherited(t, record(Super, [this_class, each]), name) or t.fail(AttributeError)
            ),
            t.abandon,
        )
    order = (instance.constant if is_class else instance.cls).__mro__
    if this_class.constant not in order:
        t.fail()
    for base in order[order.index(this_class.constant) + 1 :]:
        if name in vars(base) and (member := member_of(t, base, name)):
            if not is_descriptor(member):
                return member
            result = bound_member(t, member, instance, order[0])
            return result or record(Bound, [member, instance])
    return None


@operation("set_attribute")
def set_attribute(t: Translator, owner: Value, value: Value, name: Value) -> Value:
    if isinstance(owner.type, Boxed):
        return split(
            t,
            owner,
            lambda each: set_attribute(t, each, value, name),
            t.abandon,
            candidates(t, name.constant),
        )
    if owner.is_constant:
        t.refuse(
            f"it assigns to the attribute {name.constant!r} of the problem, a class or a module"
        )
    member = member_of(t, owner.cls, name.constant)
    if member and is_users_property(t, member) and member.constant.fset:
        return t.call(constant(member.constant.fset), owner, value)
    if setter := users_method(t, owner.cls, "__setattr__"):
        return t.call(setter, owner, name, value)
    if is_generated(owner.cls.__setattr__) or (member and member.cls is property):
        t.abandon(Reason.PYTHON_RAISES)
    return store_field(t, owner, name, value)


def store_field(t: Translator, owner: Value, name: Value, value: Value) -> Value:
    """As object.__setattr__ does."""
    description = t.describe(owner.cls)
    if (
        not name.is_constant
        or description.kind != Kind.INSTANCE
        or name.constant not in description.fields
    ):
        t.refuse("it adds an attribute to an object outside the methods of its class")
    if not isinstance(owner.type, Ref) or (description.is_immutable and owner.type.born is None):
        t.refuse("it changes a frozen dataclass")
    note_write(t, owner)
    index = description.fields.index(name.constant)
    t.facts.learn((owner.cls, index), hint_of(value.type))
    t.b.store("i64", box(t, value), item_address(t, owner.leaf, index), "items")
    return NONE


def note_write(t: Translator, target: Value, is_checked: bool = False) -> None:
    """Call before changing an object. `is_checked` says that the runtime refuses a frozen one."""
    assert isinstance(target.type, Ref)
    if target.type.is_outside:
        t.refuse(
            "it changes an attribute of the problem or a global (for a memo, use functools.cache)"
        )
    set_order.note_change(t, target.type.born)
    if target.type.born is None and not is_checked:
        flags = t.b.load("i8", t.b.address(target.leaf, 1), "header")
        frozen = t.b.op(f"and i8 {flags}, {EXPORTS['FROZEN']}")
        t.guard(t.b.compare("eq", frozen, 0, "i8"), Reason.WRITES_FROZEN)
