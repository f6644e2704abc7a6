"""A real Dask scheduler and worker processes, on loopback."""

import gc
import json
import random
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

import fewest
from fewest.tiles.board import named_goal
from fewest.tiles.generating import random_walk

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow


@contextmanager
def running_cluster(folder, *workers_flags):
    card = folder / "scheduler.json"

    def start(module, *flags):
        command = [sys.executable, "-m", f"distributed.cli.{module}", "--scheduler-file", card]
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen([*command, *local, *flags], cwd=folder, stderr=subprocess.DEVNULL)

    processes = [start("dask_scheduler", "--port", "0")]
    processes += [start("dask_worker", "--no-nanny", "--nthreads", "1", *f) for f in workers_flags]
    try:
        with distributed.Client(scheduler_file=str(card), timeout=60) as client:
            client.wait_for_workers(len(workers_flags), timeout=60)
            yield client, json.loads(card.read_text())["address"], processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    flags = [("--name", name, "--memory-limit", "400MB") for name in ("one", "two")]
    with running_cluster(tmp_path_factory.mktemp("dask"), *flags) as parts:
        yield parts


def test_the_command_line_sends_a_batch_and_a_comparison(cluster, run, tmp_path):
    _, address, _ = cluster
    (tmp_path / "pairs").write_text("war peace\nwar\ncat dog\n")
    done = run("ladder", "--batch", "pairs", "--all", "--scheduler", address, "--json")
    assert [row.get("depth", row["status"]) for row in done.json] == [4, "error", 3]
    assert done.json[2]["count"] == 2
    done = run("compare", "tiles", "123405786", "--scheduler", address, "--json")
    assert {row["depth"] for row in done.json} == {2}


def test_a_compiled_problem_is_compiled_again_by_the_workers(cluster):
    class Doubling(fewest.Problem):
        start, equal_costs = 1, True

        def __init__(self, goal):
            self.goal = goal

        def successors(self, number):
            yield "+1", number + 1, 1
            yield "*2", number * 2, 1

    problems = [fewest.jit(Doubling(goal)) for goal in (8, 9, 1023)]
    assert [each.depth for each in fewest.solve_many(problems, executor=cluster[0])] == [3, 4, 18]


def test_a_result_that_is_lost_as_it_arrives_is_made_again(cluster, monkeypatch):
    status, losses = distributed.Future.status, ["lost"]

    def status_in_a_race(future):
        is_passed_on = sys._getframe(1).f_code.co_name == "_cascade_future"
        return losses.pop() if is_passed_on and losses else status.fget(future)

    monkeypatch.setattr(distributed.Future, "status", property(status_in_a_race))
    [result] = fewest.solve_many([fewest.Tiles("1 2/0 3")], executor=cluster[0])
    assert (result.depth, losses) == (1, [])


def test_a_search_keeps_within_its_workers_memory(cluster):
    board = fewest.Tiles.random(4, 4, seed=1)
    [result] = fewest.solve_many([board], executor=cluster[0], algorithm="bfs")
    assert result.limit == "memory"
    assert result.expanded < 400e6 / 40


def test_the_callers_options_for_an_executor_are_kept(cluster):
    class Where(fewest.Problem):
        start, goal = 0, 1

        def successors(self, state):
            return [(distributed.get_worker().name, 1, 1)]

    for name in ("one", "two"):
        results = fewest.solve_many(
            [Where()] * 12, executor=cluster[0].get_executor(workers=[name])
        )
        assert {result.moves for result in results} == {(name,)}


def test_a_graph_travels_once_and_a_killed_worker_loses_nothing(cluster, medium, monkeypatch):
    client, _, processes = cluster
    ladders = [fewest.Ladder("war", end, medium) for end in medium.words[::40]]
    expected = [fewest.solve(ladder, algorithm="ucs").states for ladder in ladders]
    pickled, reduce = [], fewest.WordGraph.__reduce__
    monkeypatch.setattr(fewest.WordGraph, "__reduce__", lambda g: pickled.append(g) or reduce(g))
    found = []
    for result in fewest.solve_many(ladders, executor=client.get_executor(), algorithm="ucs"):
        found.append(result.states)
        if len(found) == 100:
            processes[1].kill()
            time.sleep(0.1)
    assert found == expected
    assert len(pickled) == 1
    assert len(client.nthreads()) == 1


def test_one_proof_is_spread_and_outlives_a_killed_worker(tmp_path, run):
    board = fewest.Tiles(random_walk(named_goal("blank-last", 6, 6), 70, random.Random(7)))
    alone = fewest.solve(board, jobs=1)
    with running_cluster(tmp_path, (), ()) as (client, address, processes):
        text = "/".join(" ".join(map(str, row)) for row in board.start)
        [spread] = run("tiles", text, "--scheduler", address, "--json").json
        assert [move["tile"] for move in spread["moves"]] == [move.tile for move in alone.moves]

        def kill_a_busy_worker(progress):
            if processes[1].poll() is None and all(client.processing().values()):
                processes[1].kill()

        result = fewest.solve(board, executor=client, progress=kill_a_busy_worker)
        assert processes[1].wait(5) != 0
        assert (result.moves, result.optimal) == (alone.moves, True)

        stopped = fewest.solve(fewest.Tiles.random(6, 6, seed=1), executor=client, max_seconds=2)
        assert stopped.limit == "seconds"
        assert client.submit(sum, [1, 2]).result(timeout=20) == 3


def test_losing_the_last_worker_is_said_and_losing_the_scheduler_is_one_line(tmp_path):
    with running_cluster(tmp_path, ()) as (client, address, (scheduler, worker)):
        client.close()
        flags = ["--random", "3x3", "--count", "1e6", "--scheduler", address]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(
            [sys.executable, "-m", "fewest", "tiles", *flags], **pipes
        ) as command:
            try:
                command.stdout.readline()
                worker.kill()
                assert "no worker" in command.stderr.readline()
                scheduler.kill()
                _, said = command.communicate(timeout=60)
            finally:
                command.kill()
    assert (command.returncode, said.count("\n"), "Lost the Dask" in said) == (2, 1, True)


@pytest.mark.parametrize("address", ["nonsense://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1:99999"])
def test_a_bad_address_gets_one_line(run, address, monkeypatch):
    monkeypatch.setattr("fewest.cli.cluster.CONNECT_SECONDS", 0.5)
    done = run("tiles", "--random", "3x3", "--count", 2, "--scheduler", address)
    # If the collector finalises a failed client while another is starting, Dask deadlocks.
    gc.collect()
    assert (done.status, done.err.count("\n")) == (2, 1)
