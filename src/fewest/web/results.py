"""A result, as the page takes it."""

from __future__ import annotations

from typing import Any, cast

from fewest import Problem, Result
from fewest.render.presenter import PuzzlePresenter, presenter_of
from fewest.web.jobs import Message

SHOWN = ("status", "limit", "depth", "optimal", "lower_bound", "expanded", "seconds")


def summary(result: Result[Any, Any]) -> Message:
    reason = result.reason
    if reason and result.limit:
        # The advice that follows names options which the page does not have.
        reason = reason.partition("; ")[0].removesuffix(".") + "."
    return {key: getattr(result, key) for key in SHOWN} | {"reason": reason}


def presenter_for(puzzle: Problem[Any, Any]) -> PuzzlePresenter:
    return cast(PuzzlePresenter, presenter_of(puzzle))


def frames(puzzle: Problem[Any, Any], result: Result[Any, Any]) -> list[Message]:
    """Each has a caption, and rows of [text, role]."""
    if result.status != "solved":
        return []
    return [frame._asdict() for frame in presenter_for(puzzle).frames(result)]
