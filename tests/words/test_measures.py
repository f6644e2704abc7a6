"""Whole graphs measured, hints, and sets of puzzles."""

import itertools
import pickle
import random
import threading
from collections import Counter

import numpy
import pytest
from oracles import word_distances, word_neighbors

import fewest


def random_graph(seed, count, letters, lengths, **options):
    chance = random.Random(seed)
    words = ["".join(chance.choices(letters, k=chance.choice(lengths))) for _ in range(count)]
    return fewest.WordGraph({word: chance.randint(1, 1000) for word in words}, **options)


@pytest.mark.parametrize(
    ("count", "letters", "lengths", "edits", "largest"),
    [
        (1, "a", [1], "all", 1),
        (60, "abcd", [1, 2, 3, 4], "all", 2),
        (400, "abcde", [4], "all", 257),
        (1500, "abcdefghi", [2, 3, 4, 5, 6], "substitute", 65),
        (1600, "abcd", [5, 6], "all", 1025),
    ],
)
def test_all_distances_agree_with_one_search_from_each_word(
    count, letters, lengths, edits, largest
):
    graph = random_graph(count, count, letters, lengths, edits=edits)
    table = numpy.array([graph.distances(word) for word in graph])
    labels = graph.components()
    assert ((labels[:, None] == labels) == (table >= 0)).all()
    assert list(dict.fromkeys(labels.tolist())) == list(range(labels.max() + 1))
    assert numpy.bincount(labels).max() >= largest
    for jobs in (1, 3):
        fresh = pickle.loads(pickle.dumps(graph))
        assert fresh.eccentricities(jobs=jobs).tolist() == table.max(axis=1).tolist()
        pairs = numpy.bincount(table[table > 0], minlength=1) // 2
        assert fresh.distance_counts().tolist() == pairs.tolist()


def test_a_chain_longer_than_a_byte_can_count():
    words = [" ".join([str(n // 2), str((n + 1) // 2)]) for n in range(600)]
    graph = fewest.WordGraph(words, symbols="tokens", edits="substitute")
    assert graph.distance_counts().tolist() == [0, *range(599, 0, -1)]
    assert sorted(graph.eccentricities().tolist()) == sorted(2 * list(range(300, 600)))


def test_the_known_figures_of_medium_after_limits_have_stopped_it():
    graph, cancel = fewest.WordGraph("medium"), threading.Event()
    cancel.set()
    for limit in ({"max_seconds": 0.001}, {"max_memory": 10_000}, {"cancel": cancel}):
        with pytest.raises(fewest.LimitReached):
            graph.eccentricities(**limit)
    counts = graph.distance_counts()
    assert graph.eccentricities().sum() == 421_079
    assert (counts.sum(), counts @ range(len(counts))) == (92_072_833, 843_834_130)


def test_a_subgraph_tells_of_the_words_that_it_lacks(medium):
    with pytest.warns(UserWarning, match="1 word.*'qqq'"):
        assert medium.subgraph(["Cat", "cot", "qqq"]).neighbors("cat") == ["cot"]
    for words in (["qqq"], [], "cat"):
        with pytest.raises(fewest.InputError):
            medium.subgraph(words)


def test_hints():
    graph, chance = random_graph(1, 70, "abcd", [2, 3, 4]), random.Random(1)
    neighbors = word_neighbors(graph.words)
    counts = dict(zip(graph, graph.familiarity, strict=True))
    for _ in range(200):
        word, target = chance.choices(graph.words, k=2)
        avoid = set(chance.sample(graph.words, chance.choice([0, 20]))) - {target}
        moves = word_distances(target, neighbors, set(graph) - avoid | {word})
        onward = [w for w in neighbors[word] if w in moves and moves[w] == moves[word] - 1]
        assert graph.hints(word, target, avoid) == sorted(onward, key=lambda w: -counts[w])


@pytest.mark.parametrize("seed", range(16))
def test_a_sample_can_be_every_such_puzzle_and_no_more(seed):
    graph, chance = random_graph(seed, 60, "abcd", [2, 3, 4]), random.Random(seed)
    neighbors, depth = word_neighbors(graph.words), chance.randint(1, 4)
    common = chance.sample(graph.words, len(graph) * 3 // 4) if seed & 1 else None
    avoid = chance.sample(graph.words, 6) if seed & 2 else []
    length = 3 if seed & 4 else None
    allowed = set(common or graph) - set(avoid)
    ends = sorted(word for word in allowed if length in (None, len(word)))
    target = chance.choice(ends) if seed & 8 else None
    whole = {word: word_distances(word, neighbors) for word in ends}
    inside = {word: word_distances(word, neighbors, allowed) for word in ends}
    expected = Counter(
        frozenset((one, other))
        for one, other in itertools.combinations(ends, 2)
        if whole[one].get(other) == inside[one].get(other) == depth and target in (None, one, other)
    )
    options = {"depth": depth, "length": length, "target": target, "common": common, "avoid": avoid}
    puzzles = fewest.Ladder.sample(len(expected), graph, seed=seed, **options)
    assert Counter(frozenset((each.start, each.goal)) for each in puzzles) == expected
    assert all(target in (None, each.goal) for each in puzzles)
    for puzzle, algorithm in zip(puzzles, itertools.cycle(["auto", "astar", "bidirectional"])):
        answer = fewest.solve(pickle.loads(pickle.dumps(puzzle)), algorithm=algorithm)
        assert (answer.depth, answer.optimal) == (depth, True)
        assert allowed >= set(answer.states)
    with pytest.raises(fewest.InputError, match=f"only {len(expected):,} " if expected else " no "):
        fewest.Ladder.sample(len(expected) + 1, graph, seed=seed, **options)


def test_a_sample_starts_with_the_random_puzzle_of_its_seed():
    assert repr(fewest.Ladder.sample(3, seed=4)[0]) == repr(fewest.Ladder.random(seed=4))
