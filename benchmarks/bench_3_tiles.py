import itertools
from statistics import mean, median
from time import perf_counter

import plain
import pytest
import slidingpuzzle

import fewest
from fewest._system.monitor import Monitor
from fewest.tiles.goals import CLASSIC
from fewest.tiles.optimal import prover
from fewest.tiles.patterns import cache
from fewest.tiles.patterns.partition import tables_of
from fewest.tiles.symmetry import Shape

TITLE = "Sliding tiles"
# Moves over DeepCubeA's at 5x5, 6x6 and 7x7, by the seconds allowed.
TARGETS = {None: (1.05, 1.09, 1.2), 1: (1.015, 1.04, 1.09), 10: (1.003, 1.015, 1.04)}


def ready(side, tier="large"):
    """With the tables open, as after the first hard board of a batch."""
    cache.fetch(tables_of(Shape(side, side, 0), tier), Monitor())
    prover.seconds_searched[Shape(side, side, 0), CLASSIC] = 1


def test_astar_on_8_puzzles(race):
    boards = [fewest.Tiles.random(3, 3, depth=d, seed=s) for d in range(24, 32) for s in range(3)]

    def with_package(board):
        rows = slidingpuzzle.board_from(*map(list, board.start))
        return slidingpuzzle.search(rows, "a*", heuristic=slidingpuzzle.manhattan_distance)

    race.run(
        lambda: [fewest.solve(board, algorithm="astar") for board in boards],
        {"`heapq` A*": lambda: [plain.eight_puzzle(sum(board.start, ())) for board in boards]},
        rounds=15,
    )
    depths, expanded = zip(*race.answers["`heapq` A*"], strict=True)
    assert depths == tuple(result.depth for result in race.answer)
    race.peers = {f"`heapq` A* ({sum(expanded):,} expanded)": race.peers["`heapq` A*"]}
    started = perf_counter()
    list(map(with_package, boards))
    race.peers["slidingpuzzle"] = perf_counter() - started
    detail = f" ({sum(result.expanded for result in race.answer):,} expanded)"
    race.faster("A*, 24 8-puzzles of depth 24 to 31, against the faster of two", detail=detail)


def test_bytes_for_each_state(race, published, peak_memory):
    easiest = sorted(published("korf-100.csv"), key=lambda row: int(row["manhattan_idastar_nodes"]))
    script = """import fewest
board = fewest.Tiles({!r}, goal="blank-first")
result = fewest.solve(board, algorithm="astar", max_expanded={})
print(result.expanded + result.max_frontier)"""
    base, _ = peak_memory(script.format(easiest[0]["board"], 1))
    race.run(
        lambda: [peak_memory(script.format(row["board"], None)) for row in easiest[:10]], rounds=1
    )
    each = sum(peak - base for peak, _ in race.answer) / sum(int(n) for _, (n,) in race.answer)
    race.row(
        "memory for each stored state, A* on the 10 easiest of Korf's 100",
        f"{each:.0f} bytes",
        "",
        "",
        "48 bytes",
        each <= 48,
    )


def test_a_cold_8_puzzle(race, process):
    race.run(lambda: process("tiles", "8 6 7/2 5 4/3 0 1"), {"`python -c pass`": process}, 60)
    race.at_most("the deepest 8-puzzle, whole process", 3.2)


def test_a_cold_15_puzzle(race, process, tmp_path):
    seeds = itertools.count()

    def solve_one():
        seed = next(seeds)
        board = fewest.Tiles.random(4, 4, seed=seed).start
        process("tiles", board, FEWEST_CACHE=str(tmp_path / str(seed)))

    race.run(solve_one, rounds=11)
    race.about(
        "a random 15-puzzle, whole process, empty cache (median of 11)",
        median(race.benchmark.stats.stats.data),
        1,
    )


def test_building_the_large_tables(race, peak_memory):
    script = "from fewest.cli import main; main(['cache', 'build', '4x4'])"
    race.run(lambda: peak_memory(script)[0], rounds=1)
    race.about(
        "building the 15-puzzle's tables, in under 1 GB",
        race.seconds,
        10,
        f", {race.answer >> 20} MB",
    )


def test_korfs_100(race, published):
    rows = published("korf-100.csv")
    ready(4)
    race.run(lambda: [fewest.solve(row["tiles"], jobs=1) for row in rows])
    assert [result.depth for result in race.answer] == [int(row["moves"]) for row in rows]
    nodes = sum(result.generated for result in race.answer)
    race.about(
        "Korf's 100, one thread, in under 2.5 million nodes",
        race.seconds,
        0.3,
        f" ({nodes:,} nodes)",
    )

    from fewest.search.limits import Limits
    from fewest.search.solver import Solver
    from fewest.tiles.grid import Grid
    from fewest.tiles.optimal.idastar import Pass, Tree

    counter, started = Solver(Limits(), "sample"), perf_counter()
    tree = Tree(counter, Grid(4, 4, 0), list(sum(rows[0]["tiles"].start, ())), None, None)
    Pass(tree, 53).run([(b"", 0)])
    all_nodes = sum(int(row["manhattan_idastar_nodes"]) for row in rows)
    seconds = (perf_counter() - started) / counter.generated * all_nodes
    race.peers = {
        f"compiled IDA* with Manhattan, scaled to its {all_nodes / 1e9:.0f} billion nodes": seconds
    }
    race.faster("Korf's 100, one thread", 1)


