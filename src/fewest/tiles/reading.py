"""Reads boards and goals as people type and paste them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from math import isqrt
from typing import Any, TypeAlias

from fewest._system.errors import InputError, counted, listed, quoted, suggestion, whole_number
from fewest._system.notes import Notes
from fewest.tiles.board import GOALS, Board, flat, in_rows, named_goal
from fewest.tiles.goals import ANY, PARTIAL_GOALS, Goal, partial_goal

BoardLike: TypeAlias = str | Iterable[Iterable[int]] | Iterable[int]
GoalLike: TypeAlias = str | Iterable[Iterable[int | str]] | Iterable[int | str]

MAX_SIDE = 40
GOAL_NAMES = (*GOALS, *PARTIAL_GOALS)
STAR = 999_999  # stands for * while a goal is read
RUN_TOGETHER = r"\s*[\d_*/]{4,14}\s*"  # such as 123/***/***
PUNCTUATION = str.maketrans(dict.fromkeys(",;|[](){}\"'", " "))
# Besides 0 and _. Such a spelling counts only where it is the board's one blank.
BLANKS = ("none", "null", "nil", "nan", "na", "blank", "empty", "gap", "-1", "--", *"xb*-.?□#")
ZERO = r"_+|0+(\.0*)?([eE].*)?"
# numpy.savetxt writes 1.200000000000000000e+01.
NUMBER = r"\d{1,12}(\.\d*)?([eE]\+?0?\d)?"
NUMBERED = "Left out the number before the board on {} line(s)"
EMPTY_CELL = r"""(?m)(?:^|(?<=[,;\t\[/])) *(?:"\s*"|'\s*')?(?=[,;\t\]/]|$)"""


def board_from(source: Any, notes: Notes | None = None) -> Board:
    """A checked board, from text, nested lists, a flat list or an array."""
    if not isinstance(source, str):
        return board_of_rows(rows_in_lists(source))
    try:
        return board_of_rows(rows_in_text(source, notes))
    except InputError:
        for separator in (r"\n\s*\n", "\n"):
            if (boards := count_boards(re.split(separator, source.strip()))) > 1:
                goal = "; if the second is the goal, give it as the `goal`" if boards == 2 else ""
                raise InputError(
                    f"There are {boards:,} boards here. Give one board, or give one on each line "
                    f"to `solve_many`{goal}."
                ) from None
        raise


def count_boards(texts: list[str]) -> int:
    boards = 0
    for text in texts:
        with suppress(InputError):
            board_on_line(text, Notes())
            boards += 1
    return boards


def board_on_line(line: str, notes: Notes) -> Board:
    """A line of a batch, where a board may follow its number, or be one cell of a table."""
    number = re.match(r"\s*#?([0-9]+)[.:)]?(?:\s*[,;]|\s)", line)
    rest = line[number.end() :] if number else ""
    try:
        board = board_of_rows(rows_in_text(line, own := Notes()))
    except InputError:
        if found := boards_in([rest]):
            # The last number may be the extra one, unless a mark or an earlier line says not.
            if NUMBERED not in notes.counts and re.match(r"\s*[0-9]+[\s,;]", line):
                refuse_rivals(found, re.sub(r"[\s,;][0-9]+[\s,;]*$", "", line))
            notes.add(NUMBERED, line)
        elif found := boards_in(cell for cell in re.split("[,;\t]", line) if len(cell) > 3):
            if len(found) > 1:
                raise InputError(
                    f"The line has {len(found)} boards. Keep one, and give the goal separately."
                ) from None
            notes.add("Left out other columns beside the board on {} line(s)", line)
        else:
            raise
        board, own = found.popitem()
    else:
        if number and not number[1].strip("0"):  # An empty cell may be the true blank.
            refuse_rivals([board], rest)
    notes.update(own)
    return board


def boards_in(texts: Iterable[str]) -> dict[Board, Notes]:
    """The different boards among these texts, each with the notes on how it was read."""
    found = {}
    for text in texts:
        with suppress(InputError):
            board = board_of_rows(rows_in_text(text, notes := Notes()))
            found[board] = notes
    return found


def refuse_rivals(boards: Iterable[Board], other_reading: str) -> None:
    if boards_in([other_reading]).keys() - set(boards):
        raise InputError(
            "The first number may be a tile or the number of the line, and both readings give a "
            "board. Keep only the tiles, or put a colon after the number of the line."
        )


def is_header(line: str) -> bool:
    """Names of columns, such as id,board or t1,t2, or the number of boards. A board with a slip in
    it has several numbers."""
    if re.fullmatch(r"\s*[0-9]{1,8}[\s,;]*", line):
        return len(line.strip(" \t,;")) < 4 or len(set(line.strip())) < 3
    return bool(re.search(r"[^\W\d_]", line)) and not re.search(r"\b\d|\d{3}", line)


def board_of_rows(rows: list[list[int]]) -> Board:
    if not rows:
        raise InputError("The board is empty. Give rows of numbers, as in '1 2 3/4 5 0'.")
    if all(len(row) == 1 for row in rows):
        rows = [[row[0] for row in rows]]
    if len(rows) == 1:
        side = isqrt(len(rows[0]))
        if (side + 1) ** 2 == len(rows[0]) + 1 > 3 and 0 not in rows[0]:
            raise InputError("The blank is missing. Put 0 or _ in its place.")
        if side < 2 or side * side != len(rows[0]):
            raise InputError(
                f"{counted(len(rows[0]), 'number')} cannot make a square board. Split the rows "
                "with /, as in '1 2 3/4 5 0'."
            )
        rows = list(map(list, in_rows(rows[0], side)))
    lengths = [len(row) for row in rows]
    usual = max(lengths[:MAX_SIDE], key=lengths[:MAX_SIDE].count)
    for number, length in enumerate(lengths, 1):
        if length != usual:
            raise InputError(
                f"Row {number} has {counted(length, 'number')}, and row "
                f"{lengths.index(usual) + 1} has {usual}. Make the rows equal, with 0 or _ for "
                "the blank."
            )
    check_size(len(rows), usual)
    check_tiles(flat(rows))
    return tuple(map(tuple, rows))


def rows_in_text(text: str, notes: Notes | None = None) -> list[list[int]]:
    notes = notes or Notes()
    lines = text.splitlines()
    if "#" in text or "//" in text:
        lines = without_comments(lines, notes)
    lines = without_rulers(lines)
    while len(lines) > 2 and "[" not in lines[0] and is_title(lines[0]) and not may_be_row(lines):
        notes.add("Left out {} title line(s) at the top", lines.pop(0))
    size = len(lines) > 1 and re.fullmatch(r"\W*([0-9]+)(?:[ ,;\tx×X]+([0-9]+))?\W*", lines[0])
    if size and (
        rows := rows_of_size(lines[1:], int(size[1][:9]), int((size[2] or "0")[:9]), notes)
    ):
        notes.add("Read {} line as the size", lines[0])
        return rows
    return tiles_in(lines, notes)


def without_rulers(lines: list[str]) -> list[str]:
    """A line of just a mark, such as -, is a ruler, unless no other line has the blank."""
    worded = [line for line in lines if re.search(r"\w", line)]
    if len(worded) == len(lines) or has_blank(worded):
        return worded
    return [line for line in lines if re.search(r"\w", line) or line.strip() in BLANKS]


def has_blank(lines: list[str]) -> bool:
    """A # does not count, since it may start a comment."""
    rows = tokens_in("/".join(line for line in lines if not is_title(line)))
    return any(token != "#" and is_blank_token(token) for row in rows for token in row)


