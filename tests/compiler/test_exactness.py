"""Which states are the same, what the order of a set may decide, and the faults of release 1.1."""

import math
import types
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy
import pytest
from differential import exactly
from hypothesis import given, settings
from hypothesis import strategies as st
from problems import ALGORITHMS

import fewest
from fewest.compiler import programs


def problem(start, step, **members):
    """`step` returns the next states."""
    members["successors"] = lambda self, state: [(None, after, 1) for after in step(state)]
    return type("Made", (fewest.Problem,), {"start": start, "equal_costs": True, **members})()


def agree(plain):
    """Asserts that both find the very same states at the same costs, and returns their number."""
    expected, found = fewest.explore(plain), fewest.explore(fewest.jit(plain, strict=True))
    assert {exactly(state): cost for state, cost in found.items()} == {
        exactly(state): cost for state, cost in expected.items()
    }
    assert all(found[state] == cost for state, cost in expected.items())
    return len(found)


def test_a_shift_past_64_bits_is_exact():
    walls = 1 << 20

    def step(cell):
        near = (cell + 1, cell - 1, cell + 10, cell - 10)
        return [
            n
            for n in near
            if 0 <= n < 100 and abs(n % 10 - cell % 10) <= 1 and not (walls >> n) & 1
        ]

    assert fewest.solve(fewest.jit(problem(0, step, goal=84), strict=True)).cost == 12


def test_an_int_of_a_uint8_does_not_wrap():
    heights = numpy.array([5, 9, 2, 3, 4], numpy.uint8)

    def step(at):
        near = [n for n in range(5) if abs(n - at) <= 2]
        return [n for n in near if int(heights[n]) - int(heights[at]) <= 1]

    assert fewest.solve(fewest.jit(problem(0, step, goal=4), strict=True)).states == (0, 2, 3, 4)


def test_an_overflow_that_comes_late_is_exact():
    step = lambda n: [n + 1] * (0 <= n < 100_000) + [-1] * (n > 50_000 and n << 63 > 0)  # noqa: E731
    assert fewest.solve(fewest.jit(problem(0, step, goal=-1), strict=True)).cost == 50_002


def test_each_search_reads_the_values_of_its_moment():
    game = types.ModuleType("game")
    game.settings = types.ModuleType("game.settings")
    game.settings.door, extra = 9999, []
    plain = problem(
        0,
        lambda n: [n + 1] * (0 <= n < 4999) + [-1] * (n == game.settings.door or n in extra),
        goal=-1,
    )
    compiled = fewest.jit(plain, strict=True)
    assert fewest.solve(compiled).status == "unsolvable"
    game.settings.door = 3001
    assert fewest.solve(fewest.jit(plain)).cost == fewest.solve(compiled).cost == 3002
    extra.append(7)
    assert fewest.solve(compiled).cost == 8


def unset(n):
    if n < 900:
        after = n + 1
    return [after]


@pytest.mark.parametrize(
    ("step", "error"),
    [(lambda n: [n + 1 + int(0 * math.sqrt(900 - n))], ValueError), (unset, UnboundLocalError)],
)
def test_an_error_is_pythons_own(step, error):
    with pytest.raises(error):
        fewest.solve(fewest.jit(problem(0, step, goal=-1), strict=True))


class Point(NamedTuple):
    x: int
    y: int


ALIKE = (
    1,
    1.0,
    True,
    1 + 0j,
    numpy.int8(1),
    Fraction(1),
    0.0,
    -0.0,
    0,
    0.5,
    Fraction(1, 2),
    2**70,
    2.0**70,
)
UNUSUAL = (
    *ALIKE,
    (1, 2),
    Point(1, 2),
    (True, 2.0),
    "é",
    "a" * 99,
    None,
    frozenset({1}),
    frozenset({1.0}),
    -(2**40),
)


@pytest.mark.parametrize(
    "shape",
    [lambda n, x: (n, x), lambda n, x: (n, frozenset({x, 7})), lambda n, x: (n, (x, 2), "ab")],
)
@pytest.mark.parametrize("first", [1, "z"])
def test_states_that_come_late_are_the_same_just_if_python_says_so(shape, first):
    def step(state):
        n = state[0]
        return (
            [shape(n + 1, first)]
            if n < 500
            else [shape(501, each) for each in UNUSUAL] * (n == 500)
        )

    plain = problem(shape(0, first), step)
    expected, found = fewest.explore(plain), fewest.explore(fewest.jit(plain, strict=True))
    assert dict(found) == dict(expected) and len(found) == len(expected) == 501 + 10


def test_a_state_is_expanded_as_it_was_made():
    def step(state):
        n, number = state
        return [(n + 1, 1.0 if n == 400 else int(number) + len(str(number)) - 1)] * (n < 403)

    assert agree(problem((0, 1), step)) == 404


@dataclass(frozen=True)
class Walker:
    place: int
    steps: int = field(compare=False, default=0)


