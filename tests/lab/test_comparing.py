import sys
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pandas
import pytest
from PIL import Image
from problems import Digraph

import fewest
from fewest.lab import canvas
from fewest.lab.runs import branching_factor
from fewest.lab.tables import tables_of

BOARDS = [fewest.Tiles(board) for board in ("1 2 3/5 0 6/4 7 8", "1 6 7/5 0 3/4 8 2")]


def svg_text(path):
    """matplotlib draws text as outlines, and keeps each string in a comment."""
    ElementTree.parse(path)
    return path.read_text(encoding="utf-8")


def test_a_row_has_what_is_needed_to_repeat_its_run():
    rows = fewest.compare(
        BOARDS, algorithms=["ucs", "wastar:misplaced:1.5:tree"], max_expanded=9000
    ).rows
    assert [row["run"] for row in rows] == ["ucs", "wastar:misplaced:1.5:tree"] * 2
    for row in rows:
        options = ("algorithm", "heuristic", "weight", "tree_search", "max_expanded")
        again = fewest.solve(
            fewest.Tiles(row["instance"], goal=row["goal"]), **{k: row[k] for k in options}
        )
        assert (again.status, again.expanded) == (row["status"], row["expanded"])
    assert rows[0]["repeats"] > 1


def test_a_run_at_its_limit_is_never_averaged_in():
    rows = fewest.compare(BOARDS, algorithms=["ucs"], max_expanded=100).rows
    overall, by_depth = tables_of(rows)
    summary = dict(zip(overall.header, overall.rows[0], strict=True))
    assert (summary["solved"], summary["limit"], summary["depth"]) == ("1", "1", "4")
    assert summary["expanded"] == str(rows[0]["expanded"])
    assert [line[0] for line in by_depth.rows] == ["4", "-"]


def test_the_effective_branching_factor():
    assert branching_factor(2 + 4 + 8, 3) == 2
    assert branching_factor(52, 5) == pytest.approx(1.92, abs=0.005)
    assert branching_factor(5000, 5000) == 1


def test_each_kind_of_problem_has_algorithms_that_suit_it():
    problems = [
        *BOARDS[:1],
        fewest.Ladder("cat", "dog"),
        fewest.Blocks("o../..."),
        Digraph([(0, 1, 1)], 0, 1),
    ]
    rows = fewest.compare(problems).rows
    assert {row["status"] for row in rows} == {"solved"}
    assert len(rows) > 24


