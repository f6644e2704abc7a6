"""A batch on an Executor: other processes, or a Dask cluster.

Tasks travel in parcels, without the large object (a word graph) that they share. A worker keeps
such objects by token. Dask is given each one for all its workers, present and future; any other
worker that lacks one says so, and gets the parcel again with the object in it.
"""

from __future__ import annotations

import copy
import uuid
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from fewest.search.puzzle import Puzzle

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from concurrent.futures import Executor

    from fewest._system.watch import Cancel, Watch
    from fewest.search.batch import Task

    Parcel: TypeAlias = list[tuple[Task, str | None]]  # each with its shared object's token

PARCEL_SECONDS = 0.1  # long beside the few milliseconds that a scheduler spends on a task
MAX_PARCEL = 1000
PARCELS_AHEAD = 4  # for each worker thread
KEPT = 4

kept: dict[str, object] = {}


class Reply(NamedTuple):
    outcomes: list[Any]
    failure: Exception | None
    seconds: float


def keep(token: str, shared: object) -> None:
    kept[token] = shared
    for old in list(kept)[:-KEPT]:
        kept.pop(old, None)


def open_parcel(
    work: Callable[..., Any], parcel: Parcel, enclosed: dict[str, object]
) -> Reply | None:
    """Runs on a worker. None asks for the shared objects."""
    at_hand = kept | enclosed
    for token, shared in enclosed.items():
        keep(token, shared)
    if any(token and token not in at_hand for _, token in parcel):
        return None
    started = perf_counter()
    outcomes = []
    try:
        for (problem, options), needed in parcel:
            outcomes.append(
                work(attached(problem, at_hand[needed]) if needed else problem, **options)
            )
    except Exception as failure:
        return Reply(outcomes, failure, 0)
    return Reply(outcomes, None, perf_counter() - started)


def attached(puzzle: Puzzle[Any, Any], shared: object) -> Puzzle[Any, Any]:
    twin = copy.copy(puzzle)
    twin._shared = shared
    return twin


class Courier:
    """Packs, sends and, where a worker asks, sends again."""

    def __init__(
        self, work: Callable[..., Any], executor: Any, threads: int, cancel: Cancel | None
    ) -> None:
        self.work, self.cancel = work, cancel
        self.client = None
        if type(executor).__module__.startswith("distributed."):
            from fewest.search import cluster

            self.client = cluster.client_of(executor)
            executor = self.client.get_executor(pure=False)
            threads = max(threads, sum(self.client.nthreads().values()))
        self.executor: Executor = executor
        self.ahead = PARCELS_AHEAD * threads
        self.tokens: dict[int, str] = {}
        self.shared: dict[str, object] = {}

    def detach(self, task: Task) -> tuple[Task, str | None]:
        problem, options = task
        if not isinstance(problem, Puzzle) or problem._shared is None:
            return task, None
        token = self.tokens.get(id(problem._shared))
        if token is None:
            token = self.tokens[id(problem._shared)] = f"fewest-{uuid.uuid4().hex}"
            self.shared[token] = problem._shared
            if self.client is not None:
                from fewest.search.cluster import Delivery

                self.client.register_plugin(Delivery(token, problem._shared), name=token)
        return (attached(problem, None), options), token

    def is_cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    def send(self, parcel: Parcel, enclose: bool) -> Future[Reply | None]:
        if self.is_cancelled():
            return Future()  # `receive` gives up on it at once.
        enclosed = {token: self.shared[token] for _, token in parcel if token and enclose}
        return self.executor.submit(open_parcel, self.work, parcel, enclosed)

    def receive(self, future: Future[Reply | None]) -> Reply | None:
        while not future.done():
            if self.is_cancelled():
                future.cancel()
                return None
            wait([future], timeout=0.05)
        return future.result()

    def reply_to(self, parcel: Parcel, future: Future[Reply | None]) -> Reply:
        reply = self.receive(future) or self.receive(self.send(parcel, enclose=True))
        if reply is None:
            # Here each ends at once, with the Result that says that it was cancelled.
            stopped = [((task[0], task[1] | {"cancel": self.cancel}), t) for task, t in parcel]
            reply = open_parcel(self.work, stopped, self.shared)
        assert reply is not None
        return reply

    def close(self) -> None:
        for token in self.shared:
            kept.pop(token, None)  # where the workers were threads of this process
            if self.client is not None and self.client.status == "running":
                self.client.unregister_worker_plugin(token)


def stream_remotely(
    work: Callable[..., Any],
    tasks: Iterator[Task],
    executor: Executor,
    watch: Watch,
    max_memory: int | None,
    cancel: Cancel | None,
) -> Generator[Any, None, None]:
    courier = Courier(work, executor, watch.threads(), cancel)
    window: deque[tuple[Parcel, Future[Reply | None]]] = deque()
    size, exhausted, bad_task = 1, False, None
    share: dict[str, Any] = {"jobs": 1, "max_memory": max_memory}
    if isinstance(executor, ThreadPoolExecutor):  # An event cannot travel to another process.
        share["cancel"] = cancel
    try:
        while window or not exhausted:
            while not exhausted and len(window) < courier.ahead:
                parcel: Parcel = []
                try:
                    while len(parcel) < size:
                        problem, options = next(tasks)
                        parcel.append(courier.detach((problem, options | share)))
                except StopIteration:
                    exhausted = True
                except Exception as failure:
                    exhausted, bad_task = True, failure
                window.append((parcel, courier.send(parcel, enclose=False)))
            parcel, future = window.popleft()
            reply = courier.reply_to(parcel, future)
            yield from reply.outcomes
            if reply.failure is not None:
                raise reply.failure
            fitting = int(len(parcel) * PARCEL_SECONDS / max(reply.seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, MAX_PARCEL))
        if bad_task is not None:
            raise bad_task
    finally:
        for _, future in window:
            future.cancel()
        courier.close()
