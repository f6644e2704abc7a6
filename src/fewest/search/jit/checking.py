"""Compares what compiled code says of a state with what the Python methods say."""

from itertools import islice
from math import inf, isclose
from typing import Any, NoReturn

from fewest._system.errors import InputError, quoted
from fewest.search.jit.packing import Packing
from fewest.search.problem import Problem

ROUNDING = 1e-12  # The two may call different routines for a power or a sum.


def difference(method: str, state: object, compiled: str, plain: str) -> InputError:
    return InputError(
        f"For {quoted(state)}, the compiled {method} gives {compiled}, and Python gives {plain}. "
        "Compiled integers wrap at 64 bits, and globals are read only by jit; mend that, or solve "
        "without jit."
    )


def compare_values(method: str, state: object, compiled: float, plain: float) -> None:
    if not agree(compiled, plain):
        raise difference(method, state, f"{compiled:.15g}", quoted(plain))


def agree(compiled: float, plain: float) -> bool:
    return compiled == plain or (
        not isinstance(plain, int) and isclose(compiled, plain, rel_tol=ROUNDING)
    )


def compare_steps(
    problem: Problem[Any, Any], method: str, state: object, states: list[Any], costs: list[float]
) -> list[Any]:
    """Gives the moves, which only Python makes."""
    finite = (step for step in getattr(problem, method)(state) if step[2] != inf)
    steps = list(islice(finite, len(states) + 1))
    if len(steps) != len(states):
        more = "more" if len(steps) > len(states) else str(len(steps))
        raise difference(method, state, f"{len(states)} moves", more)
    for (_, after, cost), compiled, compiled_cost in zip(steps, states, costs, strict=True):
        if after != compiled:
            raise difference(method, state, quoted(compiled), quoted(after))
        if not agree(compiled_cost, cost):
            raise difference(method, state, f"the cost {compiled_cost:.17g}", quoted(cost))
    return [move for move, _, _ in steps]


def explain_failure(
    problem: Problem[Any, Any], packing: Packing, method: str, state: object
) -> NoReturn:
    """Raises what Python raises, or else says what is wrong with what it gives."""
    answer = getattr(problem, method)(state)
    if method in ("successors", "predecessors"):
        for _, after, cost in islice(answer, 10**7):
            if not cost >= 0:
                raise InputError(
                    f"A move from {quoted(state)} costs {quoted(cost)}; give a number, 0 or more."
                )
            if cost != inf:
                packing.pack(after)
    elif answer != answer:
        raise InputError(f"The heuristic gave {quoted(answer)} for {quoted(state)}; give a number.")
    raise difference(method, state, "an error", "none")
