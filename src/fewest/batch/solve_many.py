"""`solve`, for a stream of problems."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Unpack, overload

from fewest._system.errors import InputError, quoted
from fewest._system.progress import Cancel, Progress
from fewest.batch.stream import stream
from fewest.search.options import AlgorithmName
from fewest.search.problem import Move, Problem, State
from fewest.search.result import Result
from fewest.search.solve import solve

if TYPE_CHECKING:
    from typing_extensions import deprecated

    from fewest.search.options import BatchOptions, Misspelling


if TYPE_CHECKING:

    @overload
    def solve_many(
        problems: Iterable[Problem[State, Move]],
        *,
        executor: Executor | None = None,
        algorithm: AlgorithmName,
        **options: Unpack[BatchOptions[State]],
    ) -> Iterator[Result[State, Move]]: ...
    @overload
    @deprecated("No algorithm has this name. See help(fewest.solve).")
    def solve_many(
        problems: Iterable[Problem[State, Move]],
        *,
        executor: Executor | None = None,
        algorithm: Misspelling,
        **options: Unpack[BatchOptions[State]],
    ) -> Iterator[Result[State, Move]]: ...
    @overload
    def solve_many(
        problems: Iterable[Problem[State, Move]],
        *,
        executor: Executor | None = None,
        algorithm: str = "auto",
        **options: Unpack[BatchOptions[State]],
    ) -> Iterator[Result[State, Move]]: ...


def solve_many(
    problems: Iterable[Problem[State, Move]],
    *,
    executor: Executor | None = None,
    algorithm: AlgorithmName | str = "auto",
    heuristic: str | Callable[[State], float] | None = None,
    admissible: bool = False,
    weight: float | None = None,
    width: int | None = None,
    canonical: Callable[[State], Hashable] | None = None,
    tree_search: bool = False,
    max_depth: int | None = None,
    max_expanded: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Iterator[Result[State, Move]]:
    """Solves each problem: compiled ones on all cores, and those in Python on the calling thread.

    Parameters
    ----------
    problems : iterable of Problem
        It may be endless: it is read only a little ahead of the results.
    executor : concurrent.futures.Executor or distributed.Client, optional
        Solves the problems on this executor instead. Other processes need problems that can be
        pickled. They report no progress, and `cancel` does not stop a search that one of them has
        begun.
    algorithm, heuristic, admissible, weight, width, canonical, tree_search
        As for `solve`.
    max_depth, max_expanded, max_seconds
        As for `solve`, and for each problem.
    max_memory, jobs, progress, cancel
        As for `solve`, but for the whole batch. With an executor, `max_memory` is for each problem.

    Returns
    -------
    iterator of Result
        In the order of the problems.

    Raises
    ------
    InputError
        As `solve` does, after the results that come before the bad problem.

    Examples
    --------
    >>> import fewest
    >>> ladders = [fewest.Ladder("cat", end) for end in ("cot", "dog")]
    >>> [result.depth for result in fewest.solve_many(ladders)]
    [1, 3]
    """
    if not hasattr(problems, "__iter__"):
        raise InputError(
            f"solve_many takes a list of problems, not {quoted(problems)}. For one problem, use "
            "solve."
        )
    options = {
        "algorithm": algorithm,
        "heuristic": heuristic,
        "admissible": admissible,
        "weight": weight,
        "width": width,
        "canonical": canonical,
        "tree_search": tree_search,
        "max_depth": max_depth,
        "max_expanded": max_expanded,
        "max_seconds": max_seconds,
    }
    tasks = ((problem, options) for problem in problems)
    return stream(solve, tasks, executor, jobs, max_memory, progress, cancel)
