"""Small pure functions, for comparing a compiler with CPython.

Each public lower-case function takes one int from range(-3, 9) and exercises one feature. Most
calls return, and some raise on purpose. Only modules are imported, and the names of helpers start
with an underscore or a capital, so every other callable here is a snippet.
"""

# The forms that these rules discourage are among the features under test.
# ruff: noqa: B006, B023, C416, PIE796, RUF005, RUF017, SIM300, UP031, UP042

import bisect
import cmath
import collections
import copy
import dataclasses
import enum
import fractions
import functools
import heapq
import itertools
import math
import operator
import re
import statistics
import typing

import numpy as np

EDGES = (0, -1, 2**31, 2**53 + 1, 2**62, 2**63 - 1, -(2**63), 2**64, -(10**30))
FLOATS = (0.0, -0.0, 0.5, -1.5, 2.5, 0.1, 1e16, 1e-7, 5e-324, 1e308, math.inf, -math.inf)
TEXTS = (
    "",
    "a",
    "Hello, World",
    "  two  words\t",
    "banana",
    "a,b,,c",
    "-042",
    "Straße",
    "ΟΔΟΣ naïve",
    "日本語²",
    "x😀y",
    'it\'s\n"two"\r\nlines',
)
WORDS = ("pear", "Fig", "apple", "kiwi", "fig", "plum", "Apple", "date")
DIGITS = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5]
PRICES = {"tea": 3, "cake": 4.5, "water": 0}
ROADS = {0: (1, 2), 1: (3,), 2: (3, 4), 3: (5,), 4: (5, 0), 5: ()}
MIXED = (None, True, 0, 7, 2.0, "go", b"go", (), (1, 2), [1, 2, 3], {"k": 1}, 2**64)
TOKEN = re.compile(r"(?P<number>-?\d+)|(?P<name>[^\W\d]+)")

