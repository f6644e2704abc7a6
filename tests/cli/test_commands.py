import math
import warnings

import pytest
from problems import answer_of

import fewest
import fewest.cli.batch
from fewest.cli.frontends.base import LONG_SOLUTION
from fewest.search.result import KEYS


def test_a_ladder_is_one_word_a_line_with_the_facts_beside_it(run):
    done = run("ladder", "War", "peace")
    assert (done.status, done.out.split("\n")) == (0, ["war", "par", "pare", "pace", "peace", ""])
    assert all(
        fact in done.err for fact in ("medium", "add, delete or change", "4 moves", "5 words")
    )
    assert run("ladder", "war", "war").out == "war\n"


def test_the_json_of_each_puzzle(run):
    [ladder] = run("ladder", "cat", "coat", "--all", "--json").json
    assert list(ladder) == [*KEYS, "count", "ladders"]
    assert ladder["moves"] == [{"edit": "add", "position": 1, "letter": "o"}]
    assert (ladder["count"], ladder["ladders"]) == (1, [["cat", "coat"]])
    [tiles] = run("tiles", "1 0/3 2", "--json").json
    assert (tiles["states"][0], tiles["moves"]) == (
        [[1, 0], [3, 2]],
        [{"tile": 2, "direction": "up"}],
    )
    [blocks] = run("blocks", "..../*.../....", "--pieces", "xxx", "--json").json
    assert blocks["states"] == [["....", "*...", "...."], ["....", "....", "...."]]
    assert blocks["moves"] == [{"piece": 0, "shape": ["###"], "row": 1, "column": 1}]
    [found] = run("diameter", "--dict", "small", "--json").json
    assert " ".join(found) == "length path proved words edges components searches seconds"


@pytest.mark.parametrize(
    ("lines", "status"),
    [("cat dog", 0), ("war zebra\ncat dog", 1), ("war zebra\nwar peace", 3), ("war peace\nwar", 2)],
)
def test_a_batch_exits_with_its_worst_status(run, tmp_path, lines, status):
    (tmp_path / "pairs").write_text(lines)
    assert run("ladder", "--batch", "pairs", "--max-depth", 3).status == status


def test_a_bad_line_gets_its_number_and_the_rest_are_answered(run, tmp_path):
    (tmp_path / "pairs").write_bytes(
        b'\xef\xbb\xbf"cat","dog"\r\n,\r\ncaf\xe9 dog\r\nxq dog\r\nCat -> cot'
    )
    rows = run("ladder", "--batch", "pairs", "--json").json
    assert [(row.get("depth"), row.get("line")) for row in rows] == [
        (3, None),
        (None, 3),
        (None, 4),
        (1, None),
    ]
    assert list(rows[1]) == ["status", "line", "reason"]


@pytest.mark.parametrize(
    "flags",
    [
        ["ladder", "--random", "--depth", "4"],
        ["tiles", "--random", "2x4", "--depth", "9", "--goal", "spiral"],
        ["blocks", "--random", "5x5", "--lines", "stay", "--pieces", "xx:rotate:cost=1+2,x:cost=3"],
        ["blocks", "--random", "6x6", "--goal", "tray", "--pieces", "tetrominoes"],
    ],
)
def test_printed_lines_give_the_same_instances(run, tmp_path, flags):
    flags = [*flags, "--count", 4, "--seed", 3]
    (tmp_path / "lines").write_text(run(*flags, "--print").out)
    again = run(flags[0], "--batch", "lines", "--json").json
    assert [row["states"] for row in again] == [row["states"] for row in run(*flags, "--json").json]
    assert len(again) == 4


def test_a_line_of_a_blocks_batch_is_a_board_with_its_pieces_or_a_path(run, tmp_path):
    (tmp_path / "my level.toml").write_text('board = "o.../...."\npieces = "x:cost=7"')
    (tmp_path / "lines").write_text("o.../.... x:cost=2\no . . ./. . . .\nmy level.toml\n")
    assert [row["cost"] for row in run("blocks", "--batch", "lines", "--json").json] == [4, 1, 14]


@pytest.mark.parametrize(
    ("words", "flags", "step"),
    [
        ("1. cat\n2. cot\n3. cog", [], None),
        ("cat cot dog", [], 2),
        ("cat cxt cot", [], 1),
        ("cxt cat cot", [], 0),
        ("cat coat", ["--edits", "substitute"], 1),
        ("cat, cot, cog", ["--avoid", "cot"], 1),
    ],
)
def test_a_players_ladder_is_checked(run, tmp_path, words, flags, step):
    (tmp_path / "mine").write_text(words)
    done = run("ladder", "--check", "mine", "--json", *flags)
    assert (done.status, done.json[0]["step"]) == (int(step is not None), step)


