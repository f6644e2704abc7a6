"""Files as people have them: each is read rightly, with a word on what was left out, or refused."""

from pathlib import Path

import pytest

import fewest

INPUTS = Path(__file__).parents[1] / "inputs"


@pytest.mark.parametrize(
    ("name", "words", "told"),
    [
        ("space-definitions.txt", 4, "left out the rest of each line"),
        ("trailing-mark.txt", 12, "mark from 1 word"),
        ("records.json", 4, ""),
        ("fields.dic", 4, "no .aff"),
        ("forbidden.dic", 4, "1 forbidden word"),
        ("quoted-lines.csv", 4, "'word,meaning'"),
    ],
)
def test_word_lists(run, name, words, told):
    done = run("ladder", "cat", "dog", "--dict", INPUTS / name)
    assert (done.status, len(done.out.split())) == (0, 4)
    assert f", {words} words;" in done.err
    assert told in done.err


def test_words_that_are_lost_are_counted_and_shown(run):
    done = run("ladder", "cot", "dot", "--dict", INPUTS / "template.ts")
    assert "Skipped 2 of the 21 entries" in done.err
    assert "export const" in done.err


def test_a_column_is_picked(run, tmp_path):
    (tmp_path / "both.csv").write_text("en,fr\ncat,chat\ncut,chut\n")
    for column in ("fr", 2):
        assert run("ladder", "chat", "chut", "--dict", "both.csv", "--column", column).status == 0
    assert "--column picks" in run("ladder", "cat", "cut", "--dict", "both.csv").err
    assert run("ladder", "cat", "cut", "--column", 1).status == 2


@pytest.mark.parametrize(
    ("line", "banned"),
    [
        ("cot's", ""),
        ("cot/S", "cot"),
        ("cot%", "cot"),
        ("COT a cut bed [n -S]", "cot"),
        ("COT a cut bed", "cot"),
        ("cot\ta cut bed", "cot"),
        ('cot,"a bed;\ncut\nlow"', "cot"),
        ("word,count\ncot,5", "cot"),
        ("# not cut\ncot", "cot"),
        ("cot cut", "cot cut"),
        ("cot cut # too easy", "cot cut"),
        ("cot, ice cream, cut", "cot cut"),
        ("bat cot cut.", "cot cut"),
        ("BAT cot cut", "cot cut"),
        ("bat/cot/cut", "cot cut"),
        ("* cot\n- cut", "cot cut"),
        ('["cot","cut"]', "cot cut"),
        ("['cot', 'cut']", "cot cut"),
        ("cot,cut,word\nbat,hat,mat", "cot cut"),
        ("cot: a cut bed", "cot"),
        ("COT small cut bed\nBAT small winged beast", "cot"),
        ("pos,word\ncut,cot", "cot"),
        ("; cut\ncot", "cot"),
        ("'Cot', 'cut'", "cot cut"),
        ('"cot","cut"', "cot cut"),
    ],
)
def test_avoided_words_are_read_as_a_list_is(run, tmp_path, line, banned):
    (tmp_path / "rude").write_text(line)
    ways = [("--avoid-file", "rude")] + [("--avoid", line)] * ("\n" not in line)
    for flags in ways:
        found = [w for w in ("cot", "cut") if run("ladder", "cat", w, *flags).status == 2]
        assert found == banned.split()


def test_required_and_checked_words_are_read_as_a_list_is(run, tmp_path):
    assert "cut" in run("ladder", "cat", "dog", "--via", "Cut/S").out
    assert '"cut\'s" is not in' in run("ladder", "cat", "dog", "--via", "cut's").err
    for text, legal in [
        ("cat/S\ncot/S", True),
        ("CAT -> cot -> cog", True),
        ("1: cat 2: cot", True),
        ("cat\ncot's", False),
    ]:
        (tmp_path / "mine").write_text(text)
        assert run("ladder", "--check", "mine", "--json").json[0]["legal"] == legal, text


@pytest.mark.parametrize(
    "form",
    [
        "cat {} dot dog.",
        "CAT {} dot dog",
        "cat -> {} -> dot -> dog (3 moves)",
        "cat {} dot dog # mine",
        "cat/{}/dot/dog",
        "cat - {} - dot - dog",
        '["cat", "{}", "dot", "dog"]',
        "* cat\n* {}\n* dot\n* dog",
        "step,word\n0,cat\n1,{}\n2,dot\n3,dog",
    ],
)
def test_every_word_of_a_ladder_is_checked(run, tmp_path, form):
    for word in ("cot", "zzz"):
        (tmp_path / "mine").write_text(form.format(word))
        [verdict] = run("ladder", "--check", "mine", "--json").json
        assert (verdict["legal"], verdict["depth"]) == (word == "cot", 3)


