"""--check-heuristic"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from fewest._system.errors import counted
from fewest.cli import console, options
from fewest.cli.frontends.base import Frontend
from fewest.cli.statuses import LIMIT, SOLVED, UNSOLVABLE
from fewest.lab.heuristics import HeuristicReport, check_heuristic
from fewest.search.limits import Limits
from fewest.search.options import Method
from fewest.search.problem import Problem
from fewest.search.puzzle import domain_of


def check(frontend: Frontend, problem: Problem[Any, Any], chosen: dict[str, Any]) -> int:
    heuristic, presenter = chosen["heuristic"], frontend.presenter(problem)
    limits = {name: chosen[name] for name in (*options.LIMITS, "max_memory")}
    with frontend.display as display:
        report = check_heuristic(problem, heuristic, progress=display, **limits)
    if frontend.args.json:
        over, move = report.overestimate, report.inconsistency
        estimate = over and (None if over[1] == float("inf") else over[1])
        console.print_json(
            vars(report)
            | {"overestimate": over and [presenter.state_json(over[0]), estimate, over[2]]}
            | {"inconsistency": move and list(map(presenter.state_json, move))}
        )
    else:
        used = Method(domain_of(problem), "astar", heuristic).heuristic()
        heuristic = used.function or domain_of(problem).own_space(used.name, Limits()).measure
        print(*verdicts(report, heuristic, presenter.state_name), sep="\n")
        extent = f"up to the limit on {report.limit}" if report.limit else "all that can be reached"
        checked = f"{used.name} on {counted(report.states, 'state')}"
        console.note(f"Checked {checked}: {extent}.")
    if False in (report.admissible, report.consistent):
        return UNSOLVABLE
    return LIMIT if report.limit else SOLVED


def verdicts(
    report: HeuristicReport[Any], h: Callable[[Any], float], name_of: Callable[[Any], str]
) -> list[str]:
    unrefuted = "no fault found, but not proved" if report.limit else "yes, proved"
    admissible = consistent = unrefuted
    if report.overestimate:
        state, estimate, cost = report.overestimate
        admissible = f"no; h is {estimate:g} at {name_of(state)}, from which a goal costs {cost:g}"
    if report.inconsistency:
        before, after = (f"{h(state):g} at {name_of(state)}" for state in report.inconsistency)
        consistent = f"no; one move takes h from {before} to {after}"
    return [f"admissible: {admissible}", f"consistent: {consistent}"]
