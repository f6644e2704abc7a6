"""Word ladders on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, cast

from fewest._system.errors import InputError, LimitReached, counted, one_of, quoted
from fewest.cli import console, options, wordlists
from fewest.cli.frontends.base import Answer, Frontend
from fewest.cli.frontends.typed_words import (
    avoided_by_file,
    joined,
    split_words,
    words_in,
    words_of_flag,
)
from fewest.search.result import Result
from fewest.words.ladder import Ladder, with_mask
from fewest.words.ladders.all_shortest import as_layered_graph

if TYPE_CHECKING:
    from fewest.cli.frontends.all_ladders import AllLadders

CHECKED_AHEAD = 10_000  # puzzles, so that too few are refused before any is printed


class LadderFrontend(Frontend):
    usage = "[START END]"
    random_flags = ("depth", "length", "target", "common", "distinct")
    mask: bytes | None = None  # for the puzzles of --random

    @staticmethod
    def add_arguments(parser: options.Parser) -> None:
        parser.add_argument(
            "typed", nargs="*", metavar="START END", help="the first and last words of the ladder"
        )
        wordlists.add_arguments(parser)
        add = parser.add_argument_group("ladders").add_argument
        add(
            "--via",
            action="append",
            metavar="WORD,...",
            help="pass through these words, in any order",
        )
        add("--avoid", action="append", metavar="WORD,...", help="do not use these words")
        add("--avoid-file", metavar="FILE", help="do not use the words in this file")
        add(
            "--loose",
            action="store_true",
            help="allow START and END to be words that are not in the list",
        )
        add(
            "--random",
            nargs="?",
            const=True,
            metavar="KIND,...",
            help="make a puzzle of --depth moves, or of a kind: near, far or unconnected",
        )
        add(
            "--depth",
            type=options.depths,
            metavar="D",
            help="the number of moves in a --random puzzle (default: 5)",
        )
        add(
            "--length",
            type=options.count,
            metavar="N",
            help="the number of letters in both ends of a --random puzzle",
        )
        add("--target", metavar="WORD", help="make every --random puzzle end at this word")
        add(
            "--common",
            metavar="NAME|FILE",
            help="make --random puzzles that can be solved with only the words of this list",
        )
        add(
            "--distinct",
            action="store_const",
            const=True,
            help="do not use any word twice as the start or end of a --random puzzle",
        )

    def gives_many(self) -> bool:
        kinds = split_words(self.args.random) if isinstance(self.args.random, str) else ()
        return super().gives_many() or len(self.args.depth or kinds) > 1

    def prepare(self) -> None:
        args = self.args
        if args.typed and not args.dict and not args.symbols:
            self.check_two(split_words(" ".join(args.typed)), " ".join(args.typed))
        self.graph = wordlists.graph_of(args, args.dict, self.display)
        self.via = words_of_flag(args.via, "--via", self.graph)
        self.avoid = (
            *words_of_flag(args.avoid, "--avoid", self.graph),
            *avoided_by_file(args.avoid_file, self.graph),
        )
        if getattr(args, "all", False):
            from fewest.cli.frontends.all_ladders import AllLadders

            self.complete = partial(AllLadders, most=args.max_ladders, as_json=args.json)

    def check_two(self, words: list[str], line: str) -> list[str]:
        if len(words) > 2 and self.args.typed and (self.args.via or self.args.avoid):
            raise InputError("Join the words of --via or --avoid with commas, and no spaces.")
        if len(words) > 2 and self.args.typed and self.args.symbols == "tokens":
            raise InputError('Put each of the two words in quotes, such as "K AE T".')
        if len(words) != 2:
            raise InputError(f"Give two words, a start and an end, not {quoted(line)}.")
        return words

    def typed_text(self) -> str:
        return joined(self.args.typed, self.graph)

    def typed(self) -> Ladder:
        return self.parse(self.typed_text())

    def parse(self, line: str) -> Ladder:
        return self.between(*self.check_two(words_in(line, self.graph), line))

    def between(self, start: str, end: str) -> Ladder:
        familiar = getattr(self.args, "familiar", False)
        is_drawn = bool(self.args.random and not self.via)
        ladder = Ladder(
            start,
            end,
            self.graph,
            via=self.via,
            avoid=() if is_drawn else self.avoid,
            loose=self.args.loose,
            familiar=familiar,
        )
        return with_mask(ladder, self.mask) if is_drawn else ladder

    def random_kinds(self) -> list[str]:
        from fewest.words.generating import KINDS

        args = self.args
        if isinstance(args.random, str):
            return [one_of("kind of pair", kind, KINDS) for kind in split_words(args.random)]
        by_depth = args.depth or args.length or args.target or args.common
        return list(KINDS) if args.random and hasattr(args, "algorithms") and not by_depth else []

    def random_lines(self, each: int) -> Iterator[str]:
        from fewest.words.generating import DEFAULT_DEPTH
        from fewest.words.puzzle_sets import PuzzleSet

        args = self.args
        if args.random is not True and args.depth:
            raise InputError(
                "Give --random either a kind (near, far or unconnected) or a --depth, but not both."
            )
        puzzles = PuzzleSet(
            self.graph,
            args.seed,
            args.length,
            args.target,
            args.common,
            self.avoid,
            distinct=bool(args.distinct),
        )
        if puzzles.is_narrowed and (args.random is not True or self.via):
            raise InputError(
                "--length, --target and --common cannot be used with --via, or with the kinds "
                "near, far and unconnected."
            )
        self.mask = puzzles.mask
        sets = [puzzles.of_kind(kind, each) for kind in self.random_kinds()] or [
            puzzles.at_depth(depth, each) for depth in args.depth or [DEFAULT_DEPTH]
        ]
        lines = (joined(pair, self.graph) for pairs in sets for pair in pairs)
        return chain(list(islice(lines, CHECKED_AHEAD)), lines)

    def show(self, problem: Ladder, answer: Answer) -> None:
        result = answer.result
        if self.args.all:
            summary = self.show_all(cast("AllLadders", answer))
        else:
            print(*result.states, sep="\n")
            summary = f"{console.verdict(result)}; {counted(len(result.states), 'word')}"
        console.note(f"{summary} ({wordlists.describe(self.graph)}).")

    def show_all(self, answer: AllLadders) -> str:
        ladders = answer.ladders
        summary = f"{counted(ladders.count, 'shortest ladder')} of "
        summary += counted(len(next(iter(ladders))) - 1, "move")
        try:
            for words in answer.within(ladders, answer.limits):
                print(joined(words, self.graph))
        except LimitReached as reached:
            answer.stop(reached.limit, answer.limits)
            return f"{answer.limits.describe(reached.limit)}, while printing the {summary}"
        if ladders.count > answer.most:
            summary += f"; {answer.most:,} shown, and --max-ladders shows more"
        return summary

    def one_line(self, result: Result[Any, Any]) -> str:
        return joined(result.states, self.graph)

    def picture_kinds(self) -> tuple[str, ...]:
        from fewest.lab.canvas import STILLS

        return STILLS if self.args.all else super().picture_kinds()

    def draw(self, problem: Ladder, answer: Answer, path: str) -> None:
        from fewest.lab.pictures import MAX_NODES, draw_layers

        if self.args.all:
            draw_layers(*as_layered_graph(cast("AllLadders", answer).ladders, MAX_NODES), path)
        else:
            super().draw(problem, answer, path)
