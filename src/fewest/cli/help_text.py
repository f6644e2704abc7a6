"""The layout of --help, and argparse's errors in plainer words."""

from __future__ import annotations

import argparse
import re
import shutil
from textwrap import wrap

from fewest._system.errors import printable, quoted, suggestion

WIDEST = 100  # columns


class Formatter(argparse.HelpFormatter):
    """Fits the terminal, and never breaks a line inside a word such as --max-depth."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=min(shutil.get_terminal_size().columns, WIDEST) - 2)

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrap(" ".join(text.split()), width, break_on_hyphens=False, break_long_words=False)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        """A paragraph with indented lines, such as the examples, is kept as it is."""
        return "\n\n".join(
            paragraph if "\n  " in paragraph else "\n".join(self._split_lines(paragraph, width))
            for paragraph in text.split("\n\n")
        )


def explained(message: str, parser: argparse.ArgumentParser) -> str:
    """Returns argparse's complaint as a sentence, with the nearest flag or value."""
    if found := re.match(r"unrecognized arguments: (?:.*? )??(--?[^\s=\d][^\s=]*)", message):
        flags = re.findall(r"(?m)^  (?:-\w[^,\n]*, )?(--[\w-]+)", parser.format_help())
        message = f"Unknown option {quoted(found[1])}.{suggestion(found[1], flags)}"
    elif found := re.match(r"argument (.*?): invalid choice: '(.*)' \(choose from (.*)\)", message):
        name, typed, choices = found[1], found[2], found[3].replace("'", "")
        message = (
            f"Unknown value {quoted(typed)} for {name}.{suggestion(typed, choices.split(', '))} "
            f"The choices are {choices}."
        )
    else:
        for pattern, plain in (
            (r"^argument (\S+): expected one argument", r"\1 needs a value"),
            (r"^argument (\S+): invalid (?:int|float) value: (.*)", r"\1 needs a number, not \2"),
            (r"^argument (\S+):", r"For \1,"),
            (r"^the following arguments are required:", "This command needs"),
            (r"^unrecognized arguments:", "These arguments were not expected:"),
        ):
            message = re.sub(pattern, plain, message)
        message = f"{message[:300]}."
    return f"{printable(message)} See '{parser.prog} --help'."
