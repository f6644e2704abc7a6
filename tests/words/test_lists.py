import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fewest
from fewest.words.spelling import normalized
from fewest.words.word_graph import dictionary_of

WORDS = ("cat", "cot", "côte", "dog", "кіт")


def lines(pattern):
    return "".join(pattern.format(w=word, n=9 - i, r=i + 1) + "\n" for i, word in enumerate(WORDS))


PLAIN = lines("{w}")
COUNTED = {
    "tab": lines("{w}\t{n}"),
    "space": lines("{w} {n}"),
    "csv header": "word,count\n" + lines("{w},{n}"),
    "title and header": "Common words\n\nword;count\n" + lines("{w};{n}"),
    "title with a number": "Top 5 words\n" + lines("{w} {n}"),
    "count first": lines("   {n} {w}"),
    "rank first": lines("{r}\t{w}"),
    "numbered": lines("{r}. {w}"),
    "rank, word and count": "rank,word,count\n" + lines("{r},{w},{n}"),
    "count named by the header": "word,line,count\n" + lines("{w},{r},{n}"),
    "rank last": "word,rank\n" + lines("{w},{r}"),
    "quoted": '"word","n"\n' + lines('"{w}","{n}"'),
    "thousands": lines("{w}\t{n},000,000"),
    "thousands in quotes": lines('{w},"{n},000"'),
    "decimal comma": lines("{w};0,{n}"),
    "exponent": lines("{w} {n}e-7"),
}
UNCOUNTED = {
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "bom": "\ufeff" + PLAIN,
    "capitals": PLAIN.upper(),
    "spaces": lines(" \t{w}\xa0 "),
    "blank lines and repeats": f"\n\n{PLAIN}\n,,\n{PLAIN}".rstrip(),
    "decomposed": unicodedata.normalize("NFD", PLAIN),
    "title": "My own word list\n" + PLAIN,
    "title with a number": "Top 100 words\n" + PLAIN,
    "definitions": lines("{w}\ta thing that lives, or not"),
    "hunspell": "6\n\tA comment\n0/nm\n" + lines("{w}/SM"),
    "hunspell with numeric flags": "5\n" + lines("{w}/{n},12"),
}


def read(tmp_path, text, name="words.txt", **options):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return fewest.WordGraph(tmp_path / name, **options)


@pytest.mark.parametrize("form", UNCOUNTED)
def test_a_list_as_people_have_it_reads_like_a_clean_one(tmp_path, form):
    graph = read(tmp_path, UNCOUNTED[form])
    assert graph.words == WORDS
    assert not dictionary_of(graph).arrays.has_familiarity


@pytest.mark.parametrize("form", COUNTED)
def test_counts_and_ranks_become_familiarity(tmp_path, form):
    graph = read(tmp_path, COUNTED[form])
    assert graph.words == WORDS
    familiarity = [dictionary_of(graph).arrays.familiarity(word) for word in range(len(WORDS))]
    assert familiarity == sorted(set(familiarity), reverse=True)


@pytest.mark.parametrize(
    "shape", [list(WORDS), dict.fromkeys(WORDS, 3), dict.fromkeys(WORDS, "a b")]
)
def test_json_lists(tmp_path, shape):
    assert read(tmp_path, json.dumps(shape), "words.json").words == WORDS


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("côte\n".encode("cp1252"), "a.txt", "`encoding`"),
        (PLAIN.encode("utf-16"), "a.txt", "`encoding`"),
        ("cat\ndog\n".encode("utf-16-le"), "a.txt", "`encoding`"),
        ("", "a.txt", "no usable words"),
        ("12\n34\n", "a.txt", "no usable words"),
        ("it's\no'clock\n", "a.txt", "no usable words"),
        ("cat cot dog", "a.txt", "one line"),
        ("cat,cot,dog\n", "a.txt", "one line"),
        ("Words\n" + "cat, " * 20, "a.txt", "one line"),
        ("a" * 2_000_000, "a.txt", "line of over"),
        ("cat\n" + "a" * 251, "a.txt", "250 letters"),
        ('["cat", "dog"]', "a.txt", r"\.json"),
        ('{"words": ["cat"]}', "a.json", "array of words"),
        ("[1, 2]", "a.json", "array of words"),
        ("[" * 100_000, "a.json", "not valid JSON"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, text, name, message):
    with pytest.raises(fewest.InputError, match=message):
        read(tmp_path, text, name)


