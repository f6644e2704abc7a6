"""The `fewest` command. Each subcommand is a module with a `main`, imported only when named."""

from __future__ import annotations

import argparse
import errno
import gc
import os
import sys
from collections.abc import Sequence

from fewest._system.errors import InputError, listed, quoted, suggestion
from fewest.cli import console, options
from fewest.cli.commands import COMMANDS
from fewest.cli.statuses import BAD_INPUT, CLOSED_PIPE, FAULT, INTERRUPTED, LIMIT

YOUNG_OBJECTS = 100_000  # between collections, so that a short run has none
EXAMPLES = """\
fewest ladder war peace
fewest tiles "8 6 7/2 5 4/3 0 1"
fewest blocks "xx*../...../..*.."
fewest help ladder"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status. No exception gets past it."""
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
        return complain("Ran out of memory. Try a smaller job, or a lower --max-memory.", LIMIT)
    except Exception as error:
        if os.environ.get("FEWEST_DEBUG"):
            raise
        from fewest.cli.study.tracebacks import users_traceback

        # On Windows, writing to a closed pipe fails with EINVAL.
        is_closed_pipe = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32"
            and isinstance(error, OSError)
            and error.errno == errno.EINVAL
            and not error.filename
        )
        if not is_closed_pipe and (report := users_traceback(error)):
            print(report, file=sys.stderr)
            return BAD_INPUT
        if not isinstance(error, OSError):
            return complain(
                f"This is a bug in Fewest: {error!r}. Set FEWEST_DEBUG=1 to see where it happened.",
                FAULT,
            )
        console.discard(sys.stdout)
        if is_closed_pipe:
            return CLOSED_PIPE
        return complain(f"Cannot continue: {error.strerror or error}.", BAD_INPUT)


def run() -> int:
    """`main`, as a whole program."""
    for stream in ("stdin", "stdout", "stderr"):
        if getattr(sys, stream) is None:  # closed by the shell
            setattr(sys, stream, open(os.devnull, "r+"))  # noqa: SIM115
    gc.set_threshold(YOUNG_OBJECTS)
    # The command speaks English, and argparse's search for translations takes a twentieth of a run.
    vars(argparse)["_"] = lambda message: message
    if "_ARGCOMPLETE" in os.environ:  # The shell is asking how to complete a line.
        from fewest.cli.commands.completion import complete

        complete(dispatch)
    status = main()
    gc.freeze()  # The collections at exit were measured at a tenth of a short run.
    return status


def complain(message: str, status: int) -> int:
    console.write_error(f"fewest: {message}")
    return status


def dispatch(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:3], "--help"]
    if not arguments or arguments[0] not in COMMANDS:
        from fewest import __version__

        listing = "\n".join(f"  {name:<12}{purpose}" for name, purpose in COMMANDS.items())
        about = (
            "Finds the fewest moves that solve a puzzle, and proves that no solution is "
            f"shorter.\n\ncommands:\n{listing}"
        )
        parser = options.Parser("", about, EXAMPLES)
        parser.add_argument("command", metavar="COMMAND", help="one of the commands above")
        parser.add_argument("--version", action="version", version=f"fewest {__version__}")
        first = arguments[0] if arguments else "--help"
        if first.startswith("-") and first.strip("-"):
            parser.parse_args([first, "ladder"])  # Only the option is to be judged.
        raise InputError(
            f"Unknown command {quoted(arguments[0])}.{suggestion(arguments[0], COMMANDS)} Start "
            f"with {listed(COMMANDS)}, as in 'fewest ladder cold warm'."
        )
    console.show_warnings_plainly()
    command = __import__(f"fewest.cli.commands.{arguments[0]}", fromlist=["main"])
    status: int = command.main(arguments[1:])
    return status
