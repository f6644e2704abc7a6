"""fewest ladder --random -o FILE.csv"""

from __future__ import annotations

import os

from fewest._system.errors import InputError, counted
from fewest._system.files import check_folder, named, writing_atomically
from fewest.cli import console, options
from fewest.cli.frontends.ladder import LadderFrontend
from fewest.cli.statuses import EXIT_STATUS, worst
from fewest.lab.export import csv_line
from fewest.search.solve import solve

HEADER = csv_line(["number", "start", "end", "moves", "ladder"]).encode()


def write_set(frontend: LadderFrontend) -> int:
    """It replaces an earlier set, and no other file."""
    args, path = frontend.args, frontend.args.output
    frontend.check_sources()
    if not args.random or args.print or args.json or args.all:
        raise InputError(
            "-o saves the puzzles that --random makes. Use it with --random, and without "
            "--print, --json or --all."
        )
    if not path.lower().endswith(".csv"):
        raise InputError(
            f"Cannot tell which format to write {named(path)} in. End its name with .csv."
        )
    check_folder(path)
    if os.path.isfile(path) and os.path.getsize(path):
        with open(path, "rb") as old:
            if old.read(len(HEADER)) != HEADER:
                raise InputError(
                    f"{named(path)} exists and is not a set of puzzles. Choose another name."
                )
    frontend.prepare()
    statuses = []
    with writing_atomically(path) as file:
        file.write(HEADER)
        for number, line in enumerate(
            frontend.random_lines(1 if args.count is None else args.count), 1
        ):
            ladder = frontend.parse(line)
            result = solve(ladder, max_memory=args.max_memory, **options.search_of(args))
            row = number, ladder.start, ladder.goal, result.depth, frontend.one_line(result)
            file.write(csv_line(row).encode())
            statuses.append(EXIT_STATUS[result.status])
    console.note(f"Wrote {counted(len(statuses), 'puzzle')} to {named(path)}.")
    return worst(statuses)
