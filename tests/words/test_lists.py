import json
import re
import unicodedata
import warnings

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fewest
from fewest.words.reading import lists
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
    "quotes and tabs": lines('"{w}"\t{n}'),
    "bars": lines("{w}|{n}"),
    "a tag first": lines("n.,{w},{n}"),
    "slashes and forms": lines("{w}/{n} -> {w}s,{w}ed"),
    "a name inside another": "word,country,freq\n" + lines("{w},{r},{n}"),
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
    "definitions after a space": lines("{w} a thing that lives [n -S]"),
    "pronunciations": ";;; A comment\n" + lines("{w}  K AE1 T"),
    "marks": lines("{w}%"),
    "comments": "# my list\n" + PLAIN + "// the end\n",
    "from a program": lines("  '{w}',") + lines('  "{w}",'),
    "named columns": "word,meaning\n" + lines('{w},"a thing,\nalive"'),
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
    "shape",
    [
        list(WORDS),
        dict.fromkeys(WORDS, 3),
        dict.fromkeys(WORDS, "a b"),
        dict.fromkeys(WORDS, ("a", "b")),
        dict.fromkeys(WORDS),
    ],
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
        ('{"cat": ["pet"]}', "a.json", "array of words"),
        ('[{"en": "cat", "fr": "chat"}]', "a.json", "`column` as 'en' or 'fr'"),
        ('{"data": ["cat"], "tags": ["x"], "v": 1}', "a.json", "'data'.*`column`"),
        ("hot dog,5\nice cream,4\n", "a.txt", "one word on each line, or .*symbols"),
        (b"\x89PNG\r\n", "a", "is a picture"),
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
    with pytest.raises(fewest.InputError, match="Unknown text encoding"):
        read(tmp_path, PLAIN, encoding="klingon")


def test_what_is_left_out_is_told(tmp_path):
    with pytest.warns(UserWarning, match='Skipped 2 of the 7 .* "cat\'s"'):
        read(tmp_path, PLAIN + "cat's\nx-ray\n")
    with pytest.warns(UserWarning, match="left others, such as 'noun'"):
        read(tmp_path, lines("{w},noun"))


def test_knuths_file_reads_whole(outside_data):
    lines = (outside_data / "words.dat").read_text().splitlines()
    words = sorted(line[:5] for line in lines if not line.startswith("*"))
    assert (list(fewest.WordGraph(outside_data / "words.dat")), len(words)) == (words, 5757)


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
        composed = composed.replace("I", "ı") if set(composed) & set("ıİğĞ") else composed
        lower = unicodedata.normalize("NFC", composed.replace("İ", "i").lower())
        return re.sub("(?<=.)σ$", "ς", lower.replace("ς", "σ"))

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


def counts_in(graph):
    return {word: dictionary_of(graph).arrays.familiarity(n) for n, word in enumerate(graph)}


TOKENS = st.sampled_from(
    ["cat", "Côt", "it's", "7", "12", "200", "1.5", "-2", "3e2", "1.200", "x1"]
)


LINES = st.lists(st.tuples(TOKENS, st.sampled_from([*" \t,;/", ", ", "  ", ",,"])), max_size=4)
FORMS = [
    "{w}",
    "{w} {n}",
    "{w},{n}",
    "{r} {w} x y",
    "{r}\t{n}\t{w}\tx",
    "x y;{w};{n}.200",
    "{w} {n} 1",
]


@settings(max_examples=600)
@given(st.sampled_from(FORMS), LINES, st.sampled_from(["letters", "any"]))
def test_the_compiled_scanner_reads_a_line_as_python_does(tmp_path, form, parts, symbols):
    def outcome():
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                graph = read(tmp_path, text, "words.csv", symbols=symbols)
            except fewest.InputError as error:
                return str(error)
        return counts_in(graph), [str(each.message) for each in caught]

    def in_python(reader, text):
        return scan_piece(reader, text if isinstance(text, lists.Plain) else plain(reader, text))

    def plain(reader, text):
        return lists.Plain("\n".join(reader.plain_lines(text.split("\n"), reader.notes)))

    text = lines(form) * 8 + "".join(token + separator for token, separator in parts)
    scan_piece, compiled = lists.ListReader.scan_piece, outcome()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lists.ListReader, "scan_piece", in_python)
        assert outcome() == compiled


def test_a_phrase_in_a_plain_list_is_no_word(tmp_path):
    with pytest.warns(UserWarning, match="Skipped 2 of the 7 .* 'ice cream'"):
        assert read(tmp_path, "ice cream\n" + PLAIN + "cat o nine tails\n").words == WORDS


def test_even_one_skipped_entry_is_told(tmp_path):
    with pytest.warns(UserWarning, match="Skipped 1 of the 101"):
        read(tmp_path, PLAIN * 20 + "c++\n")


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Animals\nid;Kind;Name;count\n" + lines("{r};noun;{w};{n}"), "name"),
        ("kind,name,count\n" + lines('"a, b",{w},{n}'), 2),
        (lines("noun|{w}|{n}"), 2),
        (lines("noun {w} {n}"), 2),
    ],
)
def test_a_column_is_picked_by_name_or_number(tmp_path, text, column):
    counts = counts_in(read(tmp_path, text, column=column))
    assert counts == dict(zip(WORDS, (9, 8, 7, 6, 5), strict=True))


