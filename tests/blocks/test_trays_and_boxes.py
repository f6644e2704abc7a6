"""Boxes, the three goals of a tray, and `anytime`."""

import random

import pytest
from oracles import Woody, dijkstra, least_cost

import fewest
from fewest.blocks.diamonds import solver
from fewest.blocks.tray.partial import most_of_tray

SHAPES = ["#", "##", "#/#", "###", "##/##", "#./##", "###/.#.", "#.#", "#./.#"]
TRAY_GOALS = "tray", "collect", "survive"


def level_and_oracle(rows, pieces, lines, goal, boxes=False):
    own = [fewest.Piece(**piece) for piece in pieces]
    level = fewest.Blocks(rows, pieces=own, lines=lines, goal=goal, boxes=boxes)
    return level, Woody(rows, pieces, lines, goal, boxes)


def some_pieces(chance, kinds, counts, costs=(1,), shapes=SHAPES):
    return [
        {
            "shape": shape.split("/"),
            "rotate": chance.random() < 0.3,
            "cost": chance.choice(costs),
            "count": chance.choice(counts),
        }
        for shape in chance.sample(shapes, kinds)
    ]


def crowded_rows(chance):
    """9x9, with a hole in every line and box but perhaps one, and a few more beside those."""
    shift, cells = chance.randrange(9), [["#"] * 9 for _ in range(9)]
    holes = [(r, (3 * r + r // 3 + shift) % 9) for r in range(9)][chance.random() < 0.15 :]
    holes += [(r, (c + 1) % 9) for r, c in chance.sample(holes, 3)]
    for r, c in holes:
        cells[r][c] = "."
    for r, c in [(chance.randrange(9), chance.randrange(9)) for _ in range(chance.randint(1, 3))]:
        cells[r][c] = "*" if cells[r][c] in "#*" else "o"
    return ["".join(row) for row in cells]


def check(result, oracle, best):
    assert result.status == ("unsolvable" if best is None else "solved")
    if best is None:
        return
    assert oracle.replay(result) == pytest.approx(result.cost)
    if oracle.goal == "survive":
        assert (result.optimal, result.lower_bound) == (False, 0)
    else:
        assert (result.cost, result.optimal) == (pytest.approx(best), True)


@pytest.mark.parametrize("lines", ["vanish", "stay"])
@pytest.mark.parametrize("goal", ["diamonds", *TRAY_GOALS])
def test_boxes_on_crowded_boards(goal, lines, monkeypatch):
    for seed in range(8):
        chance = random.Random(f"{goal}{lines}{seed}")
        pieces = some_pieces(chance, 2, [1], [1, 2, 0.5], SHAPES[:3] + SHAPES[-1:])
        pieces[0]["count"] += lines == "stay"
        level, oracle = level_and_oracle(crowded_rows(chance), pieces, lines, goal, True)
        best = least_cost(oracle.start, oracle.successors, oracle.is_goal)
        assert best is None or level.heuristic(level.start) <= best
        for algorithm in ("auto", "astar", "anytime"):
            check(fewest.solve(level, algorithm=algorithm), oracle, best)
        with monkeypatch.context() as patch:
            patch.setattr(solver, "FIRST_TURN", 1)
            patch.setattr(solver, "PLAN_SHARE", 10_000)
            check(fewest.solve(level), oracle, best)


@pytest.mark.parametrize("lines", ["vanish", "stay"])
def test_a_box_can_empty_the_board(lines):
    rows = ["." * 9] * 3 + ["...#.#...", "...###...", "...#....."] + ["." * 9] * 3
    pieces = [{"shape": [shape], "rotate": False, "cost": 1, "count": 1} for shape in ("#", "##")]
    level, oracle = level_and_oracle(rows, pieces, lines, "empty", True)
    for algorithm in ("auto", "astar", "anytime"):
        check(fewest.solve(level, algorithm=algorithm), oracle, 2 if lines == "vanish" else None)


def test_emptying_a_board_with_boxes_agrees_with_a_blind_search():
    for seed in range(6):
        chance, cells = random.Random(seed), [["."] * 9 for _ in range(9)]
        top, left = chance.choices([0, 3, 6], k=2)
        for cell in chance.sample(range(9), chance.randint(5, 7)):
            cells[top + cell // 3][left + cell % 3] = "#"
        pieces = "x:count=1:cost=0.5,xx/x.:rotate:count=1"
        level = fewest.Blocks(list(map("".join, cells)), pieces=pieces, goal="empty", boxes=True)
        blind = fewest.solve(level, algorithm="ucs")
        assert blind.cost is None or level.heuristic(level.start) <= blind.cost
        for algorithm in ("auto", "anytime"):
            assert fewest.solve(level, algorithm=algorithm).cost == blind.cost


@pytest.mark.parametrize("lines", ["vanish", "stay"])
def test_with_boxes_auto_and_cover_agree_with_a_blind_search(lines):
    for seed in range(6):
        options = {"pieces": "xx:rotate,x:cost=0.75", "lines": lines, "boxes": True}
        level = fewest.Blocks.random(9, 9, diamonds=2, filled=0.72, seed=seed, **options)
        blind = fewest.solve(level, algorithm="ucs")
        for algorithm in ("auto", "astar", "anytime"):
            assert fewest.solve(level, algorithm=algorithm).cost == blind.cost


def small_tray(seed):
    """Some have one row, a full line, or many pieces."""
    chance = random.Random(seed)
    height, width = chance.choice([(1, 1), (1, 6), (5, 1), (2, 3), (3, 3), (2, 4), (3, 4)])
    weights = [chance.choice([3, 6, 12]), 3, 1, 1]
    rows = ["".join(chance.choices(".#*o", weights, k=width)) for _ in range(height)]
    counts = [None, 0, 2, 7] if height * width < 8 else [None, None, 2]
    pieces = some_pieces(chance, chance.randint(1, 3), counts)
    pieces[0]["count"] = pieces[0]["count"] or 1
    lines = chance.choice(["vanish", "vanish", "stay"])
    return level_and_oracle(rows, pieces, lines, TRAY_GOALS[seed % 3])


def test_trays_and_the_most_of_those_that_cannot_be_placed():
    statuses = set()
    for seed in range(300):
        level, oracle = small_tray(seed)
        costs = dijkstra(oracle.start, oracle.successors)
        best = min((cost for state, cost in costs.items() if oracle.is_goal(state)), default=None)
        for algorithm in ("auto", "astar", "anytime"):
            check(result := fewest.solve(level, algorithm=algorithm), oracle, best)
        statuses.add(result.status)
        if best is None:
            plan, is_most = most_of_tray(level, 60)
            most = sum(oracle.start[2]) - min(sum(counts) for *_, counts in costs)
            assert (len(plan.moves), is_most) == (most, True)
            state = oracle.start
            for move in plan.moves:
                state, _ = oracle.play(state, *move)
    assert statuses == {"solved", "unsolvable"}


@pytest.mark.parametrize(("size", "pieces"), [(8, "full"), (9, "woodoku"), (10, "full")])
def test_real_trays_are_placed_just_where_the_engine_can(size, pieces):
    for seed in range(8):
        options = {"pieces": pieces, "boxes": size == 9, "seed": seed, "filled": 0.45}
        for goal in TRAY_GOALS:
            level = fewest.Blocks.random(size, size, diamonds=9, goal=goal, **options)
            own = [
                {"shape": p.shapes[0], "rotate": False, "cost": 1, "count": 1} for p in level.pieces
            ]
            oracle = Woody(level.start.rows, own, "vanish", goal, size == 9)
            check(fewest.solve(level), oracle, fewest.solve(level, algorithm="ucs").cost)


def test_a_large_tray_is_played_to_the_end():
    pieces = some_pieces(random.Random(1), 8, [6])
    level, oracle = level_and_oracle(["." * 8] * 8, pieces, "vanish", "survive")
    check(fewest.solve(level, max_seconds=30), oracle, 0)


def test_the_woodoku_set():
    shapes = [s for p in fewest.Blocks(".", pieces="woodoku").pieces for s in p.shapes]
    sizes = ["".join(shape).count("#") for shape in set(shapes)]
    assert (len(shapes), [sizes.count(size) for size in range(1, 6)]) == (47, [1, 4, 8, 19, 15])


def test_boxes_need_nine_by_nine():
    with pytest.raises(fewest.InputError, match="9"):
        fewest.Blocks.random(8, 8, boxes=True)


def test_anytime_ends_in_the_proof_on_small_levels():
    statuses = set()
    for seed in range(150):
        chance = random.Random(seed)
        height, width = chance.choice([(1, 5), (2, 3), (3, 3), (2, 4)])
        rows = ["".join(chance.choices(".#*o", [6, 2, 1, 1], k=width)) for _ in range(height)]
        pieces = some_pieces(chance, chance.randint(1, 3), [None, None, 0, 2], [1, 1, 0.3, 4])
        rules = chance.choice(["vanish", "stay"]), chance.choice(["diamonds", "diamonds", "empty"])
        level, oracle = level_and_oracle(rows, pieces, *rules)
        result = fewest.solve(level, algorithm="anytime", max_seconds=30)
        check(result, oracle, least_cost(oracle.start, oracle.successors, oracle.is_goal))
        statuses.add(result.status)
    assert statuses == {"solved", "unsolvable"}


def test_anytime_improves_with_a_true_bound():
    for seed in range(3):
        level = fewest.Blocks.random(7, 7, diamonds=7, seed=seed)
        own = [
            {"shape": p.shapes[0], "rotate": False, "cost": 1, "count": None} for p in level.pieces
        ]
        oracle, best = Woody(level.start.rows, own, "vanish", "diamonds"), fewest.solve(level).cost
        for limit in (30, 300, 3000):
            reports = []
            found = fewest.solve(
                level, algorithm="anytime", max_expanded=limit, progress=reports.append
            )
            costs = [report.best for report in reports if report.best is not None]
            assert costs == sorted(costs, reverse=True)
            assert found.lower_bound <= best
            if found.status == "solved":
                assert best <= oracle.replay(found) == found.cost <= min(costs, default=found.cost)
                assert found.optimal == (found.lower_bound == found.cost)
        assert found.status == "solved"