def test_a_ladder_through_word_is_no_header(run, tmp_path):
    (tmp_path / "mine").write_text("cold,cord,word\nward,warm\n")
    assert run("ladder", "--check", "mine", "--json").json[0]["depth"] == 4


@pytest.mark.parametrize(
    "text", ["CAT a pet [n]\nCOT", "cat: zzz\ncot", "cat (zzz) cot", "cat/ZZZ"]
)
def test_a_ladder_that_cannot_be_read_whole_is_refused(run, tmp_path, text):
    (tmp_path / "mine").write_text(text)
    done = run("ladder", "--check", "mine")
    assert (done.status, "Cannot tell which words" in done.err) == (2, True)


@pytest.mark.parametrize("word", ["5", "#cog", "cot,5"])
def test_a_required_word_is_never_dropped(run, word):
    assert run("ladder", "cat", "dog", "--via", word).status == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *[("a.json", text) for text in ("", "[]", "{}", '["cot"]', "bat cot")],
        *[("a.dic", text) for text in ("", "0\n", "bat cot", "1\ncot/ab po:noun\n")],
    ],
)
def test_a_file_to_avoid_may_be_empty_or_bare(run, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert run("ladder", "cat", "cot", "--avoid-file", name).status == (2 if "cot" in text else 0)


@pytest.mark.parametrize(
    ("name", "told"),
    [("size-line.txt", "size"), ("trailing-comment.txt", "top row"), ("none-blank.txt", "'None'")],
)
def test_tile_boards(run, name, told):
    done = run("tiles", INPUTS / name)
    assert (done.out, told in done.err) == ("1. slide 8 left\n", True)


def test_a_batch_of_boards_may_be_numbered(run, tmp_path):
    done = run("tiles", "--batch", INPUTS / "indexed-batch.txt", "--goal", "blank-first", "--json")
    assert ([row["depth"] for row in done.json], "on 2 lines" in done.err) == ([1, 2], True)
    (tmp_path / "set").write_text("# easy\n1. 1 2 0 3\n2,1 0/3 2,57\n3) 123405786\n")
    assert [row["depth"] for row in run("tiles", "--batch", "set", "--json").json] == [1, 1, 2]


@pytest.mark.parametrize("text", ["123405786\n123456708\n", "1 2\n0 3\n\n1 0\n3 2\n"])
def test_a_file_of_several_boards_gets_a_hint(run, tmp_path, text):
    (tmp_path / "boards").write_text(text)
    for path in ("boards", INPUTS / "indexed-batch.txt"):
        assert "one on each line to --batch" in run("tiles", path).err


@pytest.mark.parametrize(
    ("command", "name"), [("tiles", "shot.PNG"), ("tiles", "shot"), ("blocks", "shot")]
)
def test_a_picture_is_called_one(run, tmp_path, command, name):
    (tmp_path / name).write_bytes(b"\x89PNG\r\n\x1a\n")
    assert "is a picture" in run(command, name).err


@pytest.mark.parametrize(
    ("text", "rows", "told"),
    [
        ((INPUTS / "sheet-board.csv").read_text(), "#*../..../....", "10 blank cells"),
        ("\t*\t\n\t\t\nx\t\t\n", ".*./.../#..", "7 blank cells"),
        ("My level;;\nx;*;\n;;\n", "#*./...", "'My level'"),
        ("x,*,.,\n,,,\n.,.,.,\n", "#*./...", "1 blank row"),
        ("Level\nx*...\n.....\n", "#*.../.....", "'Level'"),
        ("sep=;\nx;*;.\n.;.;.\n", "#*./...", "'sep='"),
        ("1,1,0\n0,0,0\n", "##./...", ""),
        ("[[1, 1, 0],\n [0, 0, 0]]\n", "##./...", ""),
        ("XO.\nOOO\n", "#o./ooo", ""),
    ],
)
def test_boards_of_blocks(run, tmp_path, text, rows, told):
    (tmp_path / "board").write_text(text)
    done = run("blocks", "board", "--pieces", "x", "--json")
    assert ("/".join(done.json[0]["states"][0]), told in done.err) == (rows, True)


def test_the_answers_for_those_boards(run):
    assert run("blocks", INPUTS / "sheet-board.csv", "--json").json[0]["depth"] == 1
    flags = "--pieces", "xx,x/x", "--json"
    assert run("blocks", INPUTS / "zero-one-board.txt", *flags).json[0]["cost"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((INPUTS / "slip-in-row-1.txt").read_text(), "Row 1, column 3 of the board is 'D'"),
        ((INPUTS / "space-gap-piece.toml").read_text(), "write . for each empty cell"),
        ((INPUTS / "xo-board.txt").read_text(), "no . for an empty cell"),
        ("xxoo\noooo\n", "--goal diamonds"),
        ("x,,.\n.,.,.\n", "column 2 of 'board' is blank"),
        ("Level,,\n,,\nx,*,\n", "blank row under the title"),
        ("xx *\n xx*\n", "write . for each empty cell"),
    ],
)
def test_a_board_whose_answer_hangs_on_a_guess_is_refused(run, tmp_path, text, message):
    (tmp_path / "board").write_text(text)
    done = run("blocks", "board")
    assert (done.status, done.err.count("\n"), message in done.err) == (2, 1, True)