@pytest.mark.parametrize(
    ("column", "message"), [("mot", "with 'word' and 'n'"), (3, "no column 3")]
)
def test_a_column_that_is_not_there_is_refused(tmp_path, column, message):
    with pytest.raises(fewest.InputError, match=message):
        read(tmp_path, "word,n\ncat,1\n", column=column)


def test_records_and_data_frames(tmp_path):
    expected = {"cat": 9, "dog": 2}
    records = [{"id": 5, "kind": "noun", "word": w, "count": n} for w, n in expected.items()]
    frame = pandas.DataFrame(records)
    for source in (records, frame, frame.set_index("word"), pandas.Series(expected)):
        assert counts_in(fewest.WordGraph(source)) == expected
    assert fewest.WordGraph(frame["word"]).words == ("cat", "dog")
    assert fewest.WordGraph(frame, column="kind").words == ("noun",)
    assert counts_in(fewest.WordGraph([{"w": "cat", "count": "9"}])) == {"cat": 9}
    wrapped = json.dumps({"version": 1, "words": records})
    assert counts_in(read(tmp_path, wrapped, "a.json", column="words")) == expected
    assert counts_in(read(tmp_path, "\n".join(map(json.dumps, records)), "a.jsonl")) == expected
    with pytest.raises(fewest.InputError, match="list of words"):
        fewest.Ladder("cat", "dog", avoid=frame)


AFFIXES = """SET ISO8859-2
FLAG long
FORBIDDENWORD Fw
NEEDAFFIX Na
ONLYINCOMPOUND Oc
IGNORE y
OCONV 1
OCONV q kw
SFX Ze Y 2
SFX Ze 0 0 [^t]
SFX Ze 0 s .
"""


def test_hunspell_is_read_with_its_affix_file(tmp_path):
    (tmp_path / "pl.aff").write_text(AFFIXES)
    stems = "kąt/Ze po:noun|dot/Fw|dot/Ze|Cot/Fw|cot|dog/NaZe|cat/NaZe|emu/Oc|owl/Na|owl|qiyt"
    text = "11 # stems\n" + stems.replace("|", "\n")
    graph = read(tmp_path, text.encode("iso8859-2"), "pl.dic")
    assert graph.words == ("cot", "dog", "kwit", "kąt", "owl")
    (tmp_path / "pl.aff").write_text("FLAG num\nAF 2\nAF 7,8\nAF 77\nFORBIDDENWORD 7\n")
    assert read(tmp_path, "2\ncat/1\ndog/2\n", "pl.dic").words == ("dog",)


def test_persian_keeps_its_non_joiners(tmp_path):
    assert read(tmp_path, "می\u200cروم\nمیروم\n").neighbors("میروم") == ["می\u200cروم"]


def test_a_capital_i_finds_the_dotless_one():
    graph = fewest.WordGraph(["ışık", "Işık", "aşık", "ırmak", "kir", "kır"])
    assert graph.words == ("aşık", "kir", "kır", "ırmak", "ışık")
    assert fewest.solve(fewest.Ladder("Işık", "AŞIK", graph)).states == ("ışık", "aşık")
    assert graph.path("Irmak", "IRMAK") == ["ırmak"]
    assert graph.path("KIR", "kir") == ["kir"]


@pytest.mark.filterwarnings("ignore:Skipped", "ignore:Read only one column")
@pytest.mark.parametrize(
    "text",
    [
        '" 900\ncat 1,200\ncot 4\nend" 3\ndog 2',
        '",900\ncat,5\ncot,4\n",3\ndog,2',
        '900,"so\n5,cat\n4,cot\n3,end"\n2,dog',
        'cat\n"quoted\ncot\ndog',
        'cat\t"a thing\ncot\t5 inch"\ndog\t"a pet',
        'cat,"a pet\ncot,a bed\ndog,"a pet"',
        '# so,"they say\ncat,5\ncot,4\n"dog",3',
        "cat,term\ncot,bed\ndog,pet",
        "sep=;\nword;count\ncat;5\ncot;4\ndog;3",
        "sep=,\ncat\ncot\ndog",
        "cat\ncot\ndog\nhot$5\nhot&#39;s\nus$\nsh**",
        "pos,word,count\nnoun,cat,5\nnoun,cot,4\n,dog,3",
        "pos word count\nnoun cat 5\nnoun cot 4\nnoun dog 3",
        "word,pos\ncat,noun\n,verb\ncot,noun\ndog,noun",
        "cat: a pet, small\ncot: bed\nice cream: a sweet\ndog: a pet",
        "Source: mine\ncat\ncot\ndog",
        "; comment\ncat\n;note\ncot\ndog",
        '; comment\n"cat";5\ncot;4\n;dog;3',
    ],
)
def test_no_word_is_lost_or_invented(tmp_path, text):
    assert read(tmp_path, text).words == ("cat", "cot", "dog")


