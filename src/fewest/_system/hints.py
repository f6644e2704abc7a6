"""The names from `typing` that classes need at run time, without the 4 ms of importing it.

A type checker sees the real ones.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable
    from typing import Generic, NamedTuple, TypeVar, final

    State = TypeVar("State", bound=Hashable)
    Move = TypeVar("Move")
else:
    from collections import namedtuple
    from types import GenericAlias

    State = Move = object

    class Generic:
        __class_getitem__ = classmethod(GenericAlias)

    class NamedTupleMaker(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            made = namedtuple(name, body["__annotations__"], module=body["__module__"])
            for member, value in body.items():
                setattr(made, member, value)
            return made

    class NamedTuple(metaclass=NamedTupleMaker):
        pass

    def final(cls):
        def refuse(subclass):
            raise TypeError(f"{cls.__name__} is final; wrap one in a Problem of your own instead.")

        cls.__init_subclass__ = classmethod(refuse)
        return cls


__all__ = ["Generic", "Move", "NamedTuple", "State", "final"]
