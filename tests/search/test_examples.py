"""The examples give known answers, both plain and compiled."""

import csv
from collections import defaultdict
from pathlib import Path

import pytest
from oracles import dijkstra
from problems import example

import fewest

pytestmark = pytest.mark.parametrize("compiled", [False, True], ids=["plain", "compiled"])


def made(problem, compiled):
    return fewest.jit(problem, strict=True) if compiled else problem


def test_klotski(compiled):
    klotski = made(example("klotski").Klotski(), compiled)
    result = fewest.solve(klotski)
    assert (result.depth, result.optimal) == (116, True)
    assert not compiled or len(fewest.explore(klotski)) == 25_955
    assert result.moves[-1].startswith("large ")


def test_pancakes(compiled):
    pancakes = made(example("pancakes").Pancakes([4, 0, 8, 2, 6, 1, 7, 3, 5]), compiled)
    found = fewest.explore(pancakes, max_depth=None if compiled else 5)
    known = [1, 8, 56, 391, 2278, 10666, 38015, 93585, 132697, 79379, 5804]
    assert list(found.counts.values()) == known[: None if compiled else 6]
    depths = {fewest.solve(pancakes, algorithm=a).depth for a in ("bidirectional", "idastar")}
    assert depths == {fewest.solve(pancakes, algorithm="astar").depth}


def test_hanoi(compiled):
    discs, moves = (10, 49) if compiled else (6, 17)
    towers = made(example("hanoi").Hanoi(discs), compiled)
    found = fewest.explore(towers)
    assert (len(found), found[towers.goal], fewest.solve(towers).depth) == (4**discs, moves, moves)


def test_the_weighted_grid(compiled):
    module = example("crucible")
    plain = module.Crucible(module.random_costs(12))
    costs = dijkstra(plain.start, lambda state: [step[1:] for step in plain.successors(state)])
    grid = made(plain, compiled)
    found = fewest.explore(grid)
    assert dict(found) == costs
    least = min(cost for state, cost in costs.items() if plain.is_goal(state))
    assert {
        sum(plain.costs[cart.row][cart.column] for cart in path[1:]) for path in found.paths()
    } == {least}
    assert fewest.solve(grid).cost == least


def test_rush_hour(compiled):
    module = example("rush_hour")
    assert fewest.solve(made(module.make(), compiled)).depth == 8
    published = Path(__file__).parents[3] / "shared/data/rush-hour.csv"
    if not published.exists():
        pytest.skip("the published boards are absent")
    for row in list(csv.DictReader(published.read_text().splitlines()))[: None if compiled else 1]:
        board = module.RushHour(row["board"])
        found = fewest.explore(made(board, compiled))
        back = found.to_goal()
        assert (len(found), max(back.counts)) == (int(row["states"]), int(row["optimal"]))
        assert board.start in back.farthest


def test_sokoban(compiled):
    plain = example("sokoban").make()
    found = fewest.explore(made(plain, compiled))
    earlier = defaultdict(list, {None: [(state, 0) for state in found if plain.is_goal(state)]})
    for state in found:
        for _, after, cost in plain.successors(state):
            earlier[after].append((state, cost))
    assert {None: 0} | dict(found.to_goal()) == dijkstra(None, earlier.__getitem__)
