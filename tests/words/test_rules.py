"""Anagrams, other symbols, spellings and clean lists."""

import pickle
import random
import warnings

import pytest
from oracles import edit_distance, word_distances, word_neighbors

import fewest

ALPHABETS = {
    "letters": ["a", "b", "ż", "語"],
    "any": ["a", "A", "1", ",", "#", "😀"],
    "tokens": ["A", "AE", "a", "1", "t͡ʃ"],
}


def random_words(chance, symbols, count):
    glue = " " * (symbols == "tokens")
    alphabet = chance.sample(ALPHABETS[symbols], 4)
    return [glue.join(chance.choices(alphabet, k=chance.randint(1, 5))) for _ in range(count)]


def splitter(symbols):
    return (lambda word: tuple(word.split())) if symbols == "tokens" else tuple


def check_moves(result, split):
    for before, move, after in zip(result.states, result.moves, result.states[1:], strict=False):
        before, after = list(split(before)), list(split(after))
        if move.edit == "anagram":
            assert (sorted(before), move.position, move.letter) == (sorted(after), None, None)
        else:
            new = [move.letter] * (move.edit != "delete")
            before[move.position : move.position + (move.edit != "add")] = new
            assert before == after


@pytest.mark.parametrize("symbols", ALPHABETS)
@pytest.mark.parametrize("anagrams", [False, True])
@pytest.mark.parametrize("edits", ["all", "substitute"])
def test_edges_and_ladders_under_every_rule(edits, anagrams, symbols, tmp_path):
    chance, split = random.Random(f"{edits}{anagrams}{symbols}"), splitter(symbols)
    rule = {"edits": edits, "anagrams": anagrams, "symbols": symbols}
    words = random_words(chance, symbols, 80)
    words, strangers = words[:70], words[70:]
    graph = fewest.WordGraph({word: len(word) for word in words}, **rule)
    graph.save(tmp_path / "saved.graph")
    twins = [pickle.loads(pickle.dumps(graph)), graph.subgraph(words)]
    twins.append(fewest.WordGraph(tmp_path / "saved.graph"))
    twins.append(fewest.WordGraph(tmp_path / "saved.graph", {words[0]: 0}))
    neighbors = word_neighbors(words, edits, anagrams, split)
    for each in (graph, *twins):
        assert each.words == tuple(sorted(neighbors))
        assert {word: each.neighbors(word) for word in each} == neighbors
        assert each.familiarity.tolist() == list(map(len, each))
        assert repr(each).partition(" words")[2] == repr(graph).partition(" words")[2]

    for text in strangers:
        far = {word: edit_distance(split(text), split(word)) for word in neighbors}
        near = graph.near(text, edits=2)
        assert sorted(near) == sorted(word for word in far if far[word] <= 2)
        assert near == sorted(near, key=lambda word: (far[word], -len(word)))

    for start, end in zip(strangers, [*strangers[5:], *words[:5]], strict=True):
        loose = word_neighbors([*words, start, end], edits, anagrams, split)
        for pair, links in [((start, end), loose), (chance.sample(words, 2), neighbors)]:
            ladder, moves = fewest.Ladder(*pair, graph, loose=True), word_distances(pair[1], links)
            assert all(ladder.heuristic(word) <= moves[word] for word in moves)
            for options in [{}, {"algorithm": "astar", "heuristic": "letters"}]:
                result = fewest.solve(ladder, **options)
                assert (result.depth, result.optimal) == (moves.get(pair[0]), pair[0] in moves)
                check_moves(result, split)


@pytest.mark.parametrize("heuristic", ["edit", "hamming"])
def test_with_anagrams_the_heuristics_that_see_order_prove_nothing(heuristic):
    ladder = fewest.Ladder("stop", "pots", fewest.WordGraph(["stop", "pots"], anagrams=True))
    result = fewest.solve(ladder, algorithm="astar", heuristic=heuristic)
    assert (result.depth, result.optimal) == (1, False)


@pytest.mark.parametrize(
    ("options", "version"), [({}, 1), ({"edits": "substitute"}, 1), ({"clean": True}, 2)]
)
def test_format_2_is_written_only_where_it_is_needed(options, version, tmp_path):
    fewest.WordGraph(["cat"], **options).save(tmp_path / "a.graph")
    assert (tmp_path / "a.graph").read_bytes()[8] == version


@pytest.mark.parametrize(
    "other", [{"anagrams": False}, {"symbols": "letters"}, {"spelling": "british"}]
)
def test_a_saved_graph_refuses_another_rule(other, tmp_path):
    fewest.WordGraph(["Cat"], anagrams=True, symbols="any").save(tmp_path / "a.graph")
    with pytest.raises(fewest.InputError, match="was built with"):
        fewest.WordGraph(tmp_path / "a.graph", **other)


