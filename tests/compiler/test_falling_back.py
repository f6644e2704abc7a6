"""What cannot be compiled runs in Python, and what runs away is stopped."""

import _thread
import itertools
import random
import threading
import warnings
from collections import defaultdict
from fractions import Fraction

import pytest

import fewest
from fewest.compiler.supervisor import Supervisor

SEEN = [set()]


class Line(fewest.Problem):
    start, goal, equal_costs, calls = 0, 2000, True, 0

    def __init__(self, visit=None):
        self.visit, self.memo = visit, {}

    def successors(self, number):
        yield "on", number + self.step(number), 1

    def step(self, number):
        if number == 1000:
            self.visit()
        return 1


class Counts(Line):
    def step(self, number):
        self.calls += 1
        return 1


class Remembers(Line):
    def step(self, number):
        return self.memo.setdefault(number, 1)


class Prints(Line):
    def step(self, number):
        print(end=".")
        return 1


class Rolls(Line):
    def step(self, number):
        return random.randint(1, 1)


class Guards(Line):
    def step(self, number):
        with warnings.catch_warnings():
            return 1


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (Counts, r"self.calls \+= 1.*attribute 'calls'"),
        (Remembers, r"self.memo.setdefault.*functools.cache"),
        (Prints, r"print\(end.*uses print"),
        (Rolls, r"random.randint.*changing results"),
        (Guards, r"with warnings"),
    ],
)
def test_what_cannot_be_compiled_runs_in_python_with_one_warning(kind, words, capsys):
    with pytest.raises(fewest.InputError, match=rf"line \d+ of .*{words}") as caught:
        fewest.jit(kind(), strict=True)
    assert "\n" not in str(caught.value)
    with pytest.warns(UserWarning, match=words) as heard:
        problem = fewest.jit(kind())
        assert fewest.solve(problem).cost == 2000
    assert len(heard) == 1 and heard[0].filename == __file__
    assert problem.calls == 2000 * (kind is Counts)
    assert len(capsys.readouterr().out) == 2000 * (kind is Prints)


@pytest.mark.parametrize("first", [0, 1000])
def test_a_hidden_change_to_a_global_is_not_lost_or_made_twice(first):
    class Marks(Line):
        def is_goal(self, number):
            return number >= 2000

        def step(self, number):
            for seen in SEEN:
                is_new = number - 1 not in seen
                if number >= first:
                    seen.add(number)
            return 1 if is_new else 2

    SEEN[0].clear()
    expected = fewest.solve(Marks()).states
    SEEN[0].clear()
    with pytest.warns(UserWarning, match="changes"):
        assert fewest.solve(fewest.jit(Marks())).states == expected


def test_a_defaultdict_gains_its_keys_in_both_copies():
    class Shortcuts(Line):
        def __init__(self):
            self.jumps = defaultdict(int, {500: 99})

        def step(self, number):
            return 1 + self.jumps[number]

    compiled = fewest.jit(Shortcuts(), strict=True)
    assert fewest.solve(compiled).cost == len(compiled.jumps) == 1901


def test_a_library_call_goes_to_python_alone(monkeypatch):
    class Exact(Line):
        def step(self, number):
            return int(Fraction(number % 3 + 1, 3) * 3) - number % 3

    compiled = fewest.jit(Exact(), strict=True)
    monkeypatch.setattr(Supervisor, "hear", lambda *_: pytest.fail("A call was abandoned."))
    assert fewest.solve(compiled).cost == 2000


def test_compiled_code_that_differs_from_python_is_caught():
    class Fickle(Line):
        def step(self, number):
            return self.memo["step"]

    plain = Fickle()
    plain.memo["step"] = 1
    search = fewest.Search(compiled := fewest.jit(plain, strict=True))
    compiled.memo["step"] = 2
    with pytest.raises(fewest.InputError, match="differs from Python's"):
        while search.step() == "ongoing":
            pass


def spin():
    while True:
        pass


def spin_and_allocate():
    pair = 0, 0
    while True:
        pair = [pair[1], pair[0]]


def spin_and_overflow():
    number = 1
    while True:
        number = number * 3 % 2**99


def hoard():
    kept = []
    while True:
        kept.append([0] * 1000)


def recurse(depth=0):
    return recurse(depth + 1) + 1


def nest():
    tower = ()
    for _ in range(200_000):
        tower = (tower,)
    return tower == (tower,)


@pytest.mark.parametrize(
    "visit", [spin, spin_and_allocate, spin_and_overflow, lambda: sum(itertools.count())]
)
def test_an_endless_loop_meets_the_time_limit(visit):
    result = fewest.solve(fewest.jit(Line(visit), strict=True), max_seconds=0.3)
    assert (result.status, result.limit) == ("limit", "seconds")


def test_an_endless_loop_at_the_start_does_not_hang_jit():
    plain = Line(spin)
    plain.start = 1000
    assert fewest.solve(fewest.jit(plain), max_seconds=0.1).limit == "seconds"


def test_an_endless_loop_can_be_interrupted():
    compiled = fewest.jit(Line(spin), strict=True)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        fewest.solve(compiled)


@pytest.mark.parametrize("visit", [hoard, lambda: [0] * 10**11, lambda: "ab" * 10**10])
def test_runaway_allocation_meets_the_memory_limit(visit):
    assert fewest.solve(fewest.jit(Line(visit), strict=True), max_memory=10**8).limit == "memory"


@pytest.mark.parametrize("visit", [recurse, nest])
def test_runaway_recursion_is_pythons_error(visit):
    with pytest.raises(RecursionError):
        fewest.solve(fewest.jit(Line(visit), strict=True))


def test_depth_first_search_forgets_the_states_that_it_has_left():
    class Words(fewest.Problem):
        start, goal, equal_costs = "", "d" * 10, True

        def successors(self, word):
            return [(letter, word + letter, 1) for letter in "abcd"]

    compiled = fewest.jit(Words(), strict=True)
    for algorithm in ("ids", "idastar"):
        result = fewest.solve(compiled, algorithm=algorithm, tree_search=True, max_memory=10**6)
        assert result.cost == 10


def test_a_heuristic_in_python_takes_states_that_are_numbered_as_they_come():
    class Words(fewest.Problem):
        start, goal = "", "d" * 7

        def successors(self, word):
            return [(letter, word + letter, 1) for letter in "abcd"]

    seen = []
    with pytest.warns(UserWarning, match="cannot compile the heuristic"):
        options = {"algorithm": "astar", "heuristic": lambda word: seen.append(word) or 0}
        assert fewest.solve(fewest.jit(Words()), **options).cost == 7
    assert len(set(seen)) == len(seen) > 4**7
