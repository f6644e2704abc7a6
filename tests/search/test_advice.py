"""A slow search says what would help, and shows how far it has come."""

import logging
import typing

import pytest
from problems import Endless, example

import fewest
from fewest._system import monitor
from fewest.search.options import ALGORITHMS, AlgorithmName

LEVEL = "########\n#@     #\n# $ $  #\n#      #\n#.    .#\n########"


class Pancakes(fewest.Problem):
    start, equal_costs = (3, 1, 5, 2, 4, 7, 6, 9, 8, 0), True

    def successors(self, stack):
        return [(k, stack[:k][::-1] + stack[k:], 1) for k in range(2, len(stack) + 1)]

    def is_goal(self, stack):
        return stack == tuple(range(10))


def test_a_limit_names_the_change_that_helps_most():
    def advice(problem):
        return fewest.solve(problem, max_expanded=300).reason

    assert "give goal in place of is_goal" in advice(Pancakes())
    assert "set reversible = True" in advice(fewest.jit(Pancakes()))
    assert "`fewest.jit`" in advice(level := example("sokoban").Sokoban(LEVEL))
    assert "add a heuristic method" in advice(fewest.jit(level))


def test_a_slow_search_says_it_at_once(monkeypatch, caplog):
    monkeypatch.setattr(monitor, "SLOW_AFTER", 0.03)
    logging.disable(logging.NOTSET)  # An earlier test of --scheduler may have turned it off.
    monitor.log_once.cache_clear()
    reports = []
    fewest.solve(Pancakes(), max_seconds=0.25, progress=reports.append)
    [note] = [report.note for report in reports if report.note]
    assert note.startswith("To go faster, give goal")
    assert reports[-1].depth > 2 and reports[-1].states > reports[-1].expanded > 0
    fewest.solve(Pancakes(), max_seconds=0.1)
    assert caplog.messages == [note]


@pytest.mark.parametrize("function", [fewest.solve, fewest.explore])
def test_progress_true_shows_the_depth_and_the_states(function, capsys):
    function(Endless(), max_seconds=0.25, progress=True)
    out, err = capsys.readouterr()
    assert (out, "depth " in err, " states" in err) == ("", True, True)


def test_auto_builds_no_extra_layer():
    problem = example("sokoban").make()
    auto, textbook = fewest.solve(problem), fewest.solve(problem, algorithm="bfs")
    assert (auto.states, auto.expanded < textbook.expanded) == (textbook.states, True)


def test_the_table_of_algorithms_has_the_names_of_the_type_and_the_docstring():
    assert set(typing.get_args(AlgorithmName)) == {*ALGORITHMS, "auto", "quick"}
    assert set(ALGORITHMS) <= {
        line.split()[0] for line in fewest.solve.__doc__.split("\n") if line.strip()
    }


def test_a_solvers_own_name_asks_for_it():
    for problem in (fewest.Tiles("1 6 7/5 0 3/4 8 2"), fewest.Blocks("xx*../...../..*..")):
        for algorithm in ("auto", "anytime"):
            name = fewest.solve(problem, algorithm=algorithm).algorithm
            assert fewest.solve(problem, algorithm=name).algorithm == name
