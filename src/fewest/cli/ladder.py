"""fewest ladder"""

from __future__ import annotations

import sys
from itertools import islice

from fewest._system.errors import InputError, counted, one_of, quoted
from fewest._system.files import read_text
from fewest.cli import answering, console, options, wordlists
from fewest.cli.posing import Poser, unquoted
from fewest.search.limits import Limits
from fewest.words.ladder import Ladder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from fewest.search.result import Result
    from fewest.words.shortest import Ladders

ABOUT = """\
Prints the shortest ladder between two words: each word one edit from the last. With no words,
it asks for them."""
EXAMPLES = """\
fewest ladder war peace
fewest ladder cold warm --edits substitute --all
fewest ladder black white --dict large --familiar --via green
fewest ladder chat loup --dict french.txt
fewest ladder --check my-ladder.txt
fewest ladder --random --depth 7 --print
fewest ladder --batch pairs.txt --json"""
MAX_LADDERS = 100
MAX_FILE = 100_000_000
SEPARATORS = str.maketrans(dict.fromkeys(",;→>", " "))


def split_words(text: str) -> list[str]:
    if text.replace(" ", "").isalpha():
        return text.split()
    text = text.encode(errors="surrogateescape").decode(errors="replace")  # as in an ASCII locale
    return unquoted(text).replace("->", " ").translate(SEPARATORS).split()


class LadderPoser(Poser):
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

    def poses_many(self) -> bool:
        kinds = split_words(self.args.random) if isinstance(self.args.random, str) else ()
        return super().poses_many() or len(self.args.depth or kinds) > 1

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
        from fewest.words.generating import DEFAULT_DEPTH, KINDS, Dealer

        args, dealer = self.args, Dealer(self.graph, self.args.seed)
        if args.random is not True and args.depth:
            raise InputError("Give --random either kinds or a --depth, not both.")
        if args.random is True and (args.depth or not hasattr(args, "algorithms")):
            for depth in args.depth or [DEFAULT_DEPTH]:
                yield from (" ".join(dealer.pair_at(depth)) for _ in range(each))
            return
        kinds = KINDS if args.random is True else split_words(args.random)
        for kind in [one_of("--random", kind, KINDS) for kind in kinds]:
            yield from (" ".join(dealer.pair_of(kind)) for _ in range(each))

    def all_shortest(self, problem: Ladder) -> Ladders:
        return problem._all_shortest(Limits(max_memory=self.args.max_memory))

    def show(self, problem: Ladder, result: Result[Any, Any]) -> None:
        assert result.depth is not None
        summary = f"{answering.verdict(result)}; {counted(result.depth + 1, 'word')}"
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
            draw_layers(*self.all_shortest(problem)._layered(), path)
        else:
            super().draw(problem, result, path)


def main(arguments: list[str]) -> int:
    heuristics = "edit, or hamming (exact only with --edits substitute)"
    parser = answering.parser_for("ladder", ABOUT, EXAMPLES, LadderPoser, heuristics)
    add = parser.add_argument_group("among the shortest").add_argument
    add("--familiar", action="store_true", help="the one with the most everyday words")
    add("--all", action="store_true", help="count them, and print them one a line")
    add(
        "--max-ladders",
        type=lambda text: min(options.count(text), sys.maxsize),
        default=MAX_LADDERS,
        metavar="N",
        help=f"how many --all prints (default: {MAX_LADDERS})",
    )
    add("--check", metavar="FILE", help="is the ladder in this file legal, and is it one of them?")
    args = parser.parse_intermixed_args(arguments)
    poser = LadderPoser(args, console.Display())
    posed = args.batch is not None or args.random
    if args.all and not args.json and poser.poses_many():
        raise InputError("--all in a batch needs --json, to keep to one line for each pair.")
    if args.check is not None:
        if posed:
            raise InputError("--check takes one ladder; leave out --batch and --random.")
        from fewest.cli.ladder_check import check

        return check(poser)
    if args.typed or posed:
        return answering.answer(poser)

    from fewest.cli.ladder_prompt import converse

    return converse(poser)