@pytest.mark.parametrize(
    ("name", "text", "options", "counts"),
    [
        ("a.txt", "1009\r\n\r\n 1013 \r\n", {}, {"1009": 0, "1013": 0}),
        ("a.txt", "\ufeff# primes\nsIt 3\nsit\t4\n#1\n", {}, {"#1": 0, "sIt": 3, "sit": 4}),
        ("a.csv", 'word,count\n"a,b",2\n007,3\n', {}, {"007": 3, "a,b": 2}),
        ("a.csv", "id;code\n1;AC\n2;ac\n", {"column": "code"}, {"AC": 0, "ac": 0}),
        (
            "a.csv",
            "My list\n\nid;count;word\n1;1.200;a1\n2;1\xa0300;A\n",
            {},
            {"a1": 1200, "A": 1300},
        ),
        ("a.csv", "word,length,count\n11,2,7\n", {}, {"11": 7}),
        ("a.txt", "x 11 5\ny 13 6\n", {"column": 2}, {"11": 5, "13": 6}),
        (
            "a.dict",
            ";;; sounds\ncat K AE T # a pet\nat  AE T\n",
            {"symbols": "tokens", "column": 2},
            {"AE T": 0, "K AE T": 0},
        ),
        ("a.json", '{"A1": 2, "a1": 3}', {}, {"A1": 2, "a1": 3}),
        (
            "a.txt",
            "K  AE T\t5\nAE T\n1 2\n",
            {"symbols": "tokens"},
            {"1 2": 0, "AE T": 0, "K AE T": 5},
        ),
        (
            "a.tsv",
            "cat\tK AE T\nat\tAE T\n",
            {"symbols": "tokens", "column": 2},
            {"AE T": 0, "K AE T": 0},
        ),
    ],
)
def test_lists_of_other_symbols(name, text, options, counts, tmp_path):
    (tmp_path / name).write_bytes(text.encode())
    graph = fewest.WordGraph(tmp_path / name, **{"symbols": "any"} | options)
    assert dict(zip(graph, graph.familiarity.tolist(), strict=True)) == counts


def test_a_count_that_is_no_number_gets_a_note(tmp_path):
    (tmp_path / "a.csv").write_text("word,count\nA1,１２\nA2,5\nA3,\n", encoding="utf-8")
    reports = []
    fewest.WordGraph(tmp_path / "a.csv", symbols="any", progress=reports.append)
    assert next(r.note for r in reports if "no number in 1 count of" in r.note).endswith("'１２'.")


def test_what_is_no_word_of_any_symbols_is_counted_and_shown():
    with pytest.warns(UserWarning, match="Skipped 2 of the 3 entries.*'ice cream'"):
        assert fewest.WordGraph(["ice cream", "a\x01", "ok"], symbols="any").words == ("ok",)


@pytest.mark.parametrize(
    ("line", "symbols", "column"), [("A{},5", "any", 1), ("word{} K AE T", "tokens", 2)]
)
def test_a_table_that_is_read_as_whole_lines_gets_a_warning(line, symbols, column, tmp_path):
    (tmp_path / "list").write_text("\n".join(map(line.format, range(200))))
    with pytest.warns(UserWarning, match=f"whole line.*give {column} as"):
        fewest.WordGraph(tmp_path / "list", symbols=symbols)


def test_merged_case_and_digits_point_to_symbols():
    with pytest.warns(UserWarning, match="differ only in case.*'sit'.*symbols"):
        assert len(fewest.WordGraph(["sIt", "sit", "sat"])) == 2
    with warnings.catch_warnings(action="error"):
        fewest.WordGraph(["Bill", "bill"])
    with pytest.raises(fewest.InputError, match="symbols"):
        fewest.WordGraph(["1009", "1013"])
    with pytest.raises(fewest.UnknownWord, match="symbols"):
        fewest.Ladder("1009", "1013")


def test_spellings():
    american, british, both = (
        set(fewest.WordGraph("medium", spelling=name)) for name in ("american", "british", "both")
    )
    assert {"grey", "colour"} <= british - american
    assert "color" in american - british
    assert both == american | british
    with pytest.raises(fewest.UnknownWord, match='spelling="british"'):
        fewest.Ladder("colour", "cat")


def test_a_clean_list_neither_has_nor_suggests_such_words(medium, root):
    clean = fewest.WordGraph(clean=True)
    offensive = set((root / "dictionaries" / "offensive.txt").read_text().split())
    assert set(clean) == set(medium) - offensive < set(medium)
    assert fewest.WordGraph(["Shit", "SHITS", "Ship"], symbols="any", clean=True).words == ("Ship",)
    with pytest.raises(fewest.UnknownWord) as raised:
        fewest.Ladder("whorre", "cat", clean)
    assert not offensive & set(raised.value.suggestions)


def test_an_unknown_word_names_no_file_and_suggests_nothing_avoided(tmp_path):
    (tmp_path / "secret.txt").write_text("cat\ncot\ncut\n")
    with pytest.raises(fewest.UnknownWord) as raised:
        fewest.Ladder("CET", "cat", tmp_path / "secret.txt", avoid=["cot"])
    unknown = pickle.loads(pickle.dumps(raised.value))
    assert (unknown.word, unknown.suggestions) == ("cet", ["cat", "cut"])
    assert "secret" not in str(unknown)
