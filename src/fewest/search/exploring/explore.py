"""`explore` finds the least cost of every state that can be reached."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from math import inf
from typing import Any

from fewest._system.errors import InputError, LimitReached, real_number
from fewest._system.progress import Cancel, Progress, Reporting
from fewest.search.exploring.cost_table import CostTable
from fewest.search.exploring.exploration import Exploration
from fewest.search.exploring.explorers import explorer_for
from fewest.search.exploring.survey import Survey
from fewest.search.limits import Limits
from fewest.search.problem import Problem, State


def explore(
    problem: Problem[State, Any],
    *,
    starts: Iterable[State] | None = None,
    canonical: Callable[[State], Hashable] | None = None,
    max_cost: float | None = None,
    max_depth: int | None = None,
    max_expanded: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], object] | bool | None = None,
    cancel: Cancel | None = None,
) -> Exploration[State]:
    """Finds the least cost from a problem's start to every state. Goals do not stop it.

    Parameters
    ----------
    problem : Problem
        It needs no goal.
    starts : iterable of State, optional
        These replace the problem's start, and each of them costs 0.
    canonical : callable, optional
        As for `solve`. The result has one state of each class, and any state can be looked up.
    max_cost : float, optional
        Leaves out the states that cost more.
    max_depth, max_expanded, max_seconds, max_memory, jobs, progress, cancel
        As for `solve`; `max_depth` needs `equal_costs`. If a limit stops the exploration, it keeps
        only those costs for which it has found every state.

    Returns
    -------
    Exploration
        A mapping from state to cost, with `counts`, `farthest`, `paths`, `to_goal` and `save`.

    Raises
    ------
    InputError
        If an option is wrong, or the problem gives a bad state or cost.

    Examples
    --------
    >>> import fewest
    >>> found = fewest.explore(fewest.Tiles("8 6 7/2 5 4/3 0 1"))
    >>> len(found), max(found.counts), found.paths().count
    (181440, 31, 40)
    >>> fewest.explore(fewest.Ladder("cat", "dog"), max_cost=1).counts
    {0: 1, 1: 25}
    """
    survey = Survey(problem, starts, canonical)
    most = inf if max_cost is None else real_number("max_cost", max_cost, 0, inf)
    if max_depth is not None and not problem.equal_costs:
        raise InputError("Here `max_depth` needs moves of equal cost. Give `max_cost` instead.")
    with Reporting(progress) as report:
        limits = Limits(max_depth, max_expanded, max_seconds, max_memory, jobs, report, cancel)
        try:
            if dense := survey.dense_table(limits, most):
                return Exploration(survey, dense, dense.limit)
            explorer = explorer_for(survey.space(limits), most)
        except LimitReached as reached:  # There was no room even to begin.
            return Exploration(survey, CostTable(survey.space(Limits())), reached.limit)
        limit = explorer.explore(survey.roots())
    return Exploration(survey, explorer.table, limit)
