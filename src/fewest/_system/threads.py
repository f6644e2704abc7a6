"""Runs GIL-free kernels on threads that last for one call. There is no pool to survive a fork."""

from __future__ import annotations

from _thread import allocate_lock
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from fewest._system.errors import OutOfMemory
from fewest._system.monitor import Monitor

if TYPE_CHECKING:
    from threading import Thread

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

POLL_SECONDS = 0.005


class Latch:
    """Like threading.Event, but one plain lock: Ctrl-C in Event.wait can leave it broken."""

    def __init__(self) -> None:
        self.lock = allocate_lock()
        self.lock.acquire()
        self.is_open = False

    def open(self) -> None:
        self.is_open = True
        self.lock.release()

    def wait_a_moment(self) -> bool:
        return self.is_open or self.lock.acquire(timeout=POLL_SECONDS)


def start_threads(work: Callable[[], None], count: int) -> list[Thread]:
    """Up to `count` threads: fewer where the system has no room for their stacks."""
    import threading

    started = []
    for _ in range(count):
        # A daemon, so that a batch which its reader abandons cannot keep the program from ending.
        thread = threading.Thread(target=work, name="fewest", daemon=True)
        try:
            thread.start()
        except RuntimeError as error:
            if isinstance(error.__context__, KeyboardInterrupt):  # It broke a lock inside `start`.
                raise error.__context__ from None
            break
        started.append(thread)
    if not started:
        raise OutOfMemory("memory")
    return started


def thread_map(
    kernel: Callable[[Item], Outcome], items: Iterable[Item], monitor: Monitor, threads: int
) -> list[Outcome]:
    """`kernel(item)` for each item, in order. The caller polls the monitor, and joins all."""
    if threads <= 1:
        return [kernel(item) for item in items]

    monitor.check()  # The threads may end before the caller has first waited for them.
    numbered = enumerate(items)
    turn, latches = allocate_lock(), [Latch() for _ in range(threads)]
    unclaimed = iter(latches)
    outcomes: dict[int, Outcome] = {}
    failures: list[BaseException] = []

    def work() -> None:
        finished = next(unclaimed)
        try:
            while True:
                monitor.check()
                with turn:
                    task = next(numbered, None)
                if task is None:
                    return
                outcomes[task[0]] = kernel(task[1])
        except BaseException as failure:
            failures.append(failure)
            monitor.halt()
        finally:
            finished.open()

    workers: list[Thread] = []
    try:
        workers = start_threads(work, threads)
        # Not `join`: before Python 3.13, Ctrl-C in it marks a thread as ended while it still runs.
        for latch in latches[: len(workers)]:
            while not latch.wait_a_moment():
                monitor.check()
    except BaseException:
        monitor.halt()
        raise
    finally:
        for worker in workers:
            worker.join()
    if failures:
        # The others only report that they were halted. Clearing the list breaks a cycle through
        # the traceback, which would keep the kernels' memory until the next collection.
        del failures[1:]
        raise failures.pop()
    return [outcomes[number] for number in range(len(outcomes))]
