"""A user's own problem, from FILE.py[:NAME]."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from enum import Enum
from math import isfinite
from typing import Any

from fewest._system.errors import InputError, printable
from fewest.cli import console
from fewest.cli.frontends.base import Answer, Frontend
from fewest.cli.options import Parser
from fewest.cli.study.own_code import own_problem
from fewest.search.problem import Problem

LONGEST_ALIGNED_MOVE = 30  # characters


class OwnFrontend(Frontend):
    usage = "FILE.py[:NAME]"
    random_flags = ()
    has_batches = False

    @staticmethod
    def add_arguments(parser: Parser) -> None:
        parser.add_argument(
            "typed",
            nargs="*",
            metavar="FILE.py[:NAME]",
            help="NAME is a problem, or a class or function that makes one without arguments "
            "(default: make, or else the only problem in the file)",
        )
        parser.add_argument(
            "--jit",
            action="store_true",
            help="compile the problem to machine code first, which is much faster",
        )

    def typed(self) -> Problem[Any, Any]:
        if len(self.args.typed) != 1:
            raise InputError("Give one Python file that has a problem, such as puzzle.py:make.")
        problem = own_problem(self.args.typed[0])
        if not self.args.jit:
            return problem

        from fewest.compiler.jit import jit

        return jit(problem)

    def show(self, problem: Any, answer: Answer) -> None:
        result, text_of = answer.result, self.presenter(problem).state_text
        moves = ["start", *(printable(str(move)) for move in result.moves)]
        width = min(max(map(len, moves)), LONGEST_ALIGNED_MOVE)
        for move, state in zip(moves, result.states, strict=True):
            print(f"{move:<{width}}  {text_of(state)}")
        console.note(console.verdict_with_cost(result))

    def print_json(self, problem: Problem[Any, Any], answer: Answer) -> None:
        fields = answer.result.to_dict()
        console.print_json({key: as_json(value) for key, value in fields.items()})

    def picture_kinds(self) -> tuple[str, ...]:
        raise InputError("Fewest cannot draw your own states. Leave out --picture, or use --tree.")


def as_json(value: Any) -> Any:
    """A set becomes a sorted list, and a dataclass an object. What has no form in JSON becomes
    text."""
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if isfinite(value) else str(value)
    if isinstance(value, tuple | list):
        return list(map(as_json, value))
    if isinstance(value, set | frozenset):
        try:
            return sorted(map(as_json, value))
        except TypeError:
            return sorted(map(as_json, value), key=repr)
    if dataclasses.is_dataclass(value):
        value = {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    return as_json(value.tolist()) if type(value).__module__ == "numpy" else str(value)
