"""A ladder, as it is shown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, cast

from fewest.render.frames import Cell, Frame
from fewest.render.presenter import PuzzlePresenter
from fewest.search.puzzle import domain_of
from fewest.search.result import Result
from fewest.words.domain import LadderDomain
from fewest.words.ladders.moves import Edit
from fewest.words.word_graph import dictionary_of


class LadderPresenter(PuzzlePresenter):
    def __init__(self, has_tokens: bool = False) -> None:
        self.has_tokens = has_tokens

    def state_text(self, state: str) -> str:
        return str(state)

    state_json = state_text

    def state_name(self, state: str) -> str:
        pending = ", ".join(sorted(getattr(state, "pending", ())))
        return f"{state!s} (still to visit: {pending})" if pending else str(state)

    def state_lines(self, state: str) -> list[str]:
        return [str(state)]

    def frames(self, result: Result[str, Edit]) -> Iterator[Frame]:
        states = [word.split() if self.has_tokens else list(word) for word in result.states]
        for step, (state, move) in enumerate(zip(states, [None, *result.moves], strict=True)):
            changed = move.position if move and move.edit != "delete" else None
            cells = [
                Cell(letter, "moved" if index == changed else "filled")
                for index, letter in enumerate(state)
            ]
            caption = f"{move.edit} {move.letter}" if move else "start"
            if move and move.edit == "anagram":
                caption = "anagram"
            elif move and move.edit == "change":
                caption = f"{states[step - 1][move.position]} to {move.letter}"
            yield Frame(caption, [cells])

    def settings(self, problem: Any) -> dict[str, Any]:
        domain = cast(LadderDomain, domain_of(problem))
        return {
            "instance": (" -> " if self.has_tokens else " ").join(domain.query.ends),
            **dictionary_of(domain.shared).recipe,
            **dictionary_of(domain.shared).arrays.rule._asdict(),
            "via": ",".join(domain.query.required),
            "avoid": ",".join(domain.query.avoided_words),
            "loose": domain.query.loose,
        }

    def quicker_way(self, problem: Any, algorithm: str) -> str | None:
        return None

    def algorithms_to_compare(self, problem: Any) -> list[str]:
        both_ends = [] if self.settings(problem)["via"] else ["bidirectional"]
        return ["bfs", "dfs", "ids", "greedy", "astar", "idastar", *both_ends]
