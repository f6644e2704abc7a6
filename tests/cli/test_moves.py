"""What players of sliding tiles use: move strings, --after, --check and --all."""

import re

import pytest
from oracles import slides, tile_distances

import fewest


def naive_solutions(board, distances):
    if not distances[board]:
        return [""]
    return [
        direction[0].upper() + rest
        for (_, direction), after in slides(board)
        if distances[after] < distances[board]
        for rest in naive_solutions(after, distances)
    ]


def spelt_out(moves):
    return re.sub(r"(\D)(\d+)", lambda run: run[1] * int(run[2]), moves)


@pytest.mark.parametrize("goal", ["1 2 3 4/5 6 7 0", "3 0/1 5/2 4"])
def test_all_gives_every_shortest_solution(run, goal):
    distances = tile_distances(fewest.Tiles(goal, goal=goal).goal)
    for board in list(distances)[:: -len(distances) // 40]:
        text = "/".join(" ".join(map(str, row)) for row in board)
        [row] = run("tiles", text, "--goal", goal, "--all", "--json").json
        expected = naive_solutions(board, distances)
        assert sorted(map(spelt_out, row["solutions"])) == sorted(expected)
        assert row["count"] == len(expected)


def test_all_counts_more_than_it_prints_and_loses_none_to_tables_or_threads(run, monkeypatch):
    plain = run("tiles", "8 6 7/2 5 4/3 0 1", "--all", "--max-solutions", 3)
    assert (len(plain.out.split()), plain.err[:21]) == (3, "40 shortest solutions")
    monkeypatch.setattr("fewest.tiles.optimal.prover.TABLES_FROM", 0)
    monkeypatch.setattr("fewest.tiles.optimal.prover.THREADS_FROM", 0)
    assert run("tiles", "8 6 7/2 5 4/3 0 1", "--all", "--max-solutions", 3, "--jobs", 3) == plain
    assert run("tiles", "2 1/3 0", "--all", "--json").json[0]["count"] == 0
    assert run("tiles", "2x2", "--all", "--json").json[0]["solutions"] == [""]


@pytest.mark.parametrize("scramble", ["R3D2L", "RRRDDL", "r3 d2 l", "R, R2, D2, L"])
def test_a_scramble_is_undone(run, scramble):
    assert run("tiles", "4x4", "--after", scramble, "--compact").out == "RU2L3\n"


@pytest.mark.parametrize(
    ("moves", "status", "verdict"),
    [
        ("LU", 0, (True, None, 2, 2)),
        ("LRLU", 0, (True, None, 4, 2)),
        ("L", 1, (False, None, 1, None)),
        ("", 1, (False, None, 0, None)),
        ("U R3", 1, (False, 3, 4, None)),
    ],
)
def test_check(run, moves, status, verdict):
    done = run("tiles", "123405786", "--check", moves, "--json")
    assert tuple(map(done.json[0].get, ("legal", "step", "depth", "shortest"))) == verdict
    assert done.status == status


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        (
            "D R4",
            "Move 5 of --after is illegal: 'R4', at character 3: only 3 tiles can slide right",
        ),
        ("DX", "'X', at character 2, is not a move"),
        ("D0", "at character 1, is not a move"),
        ("D99999999999", "is not a move"),
    ],
)
def test_a_bad_move_is_named_with_its_place(run, moves, said):
    done = run("tiles", "4x4", "--after", moves)
    assert (done.status, said in done.err) == (2, True)


def test_a_file_outranks_a_size_and_an_x_may_be_the_blank(run, tmp_path):
    (tmp_path / "2x2").write_text("1 2\n0 3\n")
    assert run("tiles", "2x2", "--compact").out == run("tiles", "12x3", "--compact").out == "L\n"


def test_the_printed_moves_can_be_checked_and_a_wrong_tile_is_named(run, tmp_path):
    (tmp_path / "moves.txt").write_text(run("tiles", "867254301").out)
    assert "as short as can be" in run("tiles", "867254301", "--check", tmp_path / "moves.txt").out
    wrong = run("tiles", "123405786", "--check", "1. slide 5 left, slide 8 up")
    assert (wrong.status, "at step 2" in wrong.out, "only tile 6" in wrong.out) == (1, True, True)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["tiles", "4x4", "--after", "R3", "D2"], "in quotes"),
        (["tiles", "4x4", "--check", "R", "U2", "L3"], "in quotes"),
        (["tiles", "123405786", "--check", "missing.txt"], "no file 'missing.txt'"),
        (["ladder", "--check", "cat cot cog"], "--check -"),
        (["ladder", "--random", "--target", "zebra"], "to 'zebra'"),
    ],
)
def test_a_slip_with_moves_is_named(run, arguments, advice):
    outcome = run(*arguments)
    assert (outcome.status, advice in outcome.err) == (2, True)
