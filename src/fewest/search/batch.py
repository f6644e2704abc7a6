"""Many searches as one stream: in order, on all cores, and in bounded memory."""

from __future__ import annotations

from collections import deque
from queue import SimpleQueue
from time import perf_counter

from fewest._system.errors import InputError, Stop, quoted
from fewest._system.threads import Latch, start_threads
from fewest._system.watch import Watch
from fewest.search.methods import Method
from fewest.search.puzzle import Puzzle
from fewest.search.solving import solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator
    from concurrent.futures import Executor
    from threading import Thread
    from typing import Any, TypeAlias

    from fewest._system.hints import Move, State
    from fewest._system.watch import Cancel, Progress
    from fewest.search.problem import Problem
    from fewest.search.result import Result

    Task: TypeAlias = tuple[Any, dict[str, Any]]  # a problem, and options for it

TASKS_AHEAD = 32  # for each thread, so that one slow task does not idle the others
WORTH_A_THREAD = 200e-6  # seconds; a shorter task is mostly Python, which holds the GIL


def solve_many(
    problems: Iterable[Problem[State, Move]],
    *,
    executor: Executor | None = None,
    algorithm: str = "auto",
    heuristic: str | Callable[[State], float] | None = None,
    admissible: bool = False,
    weight: float | None = None,
    tree_search: bool = False,
    max_depth: int | None = None,
    max_expanded: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Iterator[Result[State, Move]]:
    """Solves each problem, and yields the Results in order. It takes `solve`'s options.

    `jobs` and `max_memory` are for the whole batch, and the other limits for each problem. With an
    `executor` (or a Dask client), the problems are solved there, each within `max_memory`.

    >>> import fewest
    >>> ladders = [fewest.Ladder("cat", end) for end in ("cot", "dog")]
    >>> [result.depth for result in fewest.solve_many(ladders)]
    [1, 3]
    """
    if not hasattr(problems, "__iter__"):
        raise InputError(f"solve_many takes a list of problems; for {quoted(problems)}, use solve.")
    options = Method(algorithm, heuristic, admissible, weight, tree_search)._asdict()
    options.update(max_depth=max_depth, max_expanded=max_expanded, max_seconds=max_seconds)
    tasks = ((problem, options) for problem in problems)
    return stream(solve, tasks, executor, jobs, max_memory, progress, cancel)


def stream(
    work: Callable[..., Any],
    tasks: Iterable[Task],
    executor: Executor | None = None,
    jobs: int | None = None,
    max_memory: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Generator[Any, None, None]:
    """`work(problem, **options)` for each task; it also gets its share of the other arguments."""
    watch = Watch(None, max_memory, jobs, progress, cancel)
    if executor is not None:
        from fewest.search.remote import stream_remotely

        return stream_remotely(work, iter(tasks), executor, watch, max_memory, cancel)
    alone = {"jobs": jobs, "max_memory": max_memory, "progress": progress, "cancel": cancel}
    return Batch(work, watch, alone).outcomes(iter(tasks))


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

    def __init__(self, work: Callable[..., Any], watch: Watch, alone: dict[str, Any]) -> None:
        self.work, self.watch, self.alone = work, watch, alone
        self.threads = watch.threads()
        self.helpers: list[Thread] = []
        self.inbox: SimpleQueue[Slot | None] = SimpleQueue()
        self.window: deque[Slot] = deque()
        self.reports: deque[Progress] = deque()
        self.typical_seconds = 2 * WORTH_A_THREAD
        self.closing = False

    def outcomes(self, tasks: Iterator[Task]) -> Generator[Any, None, None]:
        try:
            while True:
                try:
                    task = next(tasks, None)
                except Exception:
                    yield from self.drain()  # What came before a bad task is still owed.
                    raise
                if task is None:
                    break
                if self.wants_thread(task):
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
                helper.join()

    def wants_thread(self, task: Task) -> bool:
        problem, options = task
        if self.threads == 1 or self.typical_seconds < WORTH_A_THREAD:
            return False
        if not isinstance(problem, Puzzle) or callable(options.get("heuristic")):
            return False  # Python code holds the GIL, and may not expect threads.
        if not self.helpers:
            try:
                self.helpers = start_threads(self.serve, self.threads)
            except Stop:
                self.threads = 1
        return bool(self.helpers)

    def run(self, task: Task, share: dict[str, Any]) -> Any:
        started = perf_counter()
        outcome = self.work(task[0], **task[1], **share)
        self.typical_seconds += (perf_counter() - started - self.typical_seconds) / 16
        return outcome

    def serve(self) -> None:
        share = {
            "jobs": 1,
            "max_memory": self.watch.meter.budget() // self.threads,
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
