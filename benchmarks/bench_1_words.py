import random
from time import perf_counter

import igraph
import networkit
import networkx
import numpy
import plain
import pytest
import rustworkx

import fewest
from fewest.words.reading import bundled

TITLE = "Word ladders"


def edges_of(graph):
    indptr, indices = graph.csr()
    sources = numpy.repeat(numpy.arange(len(graph)), numpy.diff(indptr))
    return [(a, b) for a, b in zip(sources.tolist(), indices.tolist(), strict=True) if a < b]


def networkit_graph(graph):
    peer = networkit.Graph(len(graph))
    for edge in edges_of(graph):
        peer.addEdge(*edge)
    return peer


def connected_pairs(graph, count):
    reached, chance = numpy.flatnonzero(graph.distances("war") >= 0).tolist(), random.Random(1)
    return [tuple(chance.sample(reached, 2)) for _ in range(count)]


def test_a_cold_ladder(race, process):
    race.run(lambda: process("ladder", "war", "peace"), {"`python -c pass`": process}, rounds=60)
    race.at_most("`fewest ladder war peace`, whole process", 3.2)


def test_a_cold_ladder_in_the_saved_polish_graph(race, process, polish, tmp_path):
    process("build", polish, "-o", tmp_path / "polish.graph")
    arguments = "ladder", "wojna", "pokój", "--dict", tmp_path / "polish.graph"
    race.run(lambda: process(*arguments), {"`python -c pass`": process}, rounds=40)
    race.at_most("wojna to pokój in the saved Polish graph, whole process", 4)


def test_building(race):
    peers = {"wildcard buckets in Python": lambda: plain.word_graph(bundled.path_of("huge"))}
    race.run(lambda: fewest.WordGraph("huge"), peers, rounds=12, peer_rounds=1)
    assert sum(map(len, race.answers.popitem()[1].values())) == len(race.answer.csr()[1])
    race.faster("file to graph, `huge`", 30)


def test_ladders(race, huge):
    pairs, edges = connected_pairs(huge, 1000), edges_of(huge)
    words = [(huge.words[a], huge.words[b]) for a, b in pairs]
    nx, ig, nk = networkx.Graph(edges), igraph.Graph(len(huge), edges), networkit_graph(huge)
    rx = rustworkx.PyGraph()
    rx.extend_from_edge_list(edges)

    def with_networkit(a, b):
        # Only the distance, and a new search each time: in networkit 11, one used again can hang.
        return networkit.distance.BidirectionalBFS(nk, a, b, False).run().getDistance() + 1

    peers = {
        "networkx": lambda: [len(networkx.bidirectional_shortest_path(nx, *p)) for p in pairs],
        "networkit": lambda: [with_networkit(*pair) for pair in pairs],
    }
    # These two search from one end only, and are many times slower; a tenth of the pairs shows it.
    one_sided = {
        "igraph": lambda pair: ig.get_shortest_path(*pair),
        "rustworkx": lambda pair: rustworkx.dijkstra_shortest_paths(rx, *pair),
    }
    race.run(lambda: [len(huge.path(*pair)) for pair in words], peers, rounds=8, peer_rounds=3)
    assert race.answers["networkx"] == race.answers["networkit"] == race.answer
    for name, peer in one_sided.items():
        started = perf_counter()
        list(map(peer, pairs[:100]))
        race.peers[name] = 10 * (perf_counter() - started)
    race.faster("1,000 connected pairs in `huge`, against the fastest of four libraries", 3)


def test_the_diameter_of_medium(race):
    graph = fewest.WordGraph("medium")
    peer = igraph.Graph(len(graph), edges_of(graph))
    race.run(lambda: fewest.diameter(graph).length, {"igraph": peer.diameter}, 20, 1)
    assert race.answer == race.answers["igraph"]
    race.faster("exact diameter, `medium`", 1000)


