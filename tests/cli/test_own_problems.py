"""fewest solve, fewest explore and fewest compare solve."""

import textwrap
from pathlib import Path

import pytest

STAIRS = """
import dataclasses
import fewest

@dataclasses.dataclass(frozen=True)
class Step:
    height: int
    marks: frozenset = frozenset({2, 1})

class Stairs(fewest.Problem):
    start, admissible = Step(0), True

    def __init__(self, top=5):
        self.goal = Step(top)

    def successors(self, step):
        if step.height < 5:
            yield "step\\x1b", Step(step.height + 1), 2
            yield "leap", Step(step.height + 2), 3

    def heuristic(self, step):
        return max(self.goal.height - step.height, 0)
"""


def write(extra="", text=STAIRS):
    Path("mine.py").write_text(text + textwrap.dedent(extra))
    return "mine.py"


@pytest.mark.parametrize("flags", [(), ("--jit",)])
def test_solving(run, flags):
    done = run("solve", write(), *flags, "--stats")
    assert (done.status, len(done.out.splitlines()), "\x1b" in done.out) == (0, 4, False)
    assert "3 moves with a cost of 8, the least possible" in done.err
    [row] = run("solve", "mine.py:Stairs", "--json", *flags).json
    assert (row["cost"], row["states"][-1]) == (8, {"height": 5, "marks": [1, 2]})
    assert "g=0  h=5  f=5  Step(height=0" in run("solve", "mine.py", "--trace", *flags).out
    assert "admissible: yes" in run("solve", "mine.py", "--check-heuristic", *flags).out


def test_exit_statuses(run):
    write("make = lambda: Stairs(9)\nshort = Stairs(1)")
    assert run("solve", "mine.py").status == 1
    assert run("solve", "mine.py:short").status == 0
    assert run("solve", "mine.py", "--max-expanded", 1).status == 3
    assert run("solve", "mine.py", "--algorithm", "beam", "--width", 1).status == 3


def test_exploring(run):
    [row] = run("explore", write(), "--json").json
    counts = [[cost, 1] for cost in (0, 2, 3, 5, 6, 8, 9)]
    assert row == {"states": 7, "complete": True, "limit": None, "counts": counts}
    done = run("explore", "mine.py", "--jit", "--max-cost", 2)
    assert (done.status, done.out.split()) == (3, ["cost", "states", "0", "1", "2", "1"])


def test_comparing(run):
    rows = run("compare", "solve", write(), "--algorithms", "ucs,astar,beam:2", "--json").json
    assert [(row["run"], row["cost"]) for row in rows] == [("ucs", 8), ("astar", 8), ("beam:2", 8)]
    assert "idastar" in run("compare", "solve", "mine.py").out


@pytest.mark.parametrize(
    "command", [["solve"], ["solve", "--jit"], ["explore"], ["compare", "solve"]]
)
def test_an_exception_shows_the_users_own_traceback(run, command):
    done = run(*command, write(text=STAIRS.replace("+ 2), 3", "+ 2), 3 // (step.height != 2)")))
    assert (done.status, done.err.count('File "')) == (2, 1)
    assert 'File "mine.py", line 19, in successors' in done.err
    assert done.err.splitlines()[-1].startswith("ZeroDivisionError")


@pytest.mark.parametrize(
    ("extra", "name", "message"),
    [
        ("a, b = Stairs(), Stairs()", "", "add :a or :b"),
        ("del Stairs", "", "has no problem"),
        ("", ":Other", "has no 'Other'; after the file's name, add :Stairs"),
        ("def make(size): ...", "", "needs arguments"),
        ("make = 3", "", "is 3, which is not a fewest.Problem"),
        ("def broken(:", "", "SyntaxError"),
        ("open('absent.txt')", "", "FileNotFoundError"),
    ],
)
def test_a_bad_file(run, extra, name, message):
    done = run("solve", write(extra) + name)
    assert (done.status, message in done.err) == (2, True)
