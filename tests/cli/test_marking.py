"""For a teacher or a game maker: many answers in one run, and sets of puzzles."""

import csv
from pathlib import Path

import pytest

import fewest

BOARD = "1 2 3/5 0 6/4 7 8"


@pytest.mark.parametrize(
    "moves",
    [
        "right, up, left, left",
        "Right Up Left Left",
        "5 4 7 8",
        "[5, 4, 7, 8]",
        "5 right, 4 up, 7 left, 8 left",
    ],
)
def test_moves_as_people_write_them(run, moves):
    assert run("tiles", BOARD, "--check", moves).out.startswith("Legal, and as short")


def test_a_tile_that_cannot_move(run):
    assert "not beside the blank" in run("tiles", BOARD, "--check", "5 8").out
    assert "'rihgt,', at character 1" in run("tiles", BOARD, "--check", "rihgt, up").err


@pytest.mark.parametrize("form", ["apart", "answers", "together", "table"])
def test_a_batch_of_answers_for_tiles(run, form):
    answers = ["RUL2", "RLRUL2", "RU", "what"]
    Path("boards").write_text(f"{BOARD}\n" * 4)
    lines = {"together": f"{BOARD} --check {{}}\n", "table": f'"{BOARD}",{{}}\n'}.get(form, "{}\n")
    Path("answers").write_text("".join(map(lines.format, answers)))
    flags = {
        "apart": ["--batch", "boards", "--check", "answers"],
        "answers": [BOARD, "--batch", "answers", "--check"],
    }.get(form, ["--check", "--batch", "answers"])
    done = run("tiles", *flags, "--json")
    marks = [(row["line"], row.get("legal"), row.get("depth")) for row in done.json]
    assert (done.status, marks) == (2, [(1, True, 4), (2, True, 6), (3, False, 2), (4, None, None)])


def test_a_batch_of_ladders(run):
    Path("answers").write_text("cat cot dot dog\ncat cut cot cog dog\ncat dog\n")
    done = run("ladder", "cat", "dog", "--batch", "answers", "--check")
    assert (done.status, done.out.count("\n")) == (1, 3)
    assert done.err.endswith("1 shortest, 1 longer, 1 wrong.\n")


def test_a_set_of_distinct_puzzles_as_csv(run):
    flags = "--random", "--count", 300, "--length", 3, "--depth", 3, "--seed", 1, "--distinct"
    assert "room for only" in run("ladder", *flags, "-o", "set.csv").err
    assert not Path("set.csv").exists()
    assert run("ladder", *flags, "--count", 80, "-o", "set.csv").status == 0
    rows = list(csv.DictReader(Path("set.csv").read_text().splitlines()))
    assert len({row[end] for row in rows for end in ("start", "end")}) == 160
    assert {(row["moves"], len(row["ladder"].split())) for row in rows} == {("3", 4)}
    Path("mine.csv").write_text("word\n")
    assert run("ladder", "--random", "-o", "mine.csv").status == 2
    ladders = fewest.Ladder.sample(200, "small", depth=4, seed=1, distinct=True)
    assert len({word for each in ladders for word in (each.start, each.goal)}) == 400


def test_clean_says_that_it_knows_only_english(run):
    Path("mots.txt").write_text("chat\nchut\n")
    assert "only English" in run("ladder", "chat", "chut", "--dict", "mots.txt", "--clean").err


def test_one_failing_heuristic_does_not_stop_a_comparison(run):
    Path("mine.py").write_text("def h(board):\n    return 1 / 0\n")
    flags = "compare", "tiles", BOARD, "--algorithms", "astar:mine.py:h,bfs"
    done = run(*flags, "--json")
    assert [row["status"] for row in done.json] == ["error", "solved"]
    assert (done.status, "ZeroDivisionError" in done.json[0]["error"]) == (2, True)
    for more in ([], ["--random", "3x3", "--depth", "4,6"]):
        table = run(
            *flags[:2], *(more or [BOARD]), *flags[3:], "-o", "runs.csv", "--plot", "runs.png"
        )
        assert (table.status, "bfs" in table.out, Path("runs.png").exists()) == (2, True, True)
    with pytest.raises(ZeroDivisionError):
        fewest.compare(
            [fewest.Tiles(BOARD)], algorithms=[{"algorithm": "astar", "heuristic": lambda _: 1 / 0}]
        )


def test_a_users_latex_setting_is_left_aside(run):
    from matplotlib import rc_context

    with rc_context({"text.usetex": True}):
        assert run("compare", "tiles", BOARD, "--plot", "a.png").status == 0
        assert run("tiles", BOARD, "--picture", "b.svg", "--tree", "c.png").status == 0


def test_graphml_ids_are_name_tokens(run):
    import networkx

    Path("sounds.txt").write_text("K AE T\nK AA T\n")
    run("stats", "--dict", "sounds.txt", "--symbols", "tokens", "-o", "sounds.graphml")
    labels = dict(networkx.read_graphml("sounds.graphml").nodes(data="label"))
    assert labels["K_x0020_AE_x0020_T"] == "K AE T"


def test_the_cache_folder_may_start_with_a_tilde(run, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("FEWEST_CACHE", "~/tables")
    assert str(tmp_path / "tables") in run("cache").err