@pytest.mark.parametrize(
    ("name", "flags", "ladder"),
    [
        ("greek-capitals.txt", "", "πας πασα μασα"),
        ("number-in-first-row.csv", "--familiar", "cat cot dot dog"),
        ("country-column.csv", "--familiar", "cat cot dot dog"),
        ("text-header.csv", "", "犬 猫"),
        ("part-of-speech.txt", "", "cat cot dot dog"),
        ("arrow-forms.txt", "", "cat cot dot dog"),
        ("touching-bracket.txt", "", "cat cot dot dog"),
        ("rank-count-word-tag.txt", "", "cat cot dot dog"),
        ("rank-count-word-tag.txt", "--column 3", "cat cot dot dog"),
        ("named-list.json", "", "cat cot dot dog"),
        ("columns-by-length.csv", "--column 1,2", "cat coat boat bolt"),
        ("soft-hyphen.txt", "--edits substitute", "batter better letter"),
    ],
)
def test_kinds_of_word_lists(run, name, flags, ladder):
    words = ladder.split()
    done = run("ladder", words[0], words[-1], "--dict", INPUTS / name, *flags.split())
    assert done.out.split() == words
    assert name != "text-header.csv" or ", 4 words;" in done.err


def test_a_number_in_a_definition_is_no_count():
    assert not fewest.WordGraph(INPUTS / "number-in-definition.txt").familiarity.any()


def test_a_word_list_can_be_a_list_to_avoid(run):
    assert run("ladder", "cat", "cot", "--avoid-file", INPUTS / "touching-bracket.txt").status == 2
    assert (
        run("ladder", "war", "n", "--loose", "--avoid-file", INPUTS / "part-of-speech.txt").status
        == 0
    )


def test_kinds_of_tile_boards(run):
    for name in ("sixteen-blank.txt", "gap-blank.txt"):
        assert run("tiles", INPUTS / name, "--json").json[0]["depth"] == 3
    assert "--goal" in run("tiles", INPUTS / "start-and-goal.txt").err
    done = run("tiles", "--batch", INPUTS / "counted-batch.txt", "--json")
    assert (done.status, [row["depth"] for row in done.json]) == (0, [1, 2])
    assert run("tiles", "six 7 eight\n1 2 3\n4 5 0").status == 2


def test_kinds_of_block_boards(run):
    done = run("blocks", INPUTS / "bad-first-row.csv", "--pieces", "x/x/x")
    assert (done.status, "Row 1, column 1" in done.err, "'NaN'" in done.err) == (2, True, True)
    [row] = run("blocks", INPUTS / "float-board.csv", "--pieces", "x", "--json").json
    assert row["states"][0] == ["##.", ".#.", "..."]
    assert (
        run("blocks", "xx../..../....", "--pieces", INPUTS / "pieces.txt", "--json").json[0]["cost"]
        == 0
    )
    assert fewest.Piece({(5, 1), (5, 2), (6, 2)}) == fewest.Piece("xx/.x")
