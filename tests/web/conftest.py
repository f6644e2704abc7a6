import time
from threading import Thread

import pytest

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


@pytest.fixture(scope="module")
def server():
    server = PageServer(0)
    thread = Thread(target=server.serve_until_stopped)
    thread.start()
    yield server
    server.should_exit = True
    thread.join()
