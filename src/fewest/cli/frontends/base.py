"""Where instances come from: the command line, a batch file, or a seed."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, cast

from fewest._system.errors import InputError
from fewest._system.files import named, reading
from fewest._system.notes import Notes
from fewest.cli import console
from fewest.cli.console import Display
from fewest.cli.options import Parser
from fewest.search.problem import Problem
from fewest.search.puzzle import presenter_factory_of
from fewest.search.result import Result

if TYPE_CHECKING:
    from fewest.render.presenter import PuzzlePresenter

MAX_LINE = 100_000
LONG_SOLUTION = 200


class BadLine:
    def __init__(self, line: int, reason: str) -> None:
        self.line, self.reason = line, reason


class Answer:
    """A Result, and whatever else the flags asked for."""

    def __init__(self, result: Result[Any, Any]) -> None:
        self.result, self.limit = result, result.limit

    def extra_json(self) -> dict[str, Any]:
        return {}


def plain_answer(problem: Problem[Any, Any], result: Result[Any, Any], **limits: Any) -> Answer:
    return Answer(result)


class Frontend:
    """A puzzle's part of its own command and of `compare`."""

    usage: ClassVar[str]
    random_flags: ClassVar[tuple[str, ...]]
    """Its own flags that only --random reads."""
    has_batches: ClassVar = True
    """Whether it takes --batch and --random."""
    spreads: ClassVar = False
    """Whether a cluster can share the search for one instance."""

    def __init__(self, args: Namespace, display: Display) -> None:
        self.args, self.display = args, display
        self.notes = Notes()  # on the lines of a batch
        self.complete: Callable[..., Answer] = plain_answer
        """Does the work that follows a search, under its limits. It may travel to a worker."""

    @staticmethod
    def add_arguments(parser: Parser) -> None:
        """The flags that give an instance. They include `typed` and --random."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Does what all instances need, so that its errors are not blamed on each line."""

    def typed(self) -> Problem[Any, Any]:
        """The instance that was typed as arguments."""
        return self.parse(" ".join(self.args.typed))

    def parse(self, line: str) -> Problem[Any, Any]:
        raise NotImplementedError

    def is_comment(self, line: str) -> bool:
        return line[0] == "#" and not line[1:2].isdecimal()

    def is_header(self, line: str) -> bool:
        """Whether the first line of a batch names its columns."""
        return False

    def random_lines(self, each: int) -> Iterator[str]:
        raise NotImplementedError

    def random_kinds(self) -> list[str]:
        """Those that --random draws in turn, if it goes by kinds."""
        return []

    def show(self, problem: Any, answer: Answer) -> None:
        """Prints a solution in full."""
        raise NotImplementedError

    def show_fallback(self, problem: Any) -> None:
        """Prints what can still be done, after an instance is found unsolvable."""

    def is_hopeless(self, problem: Any) -> bool:
        """Whether it is known to be unsolvable, though a search stopped at a limit."""
        return False

    def one_line(self, result: Result[Any, Any]) -> str:
        """A solution, for a batch."""
        raise NotImplementedError

    def example(self, result: Result[Any, Any]) -> str:
        """A solution, as --check takes one."""
        return self.one_line(result)

    def print_json(self, problem: Problem[Any, Any], answer: Answer) -> None:
        # The boards of a long solution share their rows, and as lists they would not.
        collect = iter if len(answer.result.states) > LONG_SOLUTION else list
        console.print_json(
            self.presenter(problem).to_dict(answer.result, collect) | answer.extra_json()
        )

    @staticmethod
    def presenter(problem: Problem[Any, Any]) -> PuzzlePresenter:
        return cast("PuzzlePresenter", presenter_factory_of(problem)())

    def picture_kinds(self) -> tuple[str, ...]:
        from fewest.lab.pictures import KINDS

        return KINDS

    def draw(self, problem: Any, answer: Answer, path: str) -> None:
        from fewest.lab.pictures import check_size, draw_steps

        presenter, result = self.presenter(problem), answer.result
        first = next(presenter.frames(result))
        check_size(len(result.states) * len(first.rows) * len(first.rows[0]))
        draw_steps(list(presenter.frames(result)), presenter.symbols, path)

    def check_sources(self) -> None:
        args = self.args
        if sum(map(bool, (args.typed, args.batch is not None, args.random))) > 1:
            raise InputError("Give a puzzle, --batch or --random, but only one of them.")
        for flag in ("count", "seed", *self.random_flags):
            if getattr(args, flag) is not None and not args.random:
                raise InputError(f"--{flag} needs --random. Add --random, or leave out --{flag}.")
        if args.print and not args.random:
            raise InputError("--print needs --random. Add --random, or leave out --print.")

    def gives_many(self) -> bool:
        return self.args.batch is not None or self.args.count not in (None, 1)

    def instances(self, each: int) -> Iterator[tuple[int, Problem[Any, Any] | BadLine]]:
        """Those of --batch or --random, with their line numbers."""
        if self.args.batch is None:
            yield from enumerate(map(self.parse, self.random_lines(each)), 1)
            return
        at_top = True
        for number, line in batch_lines(self.args.batch):
            if self.is_comment(line):
                self.notes.add("Left out {} comment(s)", line)
                continue
            is_header, at_top = at_top and self.is_header(line), False
            if is_header:
                self.notes.add("Left out {} header line", line)
                continue
            try:
                if "\ufffd" in line or "\0" in line:
                    raise InputError("The line is not UTF-8 text. Save the file as UTF-8.")
                yield number, self.parse(line)
            except InputError as error:
                yield number, BadLine(number, str(error))
        self.display.clear()
        console.tell(self.notes, named(self.args.batch))


def batch_lines(path: str) -> Iterator[tuple[int, str]]:
    with reading(path, errors="replace") as file:
        for number in count(1):
            line = file.readline(MAX_LINE)
            if not line:
                return
            if len(line) == MAX_LINE:
                raise InputError(
                    f"Line {number} of {named(path)} is over {MAX_LINE:,} characters long. Put "
                    "one puzzle on each line."
                )
            if line.strip(" \t\n,;"):  # A spreadsheet writes an empty row as its separators.
                yield number, line.strip(" \n")


def unquoted(line: str) -> str:
    """A line as a shell or a spreadsheet would pass it on."""
    return line.replace('"', " ").replace("'", " ").strip(" \t,;")
