import subprocess
import sys
import threading
import time

import pytest
from problems import ALGORITHMS, Endless

import fewest

HARD_BOARD = fewest.Tiles.random(6, 6, seed=1)
CANCELLED = threading.Event()
CANCELLED.set()
ZEROS = {
    "depth": {"max_depth": 0},
    "expanded": {"max_expanded": 0},
    "seconds": {"max_seconds": 0},
    "cancelled": {"cancel": CANCELLED},
}
PUZZLES = [
    Endless(),
    HARD_BOARD,
    fewest.Ladder("war", "peace"),
    fewest.Ladder("war", "peace", via=["love"]),
    fewest.Blocks.random(8, 8, diamonds=6, seed=1),
    fewest.Blocks.random(8, 8, diamonds=0, seed=1),
]


@pytest.mark.parametrize("limit", ZEROS)
@pytest.mark.parametrize("problem", PUZZLES)
@pytest.mark.parametrize("algorithm", ["auto", "bfs", "astar", "idastar"])
def test_zero_is_a_limit(algorithm, problem, limit):
    result = fewest.solve(problem, algorithm=algorithm, **ZEROS[limit])
    assert (result.status, result.limit, result.states) == ("limit", limit, ())
    assert not result.optimal
    assert result.reason.endswith(".")


@pytest.mark.parametrize("problem", PUZZLES)
def test_a_limit_on_expansions_is_exact_under_auto(problem):
    assert fewest.solve(problem, max_expanded=3).expanded == 3


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("problem", [Endless(), HARD_BOARD])
def test_time_ends_any_algorithm(problem, algorithm):
    result = fewest.solve(problem, algorithm=algorithm, max_seconds=0.02, heuristic=lambda state: 0)
    assert result.limit == "seconds"


@pytest.mark.parametrize("problem", [Endless(), HARD_BOARD])
@pytest.mark.parametrize("memory", [0, 100, 1 << 20])
def test_memory_ends_a_search_with_advice(problem, memory):
    result = fewest.solve(problem, algorithm="bfs", max_memory=memory)
    assert result.limit == "memory"
    assert "; " in result.reason


@pytest.mark.slow  # The sanitizers keep freed memory, which counts as growth.
def test_iterative_deepening_runs_in_little_memory():
    result = fewest.solve(Endless(), algorithm="ids", max_memory=1 << 22, max_expanded=200_000)
    assert result.limit == "expanded"


def test_a_start_that_is_the_goal_needs_no_expansion():
    for algorithm in ["auto", *ALGORITHMS]:
        result = fewest.solve(
            fewest.Tiles("1 2/3 0"), algorithm=algorithm, max_expanded=0, max_depth=0
        )
        assert (result.depth, result.states) == (0, (((1, 2), (3, 0)),))


@pytest.mark.parametrize("algorithm", ["auto", "astar"])
def test_progress_is_reported_and_can_cancel(algorithm):
    reports, cancel = [], threading.Event()

    def progress(report):
        reports.append(report)
        cancel.set()

    result = fewest.solve(HARD_BOARD, algorithm=algorithm, progress=progress, cancel=cancel)
    assert result.limit == "cancelled"
    assert 0 < reports[0].expanded <= result.expanded
    assert HARD_BOARD.heuristic(HARD_BOARD.start) <= reports[0].lower_bound <= result.lower_bound
    assert threading.active_count() == 1 or all(t.name != "fewest" for t in threading.enumerate())


def test_an_endless_generator_of_successors_reaches_a_limit():
    class Bottomless(Endless):
        def successors(self, number):
            while True:
                yield "again", number, 1

    assert fewest.solve(Bottomless(), algorithm="bfs", max_memory=1 << 20).limit == "memory"


def test_a_limit_reached_while_a_step_is_described_ends_the_search():
    cancel, asked = threading.Event(), []

    def heuristic(board):
        asked.append(board)
        return 0

    cancel.is_set = lambda: len(asked) > 1
    search = fewest.Search(HARD_BOARD, algorithm="astar", heuristic=heuristic, cancel=cancel)
    while search.step() == "ongoing":
        pass
    assert search.result.limit == "cancelled"


def test_outside_a_search_a_lack_of_memory_is_a_memory_error():
    with pytest.raises(MemoryError):
        fewest.WordGraph().ladders("war", "peace", max_memory=100)


@pytest.mark.parametrize("limit", ZEROS)
def test_all_shortest_ladders_keep_to_the_limits(limit, medium):
    with pytest.raises(fewest.LimitReached) as caught:
        medium.ladders("war", "peace", **ZEROS[limit])
    assert caught.value.limit == limit


def test_a_slow_heuristic_is_stopped_within_one_expansion():
    asked = []

    class Wide(Endless):
        def successors(self, number):
            return [("on", 1000 * number + step, 1) for step in range(1000)]

        def heuristic(self, number):
            asked.append(time.sleep(0.01))
            return 0

    assert fewest.solve(Wide(), algorithm="astar", max_seconds=0.05).limit == "seconds"
    assert len(asked) < 10


@pytest.mark.slow
def test_large_states_do_not_overshoot_the_memory():
    script = """if True:
        import fewest
        class Large(fewest.Problem):
            start, goal, made = b"", None, 0
            def successors(self, state):
                for _ in range(3):
                    self.made += 1
                    yield "on", b"%8d" % self.made * (1 << 17), 1
        problem = Large()
        print(fewest.solve(problem, max_memory=50 << 20).limit, problem.made)"""
    limit, megabytes = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert (limit, 30 < int(megabytes) < 75) == ("memory", True)
