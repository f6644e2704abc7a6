"""`check_heuristic` proves a heuristic admissible and consistent, or shows where it is not."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any, Generic

from fewest._system.errors import InputError, LimitReached, real_number
from fewest._system.progress import Cancel, Progress
from fewest.search.algorithms.heuristic_check import HeuristicCheck
from fewest.search.limits import Limits
from fewest.search.options import Method
from fewest.search.problem import Problem, State
from fewest.search.puzzle import domain_of


@dataclass(frozen=True)
class HeuristicReport(Generic[State]):
    """What `check_heuristic` found.

    Attributes
    ----------
    admissible, consistent : bool or None
        True is a proof, over all reachable states. None means no fault within the limits.
    overestimate : (state, estimate, true cost), or None
        The one that is nearest a goal. After a limit, the true cost may be lower still.
    inconsistency : (state, next state), or None
        The move nearest the start along which the estimate falls by more than the move costs.
    states : int
        How many were checked.
    limit : str or None
        The limit that hid the others, as in `explore`.
    """

    admissible: bool | None
    consistent: bool | None
    overestimate: tuple[State, float, float] | None
    inconsistency: tuple[State, State] | None
    states: int
    limit: str | None


def check_heuristic(
    problem: Problem[State, Any],
    heuristic: str | Callable[[State], float] | None = None,
    *,
    max_cost: float | None = None,
    max_depth: int | None = None,
    max_expanded: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> HeuristicReport[State]:
    """Checks a heuristic on every state that can be reached from a problem's start.

    It is admissible if it never exceeds the least cost to a goal, and consistent if no move lowers
    it by more than the move costs. Differences that are only rounding errors are ignored.

    Parameters
    ----------
    problem : Problem
    heuristic : str or callable, optional
        As for `solve`. By default, the problem's own.
    max_cost, max_depth, max_expanded, max_seconds, max_memory, jobs, progress, cancel
        As for `explore`.

    Returns
    -------
    HeuristicReport
        `admissible` and `consistent` are each True (proved), False, or None (no fault within the
        limits). `overestimate` is (state, estimate, true cost) for the fault nearest a goal, and
        `inconsistency` is (state, next state) for the one nearest the start; or they are None.

    Raises
    ------
    InputError
        If there is no heuristic, or it gives something other than a number of 0 or more.

    Examples
    --------
    >>> import fewest
    >>> fewest.check_heuristic(fewest.Tiles("1 2 3/4 0 5")).admissible
    True
    >>> ladder = fewest.Ladder("cart", "art", ["cart", "art"])
    >>> fewest.check_heuristic(ladder, "hamming").overestimate
    ('cart', 4, 1)
    """
    method = Method(domain_of(problem), "astar", heuristic)
    chosen = method.heuristic()
    if chosen.name is None:
        raise InputError("This problem has no heuristic to check. Pass a function.")
    most = inf if max_cost is None else real_number("max_cost", max_cost, 0, inf)
    limits = Limits(max_depth, max_expanded, max_seconds, max_memory, jobs, progress, cancel)
    check, limit = None, None
    try:
        check = HeuristicCheck(method.domain.space(chosen, limits), chosen, method, most)
        limits.reporter = check.status_report
        check.run()
    except LimitReached as reached:
        limit = reached.limit
    finally:
        limits.reporter = None
    if check is None:
        return HeuristicReport(None, None, None, None, 0, limit)
    overestimate, if_no_fault = check.overestimate(), None if limit else True
    admissible = False if overestimate else if_no_fault
    consistent = False if check.inconsistency else if_no_fault
    faults = overestimate, check.inconsistency
    return HeuristicReport(admissible, consistent, *faults, check.states, limit)
