import signal
import threading
import time

import pytest

from fewest._system.monitor import Monitor
from fewest._system.threads import thread_map


def test_outcomes_keep_their_order():
    assert thread_map(str, range(100), Monitor(), 4) == list(map(str, range(100)))


def test_the_first_failure_comes_out_and_halts_the_rest():
    monitor = Monitor()

    def kernel(item):
        if item == 0:
            raise KeyError
        while True:
            monitor.check()

    with pytest.raises(KeyError):
        thread_map(kernel, range(3), monitor, 3)


def test_ctrl_c_while_a_thread_starts_is_not_taken_for_a_lack_of_memory(monkeypatch):
    def start(thread):
        try:
            raise KeyboardInterrupt
        finally:
            raise RuntimeError("release unlocked lock")

    monkeypatch.setattr(threading.Thread, "start", start)
    with pytest.raises(KeyboardInterrupt):
        thread_map(str, range(2), Monitor(), 2)


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_returns_only_after_every_kernel_has():
    running = set()

    def kernel(item):
        running.add(item)
        time.sleep(0.05)
        if item == 0:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            time.sleep(0.2)
        running.remove(item)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            thread_map(kernel, range(2), Monitor(), 2)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert not running