def test_avoided_words_come_from_flags_and_a_file(run, tmp_path):
    (tmp_path / "rude").write_text("Cot\r\nnot-a-word\r\n")
    words = run("ladder", "cat", "dog", "--avoid-file", "rude", "--avoid", "bat,hat").out.split()
    assert len(words) == 5
    assert not {"cot", "bat", "hat"} & set(words)


def test_stats_show_the_starts_h_of_an_unsolvable_board(run):
    done = run("tiles", "1 2 8/4 5 6/7 3 0", "--stats")
    assert done.status == 1
    assert "6 (manhattan)" in done.err
    assert "2 (misplaced)" in run("tiles", "128456730", "--stats", "--heuristic", "misplaced").err


def test_blocks_mark_the_new_piece_and_the_completed_line_without_colour(run):
    assert "completes row 1\n  = * @ @ @\n" in run("blocks", "x*.../.....").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["laddr"], "ladder"),
        (["-"], "Unknown command"),
        (["ladder", "--random", "near,far", "--all"], "--json"),
        (["cold", "warm"], "fewest ladder cold warm"),
        (["ladder", "war"], "two words"),
        (["ladder", "war", "peace", "--avoid", "par", "pare"], "commas"),
        (["tiles", "1 2/3 0", "--goal", "0", "1", "2", "3"], "quotes"),
        (["compare", "tiles", "1 2/3 0", "--algorithms", "bfs", "astar"], "commas"),
        (["ladder", "war", "peice"], "'peace'"),
        (["ladder", "war", "\x1b[2J"], r"\x1b"),
        (["ladder", "war", "peace", "--dict", "larg"], "large"),
        (["ladder", "war", "peace", "--dict", "."], "Cannot read"),
        (["ladder", "war", "peace", "--familiar", "--algorithm", "bfs"], "--familiar"),
        (["ladder", "war", "peace", "--max-memory", "lots"], "2G"),
        (["ladder", "war", "peace", "--seed", "1"], "--random"),
        (["ladder", "--batch", "missing"], "missing"),
        (["ladder", "--random", "--depth", "500"], "48 or fewer"),
        (["diameter", "--length", "99"], "99 letters"),
        (["build", "small", "-o", "no/such/folder.graph"], "folder"),
        (["tiles", "board.txt"], "no file"),
        (["tiles", "123405786", "--goal", "1 2/3 0"], "same size"),
        (["tiles", "123405786", "--picture", "steps.bmp"], ".gif"),
        (["tiles", "--random", "3x3", "--count", "2", "--algorithm", "astra"], "astar"),
        (["tiles", "--random", "99x99"], "2 to 40"),
        (["tiles", "1 2 3 4 5 6 7 8"], "blank is missing"),
        (["blocks"], "board"),
        (["blocks", "x../...", "--pieces", "xx", "xxx"], "commas"),
        (["blocks", "x../...", "--pieces", "xx xxx"], "commas"),
        (["blocks", "o..", "--pieces", "tetris"], "tetrominoes"),
        (["blocks", "o..", "--algorithm", "bidirectional"], "backwards"),
        (["compare", "tiles", "123405786", "--algorithms", "bfs,astar:edit"], "manhattan"),
        (["compare", "tiles", "123405786", "-o", "runs.xlsx"], ".csv"),
        (["cache", "build", "9x9"], "--quick"),
        (["ladder", "war", "aahed"], "(--dict huge)"),
        (["ladder", "war", "peace", "--jobs", "0"], "--jobs must"),
        (["ladder", "war", "peace", "--max-seconds", "-1"], "--max-seconds must"),
    ],
    ids=repr,
)
def test_bad_input_gets_one_line_that_says_how_to_fix_it(run, tmp_path, arguments, message):
    done = run(*arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
    assert "\x1b" not in done.err
    assert not list(tmp_path.iterdir())


def test_a_fault_has_its_own_status(run, monkeypatch):
    monkeypatch.setattr("fewest.tiles.domain.TilesDomain.solver", lambda *_: 1 / 0)
    done = run("tiles", "123405786")
    assert (done.status, done.err.count("\n")) == (70, 1)


def test_a_flag_that_the_algorithm_ignores_gets_a_note(run):
    flags = "tiles", "1 0/3 2", "--heuristic", "misplaced", "--weight", 3, "--algorithm"
    assert run(*flags, "bfs").err.count("Note:") == 2
    assert "Note:" not in run(*flags, "wastar").err


def test_a_first_line_that_the_heuristic_cannot_take_spoils_no_other(run, tmp_path):
    (tmp_path / "boards").write_text(" ".join(map(str, range(36))) + "\n1 2/0 3")
    flags = "--batch", "boards", "--algorithm", "astar", "--heuristic", "pattern", "--json"
    assert [row["status"] for row in run("tiles", *flags).json] == ["error", "solved"]


def test_a_comparison_that_meets_bad_input_prints_what_it_has(run, tmp_path):
    (tmp_path / "boards").write_text("1 2/0 3\n" + " ".join(map(str, range(36))))
    done = run("compare", "tiles", "--batch", "boards", "--algorithms", "astar:pattern")
    assert (done.status, "solved" in done.out, "32 cells" in done.err) == (2, True, True)


def test_a_printed_bound_is_not_rounded_up(run):
    flags = "--pieces", "xxx:cost=1234567", "--max-depth", 0, "--algorithm", "astar"
    assert "less than 1234567." in run("blocks", "o../...", *flags).err


def test_stats_leave_out_an_estimate_that_takes_too_long(run, monkeypatch):
    monkeypatch.setattr("fewest.cli.answering.ESTIMATE_SECONDS", 0.05)
    pieces = "x./xx:rotate:cost=1.1,xxxxx:rotate:cost=1.7"
    level = "--random", "11x11", "--diamonds", 70, "--filled", 0, "--seed", 1, "--pieces", pieces
    done = run("blocks", *level, "--max-seconds", 0.05, "--stats")
    assert (done.status, "expanded" in done.err, "start's h" in done.err) == (3, True, False)


def test_a_reason_names_flags_here_and_arguments_in_python(run):
    assert "--goal spiral" in run("tiles", "128456730").err
    assert "--goal spiral" in run("tiles", "128456730", "--json").json[0]["reason"]
    assert "--quick" in run("tiles", "--random", "5x5", "--count", 2, "--max-expanded", 0).out
    assert "--" not in fewest.solve(fewest.Tiles("128456730")).reason


def test_a_puzzles_own_solver_is_told_from_the_engines_algorithm(run):
    def algorithm(*arguments):
        return run(*arguments, "--json").json[0]["algorithm"]

    assert algorithm("tiles", "123405786") == "tiles-idastar"
    assert algorithm("tiles", "123405786", "--algorithm", "idastar") == "idastar"
    assert algorithm("ladder", "cat", "dog") == "ladder-bidirectional"
    assert algorithm("ladder", "cat", "dog", "--via", "cut") == "ladder-held-karp"
    assert algorithm("blocks", "o../...") == "blocks-idastar"
    assert algorithm("blocks", "x../...", "--pieces", "xx") == "blocks-branch-and-bound"


@pytest.fixture
def cube(tmp_path):
    """All words of 14 letters a and b; between its far corners there are 14! ladders."""
    words = (f"{number:014b}".replace("0", "a").replace("1", "b") for number in range(1 << 14))
    (tmp_path / "cube").write_text("\n".join(words))
    (tmp_path / "pairs").write_text(f"{'a' * 14} {'b' * 14}\n{'a' * 14} {'a' * 12}bb\n")
    return "--dict", "cube", "--all"


def test_all_keeps_to_the_limits_and_ends_no_batch(run, cube):
    flags = "ladder", *cube, "--batch", "pairs", "--json", "--max-ladders", 2
    assert [row["count"] for row in run(*flags).json] == [math.factorial(14), 2]
    done = run(*flags, "--max-memory", "400k")
    assert [(row["limit"], row["count"]) for row in done.json] == [("memory", None), (None, 2)]
    assert (done.status, done.json[0]["lower_bound"]) == (3, 14)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_an_endless_list_of_ladders_ends_at_the_time_limit(run, cube, flags):
    ends = "a" * 14, "b" * 14
    done = run("ladder", *ends, *cube, "--max-ladders", "1e15", "--max-seconds", 0.2, *flags)
    assert done.status == 3


def test_check_keeps_to_the_limits(run, tmp_path):
    (tmp_path / "mine").write_text("cat cut cot cog dog")
    done = run("ladder", "--check", "mine", "--max-expanded", 1, "--json")
    assert (done.status, done.json[0]["legal"], done.json[0]["shortest"]) == (3, True, None)
    assert run("ladder", "--check", "mine", "--max-seconds", 0).out.startswith("Legal: 4 moves.")


def test_a_long_solution_is_written_a_state_at_a_time_as_the_same_json(run):
    board = fewest.Tiles.random(8, 8, seed=1)
    [printed] = run("tiles", board.start, "--quick", "--json").json
    assert printed | {"seconds": 0} == answer_of(fewest.solve(board, algorithm="quick"))
    assert printed["depth"] > LONG_SOLUTION


def test_only_fewests_own_warnings_are_shown_and_each_once(run, tmp_path, monkeypatch):
    flush = fewest.cli.batch.report
    monkeypatch.setattr(
        "fewest.cli.batch.report", lambda *a: warnings.warn("theirs", stacklevel=1) or flush(*a)
    )
    (tmp_path / "pairs").write_text("cat dog\n" * 3)
    done = run("ladder", "--batch", "pairs", "--heuristic", "hamming")
    assert (done.err.count("ignores the heuristic"), "theirs" in done.err) == (1, False)
