"""The goal `score`, the `blast` set, and the networks that judge boards."""

import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fewest
from fewest.blocks.pieces import Position, pieces_from
from fewest.blocks.tray import lookahead
from fewest.blocks.tray.games import GAMES, deal_of, sample_trays
from fewest.blocks.tray.judgement import judge_by_features, judge_for

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.dealt)


def shapes_of(name):
    return [shape for piece in pieces_from(name) for shape in piece.shapes]


def cells_of(rows, top=0, left=0):
    return {
        (top + r, left + c) for r, row in enumerate(rows) for c, m in enumerate(row) if m == "#"
    }


def lines_of(side, boxes):
    keys = [lambda r, c: r, lambda r, c: c] + [lambda r, c: r // 3 * 3 + c // 3] * boxes
    cells = list(np.ndindex(side, side))
    return [{cell for cell in cells if key(*cell) == n} for key in keys for n in range(side)]


def places_of(shape, filled, side):
    corners = np.ndindex(max(side + 1 - len(shape), 0), max(side + 1 - len(shape[0]), 0))
    return [cells for corner in corners if not (cells := cells_of(shape, *corner)) & filled]


def placed(filled, cells, side, combo):
    """The cells that are left, the points and the combo."""
    full = [line for line in lines_of(side, False) if line <= filled | cells]
    left, n = (filled | cells).difference(*full), len(full)
    bonus = (combo + 1) * (10 if n == 1 else 10 * n * (n - 1)) + 300 * (not left)
    return left, len(cells) + bonus * (n > 0), combo + (n > 0)


def can_clear(filled, shapes, side, has_cleared=False):
    return (has_cleared and not shapes) or any(
        can_clear(left, shapes[:at] + shapes[at + 1 :], side, has_cleared or combo > 0)
        for at, shape in enumerate(shapes)
        for cells in places_of(shape, filled, side)
        for left, _, combo in [placed(filled, cells, side, 0)]
    )


def test_the_blast_set():
    diagonals = {("#.", ".#"), (".#", "#."), ("#..", ".#.", "..#"), ("..#", ".#.", "#..")}
    assert sorted(shapes_of("blast")) == sorted([*shapes_of("full"), *diagonals])
    assert len(shapes_of("blast")) == 41


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([4, 5, 8]), st.sampled_from([0, 3, 900]))
def test_points_follow_the_plain_rules(seed, side, combo):
    rows = fewest.Blocks.random(side, side, diamonds=0, seed=seed).start.rows
    tray = random.Random(seed).choices(shapes_of("blast"), k=3)
    result = fewest.solve(fewest.Blocks(rows, pieces=tray, goal="score", combo=combo))
    told = pickle.loads(pickle.dumps(result)).to_dict()
    assert result.status == fewest.solve(fewest.Blocks(rows, pieces=tray)).status
    if result.status == "unsolvable":
        assert (told["points"], told["combo"]) == (None, None)
        return
    filled, total, now = cells_of(rows), 0, combo
    for _, shape, top, left in result.moves:
        assert cells_of(shape, top, left) in places_of(shape, filled, side)
        filled, points, now = placed(filled, cells_of(shape, top, left), side, now)
        total += points
    assert (told["points"], told["combo"]) == (total, now if now > combo else 0)
    assert (result.cost, result.optimal) == (len(filled), False)
    if combo == 900 and side < 8:
        assert (now > combo) == can_clear(cells_of(rows), tray, side)


def test_two_lines_and_an_empty_board():
    level = fewest.Blocks("xx../xx../..../....", pieces="xx/xx", goal="score", combo=4)
    told = fewest.solve(level).to_dict()
    assert (told["points"], told["combo"]) == (4 + 5 * 20 + 300, 5)
    assert "points" not in fewest.solve(fewest.Blocks("..", pieces="x")).to_dict()


def test_a_level_has_a_combo(tmp_path):
    (path := tmp_path / "level.toml").write_text('board = "x./.."\ngoal = "score"\ncombo = 7')
    assert repr(fewest.Blocks.read(path)).endswith("goal='score', combo=7)")
    assert repr(fewest.Blocks.read(path, combo=2)).endswith("goal='score', combo=2)")
    assert repr(fewest.Blocks.read(path, goal="tray")).endswith("goal='tray')")


@pytest.mark.parametrize(
    "wrong", [{"combo": -1}, {"combo": 10**10}, {"combo": 1, "goal": "tray"}, {"lines": "stay"}]
)
def test_a_combo_that_makes_no_sense(wrong):
    with pytest.raises(fewest.InputError, match=next(iter(wrong))):
        fewest.Blocks("..", **{"goal": "score"} | wrong)


def plain_risk(game, rows):
    """The network's part of the risk, from its file and the plain rules."""
    side, filled, lines = game.side, cells_of(rows), lines_of(game.side, game.boxes)
    places = [places_of(shape, filled, side) for shape in shapes_of(game.dealt)]
    holes = [line - filled for line in lines if 0 < len(line - filled) < 5]
    features = judge_by_features(side, side, game.boxes, game.dealt).features(Position(rows, ()))
    inputs = np.array(
        [0.1 * feature for feature in features]
        + [len(line & filled) == count for line in lines for count in range(10)]
        + [3 / (3 + len(own)) for own in places]
        + [any(hole <= cells for cells in own for hole in holes) for own in places]
        + [cell in filled for cell in np.ndindex(side, side)]
    )
    parts = np.split(np.fromfile(game.network_file, "<f4"), np.cumsum([10, 1, 32, 32, 4096, 128]))
    first = np.maximum(inputs @ parts[6].reshape(-1, 128) + parts[5], 0)
    return np.maximum(first @ parts[4].reshape(-1, 32) + parts[3], 0) @ parts[2] + parts[1][0]


@each_game
@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.floats(0, 0.7))
def test_the_compiled_network_is_the_plain_one(game, seed, share):
    board = game.side, game.side, game.boxes
    rows = fewest.Blocks.random(*board[:2], diamonds=0, filled=share, seed=seed).start.rows
    cells, risks = np.array([[mark == "#" for mark in "".join(rows)]], "u1"), np.zeros((2, 1), "f")
    judge_for(*board, game).write_risks(cells, risks[0])
    judge_by_features(*board, game.dealt).write_risks(cells, risks[1])
    assert risks[0, 0] - risks[1, 0] == pytest.approx(plain_risk(game, rows), abs=1e-3)


@each_game
def test_the_weights_of_sample_trays_undo_their_bias(game):
    shapes, real, _ = deal_of(game)
    size = lambda piece: "".join(piece.shapes[0]).count("#")  # noqa: E731
    trays = sample_trays(game, 1500, random.Random(1))
    sizes = [sum(map(size, rules.pieces)) for rules, _ in trays]
    expected = 3 * np.dot(real, list(map(size, shapes)))
    assert np.average(sizes, weights=[w for _, w in trays]) == pytest.approx(expected, rel=0.07)


def test_looking_ahead_sees_a_dead_end():
    game = GAMES[0]
    judge = judge_for(8, 8, False, game)
    assert lookahead.danger_ahead(game, judge, ("#.#.#.#.", ".#.#.#.#") * 4) > 0.9
    assert lookahead.danger_ahead(game, judge, ("." * 8,) * 8) < 0.01
