import json
from xml.etree import ElementTree

import pytest

import fewest

BOARD = "1 3 6/5 0 2/4 7 8"
STUDENT = """
def optimist(state):
    return sum(a != b for a, b in zip(state, "warm")) + len(state.pending)

def Zero(state):
    return 0

def broken(state):
    return 1 / 0

def breadth_first(problem):
    paths, seen = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        for _, after, _ in problem.successors(path[-1]):
            if after not in seen:
                seen.add(after)
                paths.append([*path, after])
"""


@pytest.fixture
def student(run, tmp_path):
    (tmp_path / "Mine.py").write_text(STUDENT)
    exec(STUDENT, names := {})
    return names


def test_a_students_algorithm_is_counted_and_proves_nothing(student):
    own = {"label": "mine", "solver": student["breadth_first"]}
    problems = [fewest.Tiles(BOARD), fewest.Tiles("2 1/3 0")]
    engine, mine, _, hopeless = fewest.compare(problems, algorithms=["bfs", own]).rows
    for key in ("depth", "cost", "expanded", "generated"):
        assert mine[key] == engine[key]
    assert (mine["run"], mine["optimal"], mine["lower_bound"]) == ("mine", False, 0)
    assert (hopeless["status"], hopeless["expanded"]) == ("limit", 12)
    [stopped] = fewest.compare(problems[0], algorithms=[own], max_expanded=5).rows
    assert (stopped["limit"], stopped["expanded"]) == ("expanded", 5)


@pytest.mark.parametrize(
    ("path", "fault"),
    [(["cat", "dog"], "Step 1"), (["cat", "cot"], "not a goal"), (["dog"], "start"), (3, "start")],
)
def test_a_wrong_path_is_refused(path, fault):
    with pytest.raises(fewest.InputError, match=fault):
        fewest.compare(fewest.Ladder("cat", "dog"), algorithms=[{"solver": lambda _: path}])


def test_functions_from_a_file(run, student):
    algorithms = "ucs,astar:Mine.py:Zero,Mine.py:breadth_first"
    rows = run("compare", "tiles", BOARD, "--algorithms", algorithms, "--json").json
    assert [(row["run"], row["depth"]) for row in rows] == [
        ("ucs", 8),
        ("astar:Zero", 8),
        ("breadth_first", 8),
    ]
    flags = "--algorithm", "astar", "--heuristic"
    [row] = run("tiles", BOARD, *flags, "Mine.py:Zero", "--json", "--stats").json
    assert (row["heuristic"], row["optimal"]) == ("Zero", False)
    for name, said in [(":broken", "Line 9 of"), (":lost", "no function"), ("", "Name a function")]:
        done = run("tiles", BOARD, *flags, f"Mine.py{name}")
        assert (done.status, said in done.err, done.err.count("\n")) == (2, True, 1)


def test_letters_plus_required_words_is_not_admissible(run, student):
    ladder = "ladder", "cold", "warm", "--via", "cord", "--edits", "substitute", "--check-heuristic"
    done = run(*ladder, "--heuristic", "Mine.py:optimist", "--json")
    assert (done.status, done.json[0]["overestimate"]) == (1, ["cold", 5, 4])
    assert run(*ladder).out == "admissible: yes, proved\nconsistent: yes, proved\n"
    assert run(*ladder, "--max-expanded", 3).status == 3


def test_a_trace_shows_f_the_successors_and_the_passes(run):
    done = run("tiles", "0 1/3 2", "--algorithm", "idastar", "--trace")
    assert done.out.splitlines()[:2] == [
        "pass 1: f up to 2",
        "g=0  h=2  f=2  0 1/3 2  -> 1 0/3 2, 3 1/0 2",
    ]
    lines = run("tiles", BOARD, "--algorithm", "ids", "--trace").out.splitlines()
    passes = [line for line in lines if line.startswith("pass")]
    assert passes == [f"pass {depth}: depth up to {depth}" for depth in range(1, 9)]


@pytest.mark.parametrize("algorithm", ["astar", "ids", "bidirectional"])
def test_the_tree_has_the_expansions(run, tmp_path, algorithm):
    assert run("ladder", "cat", "dog", "--algorithm", algorithm, "--tree", "t.svg").status == 0
    assert ElementTree.parse(tmp_path / "t.svg").getroot().tag.endswith("svg")
    assert "<!-- cat -->" in (tmp_path / "t.svg").read_text()


def test_tables_fit_80_columns_and_export_as_markdown(run, tmp_path):
    kinds = "compare", "ladder", "--random", "near,unconnected", "--count", 2, "--seed", 1
    done = run(*kinds, "--algorithms", "bfs,wastar:hamming:1.25", "-o", "runs.md")
    assert max(map(len, done.out.splitlines())) <= 80
    text = (tmp_path / "runs.md").read_text()
    assert "| impossible | bfs | 0 | 2 |" in text
    assert run(*kinds, "--algorithms", "bfs", "-o", "runs.md").status == 0
    (tmp_path / "runs.md").write_text(text + "My conclusion.\n")
    assert "is not an export" in run(*kinds, "--algorithms", "bfs", "-o", "runs.md").err

    run(*kinds, "--algorithms", "bfs", "-o", "runs.json")
    rows = json.loads((tmp_path / "runs.json").read_text())
    [axes] = fewest.Comparison(rows).plot(metric="generated").get_axes()
    assert [label.get_text() for label in axes.get_xticklabels()] == ["near", "impossible"]
    assert axes.get_ylabel() == "States generated"
    assert {line.get_linestyle() for line in axes.get_lines()} == {"None"}
