"""Compiled code looks states up in an Exploration, and finds what Python does."""

import pytest
from problems import example

import fewest
from fewest.compiler.runtime.space import JitSpace
from fewest.search.domain import NO_HEURISTIC
from fewest.search.limits import Limits
from fewest.search.puzzle import domain_of

KEYS = {
    "ints": lambda n: n - 7,
    "tuples": lambda n: (n % 5, n // 5 - 2),
    "sparse tuples": lambda n: (n * 10**6, n * 10**5),
    "strings": lambda n: str(n),
    "nested": lambda n: ((n,), frozenset({n % 3})),
}


class Table(fewest.Problem):
    def __init__(self, key, cost):
        self.start, self.cost = key(0), cost
        self.following = {key(n): key(n + 2) for n in range(0, 600, 2)}

    def successors(self, state):
        return [(0, self.following[state], self.cost)] if state in self.following else []


class Reader(fewest.Problem):
    start = 0

    def __init__(self, key, tables):
        self.key, self.tables = key, tables

    def successors(self, number):
        for table in self.tables:
            key = self.key(number - 5)
            cost = table[key] if key in table else table.get(key, 3)
            try:
                cost += table[self.key(number)]
            except KeyError:
                cost += len(table)
            if number < 700:
                yield 0, number + 1, cost + (table.get(None) is None if number == 650 else 0)


@pytest.mark.parametrize("kind", KEYS)
def test_every_kind_of_state(kind):
    tables = [fewest.explore(Table(KEYS[kind], cost)) for cost in (2, 1.5)]
    plain = Reader(KEYS[kind], tables)
    compiled = fewest.jit(plain, strict=True)
    assert list(fewest.explore(compiled).items()) == list(fewest.explore(plain).items())
    space = domain_of(compiled).space(NO_HEURISTIC, Limits())
    assert isinstance(space, JitSpace)
    assert [space.rehearse(number) for number in range(100)] == [None] * 100
    assert space.heap.python_calls == 0


class Equal(fewest.Problem):
    start = 0

    def __init__(self, table):
        self.table = table

    def successors(self, number):
        if number < 3:
            yield 0, number + 1, self.table[[(2.0, -2), (True + True, -2), (2, -2)][number]]


@pytest.mark.parametrize("canonical", [None, lambda state: state])
def test_an_equal_state_of_another_type_is_found(canonical):
    table = fewest.explore(Table(KEYS["tuples"], 1), canonical=canonical)
    assert fewest.explore(fewest.jit(Equal(table))).counts == {0: 1, 1: 1, 2: 1, 3: 1}


def test_a_pattern_database_for_hanoi():
    module = example("pattern_database")
    guided = fewest.solve(fewest.jit(module.GuidedHanoi(9, 7), strict=True))
    blind = fewest.solve(fewest.jit(module.Hanoi(9)), algorithm="bfs")
    assert (guided.depth, guided.optimal) == (41, True)
    assert guided.expanded < blind.expanded / 3
