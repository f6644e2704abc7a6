"""The most of a tray that can be placed, where all of it cannot.

    for each part of the tray that can be placed, from the empty one up: try it with one more piece

That misses no part, since a plan less its last move is a plan too.
"""

from __future__ import annotations

from time import monotonic
from typing import NamedTuple, cast

from fewest.blocks.blocks import Blocks
from fewest.blocks.domain import BlocksDomain
from fewest.blocks.pieces import Piece, Placement, Position
from fewest.search.puzzle import domain_of
from fewest.search.result import Result
from fewest.search.solve import solve


class PartialTray(NamedTuple):
    plan: Result[Position, Placement]
    is_most: bool  # False if time ran out first


def most_of_tray(level: Blocks, seconds: float, max_memory: int | None = None) -> PartialTray:
    """Of parts with equally many pieces, the plan of least cost."""
    domain, deadline = cast(BlocksDomain, domain_of(level)), monotonic() + seconds
    whole = tuple(count or 0 for count in level.start.counts)

    def attempt(counts: tuple[int, ...], seconds: float | None) -> Result[Position, Placement]:
        pieces = [
            Piece(piece.shapes[0], rotate=len(piece.shapes) > 1, count=count)
            for piece, count in zip(level.pieces, counts, strict=True)
        ]
        part = Blocks(
            level.start.rows,
            pieces=pieces,
            lines=domain.lines,
            goal=domain.goal,
            boxes=domain.boxes,
            combo=domain.combo,
        )
        return solve(part, max_seconds=seconds, max_memory=max_memory)

    stack = [(0,) * len(whole)]
    best, seen = attempt(stack[0], None), {whole}
    while stack:
        counts = stack.pop()
        for piece in range(len(whole)):
            more = (*counts[:piece], counts[piece] + 1, *counts[piece + 1 :])
            if counts[piece] == whole[piece] or more in seen:
                continue
            seen.add(more)
            plan = attempt(more, max(deadline - monotonic(), 0))
            if plan.limit is not None or monotonic() > deadline:
                return PartialTray(best, len(best.moves) == sum(whole) - 1)
            if plan.status == "solved":
                stack.append(more)
                best = max(best, plan, key=lambda each: (len(each.moves), -(each.cost or 0)))
    return PartialTray(best, True)
