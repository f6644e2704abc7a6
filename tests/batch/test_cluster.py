"""A real Dask scheduler and two worker processes, on loopback."""

import json
import subprocess
import sys
import time

import pytest

import fewest

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    card = folder / "scheduler.json"

    def start(module, *flags):
        command = [sys.executable, "-m", f"distributed.cli.{module}", "--scheduler-file", card]
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen([*command, *local, *flags], cwd=folder, stderr=subprocess.DEVNULL)

    processes = [start("dask_scheduler", "--port", "0")]
    processes += [start("dask_worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
    try:
        with distributed.Client(scheduler_file=str(card), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, json.loads(card.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_command_line_sends_a_batch_and_a_comparison(cluster, run, tmp_path):
    _, address, _ = cluster
    (tmp_path / "pairs").write_text("war peace\nwar\ncat dog\n")
    done = run("ladder", "--batch", "pairs", "--scheduler", address, "--json")
    assert [row.get("depth", row["status"]) for row in done.json] == [4, "error", 3]
    done = run("compare", "tiles", "123405786", "--scheduler", address, "--json")
    assert {row["depth"] for row in done.json} == {2}


def test_a_graph_travels_once_and_a_killed_worker_loses_nothing(cluster, medium, monkeypatch):
    client, _, workers = cluster
    ladders = [fewest.Ladder("war", end, medium) for end in medium.words[::40]]
    expected = [fewest.solve(ladder, algorithm="ucs").states for ladder in ladders]
    pickled, reduce = [], fewest.WordGraph.__reduce__
    monkeypatch.setattr(fewest.WordGraph, "__reduce__", lambda g: pickled.append(g) or reduce(g))
    found = []
    for result in fewest.solve_many(ladders, executor=client.get_executor(), algorithm="ucs"):
        found.append(result.states)
        if len(found) == 100:
            workers[0].kill()
            time.sleep(0.1)
    assert found == expected
    assert len(pickled) == 1
    assert len(client.nthreads()) == 1
