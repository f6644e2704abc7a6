"""The `canonical` option: a problem whose states are the classes of another problem's states.

A class is held in one of two ways. A Member is the first real state of the class that the search
meets, which is right whatever `canonical` returns. A representative packs into a few words, so it
is far smaller and faster. It is used where a trial shows that representatives behave as real
states.

A path of classes may jump between equivalent states, so it is walked again with real moves.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import islice
from math import isclose
from typing import Any

from fewest._system.errors import InputError, quoted
from fewest.search.domain import NO_HEURISTIC
from fewest.search.limits import Limits
from fewest.search.options import Method
from fewest.search.problem import Problem, defines, has_one_goal, start_of
from fewest.search.puzzle import Puzzle, domain_of, presenter_factory_of
from fewest.search.python_space import checked_steps
from fewest.search.result import Result, fields_of

TRIED_STATES, TRIED_MOVES = 24, 200
MOST_DETOURS = 100_000  # states off the path, while it is walked again
BROKEN_PROMISE = (
    "`canonical` joins states that are not equivalent: no real moves follow the path of classes "
    "from {} to a goal. Equivalent states must agree on being a goal, and on their moves."
)


@dataclass(frozen=True, slots=True, repr=False)
class Member:
    """A real state that equals all the others of its class."""

    key: Any
    state: Any = field(compare=False)

    def __repr__(self) -> str:
        return repr(self.state)


class Quotient(Problem[Any, Any]):
    """`wrap` turns a real state into one of this problem, and `unwrap` turns that back."""

    def __init__(
        self,
        inner: Problem[Any, Any],
        canonical: Callable[[Any], Hashable],
        start: Any,
        heuristic: Callable[[Any], float] | None = None,
        needs_real_states: bool = False,
    ) -> None:
        if not callable(canonical):
            raise InputError("`canonical` must be a function from a state to its representative.")
        if isinstance(inner, Puzzle) and domain_of(inner).space(NO_HEURISTIC, Limits()).start_cost:
            raise InputError(
                "`canonical` cannot be used with a tray, whose cost is not the sum of its moves' "
                "costs. Leave it out."
            )
        self.inner, self.canonical, self.estimate = inner, canonical, heuristic
        self.has_members = needs_real_states or not has_real_representatives(
            inner, canonical, start
        )
        self.start = self.wrap(start)
        self.equal_costs, self.reversible = inner.equal_costs, inner.reversible
        if has_one_goal(inner) or (isinstance(inner, Puzzle) and hasattr(inner, "goal")):
            self.goal = self.wrap(inner.goal)
        # An optional method is defined only if the inner problem has it.
        elif defines(inner, "is_goal"):
            vars(self)["is_goal"] = self.is_goal_class
        if defines(inner, "predecessors"):
            vars(self)["predecessors"] = self.earlier_classes
        if heuristic is not None:
            vars(self)["heuristic"] = self.estimate_class

    def wrap(self, state: Any) -> Any:
        key = self.canonical(state)
        return Member(key, state) if self.has_members else key

    def unwrap(self, wrapped: Any) -> Any:
        return wrapped.state if self.has_members else wrapped

    def successors(self, wrapped: Any, /) -> Iterator[tuple[Any, Any, float]]:
        for move, after, cost in checked_steps(self.inner.successors, self.unwrap(wrapped)):
            yield move, self.wrap(after), cost

    def earlier_classes(self, wrapped: Any) -> Iterator[tuple[Any, Any, float]]:
        for move, before, cost in checked_steps(self.inner.predecessors, self.unwrap(wrapped)):
            yield move, self.wrap(before), cost

    def is_goal_class(self, wrapped: Any) -> bool:
        return self.inner.is_goal(self.unwrap(wrapped))

    def estimate_class(self, wrapped: Any) -> float:
        return self.estimate(self.unwrap(wrapped))  # type: ignore[misc]


def has_real_representatives(
    problem: Problem[Any, Any], canonical: Callable[[Any], Hashable], start: Any
) -> bool:
    """Whether the representatives of some states are states of the same classes."""

    def steps(state: Any) -> list[Any]:
        return list(islice(problem.successors(state), TRIED_MOVES))

    def behaviour(state: Any) -> tuple[Any, ...]:
        moves = {(canonical(after), cost) for _, after, cost in steps(state)}
        is_goal = defines(problem, "is_goal") and bool(problem.is_goal(state))
        return type(state), canonical(state), moves, is_goal

    try:
        states, seen = [start], {start}
        while len(states) < TRIED_STATES:
            new = [after for _, after, _ in steps(states[-1]) if after not in seen]
            if not new:
                break
            seen.update(new)
            states.append(new[len(states) % len(new)])
        states += [problem.goal] if isinstance(getattr(problem, "goal", None), type(start)) else []
        return all(behaviour(state) == behaviour(canonical(state)) for state in states)
    except Exception:
        return False


def solve_by_classes(
    problem: Problem[Any, Any],
    canonical: Callable[[Any], Hashable],
    method: Method,
    limits: Limits,
    search: Callable[[Problem[Any, Any], Method, Limits], Result[Any, Any]],
) -> Result[Any, Any]:
    domain, heuristic = method.domain, method.heuristic()
    estimate = heuristic.function
    if estimate is None and heuristic.name is not None:
        estimate = domain.own_space(heuristic.name, limits).measure
    in_python = isinstance(problem, Puzzle) or not domain.is_compiled
    quotient = Quotient(problem, canonical, start_of(problem), estimate, in_python)
    quotient.admissible = heuristic.admissible
    searched = domain.compiled_alike(quotient)
    method = copy(method)
    method.domain, method.asked_heuristic = domain_of(searched), None
    result = search(searched, method, limits)
    changes: dict[str, Any] = {"heuristic": result.heuristic and heuristic.name}
    if result.status == "solved":
        states, moves, cost = real_path(quotient, result.states, result.cost)
        changes |= {"states": states, "moves": moves, "cost": cost}
    return Result(fields_of(result) | changes, presenter_factory_of(problem))


def real_path(
    quotient: Quotient, classes: Sequence[Any], cost: Any
) -> tuple[tuple[Any, ...], tuple[Any, ...], float]:
    """The states, moves and cost of a path through these classes. If the user's promise holds, the
    first move that fits always leads on. Otherwise the others are tried, depth-first."""
    problem = quotient.inner
    path: list[tuple[Any, Any]] = []
    waiting, seen = [(0, None, problem.start, 0)], set[Any]()
    while waiting and len(seen) < len(classes) + MOST_DETOURS:
        depth, move, state, g = waiting.pop()
        if (depth, state, g) in seen:
            continue
        seen.add((depth, state, g))
        path[depth:] = [(state, move)]
        if depth + 1 == len(classes):
            if problem.is_goal(state) and (g <= cost or isclose(g, cost)):
                states, moves = zip(*path, strict=True)
                return states, moves[1:], cost if isclose(g, cost) else g
            continue
        steps = [
            (depth + 1, move, after, g + price)
            for move, after, price in checked_steps(problem.successors, state)
            if quotient.wrap(after) == classes[depth + 1]
        ]
        waiting += sorted(steps, key=lambda step: step[3])[::-1]
    raise InputError(BROKEN_PROMISE.format(quoted(problem.start)))
