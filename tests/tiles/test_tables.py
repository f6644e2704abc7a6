import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, product
from types import SimpleNamespace

import pytest
from oracles import dijkstra

import fewest
from fewest._system.monitor import Monitor
from fewest.search.limits import Limits
from fewest.search.puzzle import domain_of
from fewest.tiles.board import in_rows
from fewest.tiles.optimal import prover
from fewest.tiles.optimal.pieces import Piece, search_piece
from fewest.tiles.patterns import cache as tables
from fewest.tiles.patterns import partition
from fewest.tiles.patterns.index import PatternIndex
from fewest.tiles.patterns.tables import table_for
from fewest.tiles.symmetry import Shape, symmetry_for

BOARD = fewest.Tiles("0 11 10 9/8 7 6 5/4 3 1 2")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FEWEST_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(tables, "fetched", {})
    monkeypatch.setattr(prover, "seconds_searched", {})
    return tmp_path / "cache"


def with_patterns(**options):
    tables.fetched.clear()
    result = fewest.solve(BOARD, algorithm="astar", heuristic="pattern", **options)
    return result.depth, result.expanded


@pytest.mark.parametrize("shape", [Shape(3, 2, 0), Shape(3, 2, 2), Shape(3, 3, 0), Shape(3, 3, 4)])
def test_a_table_holds_the_fewest_moves_of_its_own_tiles(shape):
    rows, columns, blank = shape
    cells = range(rows * columns)

    def seen_by(pattern, tiles):
        """Tiles are named for their homes, and those of other patterns are alike."""
        return tuple(tile if tile == blank or pattern >> tile & 1 else None for tile in tiles)

    def steps(state):
        at = state.index(blank)
        for cell in cells:
            if abs(cell // columns - at // columns) + abs(cell % columns - at % columns) == 1:
                after = list(state)
                after[at], after[cell] = after[cell], blank
                yield tuple(after), state[cell] is not None

    small = partition.partitions(shape, "small")
    distances = {pattern: dijkstra(seen_by(pattern, cells), steps) for pattern in chain(*small)}
    goal = [0 if cell == blank else cell + (cell < blank) for cell in cells]
    for seed in range(100):
        board = fewest.Tiles.random(rows, columns, seed=seed, goal=in_rows(goal, columns))
        tiles = [goal.index(tile) for tile in chain(*board.start)]
        assert domain_of(board).own_space("pattern", Limits()).measure(board.start) == max(
            sum(distances[pattern][seen_by(pattern, tiles)] for pattern in each) for each in small
        )


def test_every_partition_has_each_tile_once():
    sizes = [(r, c) for r in range(2, 17) for c in range(2, 17) if r * c <= partition.MAX_CELLS]
    for shape in {symmetry_for(r, c, blank).shape for r, c in sizes for blank in range(r * c)}:
        cells = shape.rows * shape.columns
        for tier in partition.pattern_sizes(shape):
            for patterns in partition.partitions(shape, tier):
                assert sum(patterns) + (1 << shape.blank) == (1 << cells) - 1
                assert sum(pattern.bit_count() for pattern in patterns) == cells - 1
                assert len(patterns) <= 8


@pytest.mark.slow
def test_every_place_in_a_table_fits_32_bits():
    for rows, columns in product(range(2, 17), range(2, 6)):
        if columns <= rows:
            for tiles in partition.pattern_sizes(Shape(rows, columns, 0)).values():
                assert 8 * PatternIndex(rows, columns, tiles).table_size < 2**32


def test_patterns_that_are_alike_share_a_table():
    assert len(partition.tables_of(Shape(5, 5, 0), "large")) == 2
    # These two are mirror images, but only the first shuts the blank's home in.
    shut, open_ = (table_for(Shape(3, 3, 0), pattern)[0] for pattern in (0b1010, 0b100010))
    assert shut.pattern == open_.pattern
    assert shut != open_


def test_an_easy_board_builds_nothing(cache):
    assert fewest.solve(fewest.Tiles("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15")).depth == 3
    assert not cache.exists()
    assert not tables.fetched


def test_a_hard_board_gets_tables_unasked(cache):
    board = fewest.Tiles("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1")
    small = set(partition.tables_of(Shape(4, 4, 0), "small"))
    once_it_has_them = SimpleNamespace(is_set=lambda: small <= tables.fetched.keys())
    result = fewest.solve(board, cancel=once_it_has_them)
    assert result.heuristic == "pattern"
    assert tables.cache.own_files()


def test_tables_are_built_only_if_they_fit_in_memory(cache):
    shape, tiers = Shape(6, 2, 0), set()
    for max_memory in range(400_000, 1_600_000, 40_000):
        monitor = Monitor(max_memory=max_memory)
        tiers.add(tier := tables.worthwhile_tier(partition.tiers_of(shape), 1000, monitor))
        if tier:
            tables.fetch(partition.tables_of(shape, tier), monitor)
    assert tiers == {None, "small"}


def test_a_worker_that_cannot_save_builds_one_table_in_each_piece(cache):
    cache.write_text("a file, and no folder")
    board = fewest.Tiles.random(4, 5, depth=10, seed=1)
    small = partition.partitions(Shape(5, 4, 0), "small")
    piece = Piece(board.start, board.goal, small, 10, [(b"", 0)], 1, 10**9, "")
    for lacking in range(len(tables.missing(partition.tables_in(Shape(5, 4, 0), small))), 0, -1):
        assert search_piece(piece).left == piece.subtrees
        assert len(tables.missing(partition.tables_in(Shape(5, 4, 0), small))) == lacking - 1
    assert len(search_piece(piece).solutions[0]) == 10


@pytest.mark.parametrize("damage", ["flip", "cut", "empty", "another"])
def test_a_damaged_table_is_built_again(cache, damage):
    right = with_patterns()
    path = min(cache.iterdir())
    whole = path.read_bytes()
    if damage == "another":
        tables.fetch(partition.tables_of(Shape(4, 3, 1), "small"), Monitor())
    spoilt = {
        "flip": whole[:9000] + bytes([whole[9000] ^ 1]) + whole[9001:],
        "cut": whole[:9000],
        "empty": b"",
        "another": max(cache.iterdir()).read_bytes(),
    }
    path.write_bytes(spoilt[damage])
    assert with_patterns() == right
    assert path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_costs_only_a_note(cache):
    cache.write_text("a file, and no folder")
    notes = []
    assert (
        with_patterns(progress=lambda report: notes.append(report.note))[0]
        == fewest.solve(BOARD).depth
    )
    assert any("Cannot save" in note for note in notes if note)


@pytest.mark.slow
def test_two_processes_can_build_at_once(cache):
    command = [sys.executable, "-m", "fewest", "cache", "build", "3x4"]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    written = {path: path.stat().st_mtime_ns for path in cache.iterdir()}
    assert with_patterns()[0] == fewest.solve(BOARD, algorithm="astar").depth
    assert {path: path.stat().st_mtime_ns for path in cache.iterdir()} == written


def test_clearing_removes_tables_and_drafts_and_nothing_else(cache, run):
    assert run("cache", "build", "3x4").status == 0
    table = min(cache.iterdir())
    assert table.name in run("cache").out
    (cache / f"{table.name}.0123abcd.partial").write_text("of a killed build")
    (cache / "mine.table").write_text("mine")
    assert run("cache", "clear").status == 0
    assert [path.name for path in cache.iterdir()] == ["mine.table"]


@pytest.mark.parametrize("on_another_thread", [False, True])
def test_a_progress_function_may_solve_while_a_table_is_built(cache, on_another_thread):
    cache.write_text("no folder, so that the build has something to report")
    inner = []

    def progress(report):
        if report.note and not inner:
            with ThreadPoolExecutor(1) as pool:
                inner.append(
                    pool.submit(with_patterns).result() if on_another_thread else with_patterns()
                )

    assert [with_patterns(progress=progress)] == inner
