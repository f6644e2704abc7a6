import pytest

pytestmark = pytest.mark.filterwarnings("always::UserWarning")


@pytest.fixture
def on_file(run, tmp_path):
    def on_file(text, *arguments):
        (tmp_path / "input").write_bytes(text.encode())
        return run(*arguments, "input")

    return on_file


def rows_of(done):
    return "/".join(done.json[0]["states"][0])


@pytest.mark.parametrize(
    ("board", "rows", "told"),
    [
        ("xx*/ xxo", "##*/##o", "A space is not a cell"),
        ("  xx*/xxo", "##*/##o", "A space is not a cell"),
        ("xxo/xxx", "##o/###", "Read o as a diamond (an empty cell is .) in 1 cell"),
    ],
)
def test_a_board_of_blocks_reads_alike_typed_and_in_a_file(run, on_file, board, rows, told):
    flags = "blocks", "--pieces", "x", "--json"
    for done in (run(*flags, board), on_file(board.replace("/", "\n"), *flags)):
        assert (rows_of(done), done.err.count(told)) == (rows, 1)


@pytest.mark.parametrize(
    ("text", "rows", "told"),
    [
        ("1,1,\n,,1\n", "##./..#", "3 blank cells"),
        ("2 3\nxx*\n...\n", "##*/...", "size of the board: '2 3'"),
        ("Level\r\n3x2\r\n\r\n1 1 0\r\n0 0 0\r\n", "##./...", "size"),
        ("2,3,\nx,*,\n,,\n", "#*./...", "size"),
        ("2\n10\n00\n", "#./..", "size"),
        ("10 1\n" + "1\n0\n" * 5, "/".join("#." * 5), "size"),
        ("10\n" * 11, "/".join(["#."] * 11), ""),
        ("xx*\n\n...\n\nx..\n\n", "##*/.../#..", "2 blank lines"),
        ("My level\nby me\n\nxx*\n...\n", "##*/...", "2 title lines"),
    ],
)
def test_a_file_of_blocks(on_file, text, rows, told):
    done = on_file(text, "blocks", "--pieces", "x", "--json")
    assert (rows_of(done), told in done.err) == (rows, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("xx*\n...\n\nx..\n..*\n", "into 2 boards"),
        ("Level 1\r\nxx*\r\n...\r\n \r\nLevel 2\r\nx..\r\n..*\r\n", "into 2 boards"),
        ("x,*\n.,.\n,\nx,.\n.,*\n", "into 2 boards"),
        ("3 3\nxx*\n...\n", "looks like a size, but the board under it is 2x3"),
        (" xx\nxx \n", "write . for each empty cell"),
    ],
)
def test_a_doubtful_file_of_blocks_is_refused(on_file, text, message):
    done = on_file(text, "blocks")
    assert (done.status, done.err.count("\n"), message in done.err) == (2, 1, True)


def test_noughts_are_empty_cells_either_way_in_a_tray(on_file):
    done = on_file("XOO\nOOO\n", "blocks", "--goal", "tray", "--pieces", "xx", "--json")
    assert done.json[0]["cost"] == 0


def test_the_o_of_rotate_is_no_diamond(run):
    assert "Took o" not in run("blocks", "xx/xx xx:rotate").err


def test_spaces_in_a_piece_get_a_note(run):
    assert "read as '##/##'" in run("blocks", "x*../....", "--pieces", "x x/x x").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("0,1,2,3,4,,5,7,8,6", "may be a tile or the number of the line"),
        ("1 1 2 3 4 5 6 7 0 8", None),
        ("2 1 2 3 4 0 5 7 8 6 2", "11 numbers"),
        ("1 2 3 0 1", "may be a tile or the number of the line"),
        ("1: 2 3 0 1", None),
        ("1. 2 3 0 1", None),
        ("0: 1,2,3,4,,5,7,8,6", None),
        ("0,1,2,3,4,5,6,7,8", None),
        ("1,123405786,123456780", "2 boards"),
        ("# 1 2 3", None),
        ("easy,123405785", "not a tile"),
    ],
)
def test_a_line_of_tiles_is_one_board_or_refused(on_file, line, message):
    (row,) = on_file(line, "tiles", "--json", "--batch").json
    assert message in row["reason"] if message else row["status"] != "error"


def test_earlier_lines_show_that_a_batch_is_numbered(on_file):
    done = on_file("1 1 2 0 3\n2 1 0 3 2\n", "tiles", "--json", "--batch")
    assert [row["depth"] for row in done.json] == [1, 1]


@pytest.mark.parametrize("header", ["id,board", "# set\nn\tt1\tt2\tt3\tt4"])
def test_a_batch_of_tiles_may_have_a_header(on_file, header):
    done = on_file(f"{header}\n1,123405786\n", "tiles", "--batch")
    assert (done.status, done.out.count("\n"), "1 header line" in done.err) == (0, 1, True)


def test_a_batch_tells_how_goals_were_read(on_file):
    done = on_file("1203 --goal 1 2/3 x\n" * 2, "tiles", "--batch")
    assert "Read 2 marks as the blank in the goals" in done.err


def test_the_summary_of_a_batch(on_file):
    done = on_file("1203\n12\n13\n867254301\n", "tiles", "--max-depth", 3, "--batch")
    assert done.err == "1 solved, 2 errors, 1 stopped at a limit.\n"


@pytest.mark.parametrize(("board", "bounded"), [("128456730", False), ("867254301", True)])
def test_an_unsolvable_board_gets_no_bound(run, board, bounded):
    done = run("tiles", board, "--algorithm", "astar", "--max-expanded", 50)
    assert ("No solution costs less" in done.err) == bounded
