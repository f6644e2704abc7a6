"""A batch on an Executor: other processes, or a Dask cluster.

Tasks travel in chunks, without the large object (a word graph) that they share. A worker keeps
such objects by token. Dask is given each one for all its workers, present and future; any other
worker that lacks one says so, and gets the chunk again with the object in it.
"""

from __future__ import annotations

import sys
import uuid
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

from fewest._system.errors import InputError, LimitReached
from fewest._system.memory import MemoryBudget
from fewest._system.monitor import Monitor
from fewest._system.progress import Cancel
from fewest.batch.shared_objects import keep, kept
from fewest.batch.tasks import Task
from fewest.search.puzzle import Puzzle, domain_of, with_shared

if TYPE_CHECKING:
    from fewest.batch.dask import Cluster

Outcome = TypeVar("Outcome")
Chunk: TypeAlias = list[tuple[Task, str | None]]  # each with its shared object's token

CHUNK_SECONDS = 0.1  # long beside the few milliseconds that a scheduler spends on a task
MAX_CHUNK = 1000
CHUNKS_AHEAD = 4  # for each worker thread
RETRIES = 2
WAIT_SECONDS = 0.05


class Reply(NamedTuple):
    outcomes: list[Any]
    failure: Exception | None
    seconds: float


def within_worker(max_memory: int | None) -> int | None:
    """No more memory than a Dask worker can give and live."""
    if "distributed" not in sys.modules:
        return max_memory

    from fewest.batch.dask import task_memory

    most = task_memory()
    return max_memory if most is None else min(most, MemoryBudget(max_memory).limit())


def run_chunk(
    work: Callable[..., Any], chunk: Chunk, enclosed: dict[str, object], nonce: str = ""
) -> Reply | None:
    """Runs on a worker. None asks for the shared objects. The nonce tells equal chunks apart."""
    at_hand = kept | enclosed
    for token, shared in enclosed.items():
        keep(token, shared)
    if any(token and token not in at_hand for _, token in chunk):
        return None
    started = perf_counter()
    outcomes = []
    memory = cache(within_worker)
    try:
        for (problem, options), needed in chunk:
            whole = with_shared(problem, at_hand[needed]) if needed else problem
            outcomes.append(work(whole, **options | {"max_memory": memory(options["max_memory"])}))
    except Exception as failure:
        return Reply(outcomes, failure, 0)
    return Reply(outcomes, None, perf_counter() - started)


class Workers:
    """An executor or a Dask client, which is never waited for past a `cancel`."""

    def __init__(self, executor: Any, cancel: Cancel | None) -> None:
        self.cancel = cancel
        self.calls: WeakKeyDictionary[Future[Any], tuple[Any, ...]] = WeakKeyDictionary()
        self.executor: Executor = executor
        self.cluster: Cluster | None = None
        if not hasattr(executor, "submit"):
            hint = (
                "; for a cluster, give its get_client()" if hasattr(executor, "get_client") else ""
            )
            raise InputError(
                f"`executor` must be a concurrent.futures.Executor or a Dask Client{hint}."
            )
        if any(kind.__name__ == "InterpreterPoolExecutor" for kind in type(executor).__mro__):
            raise InputError(
                "Fewest's compiled modules cannot be loaded in a subinterpreter. Give a "
                "ThreadPoolExecutor or a ProcessPoolExecutor as the `executor`."
            )
        if any(kind.__module__.startswith("distributed.") for kind in type(executor).__mro__):
            from fewest.batch.dask import Cluster

            self.cluster = Cluster(executor)
            self.executor = self.cluster.executor

    def threads(self, least: int) -> int:
        """Only Dask says how many it has."""
        if self.cluster is None:
            return least
        with self.failures_explained():
            return max(least, self.cluster.threads(self.receive))

    def is_cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    def submit(self, work: Callable[..., Outcome], *arguments: object) -> Future[Outcome]:
        with self.failures_explained():
            future = self.executor.submit(work, *arguments)
        self.calls[future] = work, *arguments
        return future

    def first_done(self, futures: Collection[Future[Outcome]]) -> Future[Outcome] | None:
        """None if the work is cancelled first."""
        with self.failures_explained():
            while (done := next(filter(Future.done, futures), None)) is None:
                if self.is_cancelled():
                    return None
                if self.cluster is not None:
                    self.cluster.watch()
                wait(futures, WAIT_SECONDS, FIRST_COMPLETED)
            return done

    def abandon(self, futures: Collection[Future[Any]]) -> None:
        if self.cluster is not None:
            self.cluster.cancel(futures)
            return
        for future in futures:
            future.cancel()

    def receive(self, future: Future[Outcome], retries: int = RETRIES) -> Outcome | None:
        """None if the work is cancelled first."""
        if self.first_done([future]) is None:
            self.abandon([future])
            return None
        with self.failures_explained():
            may_retry = retries and future in self.calls
            if may_retry and self.cluster and self.cluster.was_lost(future.exception()):
                return self.receive(self.submit(*self.calls.pop(future)), retries - 1)
            return future.result()

    @contextmanager
    def failures_explained(self) -> Iterator[None]:
        try:
            yield
        except LimitReached:
            raise
        except Exception as failure:
            if self.cluster is not None and (error := self.cluster.explain(failure)):
                raise error from failure
            raise


