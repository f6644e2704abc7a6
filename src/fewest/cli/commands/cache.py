"""fewest cache"""

import os
from argparse import Namespace
from collections.abc import Mapping, Sequence

from fewest._system.cache import cache_folder, own_files
from fewest._system.errors import InputError, LimitReached, counted
from fewest._system.files import failure
from fewest._system.machine import readable_size
from fewest._system.monitor import Monitor
from fewest.cli import console, options
from fewest.cli.statuses import SOLVED
from fewest.tiles.goals import CLASSIC, Variant
from fewest.tiles.patterns import cache, partition
from fewest.tiles.reading import check_size, goal_from
from fewest.tiles.symmetry import symmetry_of
from fewest.tiles.variants import labellings

ABOUT = """\
Lists, builds or removes the tables that speed up hard sliding-tile boards and permutation puzzles.
You rarely need this, because a search builds a table when it saves time. To keep the tables in
another folder, set FEWEST_CACHE."""
EXAMPLES = """\
fewest cache
fewest cache build 4x4
fewest cache build 5x5 --goal blank-first
fewest cache clear"""


def main(arguments: list[str]) -> int:
    actions = {"list": list_tables, "build": build_tables, "clear": clear_tables}
    parser = options.Parser("cache", ABOUT, EXAMPLES)
    parser.usage = "%(prog)s [list|build|clear] [SIZE] [options]"
    add = parser.add_argument
    add("action", nargs="?", default="list", choices=actions, help="what to do (default: list)")
    add(
        "size",
        nargs="?",
        type=options.dimensions,
        metavar="SIZE",
        help="the board to build tables for, as rows x columns (default: 4x4)",
    )
    add(
        "--goal",
        default="blank-last",
        help="the goal to build tables for. All goals with the blank in a corner share their "
        "tables",
    )
    add("--multi-tile", action="store_true", help="build the tables for multi-tile moves")
    add(
        "--jobs", type=options.count, metavar="N", help="use at most N threads (default: all cores)"
    )
    args = parser.parse_intermixed_args(arguments)
    if args.size and args.action != "build":
        raise InputError(f"Only build takes a size. Run 'fewest cache {args.action}' without one.")
    actions[args.action](args)
    return SOLVED


def list_tables(args: Namespace) -> None:
    sizes = {entry.name: entry.stat().st_size for entry in own_files()}
    for name, size in sizes.items():
        print(f"{readable_size(size):>9}  {name}")
    total = readable_size(sum(sizes.values()))
    console.note(f"{counted(len(sizes), 'table')}, {total}, in {cache_folder()}")


def build_tables(args: Namespace) -> None:
    size = args.size or (4, 4)
    check_size(*size)
    goal = goal_from(args.goal, *size)
    symmetry = symmetry_of(goal.board)
    variant = Variant(args.multi_tile, goal.groups).seen_from(symmetry.to_user)
    most = (partition if variant == CLASSIC else labellings).MAX_CELLS
    if size[0] * size[1] > most:
        raise InputError(
            f"There are tables for boards of up to {most} cells. For larger boards, use --quick."
        )
    tiers: Mapping[str, Sequence[cache.Table]] = (
        partition.tiers_of(symmetry.shape)
        if variant == CLASSIC
        else labellings.tiers_for(symmetry.shape, variant)
    )
    for tables in tiers.values():
        with console.Display() as display:
            try:
                for table in tables:
                    cache.open_or_build(table, tables, Monitor(jobs=args.jobs, progress=display))
            except LimitReached:
                raise MemoryError from None
        if not all(map(cache.is_saved, filter(cache.is_worth_saving, tables))):
            raise InputError(f"Cannot write in {cache_folder()}. Set FEWEST_CACHE to another one.")
    list_tables(args)


def clear_tables(args: Namespace) -> None:
    entries = own_files()
    for entry in entries:
        try:
            os.remove(entry)
        except OSError as error:
            raise failure("remove", entry, error) from None
    console.note(f"Removed {counted(len(entries), 'table')} from {cache_folder()}")