@pytest.mark.parametrize(
    ("name", "load"), [("r.csv", pandas.read_csv), ("r.json", pandas.read_json)]
)
def test_exports_load_in_pandas(tmp_path, name, load):
    comparison = fewest.compare([*BOARDS, fewest.Ladder("cat", "dog")], algorithms=["bfs"])
    for _ in range(2):
        comparison.save(tmp_path / name)
    frame = load(tmp_path / name)
    assert (list(frame["depth"]), list(frame["optimal"])) == ([4, 16, 3], [True] * 3)
    assert frame["dict"][2] == "medium"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("marks.csv", "name,mark\n"),
        ("marks.csv", "number,puzzle,my time\n1,Tiles,4\n"),
        ("marks.json", '[\n{"number": 1, "puzzle": "mine"}\n]\n'),
    ],
)
def test_an_export_replaces_no_other_file(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(fewest.InputError, match="not an export"):
        fewest.compare(BOARDS[0]).save(tmp_path / name)
    assert (tmp_path / name).read_text() == text


def test_an_export_with_a_column_of_ones_own_is_not_replaced(tmp_path):
    comparison = fewest.compare(BOARDS[0], algorithms=["bfs"])
    pandas.DataFrame(comparison.rows).assign(remark="slow").to_csv(tmp_path / "r.csv", index=False)
    with pytest.raises(fewest.InputError, match="not an export"):
        comparison.save(tmp_path / "r.csv")


def test_users_text_stays_text(tmp_path):
    class Named(str):
        __repr__ = str.__str__

    start = Named("=1+$x^$<b>")
    problem = Digraph([(start, "goal", 1)], start, "goal")
    comparison = fewest.compare(problem)
    comparison.save(tmp_path / "r.csv")
    assert pandas.read_csv(tmp_path / "r.csv")["instance"][0] == f"'{start}"
    comparison.plot(tmp_path / "r.png")  # As a formula, it would not parse.
    for html in (comparison._repr_html_(), fewest.solve(problem)._repr_html_()):
        assert "&lt;b&gt;" in html
        assert "<b>" not in html


@pytest.mark.parametrize("scale", ["log", "linear"])
def test_charts_plot_the_means_by_depth(scale):
    comparison = fewest.compare(BOARDS, algorithms=["ucs", "astar"])
    axes = comparison.plot(scale=scale).get_axes()
    assert [each.get_ylabel() for each in axes[:3]] == [
        "States expanded",
        "Largest frontier",
        "Time (ms)",
    ]
    ucs, astar = axes[0].get_lines()
    assert ucs.get_xydata().tolist() == [
        [row["depth"], row["expanded"]] for row in comparison.rows[::2]
    ]
    assert (axes[0].get_yscale(), len(axes)) == (scale, 7)
    assert ucs.get_marker() != astar.get_marker()


def test_bars_compare_the_same_instances():
    comparison = fewest.compare(BOARDS, algorithms=["ucs", "astar"], max_expanded=1000)
    moves = comparison.plot(scale="linear").get_axes()[-1]
    assert [bar.get_width() for bar in moves.patches] == [4, 4]


def test_pictures_of_solutions(run, tmp_path):
    assert run("tiles", "123405786", "--picture", "t.gif").status == 0
    with Image.open(tmp_path / "t.gif") as animation:
        assert animation.n_frames == 3
    run("blocks", "x*.../.....", "--picture", "b.svg")
    assert "completes row 1" in svg_text(tmp_path / "b.svg")
    run("ladder", "cat", "dog", "--all", "--picture", "l.svg")
    assert all(f"<!-- {word} -->" in svg_text(tmp_path / "l.svg") for word in ("cot", "cog", "dot"))
    run("compare", "tiles", "123405786", "--plot", "c.pdf")
    assert (tmp_path / "c.pdf").read_bytes().startswith(b"%PDF")


def test_a_notebook_shows_the_boards():
    assert fewest.solve(BOARDS[0])._repr_html_().count("<figure") == 5


def test_a_missing_extra_is_named_before_any_work(run, monkeypatch):
    monkeypatch.setattr(canvas, "find_spec", lambda name: None)
    monkeypatch.setitem(sys.modules, "distributed", None)
    done = run("compare", "tiles", "123405786", "--plot", "c.png")
    assert (done.status, done.out) == (2, "")
    assert 'pip install ".[plot]"' in done.err
    assert ".[cluster]" in run("compare", "tiles", "123405786", "--scheduler", "127.0.0.1:1").err


def test_two_functions_of_one_name_are_not_averaged_together():
    board = fewest.Tiles("1 3 6/5 0 2/4 7 8")
    guesses = [lambda state: 0, lambda state: board.heuristic(state)]
    runs = [{"algorithm": "astar", "heuristic": guess} for guess in guesses]
    rows = fewest.compare(board, algorithms=runs).rows
    assert [row["run"] for row in rows] == ["astar:<lambda> (1)", "astar:<lambda> (2)"]
    with pytest.raises(fewest.InputError, match="Unknown key 'name'"):
        fewest.compare(board, algorithms=[{"name": "mine"}])


def test_threads_change_no_row_and_an_endless_limit_is_none():
    board = fewest.Tiles("8 6 7/2 5 4/3 0 1")
    options = {"max_memory": 16 << 20, "max_seconds": float("inf"), "jobs": 4}
    rows = fewest.compare([board, fewest.Tiles("1 2/0 3")], algorithms=["bfs"], **options).rows
    seen = [(row["status"], row["max_memory"], row["max_seconds"]) for row in rows]
    assert seen == [("solved", 16 << 20, None)] * 2


def test_the_table_has_the_means_of_the_chart_over_the_same_instances():
    comparison = fewest.compare(BOARDS, algorithms=["ucs", "astar"], max_expanded=1000)
    overall, _ = tables_of(comparison.rows)
    means = [float(line[overall.header.index("expanded")]) for line in overall.rows]
    assert means == [row["expanded"] for row in comparison.rows[:2]]
    assert means == [bar.get_width() for bar in comparison.plot(scale="linear").axes[-4].patches]
    assert "1 of 2 instances" in overall.title


def test_letters_that_no_font_has_get_one_warning_and_their_codes(run, tmp_path, monkeypatch):
    monkeypatch.setattr("fewest.lab.fonts.installed_fonts", list)
    (tmp_path / "words").write_text("中国\n中文\n", encoding="utf-8")
    done = run("ladder", "中国", "中文", "--dict", "words", "--picture", "l.svg")
    assert done.err.count("Warning") == 1
    assert "4E2D" in svg_text(tmp_path / "l.svg")


def test_a_font_that_has_the_letters_is_found(run, tmp_path, monkeypatch):
    stix = Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneral.ttf")
    monkeypatch.setattr("fewest.lab.fonts.installed_fonts", lambda: [str(stix)])
    (tmp_path / "words").write_text("の\na\n", encoding="utf-8")
    done = run("ladder", "の", "a", "--dict", "words", "--picture", "l.svg")
    assert ("Warning" in done.err, "STIXGeneral" in svg_text(tmp_path / "l.svg")) == (False, True)
