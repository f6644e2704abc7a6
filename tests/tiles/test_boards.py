from itertools import permutations

import numpy
import pandas
import pytest
from oracles import tile_distances

import fewest
from fewest.tiles.board import in_rows, is_solvable

BOARD = ((8, 6, 7), (2, 5, 4), (3, 0, 1))


@pytest.mark.parametrize(
    "form",
    [
        "8 6 7/2 5 4/3 0 1",
        "8,6,7,2,5,4,3,_,1",
        "867254301",
        "867/254/3_1",
        "8 6 7; 2 5 4; 3 0 1",
        "8;6;7\r\n2;5;4\r\n;;\r\n3;0;1\r\n",
        "Puzzle 12\n\n8\t6\t7\n2\t5\t4\n3\t0\t1\n",
        'a,b,c\n"8","6","7"\n2.0,5.0,4.0\n3,0,1',
        "+---+\n| 8 | 6 | 7 |\n+---+\n| 2 | 5 | 4 |\n| 3 | _ | 1 |",
        "8\n6\n7\n2\n5\n4\n3\n0\n1",
        "[[8, 6, 7],\n [2, 5,\n 4], [3, 0, 1]]",
        "board = [8, 6, 7, 2, 5, 4, 3, 0, 1]",
        "3 3\n8 6 7 2 5 4 3 0 1",
        "3x3\n8 6 7  // top\n2 5 4\n3 0 1",
        "# from the course\n8\n8 6 7\n2 5 4\n3 x 1",
        "8672543.1",
        "8 6 7/2 5 4/3 -1 1",
        "8 6 7\n--\n2 5 4\n3 -- 1",
        "8 6 7\n2 5 4\n3 # 1",
        "8672543#1",
        "8 6 7\n-\n2 5 4\n-\n3 0 1",
        "8\n6\n7\n2\n5\n4\n3\n--\n1",
        "# 8-puzzle, blank 0\n8,6,7\n2,5,4\n3,#,1 # last row",
        "8 6 7 # 1\n2 5 4 # 2\n3 0 1 # 3",
        "8 6 7 // 1st row\n2 5 4// 2 of 3\n3 0 1 // blank",
        "// 3x3\n8 6 7 // 2 5 4 // 3 0 1",
        "8 6 7 // 2 5 4 // 3 x 1",
        [[8, 6, 7], [2, 5, 4], [3, -1, 1]],
        "8,6,7\n2,5,4\n3,,1",
        '[[8, 6, 7], [2, 5, 4], [3, " ", 1]]',
        "[8, 6, 7, 2, 5, 4, 3, null, 1]",
        [[8, 6, 7], [2, 5, 4], [3, None, 1]],
        pandas.DataFrame(BOARD),
        str(BOARD),
        str(numpy.array(BOARD)),
        repr(numpy.array(BOARD, numpy.int8)),
        BOARD,
        [8, 6, 7, 2, 5, 4, 3, 0, 1],
        numpy.array(BOARD),
        numpy.array(BOARD, float),
    ],
    ids=repr,
)
def test_a_board_as_people_write_it(form):
    assert fewest.Tiles(form).start == BOARD


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ("1 2 3/4 5 5/7 8 0", "5 is repeated and 6 is missing"),
        ("1 2 3/4 5 6/7 8 10", "10 is too large and 0 is missing"),
        ("1 2 3/4 5/6 7 0", "Row 2 has 2 numbers"),
        ("1 2 3 4 5 0", "Split the rows"),
        ("1 2/0 x", "'x' is not a tile"),
        ("1 x/3 x", "'x' is not a tile"),
        ("4\n1 2 3\n4 5 6\n7 0 8", "Row 1 has 1 number"),
        ("NaN,2,3\n4,0,5\n7,8,6", "'NaN' is not a tile"),
        ("1 2/0 -1", "'-1' is not a tile"),
        ("1 2 3\n4 5 6\n7 # 7", "7 is repeated"),
        ("", "empty"),
        ([[1, 2], [3, 0.5]], "whole number"),
        (5, "not a board"),
        (list(range(41 * 41)), "sides of 2 to 40"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_board_is_told_what_is_wrong(form, message):
    with pytest.raises(fewest.InputError, match=message):
        fewest.Tiles(form)


def test_the_named_goals():
    assert fewest.Tiles(BOARD, goal="spiral").goal == ((1, 2, 3), (8, 0, 4), (7, 6, 5))
    assert fewest.Tiles("1 2 3/4 5 0", goal="spiral").goal == ((1, 2, 3), (0, 5, 4))
    assert fewest.Tiles(BOARD, goal="blank-first").goal == ((0, 1, 2), (3, 4, 5), (6, 7, 8))


@pytest.mark.parametrize(
    "goal", [((1, 2), (3, 0)), ((3, 0, 1), (5, 4, 2)), ((1, 2), (0, 5), (4, 3))]
)
def test_parity_says_exactly_which_boards_reach_a_goal(goal):
    for tiles in permutations(range(len(goal) * len(goal[0]))):
        board = in_rows(tiles, len(goal[0]))
        assert is_solvable(board, goal) == (board in tile_distances(goal))


def test_an_unsolvable_board_is_told_which_goal_it_reaches():
    result = fewest.solve(fewest.Tiles("1 2 8/4 5 6/7 3 0"))
    assert (result.status, result.expanded) == ("unsolvable", 0)
    assert 'goal="spiral"' in result.reason


@pytest.mark.parametrize(("size", "depth"), [((3, 3), 0), ((3, 3), 31), ((3, 4), 30), ((6, 6), 20)])
def test_a_random_board_has_exactly_the_depth(size, depth):
    board = fewest.Tiles.random(*size, depth=depth, seed=1)
    assert fewest.solve(board).depth == depth
    assert fewest.Tiles.random(*size, depth=depth, seed=numpy.int64(1)).start == board.start


def test_a_depth_that_cannot_be_had_is_refused():
    with pytest.raises(fewest.InputError, match="31 or fewer"):
        fewest.Tiles.random(3, 3, depth=32)
    with pytest.raises(fewest.InputError, match="64 at most"):
        fewest.Tiles.random(4, 4, depth=80)


def test_a_board_as_numpy_saves_it(tmp_path):
    board = fewest.Tiles.random(4, 4, seed=1).start
    numpy.savetxt(tmp_path / "board", board)
    assert fewest.Tiles((tmp_path / "board").read_text()).start == board


def test_a_size_line_gives_a_flat_board_its_rows():
    assert fewest.Tiles("2 3\n1 2 3 4 5 0").start == ((1, 2, 3), (4, 5, 0))
    assert fewest.Tiles("3 2\n1 0").start == ((3, 2), (1, 0))


def test_a_hash_for_the_blank_does_not_cut_the_board_short():
    assert fewest.Tiles("1,2,3,#,4,5,6,7,8").start == ((1, 2, 3), (0, 4, 5), (6, 7, 8))


def test_an_unsolvable_board_is_not_advised_to_be_quick():
    result = fewest.solve(fewest.Tiles("128456730"), algorithm="bfs", max_expanded=5)
    assert ("quick" in result.reason, "unsolvable" in result.reason) == (False, True)