def without_comments(lines: list[str], notes: Notes) -> list[str]:
    """Among tiles, // ends a row, and # is the blank of a board that has no other."""
    kept = [before_comment(line, ("//", "#")) for line in lines]
    if has_blank(kept):
        kept = [before_comment(line, ("//",)) for line in lines]
    for line, start in zip(lines, kept, strict=True):
        notes.add("Left out {} comment(s)", line[len(start) :], int(start != line))
    return kept


def before_comment(line: str, among_tiles: tuple[str, ...]) -> str:
    for part in re.finditer(r"(#+|//)((?:(?!#|//).)*)", line):
        mark, after = part.groups()
        tokens = after.replace("/", " ").translate(PUNCTUATION).split()
        if (
            mark not in among_tiles
            or not all(re.fullmatch(f"{NUMBER}|[0-9_]+", t) or is_blank_token(t) for t in tokens)
            or (mark == "//" and not re.search("[0-9_]", after))
        ):
            return line[: part.start()]
    return line


def is_blank_token(token: str) -> bool:
    return token.lower() in BLANKS or bool(re.fullmatch(ZERO, token))


def is_title(line: str) -> bool:
    """A line with no digit, or with words and hardly a number. A row with one bad cell is not."""
    numbers = re.findall(r"(?<![\w./-])\d+(?![\w/-])", line)
    words = [word for word in re.findall(r"[^\W\d_]+", line) if word.lower() not in BLANKS]
    return bool(words) and (
        not re.search(r"\d", line) or (len(numbers) < 2 and len(max(words, key=len)) > 1)
    )


