"""Threads. They run without the GIL, and last for one call, so that none meets a fork."""

from __future__ import annotations

import sys
from _thread import allocate_lock, get_ident
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from fewest._system.errors import OutOfMemory
from fewest._system.monitor import Monitor

if TYPE_CHECKING:
    from threading import Thread

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

POLL_SECONDS = 0.005


class Job:
    """A call that a Crew is to make, and later its outcome."""

    outcome: Any = None
    failure: BaseException | None = None
    is_done = False

    def __init__(self, work: Callable[[], Any]) -> None:
        self.work = work
        self.lock = allocate_lock()  # Not an Event, which Ctrl-C in its `wait` can leave broken.
        self.lock.acquire()

    def run(self) -> None:
        try:
            self.outcome = self.work()
        except BaseException as failure:
            self.failure = failure
        self.is_done = True
        self.lock.release()

    def wait(self, meanwhile: Callable[[], object]) -> None:
        """Calls `meanwhile` every few milliseconds until the job is done."""
        while not (self.is_done or self.lock.acquire(timeout=POLL_SECONDS)):
            meanwhile()


class Crew:
    """Up to `count` threads that do jobs in the order given. It has fewer where the system has no
    room for their stacks. Its owner must close it."""

    def __init__(self, count: int) -> None:
        import threading
        from queue import SimpleQueue

        self.inbox: SimpleQueue[Job | None] = SimpleQueue()
        self.threads: list[Thread] = []
        self.is_closing = False
        try:
            for _ in range(count):
                # A daemon, so that an abandoned batch cannot keep the program from ending.
                thread = threading.Thread(target=self.serve, name="fewest", daemon=True)
                if not start(thread):
                    break
                self.threads.append(thread)
        except BaseException:
            self.inbox.put(None)
            raise
        if not self.threads:
            raise OutOfMemory("memory")

    def serve(self) -> None:
        while (job := self.inbox.get()) is not None and not self.is_closing:
            job.run()
            del job
        self.inbox.put(None)  # for the next thread

    def submit(self, work: Callable[[], Any]) -> Job:
        self.inbox.put(job := Job(work))
        return job

    def run_all(
        self,
        works: Iterable[Callable[[], object]],
        monitor: Monitor,
        own_work: Callable[[], object] = lambda: None,
    ) -> None:
        """Does these at once, while the caller does its own work and then polls the monitor. Any
        failure halts the rest, and comes out only when they have all stopped."""
        failures: list[BaseException] = []

        def halting_on_failure(work: Callable[[], object]) -> Callable[[], None]:
            def run() -> None:
                try:
                    work()
                except BaseException as failure:
                    failures.append(failure)
                    monitor.halt()

            return run

        try:
            monitor.check()  # The threads may end before the caller has first waited for them.
            jobs = [self.submit(halting_on_failure(work)) for work in works]
            own_work()
            # Not `join`: before Python 3.13, Ctrl-C in it marks a thread as ended while it runs.
            for job in jobs:
                job.wait(monitor.check)
        except BaseException:
            monitor.halt()
            self.close()
            raise
        if failures:
            # The others only report that they were halted. Clearing the list breaks a cycle through
            # the traceback, which would keep the kernels' memory until the next collection.
            del failures[1:]
            raise failures.pop()

    def close(self) -> None:
        """Waits for the jobs that have begun, and drops the others."""
        self.is_closing = True
        self.inbox.put(None)
        for thread in self.threads:
            # The collector may close an abandoned batch on any thread, or as Python exits.
            if thread.ident != get_ident() and not sys.is_finalizing():
                thread.join()


def start(thread: Thread) -> bool:
    try:
        thread.start()
    except RuntimeError as error:
        if isinstance(error.__context__, KeyboardInterrupt):  # It broke a lock inside `start`.
            raise error.__context__ from None
        return False
    return True


def thread_map(
    kernel: Callable[[Item], Outcome], items: Iterable[Item], monitor: Monitor, threads: int
) -> list[Outcome]:
    """`kernel(item)` for each item, in order, on a Crew of its own."""
    if threads <= 1:
        return [kernel(item) for item in items]

    numbered, turn = enumerate(items), allocate_lock()
    outcomes: dict[int, Outcome] = {}

    def work() -> None:
        while True:
            monitor.check()
            with turn:
                task = next(numbered, None)
            if task is None:
                return
            outcomes[task[0]] = kernel(task[1])

    crew = Crew(threads)
    try:
        crew.run_all([work] * len(crew.threads), monitor)
    finally:
        crew.close()
    return [outcomes[number] for number in range(len(outcomes))]
