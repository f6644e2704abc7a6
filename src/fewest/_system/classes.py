"""Two rules for public classes that `typing` leaves out."""

from types import GenericAlias
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def forbid_subclasses(cls: Class) -> Class:
    """Enforces `typing.final`: a kernel would ignore a subclass's methods without a word."""

    def refuse(subclass: type) -> None:
        raise TypeError(
            f"You cannot make a subclass of {cls.__name__}. Use one inside a Problem of your own "
            "instead."
        )

    cls.__init_subclass__ = classmethod(refuse)  # type: ignore[method-assign,assignment]
    return cls


class AnyTypeArguments:
    """Goes before `Generic`, which alone would refuse the `Problem[State]` that programs have."""

    __slots__ = ()

    def __class_getitem__(cls, arguments: Any) -> Any:
        try:
            return super().__class_getitem__(arguments)  # type: ignore[misc]
        except TypeError:
            return GenericAlias(cls, arguments)
