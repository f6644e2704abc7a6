"""--all: the work that follows a search, within what that left of the limits."""

from __future__ import annotations

from time import monotonic
from typing import Any

from fewest.cli.frontends.base import Answer
from fewest.search.limits import Limits
from fewest.search.options import limits_in
from fewest.search.result import revised


def limits_left(started: float, options: dict[str, Any]) -> Limits:
    limits = limits_in(options)
    limits.spend(monotonic() - started)
    return limits


def withdraw(answer: Answer, limit: str, limits: Limits, noun: str) -> None:
    reason = f"{limits.describe(limit)} while working on --all. Leave out --all to get one {noun}."
    unsolved = {"states": (), "moves": (), "depth": None, "cost": None, "optimal": False}
    answer.result = revised(answer.result, status="limit", limit=limit, reason=reason, **unsolved)
    answer.limit = answer.result.limit
