"""The shortest route on a networkx graph whose nodes have positions."""

from collections.abc import Iterator
from math import dist

import networkx

import fewest


def road_map(towns: int, seed: int) -> networkx.Graph:
    """Random towns in a unit square, with a straight road between those that are close."""
    graph = networkx.random_geometric_graph(towns, (3.5 / towns) ** 0.5, seed=seed)
    for one, other, road in graph.edges(data=True):
        road["weight"] = dist(graph.nodes[one]["pos"], graph.nodes[other]["pos"])
    return graph


class Route(fewest.Problem[int, int]):
    admissible = True  # No road is shorter than the straight line.

    def __init__(self, graph: networkx.Graph, start: int, goal: int) -> None:
        self.start, self.goal = start, goal
        self.roads = dict(graph.adjacency())
        self.places = dict(graph.nodes(data="pos"))

    def successors(self, town: int) -> Iterator[tuple[int, int, float]]:
        for other, road in self.roads[town].items():
            yield other, other, road["weight"]

    def heuristic(self, town: int) -> float:
        return dist(self.places[town], self.places[self.goal])


if __name__ == "__main__":
    result = fewest.solve(Route(road_map(500, seed=1), 0, 499))
    print(f"length {result.cost:.3f}:", *result.states)
