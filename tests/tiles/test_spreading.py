from concurrent.futures import Future, ThreadPoolExecutor

import pytest

import fewest
from fewest.tiles.optimal import prover, spreading
from fewest.tiles.optimal.pieces import Reply


@pytest.fixture(autouse=True)
def tiny_pieces(monkeypatch):
    monkeypatch.setattr(prover, "THREADS_FROM", 0)
    monkeypatch.setattr(prover, "FEWEST_SUBTREES", 2)
    monkeypatch.setattr(spreading, "LONGEST_PIECE", 0)


@pytest.mark.parametrize("seed", range(8))
def test_pieces_give_the_moves_of_one_thread(seed):
    class Counting(ThreadPoolExecutor):
        pieces = 0

        def submit(self, *work):
            self.pieces += 1
            return super().submit(*work)

    board = fewest.Tiles.random(4, 3 + seed % 2, seed=seed)
    with Counting(3) as executor:
        spread = fewest.solve(board, executor=executor, jobs=3)
    assert executor.pieces > 1
    assert (spread.moves, spread.optimal) == (fewest.solve(board, jobs=1).moves, True)


def test_a_piece_that_reaches_a_limit_proves_nothing():
    class Starved(ThreadPoolExecutor):
        def submit(self, work, piece):
            self.bound, future = piece.bound, Future()
            future.set_result(Reply([], [], limit="memory"))
            return future

    result = fewest.solve(fewest.Tiles.random(4, 4, seed=1), executor=(executor := Starved()))
    assert (result.status, result.limit, result.lower_bound) == ("limit", "memory", executor.bound)


@pytest.mark.parametrize(
    ("problem", "options"),
    [(fewest.Ladder("cat", "dog"), {}), (fewest.Tiles("1 2/0 3"), {"algorithm": "astar"})],
)
def test_an_executor_is_never_ignored(problem, options):
    with pytest.raises(fewest.InputError, match="solve_many"):
        fewest.solve(problem, executor=ThreadPoolExecutor(), **options)
