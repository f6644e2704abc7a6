import sys
import time
from contextlib import contextmanager
from threading import Thread

import pytest

import fewest
from fewest.web.jobs import OwnMaterial
from fewest.web.server import PageServer

PATIENCE = 20  # seconds; less than a search for tiles may take, so its limit ends no wait


@pytest.fixture(scope="session")
def wait_until():
    def wait_until(condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "it never came about"
            time.sleep(0.01)

    return wait_until


@contextmanager
def running(server):
    thread = Thread(target=server.serve_until_stopped)
    thread.start()
    try:
        yield server
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def server():
    with running(PageServer(0)) as server:
        yield server


class Counting(fewest.Problem):
    start, goal, admissible = 1, 10, True

    def successors(self, number):
        return [("+1", number + 1, 1), ("×2", number * 2, 1)]

    def heuristic(self, number):
        return int(number != self.goal)


class Broken(Counting):
    def successors(self, number):
        return 1 / 0


@pytest.fixture(scope="module")
def phone_server():
    """It has a user's own material. A second loopback address stands in for the network's."""
    if sys.platform != "linux":
        pytest.skip("needs a second loopback address")
    graphs = {"<b>mine.txt": fewest.WordGraph(["qat", "qot", "qog", "zog"])}
    own = OwnMaterial(graphs, {"counting.py": Counting(), "broken.py": Broken()})
    with running(PageServer(0, own, "127.0.0.2")) as server:
        yield server
