import pickle
from itertools import pairwise
from math import asinh

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import apply_edit, dijkstra, word_neighbors
from problems import ALGORITHMS

import fewest

WORD = st.text("abc", min_size=1, max_size=3)


@st.composite
def puzzles(draw):
    counts = draw(st.dictionaries(WORD, st.integers(0, 99), min_size=4, max_size=25))
    listed = st.sampled_from(sorted(counts))
    loose = draw(st.booleans())
    ends = [draw(WORD if loose else listed) for _ in range(2)]
    via = draw(st.lists(listed, max_size=3))
    avoid = [word for word in draw(st.lists(WORD, max_size=4)) if word not in (*ends, *via)]
    edits = draw(st.sampled_from(["all", "substitute"]))
    return counts, edits, ends, {"via": via, "avoid": avoid, "loose": loose}


def shortest_ladders(counts, edits, ends, options):
    neighbors = word_neighbors((set(counts) | set(ends)) - set(options["avoid"]), edits)

    def steps(state):
        return [((word, state[1] - {word}), 1) for word in neighbors[state[0]]]

    start = ends[0], frozenset(options["via"]) - {ends[0]}
    costs, goal = dijkstra(start, steps), (ends[1], frozenset())
    paths = [[start]]
    for depth in range(costs.get(goal, 0)):
        paths = [[*p, s] for p in paths for s, _ in steps(p[-1]) if costs[s] == depth + 1]
    return sorted([word for word, _ in path] for path in paths if path[-1] == goal)


@settings(max_examples=300)
@given(puzzles())
def test_every_option_and_algorithm_agrees_with_a_naive_search(puzzle):
    counts, edits, ends, options = puzzle
    graph, expected = fewest.WordGraph(counts, edits=edits), shortest_ladders(*puzzle)
    ladders = graph.ladders(*ends, **options)
    assert (sorted(ladders), ladders.count) == (expected, len(expected))
    ladder = fewest.Ladder(*ends, graph, **options)
    for algorithm in ["auto", *ALGORITHMS[: -1 if options["via"] else None]]:
        result = fewest.solve(ladder, algorithm=algorithm)
        assert result.status == ("solved" if expected else "unsolvable")
        if expected:
            words = result.to_dict()["states"]
            assert (result.states[0], result.states[-1]) == (ladder.start, ladder.goal)
            assert [apply_edit(w, *m) for w, m in zip(words, result.moves, strict=False)] == words[
                1:
            ]
            assert result.optimal == (algorithm not in ("dfs", "greedy", "wastar"))
            assert words in expected or not result.optimal
            assert ladder.heuristic(ladder.start) <= len(expected[0]) - 1
    if expected:

        def score(words):
            return sum(asinh(counts.get(word, 0)) for word in words)

        chosen = fewest.solve(fewest.Ladder(*ends, graph, familiar=True, **options)).to_dict()
        assert chosen["states"] in expected
        assert score(chosen["states"]) == pytest.approx(max(map(score, expected)))


def test_required_words_do_not_make_the_heuristic_overestimate():
    ladder = fewest.Ladder("cat", "cog", ["cat", "cot", "cog"], via=["cot"])
    assert ladder.heuristic(ladder.start) == 2


def test_sixteen_required_words_are_all_visited(medium):
    via = ["love", "hate", "cold", "warm", "fish", "bird", "tree", "rock"]
    via += ["sand", "wind", "fire", "rain", "snow", "star", "moon", "ship"]
    result = fewest.solve(fewest.Ladder("war", "peace", medium, via=via))
    words = result.to_dict()["states"]
    assert result.optimal
    assert set(via) <= set(words)
    assert all(after in medium.neighbors(before) for before, after in pairwise(words))


def test_hamming_proves_nothing_when_words_can_grow(medium):
    ladder = fewest.Ladder("cart", "art", medium)
    assert not fewest.solve(ladder, algorithm="astar", heuristic="hamming").optimal


@pytest.mark.parametrize("algorithm", ["ids", "idastar"])
def test_iterative_deepening_proves_that_there_is_no_ladder(medium, algorithm):
    result = fewest.solve(fewest.Ladder("war", "zebra", medium), algorithm=algorithm)
    assert result.status == "unsolvable"
    assert 13_569 < result.expanded < 60 * 13_569


def test_no_ladder_is_explained(medium):
    reason = fewest.solve(fewest.Ladder("war", "zebra", medium)).reason
    assert "'war' can reach 13,568 other words, and 'zebra' can reach 1" in reason
    same_length = fewest.WordGraph(["at", "cat"], edits="substitute")
    assert "differ in length" in fewest.solve(fewest.Ladder("at", "cat", same_length)).reason


@pytest.mark.parametrize("depth", [0, 1, 6, 15, 48])
def test_a_random_puzzle_has_exactly_the_depth(medium, depth):
    ladder = fewest.Ladder.random(medium, depth=depth, seed=depth)
    assert fewest.solve(ladder).depth == depth
    assert fewest.Ladder.random(medium, depth=depth, seed=depth).goal == ladder.goal


def test_a_random_puzzle_uses_familiar_words():
    small, huge = fewest.WordGraph("small"), fewest.WordGraph("huge")
    ladders = [fewest.Ladder.random(huge, depth=5, seed=seed) for seed in range(5)]
    assert all(ladder.start in small and ladder.goal in small for ladder in ladders)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"via": "cot"}, "list of words"),
        ({"avoid": ["cord,card"]}, "list of words"),
        ({"avoid": ["cat"]}, "required and avoided"),
        ({"via": ["emu"]}, "not in"),
        ({"familiar": True}, "has no counts"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(fewest.InputError, match=message):
        fewest.Ladder("cat", "cot", ["cat", "cot"], **options)


def test_a_ladder_is_a_problem_like_any_other():
    ladder = fewest.Ladder("Cat", "coat", ["cat", "cot", "coat"])
    assert ladder.successors("cat") == [
        (("add", 1, "o"), "coat", 1),
        (("change", 1, "o"), "cot", 1),
    ]
    assert ladder.predecessors("coat")[0] == (("add", 1, "o"), "cat", 1)
    assert (ladder.is_goal("coat"), ladder.is_goal("cat")) == (True, False)
    assert fewest.solve(pickle.loads(pickle.dumps(ladder))).states == ("cat", "coat")


def test_a_visit_is_its_word_and_a_complete_state():
    result = fewest.solve(fewest.Ladder("cat", "cat", ["cat", "cot"], via=["cot"]))
    assert result.states == ("cat", "cot", "cat")
    assert [state.pending for state in result.states] == [{"cot"}, set(), set()]
    assert len(set(result.states)) == 3
    assert pickle.loads(pickle.dumps(result)).states[0].pending == {"cot"}
