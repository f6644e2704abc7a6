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
# A count is set off by no space, so that a numbered list of moves is not misread.
TOKEN = r"([UDLRudlr])([1-9][0-9]{0,5})?(?![0-9])|[\s,]+"
SPELT_OUT = r"(?:[0-9]+\. *)?(slide ([0-9]{1,4}) (up|down|left|right))"  # as the command prints it


class Run(NamedTuple):
    direction: str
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
    token, place = re.compile(f"{TOKEN}|{SPELT_OUT}"), 0
    while place < len(text):
        found = token.match(text, place)
        if found is None:
            raise InputError(
                f"{quoted(text[place : place + 8])}, at character {place + 1}, is no move; write "
                "U, D, L or R for the way that a tile slides, with an optional count, as in R3D2L."
            )
        if found[1]:
            yield Run(DIRECTIONS[found[1].upper()], int(found[2] or 1), found[0], place + 1)
        elif found[3]:
            yield Run(found[5], 1, found[3], found.start(3) + 1, int(found[4]))
        place = found.end()


def play(board: Board, runs: Iterable[Run]) -> Replay:
    """Makes the moves, up to the first illegal one."""
    tiles, rows, columns, moves = flat(board), len(board), len(board[0]), 0
    blank = tiles.index(0)
    for run in runs:
        down, across = BLANK_STEPS[run.direction]
        for made in range(run.tiles):
            row, column = blank // columns + down, blank % columns + across
            cell, room = row * columns + column, None
            if not (0 <= row < rows and 0 <= column < columns):
                room = f"only {counted(made, 'tile')}" if made else "no tile"
            elif run.tile not in (None, tiles[cell]):
                room = f"only tile {tiles[cell]}"
            if room:
                fault = f"{quoted(run.text)}, at character {run.place}: {room} can slide"
                return Replay(in_rows(tiles, columns), moves, f"{fault} {run.direction}.")
            tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
            moves += 1
    return Replay(in_rows(tiles, columns), moves, None)
