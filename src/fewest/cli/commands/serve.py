"""fewest serve"""

from __future__ import annotations

import os
import sys
import webbrowser
from importlib.util import find_spec
from threading import Thread

from fewest._system.errors import InputError
from fewest.cli import console, options, wordlists
from fewest.cli.statuses import SOLVED
from fewest.cli.study.own_code import own_problem

ABOUT = """\
Opens a page in your browser, to play and solve the puzzles and to watch the algorithms search.
Only this computer can reach it, unless you add --phone. Ctrl-C stops it."""
EXAMPLES = """\
fewest serve
fewest serve --phone
fewest serve --dict words.txt --problem puzzle.py
fewest serve --port 0 --no-browser"""
DEFAULT_PORT, LAST_PORT = 8015, 65535
WORD_OPTIONS = "edits", "anagrams", "symbols", "spelling", "clean", "encoding", "column", "no_names"


def main(arguments: list[str]) -> int:
    parser = options.Parser("serve", ABOUT, EXAMPLES)
    parser.add_argument(
        "--port",
        type=options.count,
        default=DEFAULT_PORT,
        metavar="N",
        help=f"the port to listen on, or 0 for any free port (default: {DEFAULT_PORT})",
    )
    parser.add_argument(
        "--no-browser", action="store_true", help="print the address, and do not open a browser"
    )
    parser.add_argument(
        "--phone",
        action="store_true",
        help="also listen on the local network, and print a QR code for the secret address",
    )
    parser.add_argument(
        "--problem",
        action="append",
        metavar="FILE.py[:NAME]",
        help="offer your own problem in the Watch view; repeat it for several",
    )
    parser.add_argument(
        "--dict",
        action="append",
        metavar="NAME|FILE",
        help="offer this word list or saved graph; repeat it for several. The options for words "
        "apply to it",
    )
    wordlists.add_arguments(parser, with_dict=False)
    args = parser.parse_args(arguments)
    if not args.dict and any(getattr(args, name) for name in WORD_OPTIONS):
        raise InputError("The options for words apply to your own list. Name it with --dict.")
    if args.port > LAST_PORT:
        raise InputError(f"--port must be from 0 to {LAST_PORT}.")
    if missing := [
        name for name in ["starlette", "uvicorn"] + ["segno"] * args.phone if not find_spec(name)
    ]:
        raise InputError(
            f'The page needs {missing[0]}. In Fewest\'s folder, run: pip install ".[web]"'
        )
    from fewest.web.jobs import OwnMaterial
    from fewest.web.server import PageServer, network_host

    display = console.Display()
    own = OwnMaterial(
        {name: wordlists.graph_of(args, [path], display) for name, path in by_name(args.dict)},
        {name: own_problem(path) for name, path in by_name(args.problem)},
    )
    try:
        server = PageServer(args.port, own, network_host() if args.phone else None)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot use port {args.port}: {reason}. Try --port 0.") from None
    print(server.address, flush=True)
    if server.phone_address:
        import segno

        print(server.phone_address, flush=True)
        segno.make_qr(server.phone_address).terminal(sys.stderr, border=2, compact=True)
        console.note("Scan this with a phone on the same network. Whoever has it can use the page.")
    console.note("Ctrl-C stops the page.")
    if not args.no_browser:
        # A browser that runs in the terminal holds up its caller until it is closed.
        Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.serve_until_stopped()
    return SOLVED


def by_name(paths: list[str] | None) -> list[tuple[str, str]]:
    """The page shows a file's name without its folder, unless two files would look alike."""
    names = [os.path.basename(path) for path in paths or ()]
    pairs = zip(names, paths or (), strict=True)
    return [(name if names.count(name) == 1 else path, path) for name, path in pairs]
