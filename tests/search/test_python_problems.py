import gc
import pickle
import weakref
from math import inf, nan

import pytest
from problems import ALGORITHMS, Digraph, Endless, answer_of

import fewest

LINE = [("S", "A", 1), ("A", "G", 1)]


class Token:
    """Hashable, and no more."""


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_states_need_only_be_hashable(algorithm):
    a, b, c, d = (Token() for _ in range(4))
    problem = Digraph([(a, b, 1), (a, c, 1), (b, d, 1), (c, d, 1)], a, d)
    assert fewest.solve(problem, algorithm=algorithm).depth == 2


@pytest.mark.parametrize("algorithm", ALGORITHMS[:-1])
@pytest.mark.parametrize("method", ["successors", "is_goal"])
def test_an_exception_comes_out_unchanged_and_nothing_leaks(algorithm, method):
    made, error = weakref.WeakSet(), TypeError("mine")

    class Failing(fewest.Problem):
        start = Token()

        def is_goal(self, state):
            if method == "is_goal" and len(made) > 5:
                raise error
            return False

        def successors(self, state):
            made.add(token := Token())
            yield token, token, 1
            if method == "successors" and len(made) > 5:
                raise error

    with pytest.raises(TypeError) as caught:
        fewest.solve(Failing(), algorithm=algorithm)
    assert caught.value is error
    error.__traceback__ = caught = None
    gc.collect()
    assert not made


def test_a_search_whose_step_failed_cannot_go_on():
    search = fewest.Search(Digraph([("S", "A", 1), ("S", "G", -1)], "S", "G"), algorithm="ucs")
    with pytest.raises(fewest.InputError):
        search.step()
    with pytest.raises(RuntimeError):
        search.step()


@pytest.mark.parametrize("cost", [-1, nan, -inf, "1", None, 10**400])
def test_a_bad_cost_is_bad_input(cost):
    with pytest.raises(fewest.InputError, match="costs"):
        fewest.solve(Digraph([("S", "G", cost)], "S", "G"))


def test_whole_costs_too_large_to_compare_exactly_are_refused():
    with pytest.raises(fewest.InputError, match="smaller costs"):
        fewest.solve(Digraph([("S", "G", 2**53 + 1), ("S", "G", 2**53)], "S", "G"))


def test_a_broken_promise_of_equal_costs_is_noticed():
    problem = Digraph([("S", "G", 5), ("S", "A", 1)], "S", "G")
    problem.equal_costs = True
    with pytest.raises(fewest.InputError, match="equal_costs"):
        fewest.solve(problem, algorithm="bfs")


def test_costs_keep_their_type():
    assert repr(fewest.solve(Digraph(LINE, "S", "G")).cost) == "2"
    assert repr(fewest.solve(Digraph([("S", "G", 2.0)], "S", "G")).cost) == "2.0"


@pytest.mark.parametrize("algorithm", ["greedy", "astar", "wastar", "idastar"])
def test_an_infinite_heuristic_prunes(algorithm):
    result = fewest.solve(Digraph(LINE, "S", "G", {"A": inf}), algorithm=algorithm)
    assert (result.status, result.expanded) == ("unsolvable", 1)


def test_a_negative_heuristic_does_not_bring_a_goal_forward():
    assert fewest.solve(Digraph([("S", "G", 5), *LINE], "S", "G", {"G": -10})).cost == 2


def test_a_function_counts_as_admissible_only_when_promised():
    board = fewest.Tiles("1 3 6/5 0 2/4 7 8")
    for promised in (False, True):
        result = fewest.solve(
            board, algorithm="astar", heuristic=board.heuristic, admissible=promised
        )
        assert (result.depth, result.optimal) == (8, promised)


def test_auto_stays_exact_beside_a_heuristic_that_may_overestimate():
    problem = Digraph([("S", "G", 5), *LINE], "S", "G", {"A": 100})
    problem.admissible = False
    result = fewest.solve(problem)
    assert (result.cost, result.optimal, result.algorithm) == (2, True, "ucs")


