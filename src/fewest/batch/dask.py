"""What is particular to Dask. Imported only where a Dask client or worker is at hand."""

from __future__ import annotations

import pickle
import uuid
from collections.abc import Callable, Collection
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import suppress
from functools import cache
from threading import Thread
from time import monotonic
from typing import Any

import distributed

from fewest._system.errors import InputError, warn
from fewest._system.memory import process_memory
from fewest.batch.shared_objects import keep, kept

USABLE_SHARE = 0.7  # of a worker's memory limit; Dask pauses it at 0.8, and kills it at 0.95
FAREWELL_SECONDS = 0.3
LOOK_EVERY = 1  # seconds


class SharedObjectPlugin(distributed.WorkerPlugin):
    """The scheduler sends a plugin to each worker once, also to one that joins later."""

    def __init__(self, token: str, shared: object) -> None:
        # As bytes, since Dask pickles a task's arguments several times over.
        self.token, self.pickled = token, pickle.dumps(shared)

    def setup(self, worker: object) -> None:
        keep(self.token, pickle.loads(self.pickled))

    def teardown(self, worker: object) -> None:
        kept.pop(self.token, None)


class Cluster:
    """A Client, or the executor of one, which is used with the options that its caller gave it."""

    def __init__(self, given: Any) -> None:
        self.client: Any = given if isinstance(given, distributed.Client) else None
        self.executor: Executor = given if self.client is None else given.get_executor(pure=False)
        self.next_look, self.has_worker = monotonic() + LOOK_EVERY, True
        self.workers = Future[Any]() if self.client is None else self.ask("nthreads")

    def ask(self, method: str, *arguments: object, **options: object) -> Future[Any]:
        """Calls a method of a Client. An executor keeps its own private, so a worker's serves."""
        if self.client is None:
            return self.executor.submit(ask_on_worker, method, arguments, options, uuid.uuid4().hex)
        answer: Future[Any] = Future()
        answer.set_running_or_notify_cancel()

        def call() -> None:
            try:
                answer.set_result(getattr(self.client, method)(*arguments, **options))
            except Exception as failure:
                answer.set_exception(failure)

        in_background(call)
        return answer

    def cancel(self, futures: Collection[Future[Any]]) -> None:
        waiting = [future for future in futures if not future.done()]
        if waiting:
            in_background(lambda: [future.cancel() for future in waiting]).join(FAREWELL_SECONDS)

    def share(self, token: str, shared: object) -> Future[Any]:
        return self.ask("register_plugin", SharedObjectPlugin(token, shared), name=token)

    def forget(self, token: str) -> None:
        with suppress(Exception):  # The cluster may be gone, and the plugin with it.
            if self.client is None or self.client.status == "running":
                wait([self.ask("unregister_worker_plugin", token)], timeout=FAREWELL_SECONDS)

    def watch(self) -> None:
        """Call while waiting: a future may never end once the scheduler is gone."""
        if self.client is not None and self.client.status != "running":
            raise ConnectionError
        if monotonic() < self.next_look:
            return
        self.next_look = monotonic() + LOOK_EVERY
        if self.client is None:
            try:
                in_background(self.executor.submit(str, uuid.uuid4().hex).cancel)
            except Exception as failure:
                raise ConnectionError from failure
            return
        if not self.workers.done():
            return
        had_worker, self.has_worker = self.has_worker, bool(self.workers.result())
        self.workers = self.ask("nthreads")
        if had_worker and not self.has_worker:
            warn("The Dask cluster has no worker; waiting for one to start with 'dask worker'.")

    def threads(self, outcome_of: Callable[[Future[Any]], Any] = Future.result) -> int:
        return sum((outcome_of(self.ask("nthreads")) or {}).values())

    @staticmethod
    def was_lost(failure: BaseException | None) -> bool:
        """If a worker dies just as its result arrives, Dask's executor takes that result for an
        error, and fails on it. A search's own exception comes back inside its reply, so a task
        that fails in such a way is worth doing again."""
        return isinstance(failure, AttributeError | TypeError | ValueError)

    def is_reachable(self) -> bool:
        try:
            self.ask("nthreads").result(LOOK_EVERY)
        except Exception:
            return False
        return True

    def explain(self, failure: Exception) -> InputError | None:
        """For a failure of the cluster itself. One of a search comes back inside its reply."""
        if isinstance(failure, distributed.KilledWorker):
            return InputError(
                "One task killed several Dask workers, one after another. Their logs may say why."
            )
        closed = self.client is not None and self.client.status != "running"
        if isinstance(failure, CancelledError) and not closed and self.is_reachable():
            return InputError(
                "The Dask cluster was restarted, or its tasks were cancelled. Run the unfinished "
                "problems again."
            )
        if closed or isinstance(failure, CancelledError | OSError):
            return InputError(
                "Lost the Dask scheduler. Start it again, and run the unfinished problems again."
            )
        return None


def in_background(call: Callable[[], object]) -> Thread:
    """Dask waits for a lost scheduler for many seconds, which must not hold up a limit."""

    def quietly() -> None:
        with suppress(Exception):
            call()

    thread = Thread(target=quietly, name="fewest", daemon=True)
    thread.start()
    return thread


def ask_on_worker(
    method: str, arguments: tuple[object, ...], options: dict[str, object], nonce: str
) -> Any:
    """The nonce keeps Dask from answering with what it remembers of an equal call."""
    return getattr(distributed.get_client(), method)(*arguments, **options)


@cache
def idle_memory() -> int:
    return process_memory()


def task_memory() -> int | None:
    """One thread's share of this worker's memory; None if it has no limit, or is no worker."""
    try:
        worker = distributed.get_worker()
    except ValueError:
        return None
    limit = worker.memory_manager.memory_limit
    if not limit:
        return None
    return max(0, int(USABLE_SHARE * limit) - idle_memory()) // int(worker.state.nthreads)
