"""fewest ladder --check"""

import os

from fewest._system.errors import InputError, listed, quoted
from fewest._system.files import named, read_text
from fewest._system.notes import Notes
from fewest.cli import console
from fewest.cli.checking import compare_with_shortest, reject
from fewest.cli.frontends.ladder import LadderFrontend
from fewest.cli.frontends.typed_words import MAX_FILE, words_in, words_in_file
from fewest.words.checking import first_fault
from fewest.words.reading.typed import ladder_in
from fewest.words.word_graph import dictionary_of


def check(frontend: LadderFrontend) -> int:
    args = frontend.args
    frontend.prepare()
    spelling = dictionary_of(frontend.graph).spelling
    name, notes = named(args.check), Notes()
    if " " in args.check and not os.path.exists(args.check):
        raise InputError(f"There is no file {name}; pipe a ladder's words to --check - instead.")
    text = read_text(args.check, MAX_FILE)
    has_letters = dictionary_of(frontend.graph).symbols == "letters"
    typed = (
        ladder_in(text, name, notes) if has_letters else words_in_file(text, frontend.graph, notes)
    )
    words = list(map(spelling, typed))
    if not words:
        raise InputError(f"There are no words in {name}; give one word a line.")
    console.tell(notes, name)
    asked = list(map(spelling, words_in(frontend.typed_text(), frontend.graph)))
    fault: tuple[int | None, str] | None = None
    if asked and asked != [words[0], words[-1]]:
        fault = None, f"It does not lead from {listed(map(quoted, asked), 'to')}."
    fault = fault or first_fault(words, frontend.graph, frontend.via, frontend.avoid, args.loose)
    moves = len(words) - 1
    if fault:
        return reject(frontend, moves, *fault)
    return compare_with_shortest(frontend, moves, frontend.between(words[0], words[-1]))
