"""For type checkers, and never run. .ci/run fails on an error here, or on an unused `ignore`."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, assert_type

import fewest


class InTheClass(fewest.Problem[int, str]):
    start, goal = 0, 3


class InInit(fewest.Problem[tuple[int, ...], str]):
    def __init__(self) -> None:
        self.start = ()


class AsProperties(fewest.Problem[int, str]):
    @property
    def start(self) -> int:
        return 0

    @property
    def goal(self) -> int:
        return 3


@dataclass
class AsFields(fewest.Problem[int, str]):
    start: int
    goal: int
    name: str


def start_of(problem: fewest.Problem[int, str]) -> int:
    problem.goal = 4
    return problem.start


def any_text_is_taken(name: str, options: dict[str, Any], executor: Executor) -> tuple[int, ...]:
    problem = AsFields(0, 3, "line")
    assert_type(fewest.solve(problem, algorithm=name), fewest.Result[int, str])
    assert_type(fewest.Search(problem, algorithm=name), fewest.Search[int, str])
    assert_type(next(fewest.solve_many([problem], algorithm=name)).moves, tuple[str, ...])
    fewest.solve(problem, algorithm="astar", heuristic=lambda state: 3 - state)
    executor.submit(fewest.solve, problem, algorithm=name)
    partial(fewest.solve, algorithm=name)(problem)
    list(map(fewest.solve, [problem]))
    for each in name.split():
        fewest.solve(problem, algorithm=each)
    return fewest.solve(problem, **options).states


def a_misspelling_is_flagged(board: fewest.Tiles) -> None:
    fewest.solve(board, algorithm="a-star")  # type: ignore[deprecated]
    fewest.solve_many([board], algorithm="A*")  # type: ignore[deprecated]
    fewest.Search(board, algorithm="dijkstra")  # type: ignore[deprecated]
