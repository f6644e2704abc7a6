"""Programs that a shortcut of the compiler could get wrong."""

import copy
import functools
import heapq
import itertools
import operator
import re
from collections import OrderedDict, deque

import numpy
import pytest
from differential import compare

import fewest


def assigns_in_a_callback(a, b):
    def note(match):
        nonlocal count
        count += 1
        return "x"

    count = 0
    return re.sub("a", note, "a" * a), count


def changes_what_python_holds(a, b):
    items = [a]
    first, _ = itertools.tee(items)
    items[0] = b
    return list(first)


def changes_a_cell_that_python_holds(a, b):
    table = OrderedDict(get=lambda: a)
    a = b
    return table["get"]()


def changes_what_python_returns(a, b):
    table = OrderedDict()
    table.setdefault(a, []).append(b)
    rows = [[a], [b]]
    heapq.nsmallest(1, rows)[0].append(1)
    return tuple(table[a]), rows


def changes_an_object_in_the_order_of_a_set(a, b):
    last = deque(maxlen=2)
    for item in frozenset([33, a + 16, 1, 8, b + 40]):
        last.append(item)
    return last[0], last[1]


def stops_an_endless_generator_over_a_set(a, b):
    return any(n * x > 50 for x in frozenset((a + 1, b + 1)) for n in itertools.count())


def reshapes_an_array(a, b):
    array = numpy.zeros(4, int)
    array.resize((2, 2), refcheck=False)
    return array.shape


def caches_equal_arguments(a, b):
    same = functools.lru_cache(None)(lambda x: x)
    return same(a), same(float(a)), same(a == 1)


def lends_a_cycle(a, b):
    root = {"children": []}
    root["children"].append({"parent": root})
    return len(copy.deepcopy(root))


def counts_from_a_bool(a, b):
    return list(itertools.islice(itertools.count(a > b), 2))


@pytest.mark.parametrize(
    "function",
    [
        assigns_in_a_callback,
        changes_what_python_holds,
        changes_a_cell_that_python_holds,
        changes_what_python_returns,
        changes_an_object_in_the_order_of_a_set,
        stops_an_endless_generator_over_a_set,
        reshapes_an_array,
        caches_equal_arguments,
        lends_a_cycle,
        counts_from_a_bool,
    ],
)
def test_a_function(function):
    def busy(a, b):
        """Without some work of its own, it would be left to Python as too slow."""
        return function(a, b) if sum(n ^ a for n in range(4000)) else None

    compare(busy, [(1, 2), (3, 1), (0, 5), (4, 4), (2, 3), (7, 2)])


class Door:
    is_open = False

    def cost(self):
        return 1


class Doors(fewest.Problem):
    start, goal = 0, 99

    def __init__(self):
        self.doors = [Door() for _ in range(100)]

    def successors(self, at):
        if at < 60:
            yield "walk", at + 1, 1
        if self.doors[at].is_open:
            yield "door", 99, self.doors[at].cost()


def test_an_instance_may_shadow_its_class():
    plain = Doors()
    plain.doors[40].is_open = True
    assert fewest.solve(compiled := fewest.jit(plain, strict=False)).cost == 41
    plain.doors[40].cost = lambda: 5
    with pytest.warns(UserWarning, match="different attributes"):
        assert fewest.solve(compiled).cost == 45


NAMES, WALL = {number: str(number) for number in range(41)}, []


class Named(fewest.Problem):
    start = 0

    def successors(self, number):
        try:
            name = NAMES[number + 1]
        except KeyError:
            return
        if number < 45:
            yield name, number + 1, 1


class Consuming(Named):
    def successors(self, number):
        steps = iter((1, 2, 3))
        for step in steps if number < 5 else ():
            yield tuple(steps), number + step, 1


class Revising(Named):
    def successors(self, number):
        moves = []
        if number < 999:
            move = ["on", number + 1, 1]
            moves.append(move)
            move[2] += 10 * (number == 444)
        return moves


class Comparing(Named):
    def __init__(self):
        self.cells = [[1], [1], WALL, [1]]

    def successors(self, number):
        if number < 3 and self.cells[number + 1] is not WALL:
            yield "on", number + 1, 1


@pytest.mark.filterwarnings("ignore:jit cannot compile Comparing")
@pytest.mark.parametrize("kind", [Named, Consuming, Revising, Comparing])
def test_a_problem(kind):
    assert dict(fewest.explore(fewest.jit(kind()))) == dict(fewest.explore(kind()))


def test_code_that_is_reloaded_in_place_is_compiled_again():
    class Short(Named):
        def successors(self, number):
            return [("on", min(number + 1, 5), 1)]

    assert len(fewest.explore(fewest.jit(Short(), strict=True))) == 6
    Short.successors.__code__ = Named.successors.__code__
    assert len(fewest.explore(fewest.jit(Short(), strict=True))) == 41


def test_heuristics_of_one_class_do_not_share_code():
    class Down(fewest.Problem):
        start, goal = (3, 9), (0, 0)

        def successors(self, state):
            x, y = state
            return [(None, (max(x - 1, 0), y), 1), (None, (x, max(y - 1, 0)), 1)]

    for place in (0, 1):
        options = {"algorithm": "greedy", "heuristic": operator.itemgetter(place)}
        assert (
            fewest.solve(fewest.jit(Down()), **options).states
            == fewest.solve(Down(), **options).states
        )


def test_a_class_that_cannot_be_subclassed_runs_in_python():
    class Final(Named):
        def __init_subclass__(cls, *, name): ...

    with pytest.warns(UserWarning, match="subclass"):
        assert len(fewest.explore(fewest.jit(Final()))) == 41
