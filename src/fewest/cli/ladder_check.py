"""fewest ladder --check"""

from fewest._system.errors import InputError, counted, listed, quoted
from fewest._system.files import named, read_text
from fewest.cli import console
from fewest.cli.frontends.ladder import MAX_FILE, LadderFrontend, split_words
from fewest.cli.statuses import SOLVED, UNSOLVABLE
from fewest.search.solve import solve
from fewest.words.checking import first_fault
from fewest.words.spelling import normalized


def check(frontend: LadderFrontend) -> int:
    args = frontend.args
    frontend.prepare()
    tokens = split_words(read_text(args.check, MAX_FILE))
    words = [normalized(word) for word in tokens if not word.rstrip(".):").isdecimal()]
    if not words:
        raise InputError(f"There are no words in {named(args.check)}; give one word a line.")
    asked = list(map(normalized, split_words(" ".join(args.typed))))
    fault: tuple[int | None, str] | None = None
    if asked and asked != [words[0], words[-1]]:
        fault = None, f"It does not lead from {listed(map(quoted, asked), 'to')}."
    fault = fault or first_fault(words, frontend.graph, frontend.via, frontend.avoid, args.loose)
    shortest = None if fault else solve(frontend.between(words[0], words[-1]))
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
        print(frontend.one_line(shortest))
    return UNSOLVABLE if fault else SOLVED
