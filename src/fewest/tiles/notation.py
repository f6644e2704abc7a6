"""Compact move strings, as slidysim writes them: R3D2L slides three tiles right, two down and one
left."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from fewest._system.errors import InputError, counted, quoted
from fewest.tiles.board import Board, Slide, flat, in_rows

DIRECTIONS = {"U": "up", "D": "down", "L": "left", "R": "right"}
BLANK_STEPS = {"up": (1, 0), "down": (-1, 0), "left": (0, 1), "right": (0, -1)}
MOVE = (
    r"(?i)(?:[0-9]+[.)] *(?=[a-z]))?"  # the number of a line
    r"(?P<text>(?:slide +)?(?:(?P<named>[0-9]{1,4}) +)?(?P<word>up|down|left|right)\b"
    r"|(?P<letter>[udlr])(?![abce-km-qstv-z]{2})(?P<count>[1-9][0-9]{0,5})?(?![0-9])"
    r"|(?<![a-z])(?P<tile>[0-9]{1,4})(?![0-9a-z.)]))"
    r"|[\s,;\[\]\"']+"
)


class Run(NamedTuple):
    direction: str | None  # where the move names it
    tiles: int
    text: str
    place: int  # of its first character, from 1
    tile: int | None = None  # where the move names it


class Replay(NamedTuple):
    board: Board  # after the last legal move
    moves: int  # that were legal
    fault: str | None


def compact(moves: Iterable[Slide]) -> str:
    runs = ((way, len(list(run))) for way, run in groupby(move.direction for move in moves))
    return "".join(f"{way[0].upper()}{tiles if tiles > 1 else ''}" for way, tiles in runs)


def runs_in(text: str) -> Iterator[Run]:
    """Moves are letters with counts, words such as "up" or "slide 5 up", or the numbers of
    tiles."""
    token, place = re.compile(MOVE), 0
    has_letters = re.search(r"[^\W\d]", text)  # Then a lone number could be a count, or a tile.
    while place < len(text):
        found = token.match(text, place)
        if found is None or (found["tile"] and has_letters):
            word = re.match(r"\S{1,12}", text[place:])
            raise InputError(
                f"{quoted(word and word[0])}, at character {place + 1}, is no move; write U, D, "
                "L or R for the way that a tile slides, as in R3D2L, or those words, or the tiles' "
                "numbers."
            )
        if found["text"]:
            way = found["word"] or found["letter"]
            tile = found["named"] or found["tile"]
            yield Run(
                way and DIRECTIONS[way[0].upper()],
                int(found["count"] or 1),
                found["text"],
                found.start("text") + 1,
                int(tile) if tile else None,
            )
        place = found.end()


def play(board: Board, runs: Iterable[Run]) -> Replay:
    """Makes the moves, up to the first illegal one."""
    tiles, rows, columns, moves = flat(board), len(board), len(board[0]), 0
    blank = tiles.index(0)
    for run in runs:
        direction = run.direction or way_to_blank(tiles, columns, run.tile)
        where = f"{quoted(run.text)}, at character {run.place}"
        if direction is None:
            fault = f"{where}: that tile is not beside the blank."
            return Replay(in_rows(tiles, columns), moves, fault)
        down, across = BLANK_STEPS[direction]
        for made in range(run.tiles):
            row, column = blank // columns + down, blank % columns + across
            cell, room = row * columns + column, None
            if not (0 <= row < rows and 0 <= column < columns):
                room = f"only {counted(made, 'tile')}" if made else "no tile"
            elif run.tile not in (None, tiles[cell]):
                room = f"only tile {tiles[cell]}"
            if room:
                fault = f"{where}: {room} can slide {direction}."
                return Replay(in_rows(tiles, columns), moves, fault)
            tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
            moves += 1
    return Replay(in_rows(tiles, columns), moves, None)


def way_to_blank(tiles: list[int], columns: int, tile: int | None) -> str | None:
    if tile not in tiles:
        return None
    (row, column), (to_row, to_column) = (
        divmod(tiles.index(each or 0), columns) for each in (tile, 0)
    )
    steps = row - to_row, column - to_column
    return next((way for way, step in BLANK_STEPS.items() if step == steps), None)
