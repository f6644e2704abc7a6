"""--trace and --tree"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from fewest.cli import console
from fewest.cli.frontends.base import Frontend
from fewest.search.options import ALGORITHMS
from fewest.search.problem import Problem
from fewest.search.result import Result
from fewest.search.stepping import Search, details_of

SUCCESSOR_CHARACTERS = 400  # on a line of a trace


def traced(problem: Problem[Any, Any], frontend: Frontend, **chosen: Any) -> Result[Any, Any]:
    search, text_of = Search(problem, **chosen), frontend.presenter(problem).state_text
    out: Callable[[str], None] = console.write_error if frontend.args.json else print
    listing = ALGORITHMS.get(chosen["algorithm"])
    last_pass = 0 if listing and listing.has_passes else 1
    while search.step() == "ongoing":
        details = details_of(search)
        frontend.display.clear()
        if details.pass_number != last_pass:
            last_pass = details.pass_number
            aim = f"weight {details.h_weight:g}"
            if details.bound is not None:
                aim = f"{'depth' if details.f is None else 'f'} up to {details.bound:g}"
            out(f"pass {last_pass}: {aim}")
        values = {"g": search.g, "h": search.h, "f": details.f}
        figures = [f"{key}={value:.10g}" for key, value in values.items() if value is not None]
        successors = some_of(list(map(text_of, details.successors)))
        arrow = "<-" if details.is_backward else "->"
        out("  ".join([*figures, text_of(search.state), f"{arrow} {successors}"]))
    assert search.result is not None
    return search.result


def some_of(texts: list[str]) -> str:
    shown = texts[: max(SUCCESSOR_CHARACTERS // (len(texts[0]) + 2), 4)] if texts else ["none"]
    more = f", and {len(texts) - len(shown):,} more" if len(shown) < len(texts) else ""
    return ", ".join(shown) + more


def draw_tree(frontend: Frontend, problem: Problem[Any, Any], chosen: dict[str, Any]) -> None:
    from fewest.lab import canvas, search_tree

    figure = search_tree.draw(Search(problem, **chosen), frontend.presenter(problem).state_lines)
    canvas.save(figure, frontend.args.tree)