def may_be_row(lines: list[str]) -> bool:
    """Whether the first line has a number among as many items as the last has."""
    first, last = (line.translate(PUNCTUATION).split() for line in (lines[0], lines[-1]))
    return len(first) == len(last) and any(re.fullmatch(NUMBER, item) for item in first)


def rows_of_size(lines: list[str], one: int, other: int, notes: Notes) -> list[list[int]] | None:
    """The rows, if these lines are a whole board of that size: a side, rows and columns, or the
    number of tiles. The line above them then cannot be a row, since it would repeat a tile."""
    try:
        rows = tiles_in(lines, own := Notes())
        if other and (len(rows) == 1 or len(rows[0]) == 1) and one * other == len(flat(rows)):
            rows = list(map(list, in_rows(flat(rows), other)))
        board = board_of_rows(rows)
    except (InputError, IndexError):
        return None
    sides, cells = {len(board), len(board[0])}, len(flat(board))
    if sides != {one, other or one} and (other or one not in (cells, cells - 1)):
        return None
    notes.update(own)
    return list(map(list, board))


def tiles_in(lines: list[str], notes: Notes) -> list[list[int]]:
    rows = tokens_in("/".join(lines))
    tokens = [token for row in rows for token in row]
    if "0" not in tokens and not any(re.fullmatch(ZERO, t) for t in tokens):
        spelt = [token for token in tokens if token.lower() in BLANKS]
        marked, empty_cells = re.subn(EMPTY_CELL, "_", "\n".join(lines))
        if len(spelt) == 1:
            notes.add("Read {} mark(s) as the blank", spelt[0])
            rows = [["_" if token == spelt[0] else token for token in row] for row in rows]
        elif empty_cells == 1 and lines and not spelt:
            notes.add(
                "Read {} empty cell(s) as the blank",
                next(m for m in marked.split("\n") if "_" in m),
            )
            rows = tokens_in(marked.replace("\n", "/"))
        elif not spelt and len(rows) == len(lines):
            fill_gap(rows, lines, notes)
    tiles = [[tile_in(token) for token in row] for row in rows]
    cells = sum(map(len, tiles))
    # A single row of another length, or a bare run of digits, may simply lack its blank.
    is_whole = len(tiles) > 1 or (isqrt(cells) ** 2 == cells and not "".join(lines).isdigit())
    if (
        cells > 3
        and is_whole
        and len(set(map(len, tiles))) == 1
        and sorted(flat(tiles)) == list(range(1, cells + 1))
    ):
        notes.add("Read {} tile, the highest, as the blank", cells)
        return [[tile % cells for tile in row] for row in tiles]
    return tiles


def fill_gap(rows: list[list[str]], lines: list[str], notes: Notes) -> None:
    """Puts the blank where one row leaves a gap in columns that line up."""
    for edge in (re.Match.end, re.Match.start):
        edges = [[edge(found) for found in re.finditer(r"[0-9]+", line)] for line in lines]
        full = max(edges, key=len, default=[])
        short = [number for number, own in enumerate(edges) if own != full]
        gaps = [place for place, at in enumerate(full) if short and at not in edges[short[0]]]
        # A row that only ends early may have lost a number anywhere.
        if len(short) == len(gaps) == 1 and len(rows[short[0]]) + 1 == len(full):
            if gaps[0] + 1 < len(full) or short[0] + 1 == len(rows) or "  " in lines[short[0]]:
                rows[short[0]].insert(gaps[0], "_")
                notes.add("Read {} gap as the blank", lines[short[0]])
            return


def tokens_in(text: str) -> list[list[str]]:
    if "[" in text or "(" in text:
        # In a pasted list, or numpy's print of one, only the brackets end rows.
        text = re.sub(r"^[^\[(]*\(?(?=\[)|dtype=\w+", "", text)
        text = re.sub(r"[\])]", "/", text.replace("/", " ") if text.count("[") > 1 else text)
    elif "/" not in text and re.search(r"\w[ ,\t]+\w", text):
        text = text.replace(";", "/")
    rows = [row for part in text.split("/") if (row := part.translate(PUNCTUATION).split())]
    if all(len(row) == 1 for row in rows) and sum(len(row[0]) for row in rows) <= 10:
        return [row if row[0] in BLANKS else list(row[0]) for row in rows]  # digits run together
    return rows


def tile_in(token: str) -> int:
    if not token.strip("_"):
        return 0
    if not re.fullmatch(NUMBER, token) or float(token) % 1:
        raise InputError(f"{quoted(token)} is not a tile. Use numbers, and 0 or _ for the blank.")
    return int(float(token))


