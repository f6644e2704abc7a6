"""The oracle of a compiled problem is the same problem as Python."""

import pickle
import subprocess
import sys

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from problems import ALGORITHMS, answer_of, digraphs, example

import fewest
from fewest.compiler import programs

OLD_EXAMPLES = "tests/release/1.1/examples"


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
    before = programs.recent[0]
    compiled = [fewest.jit(stack, 7) for stack in stacks()]
    compiled.append(pickle.loads(pickle.dumps(first)))
    expected = [answer_of(fewest.solve(stack)) for stack in [*stacks(), stacks()[3]]]
    assert list(map(answer_of, fewest.solve_many(compiled, jobs=2))) == expected
    assert programs.recent[0] is before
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
    module = example("crucible", OLD_EXAMPLES)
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
    ],
)
def test_a_fault_is_an_error_as_in_python_and_harms_no_later_search(fault, error, words):
    for search in (fewest.solve, lambda problem: fewest.explore(problem, max_cost=900).paths(800)):
        with pytest.raises(error, match=words):
            search(fewest.jit(Faulty(fault), bounds=2000))
    assert fewest.solve(fewest.jit(Faulty(0), bounds=2000)).cost == 1000


def test_a_state_may_have_any_number_of_successors():
    class Star(fewest.Problem):
        start, goal = (0, 0), (-99_999, 1)

        def successors(self, state):
            for ray in range(0 if state[1] else 100_000):
                yield ray, (-ray, 1), 1

    assert fewest.solve(fewest.jit(Star())).moves == (99_999,)


@pytest.mark.parametrize(
    ("name", "call", "bounds", "states"),
    [
        ("hanoi", "Hanoi(6)", 4, 4**6),
        ("pancakes", "Pancakes(range(7))", 7, 5040),
        ("klotski", "Klotski()", 1 << 25, 25_955),
        ("pocket_cube", "PocketCube()", 21, 1 + 9 + 54 + 321),
        ("crucible", "Crucible(random_costs(12))", (12, 12, 4, 4), 1441),
    ],
)
def test_the_examples_of_release_1_1_still_compile(name, call, bounds, states):
    plain = eval(call, vars(example(name, OLD_EXAMPLES)))
    depth = 3 if name == "pocket_cube" else None
    expected = dict(fewest.explore(plain, max_depth=depth))
    assert len(expected) == states
    for given_bounds in (bounds, None):
        compiled = fewest.jit(plain, given_bounds, strict=True)
        assert dict(fewest.explore(compiled, max_depth=depth)) == expected


@pytest.mark.parametrize(
    ("start", "bounds", "words"),
    [
        ((0, 1), (2,), "has 1 numbers"),
        ((0, 5), 4, "Widen"),
        ("cat", 4, "flat tuple"),
        (0, 0, "1 or more"),
    ],
)
def test_wrong_bounds_are_refused(start, bounds, words):
    problem = Faulty(0)
    problem.start = start
    with pytest.raises(fewest.InputError, match=words):
        fewest.jit(problem, bounds)


def test_a_heuristic_function_is_compiled_too():
    stack = example("pancakes").Pancakes([3, 6, 0, 5, 2, 7, 1, 4])
    calls = []

    def misplaced(weight):
        return lambda state: weight * any(at != size for at, size in enumerate(state))

    def counted(state):
        calls.append(state)
        return 0

    options = {"algorithm": "astar", "admissible": True}
    for weight in (0, 1):
        expected = fewest.solve(stack, heuristic=misplaced(weight), **options)
        found = fewest.solve(fewest.jit(stack, strict=True), heuristic=misplaced(weight), **options)
        assert answer_of(found) == answer_of(expected)
    with pytest.warns(UserWarning, match="cannot compile the heuristic.*calls.append"):
        assert fewest.solve(fewest.jit(stack), heuristic=counted, **options).cost == expected.cost
    assert calls


def test_a_class_typed_at_the_prompt_compiles():
    typed = (
        "import fewest\n"
        "class Words(fewest.Problem):\n"
        "    start, goal = '', 'abba'\n"
        "    def successors(self, word):\n"
        "        return [(letter, word + letter, 1) for letter in 'ab']\n"
        "\n"
        "print(fewest.solve(fewest.jit(Words(), strict=True)).moves)\n"
    )
    done = subprocess.run([sys.executable, "-i"], input=typed, capture_output=True, text=True)
    assert "('a', 'b', 'b', 'a')" in done.stdout, done.stderr


def test_without_llvmlite_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "llvmlite", None)
    with pytest.raises(fewest.InputError, match=r'pip install "\.\[jit\]"'):
        fewest.jit(Faulty(0))


@given(st.tuples(st.integers(), st.integers(), st.integers()), st.integers(-3, 2))
def test_replaced_is_assignment(state, place):
    expected = list(state)
    expected[place] = 7
    assert fewest.replaced(state, place, 7) == tuple(expected)
