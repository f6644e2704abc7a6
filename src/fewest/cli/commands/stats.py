"""fewest stats"""

from __future__ import annotations

from argparse import Namespace
from typing import Any

import numpy

from fewest._system.errors import LimitReached
from fewest.cli import console, options, wordlists
from fewest.cli.statuses import INTERRUPTED, LIMIT, SOLVED
from fewest.lab import canvas, graph_files, histograms
from fewest.search.limits import Limits
from fewest.words.statistics import Statistics
from fewest.words.word_graph import of_length

ABOUT = """\
Measures how the words of a list are connected. The counts are printed at once. The distances take
longer, because they need a search from every word. A word's eccentricity is the number of moves to
the farthest word that it can reach."""
EXAMPLES = """\
fewest stats
fewest stats --dict large --edits substitute --length 5 --json
fewest stats --dict small --plot small.png -o small.graphml"""
WORDS_SHOWN = 12


def main(arguments: list[str]) -> int:
    parser = options.Parser("stats", ABOUT, EXAMPLES)
    wordlists.add_arguments(parser)
    add = parser.add_argument
    add("--length", type=options.count, metavar="N", help="keep only the words of N letters")
    add("--json", action="store_true", help="print one JSON object")
    add(
        "--plot",
        metavar="FILE",
        help="save charts of the numbers of neighbors and the distances, as .png, .svg or .pdf",
    )
    add(
        "-o",
        "--output",
        metavar="FILE",
        help=("save a row for each word (.csv), or the whole graph (.graphml)"),
    )
    add(
        "--jobs", type=options.count, metavar="N", help="use at most N threads (default: all cores)"
    )
    add("--max-seconds", type=float, metavar="S", help="stop measuring distances after this time")
    add(
        "--max-memory",
        type=options.memory_size,
        metavar="SIZE",
        help="use at most this much memory, such as 2G",
    )
    args = parser.parse_args(arguments)
    Limits(max_seconds=args.max_seconds, jobs=args.jobs)  # Refuses bad ones before any output.
    if args.plot:
        canvas.check_target(args.plot)
    if args.output:
        graph_files.check_target(args.output)
    display = console.Display()
    found = Statistics(of_length(wordlists.graph_of(args, args.dict, display), args.length))
    if not args.json:
        console.note(f"Measuring {wordlists.describe(found.graph)}.")
        print_rows(cheap_rows(found))
    status = measure(found, args, display)
    if args.json:
        console.print_json(found.to_dict())
    elif status == SOLVED:
        print_rows(distance_rows(found))
    if args.output and status != INTERRUPTED:
        graph_files.write(args.output, found.graph.words, found.columns(), *found.graph.csr())
    if args.plot and status != INTERRUPTED:
        title = wordlists.describe(found.graph)
        title += "" if args.length is None else f"; only words of length {args.length}"
        chart = histograms.chart(title, numpy.bincount(found.degrees), found.distance_counts)
        canvas.save(canvas.finished(chart), args.plot)
    return status


def measure(found: Statistics, args: Namespace, display: console.Display) -> int:
    limits = {name: getattr(args, name) for name in ("max_seconds", "max_memory", "jobs")}
    try:
        with display:
            found.measure_distances(progress=display, **limits)
    except LimitReached as reached:
        console.note(f"{reached} The distances and eccentricities are not known.")
        return LIMIT
    except KeyboardInterrupt:
        console.note("Interrupted. The distances and eccentricities are not known.")
        return INTERRUPTED
    return SOLVED


def cheap_rows(found: Statistics) -> dict[str, Any]:
    fields, degrees = found.to_dict(), found.degrees
    hub = found.graph.words[degrees.argmax()]
    return {
        **{key: f"{fields[key]:,}" for key in ("words", "edges", "components")},
        "largest component": f"{fields['largest']:,}",
        "lone words": f"{fields['isolated']:,}",
        "mean degree": f"{degrees.mean():.2f}",
        "highest degree": f"{degrees.max():,} ({hub})",
    }


def distance_rows(found: Statistics) -> dict[str, Any]:
    fields = found.to_dict()
    center, mean = fields["center"], fields["mean_distance"]
    more = f" and {len(center) - WORDS_SHOWN:,} more" if len(center) > WORDS_SHOWN else ""
    counts = fields["distance_counts"]
    return {
        "diameter": fields["diameter"],
        "radius": f"{fields['radius']} (of the largest component)",
        "center": ", ".join(center[:WORDS_SHOWN]) + more,
        "connected pairs": f"{sum(counts):,}",
        "mean distance": "none" if mean is None else f"{mean:.4f}",
        **{f"pairs at {moves}": f"{count:,}" for moves, count in enumerate(counts) if moves},
    }


def print_rows(rows: dict[str, Any]) -> None:
    print(*(f"{name:<19}{value}" for name, value in rows.items()), sep="\n", flush=True)