def rows_in_lists(source: Any, star: int = 0) -> list[list[int]]:
    source = source.to_numpy() if hasattr(source, "to_numpy") else source  # not its column names
    source = source.tolist() if hasattr(source, "tolist") else source
    if not hasattr(source, "__iter__"):
        raise InputError(f"{quoted(source)} is not a board. Give text, nested lists or an array.")
    rows = [
        row if hasattr(row, "__iter__") and not isinstance(row, str) else [row] for row in source
    ]
    tiles = [[(star if t == "*" else 0) if is_blank(t) else t for t in row] for row in rows]
    numbers = [tile for row in tiles for tile in row if isinstance(tile, int | float)]
    if 0 not in numbers and numbers.count(-1) == 1:
        tiles = [[0 if isinstance(t, int | float) and t == -1 else t for t in row] for row in tiles]
    return [[whole_number("A tile", tile) for tile in row] for row in tiles]


def is_blank(tile: object) -> bool:
    if isinstance(tile, str):
        return tile.strip("_ ").lower() in ("", *BLANKS)
    return tile is None or (isinstance(tile, float) and tile != tile)


def check_size(rows: int, columns: int) -> None:
    if not (2 <= rows <= MAX_SIDE and 2 <= columns <= MAX_SIDE):
        raise InputError(f"The board is {rows}x{columns}. Give one with sides of 2 to {MAX_SIDE}.")


def check_tiles(tiles: list[int]) -> None:
    ordered = sorted(tiles)
    if ordered == list(range(len(tiles))):
        return
    faults = {
        "repeated": {a for a, b in pairwise(ordered) if a == b},
        "too large": {tile for tile in tiles if tile >= len(tiles)},
        "missing": set(range(len(tiles))) - set(tiles),
    }
    named = [
        f"{listed(sorted(found)[:5], 'and')} {'is' if len(found) == 1 else 'are'} {fault}"
        for fault, found in faults.items()
        if found
    ]
    raise InputError(
        f"On this board {listed(named, 'and')}. Use each of 1 to {len(tiles) - 1} once, and 0 or "
        "_ for the blank."
    )


def goal_from(source: Any, rows: int, columns: int, notes: Notes | None = None) -> Goal:
    name = source.strip().lower() if isinstance(source, str) else None
    if name in GOALS:
        return Goal(named_goal(name, rows, columns))
    if name in PARTIAL_GOALS:
        return partial_goal(name, rows, columns)
    if name is not None and not re.search(r"[\d*]", name):
        raise InputError(
            f"Unknown goal {quoted(source)}.{suggestion(name, GOAL_NAMES)} "
            f"Give a board, or {listed(GOAL_NAMES)}."
        )
    goal = drawn_goal(source, notes)
    if (size := (len(goal.board), len(goal.board[0]))) != (rows, columns):
        raise InputError(
            f"The goal is {size[0]}x{size[1]}, but the board is {rows}x{columns}. Give a goal of "
            "the same size."
        )
    return goal


def drawn_goal(source: Any, notes: Notes | None = None) -> Goal:
    """Reads a board in which * means any tile. A lone * is the blank, if there is no other."""
    if not isinstance(source, str):
        return goal_of_rows(rows_in_lists(source, star=STAR))
    spaced = " ".join(source.strip()) if re.fullmatch(RUN_TOGETHER, source) else source
    readings = [source]
    if "*" in source and source.strip() != "*":
        # Stars may also decorate a title, and a board's reader drops a row of them as a ruler.
        readings.insert(source.count("*") == 1, spaced.replace("*", f" {STAR} "))
    errors = []
    for text in readings:
        try:
            own = Notes()
            goal = (
                Goal(board_from(text, own))
                if text is source
                else goal_of_rows(rows_in_text(text, own))
            )
        except InputError as error:
            errors.append(error)
        else:
            (notes or Notes()).update(own)
            return goal
    raise errors[0]


def goal_of_rows(rows: list[list[int]]) -> Goal:
    named = {tile for row in rows for tile in row}
    stars = [cell for cell, tile in enumerate(flat(rows)) if tile == STAR]
    unnamed = [tile for tile in [*range(1, len(flat(rows))), 0] if tile not in named]
    others = iter(unnamed[-len(stars) :])  # The last * is the blank, even if a tile is missing too.
    board = board_of_rows([[next(others) if t == STAR else t for t in row] for row in rows])
    if len(stars) < 2:
        return Goal(board)
    return Goal(board, tuple(ANY if t == STAR else cell for cell, t in enumerate(flat(rows))))