def test_the_diameter_of_huge(race, huge):
    peer = networkit_graph(huge)

    def with_networkit():
        return (
            networkit.distance.Diameter(peer, networkit.distance.DiameterAlgo.EXACT)
            .run()
            .getDiameter()[0]
        )

    race.run(lambda: fewest.diameter(huge).length, {"networkit": with_networkit}, 8, 2)
    assert race.answer == race.answers["networkit"]
    race.faster("exact diameter, `huge`", 3)


@pytest.mark.parametrize("measure", ["eccentricities", "distance_counts"])
def test_all_pairs(race, measure):
    graph = fewest.WordGraph("medium")
    peer = igraph.Graph(len(graph), edges_of(graph))
    peers = {
        "eccentricities": peer.eccentricity,
        "distance_counts": lambda: [0, *(n for *_, n in peer.path_length_hist(False).bins())],
    }
    # A graph keeps its answer, so each round opens it again.
    race.run(lambda: getattr(fewest.WordGraph(), measure)(), {"igraph": peers[measure]}, 10, 1)
    assert race.answer.tolist() == race.answers["igraph"]
    race.faster(f"`{measure}`, `medium`", 150)


def test_the_statistics_of_huge(race, peak_memory):
    script = "from fewest.cli import main; main(['stats', '--dict', 'huge'])"
    race.run(lambda: peak_memory(script)[0], rounds=1)
    race.about("`fewest stats --dict huge`", race.seconds, 6, f", {race.answer >> 20} MB")


@pytest.mark.parametrize("option", [{"anagrams": True}, {"symbols": "any"}])
def test_building_with_other_rules(race, option):
    path = bundled.path_of("huge")
    race.run(lambda: fewest.WordGraph(path, **option), {"plain": lambda: fewest.WordGraph(path)}, 8)
    race.at_most("building `huge` with `{}={!r}`".format(*option.popitem()), 2)


def test_a_year_of_puzzles(race, process):
    flags = "--random --count 365 --depth 5 --length 4 --edits substitute --dict large"
    flags += " --common medium --clean --familiar --all --json --seed 1"
    race.run(lambda: process("ladder", *flags.split()), rounds=3)
    race.about("365 puzzles with all their ladders, whole process", race.seconds, 1)


def test_avoiding_a_thousand_words(race):
    graph = fewest.WordGraph()
    banned = list(graph.words[5::39])

    def requests(avoid):
        return [fewest.solve(fewest.Ladder("cold", "warm", graph, avoid=avoid)) for _ in range(999)]

    race.run(lambda: requests(banned), {"avoiding none": lambda: requests(())})
    race.at_most("999 ladders that avoid the same thousand words", 2)


def test_polish_from_file_to_diameter(race, polish, peak_memory):
    race.run(lambda: peak_memory(f"import fewest; fewest.diameter({polish!r})")[0], rounds=2)
    detail = f", {race.answer >> 20} MB"
    race.about(
        "Polish (4.3 million words), file to diameter, in under 1 GB", race.seconds, 10, detail
    )


def test_building_ten_times_as_many_words(race, polish, huge):
    peers = {"a word of `huge`": lambda: fewest.WordGraph("huge")}
    race.run(lambda: len(fewest.WordGraph(polish)), peers, rounds=4)
    race.seconds /= race.answer
    race.peers = {name: seconds / len(huge) for name, seconds in race.peers.items()}
    race.at_most("building Polish, for each word", 2)


def test_a_batch_of_ladders(race, huge, process, tmp_path):
    words = [(huge.words[a], huge.words[b]) for a, b in connected_pairs(huge, 100_000)]
    (tmp_path / "pairs").write_text("".join(f"{a} {b}\n" for a, b in words))
    loop = {"a loop over `graph.path`": lambda: all(huge.path(*pair) for pair in words)}
    race.run(lambda: process("ladder", "--dict", "huge", "--batch", tmp_path / "pairs"), loop, 4)
    race.at_most("`--batch` of 100,000 connected pairs in `huge`, whole process", 2)
