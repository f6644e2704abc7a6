"""fewest serve"""

from __future__ import annotations

import os
import webbrowser
from importlib.util import find_spec
from threading import Thread

from fewest._system.errors import InputError
from fewest.cli import console, options
from fewest.cli.statuses import SOLVED

ABOUT = """\
Opens a page in your browser, to play and solve the puzzles and to watch the algorithms search.
Only this computer can reach it. Ctrl-C stops it."""
EXAMPLES = """\
fewest serve
fewest serve --port 0 --no-browser"""
DEFAULT_PORT, LAST_PORT = 8015, 65535


def main(arguments: list[str]) -> int:
    parser = options.Parser("serve", ABOUT, EXAMPLES)
    parser.add_argument(
        "--port",
        type=options.count,
        default=DEFAULT_PORT,
        metavar="N",
        help=f"0 picks a free one (default: {DEFAULT_PORT})",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    args = parser.parse_args(arguments)
    if args.port > LAST_PORT:
        raise InputError(f"--port must be from 0 to {LAST_PORT}.")
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise InputError(
            'The page needs Starlette and uvicorn; in Fewest\'s folder, run: pip install ".[web]"'
        )
    from fewest.web.server import PageServer

    try:
        server = PageServer(args.port)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot use port {args.port}: {reason}; try --port 0.") from None
    print(server.address, flush=True)
    console.note("Ctrl-C stops the page.")
    if not args.no_browser:
        # A browser that runs in the terminal holds up its caller until it is closed.
        Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.serve_until_stopped()
    return SOLVED
