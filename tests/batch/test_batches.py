import gc
import itertools
import multiprocessing
import sys
import threading
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)

import pytest
from problems import Digraph, Endless, answer_of

import fewest

BOARDS = [fewest.Tiles.random(3, 3, seed=seed) for seed in range(40)]


def helpers():
    return [thread for thread in threading.enumerate() if thread.name == "fewest"]


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_results_come_in_order_whatever_the_threads(jobs):
    problems = [*BOARDS[:20], Digraph([(0, 1, 4)], 0, 1), *BOARDS[20:]]
    results = fewest.solve_many(problems, algorithm="astar", jobs=jobs)
    assert list(map(answer_of, results)) == [
        answer_of(fewest.solve(problem, algorithm="astar")) for problem in problems
    ]
    assert not helpers()


def test_an_endless_batch_is_read_only_a_little_ahead():
    taken = itertools.count()
    results = fewest.solve_many((BOARDS[next(taken) % 40] for _ in itertools.count()), jobs=2)
    assert len(list(itertools.islice(results, 100))) == 100
    assert next(taken) < 200
    results.close()
    assert not helpers()


def test_closing_a_batch_stops_searches_that_would_not_end():
    results = fewest.solve_many([BOARDS[0], *[fewest.Tiles.random(7, 7, seed=1)] * 3], jobs=2)
    assert next(results).status == "solved"
    results.close()
    assert not helpers()


def test_a_search_that_needs_more_than_its_share_of_memory_gets_all():
    options = {"algorithm": "bfs", "max_memory": 10 << 20}
    assert fewest.solve(BOARDS[0], algorithm="bfs", max_memory=(10 << 20) // 8).limit == "memory"
    assert [r.status for r in fewest.solve_many(BOARDS[:2], jobs=8, **options)] == ["solved"] * 2


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(2)])
def test_results_before_a_failure_are_delivered(executor):
    def problems():
        yield from BOARDS[:5]
        raise KeyError

    results = fewest.solve_many(problems(), executor=executor)
    assert len(list(itertools.islice(results, 5))) == 5
    with pytest.raises(KeyError):
        next(results)


def test_a_cancelled_batch_on_an_executor_ends_with_limits():
    cancel = threading.Event()
    cancel.set()
    with ThreadPoolExecutor(1) as executor:
        results = fewest.solve_many(BOARDS[:3], executor=executor, cancel=cancel)
        assert [result.limit for result in results] == ["cancelled"] * 3


@pytest.mark.slow
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_worker_processes_give_the_same_answers(method, medium):
    problems = [fewest.Ladder("war", end, medium) for end in medium.words[::400]]
    problems += [*BOARDS[:3], fewest.Blocks.random(5, 5, seed=1)]
    expected = [fewest.solve(problem).states for problem in problems]
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as executor:
        assert [r.states for r in fewest.solve_many(problems, executor=executor)] == expected


@pytest.mark.parametrize("delay", [0, 0.1])
def test_cancelling_leaves_no_search_running_on_an_executors_threads(delay):
    cancel = threading.Event()
    timer = threading.Timer(delay, cancel.set)
    timer.start()
    with ThreadPoolExecutor(1) as executor:
        results = fewest.solve_many([Endless()] * 3, executor=executor, cancel=cancel)
        assert [result.limit for result in results] == ["cancelled"] * 3


def test_an_executor_that_drops_its_work_ends_the_batch():
    class Dropping(Executor):
        def submit(self, *_):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(CancelledError):
        list(fewest.solve_many(BOARDS[:3], executor=Dropping()))


def test_the_collector_may_close_an_abandoned_batch_on_one_of_its_threads(monkeypatch):
    unraisable, abandoned, collected = [], threading.Event(), threading.Event()
    monkeypatch.setattr(sys, "unraisablehook", unraisable.append)

    class Collecting(threading.Event):
        def is_set(self):
            if abandoned.is_set() and threading.current_thread().name == "fewest" and gc.collect():
                collected.set()
            return False

    hard = fewest.Tiles.random(7, 7, seed=1)
    gc.disable()
    try:
        cycle = [fewest.solve_many([BOARDS[0], hard, hard], jobs=2, cancel=Collecting())]
        cycle.append(cycle)
        next(cycle[0])
        del cycle
        abandoned.set()
        assert collected.wait(60)
    finally:
        gc.enable()
    for helper in helpers():
        helper.join()
    assert unraisable == []
