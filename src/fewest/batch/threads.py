"""A batch on the threads of this process: in order, and in bounded memory."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from queue import SimpleQueue
from threading import Thread, current_thread
from time import perf_counter
from typing import Any

from fewest._system.errors import LimitReached
from fewest._system.monitor import Monitor
from fewest._system.progress import Progress
from fewest._system.threads import Latch, start_threads
from fewest.batch.tasks import Task
from fewest.search.domain import NO_HEURISTIC
from fewest.search.limits import Limits
from fewest.search.problem import Problem
from fewest.search.puzzle import domain_of

TASKS_AHEAD = 32  # for each thread, so that one slow task does not idle the others
WORTH_A_THREAD = 200e-6  # seconds; a shorter task is mostly Python, which holds the GIL


def limit_of(outcome: Any) -> object:
    """Of a Result, or of a comparison's row."""
    return outcome.get("limit") if isinstance(outcome, dict) else getattr(outcome, "limit", None)


class Slot:
    """A task's place in the order, and later its outcome."""

    outcome: Any = None
    failure: BaseException | None = None

    def __init__(self, task: Task) -> None:
        self.task = task
        self.done = Latch()


class Batch:
    """The calling thread reads the tasks and reports the progress; helpers only solve."""

    def __init__(self, work: Callable[..., Any], monitor: Monitor, alone: dict[str, Any]) -> None:
        self.work, self.monitor, self.alone = work, monitor, alone
        self.threads = monitor.threads()
        self.helpers: list[Thread] = []
        self.inbox: SimpleQueue[Slot | None] = SimpleQueue()
        self.window: deque[Slot] = deque()
        self.reports: deque[Progress] = deque()
        self.typical_seconds = 2 * WORTH_A_THREAD
        self.compiled: dict[type, bool] = {}
        self.closing = False

    def outcomes(self, tasks: Iterator[Task]) -> Generator[Any, None, None]:
        try:
            while True:
                try:
                    task = next(tasks, None)
                    threaded = task is not None and self.wants_thread(task)
                except Exception:
                    yield from self.drain()  # What came before a bad task is still owed.
                    raise
                if task is None:
                    break
                if threaded:
                    self.window.append(Slot(task))
                    self.inbox.put(self.window[-1])
                    while self.window and (
                        self.window[0].done.is_open
                        or len(self.window) >= TASKS_AHEAD * self.threads
                    ):
                        yield self.collect()
                else:
                    yield from self.drain()
                    yield self.run(task, self.alone)
            yield from self.drain()
        finally:
            self.closing = True
            for _ in self.helpers:
                self.inbox.put(None)
            for helper in self.helpers:
                # The collector may close an abandoned batch on any thread, or as Python exits.
                if helper is not current_thread() and not sys.is_finalizing():
                    helper.join()

    def wants_thread(self, task: Task) -> bool:
        problem, options = task
        if self.threads == 1 or self.typical_seconds < WORTH_A_THREAD:
            return False
        in_python = callable(options.get("heuristic")) or "solver" in options
        if in_python or not self.is_compiled(problem):
            return False  # Python code holds the GIL, and may not expect threads.
        if not self.helpers:
            try:
                self.helpers = start_threads(self.serve, self.threads)
            except LimitReached:
                self.threads = 1
        return bool(self.helpers)

    def is_compiled(self, problem: object) -> bool:
        """The first of each class is asked for its space."""
        if isinstance(problem, Problem) and type(problem) not in self.compiled:
            self.compiled[type(problem)] = domain_of(problem).space(NO_HEURISTIC, Limits()).compiled
        return self.compiled.get(type(problem), False)

    def run(self, task: Task, share: dict[str, Any]) -> Any:
        started = perf_counter()
        outcome = self.work(task[0], **task[1], **share)
        self.typical_seconds += (perf_counter() - started - self.typical_seconds) / 16
        return outcome

    def serve(self) -> None:
        share = {
            "jobs": 1,
            "max_memory": self.monitor.budget.limit() // self.threads,
            "progress": self.alone["progress"] and self.reports.append,
            "cancel": self,
        }
        while (slot := self.inbox.get()) is not None and not self.closing:
            try:
                slot.outcome = self.run(slot.task, share)
            except BaseException as failure:
                slot.failure = failure
            slot.done.open()

    def is_set(self) -> bool:
        """The helpers' `cancel`."""
        return self.closing or bool(self.alone["cancel"] and self.alone["cancel"].is_set())

    def wait_for(self, slot: Slot) -> None:
        while True:
            done = slot.done.wait_a_moment()
            while self.reports:
                self.alone["progress"](self.reports.popleft())
            if done:
                return

    def collect(self) -> Any:
        slot = self.window.popleft()
        self.wait_for(slot)
        if slot.failure is not None:
            raise slot.failure
        if limit_of(slot.outcome) == "memory":
            # It had only a share. Threads must change no answer, so it gets a turn with all.
            for later in self.window:
                self.wait_for(later)
            return self.run(slot.task, self.alone)
        return slot.outcome

    def drain(self) -> Iterator[Any]:
        while self.window:
            yield self.collect()
