"""Level files, in TOML or as screenshots. docs/formats.md gives the format."""

from __future__ import annotations

import os
import tomllib
from typing import Any

from fewest._system.errors import InputError, listed, quoted
from fewest._system.files import PICTURES, Path, named, read_text
from fewest.blocks.cells import check_one_board
from fewest.blocks.pieces import Piece, pieces_from

MAX_FILE = 1_000_000
LEVEL_KEYS = ("board", "lines", "goal", "boxes", "combo", "pieces", "piece")
PIECE_KEYS = ("shape", "rotate", "cost", "count")


def is_picture(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and os.fspath(path).lower().endswith(PICTURES)


def read_level(path: Path) -> dict[str, Any]:
    """The arguments of Blocks."""
    if is_picture(path):
        from fewest.blocks.reading.screenshot.game import level_in_picture

        return level_in_picture(path)
    return parse_level(read_text(path, MAX_FILE), named(path))


def overruled(level: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A level's combo goes with its goal."""
    if str(given.get("goal", "score")).lower() != "score":
        level = {key: value for key, value in level.items() if key != "combo"}
    return level | given


def parse_level(text: str, name: str) -> dict[str, Any]:
    try:
        level = checked_keys(tomllib.loads(text), LEVEL_KEYS, name)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(
            f'{name} is not a TOML level: {error}. Start it with board = "...".'
        ) from None
    if isinstance(level["board"], str):
        check_one_board([bool(line.strip()) for line in level["board"].splitlines()], name)
    if isinstance(sets := level.get("pieces"), list) and any(isinstance(s, dict) for s in sets):
        raise InputError(
            f"The pieces of {name} are tables. Start each with [[piece]], and not [[pieces]]."
        )
    tables = level.pop("piece", [])
    pieces = list(pieces_from(level.pop("pieces"))) if "pieces" in level else []
    for number, table in enumerate(tables if isinstance(tables, list) else [tables], 1):
        place = f"piece {number} of {name}"
        arguments = checked_keys(table, PIECE_KEYS, place)
        try:
            pieces.append(Piece(**arguments))
        except InputError as error:
            raise InputError(f"In {place}: {error}") from None
    return level | ({"pieces": pieces} if pieces else {})


def checked_keys(table: object, keys: tuple[str, ...], place: str) -> dict[str, Any]:
    """The table, with its keys in lower case. The first of `keys` is required."""
    if not isinstance(table, dict):
        raise InputError(f"Write {place} as a [[piece]] table, with a shape.")
    entries = {key.lower(): value for key, value in table.items()}
    if len(entries) < len(table):
        raise InputError(f"A key of {place} is given twice. Remove one.")
    for key in entries:
        if key in LEVEL_KEYS and key not in keys:
            raise InputError(f"{quoted(key)} has become part of {place}. Move it above the pieces.")
        if key not in keys:
            from difflib import get_close_matches

            choices = listed(map(repr, get_close_matches(key, keys, 1) or keys))
            raise InputError(f"Unknown key {quoted(key)} in {place}. Did you mean {choices}?")
    if keys[0] not in entries:
        raise InputError(f'There is no {keys[0]} in {place}. Add {keys[0]} = "...".')
    return entries
