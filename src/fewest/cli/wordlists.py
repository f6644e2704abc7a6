"""The flags that choose a word graph, for `ladder`, `diameter`, `build` and `compare`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence

from fewest._system.errors import counted
from fewest.cli.console import Display
from fewest.cli.options import Parser
from fewest.words.graph.rule import CHOICES
from fewest.words.reading import bundled
from fewest.words.word_graph import WordGraph, dictionary_of

RULE_WORDS = {"all": "add, delete or change a letter", "substitute": "change a letter"}


def add_arguments(parser: Parser, with_dict: bool = True) -> None:
    add = parser.add_argument_group("words").add_argument
    if with_dict:
        add(
            "--dict",
            action="append",
            metavar="NAME|FILE",
            help="the word list: small, medium (the default), large, huge, your own file or a "
            "saved graph. Repeat it to join several lists",
        )
    add(
        "--edits",
        choices=sorted(CHOICES["edits"]),
        help="all (the default) lets a move add, delete or change a letter, and substitute only "
        "lets it change one",
    )
    add("--anagrams", action="store_true", help="count rearranging the letters as a move too")
    add(
        "--symbols",
        choices=CHOICES["symbols"],
        help="what a word is made of: letters (the default), any characters with their case "
        "kept, or tokens with spaces between them",
    )
    add(
        "--spelling",
        choices=CHOICES["spelling"],
        help="the spelling of a bundled list (default: american)",
    )
    add(
        "--clean",
        action="store_true",
        help="leave out slurs, profanity and sexual words. It knows only English",
    )
    add(
        "--encoding",
        metavar="E",
        help="the encoding of a word list that is not UTF-8, such as cp1252",
    )
    add(
        "--column",
        type=lambda text: int(text) if text.isdecimal() and len(text) < 9 else text,
        metavar="NAME|N,...",
        help="the column of a table that has the words, or several columns",
    )
    add(
        "--no-names",
        action="store_true",
        help="leave out names, which are the entries that occur only with capitals",
    )


def graph_of(args: Namespace, sources: Sequence[str] | None, display: Display) -> WordGraph:
    with display:
        return WordGraph(
            *(sources or [bundled.DEFAULT]),
            edits=args.edits,
            anagrams=args.anagrams or None,
            symbols=args.symbols,
            spelling=args.spelling,
            clean=args.clean or None,
            encoding=args.encoding,
            column=args.column,
            names=not args.no_names,
            jobs=getattr(args, "jobs", None),
            progress=display,
        )


def describe(graph: WordGraph) -> str:
    rule = dictionary_of(graph).arrays.rule
    spelling = {"british": ", British", "both": ", British too"}.get(rule.spelling, "")
    moves = RULE_WORDS[rule.edits].replace(
        "letter", "letter" if rule.symbols == "letters" else "symbol"
    )
    return (
        f"{dictionary_of(graph).name}{spelling}{', cleaned' * rule.clean}, "
        f"{counted(len(graph), 'word')}; {moves}{', or rearrange them' * rule.anagrams}"
    )
