"""A batch on the threads of this process: in order, and in bounded memory."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from time import perf_counter
from typing import Any

from fewest._system.errors import LimitReached
from fewest._system.monitor import Monitor
from fewest._system.progress import Progress
from fewest._system.threads import Crew, Job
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


class Batch:
    """The calling thread reads the tasks and reports the progress; helpers only solve."""

    def __init__(self, work: Callable[..., Any], monitor: Monitor, alone: dict[str, Any]) -> None:
        self.work, self.monitor, self.alone = work, monitor, alone
        self.threads = monitor.threads()
        self.crew: Crew | None = None
        self.window: deque[tuple[Task, Job]] = deque()
        self.reports: deque[Progress] = deque()
        self.typical_seconds = 2 * WORTH_A_THREAD
        self.compiled: dict[type, bool] = {}
        self.closing = False

    def outcomes(self, tasks: Iterator[Task]) -> Generator[Any, None, None]:
        try:
            while True:
                try:
                    task = next(tasks, None)
                    crew = None if task is None else self.crew_for(task)
                except Exception:
                    yield from self.drain()  # What came before a bad task is still owed.
                    raise
                if task is None:
                    break
                if crew is not None:
                    self.window.append((task, crew.submit(partial(self.run, task, self.share()))))
                    while self.window and (
                        self.window[0][1].is_done or len(self.window) >= TASKS_AHEAD * self.threads
                    ):
                        yield self.collect()
                else:
                    yield from self.drain()
                    yield self.run(task, self.alone)
            yield from self.drain()
        finally:
            self.closing = True
            if self.crew is not None:
                self.crew.close()

    def crew_for(self, task: Task) -> Crew | None:
        """None if the calling thread is to do it."""
        problem, options = task
        if self.threads == 1 or self.typical_seconds < WORTH_A_THREAD:
            return None
        in_python = callable(options.get("heuristic")) or "solver" in options
        if in_python or options.get("canonical") or not self.is_compiled(problem):
            return None  # Python code holds the GIL, and may not expect threads.
        if self.crew is None:
            try:
                self.crew = Crew(self.threads)
            except LimitReached:
                self.threads = 1
        return self.crew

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

    def share(self) -> dict[str, Any]:
        """A helper's part of the limits."""
        return {
            "jobs": 1,
            "max_memory": self.monitor.budget.limit() // self.threads,
            "progress": self.alone["progress"] and self.reports.append,
            "cancel": self,
        }

    def is_set(self) -> bool:
        """The helpers' `cancel`."""
        return self.closing or bool(self.alone["cancel"] and self.alone["cancel"].is_set())

    def pass_on_reports(self) -> None:
        while self.reports:
            self.alone["progress"](self.reports.popleft())

    def collect(self) -> Any:
        task, job = self.window.popleft()
        job.wait(self.pass_on_reports)
        self.pass_on_reports()
        if job.failure is not None:
            raise job.failure
        if limit_of(job.outcome) == "memory":
            # It had only a share. Threads must change no answer, so it gets a turn with all.
            for _, later in self.window:
                later.wait(self.pass_on_reports)
            return self.run(task, self.alone)
        return job.outcome

    def drain(self) -> Iterator[Any]:
        while self.window:
            yield self.collect()
