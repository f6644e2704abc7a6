"""Word ladders on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from fewest._system.errors import InputError, counted, one_of, quoted
from fewest._system.files import read_text
from fewest.cli import console, options, wordlists
from fewest.cli.frontends.base import Frontend, unquoted
from fewest.search.limits import Limits
from fewest.search.result import Result
from fewest.words.ladder import Ladder, all_shortest
from fewest.words.ladders.all_shortest import Ladders, as_layered_graph

MAX_FILE = 100_000_000
SEPARATORS = str.maketrans(dict.fromkeys(",;→>", " "))


def split_words(text: str) -> list[str]:
    if text.replace(" ", "").isalpha():
        return text.split()
    text = text.encode(errors="surrogateescape").decode(errors="replace")  # as in an ASCII locale
    return unquoted(text).replace("->", " ").translate(SEPARATORS).split()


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
        self.via = split_words(" ".join(args.via or ()))
        avoid = split_words(" ".join(args.avoid or ()))
        if args.avoid_file is not None:
            avoid += split_words(read_text(args.avoid_file, MAX_FILE))
        self.avoid = tuple(avoid)
        self.graph = wordlists.graph_of(args, args.dict, self.display)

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

    def all_shortest(self, problem: Ladder) -> Ladders:
        return all_shortest(problem, Limits(max_memory=self.args.max_memory))

    def show(self, problem: Ladder, result: Result[Any, Any]) -> None:
        assert result.depth is not None
        summary = f"{console.verdict(result)}; {counted(result.depth + 1, 'word')}"
        if self.args.all:
            ladders = self.all_shortest(problem)
            for words in islice(ladders, self.args.max_ladders):
                print(*words)
            summary = f"{counted(ladders.count, 'shortest ladder')} of "
            summary += counted(len(next(iter(ladders))) - 1, "move")
            if ladders.count > self.args.max_ladders:
                summary += f"; {self.args.max_ladders:,} shown, and --max-ladders shows more"
        else:
            print(*result.states, sep="\n")
        console.note(f"{summary} ({wordlists.describe(self.graph)}).")

    def one_line(self, result: Result[Any, Any]) -> str:
        return " ".join(result.states)

    def extra_json(self, problem: Ladder, result: Result[Any, Any]) -> dict[str, Any]:
        if not self.args.all:
            return {}
        if result.status != "solved":
            return {"count": 0 if result.status == "unsolvable" else None, "ladders": []}
        ladders = self.all_shortest(problem)
        return {"count": ladders.count, "ladders": list(islice(ladders, self.args.max_ladders))}

    def picture_kinds(self) -> tuple[str, ...]:
        from fewest.lab.canvas import STILLS

        return STILLS if self.args.all else super().picture_kinds()

    def draw(self, problem: Ladder, result: Result[Any, Any], path: str) -> None:
        from fewest.lab.pictures import draw_layers

        if self.args.all:
            draw_layers(*as_layered_graph(self.all_shortest(problem)), path)
        else:
            super().draw(problem, result, path)
