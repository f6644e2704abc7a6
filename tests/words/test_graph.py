import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import edit_distance, word_neighbors
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

import fewest
from fewest.words.graph import building
from fewest.words.graph.nearby import nearby
from fewest.words.reading import bundled
from fewest.words.word_graph import dictionary_of

ALPHABETS = ["ab", "abc", "aąęя", "a語言𐐨"]
RULES = st.sampled_from(["all", "substitute"])
WORD_LISTS = st.sampled_from(ALPHABETS).flatmap(
    lambda letters: st.lists(st.text(letters, min_size=1, max_size=4), min_size=1, max_size=60)
)
KNOWN = {
    ("small", "all"): (10_902, 10_881, 5_296, 3_134, 39),
    ("small", "substitute"): (10_902, 6_439, 7_300, 807, 31),
    ("medium", "all"): (39_094, 54_620, 15_590, 13_569, 48),
    ("medium", "substitute"): (39_094, 33_539, 23_723, 2_539, 35),
    ("large", "all"): (111_569, 133_438, 52_103, 29_088, 49),
    ("large", "substitute"): (111_569, 79_594, 75_352, 5_113, 53),
    ("huge", "all"): (424_991, 554_182, 193_496, 124_451, 60),
    ("huge", "substitute"): (424_991, 337_589, 276_563, 22_660, 71),
}


def figures(graph):
    found, store = fewest.diameter(graph), dictionary_of(graph).arrays
    assert found.proved
    assert len(found.path) == found.length + 1
    largest = max(map(store.component_size, range(found.components)))
    return found.words, found.edges, found.components, largest, found.length


@pytest.mark.parametrize(("name", "edits"), KNOWN)
def test_the_bundled_lists_have_their_known_figures(name, edits):
    assert figures(fewest.WordGraph(name, edits=edits)) == KNOWN[name, edits]


def test_the_graph_that_comes_built_is_that_of_its_list(medium):
    assert (
        dictionary_of(medium).arrays.sections
        == dictionary_of(fewest.WordGraph(bundled.path_of("medium"))).arrays.sections
    )


def test_knuths_words_have_their_known_figures(outside_data):
    lines = (outside_data / "words.dat").read_text().splitlines()
    words = [line[:5] for line in lines if not line.startswith("*")]
    assert figures(fewest.WordGraph(words, edits="substitute")) == (5_757, 14_135, 853, 4_493, 29)


@settings(max_examples=200)
@given(WORD_LISTS, RULES, st.sampled_from(["", "ąbcdefgh"]), st.sampled_from(["", "stuvwxyzz"]))
def test_edges_are_the_pairs_one_edit_apart(words, edits, prefix, suffix):
    graph = fewest.WordGraph([prefix + word + suffix for word in words], edits=edits)
    assert graph.words == tuple(sorted({prefix + word + suffix for word in words}))
    for word, others in word_neighbors(words, edits).items():
        expected = sorted(prefix + other + suffix for other in others)
        assert graph.neighbors(prefix + word + suffix) == expected


@settings(max_examples=150)
@given(WORD_LISTS, RULES, st.data())
def test_ladders_and_the_diameter_agree_with_networkx(words, edits, data):
    graph = fewest.WordGraph(words, edits=edits)
    peer = networkx.Graph(word_neighbors(words, edits))
    lengths = dict(networkx.all_pairs_shortest_path_length(peer))
    longest = fewest.diameter(graph)
    assert longest.length == max(max(row.values()) for row in lengths.values())
    assert lengths[longest.path[0]][longest.path[-1]] == longest.length
    assert longest.components == networkx.number_connected_components(peer)

    start, end = data.draw(st.sampled_from(words)), data.draw(st.sampled_from(words))
    assert list(graph.distances(start)) == [lengths[start].get(word, -1) for word in graph.words]
    ladders = graph.ladders(start, end)
    expected = (
        sorted(networkx.all_shortest_paths(peer, start, end)) if end in lengths[start] else []
    )
    assert (list(ladders), ladders.count) == (expected, len(expected))
    assert graph.path(start, end) in (expected or [None])


