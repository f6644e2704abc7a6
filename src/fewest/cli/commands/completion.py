"""fewest completion, and the answers that its scripts ask for."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from typing import Any

import argcomplete

from fewest.cli import options
from fewest.cli.commands import COMMANDS, PUZZLES
from fewest.cli.statuses import SOLVED
from fewest.search.options import ALGORITHMS
from fewest.tiles.reading import GOAL_NAMES
from fewest.words.reading import bundled

ABOUT = """\
Prints a script that makes the Tab key complete Fewest's commands, options and values. To turn it
on, add one of these lines to your shell's start-up file.

start-up lines:
  eval "$(fewest completion bash)"    # in ~/.bashrc
  eval "$(fewest completion zsh)"     # in ~/.zshrc, after compinit
  fewest completion fish | source     # in ~/.config/fish/config.fish"""
EXAMPLES = "fewest completion bash"
VALUES = {  # of the options whose parsers take more than a fixed list
    "command": [*COMMANDS, "help"],
    "algorithm": ["auto", *ALGORITHMS],
    "goal": list(GOAL_NAMES),
}


def main(arguments: list[str]) -> int:
    parser = options.Parser("completion", ABOUT, EXAMPLES)
    parser.usage = "%(prog)s bash|zsh|fish"
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="the shell that you use")
    shell = parser.parse_args(arguments).shell
    print(argcomplete.shell_integration.shellcode(["fewest"], shell=shell))
    return SOLVED


def complete(dispatch: Callable[[list[str]], int]) -> None:
    """Answers the shell, and ends the process. A command makes its parser only when it runs, so
    this runs it with --help."""
    line = os.environ.get("COMP_LINE", "")[: int(os.environ.get("COMP_POINT", "0"))]
    finished = f"{line}x".split()[1:-1]
    command = finished[:1] if finished and finished[0] in COMMANDS else []
    if command == ["compare"] and finished[1:] and finished[1] in PUZZLES:
        command = finished[:2]
    os.environ["_ARGCOMPLETE"] = str(1 + len(command))  # the words that the parser does not take
    try:
        dispatch([*command, "--help"])
    except options.Completing as completing:
        finder = argcomplete.finders.CompletionFinder()
        finder(completing.args[0], always_complete_options=False, default_completer=Values())


class Values(argcomplete.completers.FilesCompleter):
    def __call__(self, prefix: str, **context: Any) -> list[str]:
        action: argparse.Action = context["action"]
        if action.dest in VALUES:
            return VALUES[action.dest]
        files: list[str] = super().__call__(prefix, **context)
        return [*bundled.NAMES, *files] if action.dest in ("dict", "common") else files
