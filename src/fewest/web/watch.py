"""The work behind the Watch view: it records the first expansions, and the page plays them."""

from __future__ import annotations

from collections import defaultdict
from math import isfinite
from threading import Lock
from typing import Any

from fewest import InputError, Problem, Search
from fewest._system.errors import printable
from fewest.search.options import ALGORITHMS
from fewest.search.problem import defines
from fewest.search.puzzle import Puzzle, domain_of
from fewest.search.stepping import Details, details_of
from fewest.web.blocks import goal_from, level_from
from fewest.web.fields import Fields, Refusal, blaming
from fewest.web.jobs import Job, Message
from fewest.web.ladders import ladder_from
from fewest.web.results import presenter_for, summary
from fewest.web.terrain import Terrain, terrain_from
from fewest.web.tiles import tiles_from

SECONDS = 3
MOST_STEPS = 1000
MOST_TILES = 25
FRONTIER_LISTED, FRONTIER_DRAWN = 6, 120
LONGEST_STATE = 200  # characters

running_own_code = Lock()  # A user's problem need not be safe for threads.


class Recording:
    """A search's steps. Each names its parent by its place in the list, and so they make a tree.

    `leaves` has a [state, parent] for everything that has waited in the frontier, and a step's
    `waiting` has the places in that list of those that wait after it."""

    def __init__(self, problem: Problem[Any, Any], search: Search[Any, Any]) -> None:
        self.steps: list[Message] = []
        self.leaves: list[tuple[str, int | None]] = []
        self._search, self._state_text = search, presenter_for(problem).state_text
        self._last_expansion: dict[tuple[bool, object], int] = {}
        # In this pass: the first step that reached each state at each cost.
        self._reached_by: dict[object, dict[float, int]] = defaultdict(dict)
        self._leaf_of: dict[tuple[object, float], int] = {}

    def text(self, state: object) -> str:
        return self._state_text(state)[:LONGEST_STATE]

    def add_step(self) -> None:
        search, details = self._search, details_of(self._search)
        path, side, g = search.path, details.is_backward, search.g or 0
        parent = self._last_expansion.get((side, path[-2])) if len(path) > 1 else None
        self._last_expansion[side, search.state] = len(self.steps)
        if parent is None and not side:
            self._reached_by.clear()
            self._leaf_of.clear()
        for state, cost in zip(details.successors, details.costs, strict=True):
            self._reached_by[state].setdefault(g + cost, len(self.steps))
        frontier = search.frontier(FRONTIER_DRAWN)
        self.steps.append(
            self._entry(search.state, g, search.h, details)
            | {
                "parent": parent,
                "pass": details.pass_number,
                "bound": shown(details.bound),
                "is_backward": side,
                "successor_count": len(details.successors),
                "frontier": [self._entry(*entry, details) for entry in frontier[:FRONTIER_LISTED]],
                "waiting": [self._leaf(state, cost) for state, cost, _ in frontier],
                "generated": search.generated,
                "max_frontier": search.max_frontier,
            }
        )

    def _leaf(self, state: object, g: float) -> int:
        if (state, g) not in self._leaf_of:
            steps = self._reached_by[state]
            self._leaf_of[state, g] = len(self.leaves)
            self.leaves.append((self.text(state), steps.get(g, min(steps.values(), default=None))))
        return self._leaf_of[state, g]

    def _entry(self, state: object, g: float, h: float | None, details: Details) -> Message:
        f = None if details.f is None else details.g_weight * g + details.h_weight * (h or 0)
        return {"state": self.text(state), "g": shown(g), "h": shown(h), "f": shown(f)}


def shown(number: float | None) -> str | None:
    """Returns it as text, since JSON has no infinity."""
    if number is None:
        return None
    return f"{round(number, 2):zg}" if isfinite(number) else "∞"


def problem_from(fields: Fields, job: Job) -> Problem[Any, Any]:
    own = {f"own:{name}": problem for name, problem in job.own.problems.items()}
    puzzle = fields.choice("puzzle", ("ladders", "tiles", "blocks", "grid", *own))
    if puzzle in own:
        return own[puzzle]
    if puzzle == "grid":
        return terrain_from(fields)
    if puzzle == "ladders":
        return ladder_from(fields, job)
    if puzzle == "blocks":
        goal = goal_from(fields)
        # The engine cannot judge which board will last, and sees just the filled cells.
        return level_from(fields, "tray" if goal in ("survive", "score") else goal)
    tiles = tiles_from(fields)
    if sum(map(len, tiles.start)) > MOST_TILES:
        raise Refusal(400, f"Watch draws boards of up to {MOST_TILES} cells.", "board")
    return tiles


def heuristics_of(problem: Problem[Any, Any]) -> dict[str, tuple[Any, bool]]:
    """Returns each one's name, with what `Search` takes for it and whether it is admissible."""
    if isinstance(problem, Terrain):
        return problem.estimates()
    if isinstance(problem, Puzzle):
        return {name: (name, safe) for name, safe in domain_of(problem).heuristics().items()}
    own = {"its own": (None, bool(problem.admissible))} if defines(problem, "heuristic") else {}
    return own | {"zero": (lambda state: 0, True)}


def steps(fields: Fields, job: Job) -> Message:
    """Reports the first steps, and then runs on to tell how the search ends."""
    problem = problem_from(fields, job)
    if not any(problem is own for own in job.own.problems.values()):
        return record(problem, fields, job)
    try:
        with running_own_code:
            return record(problem, fields, job)
    except (Refusal, InputError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        fault = printable(f"{type(error).__name__}: {error}")[:LONGEST_STATE]
        raise Refusal(400, f"Your problem raised {fault}. `fewest solve` shows the line.") from None


def record(problem: Problem[Any, Any], fields: Fields, job: Job) -> Message:
    algorithm, heuristics = fields.choice("algorithm", tuple(ALGORITHMS)), heuristics_of(problem)
    name = fields.choice("heuristic", tuple(heuristics), next(iter(heuristics)))
    is_informed, options = ALGORITHMS[algorithm].is_informed, job.limits(SECONDS)
    if is_informed:
        options["heuristic"], options["admissible"] = heuristics[name]
    with blaming("algorithm"):
        search = Search(problem, algorithm=algorithm, **options)
    recording = Recording(problem, search)
    while len(recording.steps) < MOST_STEPS and search.step() == "ongoing":
        recording.add_step()
    job.report(
        {
            "start": recording.text(problem.start),
            "steps": recording.steps,
            "leaves": recording.leaves,
            "heuristics": {each: safe for each, (_, safe) in heuristics.items()},
            "heuristic": name if is_informed else None,
        }
    )
    while search.result is None:
        search.step()
    return summary(search.result) | {
        "cost": shown(search.result.cost),
        "solution": list(map(recording.text, search.result.states[: MOST_STEPS + 1])),
    }