class Unordered:
    def __init__(self, *items):
        self.items = items

    def __eq__(self, other):
        return sorted(self.items) == sorted(other.items)

    def __hash__(self):
        return hash(frozenset(self.items))


def test_a_field_that_is_not_compared_keeps_its_first_value():
    step = lambda w: [Walker((w.place + jump + w.steps // 9) % 100, w.steps + 1) for jump in (1, 7)]  # noqa: E731
    assert agree(problem(Walker(0), step)) == 73


def test_a_custom_eq_decides():
    step = lambda s: [Unordered(s.items[1], (s.items[0] + n) % 20) for n in (1, 2)]  # noqa: E731
    assert agree(problem(Unordered(0, 0), step)) == 60


def first_in_loop(cells):
    for cell in cells:
        if cell[0] > 0:
            return cell
    return 0, 0


def last_in_loop(cells):
    last = 0, 0
    for cell in cells:
        last = cell
    return last


def appended(cells):
    found = []
    for cell in cells:
        found.append(cell)
    return found[0]


def through_a_cell(cells):
    def note(cell):
        nonlocal last
        last = cell

    last = None
    for cell in cells:
        note(cell)
    return last


def horner(cells):
    total = 0
    for row, column in cells:
        total = (total * 3 + row) + column
    return total % 5, 0


def caught(cells):
    try:
        for row, column in cells:
            1 // row + (1, 2)[column]
    except ZeroDivisionError:
        return 1, 1
    except IndexError:
        return 2, 2
    return 3, 3


SHOWS_ORDER = [
    lambda cells: next(iter(cells)),
    lambda cells: set(cells).pop(),
    lambda cells: tuple(cells)[-1],
    lambda cells: min(cells, key=lambda cell: cell[0] % 2),
    lambda cells: sorted(cells, key=lambda cell: cell[1] // 3)[0],
    lambda cells: next(cell for cell, _ in zip(cells, "a", strict=False)),
    lambda cells: (int(sum(0.1 * row + 1e15 * (column - 2) for row, column in cells) * 8) % 5, 0),
    lambda cells: ({row % 2: column for row, column in cells}.get(0, 0), 1),
    lambda cells: (str(cells).index("1") % 5 if "1" in str(cells) else 0, 2),
    first_in_loop,
    last_in_loop,
    appended,
    through_a_cell,
    horner,
    caught,
]


def counted(cells):
    total = 0
    for row, column in cells:
        total += min(abs(row - other) for other in (1, 3)) * column
    return total % 5, 0


HIDES_ORDER = [
    lambda cells: min(cells),
    lambda cells: sorted(cells)[len(cells) // 2],
    lambda cells: (
        sum(row for row, _ in cells) % 5,
        int(any(row == column for row, column in cells)),
    ),
    lambda cells: max({(column, row) for row, column in cells}),
    counted,
]


@pytest.mark.parametrize("pick", SHOWS_ORDER + HIDES_ORDER)
def test_what_depends_on_the_order_of_a_set_is_as_in_python(pick):
    def step(state):
        turn, cells = state
        row, column = pick(cells)
        near = [(row + 1) % 5, column], [row, (column + 2) % 5]
        return [(turn + 1, cells ^ {tuple(cell)} | {(4, turn % 5)}) for cell in near] * (turn < 7)

    assert agree(problem((0, frozenset({(0, 0), (3, 1), (2, 4), (1, 2), (4, 4)})), step)) > 7
    assert programs.recent[0].code.layout.is_faithful == (pick in SHOWS_ORDER)


class Graph(fewest.Problem):
    """Its states are any values, and come in an order that a sample does not foresee."""

    def __init__(self, states, edges):
        self.edges = {state: [] for state in states}
        for number, (a, b, cost) in enumerate(edges):
            self.edges[states[a % len(states)]].append((number, states[b % len(states)], cost))
        self.start, self.goal = states[0], states[-1]

    def successors(self, state):
        return self.edges[state]


parts = (
    st.integers(-3, 3)
    | st.integers()
    | st.text("abé", max_size=3)
    | st.frozensets(st.integers(0, 300), max_size=3)
    | st.none()
)
costs = st.sampled_from([0, 1, 2, 0.5])


@settings(max_examples=25)
@given(
    st.lists(st.tuples(parts, parts) | parts, min_size=1, max_size=8, unique=True),
    st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7), costs), min_size=6, max_size=20),
)
def test_every_algorithm_takes_states_of_any_shape(states, edges):
    plain = Graph(states, edges)
    compiled = fewest.jit(plain, strict=True)
    assert dict(fewest.explore(compiled)) == dict(fewest.explore(plain))
    for algorithm in set(ALGORITHMS) - {"bidirectional"}:
        ours, theirs = (fewest.solve(each, algorithm=algorithm) for each in (compiled, plain))
        assert (ours.states, ours.moves, ours.cost) == (theirs.states, theirs.moves, theirs.cost)
