"""Word ladders on the command line."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from fewest._system.errors import InputError, LimitReached, counted, one_of, quoted
from fewest._system.files import named, read_text
from fewest._system.notes import Notes
from fewest.cli import console, options, wordlists
from fewest.cli.frontends.base import Answer, Frontend
from fewest.search.result import Result
from fewest.words.ladder import Ladder
from fewest.words.ladders.all_shortest import as_layered_graph
from fewest.words.word_graph import WordGraph

if TYPE_CHECKING:
    from fewest.cli.frontends.all_ladders import AllLadders

MAX_FILE = 100_000_000
SEPARATORS = str.maketrans(dict.fromkeys(",;→>", " "))


def as_typed(text: str) -> str:
    """An ASCII locale passes other letters on as their bytes."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def split_words(text: str) -> list[str]:
    if text.replace(" ", "").isalpha():
        return text.split()
    tokens = as_typed(text).replace('"', " ").replace("->", " ").translate(SEPARATORS).split()
    return [word for token in tokens if (word := token.strip("'"))]


def words_of_flag(values: list[str] | None, flag: str) -> list[str]:
    if not values:
        return []

    from fewest.words.reading import typed

    text, notes = as_typed("\n".join(values)), Notes()
    if flag == "--via":
        words = typed.required_in(text, notes)
    else:
        words = typed.avoided_in(text.replace(",", "\n"), flag, notes)
    console.tell(notes, flag)
    return words


class LadderFrontend(Frontend):
    usage = "[START END]"
    random_flags = ("depth",)

    @staticmethod
    def add_arguments(parser: options.Parser) -> None:
        parser.add_argument("typed", nargs="*", metavar="START END", help="the two words")
        wordlists.add_arguments(parser)
        add = parser.add_argument_group("ladders").add_argument
        add("--via", action="append", metavar="WORD,...", help="pass through these, in any order")
        add("--avoid", action="append", metavar="WORD,...", help="use none of these")
        add("--avoid-file", metavar="FILE", help="nor any word of this file")
        add("--loose", action="store_true", help="START and END need not be in the list")
        add(
            "--random",
            nargs="?",
            const=True,
            metavar="KIND,...",
            help="make a puzzle: of --depth moves, or near, far or unconnected",
        )
        add("--depth", type=options.depths, metavar="D", help="moves, for --random (default: 5)")

    def gives_many(self) -> bool:
        kinds = split_words(self.args.random) if isinstance(self.args.random, str) else ()
        return super().gives_many() or len(self.args.depth or kinds) > 1

    def prepare(self) -> None:
        args = self.args
        if args.typed:
            if len(split_words(" ".join(args.typed))) > 2 and (args.via or args.avoid):
                raise InputError("Join the words of --via or --avoid with commas, and no spaces.")
            self.two_words(" ".join(args.typed))
        self.via = words_of_flag(args.via, "--via")
        self.avoid = (*words_of_flag(args.avoid, "--avoid"), *self.avoided_by_file())
        self.graph = wordlists.graph_of(args, args.dict, self.display)
        if getattr(args, "all", False):
            from fewest.cli.frontends.all_ladders import AllLadders

            self.complete = partial(AllLadders, most=args.max_ladders, as_json=args.json)

    def avoided_by_file(self) -> list[str]:
        path = self.args.avoid_file
        if path is None:
            return []
        if path.lower().endswith(".graph") and os.path.isfile(path):
            return list(WordGraph(path, progress=self.display))

        from fewest.words.reading import typed

        notes = Notes()
        words = typed.avoided_stems(path, notes) if path.lower().endswith(".dic") else None
        if words is None:
            words = typed.avoided_in_file(path, read_text(path, MAX_FILE), notes)
        console.tell(notes, named(path))
        return words

    def two_words(self, line: str) -> list[str]:
        words = split_words(line)
        if len(words) != 2:
            raise InputError(f"Give two words, a start and an end, not {quoted(line)}.")
        return words

    def parse(self, line: str) -> Ladder:
        return self.between(*self.two_words(line))

    def between(self, start: str, end: str) -> Ladder:
        familiar = getattr(self.args, "familiar", False)
        return Ladder(
            start,
            end,
            self.graph,
            via=self.via,
            avoid=self.avoid,
            loose=self.args.loose,
            familiar=familiar,
        )

    def random_lines(self, each: int) -> Iterator[str]:
        from fewest.words.generating import DEFAULT_DEPTH, KINDS, PairSampler

        args, sampler = self.args, PairSampler(self.graph, self.args.seed)
        if args.random is not True and args.depth:
            raise InputError("Give --random either kinds or a --depth, not both.")
        if args.random is True and (args.depth or not hasattr(args, "algorithms")):
            for depth in args.depth or [DEFAULT_DEPTH]:
                yield from (" ".join(sampler.pair_at(depth)) for _ in range(each))
            return
        kinds = KINDS if args.random is True else split_words(args.random)
        for kind in [one_of("--random", kind, KINDS) for kind in kinds]:
            yield from (" ".join(sampler.pair_of(kind)) for _ in range(each))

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
                print(*words)
        except LimitReached as reached:
            answer.stop(reached.limit, answer.limits)
            return f"{answer.limits.describe(reached.limit)}, while printing the {summary}"
        if ladders.count > answer.most:
            summary += f"; {answer.most:,} shown, and --max-ladders shows more"
        return summary

    def one_line(self, result: Result[Any, Any]) -> str:
        return " ".join(result.states)

    def picture_kinds(self) -> tuple[str, ...]:
        from fewest.lab.canvas import STILLS

        return STILLS if self.args.all else super().picture_kinds()

    def draw(self, problem: Ladder, answer: Answer, path: str) -> None:
        from fewest.lab.pictures import MAX_NODES, draw_layers

        if self.args.all:
            draw_layers(*as_layered_graph(cast("AllLadders", answer).ladders, MAX_NODES), path)
        else:
            super().draw(problem, answer, path)