class Dispatcher(Workers):
    """Packs, sends and, where a worker asks, sends again."""

    def __init__(
        self, work: Callable[..., Any], executor: Any, threads: int, cancel: Cancel | None
    ) -> None:
        super().__init__(executor, cancel)
        self.work, self.ahead = work, CHUNKS_AHEAD * self.threads(threads)
        self.tokens: dict[int, str] = {}
        self.shared: dict[str, object] = {}

    def detach(self, task: Task) -> tuple[Task, str | None]:
        problem, options = task
        shared = domain_of(problem).shared if isinstance(problem, Puzzle) else None
        if shared is None:
            return task, None
        token = self.tokens.get(id(shared))
        if token is None:
            token = self.tokens[id(shared)] = f"fewest-{uuid.uuid4().hex}"
            self.shared[token] = shared
            if self.cluster is not None:
                self.receive(self.cluster.share(token, shared))
        return (with_shared(problem, None), options), token

    def send(self, chunk: Chunk, enclose: bool) -> Future[Reply | None]:
        if self.is_cancelled():
            return Future()  # `receive` gives up on it at once.
        enclosed = {token: self.shared[token] for _, token in chunk if token and enclose}
        return self.submit(run_chunk, self.work, chunk, enclosed, uuid.uuid4().hex)

    def reply_to(self, chunk: Chunk, future: Future[Reply | None]) -> Reply:
        reply = self.receive(future) or self.receive(self.send(chunk, enclose=True))
        if reply is None:
            # Here each ends at once, with the Result that says that it was cancelled.
            stopped = [((task[0], task[1] | {"cancel": self.cancel}), t) for task, t in chunk]
            reply = run_chunk(self.work, stopped, self.shared)
        assert reply is not None
        return reply

    def close(self) -> None:
        for token in self.shared:
            kept.pop(token, None)  # where the workers were threads of this process
            if self.cluster is not None:
                self.cluster.forget(token)


def stream_remotely(
    work: Callable[..., Any],
    tasks: Iterator[Task],
    executor: Executor,
    monitor: Monitor,
    max_memory: int | None,
    cancel: Cancel | None,
) -> Generator[Any, None, None]:
    dispatcher = Dispatcher(work, executor, monitor.threads(), cancel)
    window: deque[tuple[Chunk, Future[Reply | None]]] = deque()
    size, exhausted, bad_task = 1, False, None
    share: dict[str, Any] = {"jobs": 1, "max_memory": max_memory}
    if isinstance(executor, ThreadPoolExecutor):  # An event cannot travel to another process.
        share["cancel"] = cancel
    try:
        while window or not exhausted:
            while not exhausted and len(window) < dispatcher.ahead:
                chunk: Chunk = []
                try:
                    while len(chunk) < size:
                        problem, options = next(tasks)
                        chunk.append(dispatcher.detach((problem, options | share)))
                except StopIteration:
                    exhausted = True
                except Exception as failure:
                    exhausted, bad_task = True, failure
                window.append((chunk, dispatcher.send(chunk, enclose=False)))
            chunk, future = window.popleft()
            reply = dispatcher.reply_to(chunk, future)
            yield from reply.outcomes
            if reply.failure is not None:
                raise reply.failure
            fitting = int(len(chunk) * CHUNK_SECONDS / max(reply.seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, MAX_CHUNK))
        if bad_task is not None:
            raise bad_task
    finally:
        dispatcher.abandon([future for _, future in window])
        dispatcher.close()