def test_24_puzzles(race, published):
    rows = [published("korf-felner-50.csv")[number - 1] for number in (38, 40, 32)]
    ready(5, "catalogue")

    def solve(jobs):
        return [fewest.solve(row["tiles"], jobs=jobs) for row in rows]

    race.run(lambda: solve(2), {"one thread": lambda: solve(1)}, rounds=1)
    assert [r.moves for r in race.answer] == [r.moves for r in race.answers["one thread"]]
    race.faster("Korf and Felner's 38, 40 and 32, two threads", 1.8)


def test_one_proof_on_two_workers(race, published):
    from distributed import Client

    board = published("korf-felner-50.csv")[37 - 1]["tiles"]
    ready(5, "catalogue")
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        fewest.solve(board, executor=client, max_depth=96)  # The workers open their tables.
        peers = {"two threads": lambda: fewest.solve(board, jobs=2).moves}
        race.run(lambda: fewest.solve(board, executor=client).moves, peers, rounds=3)
    assert race.answer == race.answers["two threads"]
    race.at_most("Korf and Felner's 37, on two Dask workers", 1.15)


@pytest.mark.parametrize("side", [5, 6, 7])
@pytest.mark.parametrize("seconds", [None, 1, 10])
def test_short_solutions(race, published, side, seconds):
    rows = published(f"deepcubea-{side * side - 1}.csv")[:20]
    options = {"algorithm": "anytime" if seconds else "quick", "max_seconds": seconds}
    ready(5, "catalogue")
    race.run(lambda: [fewest.solve(fewest.Tiles(r["board"]), **options) for r in rows], rounds=1)
    ours = mean(result.depth for result in race.answer)
    theirs = mean(int(row["deepcubea_moves"]) for row in rows)
    their_time = mean(float(row["deepcubea_seconds"]) for row in rows)
    target = TARGETS[seconds][side - 5]
    race.row(
        f"{side}×{side}, `{options['algorithm']}`, {len(rows)} boards",
        f"{ours:.1f} moves in {seconds or round(race.seconds / len(rows), 2)} s",
        f"DeepCubeA: {theirs:.1f} in {their_time:.0f} s",
        f"{ours / theirs:.3f}× the moves",
        f"{target}×",
        ours / theirs <= target,
    )


def test_a_heavy_batch(race):
    boards = [fewest.Tiles.random(4, 4, seed=seed) for seed in range(300)]
    ready(4)
    peers = {"one thread": lambda: list(fewest.solve_many(boards, jobs=1))}
    race.run(lambda: list(fewest.solve_many(boards, jobs=2)), peers, rounds=3)
    race.faster("`solve_many`, 300 15-puzzles, two threads", 1.8)


def test_quick_on_a_large_board(race, process):
    race.run(lambda: process("tiles", "--random", "10x10", "--seed", 1, "--quick"), rounds=3)
    race.row(
        "`--quick`, 10×10, whole process", f"{race.seconds:.2f} s", "", "", "1 s", race.seconds < 1
    )


def test_the_8_puzzle_study(race, process, tmp_path):
    depths = "--depth", "2,4,8,12,16,20,24", "--seed", 1
    race.run(
        lambda: process(
            "compare", "tiles", "--random", "3x3", *depths, "--plot", tmp_path / "s.png"
        ),
        rounds=2,
    )
    race.row(
        "the 8-puzzle study with its chart, whole process",
        f"{race.seconds:.1f} s",
        "",
        "",
        "seconds",
        race.seconds < 10,
    )


def test_multi_tile_boards(race, process):
    boards = [fewest.Tiles.random(4, 4, seed=seed, multi_tile=True) for seed in range(100)]
    process("cache", "build", "4x4", "--multi-tile")
    race.run(lambda: [fewest.solve(board, jobs=1) for board in boards], rounds=3)
    race.about("100 random 4×4 boards, multi-tile, one thread, tables cached", race.seconds, 1)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("multi-tile", ["--multi-tile"]),
        ("`fringe`", ["--goal", "fringe"]),
        ("`rows`", ["--goal", "rows"]),
        ("the first row", ["--goal", "1 2 3 4/****/****/****"]),
    ],
)
def test_a_cold_variant(race, process, tmp_path, name, flags):
    seeds = itertools.count()

    def solve_one():
        seed = next(seeds)
        board = fewest.Tiles.random(4, 4, seed=seed).start
        process("tiles", board, *flags, "--jobs", 1, FEWEST_CACHE=str(tmp_path / str(seed)))

    race.run(solve_one, rounds=11)
    work = f"a random 4×4 board, {name}, whole process, one thread, empty cache (median of 11)"
    race.about(work, median(race.benchmark.stats.stats.data), 1)
