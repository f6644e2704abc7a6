"""str, bytes and bytearray. Letters beyond ASCII have their case and class looked up by Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from fewest.compiler.library.primitives import (
    as_index,
    class_of,
    copy_sequence,
    holding,
    intrinsic,
    is_constant,
    is_exactly,
    leave_to_python,
    native,
    recast,
)
from fewest.compiler.library.sequences import TEXTS, as_words, clamped
from fewest.compiler.operations.members import users_method
from fewest.compiler.translation.functions import NOT_IMPLEMENTED
from fewest.compiler.translation.registry import implements, method, replaces
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import CHAR, INT, Ref, Value, constant
from fewest.compiler.translation.values import box, reified

find_text = native("find_text", "vvii", "i")
count_byte = native("count_byte", "vi", "i")
replace_byte = native("replace_byte", "vii", "0")
join_text = native("join_text", "vv", "0")
new_list = native("new_list", "c", "w")
int_text = native("int_text", "ii", "s")


@intrinsic
def is_char(t: Translator, text: Value) -> Value:
    """Whether it is known to be one character."""
    return constant(reified(t, text).type == CHAR)


@intrinsic
def codes(t: Translator, text: Value) -> Value:
    """The bytes that hold a text."""
    return Value(Ref(bytes, INT), (box(t, text),))


@intrinsic
def code_of(t: Translator, char: Value) -> Value:
    return Value(INT, reified(t, char).leaves)


@intrinsic
def char_of(t: Translator, code: Value) -> Value:
    return Value(CHAR, reified(t, code).leaves)


@intrinsic
def is_small_int(t: Translator, number: Value) -> Value:
    return constant(reified(t, number).type == INT)


def first_code(text: Any) -> Any:
    return code_of(text) if is_char(text) else codes(text)[0]


def is_alike(self: Any, other: Any) -> Any:
    return is_exactly(other, str) if is_exactly(self, str) else is_exactly(other, bytes, bytearray)


def sought(self: Any, part: Any) -> Any:
    """In bytes, one may look for an int."""
    return bytes((part,)) if not is_exactly(self, str) and is_exactly(part, int) else part


def span(self: Any, start: Any, end: Any) -> tuple[int, int]:
    first = 0 if start is None else clamped(as_index(start), len(self), 0, len(self) + 1)
    return first, len(self) if end is None else clamped(as_index(end), len(self), 0, len(self))


@method(TEXTS, "find")
def find(self: Any, wanted: Any, start: Any = None, end: Any = None, /) -> Any:
    if not is_alike(self, part := sought(self, wanted)):
        return NotImplemented
    first, last = span(self, start, end)
    return find_text(self, part, first, last)


@method(TEXTS, "rfind")
def find_last(self: Any, wanted: Any, start: Any = None, end: Any = None, /) -> Any:
    if not is_alike(self, part := sought(self, wanted)):
        return NotImplemented
    first, last = span(self, start, end)
    for at in range(last - len(part), first - 1, -1):
        if find_text(self, part, at, at + len(part)) >= 0:
            return at
    return -1


def raising(search: Callable[..., Any]) -> Callable[..., Any]:
    def index(self: Any, wanted: Any, start: Any = None, end: Any = None, /) -> Any:
        if not is_alike(self, sought(self, wanted)):
            return NotImplemented
        if (at := search(self, wanted, start, end)) < 0:
            raise ValueError
        return at

    return index


method(TEXTS, "index")(raising(find))
method(TEXTS, "rindex")(raising(find_last))


@method(TEXTS, "__contains__")
def contains(self: Any, wanted: Any) -> Any:
    return find(self, wanted) >= 0 if is_alike(self, sought(self, wanted)) else NotImplemented


@method(TEXTS, "count")
def count(self: Any, wanted: Any, /) -> Any:
    if not is_alike(self, part := sought(self, wanted)):
        return NotImplemented
    if len(part) == 1:
        return count_byte(self, first_code(part))
    found, at = 0, find_text(self, part, 0, len(self))
    while at >= 0:
        found, at = found + 1, find_text(self, part, at + (len(part) or 1), len(self))
    return found


@method(TEXTS, "startswith")
def starts_with(self: Any, part: Any, start: Any = None, /) -> Any:
    if not is_alike(self, part):
        return NotImplemented
    first, last = span(self, start, None)
    return find_text(self, part, first, min(first + len(part), last)) >= 0


@method(TEXTS, "endswith")
def ends_with(self: Any, part: Any, /) -> Any:
    if not is_alike(self, part):
        return NotImplemented
    return find_text(self, part, max(len(self) - len(part), 0), len(self)) >= 0


@method(TEXTS, "removeprefix")
def remove_prefix(self: Any, part: Any, /) -> Any:
    return (
        self[len(part) if self.startswith(part) else 0 :]
        if is_alike(self, part)
        else NotImplemented
    )


@method(TEXTS, "removesuffix")
def remove_suffix(self: Any, part: Any, /) -> Any:
    if not is_alike(self, part):
        return NotImplemented
    return self[: len(self) - len(part) if self.endswith(part) else len(self)]


@method(TEXTS, "join")
def join(self: Any, parts: Any, /) -> Any:
    if not is_constant(self) or self != "" or is_exactly(parts, tuple, list):
        return join_text(self, as_words(parts))
    letters = holding(new_list(bytearray), bytearray)
    for part in parts:
        if is_char(part):
            letters.append(code_of(part))
        elif is_exactly(part, str):
            letters.extend(codes(part))
        else:
            leave_to_python()
    return recast(letters, str)


@implements("join")
def join_formatted(*parts: Any) -> Any:
    return join_text("", parts)


def pieces(self: Any, separator: Any, most: int) -> Any:
    parts: list[Any] = []
    start = 0
    while len(parts) != most and (at := find_text(self, separator, start, len(self))) >= 0:
        parts.append(self[start:at])
        start = at + len(separator)
    parts.append(self[start:])
    return parts


@method(TEXTS, "split")
def split(self: Any, sep: Any = None, maxsplit: Any = -1) -> Any:
    if sep is not None:
        return (
            pieces(self, sep, as_index(maxsplit)) if is_alike(self, sep) and sep else NotImplemented
        )
    if maxsplit != -1 or not is_printable(self):
        return NotImplemented
    return [part for part in pieces(self, " ", -1) if part]


@method(str, "splitlines")
def split_lines(self: Any) -> Any:
    if not all((code == 10) | (code >= 32) & (code < 128) for code in codes(self)):
        return NotImplemented
    lines = pieces(self, "\n", -1)
    return lines if lines[-1] else lines[:-1]


def is_printable(self: Any) -> bool:
    """Whether it is ASCII, and has no kind of white space but the space."""
    return all(32 <= code < 128 for code in codes(self))


@method(TEXTS, "replace")
def replace(self: Any, old: Any, new: Any, most: Any = -1, /) -> Any:
    if not is_alike(self, old) or not is_alike(self, new) or not old:
        return NotImplemented
    if len(old) == 1 and len(new) <= 1 and most == -1:
        return replace_byte(self, first_code(old), first_code(new) if new else -1)
    return join_text(self[:0] + new, pieces(self, old, as_index(most)))


@method(TEXTS, "partition")
def partition(self: Any, separator: Any, /) -> Any:
    if not is_alike(self, separator) or not separator:
        return NotImplemented
    if (at := find(self, separator)) < 0:
        return self[:], self[:0], self[:0]
    return self[:at], self[at : at + len(separator)], self[at + len(separator) :]


def stripping(left: bool, right: bool) -> Callable[..., Any]:
    def strip(self: Any, letters: Any = None, /) -> Any:
        if not (is_printable(self) if letters is None else is_alike(self, letters)):
            return NotImplemented
        unwanted, first, last = " " if letters is None else letters, 0, len(self)
        while left and first < last and count_byte(unwanted, codes(self)[first]):
            first += 1
        while right and first < last and count_byte(unwanted, codes(self)[last - 1]):
            last -= 1
        return self[first:last]

    return strip


method(TEXTS, "strip")(stripping(left=True, right=True))
method(TEXTS, "lstrip")(stripping(left=True, right=False))
method(TEXTS, "rstrip")(stripping(left=False, right=True))


@method(str, "ljust")
def pad_right(self: Any, width: Any, fill: Any = " ", /) -> Any:
    if not is_alike(self, fill) or len(fill) != 1:
        return NotImplemented
    return self + fill * (as_index(width) - len(self))


@method(str, "rjust")
def pad_left(self: Any, width: Any, fill: Any = " ", /) -> Any:
    if not is_alike(self, fill) or len(fill) != 1:
        return NotImplemented
    return fill * (as_index(width) - len(self)) + self


def is_lower(code: int) -> bool:
    return (code >= 97) & (code <= 122)


def is_upper(code: int) -> bool:
    return (code >= 65) & (code <= 90)


def is_digit(code: int) -> bool:
    return (code >= 48) & (code <= 57)


def testing(wanted: Callable[[int], bool], unwanted: Callable[[int], bool]) -> Callable[..., Any]:
    """A method that says whether some character is wanted, and none is unwanted."""

    def test(self: Any) -> Any:
        if is_char(self):
            return wanted(code_of(self)) if code_of(self) < 128 else NotImplemented
        has_wanted = has_unwanted = False
        for code in codes(self):
            if code >= 128:
                return NotImplemented
            has_wanted, has_unwanted = has_wanted | wanted(code), has_unwanted | unwanted(code)
        return has_wanted and not has_unwanted

    return test


def testing_all(wanted: Callable[[int], bool]) -> Callable[..., Any]:
    return testing(wanted, lambda code: not wanted(code))


method(TEXTS, "islower")(testing(is_lower, is_upper))
method(TEXTS, "isupper")(testing(is_upper, is_lower))
method(TEXTS, "isdigit")(testing_all(is_digit))
method(str, "isdecimal", "isnumeric")(testing_all(is_digit))
method(TEXTS, "isalpha")(testing_all(lambda code: is_lower(code | 32)))
method(TEXTS, "isalnum")(testing_all(lambda code: is_lower(code | 32) | is_digit(code)))


def changing_case(flips: Callable[[int], bool]) -> Callable[..., Any]:
    def change(self: Any) -> Any:
        if is_char(self):
            code = code_of(self)
            return char_of(code ^ 32 * flips(code)) if code < 128 else NotImplemented
        result = bytearray(codes(self))
        for at, code in enumerate(codes(self)):
            if code >= 128:
                return NotImplemented
            result[at] = code ^ 32 * flips(code)
        return recast(result, class_of(self))

    return change


method(TEXTS, "lower")(changing_case(is_upper))
method(TEXTS, "upper")(changing_case(is_lower))
method(TEXTS, "swapcase")(changing_case(lambda code: is_lower(code | 32)))


@method(str, "encode")
def encode(self: Any) -> Any:
    return holding(copy_sequence(self, bytes), bytes) if is_printable(self) else NotImplemented


@method((bytes, bytearray), "decode")
def decode(self: Any) -> Any:
    return holding(copy_sequence(self, str), str) if is_printable(self) else NotImplemented


@method(str, "translate")
def translate(self: Any, table: Any, /) -> Any:
    if not is_exactly(table, dict) or not is_printable(self):
        return NotImplemented
    found = [table.get(code, code) for code in codes(self)]
    return "".join(
        [chr(each) if isinstance(each, int) else each for each in found if each is not None]
    )


def making(cls: type) -> Callable[..., Any]:
    def make(source: Any = b"", /) -> Any:
        if is_exactly(source, bytes, bytearray):
            return holding(copy_sequence(source, cls), cls)
        if is_exactly(source, int):
            return (
                holding(copy_sequence(b"\0" * source, cls), cls) if source >= 0 else NotImplemented
            )
        if not is_iterable_of_ints(source):
            return NotImplemented
        result = holding(new_list(bytearray), bytearray)
        for code in source:
            result.append(code)
        return recast(result, cls)

    return make


@intrinsic
def is_iterable_of_ints(t: Translator, source: Value) -> Value:
    """Whether `bytes` would iterate over it. It reads the memory of an array instead."""
    return constant(
        source.cls is not None
        and source.cls.__name__ in ("tuple", "list", "range", "generator", "deque", "Map", "Cursor")
    )


replaces(bytes)(making(bytes))
method(bytearray, "copy")(replaces(bytearray)(making(bytearray)))


@replaces(ord)
def code_point(text: Any, /) -> Any:
    return (
        first_code(text)
        if is_exactly(text, str) and len(text) == 1 and first_code(text) < 128
        else NotImplemented
    )


@replaces(chr)
def character(code: Any, /) -> Any:
    return char_of(as_index(code)) if is_exactly(code, int) and 0 <= code < 128 else NotImplemented


@intrinsic
def own_text(t: Translator, value: Value) -> Value:
    method = users_method(t, value.cls, "__str__")
    return t.call(method, value) if method else NOT_IMPLEMENTED


@replaces(str)
def to_text(value: Any = "", /) -> Any:
    if is_exactly(value, str):
        return value
    if is_small_int(value) or (is_exactly(value, int) and -(1 << 62) < value < 1 << 62):
        return int_text(value, 10)
    return own_text(value)


@implements("format")
def formatted(value: Any, specification: Any = "") -> Any:
    if specification == "" and is_exactly(value, str, int):
        return str(value)
    return format(value, specification)


@replaces(bin)
def binary_digits(number: Any, /) -> Any:
    return "0b" + int_text(number, 2) if is_small_int(number) and number >= 0 else NotImplemented