@pytest.mark.parametrize("seed", range(25))
def test_the_diameter_of_a_stringy_graph_agrees_with_scipy(seed):
    chance = random.Random(seed)
    graph = fewest.WordGraph("".join(chance.choices("abc", k=7)) for _ in range(300 + 20 * seed))
    indptr, indices = graph.csr()
    distances = shortest_path(csr_array(([1.0] * len(indices), indices, indptr), (len(graph),) * 2))
    assert fewest.diameter(graph).length == distances[distances < float("inf")].max()


@given(WORD_LISTS, st.text("abcą語", max_size=5), st.integers(1, 2))
def test_nearby_words_are_those_within_the_edit_distance(words, word, radius):
    graph = fewest.WordGraph(words)
    distances = [(edit_distance(word, other), i) for i, other in enumerate(graph.words)]
    assert nearby(dictionary_of(graph).arrays, word, radius, False) == [
        d for d in distances if d[0] <= radius
    ]


def test_the_order_of_a_list_and_the_threads_change_nothing():
    words = list(fewest.WordGraph("large").words)
    expected = dictionary_of(fewest.WordGraph(words, jobs=1)).arrays.sections
    random.Random(1).shuffle(words)
    assert dictionary_of(fewest.WordGraph(words * 2, jobs=3)).arrays.sections == expected


def test_the_arrays_for_scipy_are_read_only(medium):
    assert not any(array.flags.writeable for array in medium.csr())


def test_a_graph_is_immutable_and_picklable(medium):
    twin = pickle.loads(pickle.dumps(medium))
    assert dictionary_of(twin).arrays.sections == dictionary_of(medium).arrays.sections
    with pytest.raises(AttributeError):
        twin.words = ()
    with pytest.raises(AttributeError):
        twin.__init__(["cat"])


def test_eight_threads_can_share_a_graph(medium):
    ends = medium.words[::50]
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda end: medium.path("war", end), ends * 8))
    assert found == [medium.path("war", end) for end in ends] * 8


def test_a_count_of_ladders_can_pass_64_bits():
    start = "a" * 3 * 26
    words = []
    for step in range(26):  # a chain of cubes, with 3! ways through each
        corners = [f"{n:03b}".replace("0", "a").replace("1", "b") for n in range(8)]
        words += ["b" * 3 * step + corner + start[3 * step + 3 :] for corner in corners]
    ladders = fewest.WordGraph(words).ladders(start, "b" * len(start))
    assert ladders.count == 6**26
    assert len(next(iter(ladders))) == 79
    twin = pickle.loads(pickle.dumps(ladders))
    assert (twin.count, next(iter(twin))) == (ladders.count, next(iter(ladders)))


def test_an_enormous_bucket_works_or_is_refused_before_it_is_built(monkeypatch):
    letters = [chr(0x4E00 + n) for n in range(1500)]
    found = fewest.diameter(letters)
    assert (found.edges, found.length) == (1500 * 1499 // 2, 1)
    with pytest.raises(fewest.InputError, match=f"{building.MAX_EDGES:,}"):
        fewest.WordGraph([chr(code) for code in (*range(0x4E00, 0x9FA5), *range(0xAC00, 0xD7A3))])


def test_the_diameter_reports_longer_and_longer_trials_and_can_be_stopped():
    graph, trials = fewest.WordGraph("large", edits="substitute"), []
    fewest.diameter(graph, progress=lambda report: trials.append(report.lower_bound))
    assert trials == sorted(trials)
    assert trials[0] < trials[-1] == 53
    assert not fewest.diameter(graph, max_seconds=0).proved


def test_a_length_keeps_only_those_words():
    found = fewest.diameter(["at", "cat", "cot", "cog", "cogs"], length=3)
    assert (found.length, found.words) == (2, 3)


def test_a_missing_word_gets_suggestions_and_a_list_that_has_it(medium):
    with pytest.raises(fewest.InputError, match="Did you mean 'piece', 'peace'"):
        medium.path("war", "peice")
    with pytest.raises(fewest.InputError, match=r'WordGraph\("huge"\)'):
        medium.neighbors("aahed")


@pytest.mark.parametrize(("typed", "meant"), [("ete", "été"), ("fuss", "fuß"), ("cœur", "coeur")])
def test_a_word_typed_without_its_accents_is_suggested_first(typed, meant):
    graph = fewest.WordGraph(["été", "tee", "este", "fuß", "fass", "coeur", "cour"])
    with pytest.raises(fewest.InputError, match=f"list. Did you mean '{meant}'"):
        graph.neighbors(typed)
