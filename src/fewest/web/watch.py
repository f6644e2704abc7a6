"""The work behind the Watch view: it records the first expansions, and the page plays them."""

from __future__ import annotations

from math import isfinite
from typing import Any

from fewest import Problem, Search
from fewest.search.options import ALGORITHMS
from fewest.search.stepping import Details, details_of
from fewest.web.blocks import goal_from, level_from
from fewest.web.fields import Fields, Refusal, blaming
from fewest.web.jobs import Job, Message
from fewest.web.ladders import ladder_from
from fewest.web.results import presenter_for, summary
from fewest.web.tiles import tiles_from

SECONDS = 2
MOST_STEPS = 1000
MOST_TILES = 25
FRONTIER_SHOWN = 6
SUCCESSORS_SHOWN = 8


class Recording:
    """A search's steps. Each names its parent by its place in the list, and so they make a tree."""

    def __init__(self, problem: Problem[Any, Any], search: Search[Any, Any]) -> None:
        self.steps: list[Message] = []
        self._search, self._text = search, presenter_for(problem).state_text
        self._last_expansion: dict[tuple[bool, object], int] = {}

    def add_step(self) -> None:
        search, details = self._search, details_of(self._search)
        path, side = search.path, details.is_backward
        parent = self._last_expansion.get((side, path[-2])) if len(path) > 1 else None
        self._last_expansion[side, search.state] = len(self.steps)
        frontier = search.frontier(FRONTIER_SHOWN)
        # Not all successors are drawn, so those that are next in line go first.
        next_in_line = {state for state, _, _ in frontier}
        successors = sorted(details.successors, key=lambda state: state not in next_in_line)
        self.steps.append(
            self._entry(search.state, search.g or 0, search.h, details)
            | {
                "parent": parent,
                "pass": details.pass_number,
                "bound": shown(details.bound),
                "is_backward": side,
                "successors": [self._text(s) for s in successors[:SUCCESSORS_SHOWN]],
                "successor_count": len(successors),
                "frontier": [self._entry(*entry, details) for entry in frontier],
                "generated": search.generated,
                "max_frontier": search.max_frontier,
            }
        )

    def _entry(self, state: object, g: float, h: float | None, details: Details) -> Message:
        f = None if details.f is None else details.g_weight * g + details.h_weight * (h or 0)
        return {"state": self._text(state), "g": shown(g), "h": shown(h), "f": shown(f)}


def shown(number: float | None) -> str | None:
    """As text, since JSON has no infinity."""
    if number is None:
        return None
    return f"{number:zg}" if isfinite(number) else "∞"


def problem_from(fields: Fields) -> Problem[Any, Any]:
    puzzle = fields.choice("puzzle", ("ladders", "tiles", "blocks"))
    if puzzle == "ladders":
        return ladder_from(fields)
    if puzzle == "blocks":
        goal = goal_from(fields)
        # The engine cannot judge which board will last, and sees just the filled cells.
        return level_from(fields, "tray" if goal == "survive" else goal)
    tiles = tiles_from(fields)
    if sum(map(len, tiles.start)) > MOST_TILES:
        raise Refusal(400, f"Watch draws boards of up to {MOST_TILES} cells.", "board")
    return tiles


def steps(fields: Fields, job: Job) -> Message:
    """Reports the first steps, and then runs on to tell how the search ends."""
    problem = problem_from(fields)
    with blaming("algorithm"):
        algorithm = fields.choice("algorithm", tuple(ALGORITHMS))
        search = Search(problem, algorithm=algorithm, **job.limits(SECONDS))
    recording = Recording(problem, search)
    while len(recording.steps) < MOST_STEPS and search.step() == "ongoing":
        recording.add_step()
    job.report(
        {"start": presenter_for(problem).state_text(problem.start), "steps": recording.steps}
    )
    while search.result is None:
        search.step()
    return summary(search.result)
