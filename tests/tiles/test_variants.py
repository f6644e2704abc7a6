"""Multi-tile moves and partial goals, against plain breadth-first search."""

import csv
import pickle
import random
import re
from collections import Counter, deque
from functools import cache
from itertools import groupby, permutations
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fewest
from fewest.tiles.optimal import prover
from fewest.tiles.variants import labellings

STEPS = {"down": (-1, 0), "right": (0, -1), "left": (0, 1), "up": (1, 0)}
GROUPS = {
    "rows": lambda row, column: row,
    "fringe": min,
    "split-fringe": lambda row, column: (min(row, column), row > column),
}
HEURISTICS = "manhattan", "misplaced", "euclidean", "conflict", "pattern"


def moves_from(board, multi_tile):
    [(row, column)] = [(r, line.index(0)) for r, line in enumerate(board) if 0 in line]
    for direction, (down, across) in STEPS.items():
        grid, r, c = list(map(list, board)), row, column
        while 0 <= r + down < len(board) and 0 <= c + across < len(board[0]):
            tile = grid[r][c] = grid[r + down][c + across]
            r, c = r + down, c + across
            grid[r][c] = 0
            yield (tile, direction), tuple(map(tuple, grid))
            if not multi_tile:
                break


def meets(board, goal):
    columns = len(board[0])
    tiles = sum(board, ())
    if goal in GROUPS:
        group = GROUPS[goal]
        return tiles[-1] == 0 and all(
            group(*divmod(cell, columns)) == group(*divmod(tile - 1, columns))
            for cell, tile in enumerate(tiles[:-1])
        )
    marks = goal.replace("/", " ").split()
    return all(mark in ("*", str(tile)) for mark, tile in zip(marks, tiles, strict=True))


def boards_of(rows, columns):
    for tiles in permutations(range(rows * columns)):
        yield tuple(tiles[start : start + columns] for start in range(0, len(tiles), columns))


@cache
def distances(rows, columns, goal, multi_tile):
    found = {board: 0 for board in boards_of(rows, columns) if meets(board, goal)}
    queue = deque(found)
    while queue:
        board = queue.popleft()
        for _, after in moves_from(board, multi_tile):
            if after not in found:
                found[after] = found[board] + 1
                queue.append(after)
    return found


def check_path(result, goal, multi_tile):
    for before, move, after in zip(result.states, result.moves, result.states[1:], strict=False):
        assert (move, after) in moves_from(before, multi_tile)
    assert meets(result.states[-1], goal) and result.cost == len(result.moves)


def random_goal(rows, columns, chance):
    if chance.random() < 0.25:
        return chance.choice(sorted(GROUPS))
    marks = list(map(str, chance.sample(range(rows * columns), rows * columns)))
    for cell in chance.sample(range(len(marks)), chance.randrange(len(marks) + 1)):
        marks[cell] = "*"
    return "/".join(" ".join(marks[at : at + columns]) for at in range(0, len(marks), columns))


def random_board(rows, columns, chance):
    tiles = tuple(chance.sample(range(rows * columns), rows * columns))
    return tuple(tiles[start : start + columns] for start in range(0, len(tiles), columns))


@pytest.fixture(params=[False, True], ids=["no tables", "merged tables"])
def tables(request, monkeypatch):
    """Small boards are solved before they earn tables, and would get exact ones."""
    monkeypatch.setattr(prover, "TABLES_FROM", 0 if request.param else 1e9)
    monkeypatch.setattr(prover, "seconds_searched", Earned())
    monkeypatch.setattr(prover, "THREADS_FROM", 0)
    monkeypatch.setattr(labellings, "TIERS", {"small": (200, 3)})
    labellings.tiers_for.cache_clear()
    yield
    labellings.tiers_for.cache_clear()


class Earned(dict):
    def get(self, key, default):
        return 100


