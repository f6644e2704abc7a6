"""Finds the change to a user's problem that would speed up its search most.

The gains differ by orders of magnitude, which gives the order: a search from both ends takes about
the square root of the states, a heuristic often saves as much, and `jit` gains a constant factor.
"""

from __future__ import annotations

from itertools import islice
from typing import Any

from fewest._system.errors import listed
from fewest.search.problem import Problem, defines, is_reversible
from fewest.search.puzzle import domain_of

WORTH_ADVICE = 200  # expansions. Below that, trying the moves would cost as much as the search.
SAMPLED_STATES, SAMPLED_MOVES = 6, 120


def speed_advice(problem: Problem[Any, Any], algorithm: str, expanded: int) -> str | None:
    """Returns the end of a sentence."""
    if expanded < WORTH_ADVICE:
        return None
    has_heuristic, is_compiled = defines(problem, "heuristic"), domain_of(problem).is_compiled
    if algorithm == "auto" and not (has_heuristic and problem.admissible):
        has_equal_costs, can_undo = sampled_traits(problem)
        if has_equal_costs and can_undo and (changes := changes_for_both_ends(problem)):
            return changes
        if has_heuristic and "admissible" not in vars(problem) | vars(type(problem)):
            return "set admissible = True if your heuristic never overestimates, so that it is used"
        if is_compiled and has_equal_costs and not problem.equal_costs:
            return "set equal_costs = True if every move costs the same"
        if is_compiled and not has_heuristic:
            return "add a heuristic method that never overestimates, and set admissible = True"
    return None if is_compiled else "compile the problem with `fewest.jit`"


def changes_for_both_ends(problem: Problem[Any, Any]) -> str | None:
    changes = []
    if defines(problem, "is_goal"):
        changes.append("give goal in place of is_goal if there is only one goal")
    if not (is_reversible(problem) or problem.reversible or defines(problem, "predecessors")):
        changes.append("set reversible = True if every move can be undone")
    if not problem.equal_costs:
        changes.append("set equal_costs = True if every move costs the same")
    if not changes:
        return None
    return f"{listed(changes, 'and')}, so that the search can run from both ends"


def sampled_traits(problem: Problem[Any, Any]) -> tuple[bool, bool]:
    """Whether the moves near the start all cost the same, and whether they can be undone."""

    def steps_from(state: Any) -> list[Any]:
        return list(islice(problem.successors(state), SAMPLED_MOVES))

    try:
        state, seen, costs, can_undo = problem.start, {problem.start}, set(), True
        for _ in range(SAMPLED_STATES):
            steps = steps_from(state)
            costs |= {cost for _, _, cost in steps}
            can_undo = can_undo and all(
                any(back == state for _, back, _ in steps_from(after)) for _, after, _ in steps
            )
            state = next((after for _, after, _ in steps if after not in seen), state)
            seen.add(state)
    except Exception:  # The search itself reports a fault, if it ever meets that state.
        return False, False
    return len(costs) == 1, can_undo or defines(problem, "predecessors")
