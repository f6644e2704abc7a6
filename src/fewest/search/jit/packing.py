"""How an int, or a flat tuple of ints, lies in 64-bit words."""

from numbers import Integral
from typing import Any

from fewest._system.errors import InputError, quoted, whole_number

MAX_PLACES = 256
DENSE_BITS = 22  # Up to this many, a state is a small number, and may index an array.
WORD = (1 << 64) - 1


class Packing:
    """`fields` has (word, shift, bits) for each place. Without bounds, each has a signed word."""

    def __init__(self, start: object, bounds: Any) -> None:
        self.is_tuple = isinstance(start, tuple)
        self.places = len(start) if isinstance(start, tuple) else 1
        if not 0 < self.places <= MAX_PLACES or hasattr(start, "_fields"):
            raise InputError(
                f"For jit, a state is an int or a plain tuple of 1 to {MAX_PLACES} ints."
            )
        self.bounds = None if bounds is None else self.checked(bounds)
        self.fields: list[tuple[int, int, int]] = []
        word = shift = 0
        for bound in self.bounds or [1 << 64] * self.places:
            bits = max((bound - 1).bit_length(), 1)
            if shift + bits > 64:
                word, shift = word + 1, 0
            self.fields.append((word, shift, bits))
            shift += bits
        self.width = word + 1
        self.state_count = 1 << shift if word == 0 and shift <= DENSE_BITS else 0
        self.pack(start)

    def checked(self, bounds: Any) -> tuple[int, ...]:
        each = list(bounds) if hasattr(bounds, "__iter__") else [bounds] * self.places
        if len(each) != self.places:
            raise InputError(
                f"`bounds` has {len(each)} numbers, and a state {self.places}; give one for each "
                "place, or one for all."
            )
        return tuple(min(whole_number("bounds", bound, 1), 1 << 63) for bound in each)

    def plain(self, state: Any) -> Any:
        """With Python's own ints, and not numpy's."""
        values = state if self.is_tuple and isinstance(state, tuple) else (state,)
        is_shaped = len(values) == self.places and self.is_tuple == isinstance(state, tuple)
        if not is_shaped or not all(type(v) is int or isinstance(v, Integral) for v in values):
            shape = f"a flat tuple of {self.places} ints" if self.is_tuple else "an int"
            raise InputError(
                f"For jit, a state is an int or a flat tuple of ints, so {quoted(state)} should be "
                f"{shape}; number its parts."
            )
        return tuple(map(int, values)) if self.is_tuple else int(state)

    def pack(self, state: object) -> list[int]:
        values, words = (
            self.plain(state) if self.is_tuple else [self.plain(state)],
            [0] * self.width,
        )
        for place, (value, (word, shift, _)) in enumerate(zip(values, self.fields, strict=True)):
            if self.bounds and not 0 <= value < self.bounds[place]:
                raise InputError(
                    f"The state {quoted(state)} has {value}, which is not from 0 to "
                    f"{self.bounds[place] - 1}; widen `bounds`."
                )
            if not -(1 << 63) <= value < 1 << 63:
                raise InputError(
                    f"The state {quoted(state)} has a number of over 64 bits; split it into a "
                    "tuple, or solve without jit."
                )
            words[word] |= (value & WORD) << shift
        return words
