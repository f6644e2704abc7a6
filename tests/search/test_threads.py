"""A search on several threads gives just what it does on one."""

import threading
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import dijkstra
from problems import example

import fewest
from fewest.search.structures import team


@pytest.fixture(autouse=True)
def rounds(monkeypatch):
    """Threads start at once. The list gets an item for each piece of work that they share."""
    from fewest._system.threads import Crew

    shared, run_all = [], Crew.run_all
    monkeypatch.setattr(team, "STARTS_AFTER", 0)
    monkeypatch.setattr(team, "LEAST_STEP", 0)
    monkeypatch.setattr(Crew, "run_all", lambda *args: shared.append(1) or run_all(*args))
    return shared


class Scatter(fewest.Problem):
    """A pseudo-random graph on the numbers below `size`."""

    def __init__(self, size, seed, costs=(1,), goal=-1, fault=-1):
        self.size, self.seed, self.costs, self.fault = size, seed, costs, fault
        self.start, self.goal, self.equal_costs = (0, 0), (goal // 100, goal % 100), costs == (1,)

    def successors(self, state):
        number = 100 * state[0] + state[1]
        if number == self.fault:
            raise ZeroDivisionError(number)
        for move in range(3):
            after = (number * (2 * move + 3) + self.seed + move) % self.size
            yield move, divmod(after, 100), self.costs[after % len(self.costs)]


def naive_costs(problem):
    return dijkstra(problem.start, lambda state: [step[1:] for step in problem.successors(state)])


@settings(max_examples=12)
@given(st.integers(9000, 20_000), st.integers(0, 99), st.sampled_from([(1,), (1, 2), (0, 0.5, 2)]))
def test_exploring_agrees_with_the_oracle_and_keeps_its_order(size, seed, costs):
    plain = Scatter(size, seed, costs)
    compiled = fewest.jit(plain, strict=True)
    alone, together = (list(fewest.explore(compiled, jobs=jobs).items()) for jobs in (1, 3))
    assert dict(together) == naive_costs(plain)
    assert together == alone


@settings(max_examples=12)
@given(st.integers(0, 99), st.integers(0, 30_010))
def test_auto_finds_the_same_solution(seed, goal):
    plain = Scatter(30_011, seed, goal=goal)
    compiled = fewest.jit(plain, strict=True)
    alone, together = (fewest.solve(compiled, jobs=jobs) for jobs in (1, 3))
    assert together.cost == naive_costs(plain).get(plain.goal)
    assert (together.states, together.moves) == (alone.states, alone.moves)
    assert together.states == fewest.solve(plain, algorithm="bfs").states


@pytest.mark.parametrize("algorithm", ["auto", "beam"])
def test_threads_take_part_and_end_with_the_call(algorithm, rounds):
    before = threading.active_count()
    problem = fewest.jit(example("hanoi").Hanoi(9 + (algorithm == "auto")), strict=True)
    alone, together = (fewest.solve(problem, algorithm=algorithm, jobs=n) for n in (1, 4))
    assert (together.status, together.states) == (alone.status, alone.states)
    assert rounds
    assert threading.active_count() == before


def test_the_tiles_have_their_known_counts(rounds):
    found = fewest.explore(fewest.Tiles("1 2 3/4 5 6/7 8 0"), jobs=3)
    assert (len(found), list(found.counts.values())[-3:], bool(rounds)) == (
        181440,
        [760, 221, 2],
        True,
    )


class Surprises(fewest.Problem):
    """Far from the start it meets new letters, set elements, defaults and fractions."""

    start = 0, "ab", frozenset({0})

    def __init__(self, equal_costs):
        self.equal_costs, self.extra = equal_costs, defaultdict(int)

    def successors(self, state):
        number, _, _ = state
        for move in range(4):
            after = (number * 4 + move + 1) % 60_000
            is_rare = after > 40_000 and after % 1009 == 0
            text = "a" + "xyzéß"[after % 5] if is_rare else "ab"
            marks = frozenset({after // 1009 + self.extra[after]} if is_rare else {0})
            yield move, (after, text, marks), 1.5 if is_rare and not self.equal_costs else 1


@pytest.mark.parametrize("equal_costs", [True, False])
def test_copies_borrow_the_original_for_what_they_cannot_do(equal_costs, rounds):
    found = fewest.explore(fewest.jit(Surprises(equal_costs), strict=True), jobs=3)
    assert dict(found.items()) == naive_costs(Surprises(equal_costs))
    assert rounds


def test_an_exception_comes_out_as_it_would_on_one_thread():
    late = list(fewest.explore(Scatter(30_011, 1)))[-9]
    problem = fewest.jit(Scatter(30_011, 1, fault=100 * late[0] + late[1]), strict=True)
    with pytest.raises(ZeroDivisionError):
        fewest.explore(problem, jobs=3)


@pytest.mark.parametrize("most", [5000, 12_345])
def test_a_limit_keeps_whole_layers(most):
    problem = fewest.jit(Scatter(30_011, 1), strict=True)
    alone, together = (fewest.explore(problem, max_expanded=most, jobs=n) for n in (1, 3))
    assert (together.limit, together.counts) == ("expanded", alone.counts)
    assert together.counts.items() <= fewest.explore(problem).counts.items()


def test_a_failing_progress_function_stops_the_threads():
    def fail(progress):
        raise OSError

    with pytest.raises(OSError):
        fewest.explore(fewest.Tiles("1 2 3 4/5 6 7 8/9 10 11 0"), jobs=3, progress=fail)
