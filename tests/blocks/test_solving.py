import random

import pytest
from oracles import Woody, least_cost

import fewest
from fewest.blocks.diamonds import solver

SHAPES = ["#", "##", "#/#", "###", "#/#/#", "##/##", "#./##", "###/.#.", "#.#", "#./.#"]


def small_level(seed):
    chance = random.Random(seed)
    height, width = chance.choice([(1, 5), (2, 3), (3, 2), (3, 3), (3, 3), (2, 4), (3, 4), (4, 3)])
    weights = [chance.choice([3, 6, 12]), 3, 1, chance.choice([0, 1])]
    rows = ["".join(chance.choices(".#*o", weights, k=width)) for _ in range(height)]
    goal = chance.choice(["diamonds", "diamonds", "diamonds", "empty", "tray"])
    costs = chance.choice([[1], [1, 2, 3], [0.1, 0.25, 0.7]])
    counts = chance.choice([[None], [None, 0, 1, 2]] if goal != "tray" else [[None, 2]])
    pieces = []
    for shape in chance.sample(SHAPES[height * width > 9 :], chance.randint(1, 3)):
        piece = {"shape": shape.split("/"), "rotate": chance.random() < 0.4, "cost": 1}
        turns = len(Woody.turns_of(piece))
        piece["cost"] = (
            chance.choices(costs, k=turns) if chance.random() < 0.5 else chance.choice(costs)
        )
        pieces.append(piece | {"count": chance.choice(counts)})
    lines = chance.choice(["vanish", "vanish", "stay"])
    level = fewest.Blocks(rows, pieces=[fewest.Piece(**p) for p in pieces], lines=lines, goal=goal)
    return level, Woody(rows, pieces, lines, goal)


def check(result, oracle, best):
    assert result.status == ("unsolvable" if best is None else "solved")
    if best is not None:
        assert oracle.replay(result) == pytest.approx(result.cost)
        assert result.cost == pytest.approx(best) or not result.optimal


def test_every_algorithm_agrees_with_a_naive_search(monkeypatch):
    statuses = set()
    for seed in range(250):
        level, oracle = small_level(seed)
        best = least_cost(oracle.start, oracle.successors, oracle.is_goal)
        assert best is None or level.heuristic(level.start) <= best + 1e-9
        for algorithm in (
            "auto",
            "bfs",
            "dfs",
            "ids",
            "ucs",
            "greedy",
            "astar",
            "wastar",
            "idastar",
        ):
            result = fewest.solve(level, algorithm=algorithm)
            check(result, oracle, best)
            assert (
                best is None
                or result.optimal
                or algorithm not in ("auto", "ucs", "astar", "idastar")
            )
        check(fewest.solve(level, algorithm="astar", heuristic="diamonds"), oracle, best)
        with monkeypatch.context() as patch:  # On so small a level the plan search needs a push.
            patch.setattr(solver, "FIRST_TURN", 1)
            patch.setattr(solver, "PLAN_SHARE", 10_000)
            check(fewest.solve(level), oracle, best)
        statuses.add(result.status)
    assert statuses == {"solved", "unsolvable"}


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((5, 5), {"diamonds": 4}),
        ((4, 6), {"diamonds": 4, "pieces": "tetrominoes"}),
        (
            (6, 5),
            {"diamonds": 4, "pieces": "xx:rotate:cost=1+1.5,xxx/x..:rotate:count=2,xx/xx:cost=2"},
        ),
        ((4, 4), {"diamonds": 0, "goal": "empty", "pieces": "xx:rotate,xxx:rotate"}),
        ((4, 5), {"diamonds": 6, "pieces": "xx:rotate,xx/xx:cost=1.5"}),
        ((9, 9), {"diamonds": 2, "filled": 0.45}),
        ((8, 16), {"diamonds": 2, "lines": "stay", "pieces": "xx:rotate"}),
        ((9, 9), {"diamonds": 0, "pieces": "full", "filled": 0.5}),
    ],
)
def test_both_searches_of_auto_agree_with_astar_on_larger_levels(size, options, monkeypatch):
    compared = 0
    for seed in range(12):
        level = fewest.Blocks.random(*size, seed=seed, **options)
        expected = fewest.solve(level, algorithm="astar", max_expanded=20_000)
        if expected.status == "limit":
            continue
        compared += 1
        for first, share in [(1 << 60, 1), (1, 10_000)]:
            monkeypatch.setattr(solver, "FIRST_TURN", first)
            monkeypatch.setattr(solver, "PLAN_SHARE", share)
            result = fewest.solve(level)
            assert (result.status, result.cost) == (expected.status, expected.cost)
            for state, move, after in zip(
                result.states, result.moves, result.states[1:], strict=False
            ):
                assert (move, after) in [step[:2] for step in level.successors(state)]
    assert compared >= 6


def test_a_users_heuristic_and_the_count_of_diamonds_prove_nothing():
    level = fewest.Blocks("**.../...../.....")
    for heuristic in ("diamonds", lambda position: 0):
        result = fewest.solve(level, algorithm="astar", heuristic=heuristic)
        assert (result.status, result.optimal) == ("solved", False)


def test_another_goal_trusts_neither_cover_nor_the_pruning():
    level = fewest.Blocks("*.#/.../...", pieces="xx")

    class FillTheMiddle(fewest.Problem):
        start = level.start
        successors = level.successors

        def is_goal(self, position):
            return position.rows[1][1] == "#"

    result = fewest.solve(FillTheMiddle())
    assert (result.cost, result.algorithm, result.heuristic) == (1, "ucs", None)
    assert fewest.solve(level).cost > 1


def test_a_limit_names_the_quick_algorithms_and_they_deliver():
    level = fewest.Blocks.random(10, 10, diamonds=10, seed=5, pieces="full")
    stopped = fewest.solve(level, max_expanded=1000)
    assert "greedy or wastar" in stopped.reason
    for algorithm in ("greedy", "wastar"):
        result = fewest.solve(level, algorithm=algorithm, max_expanded=2000)
        assert stopped.lower_bound <= result.cost <= 2 * stopped.lower_bound


@pytest.mark.parametrize("algorithm", ["auto", "ucs", "astar", "idastar"])
@pytest.mark.parametrize(("dear", "cheap"), [(0.0005, 0.0001), (0.000004, 0.000001)])
def test_a_tolerance_forgives_only_rounding(algorithm, dear, cheap):
    pieces = f"x:cost=1e9,xx:cost={dear},xx:cost={cheap}"
    level = fewest.Blocks("o../.xx/.xx/.xx", lines="stay", pieces=pieces)
    assert fewest.solve(level, algorithm=algorithm).cost == 1e9 + cheap


@pytest.mark.parametrize("algorithm", ["auto", "bfs", "astar", "idastar"])
def test_a_tray_with_no_piece_leaves_the_cells_that_are_there(algorithm):
    result = fewest.solve(fewest.Blocks("xx./...", pieces="x:count=0"), algorithm=algorithm)
    assert (result.depth, result.cost) == (0, 2)