@settings(max_examples=120)
@given(st.sampled_from([(2, 2), (2, 3), (3, 2)]), st.booleans(), st.integers(0, 10**6))
def test_every_exact_method_finds_the_fewest_moves(tables, size, multi_tile, seed):
    chance = random.Random(seed)
    goal, board = random_goal(*size, chance), random_board(*size, chance)
    least = distances(*size, goal, multi_tile).get(board)
    puzzle = pickle.loads(pickle.dumps(fewest.Tiles(board, goal=goal, multi_tile=multi_tile)))
    assert puzzle.is_goal(board) == (least == 0)
    assert [step[:2] for step in puzzle.successors(board)] == list(moves_from(board, multi_tile))
    for move, before, _ in puzzle.predecessors(board):
        assert (move, board) in moves_from(before, multi_tile)
    methods = [{"algorithm": name} for name in ("auto", "anytime", "bfs")]
    for method in methods + [{"algorithm": "astar", "heuristic": name} for name in HEURISTICS]:
        result = fewest.solve(puzzle, jobs=2, **method)
        assert (result.depth, result.status) == (least, "unsolvable" if least is None else "solved")
        if least is not None:
            assert result.optimal
            check_path(result, goal, multi_tile)
    if least is not None:
        check_path(quick := fewest.solve(puzzle, algorithm="quick"), goal, multi_tile)
        assert quick.lower_bound <= least


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "goal", "multi_tile"),
    [
        ((2, 4), "1 2 3 4/5 6 0 7", True),
        ((4, 2), "split-fringe", False),
        ((2, 4), "* 5 * 2/7 * * 1", False),
        ((3, 3), "fringe", True),
        ((3, 3), "1 2 3/4 * */7 * *", False),
    ],
)
@pytest.mark.parametrize("entries", [2000, 1e6])
def test_no_heuristic_overestimates(size, goal, multi_tile, entries, monkeypatch):
    from fewest.search.limits import Limits
    from fewest.tiles.domain import tiles_domain

    monkeypatch.setattr(labellings, "TIERS", {"small": (entries, 3)})
    labellings.tiers_for.cache_clear()
    known = distances(*size, goal, multi_tile)
    boards = random.Random(1).sample(sorted(known), 1500)
    domain = tiles_domain(fewest.Tiles(boards[0], goal=goal, multi_tile=multi_tile))
    for name in HEURISTICS:
        space = domain.own_space(name, Limits())
        assert all(space.measure(board) <= known[board] + 1e-9 for board in boards), name
    if entries == 1e6:  # Then the table is exact.
        assert all(space.measure(board) == known[board] for board in boards)
    labellings.tiers_for.cache_clear()


@pytest.mark.parametrize(("goal", "multi_tile"), [("1 2 3/4 5 0", True), ("* 4 */1 * *", False)])
def test_all_counts_every_shortest_solution(run, tables, goal, multi_tile):
    known = distances(2, 3, goal, multi_tile)

    def count(board):
        nearer = [b for _, b in moves_from(board, multi_tile) if known[b] < known[board]]
        return sum(map(count, nearer)) if known[board] else 1

    for board in sorted(known)[::23]:
        text = "/".join(" ".join(map(str, row)) for row in board)
        flags = ["--goal", goal, *["--multi-tile"] * multi_tile]
        [answer] = run("tiles", text, *flags, "--all", "--json").json
        assert answer["count"] == count(board) == len(set(answer["solutions"]))
        for moves in answer["solutions"][:2] if known[board] else ():
            [check] = run("tiles", text, *flags, "--check", moves, "--json").json
            assert check["legal"] and check["depth"] == check["shortest"] == known[board]


def test_remembered_failures_threads_and_tables_change_no_solution(monkeypatch):
    board = fewest.Tiles.random(4, 4, seed=3, goal="1 2 * */* * * */* * * */* * * *")
    with_tables = fewest.solve(board, algorithm="astar", heuristic="pattern")
    monkeypatch.setattr(prover, "TABLES_FROM", 1e9)
    results = [fewest.solve(board, jobs=jobs) for jobs in (1, 2)]
    monkeypatch.setattr(prover, "TABLES_FROM", 0)
    results.append(fewest.solve(board))
    assert results[0].expanded > 20_000 > results[2].expanded
    assert {result.moves for result in results} == {results[0].moves}
    assert results[0].depth == with_tables.depth


@pytest.mark.slow
def test_outside_boards_have_their_known_lengths(outside_data):
    with open(outside_data / "tiles-variants.csv") as file:
        cases = [
            case
            for case in csv.DictReader(file)
            if case["metric"] == "single" or int(case["optimal"]) < 34
        ]
    for case in cases:
        goal, multi_tile = case["goal"] or "blank-last", case["metric"] == "multi"
        result = fewest.solve(fewest.Tiles(case["board"], goal=goal, multi_tile=multi_tile))
        assert (result.depth, result.optimal) == (int(case["optimal"]), True)


def test_the_8_puzzle_has_its_published_multi_tile_counts():
    found = fewest.explore(fewest.Tiles("123456780", multi_tile=True))
    counts = list(found.counts.values())
    assert counts[:8] == [1, 4, 8, 16, 32, 64, 127, 244] and counts[-4:] == [3390, 589, 41, 1]
    deepest = fewest.Tiles(found.farthest[0], multi_tile=True)
    assert fewest.solve(deepest, algorithm="bidirectional").depth == 24


