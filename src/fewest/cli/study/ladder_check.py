"""fewest ladder --check"""

import os
from functools import partial

from fewest._system.errors import InputError, listed, quoted
from fewest._system.files import named, read_text
from fewest.cli import console
from fewest.cli.checking import Verdict, announce, check_batch, compared_with_shortest, rejected
from fewest.cli.frontends.ladder import LadderFrontend
from fewest.cli.frontends.typed_words import MAX_FILE, words_in, words_in_file
from fewest.words.checking import first_fault
from fewest.words.reading.typed import ladder_in
from fewest.words.word_graph import dictionary_of


def check(frontend: LadderFrontend) -> int:
    args = frontend.args
    frontend.prepare()
    if args.batch is not None:
        return check_batch(frontend, partial(judge, frontend, "the line"))
    name = named(args.check)
    if not args.check:
        raise InputError("Give --check the file that has the ladder, or add --batch.")
    if " " in args.check and not os.path.exists(args.check):
        raise InputError(
            f"There is no file {name}. To check words without a file, pipe them to --check -."
        )
    verdict = judge(frontend, name, None, read_text(args.check, MAX_FILE))
    console.tell(frontend.notes, name)
    return announce(frontend, verdict)


def judge(frontend: LadderFrontend, name: str, ends: str | None, text: str) -> Verdict:
    graph, notes = frontend.graph, frontend.notes
    spelling, has_letters = dictionary_of(graph).spelling, dictionary_of(graph).symbols == "letters"
    typed = ladder_in(text, name, notes) if has_letters else words_in_file(text, graph, notes)
    if not (words := list(map(spelling, typed))):
        raise InputError(f"There are no words in {name}. Put one word on each line.")
    asked = list(map(spelling, words_in(ends or frontend.typed_text(), graph)))
    fault: tuple[int | None, str] | None = None
    if asked and asked != [words[0], words[-1]]:
        fault = None, f"It does not lead from {listed(map(quoted, asked), 'to')}."
    fault = fault or first_fault(words, graph, frontend.via, frontend.avoid, frontend.args.loose)
    if fault:
        return rejected(len(words) - 1, *fault)
    return compared_with_shortest(frontend, len(words) - 1, frontend.between(words[0], words[-1]))
