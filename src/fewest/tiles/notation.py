"""Compact move strings, as slidysim writes them: R3D2L slides three tiles right, two down and one
left."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from fewest._system.errors import InputError, counted, quoted
from fewest.tiles.board import BLANK_STEPS, Board, Slide, flat, in_rows

DIRECTIONS = {"U": "up", "D": "down", "L": "left", "R": "right"}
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
    ways: list[str]  # the direction of each tile that slid
    fault: str | None

    def moves(self, multi_tile: bool) -> int:
        """Returns the number that were legal. Steps in one direction are one multi-tile move."""
        return len(list(groupby(self.ways)) if multi_tile else self.ways)


def compact(board: Board, moves: Iterable[Slide]) -> str:
    tiles, ways = flat(board), []
    blank = tiles.index(0)
    for tile, direction in moves:
        down, across = BLANK_STEPS[direction]
        slid = None
        while slid != tile:
            cell = blank + down * len(board[0]) + across
            slid = tiles[blank] = tiles[cell]
            blank = cell
            ways.append(direction)
    runs = ((way, len(list(run))) for way, run in groupby(ways))
    return "".join(f"{way[0].upper()}{count if count > 1 else ''}" for way, count in runs)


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
                f"{quoted(word and word[0])}, at character {place + 1}, is not a move. Write U, "
                "D, L or R for the direction in which a tile slides, as in R3D2L. You can also "
                "write those directions as words, or the numbers of the tiles."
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


def play(board: Board, runs: Iterable[Run], multi_tile: bool = False) -> Replay:
    """Makes the moves, up to the first illegal one. With `multi_tile`, a move that names a tile
    also slides those between it and the blank."""
    tiles, rows, columns = flat(board), len(board), len(board[0])
    blank, ways = tiles.index(0), list[str]()
    for run in runs:
        direction, count = run.direction, run.tiles
        where = f"{quoted(run.text)}, at character {run.place}"
        if run.tile is not None:
            way, apart = way_to_blank(tiles, columns, run.tile)
            if direction in (None, way) and (multi_tile or apart == 1):
                direction, count = way, apart
        if direction is None:
            fault = (
                f"{where}: that tile is not {'in line with' if multi_tile else 'beside'} the blank."
            )
            return Replay(in_rows(tiles, columns), ways, fault)
        down, across = BLANK_STEPS[direction]
        for made in range(count):
            row, column = blank // columns + down, blank % columns + across
            cell, room = row * columns + column, None
            if not (0 <= row < rows and 0 <= column < columns):
                room = f"only {counted(made, 'tile')}" if made else "no tile"
            elif made + 1 == count and run.tile not in (None, tiles[cell]):
                room = f"only tile {tiles[cell]}"
            if room:
                fault = f"{where}: {room} can slide {direction}."
                del ways[len(ways) - made * multi_tile :]  # They were part of this move.
                return Replay(in_rows(tiles, columns), ways, fault)
            tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
            ways.append(direction)
    return Replay(in_rows(tiles, columns), ways, None)


def way_to_blank(tiles: list[int], columns: int, tile: int) -> tuple[str | None, int]:
    """Returns the direction and the distance, if the tile is in the blank's row or column."""
    if tile not in tiles or not tile:
        return None, 1
    (row, column), (to_row, to_column) = (divmod(tiles.index(each), columns) for each in (tile, 0))
    apart = abs(row - to_row) + abs(column - to_column)
    steps = (row - to_row) / apart, (column - to_column) / apart
    return next((way for way, step in BLANK_STEPS.items() if step == steps), None), apart


def size_in(text: str) -> tuple[int, int] | None:
    """Returns the rows and columns of a size, such as 4x4. In 123x45678 the x is the blank."""
    found = re.fullmatch(r"([0-9]{1,2}) ?[x×] ?([0-9]{1,2})", text.strip().lower())
    if not found or sorted(found[1] + found[2]) == ["1", "2", "3"]:
        return None
    return int(found[1]), int(found[2])


def is_move_string(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)\s*([UDLR][0-9]*[\s,]*)+", text))


def scrambled(board: Board, runs: list[Run], multi_tile: bool, source: str) -> Board:
    """Returns the board after the moves. `source` says where the user gave them."""
    replay = play(board, runs, multi_tile)
    if replay.fault is None:
        return replay.board
    hint, rows, columns = "", len(board), len(board[0])
    if (
        rows != columns
        and flat(board)[-1] == 0
        and not play(in_rows(flat(board), rows), runs).fault
    ):
        hint = (
            f" These moves fit a {columns}x{rows} board. A size is rows x columns here, while "
            "slidysim writes width x height."
        )
    number = replay.moves(multi_tile) + 1
    raise InputError(f"Move {number} of {source} is illegal: {replay.fault}{hint}")