SIGNED = tuple(
    np.array([0, 1, -7, np.iinfo(t).min, np.iinfo(t).max], t)
    for t in (np.int8, np.int16, np.int32, np.int64)
)
UNSIGNED = tuple(
    np.array([0, 1, 7, np.iinfo(t).max // 2 + 1, np.iinfo(t).max], t)
    for t in (np.uint8, np.uint16, np.uint32, np.uint64)
)
INT8, INT16, INT32, INT64 = SIGNED
UINT8, UINT16, UINT32, UINT64 = UNSIGNED
FLOAT16 = np.array([0.1, -0.0, 1.5, 2048, -3], np.float16)
FLOAT32 = np.array([0.1, -0.0, 1.5, 2**24, -3], np.float32)
FLOAT64 = np.array([0.1, -0.0, 1.5, 2**53, -3], np.float64)
COMPLEX64 = np.array([0.1j, 1 - 2j, 3], np.complex64)
COMPLEX128 = np.array([0.1j, 1 - 2j, 3], np.complex128)
MASK = np.array([True, False, True, True, False])
GRID = np.arange(12, dtype=np.int32).reshape(3, 4)


class Point(typing.NamedTuple):
    x: int
    y: int = 0

    def moved(self, dx, dy=0):
        return Point(self.x + dx, self.y + dy)

    @property
    def norm(self):
        return abs(self.x) + abs(self.y)


Span = collections.namedtuple("Span", "start stop step", defaults=[1])


@dataclasses.dataclass(frozen=True)
class Cell:
    row: int
    column: int = 0


@dataclasses.dataclass(order=True)
class Task:
    priority: int
    name: str = ""
    note: str = dataclasses.field(default="", compare=False)


@dataclasses.dataclass
class Basket:
    owner: str
    items: list = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class Interval:
    low: int
    high: int
    margin: dataclasses.InitVar[int] = 0
    width: int = dataclasses.field(init=False)

    def __post_init__(self, margin):
        if self.low > self.high:
            raise ValueError("the interval is upside down")
        self.width = self.high - self.low + 2 * margin


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class State:
    at: Cell
    keys: frozenset = frozenset()
    cost: int = dataclasses.field(default=0, compare=False, repr=False)


class Color(enum.Enum):
    RED = 1
    GREEN = 2
    BLUE = 3
    CRIMSON = 1


class Level(enum.IntEnum):
    LOW = 0
    MIDDLE = 1
    HIGH = 5


class Access(enum.Flag):
    READ = enum.auto()
    WRITE = enum.auto()
    RUN = enum.auto()


class Suit(str, enum.Enum):
    HEARTS = "hearts"
    SPADES = "spades"


class Heading(enum.Enum):
    NORTH = (0, 1)
    EAST = (1, 0)
    SOUTH = (0, -1)
    WEST = (-1, 0)

    def turned(self):
        dx, dy = self.value
        return Heading((dy, -dx))

    @property
    def vertical(self):
        return self in (Heading.NORTH, Heading.SOUTH)


class Plain:
    """Gives its subclasses a repr and an equality that depend only on their attributes."""

    def __repr__(self):
        return f"{type(self).__name__}({vars(self)})"

    def __eq__(self, other):
        return type(self) is type(other) and vars(self) == vars(other)


class Shape(Plain):
    sides = 0

    def area(self):
        raise NotImplementedError

    def describe(self):
        return f"{type(self).__name__} with {self.sides} sides and area {self.area()}"

    @classmethod
    def of(cls, *lengths):
        return cls(*map(cls.clamp, lengths))

    @staticmethod
    def clamp(length):
        return max(length, 0)


class Rectangle(Shape):
    sides = 4

    def __init__(self, width, height):
        self.width, self.height = width, height

    def area(self):
        return self.width * self.height


class Square(Rectangle):
    def __init__(self, side):
        super().__init__(side, side)

    def describe(self):
        return super().describe().upper()


class Base:
    def trail(self, n):
        return [n]


class Left(Base):
    def trail(self, n):
        return ["left", *super().trail(n + 1)]


class Right(Base):
    def trail(self, n):
        return ["right", *super().trail(n * 2)]


class Both(Left, Right):
    pass


class Gauge(Plain):
    def __init__(self, level):
        self.level = level

    @property
    def level(self):
        return self._level

    @level.setter
    def level(self, value):
        if value < -2:
            raise ValueError("too low")
        self._level = min(value, 10)


class Vector:
    __slots__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y

    def __repr__(self):
        return f"Vector({self.x}, {self.y})"

    def __eq__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return self.x == other.x and self.y == other.y

    def __add__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector(self.x + other.x, self.y + other.y)

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __mul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    __rmul__ = __mul__

    def __imul__(self, factor):
        self.x *= factor
        self.y *= factor
        return self

    def __matmul__(self, other):
        return self.x * other.x + self.y * other.y

    def __neg__(self):
        return self * -1

    def __abs__(self):
        return math.hypot(self.x, self.y)

    def __bool__(self):
        return bool(self.x or self.y)


@functools.total_ordering
class Residue:
    """Equal to every other that leaves the same remainder when divided by 3."""

    def __init__(self, value):
        self.value = value

    def __repr__(self):
        return f"Residue({self.value})"

    def __eq__(self, other):
        return isinstance(other, Residue) and self.value % 3 == other.value % 3

    def __hash__(self):
        return self.value % 3

    def __lt__(self, other):
        return self.value % 3 < other.value % 3

    def __index__(self):
        return self.value % 3


class Squares:
    """Iterable only through its length and its indexing."""

    def __init__(self, count):
        self.count = count

    def __len__(self):
        return self.count

    def __getitem__(self, index):
        if isinstance(index, slice):
            return [self[i] for i in range(*index.indices(self.count))]
        if not 0 <= index < self.count:
            raise IndexError(index)
        return index * index


class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if self.left <= 0:
            raise StopIteration
        self.left -= 1
        return self.left


class Tree(Plain):
    def __init__(self, key):
        self.key, self.left, self.right = key, None, None

    def add(self, key):
        side = "left" if key < self.key else "right"
        if (child := getattr(self, side)) is None:
            setattr(self, side, Tree(key))
        else:
            child.add(key)

    def __iter__(self):
        yield from self.left or ()
        yield self.key
        yield from self.right or ()


class Sample:
    def __init__(self, values):
        self.values, self.reads = values, 0

    @functools.cached_property
    def total(self):
        self.reads += 1
        return sum(self.values)

    def __call__(self, factor=1):
        return self.total * factor


class Guard:
    """Records how its block ended, and swallows a division by zero."""

    def __init__(self, log):
        self.log = log

    def __enter__(self):
        self.log.append("enter")
        return len(self.log)

    def __exit__(self, kind, error, traceback):
        self.log.append(kind and kind.__name__)
        return kind is ZeroDivisionError


class Refusal(ValueError):
    def __init__(self, code):
        super().__init__(f"refused with {code}")
        self.code = code


def _attempt(function, *arguments):
    """The result of the call, or the name of the exception that it raises."""
    try:
        return function(*arguments)
    except Exception as error:
        return type(error).__name__


def _signature(first, /, second=2, *rest, scale=1, **others):
    return first * scale, second, rest, others


def _flatten(value):
    if isinstance(value, list | tuple):
        for item in value:
            yield from _flatten(item)
    else:
        yield value


def _partitions(total, largest):
    if total == 0:
        yield ()
    for part in range(min(total, largest), 0, -1):
        for rest in _partitions(total - part, part):
            yield (part, *rest)


def _is_even(n):
    return n == 0 or _is_odd(n - 1)


def _is_odd(n):
    return n != 0 and _is_even(n - 1)


@functools.cache
def _fibonacci(n):
    return n if n < 2 else _fibonacci(n - 1) + _fibonacci(n - 2)


@functools.lru_cache(maxsize=64)
def _paths(rows, columns=2):
    if rows <= 0 or columns <= 0:
        return 1
    return _paths(rows - 1, columns) + _paths(rows, columns=columns - 1)


def _plain(value):
    """A numpy scalar or array as its dtype's name and its value in built-in types."""
    return value.dtype.name, value.tolist()


# Ints and big ints


def int_sums_cross_word_boundaries(n):
    return [(edge + n, edge - n, n - edge, -edge, abs(edge + n)) for edge in EDGES]


def int_products_overflow_and_shrink(n):
    big = (2**62 + n) * (n + 4)
    return [edge * n for edge in EDGES], big * big, big - big + n, (3037000499 + n) ** 2


def int_floor_division_and_modulo(n):
    return 7 // n, -7 // n, 7 % n, -7 % n, [divmod(edge, n) for edge in EDGES], n // -(2**64)


def int_shifts(n):
    shifted = [(n << count, (n << 64) >> count, n >> count) for count in (0, 1, 61, 63, 64, 130)]
    return shifted, _attempt(operator.lshift, 1, n), -1 >> abs(n), 1 << 60 + n


def int_bitwise_operators_on_negatives(n):
    return [(edge & n, edge | n, edge ^ n, ~edge & (2**64 - 1)) for edge in EDGES], n & -n, ~n


def int_powers(n):
    return 2**n, (-2) ** (60 + n), n**0, n**23, pow(n, 10**18, -97), _attempt(pow, n, -1, 12)


def int_methods_and_bytes(n):
    value = n * 2**61
    data = value.to_bytes(9, "little", signed=True)
    short = _attempt(value.to_bytes, 8, "big")
    return value.bit_length(), (value - 1).bit_count(), data, int.from_bytes(data, "big"), short


def int_to_and_from_text(n):
    parsed = [_attempt(int, text) for text in (f" {n} ", f"+{n}", f"{n}_0", f"{n}.0", "", "٤٢")]
    return parsed, bin(n), oct(n * 9), hex(n << 64), int(hex(n), 0), _attempt(int, "101", n)


def int_rounding_and_true_division(n):
    return round(n * 5, -1), round(2**64 + n, -2), n / 3, (2**53 + n) / 1, (10**400 + n) / 10**399


def int_hash_mixing_loop(n):
    state = n
    for byte in b"fewest":
        state = (state ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
        state ^= state >> 33
    return state, hash(n), hash(2**61 + n), hash(float(n)), hash((n, 2))


def bools_mixed_with_ints(n):
    p, q = n > 0, n % 2 == 0
    return p + q, p & q, p | 2, p ^ q, -p, p * 1.5, p << 64, "ab"[p], max(p, 1), min(0, q), +p


# Floats and math


def float_arithmetic_and_signed_zero(n):
    x = FLOATS[n]
    return x + n, x - 0.0, x * -2, -x, abs(x), x / 3, 0.0 * n, math.copysign(1, x), min(0.0, x)


def float_floor_division_and_modulo(n):
    x = n * 0.75
    return x // 0.5, x % -0.5, divmod(x, -2), math.fmod(x, 2), x % math.inf, 1 // x, 1 % x


def float_rounding(n):
    x = n + 0.5
    whole = round(x), int(x), math.floor(x), math.ceil(x), math.trunc(x)
    return whole, round(x, 0), round(2.675 * n, 2), round(x * 10, -1), _attempt(int, FLOATS[n])


def float_compared_with_big_ints(n):
    big = 2**53 + n
    return big == float(big), big < float(big), 2**63 + n > 2.0**63, 10**400 > FLOATS[n], n == 2.0


def float_nan_and_infinity(n):
    x = math.inf * n
    tests = math.isnan(x), math.isinf(x), math.isfinite(x), x == x, x < 1, x >= 1, bool(x)
    return tests, str(x), str(max(x, 1)), str(max(1, x)), _attempt(round, x)


def float_to_and_from_text(n):
    x = FLOATS[n]
    parts = x.hex(), x.is_integer(), _attempt(x.as_integer_ratio), math.frexp(x), math.modf(x)
    return repr(x), str(10.0 ** (n * 3)), float(f" {n}e-2 "), float(repr(x)), parts


def float_powers_and_domain_errors(n):
    checked = [_attempt(f, n) for f in (math.sqrt, math.log, math.log2, math.log10, math.acos)]
    return checked, n**0.5, _attempt(pow, 0.0, n), _attempt(pow, 10.0, n * 50), math.exp(n)


def math_on_floats(n):
    angles = math.sin(n), math.cos(n), math.atan2(n, -0.0), math.degrees(n), math.tanh(n)
    sums = sum([0.1] * n), math.fsum([0.1] * n), sum([1e16, n, -1e16])
    return angles, sums, math.hypot(n, 4), math.dist((0, n), (3, 4)), math.isclose(n * 0.1, n / 10)


def math_on_ints(n):
    counts = math.factorial(n + 17), math.comb(64 + n, 32), _attempt(math.perm, 5, n)
    return counts, math.gcd(n, -12, 2**64), math.lcm(n, 2**62 + 1), math.isqrt(2**64 + n)


# Complex


def complex_arithmetic(n):
    z = complex(n, 2)
    return z + 1, 2.5 - z, z * z, z / (1 - 1j), z**3, z**-1, -z, z.conjugate(), 1j / n


def complex_parts_and_comparisons(n):
    z = complex(f"{n}+0j")
    turned = z * 1j
    equal = z == n, {n: "found"}.get(z), bool(z), _attempt(operator.lt, z, 1)
    return turned.real, turned.imag, abs(z + 4j), str(turned), equal, cmath.sqrt(z), cmath.phase(z)


# Strings


def str_indexing_and_slicing(n):
    s = TEXTS[n]
    return len(s), s[n:], s[:n], s[::-1], s[n::-2], s[-100 : 2**70 : 3], s * n, s[n // 2]


def str_case_methods(n):
    s = TEXTS[n]
    return s.upper(), s.lower(), s.title(), s.capitalize(), s.swapcase(), s.casefold()


def str_predicates(n):
    return [
        (
            (s.isalpha(), s.isalnum(), s.isdigit(), s.isdecimal(), s.isnumeric(), s.isspace()),
            (s.islower(), s.isupper(), s.istitle(), s.isascii(), s.isidentifier(), s.isprintable()),
        )
        for s in (TEXTS[n], TEXTS[n][:1], TEXTS[n][-1:])
    ]


def str_searching(n):
    s = TEXTS[n]
    found = s.find("a"), s.rfind("a", 0, n), s.find("", n), s.count("ana"), s.count("")
    ends = s.startswith(("a", "He")), s.endswith("a"), s.startswith("n", n)
    return found, ends, "an" in s, "" in s, _attempt(s.index, "a"), _attempt(s.rindex, "o")


def str_splitting_and_joining(n):
    s = TEXTS[n]
    pieces = s.split(), s.split(","), s.split(None, 1), s.rsplit("a", 1), s.splitlines(n > 0)
    return pieces, s.partition(","), s.rpartition("a"), "-".join(s), s.join(WORDS[:n])


def str_stripping_and_padding(n):
    s = TEXTS[n]
    bare = s.strip(), s.lstrip("-0 "), s.rstrip("an"), s.removeprefix("ba"), s.removesuffix("")
    return bare, s.center(n + 5, "*"), s.ljust(n), s.rjust(9, "é"), s.zfill(7), s.expandtabs(4)


def str_replacing_and_translating(n):
    s = TEXTS[n]
    table = str.maketrans("abß", "AB😀", ",")
    return (
        s.replace("a", "<>"),
        s.replace("", ".", n),
        "aaaa".replace("aa", "b", n),
        s.translate(table),
    )


def str_ordering_and_code_points(n):
    s = TEXTS[n]
    codes = [ord(c) for c in s]
    return [s < t for t in TEXTS], sorted(s), max(s, default=""), codes, chr(n * 9000 + 65)[:n]


def str_repr_and_encoding(n):
    s = TEXTS[n]
    narrow = _attempt(s.encode, "latin-1"), s.encode("ascii", "replace")
    return repr(s), ascii(s), s.encode(), s.encode("utf-16-le"), narrow, str([s, (n,), {n: None}])


def str_f_strings(n):
    s, x, width = TEXTS[n], n / 7, abs(n) + 1
    ints = f"{n:+04d} {n * 37:#x} {n:08b} {n << 64:,} {n:=6} {n > 0} {n > 0:d} {n=}"
    floats = f"{x:.3f} {x:10.2e} {x:g} {x:.1%} {x:{width}.{width}} {n:.1f}"
    return ints, floats, f"{s!r:>12}|{s:*^{width}}|{s:.2}|{s!a}|{{}}|{None}"


def str_percent_formatting(n):
    ints = "%d %5d %-5d| %03d %x %#o %c %%" % (n, n, n, n, n * 31, n, 70 + n)
    others = "%s %r %.2f %e %*d" % (TEXTS[n], TEXTS[n], n / 3, n, n, 7)
    return ints, others, "%(tea)s and %(cake).0f" % PRICES, _attempt(operator.mod, "%d", MIXED[n])


def str_format_method(n):
    fields = "{0} {1[0]} {p.y} {0:>{width}}".format(n, WORDS, p=Point(1, n), width=n + 4)
    return fields, "{}-{!r}".format(n, "é"), format(n * 1234.5, "_.1f"), "{tea}".format_map(PRICES)


# Bytes and bytearray


def bytes_construction_and_slicing(n):
    data = bytes(range(250, 250 + min(n, 6))) + b"\x00ab"
    return data[0], data[::-1], data[n:], list(data), data * n, 97 in data, _attempt(bytes, n)


def bytes_methods(n):
    data = TEXTS[n].encode()
    edits = data.upper(), data.strip(), data.replace(b"a", b""), b"|".join(data.split(b","))
    decoded = _attempt(data[:-2].decode), data[:5].decode(errors="replace")
    return edits, decoded, data.find(b"a"), data.hex(), bytes.fromhex(data.hex()), data < b"b"


def bytearray_mutation(n):
    data = alias = bytearray(b"abcdef")
    data[n % 6] = 48 + n
    data.append(250 + n)
    data += b"xy"
    data[1:3] = b"-" * n
    del data[::4]
    data.reverse()
    return data.pop(), alias, bytes(data), data == bytes(alias)


def bytearray_sieve(n):
    limit = 20 + 5 * n
    prime = bytearray([1]) * limit
    prime[:2] = bytes(2)
    for p in range(2, math.isqrt(limit) + 1):
        if prime[p]:
            prime[p * p :: p] = bytes(len(range(p * p, limit, p)))
    return [p for p, flag in enumerate(prime) if flag], prime.count(0), prime.rindex(1)


# Tuples


def tuple_operators_and_methods(n):
    t = (1, n, 2.0, True, "x")
    return t + t[:n], t[:2] * n, t[::-2], t.count(1), t.index(2), n + 1 in t, t[n % 5]


def tuple_comparisons(n):
    t = (1, n)
    mixed = _attempt(operator.lt, (n, "a"), (2, 3))
    return t < (1, 2), t <= (1,), t == (1.0, 3), t == [1, n], max(t, (1, 4, 0)), mixed


def tuple_unpacking(n):
    first, *middle, last = range(n + 4)
    (p, q), [r, *rest] = divmod(n, 3), "xyz"
    p, q, r = r, p, q
    return first, middle, last, p, q, r, rest, (*middle, *rest)


def tuple_as_sliding_board(n):
    board = (1, 2, 3, 4, 0, 5, 6, 7, 8)
    blank, target = board.index(0), n % 9
    swapped = tuple(
        0 if i == target else board[target] if i == blank else v for i, v in enumerate(board)
    )
    rows = tuple(swapped[i : i + 3] for i in range(0, 9, 3))
    return swapped, tuple(zip(*rows[::-1], strict=True)), swapped == board


# Lists


def list_methods(n):
    items = DIGITS[:5]
    items.append(n)
    items.insert(n, -1)
    items.extend(range(n))
    items.remove(1)
    items.reverse()
    return (
        items.pop(),
        items.pop(n),
        items.index(4, 0) if 4 in items else None,
        items.count(1),
        items,
    )


def list_slice_assignment(n):
    items = list(range(8))
    items[n : n + 2] = "abc"
    items[5:2] = [None]
    items[::-3] = range(len(items[::-3]))
    del items[n::4]
    items[1:1] = items
    return items, items[7:n:-1], items[::n]


def list_aliasing(n):
    row = [n]
    shared, separate = [row] * 2, [row[:] for _ in range(2)]
    alias = row
    alias += [1]
    alias *= 2
    alias = alias + [2]
    shared[0][0] -= 1
    separate[0].clear()
    return row, alias, shared, separate


def list_sorting_is_stable(n):
    words = list(WORDS[:n])
    words.sort(key=len, reverse=n % 2 == 0)
    equal = sorted([1, True, 1.0, n, 0.0, False, -0.0])
    return words, sorted(words, key=str.lower), equal, _attempt(sorted, [1, MIXED[n]])


def list_changed_while_iterating(n):
    queue, shrinking = [abs(n)], DIGITS.copy()
    for item in queue:
        if item > 1:
            queue += [item // 2, item - 3]
    for item in shrinking:
        if item > n:
            shrinking.remove(item)
    return queue, shrinking


def list_comprehensions_and_scope(n):
    x = "outer"
    pairs = [(x, y) for x in range(n) if x % 2 for y in range(x) if x + y != 3]
    total = 0
    running = [total := total + digit for digit in DIGITS[:n]]
    return x, pairs, running, total, [[x * y for y in range(x)] for x in range(n % 4)]


def list_as_table_of_edit_distances(n):
    s, t = WORDS[n % 8], TEXTS[n]
    table = [[i + j if not i * j else 0 for j in range(len(t) + 1)] for i in range(len(s) + 1)]
    for i, p in enumerate(s, 1):
        for j, q in enumerate(t, start=1):
            table[i][j] = min(
                table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (p != q)
            )
    return table[-1]


# Sets and frozensets


def set_operators(n):
    s, t = set(range(n)), {1, 3, 5, -n}
    return s | t, s & t, s - t, s ^ t, s <= t, s < s, s >= {0}, s.isdisjoint(t), s.issubset(DIGITS)


def set_mutation(n):
    s = alias = {1, 2, 3}
    s.add(n)
    s.discard(n + 1)
    s.update([7, 8], (9,))
    s -= {8}
    s ^= {1, 20}
    s.intersection_update(range(-2, 21))
    s.difference_update([9])
    s.symmetric_difference_update([0, 0])
    return _attempt(s.remove, 4), alias, len(s)


def set_keeps_the_first_of_equal_items(n):
    s = {n, float(n), n == 1, 0.0, 1}
    return [repr(item) for item in sorted(s)], n + 0j in s, _attempt(s.add, [n])


def set_order_with_collisions(n):
    s = {i * 8 + n for i in range(n + 4)} | {-1, -2, 2**61, 2**64}
    return list(s), next(iter(s)), min(s, key=lambda x: x % 2), str(s), list(frozenset(s))


def set_order_after_removals(n):
    s = set(range(0, 100, n + 7))
    popped = [s.pop(), s.pop()]
    s.discard(2 * (n + 7))
    s.update((n, 64, 128))
    return popped, list(s), list(s.copy()), list(s - {64}), list(s & set(range(70))), s.pop()


def set_order_of_tuples_and_floats(n):
    cells = {(i, n - i) for i in range(6)}
    return list(cells), max(cells, key=sum), list({n / 4, 0.5, 1e10, -2.0}), list({n, 8, 16, 0})


def frozenset_as_key_and_member(n):
    f = alias = frozenset(DIGITS[:n])
    f |= {n}
    family = {f, alias, frozenset()}
    kinds = type(f | {0}).__name__, type({0} | f).__name__
    return f, alias, len(family), set(f) in family, {f: 1}.get(frozenset(sorted(f))), kinds


# Dicts


def dict_lookup_and_defaults(n):
    d = {1: "one", 2.0: "two", (3,): "three", None: "none"}
    return d.get(n), d.get((n,), "?"), d.setdefault(n % 4, []), d.pop(n - 1, 0), n in d, d[n % 5], d


def dict_insertion_order(n):
    d = dict.fromkeys(DIGITS, 0)
    d.pop(n, None)
    d[n] = "last"
    d[True] = "in place"
    del d[next(iter(d))]
    return list(d.items()), list(reversed(d)), d.popitem(), d


def dict_merging(n):
    d = {i: i * i for i in range(n)}
    merged = {2: "first", **d, 0: "last"}
    d |= [(1, None)]
    d.update({9: 9}, key=n)
    return d, merged | d, dict(zip(WORDS, range(n), strict=False)), d == dict(reversed(d.items()))


def dict_views_are_live(n):
    d = {0: 1, 1: 2}
    keys, values, items = d.keys(), d.values(), d.items()
    d[n] = n
    return list(keys), sum(values), (1, 2) in items, keys & {1, 5}, keys - [0], max(d, key=d.get)


def dict_resized_while_iterating(n):
    d = {i: [i] for i in range(3)}
    for key, value in d.items():
        value.append(n)
        d[key] = value * 2
        if key == n:
            d[-1] = []
    return d


def dict_of_parents_in_a_search(n):
    parents, queue = {n % 6: None}, collections.deque([n % 6])
    while queue:
        here = queue.popleft()
        for there in ROADS[here]:
            if there not in parents:
                parents[there] = here
                queue.append(there)
    path = [5]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return parents, path[::-1]


# The collections module


def deque_at_both_ends(n):
    d = collections.deque(range(4))
    d.appendleft(n)
    d.extendleft("ab")
    d.rotate(n)
    d.insert(2, None)
    d.remove(3)
    d[-1] = 99
    return d.pop(), d.popleft(), d.count(n), list(reversed(d)), d, _attempt(d.index, 2), d[n // 2]


def deque_with_a_maximum_length(n):
    window, sums = collections.deque(maxlen=n + 2), []
    for digit in DIGITS:
        window.append(digit)
        sums.append(sum(window))
    window.appendleft(0)
    return window, window.maxlen, sums


def counter_counting(n):
    c = collections.Counter(TEXTS[n])
    c["z"] += n
    c.update("aab")
    c.subtract({"b": 2})
    return c.most_common(3), c["?"], "?" in c, c.total(), "".join(c.elements()), c


def counter_arithmetic(n):
    c, d = collections.Counter(DIGITS[:n]), collections.Counter({1: n, 5: 1, 7: -1})
    return c + d, c - d, c & d, c | d, +d, -d, c >= d, c == collections.Counter(DIGITS[:n][::-1])


def defaultdict_creates_on_reading(n):
    groups = collections.defaultdict(list)
    nested = collections.defaultdict(lambda: collections.defaultdict(int))
    for word in WORDS[:n]:
        groups[len(word)].append(word)
        nested[word[0].lower()][len(word)] += 1
    return groups.get(9), groups[n], groups, {key: dict(inner) for key, inner in nested.items()}


def ordered_dict_as_a_cache(n):
    cache, evicted = collections.OrderedDict(), []
    for digit in DIGITS:
        cache[digit] = cache.get(digit, 0) + 1
        cache.move_to_end(digit)
        if len(cache) > n:
            evicted.append(cache.popitem(last=False))
    backwards = collections.OrderedDict(reversed(cache.items()))
    return cache, evicted, cache == backwards, cache == dict(backwards)


# Ranges and the builtins that iterate


def range_as_a_sequence(n):
    r = range(-4, 11, n) if n >= 0 else range(11, -4, n)
    found = 2 in r, 2.0 in r, r.count(5), _attempt(r.index, 8), r == range(-4, 10, 3)
    return list(r), len(r), r[-1], r[1::2], list(reversed(r)), (r.start, r.stop, r.step), found


def range_with_huge_bounds(n):
    top = [i for i in range(2**63 - 3, 2**63 + n, 2)]
    wide = range(-(2**63), 2**63 - 1, 2**62 + n)
    return top, list(wide), range(2**70)[n], 2**65 + n in range(0, 2**70, 3), bool(range(n))


def builtins_that_reduce(n):
    items = DIGITS[: max(n, 0)]
    ends = (
        min(items, default=None),
        max(items, key=lambda x: x % 3, default=-1),
        _attempt(max, items),
    )
    return (
        ends,
        sum(items, 0.5),
        sum([[x] for x in items], []),
        any(items),
        all(x < 5 for x in items),
    )


def builtins_that_iterate_lazily(n):
    items = [1, 2, 3]
    powers = map(pow, items, range(n))
    items[0] = 5
    strict = _attempt(list, zip(items, range(n), strict=True))
    return (
        list(powers),
        list(powers),
        list(filter(None, MIXED[:n])),
        list(enumerate("ab", n)),
        strict,
    )


# Named tuples


def named_tuple_fields_and_methods(n):
    p = Point(n)
    q = p.moved(1, dy=n)._replace(x=7)
    return p, q, q.norm, q._asdict(), Point._make([n, 2]), Point._fields, repr(q), q[-1]


def named_tuple_acts_as_a_tuple(n):
    p, span = Point(y=n, x=1), Span(0, n)
    x, y = p
    compared = p == (1, n), p < Point(1, 3), {(1, 2): "found"}.get(p), isinstance(p, tuple)
    return (
        x,
        y,
        p + span,
        p * 2,
        span[:2],
        list(range(*span)),
        compared,
        _attempt(setattr, p, "x", 0),
    )


# Dataclasses


def dataclass_frozen_and_hashable(n):
    cell = Cell(n % 3, column=1)
    seen = {Cell(0, 1): "start", Cell(1): "end"}
    errors = _attempt(setattr, cell, "row", 0), _attempt(operator.lt, cell, cell)
    return cell, seen.get(cell), cell == (0, 1), hash(cell) == hash(Cell(n % 3, 1)), errors


def dataclass_order_ignores_a_field(n):
    tasks = [Task(digit % 3, "t", note=str(digit)) for digit in DIGITS[:6]]
    probe = Task(n, "t", "probe")
    return sorted(tasks), max(tasks).note, probe in tasks, probe >= tasks[1], _attempt(hash, probe)


def dataclass_default_factory(n):
    first, second = Basket("a"), Basket("a")
    first.items.extend(range(n))
    third = Basket("b", first.items)
    third.items += [0]
    third.owner *= 2
    return first, second, third, first == second, repr(third)


def dataclass_post_init(n):
    interval = Interval(-2, n, margin=n % 2)
    interval.high += 1
    return interval, interval.width, interval == Interval(-2, n + 1), dataclasses.astuple(interval)


def dataclass_replace_and_nesting(n):
    state = State(at=Cell(n), cost=n)
    moved = dataclasses.replace(state, at=dataclasses.replace(state.at, column=n % 2), cost=9)
    armed = dataclasses.replace(moved, keys=moved.keys | {n})
    return moved, moved.cost, len({state, moved, armed}), dataclasses.asdict(armed)


# Enums


def enum_lookup_and_aliases(n):
    color = list(Color)[n % 3]
    texts = color.name, str(color), repr(color), f"{color}"
    return texts, color.value, color is Color.CRIMSON, color == 1, Color["BLUE"], _attempt(Color, n)


def int_enum_acts_as_an_int(n):
    level = list(Level)[n % 3]
    sums = level + n, -level, level / 2, level << 62, DIGITS[level], "ab" * level
    return sums, level == n, max(level, n), bool(level), str(level), {1: "one"}.get(level)


def flag_combinations(n):
    access = Access(n % 8)
    edits = access | Access.READ, access & Access.WRITE, access ^ Access.RUN, ~access
    return edits, Access.READ in access, bool(access), list(access), len(access), access.name


def enum_with_a_str_mixin(n):
    suit = Suit("hearts" if n % 2 else "spades")
    texts = suit.upper(), suit + "!", suit[:n], str(suit), f"{suit}", "-".join(Suit)
    return texts, suit == "hearts", suit < Suit.SPADES, {"spades": n}.get(suit), len(suit)


def enum_with_methods(n):
    heading, at, visits = Heading.NORTH, Point(0), dict.fromkeys(Heading, 0)
    for step in range(n):
        at = at.moved(*(part * step for part in heading.value))
        heading = heading.turned()
        visits[heading] += 1
    return heading, heading.vertical, at, visits


# Ordinary classes


def class_inheritance_and_dispatch(n):
    shapes = [Rectangle(n, 2.5), Square(n), Shape()]
    shape = shapes[n % 3]
    kinds = isinstance(shape, Rectangle), type(shape) is Rectangle, issubclass(Square, type(shape))
    return [_attempt(each.describe) for each in shapes], kinds, shape


def class_super_follows_the_resolution_order(n):
    return Both().trail(n), Left().trail(n), Right.trail(Both(), n)


def class_methods_and_static_methods(n):
    square = Square.of(n)
    return square, Rectangle.of(n, 3).area(), square.of(2), Shape.clamp(n), square.clamp(-n)


def class_attributes_are_shadowed(n):
    square = Square(2)
    if n % 2:
        square.sides += n
        square.label = "odd"
    before = square.sides, Square.sides, hasattr(square, "label"), getattr(square, "label", None)
    return before, _attempt(delattr, square, "sides"), square.sides


def class_property_with_a_setter(n):
    gauge = Gauge(n)
    gauge.level += 4
    return gauge.level, _attempt(setattr, gauge, "level", -n), gauge


def class_with_slots(n):
    v = Vector(n, 1)
    v.x, v.y = v.y, v.x
    if n == 4:
        del v.y
    return _attempt(setattr, v, "z", 0), hasattr(v, "__dict__"), v.x, v.y


def class_operator_methods(n):
    v = alias = Vector(n, 0)
    v *= 2
    v += Vector(1, 2)
    results = -v, 3 * v, v * 0.5, v @ v, abs(v), sum([v, alias]), alias or "zero"
    return v, alias, results, v != alias, v == 1, _attempt(operator.add, v, 1)


def class_equality_and_hash(n):
    items = [Residue(digit) for digit in DIGITS[:n]]
    last = {item: item.value for item in items}
    return last, len(set(items)), Residue(n) in items, items.count(Residue(0)), Residue(n) != n


def class_ordering_and_index(n):
    r = Residue(n)
    items = [Residue(digit) for digit in DIGITS[:5]] + [r]
    return (
        sorted(items),
        min(items),
        max(items),
        r >= Residue(1),
        (r, 1) < (Residue(2), 2),
        WORDS[r],
    )


def class_with_length_and_indexing(n):
    squares = Squares(n + 2)
    return (
        len(squares),
        bool(squares),
        list(squares),
        9 in squares,
        squares[::-2],
        [*reversed(squares)],
    )


def class_as_its_own_iterator(n):
    countdown = Countdown(n)
    first = next(countdown, None)
    return first, 4 in countdown, list(countdown), list(countdown), sum(Countdown(n))


def class_as_a_linked_structure(n):
    tree = Tree(n)
    for digit in DIGITS[:6]:
        tree.add(digit)
    return list(tree), 9 in tree, tree.left


# Control flow


def match_literals_and_values(n):
    results = []
    for value in (n, MIXED[n], list(Color)[n % 3]):
        match value:
            case None | True:
                results.append("singleton")
            case 0 | 1 | -1 as unit:
                results.append(unit)
            case 2.0 | "go" | b"go":
                results.append("literal")
            case Color.RED | Level.HIGH:
                results.append("member")
            case other if other == 7:
                results.append([other])
            case _:
                results.append(None)
    return results


def match_sequences(n):
    match ["ab", (), [n], (1, (2, n)), range(n), DIGITS[:n]][n % 6]:
        case []:
            return "empty"
        case [only]:
            return only
        case (1, (_, inner)):
            return "nested", inner
        case [first, *_, last] if first > last:
            return first, last
        case [first, *rest]:
            return first, rest
    return "not a sequence"


def match_mappings(n):
    match dict(zip(("kind", "size", "extra"), (n % 2, n, None)[: n % 5], strict=False)):
        case {"kind": 0, "size": size, **rest}:
            return size, rest
        case {"extra": None}:
            return "extra"
        case {"kind": kind}:
            return kind
        case {}:
            return "any mapping"


def match_classes(n):
    def classify(value):
        match value:
            case Point(0, y) | Cell(row=0, column=y):
                return "axis", y
            case Point(x=x) | Cell(x):
                return "off the axis", x
            case Rectangle(width=1 | 2 as width):
                return "narrow", width
            case bool():
                return "bool"
            case int(number) | float(number):
                return number
            case str() | bytes() | tuple([_, _]):
                return len(value)
        return None

    return [classify(value) for value in (Point(n, 1), Cell(n % 2, n), Square(n), MIXED[n])]


def loops_with_break_continue_and_else(n):
    log = []
    for i in range(2, n):
        j = 1
        while (j := j + 1) < i:
            if i % j == 0:
                break
        else:
            log.append(i)
            continue
        if i == 6:
            break
        i *= -1
        log.append(i)
    else:
        log.append("finished")
    return log


def evaluation_order_and_short_circuits(n):
    log = []

    def seen(value):
        log.append(value)
        return value

    items = [0, 0, 0]
    items[seen(n % 3)] += seen(5)
    items[seen(0)], index = seen(7), seen(1)
    index = items[index] = 2
    results = seen(0) < seen(n) < seen(4), (seen(n) and seen("")) or seen(None), {seen(8): seen(9)}
    return log, items, results


def variable_changes_type(n):
    value, history = n, []
    for _ in range(5):
        if isinstance(value, str):
            value = [len(value)] if n % 2 else None
        elif isinstance(value, int):
            value = value / 2 if value % 2 else str(value)
        else:
            value = bool(value) if n > 3 else 2**64 + n
        history.append(value)
    return history


def try_except_else_finally(n):
    log = []
    try:
        log.append(12 // n)
        log.append(WORDS[n])
        log.append(ROADS[n])
    except ZeroDivisionError:
        log.append("zero")
    except (KeyError, IndexError) as error:
        log.append((type(error).__name__, error.args))
    else:
        log.append("else")
    finally:
        log.append("finally")
    return log


def try_finally_around_jumps(n):
    log = []
    for i in range(4):
        try:
            try:
                if i == n:
                    break
                if i == n - 4:
                    return log, len(log)
                if i % 2:
                    continue
                log.append(i)
            finally:
                log.append("inner")
        finally:
            log.append("outer")
    return log


def try_with_raising_and_chaining(n):
    try:
        try:
            assert n != 1, "one"
            if n % 2 == 0:
                raise Refusal(n)
            return PRICES[n] if n > 4 else n
        except KeyError as error:
            raise Refusal(-1) from error
        except Refusal as error:
            error.code += 1
            raise
    except ValueError as error:
        return error.code, str(error), type(error.__cause__).__name__


def try_with_exception_groups(n):
    log = []
    try:
        if n > 0:
            raise ExceptionGroup(
                "several", [Refusal(i) if i % 2 else KeyError(i) for i in range(n)]
            )
    except* ValueError as group:
        log.append([error.code for error in group.exceptions])
    except* LookupError as group:
        log.append(len(group.exceptions))
    return log


def with_statement(n):
    log = []
    with Guard(log) as outer, Guard(log) as inner:
        log.append((outer, inner, 6 // n, WORDS[n]))
        if n % 2:
            return log
    return log, "fell through"


def unbound_locals(n):
    if n > -2:
        value = n
    for last in range(n + 1):
        value += last
    if n == 5:
        del value
    error = None
    try:
        value //= n - 3
    except ZeroDivisionError as error:
        value = type(error).__name__
    return value, last, error


# Generators


def generator_that_recurses(n):
    return list(_partitions(n, 4)), list(_flatten([n, [(), [1, (2, [n])]], "ab", DIGITS[:n]]))


def generator_delegates_and_returns(n):
    def inner():
        yield from range(n)
        return n * 2

    def outer():
        result = yield from inner()
        yield result
        if n == 7:
            next(iter(()))

    return list(outer())


def generator_send_throw_and_close(n):
    log = []

    def totals():
        total = 0
        try:
            while True:
                try:
                    total += yield total
                except Refusal:
                    total = -1
        finally:
            log.append(total)

    g = totals()
    log += [next(g), g.send(n), g.send(2**63), g.throw(Refusal(n)), g.send(n)]
    g.close()
    return log, next(g, "closed")


def generator_shared_between_consumers(n):
    g = (digit * n for digit in DIGITS)
    head = next(g)
    pairs = list(zip(g, g, range(2), strict=False))
    return head, pairs, any(x > 10 for x in g), next(g, None), list(g), next(g, "empty")


def generator_expression_binds_late(n):
    items, factor = [1, 2, 3], 1
    g = (item * factor for item in items)
    first = next(g)
    factor = n
    items.append(4)
    items = []
    return first, list(g), list(iter(DIGITS.copy().pop, n % 6 + 1))


# Closures and function values


def closure_with_nonlocal(n):
    def make(count):
        def bump(step=1):
            nonlocal count
            count += step
            return count

        return bump, lambda: count

    (bump, read), (other, _) = make(n), make(2**63 - 1)
    return bump(), bump(0.5), other(n), read()


def closures_made_in_a_loop(n):
    late = [lambda: i * n for i in range(3)]
    early = [lambda i=i: i * n for i in range(3)]

    def collect(item, into=[]):
        into.append(item)
        return len(into)

    return [f() for f in late], [f() for f in early], [collect(i) for i in range(n)]


def functions_as_values(n):
    def twice(function):
        return lambda x: function(function(x))

    @twice
    def triple(x):
        return 3 * x

    table = {0: abs, 1: str, 2: triple, 3: Point, 4: DIGITS.count, 5: Square(2).clamp}
    return table.get(n, float)(n), twice(triple)(n), callable(table.get(n)), _is_even(abs(n))


def calls_with_stars_and_keywords(n):
    options = {"scale": n, "first": 0} if n % 2 else {}
    clash = _attempt(lambda: _signature(*DIGITS[: n % 3], second=0))
    return (
        _signature(n),
        _signature(*range(n + 4), 9, **options),
        _signature(1, z=1, second=n),
        clash,
    )


# The functools module


def functools_caches(n):
    @functools.cache
    def collatz(k):
        calls.append(k)
        return 0 if k <= 1 else 1 + collatz(3 * k + 1 if k % 2 else k // 2)

    calls = []
    return _fibonacci(n * 12), _paths(n), _paths(n, columns=3), collatz(n), collatz(2 * n), calls


def functools_partial(n):
    bound = functools.partial(_signature, n, scale=2)
    again = functools.partial(bound, 5, extra=n)
    return bound(), again(6, scale=-1), again.args, functools.partial(int, base=n + 5)("11")


def functools_reduce_and_comparison_keys(n):
    number = functools.reduce(lambda total, digit: total * 1000 + digit, DIGITS[:n], 0)
    key = functools.cmp_to_key(lambda p, q: abs(p - n) - abs(q - n))
    return number, sorted(DIGITS, key=key), _attempt(functools.reduce, operator.sub, range(n))


def functools_cached_property(n):
    sample = Sample([n, 1])
    first = sample.total
    sample.values.append(10)
    stale = sample(2)
    del sample.total
    return first, stale, sample(), sample.reads


# The itertools module


def itertools_without_end(n):
    counted = itertools.islice(itertools.count(2**63 - 2, n), 4)
    cycled = itertools.islice(itertools.cycle("abc"), 1, n + 4, 2)
    return list(counted), list(cycled), list(itertools.repeat(0, n)), next(itertools.count(n / 2))


def itertools_combinatorics(n):
    size = n % 4
    return (
        list(itertools.product("ab", range(size))),
        list(itertools.product((0, 1), repeat=size)),
        list(itertools.permutations(range(3), size)),
        list(itertools.combinations(DIGITS[:4], n + 2)),
        list(itertools.combinations_with_replacement("xy", size)),
    )


def itertools_filters(n):
    return (
        list(itertools.takewhile(lambda x: x < n, DIGITS)),
        list(itertools.dropwhile(lambda x: x < n, DIGITS)),
        list(itertools.filterfalse(lambda x: x > n, DIGITS)),
        list(itertools.compress(WORDS, MIXED[n:])),
    )


def itertools_chaining_and_pairing(n):
    first, second = itertools.tee(itertools.chain(range(n), "ab"))
    next(second)
    return (
        list(itertools.zip_longest(first, second, fillvalue=-1)),
        list(itertools.chain.from_iterable(WORDS[:n])),
        list(itertools.starmap(operator.sub, itertools.pairwise(DIGITS[:n]))),
    )


def itertools_grouping_and_accumulating(n):
    runs = [(key, list(run)) for key, run in itertools.groupby(DIGITS, key=lambda x: x > n)]
    products = itertools.accumulate(DIGITS[:n], operator.mul, initial=2**60)
    letters = [key for key, _ in itertools.groupby(TEXTS[n])]
    return runs, letters, list(products), list(itertools.accumulate(range(n)))


# The operator, heapq, bisect and copy modules


def operator_functions(n):
    binary = (operator.add, operator.mul, operator.truediv, operator.floordiv, operator.mod)
    binary += (operator.pow, operator.and_, operator.xor, operator.rshift, operator.le, operator.ne)
    unary = operator.neg(n), operator.not_(n), operator.invert(n), operator.index(n)
    return [_attempt(f, -7, n) for f in binary], unary, operator.contains(DIGITS, n)


def operator_getters(n):
    points = [Point(digit, digit * n % 4) for digit in DIGITS[:5]]
    return (
        sorted(points, key=operator.itemgetter(1, 0)),
        max(points, key=operator.attrgetter("norm")),
        operator.attrgetter("at.row", "cost")(State(at=Cell(n))),
        operator.methodcaller("moved", n, dy=1)(points[0]),
    )


def heapq_layout_after_each_operation(n):
    heap = DIGITS[: n + 3]
    heapq.heapify(heap)
    built = heap.copy()
    heapq.heappush(heap, n)
    taken = heapq.heappushpop(heap, 2), heapq.heapreplace(heap, 7), heapq.heappop(heap)
    return built, taken, heap, _attempt(heapq.heappop, heap[:n])


def heapq_with_ties_and_keys(n):
    heap = []
    for i, digit in enumerate(DIGITS[:n]):
        heapq.heappush(heap, (digit % 2, Task(digit % 3, note=str(i))))
    order = [heapq.heappop(heap)[1].note for _ in range(len(heap))]
    merged = list(heapq.merge(range(n), [1.0, 4.0]))
    return order, merged, heapq.nsmallest(n, WORDS, key=len), heapq.nlargest(n, DIGITS)


def bisect_searching_and_inserting(n):
    items = sorted(DIGITS)
    places = bisect.bisect_left(items, n), bisect.bisect(items, n), bisect.bisect(items, n, 2, 6)
    bisect.insort(items, float(n))
    bisect.insort_left(items, n > 0)
    return places, items, bisect.bisect_left(range(100), n * 50, key=lambda x: x * x)


def copy_shallow_and_deep(n):
    row = [n]
    basket = Basket("a", [row, row, {"cell": Cell(n)}])
    shallow, deep = copy.copy(basket), copy.deepcopy(basket)
    shallow.owner = "b"
    row.append(1)
    deep.items[0].append(2)
    return basket, shallow, deep, copy.copy(Vector(n, 1))


# Numpy. Some of the arithmetic wraps around, for which numpy gives a RuntimeWarning.


def numpy_reads_signed_ints(n):
    direct = int(INT8[n]), int(INT16[n]), int(INT32[n]), int(INT64[n]) * 2
    return direct, [_plain(array[n]) for array in SIGNED]


def numpy_reads_unsigned_ints(n):
    i = n % 5
    direct = int(UINT8[i]) + 1, UINT16[i].item(), int(UINT32[i]) - 2, -int(UINT64[i])
    return direct, [_plain(array[i]) for array in UNSIGNED], DIGITS[UINT8[i % 3]]


def numpy_reads_floats_and_complex(n):
    i = n % 5
    z, w = COMPLEX64[n % 3], COMPLEX128[n % 3]
    reals = float(FLOAT16[i]), float(FLOAT32[i]), float(FLOAT64[i]), _plain(FLOAT16[i] + 1)
    return reals, complex(z), _plain(z * 2), _plain(z + w), _plain(w.imag)


def numpy_signed_arithmetic_wraps(n):
    i = n % 5
    results = INT8[i] + 100, INT16[i] * n, INT32[i] - 1, INT64[i] + n, -INT8[i], abs(INT64[i])
    return [_plain(result) for result in results]


def numpy_unsigned_arithmetic_wraps(n):
    i = n % 5
    results = UINT8[i] - 2, UINT16[i] * 3, ~UINT32[i], UINT64[i] * UINT64[i], UINT8[i] << abs(n)
    return [_plain(result) for result in results], _attempt(lambda: int(UINT8[i] + n * 50))


def numpy_scalars_promote(n):
    i = n % 5
    ints = INT8[i] + UINT8[i], INT32[i] * UINT32[1], INT64[i] + UINT64[i], INT16[i] + True
    floats = INT8[i] / 2, INT8[i] * 0.5, INT16[i] + FLOAT32[i], INT32[i] + FLOAT32[i]
    return [_plain(result) for result in ints + floats], bool(UINT64[i] > INT64[i])


def numpy_division_and_accumulation(n):
    total = 0
    for value in UINT8[: n % 6]:
        total += value
    x = INT32[2]
    return int(total), type(total).__name__, _plain(x // n), _plain(x % n), _plain(x >> abs(n))


def numpy_booleans(n):
    p, q = MASK[n % 5], INT8[n % 5] > 0
    results = p + q, p & q, p ^ True, ~p, p * 3, p + 1.5, sum(MASK[: n % 5 + 1]), MASK[:n].all()
    return [_plain(r) for r in results], p is True, isinstance(q, bool), not p, "yes" if q else "no"


def numpy_float32_rounding(n):
    x, total = FLOAT32[0], np.float32(0)
    for _ in range(n):
        total += x
    results = total, x * n, FLOAT32[3] + n, x + FLOAT64[0], np.sqrt(x), x / 3, x == 0.1
    return [_plain(result) for result in results], float(x) == 0.1, math.sqrt(x), round(x * n * 5)


def numpy_two_dimensions(n):
    row, column = n % 3, n % 4
    cells = int(GRID[row, column]), int(GRID[-1][-column]), int(GRID.T[column, row])
    slices = GRID[row].tolist(), GRID[::-1, column].tolist(), GRID[GRID > n + 3].tolist()
    return cells, slices, GRID.shape, len(GRID), GRID.size, _plain(GRID[:, :n].sum()), n in GRID


def numpy_local_arrays_and_views(n):
    array = np.zeros(6, dtype=np.int16)
    view, copied = array[1::2], array.copy()
    for i in range(6):
        array[i] = i * n
    view += 1
    array[0] = 2.9
    copied[:n] = -1
    return _plain(array), view.tolist(), copied.tolist(), int(array.argmax()), int(array @ copied)


def numpy_whole_array_operations(n):
    array = np.arange(n + 3) - 2
    results = array * 2, array / 4, array.astype(np.uint8), np.cumsum(array), np.sort(-array)
    chosen = np.where(array % 2 == 0, array, 9), np.full(2, n, np.float32), array.max()
    return [_plain(result) for result in results + chosen]


# Other libraries


def re_matching_and_substitution(n):
    text = f"{TEXTS[n]} {n}"
    tokens = [(match.lastgroup, match[0], match.span()) for match in TOKEN.finditer(text)]
    doubled = re.sub(r"[0-9]+", lambda match: str(int(match[0]) * 2), text)
    return tokens, doubled, re.split(r"[,\s]+", text), bool(re.fullmatch(r"\w+ \d", text))


def fractions_arithmetic(n):
    x = fractions.Fraction(n, 6) + fractions.Fraction("1/4")
    texts = str(x**2), str(1 / x), str(x % 1), str(x.limit_denominator(5))
    return x.numerator, x.denominator, texts, x + 0.5, x < 0.75, round(x), math.floor(x)


def statistics_of_a_sample(n):
    data = DIGITS[: n + 3]
    middles = statistics.mean(data), statistics.fmean(data), statistics.median(data)
    return (
        middles,
        statistics.mode(data),
        statistics.pvariance(data),
        _attempt(statistics.stdev, data),
    )
