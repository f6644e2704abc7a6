"""Reading and writing users' files, with each failure as a one-line InputError."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO, TypeAlias

from fewest._system.errors import InputError, quoted

Path: TypeAlias = str | os.PathLike[str]

MAX_LINE = 1_000_000
CHUNK = 1 << 17  # characters; their copy, four bytes each, stays in the second-level cache
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".bmp", ".tif", ".tiff", ".svg")
PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
NO_PICTURES = "{} is a picture, but text is needed here. Type what the picture shows."


def named(path: Path) -> str:
    """A path as messages show it."""
    return "standard input" if path == "-" else repr(os.fspath(path))


@contextmanager
def reading(
    path: Path, encoding: str = "utf-8-sig", remedy: str = "", errors: str = "strict"
) -> Iterator[TextIO]:
    """Opens a text file; `-` is standard input. `remedy` adds a way out of a wrong encoding."""
    if not isinstance(path, str | os.PathLike) or not isinstance(encoding, str):
        raise InputError(f"Cannot read {quoted(path)} as {quoted(encoding)}. Give both as text.")
    if os.fspath(path).lower().endswith(PICTURES):
        raise InputError(NO_PICTURES.format(named(path)))
    try:
        source = sys.stdin.fileno() if path == "-" else path
        file = open(source, encoding=encoding, errors=errors, closefd=path != "-")  # noqa: SIM115
    except LookupError:
        raise InputError(
            f"Unknown text encoding {quoted(encoding)}. Try cp1252 or utf-16."
        ) from None
    except (OSError, ValueError) as error:
        raise failure("read", path, error) from None
    try:
        with file:
            yield file
    except UnicodeError as error:
        if getattr(error, "object", b"").startswith(PICTURE_STARTS):
            raise InputError(NO_PICTURES.format(named(path))) from None
        shown = encoding.removesuffix("-sig").upper()
        raise InputError(f"{named(path)} is not {shown} text. Save it as UTF-8{remedy}.") from None


def read_text(path: Path, most: int) -> str:
    """A short text file, of at most this many characters."""
    with reading(path) as file:
        text = file.read(most + 1)
    if len(text) > most:
        raise InputError(
            f"{named(path)} is over {most:,} characters long. Check that it is the right file."
        )
    return text


def chunks(file: TextIO, name: str) -> Iterator[str]:
    """A long text, in pieces of whole lines."""
    while piece := file.read(CHUNK):
        rest = file.readline(MAX_LINE)
        if len(rest) == MAX_LINE:
            raise InputError(f"{name} has a line of over {MAX_LINE:,} characters. Split it up.")
        yield piece + rest


def check_folder(path: Path) -> None:
    """Refuses, before the work is done, a file that could not be written."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"Cannot write {named(path)}: it is a folder or a device. Name a file.")
    if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        raise InputError(f"Cannot write {named(path)}: its folder does not exist. Make it first.")


@contextmanager
def writing_atomically(path: Path, durable: bool = True) -> Iterator[BinaryIO]:
    """A file that appears under its name whole, or not at all, and as private as the last."""
    check_folder(path)
    target = os.path.realpath(path)
    draft = f"{target}.{os.urandom(4).hex()}.partial"
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                keep_access(os.stat(target), draft)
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


def keep_access(old: os.stat_result, draft: str) -> None:
    mode = old.st_mode & 0o777
    if sys.platform != "win32":
        try:
            os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
        except OSError:
            mode &= ~0o070  # The rights of one group must not pass to another.
    with suppress(PermissionError):  # a file system that has no modes
        os.chmod(draft, mode)


def failure(verb: str, path: Path, error: Exception) -> InputError:
    cause = getattr(error, "strerror", None) or str(error)
    return InputError(f"Cannot {verb} {named(path)}: {cause[:1].lower()}{cause[1:]}.")