@pytest.mark.parametrize(
    ("size", "goal", "multi_tile", "depth"),
    [((3, 3), "blank-last", True, 22), ((4, 4), "spiral", True, 18), ((3, 4), "rows", False, 15)],
)
def test_a_random_board_has_exactly_the_depth(size, goal, multi_tile, depth):
    board = fewest.Tiles.random(*size, seed=1, goal=goal, multi_tile=multi_tile, depth=depth)
    assert fewest.solve(board).depth == depth


def test_quick_makes_fewer_multi_tile_moves_when_they_are_counted():
    moves = Counter()
    for seed in range(3):
        board = fewest.Tiles.random(6, 6, seed=seed).start
        single = fewest.solve(fewest.Tiles(board), algorithm="quick")
        multi = fewest.solve(fewest.Tiles(board, multi_tile=True), algorithm="quick")
        assert multi.states[-1] == single.states[-1] and 0 < multi.lower_bound < multi.depth
        moves.update(
            multi=multi.depth, single=len(list(groupby(m.direction for m in single.moves)))
        )
    assert moves["multi"] < 0.85 * moves["single"]


@pytest.mark.parametrize("side", [5, 9, 16])
@pytest.mark.parametrize("multi_tile", [False, True])
def test_quick_reaches_a_partial_goal_on_a_large_board(side, multi_tile):
    first_row = " ".join(map(str, range(1, side + 1))) + f"/{' *' * side}" * (side - 1)
    for goal in first_row, first_row[:-1] + "0", "split-fringe":
        board = fewest.Tiles.random(side, side, seed=side, goal=goal, multi_tile=multi_tile)
        check_path(fewest.solve(board, algorithm="quick"), goal, multi_tile)


@pytest.mark.parametrize(
    "goal",
    ["123******", "123/***/***", "1,2,3,\n*,*,*,\n*,*,*,\n", [[1, 2, 3], ["*"] * 3, ["*"] * 3]],
)
def test_a_goal_with_stars_is_read_as_a_board_is(goal):
    board = fewest.Tiles("123456780", goal=goal)
    assert repr(board) == "Tiles('1 2 3/4 5 6/7 8 0', goal='1 2 3/* * */* * *')"
    assert not hasattr(board, "goal")


def test_one_star_is_the_blank_or_else_the_one_missing_tile():
    for goal in "1 2/3 *", "1 */3 0", "** Goal **\n1 2\n3 0":
        assert fewest.Tiles("1 2/3 0", goal=goal).goal == ((1, 2), (3, 0))


@pytest.mark.parametrize("goal", ["1 1 */* * *", "1 9 */* * *", "1 * */* *", "1 */* *", "*"])
def test_a_wrong_partial_goal_is_refused(goal):
    with pytest.raises(fewest.InputError) as refusal:
        fewest.Tiles("1 2 3/4 5 0", goal=goal)
    assert not re.search("0 is missing|6 numbers", str(refusal.value))


def test_an_entry_that_is_capped_at_a_byte_keeps_the_parity_of_the_bound(monkeypatch):
    from fewest.search.limits import Limits
    from fewest.tiles.domain import tiles_domain
    from fewest.tiles.optimal.auto import prover_for

    domain = tiles_domain(fewest.Tiles("1 2 3/0 4 5", goal="rows"))  # Its solutions are even.
    monkeypatch.setattr(prover, "TABLES_FROM", 0)
    passes = prover_for(solver := domain.solver("auto", Limits()))
    monkeypatch.setattr(passes, "best_tree", lambda _: SimpleNamespace(estimate=lambda: 255))
    passes.prepare()
    assert solver.lower_bound == 256


def test_check_reports_both_counts_and_reads_the_commands_own_moves(run):
    scrambled = "tiles", "4x4", "--after", "R3D2L"
    for flags, depth in ((), 6), (("--multi-tile",), 3):
        [answer] = run(*scrambled, *flags, "--check", "RUULLL", "--json").json
        assert (answer["depth"], answer["shortest"]) == (depth, depth)
        assert (answer["single_moves"], answer["multi_tile_moves"]) == (6, 3)
    printed = run(*scrambled, "--multi-tile").out
    checked = run(*scrambled, "--multi-tile", "--check", printed)
    assert checked.status == 0 and "6 single moves, or 3 multi-tile moves" in checked.err
    assert run(*scrambled, "--check", printed).status == 1


def test_a_scramble_that_fits_only_the_other_shape_says_so(run):
    assert "fit a 3x4 board" in run("tiles", "4x3", "--after", "R3D2L").err
    assert "fit a" not in run("tiles", "4x3", "--after", "R5").err
    assert "--after" in run("tiles", "R3D2L").err
