"""Mistakes, other names, help and completion."""

import os
import re
import subprocess
import sys

import pytest

import fewest
from fewest.cli import COMMANDS


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("tlies 123405786", "tiles"),
        ("--verison", "--version"),
        ("ladder cat dog --jsno", "--json"),
        ("ladder cat dog --max-dept=3", "--max-depth"),
        ("build small -o x.graph --outptu y", "--output"),
        ("ladder cat dog --edits subsitute", "substitute"),
        ("ladder cat dog --algorithm astra", "astar"),
        ("ladder cat dog --algorithm dijsktra", "ucs"),
        ("ladder cat dog --dict meduim", "medium"),
        ("tiles 123405786 --heuristic manhatan", "manhattan"),
        ("tiles 123405786 --goal frinje", "fringe"),
        ("blocks ... --goal survve", "survive"),
        ("blocks ... --pieces woodku", "woodoku"),
        ("compare tile 123405786", "tiles"),
        ("cache claer", "clear"),
    ],
)
def test_a_typing_mistake_gets_the_nearest_choice(run, line, meant):
    done = run(*line.split())
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert f"Did you mean {meant!r}?" in done.err


def test_the_command_takes_other_names_of_algorithms_and_the_library_suggests_its_own(run):
    for typed, name in ("A*", "astar"), ("Dijkstra", "ucs"):
        assert (
            run("ladder", "cat", "dog", "--algorithm", typed, "--json").json[0]["algorithm"] == name
        )
        [row] = run("compare", "ladder", "cat", "dog", "--algorithms", typed, "--json").json
        assert row["algorithm"] == name
    with pytest.raises(fewest.InputError, match=r"Unknown algorithm 'a\*'. Did you mean 'astar'"):
        fewest.solve(fewest.Ladder("cat", "dog"), algorithm="a*")


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS), ["compare", "tiles"]])
def test_help_fits_the_terminal_without_breaking_words(run, monkeypatch, command):
    words = {}
    for columns in 60, 80, 120:
        monkeypatch.setenv("COLUMNS", str(columns))
        done = run("help", *command)
        assert (done.status, done.out) == (0, run(*command, "--help").out)
        words[columns] = done.out.split()
        if columns == 80:
            assert max(map(len, done.out.partition("\nexamples:")[0].splitlines())) <= 80
    assert words[60] == words[80] == words[120]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("fewest ti", ["tiles"]),
        ("fewest tiles --mul", ["--multi-tile"]),
        ("fewest ladder cat dog --algorithm b", ["beam", "bfs", "bidirectional"]),
        ("fewest ladder --dict h", ["here.txt", "huge"]),
        ("fewest compare blocks --goal sc", ["score"]),
        ("fewest cache cl", ["clear"]),
    ],
)
def test_a_line_is_completed(tmp_path, line, expected):
    (tmp_path / "here.txt").touch()
    asked = {
        "_ARGCOMPLETE": "1",
        "_ARGCOMPLETE_STDOUT_FILENAME": str(tmp_path / "answer"),
        "COMP_LINE": line,
        "COMP_POINT": str(len(line)),
    }
    subprocess.run(
        [sys.executable, "-m", "fewest"], env=os.environ | asked, cwd=tmp_path, check=True
    )
    assert sorted((tmp_path / "answer").read_text().split()) == expected


def test_boards_and_ladders_display_in_a_notebook():
    def text(shown):
        return re.sub("<[^>]*>", "", shown._repr_html_())

    assert text(fewest.Tiles("1 0/3 2")) == "1_32start123_goal"
    assert text(fewest.Blocks("x./.o")) == "#..ostart"
    graph = fewest.WordGraph(["<b>", "<i>"], symbols="any")
    assert text(fewest.Ladder("<b>", "<i>", graph)) == "&lt;b&gt;start&lt;i&gt;goal"
    assert text(graph.ladders("<b>", "<i>")) == "01&lt;b&gt;&lt;i&gt;Shortest ladders: 1."
    assert text(fewest.Permutations({"swap": (1, 0)}, (1, 0))) == "10start01goal"
