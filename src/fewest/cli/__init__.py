"""The `fewest` command. Each subcommand is a module with a `main`, imported only when named."""

from __future__ import annotations

import gc
import os
import sys

from fewest._system.errors import InputError, listed, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SOLVED, UNSOLVABLE, BAD_INPUT, LIMIT, FAULT, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 70, 130, 141

PUZZLES = {
    "ladder": "the shortest ladder between two words",
    "tiles": "the fewest moves for a sliding-tile board",
    "blocks": "the fewest pieces, or the best tray, in Woody Block",
}
COMMANDS = PUZZLES | {
    "diameter": "the longest of all shortest ladders in a word list",
    "build": "save a word list as a graph that opens at once",
    "compare": "run several algorithms, and tabulate or chart what each cost",
    "cache": "list, build or clear the tables for sliding tiles",
}

EXAMPLES = """\
fewest ladder war peace
fewest tiles "8 6 7/2 5 4/3 0 1"
fewest blocks "xx*../...../..*.."
fewest ladder --help"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and gives its exit status. No exception gets past it."""
    try:
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return dispatch(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            sys.stdout.flush()
    except SystemExit as ending:  # after --help and --version
        return int(ending.code or 0)
    except InputError as error:
        return complain(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return complain("Interrupted.", INTERRUPTED)
    except MemoryError:
        return complain("Ran out of memory; try a smaller job, or a lower --max-memory.", LIMIT)
    except Exception as error:
        if os.environ.get("FEWEST_DEBUG"):
            raise
        if not isinstance(error, OSError):
            return complain(f"A fault of its own: {error!r}. FEWEST_DEBUG=1 shows where.", FAULT)
        # Python flushes once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return CLOSED_PIPE
        return complain(f"Cannot go on: {error.strerror or error}.", BAD_INPUT)


def run() -> int:
    """`main`, as a whole program."""
    for stream in ("stdin", "stdout", "stderr"):
        if getattr(sys, stream) is None:  # closed by the shell
            setattr(sys, stream, open(os.devnull, "r+"))  # noqa: SIM115
    status = main()
    gc.freeze()  # The collections at exit were measured at a tenth of a short run.
    return status


def complain(message: str, status: int) -> int:
    print(f"fewest: {message}", file=sys.stderr)
    return status


def dispatch(arguments: list[str]) -> int:
    from fewest.cli import console, options

    if not arguments or arguments[0] not in COMMANDS:
        from fewest import __version__

        listing = "\n".join(f"  {name:<10}{purpose}" for name, purpose in COMMANDS.items())
        about = f"Finds the fewest moves, and proves it.\n\ncommands:\n{listing}"
        parser = options.Parser("", about, EXAMPLES)
        parser.add_argument("command", metavar="COMMAND", help="one of the above")
        parser.add_argument("--version", action="version", version=f"fewest {__version__}")
        parser.parse_args(arguments[:1] or ["--help"])
        raise InputError(
            f"{quoted(arguments[0])} is no command; start with {listed(COMMANDS)}, "
            "as in 'fewest ladder cold warm'."
        )
    console.show_warnings_plainly()
    command = __import__(f"fewest.cli.{arguments[0]}", fromlist=["main"])
    status: int = command.main(arguments[1:])
    return status
