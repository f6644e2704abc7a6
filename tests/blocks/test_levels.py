import pickle

import numpy
import pytest

import fewest

LEVEL = '''\
board = """
##*..
.....
..o..
"""
lines = "stay"

[[piece]]
shape = "###"
rotate = true
cost = [1, 2.5]
count = 2
'''
ROWS = ("##*..", ".....", "..o..")


def read(tmp_path, text):
    (tmp_path / "level.toml").write_bytes(text.encode())
    return fewest.Blocks.read(tmp_path / "level.toml")


@pytest.mark.parametrize(
    "text",
    [
        LEVEL,
        "\ufeff" + LEVEL.replace("\n", "\r\n"),
        LEVEL.replace('lines = "stay', 'Lines = "Stay'),
    ],
)
def test_a_level_file(tmp_path, text):
    assert repr(read(tmp_path, text)) == (
        "Blocks('##*../...../..o..', pieces='xxx:rotate:cost=1+2.5:count=2', lines='stay', "
        "goal='diamonds')"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lines", "line", "'line' in .*level.toml.*Did you mean 'lines'"),
        ("rotate", "rotat", "'rotat' in piece 1"),
        ("count = 2", "goal = 'tray'", "Move it above"),
        (".....\n", "....\n", "Row 2 of the board has 4 cells"),
        ("..o..", "..o.?", r"Row 3, column 5 of the board is '\?'"),
        ("[1, 2.5]", "[1, 2, 3]", "piece 1.*2 orientations"),
        ("[1, 2.5]", "0", "A cost must"),
        ("[1, 2.5]", "nan", "A cost must"),
        ("count = 2", "count = -1", "count"),
        ('"stay"', "stay", "not a TOML level"),
        ('"stay"', '"stays"', "vanish and stay"),
        ('"###"', '"..."', "no filled cell"),
        ("board", "#board", "TOML"),
        ("..o..", "\n..o..\n.....", "into 2 boards"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, old, new, message):
    with pytest.raises(fewest.InputError, match=message):
        read(tmp_path, LEVEL.replace(old, new))


def test_boards_as_people_give_them():
    blocks = numpy.array([[1, 1, 1, 0, 0], [0] * 5, [0] * 5])
    diamonds = [[0, 0, 1, 0, 0], [0] * 5, [0, 0, 1, 0, 0]]
    assert fewest.Blocks(blocks, diamonds=diamonds).start.rows == ROWS
    assert fewest.Blocks("x X * . ./. . . . .\n\n. . O . .").start.rows == ROWS


def test_boards_of_up_to_128_cells():
    assert fewest.solve(fewest.Blocks("." * 127 + "o")).depth == 1
    with pytest.raises(fewest.InputError, match="128 cells"):
        fewest.Blocks(["." * 13] * 10)


@pytest.mark.parametrize(("name", "count"), [("default", 3), ("tetrominoes", 19), ("full", 37)])
def test_the_named_sets(name, count):
    shapes = [shape for piece in fewest.Blocks("o", pieces=name).pieces for shape in piece.shapes]
    assert len(shapes) == len(set(shapes)) == count


def test_pieces_turn_clockwise():
    assert fewest.Piece("x./xx", rotate=True).shapes[1] == ("##", "#.")


def test_a_random_level_is_repeatable_and_picklable():
    level = fewest.Blocks.random(8, 8, diamonds=5, seed=1)
    assert [sum(row.count(mark) for row in level.start.rows) for mark in "*#"] == [5, 16]
    assert repr(pickle.loads(pickle.dumps(level))) == repr(
        fewest.Blocks.random(8, 8, diamonds=5, seed=1)
    )


def test_spaces_may_pad_a_shape_and_are_never_taken_for_its_gaps():
    for square in ("xx / xx", "  xx\n  xx\n", "11/11"):
        assert fewest.Piece(square) == fewest.Piece("xx/xx")
    with pytest.warns(UserWarning, match="read as '##/##'"):
        assert fewest.Piece("x x/x x") == fewest.Piece("xx/xx")
    for pieces in ("xx/ xx", " xx/xx ", [fewest.Piece("x"), "x, xx/xx "]):
        with pytest.raises(fewest.InputError, match="empty cell"):
            fewest.Blocks("...", pieces=pieces)
    assert len(fewest.Blocks("...", pieces="x, xx/xx, x/x").pieces) == 3


def test_tables_of_pieces_under_the_plural_are_named(tmp_path):
    (tmp_path / "level.toml").write_text('board = "x*.."\n[[pieces]]\nshape = "##"\n')
    with pytest.raises(fewest.InputError, match=r"Start each with \[\[piece\]\]"):
        fewest.Blocks.read(tmp_path / "level.toml")
