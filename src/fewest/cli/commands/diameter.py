"""fewest diameter"""

from __future__ import annotations

from fewest._system.errors import counted
from fewest._system.progress import Progress
from fewest.cli import console, options, wordlists
from fewest.cli.statuses import INTERRUPTED, LIMIT, SOLVED
from fewest.words.diameter import DiameterJob

ABOUT = """\
Finds the two words that are the most moves apart, and prints the shortest ladder between them. Its
length is the diameter of the word list. If you press Ctrl-C, it prints the longest found so far."""
EXAMPLES = """\
fewest diameter
fewest diameter --dict huge --json
fewest diameter --edits substitute --length 5"""


def main(arguments: list[str]) -> int:
    parser = options.Parser("diameter", ABOUT, EXAMPLES)
    wordlists.add_arguments(parser)
    add = parser.add_argument
    add("--length", type=options.count, metavar="N", help="keep only the words of N letters")
    add(
        "--max-seconds",
        type=float,
        metavar="S",
        help="stop after this time, and print the longest ladder found so far",
    )
    add("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args(arguments)
    display = console.Display()
    longest = 0.0

    def show(progress: Progress) -> None:
        nonlocal longest
        if progress.lower_bound and progress.lower_bound > longest and not args.json:
            longest = progress.lower_bound
            display.clear()
            console.note(f"Trial diameter: {longest}")
        display(progress)

    graph = wordlists.graph_of(args, args.dict, display)
    job = DiameterJob(graph, args.length, args.max_seconds, show)
    stopped = LIMIT
    try:
        with display:
            job.run()
    except KeyboardInterrupt:
        stopped = INTERRUPTED
    best = job.best()
    if args.json:
        console.print_json(best.to_dict())
    else:
        print(*best.path, sep="\n")
        claim = "The diameter is" if best.proved else "Not proved: the diameter is at least"
        searches = "1 search" if best.searches == 1 else f"{best.searches:,} searches"
        console.note(
            f"{claim} {counted(best.length, 'move')} ({wordlists.describe(job.graph)}; "
            f"{searches} in {console.duration(best.seconds)})."
        )
    return SOLVED if best.proved else stopped
