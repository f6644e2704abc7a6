import random
import runpy
from functools import cache, partial
from pathlib import Path

import networkx
import plain
import pytest

import fewest

TITLE = "The engine, and problems in Python"
EXAMPLES = Path(__file__).parents[1] / "examples"


@cache
def prebuilt():
    graph = fewest.WordGraph("huge")
    same = {word: word for word in graph}  # one string for each word, with its hash kept
    return graph, {word: [same[other] for other in graph.neighbors(word)] for word in graph}


@pytest.mark.parametrize(
    ("algorithm", "peer"),
    [
        ("bfs", plain.bfs),
        ("ucs", plain.ucs),
        ("astar", partial(plain.astar, estimate=plain.edit_distance)),
    ],
)
def test_ladders(race, algorithm, peer):
    graph, neighbors = prebuilt()
    reached = [w for w, d in zip(graph.words, graph.distances("war"), strict=True) if d >= 0]
    pairs = [random.Random(seed).sample(reached, 2) for seed in range(12)]
    ladders = [fewest.Ladder(*pair, graph) for pair in pairs]
    race.run(
        lambda: [fewest.solve(ladder, algorithm=algorithm).depth for ladder in ladders],
        {"plain Python": lambda: [peer(neighbors, *pair) for pair in pairs]},
        rounds=10,
        peer_rounds=2,
    )
    assert race.answer == race.answers["plain Python"]
    race.faster(f"`{algorithm}`, 12 connected pairs in `huge`", 30)


def test_a_maze_written_in_python(race):
    chance = random.Random(1)
    text = "\n".join("".join(chance.choices("123456789#", k=200)) for _ in range(200))
    maze = runpy.run_path(EXAMPLES / "maze.py")["Maze"](text)
    race.run(lambda: fewest.solve(maze).cost, {"`heapq` A*": lambda: plain.problem_astar(maze)}, 12)
    assert race.answer == race.answers["`heapq` A*"]
    race.faster("A* on a weighted 200×200 maze written in Python", 1.5)


def test_a_route_on_a_networkx_graph(race):
    example = runpy.run_path(EXAMPLES / "route.py")
    graph = example["road_map"](20_000, seed=1)
    routes = [example["Route"](graph, town, town + 1) for town in range(0, 20, 2)]

    def with_networkx(route):
        def heuristic(town, _):
            return example["dist"](route.places[town], route.places[route.goal])

        return networkx.astar_path(graph, route.start, route.goal, heuristic)

    race.run(
        lambda: [list(fewest.solve(route).states) for route in routes],
        {"networkx's A*": lambda: list(map(with_networkx, routes))},
        rounds=10,
    )
    assert race.answer == race.answers["networkx's A*"]
    race.faster("A* on the route example, 20,000 towns", 1)


def test_a_start_that_is_the_goal(race, huge):
    ladder = fewest.Ladder("war", "war", huge)
    race.run(lambda: all(fewest.solve(ladder, algorithm="astar") for _ in range(1000)), rounds=20)
    each = race.seconds / 1000
    race.row(
        "`astar` where the start is the goal", f"{each * 1e6:.1f} µs", "", "", "20 µs", each < 20e-6
    )
