"""The oracle of a compiled problem is the same problem as Python."""

import pickle
import sys

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from problems import ALGORITHMS, answer_of, digraphs, example

import fewest
from fewest.search.jit import jit as jit_module


class Table(fewest.Problem):
    """A digraph in arrays."""

    admissible = True

    def __init__(self, digraph):
        self.ends = numpy.array([edge[:2] for edge in digraph.edges])
        self.costs = numpy.array([edge[2] for edge in digraph.edges], float)
        self.estimates = numpy.array([digraph.heuristic(node) for node in range(8)], float)
        self.start, self.goal, self.equal_costs = 0, digraph.goal, digraph.equal_costs

    def successors(self, node):
        for edge in range(len(self.costs)):
            if self.end(edge, 0) == node:
                yield f"edge {edge}", self.end(edge, 1), self.costs[edge]

    def predecessors(self, node):
        return [
            (f"edge {edge}", self.end(edge, 0), self.costs[edge])
            for edge in range(len(self.costs))
            if self.end(edge, 1) == node
        ]

    def end(self, edge, side):
        return int(self.ends[edge, side])

    def heuristic(self, node):
        return self.estimates[node]


@settings(max_examples=150)
@given(digraphs(), st.sampled_from([{}, {"max_depth": 2}, {"max_expanded": 3}]))
def test_every_algorithm_and_limit_gives_what_python_gives(digraph, limits):
    plain = Table(digraph)
    compiled = fewest.jit(plain)
    for algorithm in ["auto", "anytime", *ALGORITHMS]:
        ours, theirs = (fewest.solve(p, algorithm=algorithm, **limits) for p in (compiled, plain))
        assert answer_of(ours) == answer_of(theirs)
    assert dict(fewest.explore(compiled)) == dict(fewest.explore(plain))


def stacks():
    return [example("pancakes").Pancakes([*range(n, 7), *range(n)]) for n in range(7)]


def test_many_starts_compile_once_and_go_wherever_a_problem_goes():
    first = fewest.jit(stacks()[3], 7)
    before = len(jit_module.compiled)
    compiled = [fewest.jit(stack, 7) for stack in stacks()]
    compiled.append(pickle.loads(pickle.dumps(first)))
    expected = [answer_of(fewest.solve(stack)) for stack in [*stacks(), stacks()[3]]]
    assert list(map(answer_of, fewest.solve_many(compiled, jobs=2))) == expected
    assert len(jit_module.compiled) == before
    search = fewest.Search(first)
    while search.step() == "ongoing":
        assert sorted(search.state) == list(range(7))
    assert search.result.cost == expected[3]["cost"]
    tables = [
        fewest.compare(each[:7], algorithms=["bfs", "astar"]) for each in (compiled, stacks())
    ]
    ours, theirs = ([row["expanded"] for row in table.rows] for table in tables)
    assert ours == theirs


def test_the_compiled_copy_is_read_only_and_keeps_its_data():
    module = example("crucible")
    plain = module.Crucible(numpy.ones((3, 3), int))
    compiled = fewest.jit(plain)
    plain.costs[:] = 9
    assert (fewest.solve(compiled).cost, fewest.solve(plain).cost) == (4, 36)
    with pytest.raises(AttributeError, match="read-only"):
        compiled.start = (1, 1, 0, 0)


class Faulty(fewest.Problem):
    """Counts upwards, and at 500 does what `fault` says."""

    start, goal, pair, row = 0, 1000, (1, 2), numpy.ones(2, int)

    def __init__(self, fault):
        self.fault = fault

    def successors(self, number):
        fault = self.fault if number == 500 else 0
        step, cost = 1, 1.0
        if fault == 1:
            step = self.pair[number]
        elif fault == 2:
            step = int(self.row[number])
        elif fault == 3:
            step = 1 // (number - 500)
        elif fault == 4:
            raise KeyError("mine")
        elif fault == 5:
            step = 5000
        elif fault == 6:
            cost = -1.0
        elif fault == 7:
            cost = numpy.nan
        elif fault == 8:
            step = 1 + (number << 62 > 0)
        yield "up", number + step, cost


@pytest.mark.parametrize(
    ("fault", "error", "words"),
    [
        (1, IndexError, "out of range"),
        (2, IndexError, "out of bounds"),
        (3, ZeroDivisionError, "zero"),
        (4, KeyError, "mine"),
        (5, fewest.InputError, "bounds"),
        (6, fewest.InputError, "costs -1"),
        (7, fewest.InputError, "costs nan"),
        (8, fewest.InputError, "wrap at 64 bits"),
    ],
)
def test_a_fault_is_an_error_as_in_python_and_harms_no_later_search(fault, error, words):
    for search in (fewest.solve, lambda problem: fewest.explore(problem, max_cost=900).paths(800)):
        with pytest.raises(error, match=words):
            search(fewest.jit(Faulty(fault), bounds=2000))
    assert fewest.solve(fewest.jit(Faulty(0), bounds=2000)).cost == 1000


def test_wrapping_that_would_make_a_false_proof_is_caught():
    class Wrapping(fewest.Problem):
        start, goal = 0, -1

        def successors(self, number):
            if number < 100_000:
                yield "up", number + 1, 1
            if number > 50_000 and number << 63 > 0:  # only in Python
                yield "out", -1, 1

    assert fewest.solve(Wrapping()).status == "solved"
    with pytest.raises(fewest.InputError, match="wrap at 64 bits"):
        fewest.solve(fewest.jit(Wrapping()))


def test_a_state_may_have_any_number_of_successors():
    class Star(fewest.Problem):
        start, goal = (0, 0), (-99_999, 1)

        def successors(self, state):
            for ray in range(0 if state[1] else 100_000):
                yield ray, (-ray, 1), 1

    assert fewest.solve(fewest.jit(Star())).moves == (99_999,)


LOOKUP = {0: 1}


class UsesADict(fewest.Problem):
    start, goal = 0, 1

    def successors(self, number):
        yield "on", LOOKUP[number], 1


class Slices(fewest.Problem):
    start, goal = (1, 0), (0, 1)

    def successors(self, pair):
        for count in range(3):
            yield count, pair[:count][::-1] + pair[count:], 1


class Counts(fewest.Problem):
    start, goal, calls = 0, 1, 0

    def successors(self, number):
        self.calls += 1
        yield "on", number + 1, 1


class HasWords(UsesADict):
    start = "cat"


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (UsesADict, r"line \d+: yield .on., LOOKUP.*LOOKUP is no"),
        (Slices, r"line \d+: yield count, pair.*fewest.replaced"),
        (Counts, r"line \d+: self.calls \+= 1.*read-only"),
        (HasWords, "tuple"),
    ],
)
def test_what_cannot_be_compiled_gets_one_line(kind, words):
    with pytest.raises(fewest.InputError, match=words) as caught:
        fewest.jit(kind())
    assert "\n" not in str(caught.value) and len(str(caught.value)) < 250


def test_without_numba_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(fewest.InputError, match=r'pip install "\.\[jit\]"'):
        fewest.jit(Faulty(0))


@given(st.tuples(st.integers(), st.integers(), st.integers()), st.integers(-3, 2))
def test_replaced_is_assignment(state, place):
    expected = list(state)
    expected[place] = 7
    assert fewest.replaced(state, place, 7) == tuple(expected)
