"""Picks where a batch runs."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from typing import Any

from fewest._system.monitor import Monitor
from fewest._system.progress import Cancel, Progress
from fewest.batch.tasks import Task
from fewest.batch.threads import Batch


def stream(
    work: Callable[..., Any],
    tasks: Iterable[Task],
    executor: Any = None,
    jobs: int | None = None,
    max_memory: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Generator[Any, None, None]:
    """`work(problem, **options)` for each task; it also gets its share of the other arguments."""
    monitor = Monitor(None, max_memory, jobs, progress, cancel)
    if executor is not None:
        from fewest.batch.executors import stream_remotely

        return stream_remotely(work, iter(tasks), executor, monitor, max_memory, cancel)
    alone = {"jobs": jobs, "max_memory": max_memory, "progress": progress, "cancel": cancel}
    return Batch(work, monitor, alone).outcomes(iter(tasks))