@pytest.mark.filterwarnings("ignore:Read only one column")
@pytest.mark.parametrize("column", [None, 1])
def test_a_first_entry_may_be_called_entry(tmp_path, column):
    assert read(tmp_path, "entry\tnoun\ncat\tnoun\n", column=column).words == ("cat", "entry")


@pytest.mark.parametrize(
    ("text", "column"),
    [("Word\nhot dog\ncat", "Word"), ("hot dog\ncat", 1), ("hot dog 5\ncat 4", 1)],
)
def test_a_phrase_in_the_only_column_stays_one(tmp_path, text, column):
    with pytest.warns(UserWarning, match="'hot dog'"):
        assert read(tmp_path, text, column=column).words == ("cat",)


@pytest.mark.filterwarnings("ignore:Skipped", "ignore:Read only one column")
@pytest.mark.parametrize("column", ["fr", 2])
def test_in_a_union_the_column_is_for_the_tables(tmp_path, column):
    (tmp_path / "table").write_text("en,fr,n\ncat,chat,5\n")
    (tmp_path / "plain").write_text("chut\nhot dog\nchou\n")
    graph = fewest.WordGraph(tmp_path / "table", tmp_path / "plain", column=column)
    assert graph.words == ("chat", "chou", "chut")


def test_the_field_is_chosen_from_all_the_records():
    records = [{"w": None, "n": 1}, {"w": "cat", "n": 2}, {"w": "cot", "n": 3}]
    frame = pandas.DataFrame(records, index=["x", "y", "z"])
    for source, column in [(records, None), (pandas.DataFrame(records), None), (frame, 1)]:
        assert fewest.WordGraph(source, column=column).words == ("cat", "cot")


@pytest.mark.parametrize("top", ["2 words\n", ""])
def test_hunspells_count_may_be_loose_or_missing(tmp_path, top):
    (tmp_path / "en.aff").write_text("SET UTF-8\n")
    assert read(tmp_path, top + "cat/S\ncot\n", "en.dic").words == ("cat", "cot")


def test_an_example_is_shown_as_the_file_has_it(tmp_path):
    with pytest.warns(UserWarning, match="'well, now'"):
        read(tmp_path, 'cat,5\n"well, now",4\ncot,3\n')


def test_both_sigmas_are_one_letter_and_are_printed_properly():
    graph = fewest.WordGraph(["ΠΑΣ", "ΠΑΣΑ", "μασα"])
    for algorithm in ("auto", "astar"):
        result = fewest.solve(fewest.Ladder("πασ", "ΜΑΣΑ", graph), algorithm=algorithm)
        assert (result.states, result.moves[0]) == (("πας", "πασα", "μασα"), ("add", 3, "α"))
    assert fewest.WordGraph(["πας", "πασα"], symbols="any").neighbors("πας") == []


@pytest.mark.parametrize("verified_at_once", [0, 1 << 22])
def test_a_greek_graph_of_release_1_1_gets_its_missing_edges(root, monkeypatch, verified_at_once):
    monkeypatch.setattr("fewest.words.graph.saved.VERIFIED_AT_ONCE", verified_at_once)
    graph = fewest.WordGraph(root / "tests/release/1.1/greek.graph")
    assert graph.path("ΠΑΣ", "ΜΑΣΑ") == ["πας", "πασα", "μασα"]


@pytest.mark.parametrize("name", ["Bob's.jsonl", "a.ndjson", "A.JSONL"])
def test_lines_of_json(tmp_path, name):
    assert read(tmp_path, '{"word": "cat"}\n{"word": "cot"}\n', name).words == ("cat", "cot")


@pytest.mark.parametrize("text", ["cat;5.5\ncot;1.250\n", "cat;1.250\ncot;12.000\n"])
def test_all_symbols_read_numbers_alike(tmp_path, text):
    letters, other = (read(tmp_path, text, "a.csv", symbols=each) for each in ("letters", "any"))
    assert counts_in(letters) == counts_in(other)


def test_several_columns(tmp_path):
    table = 'en,fr,"en,fr"\ncat,chat,both\n'
    assert read(tmp_path, table, column="2, en").words == ("cat", "chat")
    assert read(tmp_path, table, column="en,fr").words == ("both",)
    assert fewest.WordGraph([{"a": "cat", "b": "cot"}], column="a,2").words == ("cat", "cot")


def test_one_line_says_what_was_taken_and_an_unclosed_quote_is_located(tmp_path):
    reports = []
    read(tmp_path, '# mine\nword,freq,gloss\ncat,5,"a pet\ncot,4,a bed\n', progress=reports.append)
    [note] = [report.note for report in reports if report.note]
    assert "column 1 ('word') and their counts from column 2 ('freq')" in note
    assert ("1 comment" in note, "line 3: cat" in note) == (True, True)


def test_a_removed_name_is_explained():
    with pytest.raises(fewest.UnknownWord, match="only with capitals"):
        fewest.Ladder("anna", "emu", fewest.WordGraph(["Anna", "emu"], names=False))
