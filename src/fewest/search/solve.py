"""`solve` runs a search to its end."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, Unpack, overload

from fewest._system.errors import InputError
from fewest._system.lazy import LazyModule
from fewest._system.progress import Cancel, Progress, Reporting
from fewest.search.limits import Limits
from fewest.search.options import AlgorithmName, Method
from fewest.search.problem import Move, Problem, State
from fewest.search.puzzle import domain_of, presenter_factory_of
from fewest.search.result import Result

if TYPE_CHECKING:
    from concurrent import futures

    from typing_extensions import deprecated

    from fewest.search.options import Misspelling, SolveOptions
else:
    futures = LazyModule("concurrent.futures")


if TYPE_CHECKING:

    @overload
    def solve(
        problem: Problem[State, Move],
        *,
        algorithm: AlgorithmName,
        executor: futures.Executor | None = None,
        **options: Unpack[SolveOptions[State]],
    ) -> Result[State, Move]: ...
    @overload
    @deprecated("No algorithm has this name. See help(fewest.solve).")
    def solve(
        problem: Problem[State, Move],
        *,
        algorithm: Misspelling,
        executor: futures.Executor | None = None,
        **options: Unpack[SolveOptions[State]],
    ) -> Result[State, Move]: ...
    @overload
    def solve(
        problem: Problem[State, Move],
        *,
        algorithm: str = "auto",
        executor: futures.Executor | None = None,
        **options: Unpack[SolveOptions[State]],
    ) -> Result[State, Move]: ...


def solve(
    problem: Problem[State, Move],
    *,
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
    progress: Callable[[Progress], object] | bool | None = None,
    cancel: Cancel | None = None,
    executor: futures.Executor | None = None,
) -> Result[State, Move]:
    """Searches for the cheapest way from a problem's start to a goal.

    Parameters
    ----------
    problem : Problem
        A `Ladder`, `Tiles`, `Blocks`, `Permutations`, or an instance of your own subclass.
    algorithm : str, default "auto"
        ============= ================================= ===========================
        name          method                            optimal
        ============= ================================= ===========================
        auto          the fastest exact method          always
        bfs           breadth-first                     if costs are equal
        dfs           depth-first                       never
        ids           iterative deepening               if costs are equal
        ucs           uniform cost (Dijkstra)           always
        greedy        greedy best-first                 never
        astar         A*                                if h is admissible
        wastar        weighted A*                       within `weight` times
        idastar       IDA*                              if h is admissible
        bidirectional breadth-first from both ends      if costs are equal
        beam          the best `width` of each layer    only if it meets a bound
        anytime       better and better solutions       at last, if h is admissible
        quick         a short solution, for `Tiles`     never
        ============= ================================= ===========================
    heuristic : str or callable, optional
        The name of one of the puzzle's heuristics (see its class), or a function from a state to a
        number. By default, the problem's own. `auto` uses it only if it is admissible.
    admissible : bool, default False
        Your promise that the function never overestimates.
    weight : float, optional
        For `wastar`: 1 or more, and 2 by default. For `anytime`, the first weight: 5 by default.
    width : int, optional
        For `beam`: how many states it keeps of each layer, 1,000 by default. If it runs out of
        states after dropping some, its limit is "width".
    canonical : callable, optional
        Returns one representative for all the states that are equivalent, as by a symmetry, so
        that only one of them is searched. You promise that equivalent states agree on being a goal,
        and reach the same classes at the same costs. The solution is a real path from the start.
    tree_search : bool, default False
        Turns off the check for repeated states, so that you can study what it saves.
    max_depth : int, optional
        The most moves that a solution may have. For every limit, None means no limit, and 0 is a
        limit of zero.
    max_expanded : int, optional
        The most states to expand.
    max_seconds : float, optional
        The most time, which includes building any tables.
    max_memory : int, optional
        The most bytes; by default, half of what is free.
    jobs : int, optional
        The most threads; by default, all cores. The number of threads never changes a proved
        answer.
    progress : callable or True, optional
        A function is called with a `Progress` about ten times a second. True shows a line of
        progress on standard error, in a terminal or a notebook.
    cancel : threading.Event, optional
        Once it is set, the search ends with the limit "cancelled".
    executor : concurrent.futures.Executor or distributed.Client, optional
        Spreads the proof for one `Tiles` board over its workers, with `auto` or `anytime`. Unless
        it is Dask's, `jobs` says how many it has. `max_expanded` keeps the search on one thread.

    Returns
    -------
    Result
        Its `status` is "solved", "unsolvable" (which is a proof) or "limit". If a limit stops
        `anytime` after it has found a solution, the status is "solved".

    Raises
    ------
    InputError
        If an option is wrong, or the problem gives a bad state, cost or estimate.

    Warns
    -----
    UserWarning
        If `auto` ignores a heuristic, or the solution shows that one which was promised to be
        admissible is not. The Result is then not `optimal`.

    Examples
    --------
    >>> import fewest
    >>> result = fewest.solve(fewest.Ladder("cold", "warm"), algorithm="astar")
    >>> result.status, result.depth, result.optimal
    ('solved', 4, True)
    >>> fewest.solve(fewest.Tiles("8 6 7/2 5 4/3 0 1"), max_expanded=10).limit
    'expanded'
    """
    method = Method(
        domain_of(problem), algorithm, heuristic, admissible, weight, tree_search, width
    )
    with Reporting(progress) as report:
        limits = Limits(max_depth, max_expanded, max_seconds, max_memory, jobs, report, cancel)
        if canonical is None:
            return search(problem, method, limits, executor)

        from fewest.search.quotient import solve_by_classes

        return solve_by_classes(
            problem, canonical, method, limits, partial(search, executor=executor)
        )


def search(
    problem: Problem[State, Move],
    method: Method,
    limits: Limits,
    executor: futures.Executor | None,
) -> Result[State, Move]:
    solver = None
    if executor is not None:
        if method.allows_own_solver() and method.algorithm in ("auto", "anytime"):
            solver = method.domain.solver_on(executor, method.algorithm, limits)
        if solver is None:
            raise InputError(
                "Workers can share one search only for sliding tiles, with auto or anytime and "
                "no heuristic or weight. For many problems, use `solve_many`."
            )
    elif method.allows_own_solver():
        solver = method.domain.solver(method.algorithm, limits)
    if solver is None:
        import fewest.search.engine as engine

        solver = engine.engine_solver(method, limits)
    result = solver.drive(solver.run, presenter_factory_of(problem), problem, method.algorithm)
    assert result is not None
    return result
