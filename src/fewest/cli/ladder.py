"""fewest ladder"""

from __future__ import annotations

import sys
from itertools import islice

from fewest._system.errors import InputError, counted, listed, one_of, quoted
from fewest._system.files import named, read_text
from fewest.cli import INTERRUPTED, SOLVED, UNSOLVABLE, answering, console, options, wordlists
from fewest.cli.posing import Poser, unquoted
from fewest.words.ladder import Ladder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from fewest.search.result import Result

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

    def prepare(self) -> None:
        args = self.args
        if args.typed:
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

    def show(self, problem: Ladder, result: Result[Any, Any]) -> None:
        assert result.depth is not None
        summary = f"{answering.verdict(result)}; {counted(result.depth + 1, 'word')}"
        if self.args.all:
            ladders = problem._all_shortest()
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
        ladders = problem._all_shortest()
        return {"count": ladders.count, "ladders": list(islice(ladders, self.args.max_ladders))}

    def draw(self, problem: Ladder, result: Result[Any, Any], path: str) -> None:
        from fewest.lab.pictures import draw_layers

        if self.args.all:
            draw_layers(*problem._all_shortest()._layered(), path)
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
    if args.all and not args.json and (args.batch is not None or args.count is not None):
        raise InputError("--all in a batch needs --json, to keep to one line for each pair.")
    if args.check is not None:
        if posed:
            raise InputError("--check takes one ladder; leave out --batch and --random.")
        return check(poser)
    return answering.answer(poser) if args.typed or posed else converse(poser)


def converse(poser: LadderPoser) -> int:
    from fewest.cli.prompting import ask

    poser.check_sources()
    poser.prepare()
    console.note(f"Using {wordlists.describe(poser.graph)}. Ctrl-D ends.")

    def ask_words(prompt: str, most: int) -> list[str]:
        while True:
            words = split_words(ask(prompt))
            try:
                if len(words) > most:
                    raise InputError("Type one word.")
                for word in () if poser.args.loose else words:
                    poser.graph._id_of(word)
                if words:
                    return words
            except InputError as error:
                console.note(str(error))

    try:
        while True:
            words = ask_words("Enter start word: ", 2)
            words += [] if words[1:] else ask_words("Enter end word: ", 1)
            try:
                answering.answer_one(poser, poser.between(*words))
            except InputError as error:
                console.note(str(error))
    except (EOFError, KeyboardInterrupt) as ending:
        console.note("")
        return SOLVED if isinstance(ending, EOFError) else INTERRUPTED


def check(poser: LadderPoser) -> int:
    from fewest.search.solving import solve
    from fewest.words.checking import first_fault
    from fewest.words.spelling import normalized

    args = poser.args
    poser.prepare()
    tokens = split_words(read_text(args.check, MAX_FILE))
    words = [normalized(word) for word in tokens if not word.rstrip(".):").isdecimal()]
    if not words:
        raise InputError(f"There are no words in {named(args.check)}; give one word a line.")
    asked = [normalized(word) for word in poser.two_words(" ".join(args.typed or words[:1] * 2))]
    fault: tuple[int | None, str] | None = None
    if args.typed and asked != [words[0], words[-1]]:
        fault = None, f"It does not lead from {listed(map(quoted, asked), 'to')}."
    fault = fault or first_fault(words, poser.graph, poser.via, poser.avoid, args.loose)
    shortest = None if fault else solve(poser.between(words[0], words[-1]))
    step, reason = fault or (None, None)
    moves, fewest = len(words) - 1, shortest and shortest.depth
    if args.json:
        console.print_json(
            {"legal": not fault, "step": step, "reason": reason, "depth": moves, "shortest": fewest}
        )
    elif shortest is None or fewest is None:
        print(f"Not legal{'' if step is None else f' at step {step}'}: {reason}")
    elif moves == fewest:
        print(f"Legal, and as short as can be: {counted(moves, 'move')}.")
    else:
        print(f"Legal: {counted(moves, 'move')}, {moves - fewest} more than the shortest, such as:")
        print(poser.one_line(shortest))
    return UNSOLVABLE if fault else SOLVED
