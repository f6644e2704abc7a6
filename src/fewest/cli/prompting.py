"""Asking at a prompt, with line editing where Python has it."""

import sys
from contextlib import suppress

from fewest._system.errors import InputError

with suppress(ImportError):
    import readline  # noqa: F401


def ask(prompt: str) -> str:
    """Raises EOFError at the end of the input."""
    try:
        if sys.stdin.isatty() and sys.stdout.isatty():
            return input(prompt)
        print(prompt, end="", file=sys.stderr, flush=True)  # A file of answers holds only answers.
        return input()
    except UnicodeError:
        raise InputError("The input is not UTF-8 text. Save it as UTF-8.") from None