@pytest.mark.parametrize(
    ("attributes", "options", "message"),
    [
        ({"start": [1]}, {}, "hashable"),
        ({"successors": lambda state: [(1, 2)]}, {}, r"\(move, state, cost\)"),
        ({"successors": lambda state: None}, {}, "None"),
        ({"heuristic": lambda state: nan}, {"algorithm": "astar"}, "heuristic returned"),
        ({"predecessors": None}, {"algorithm": "bidirectional"}, "walked backwards"),
        ({}, {"algorithm": "a*"}, "astar"),
        ({}, {"heuristic": "manhattan"}, "no heuristic named"),
        ({}, {"weight": 0.5}, "weight"),
        ({}, {"weight": 1e308}, "weight"),
        ({"goal": [2]}, {}, "cannot equal any state"),
        ({"is_goal": lambda state: state in (0, 1)}, {"algorithm": "bidirectional"}, "other than"),
        ({}, {"max_depth": -1}, "max_depth"),
        ({}, {"max_seconds": nan}, "max_seconds"),
        ({}, {"jobs": 0}, "jobs"),
    ],
)
def test_mistakes_are_named(attributes, options, message):
    problem = Endless()
    vars(problem).update(attributes)
    with pytest.raises(fewest.InputError, match=message):
        fewest.solve(problem, **{"algorithm": "bfs"} | options)


def test_a_result_is_immutable_and_picklable():
    result = fewest.solve(fewest.Tiles("1 2/0 3"))
    assert pickle.loads(pickle.dumps(result)) == result
    assert pickle.loads(pickle.dumps(result)).to_dict()["moves"] == [
        {"tile": 3, "direction": "left"}
    ]
    with pytest.raises(AttributeError):
        result.cost = 0


def test_the_compiled_puzzles_are_final():
    with pytest.raises(TypeError, match="subclass"):
        type("Mine", (fewest.Tiles,), {})


@pytest.mark.parametrize("name", ["start", "goal"])
def test_a_compiled_puzzle_cannot_be_given_other_ends(name):
    for puzzle in (fewest.Ladder("cat", "dog"), fewest.Tiles("1 2/0 3"), fewest.Blocks("*.")):
        with pytest.raises(AttributeError):
            setattr(puzzle, name, puzzle.start)


def test_auto_is_as_fast_as_ever_beside_a_heuristic_that_it_cannot_trust():
    ladder = fewest.Ladder("war", "peace")
    with pytest.warns(UserWarning, match="ignores the heuristic '<lambda>'"):
        guessed = fewest.solve(ladder, heuristic=lambda word: 99)
    assert answer_of(guessed) == answer_of(fewest.solve(ladder))


def test_auto_warns_of_a_heuristic_method_that_no_one_has_vouched_for():
    class Unvouched(Endless):
        goal = 5

        def heuristic(self, number):
            return 0

    with pytest.warns(UserWarning, match="set admissible = True") as caught:
        assert fewest.solve(Unvouched(), max_depth=0).status == "limit"
    assert caught[0].filename == __file__


@pytest.mark.parametrize("algorithm", ["auto", "astar", "wastar", "idastar", "greedy"])
def test_a_heuristic_that_its_own_path_refutes_proves_nothing(algorithm):
    board = fewest.Tiles("8 6 7/2 5 4/3 0 1")
    options = {"heuristic": lambda state: 3 * board.heuristic(state), "admissible": True}
    with pytest.warns(UserWarning, match="not admissible"):
        result = fewest.solve(board, algorithm=algorithm, **options)
    assert (result.status, result.optimal, result.lower_bound) == ("solved", False, 0)


def test_rounding_does_not_refute_a_heuristic():
    edges = [(step, step + 1, 0.1) for step in range(100)]
    assert fewest.solve(Digraph(edges, 0, 100, {n: (100 - n) / 10 for n in range(100)})).optimal
