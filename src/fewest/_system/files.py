"""Reading and writing users' files, with each failure as a one-line InputError."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO, TypeAlias

from fewest._system.errors import InputError, quoted

Path: TypeAlias = str | os.PathLike[str]


def named(path: Path) -> str:
    """A path as messages show it."""
    return "standard input" if path == "-" else repr(os.fspath(path))


@contextmanager
def reading(
    path: Path, encoding: str = "utf-8-sig", mend: str = "", errors: str = "strict"
) -> Iterator[TextIO]:
    """Opens a text file; `-` is standard input. `mend` adds a way out of a wrong encoding."""
    if not isinstance(path, str | os.PathLike) or not isinstance(encoding, str):
        raise InputError(f"Cannot read {quoted(path)} as {quoted(encoding)}; give both as text.")
    try:
        source = sys.stdin.fileno() if path == "-" else path
        file = open(source, encoding=encoding, errors=errors, closefd=path != "-")  # noqa: SIM115
    except LookupError:
        raise InputError(f"{quoted(encoding)} is no text encoding; try cp1252 or utf-16.") from None
    except (OSError, ValueError) as error:
        raise failure("read", path, error) from None
    try:
        with file:
            yield file
    except UnicodeError:
        shown = encoding.removesuffix("-sig").upper()
        raise InputError(f"{named(path)} is not {shown} text; save it as UTF-8{mend}.") from None


def read_text(path: Path, most: int) -> str:
    """A short text file, of at most this many characters."""
    with reading(path) as file:
        text = file.read(most + 1)
    if len(text) > most:
        raise InputError(f"{named(path)} is over {most:,} characters long; is it the right file?")
    return text


def check_folder(path: Path) -> None:
    """Refuses, before the work is done, a file that could not be written."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"Cannot write {named(path)}: it is a folder or a device; name a file.")
    if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        raise InputError(f"Cannot write {named(path)}: its folder does not exist; make it first.")


@contextmanager
def writing_atomically(path: Path, durable: bool = True) -> Iterator[BinaryIO]:
    """A file that appears under its name whole, or not at all."""
    check_folder(path)
    target = os.path.realpath(path)
    draft = f"{target}.{os.urandom(4).hex()}.partial"
    try:
        with open(draft, "xb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise failure("write", path, error) from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def failure(verb: str, path: Path, error: Exception) -> InputError:
    cause = getattr(error, "strerror", None) or str(error)
    return InputError(f"Cannot {verb} {named(path)}: {cause[:1].lower()}{cause[1:]}.")