@pytest.mark.parametrize(
    "text",
    [
        "cat\t9\ta pet\ndog\t5\ncot\t4\ncog\t2",
        "word,count\ncat,\ndog,5\ncot,4\ncog,2",
        "cat 5\ndog\ncot\ncog",
        "cat\ta pet\ndog\t1. a pet\ncot\t1. a bed\ncog\t1. a tooth",
    ],
)
def test_an_odd_first_line_that_is_a_word_is_kept(tmp_path, text):
    assert read(tmp_path, text).words == ("cat", "cog", "cot", "dog")


def test_every_letter_alone_is_normalised_as_a_typed_one_is():
    letters = [chr(code) for code in range(0x30000) if chr(code).isalpha()]
    for start in range(0, len(letters), 200):
        some = letters[start : start + 200]
        assert set(fewest.WordGraph(some)) == set(map(normalized, some))


def test_another_encoding_can_be_named(tmp_path):
    assert read(tmp_path, PLAIN.encode("utf-16"), encoding="utf-16").words == WORDS
    with pytest.raises(fewest.InputError, match="no text encoding"):
        read(tmp_path, PLAIN, encoding="klingon")


def test_what_is_left_out_is_told(tmp_path):
    with pytest.warns(UserWarning, match='Skipped 2 of the 7 .* "cat\'s"'):
        read(tmp_path, PLAIN + "cat's\nx-ray\n")
    with pytest.warns(UserWarning, match="5 words in other columns, such as 'noun'"):
        read(tmp_path, lines("{w},noun"))


def test_knuths_file_is_not_read_in_part_without_a_warning(outside_data):
    with pytest.warns(UserWarning, match="Skipped"):
        fewest.WordGraph(outside_data / "words.dat")


def test_names_are_entries_that_occur_only_with_capitals():
    assert fewest.WordGraph(["Bill", "bill", "Anna", "NATO"], names=False).words == ("bill",)
    assert fewest.WordGraph(["CAT", "DOG"], ["Anna", "emu"], names=False).words == (
        "cat",
        "dog",
        "emu",
    )


def test_special_letters():
    words = ["İZ", "I\u0307Z", "ΟΔΟΣ", "STRAẞE", "\u1100\u1161", "हिंदी"]
    assert fewest.WordGraph(words).words == ("iz", "straße", "οδος", "हिंदी", "가")


@given(st.lists(st.text(st.characters(categories=["L", "M"]), min_size=1, max_size=4), min_size=1))
def test_any_script_is_normalised_as_a_typed_word_is(words):
    def normal(word):
        composed = unicodedata.normalize("NFC", word)
        return unicodedata.normalize("NFC", composed.replace("İ", "i").lower())

    graph = fewest.WordGraph(words)
    assert graph.words == tuple(sorted(set(map(normal, words))))
    assert all(word in graph for word in words)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Wort;Häufigkeit\ncat;5\ncot;1.200\ndog;1.000.000,5", [5, 1200, 1000000.5]),
        ("mot;lettres;fréquence\ncat;3;5\ncot;3;1 200\ndog;3;900", [5, 1200, 900]),
        ("cat\t5\ncot\t1\u202f200\ndog\t12\xa0000", [5, 1200, 12000]),
        ("cat;5.5\ncot;1.250\ndog;2", [5.5, 1.25, 2]),
        ("cat;0.500\ncot;1.250\ndog;2", [0.5, 1.25, 2]),
        ("cat,5\ncot,1.250\ndog,2", [5, 1.25, 2]),
    ],
)
def test_thousands_as_spreadsheets_write_them(tmp_path, text, counts):
    graph = read(tmp_path, text)
    assert graph.words == ("cat", "cot", "dog")
    assert [dictionary_of(graph).arrays.familiarity(word) for word in range(3)] == counts
