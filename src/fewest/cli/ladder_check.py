"""fewest ladder --check"""

from fewest._system.errors import InputError, counted, listed, quoted
from fewest._system.files import named, read_text
from fewest._system.notes import Notes
from fewest.cli import console, options
from fewest.cli.frontends.ladder import MAX_FILE, LadderFrontend, split_words
from fewest.cli.statuses import LIMIT, SOLVED, UNSOLVABLE
from fewest.search.solve import solve
from fewest.words.checking import first_fault
from fewest.words.reading.typed import ladder_in
from fewest.words.word_graph import dictionary_of


def check(frontend: LadderFrontend) -> int:
    args = frontend.args
    frontend.prepare()
    spelling = dictionary_of(frontend.graph).spelling
    name, notes = named(args.check), Notes()
    words = list(map(spelling, ladder_in(read_text(args.check, MAX_FILE), name, notes)))
    if not words:
        raise InputError(f"There are no words in {name}; give one word a line.")
    console.tell(notes, name)
    asked = list(map(spelling, split_words(" ".join(args.typed))))
    fault: tuple[int | None, str] | None = None
    if asked and asked != [words[0], words[-1]]:
        fault = None, f"It does not lead from {listed(map(quoted, asked), 'to')}."
    fault = fault or first_fault(words, frontend.graph, frontend.via, frontend.avoid, args.loose)
    moves = len(words) - 1
    if fault:
        step, reason = fault
        text = f"Not legal{'' if step is None else f' at step {step}'}: {reason}"
        status, fewest = UNSOLVABLE, None
    else:
        with frontend.display as display:
            ladder, limits = frontend.between(words[0], words[-1]), options.limits_of(args)
            shortest = solve(ladder, max_memory=args.max_memory, progress=display, **limits)
        step, fewest, status = None, shortest.depth, LIMIT if shortest.limit else SOLVED
        reason = shortest.reason or ""
        if fewest is None:
            text = f"Legal: {counted(moves, 'move')}. The shortest is not known. {reason}"
        elif moves == fewest:
            text = f"Legal, and as short as can be: {counted(moves, 'move')}."
        else:
            text = f"Legal: {counted(moves, 'move')}, {moves - fewest} more than the shortest, "
            text += f"such as:\n{frontend.one_line(shortest)}"
    if args.json:
        verdict = {"legal": not fault, "step": step, "reason": reason or None}
        console.print_json(verdict | {"depth": moves, "shortest": fewest})
    else:
        print(console.worded(text))
    return status
