"""Several starts, costs to a goal, arrays, and saved explorations."""

import dataclasses
import enum
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import dijkstra
from problems import Digraph, digraphs, example

import fewest
from fewest import Exploration


def from_any(starts, edges):
    each = [dijkstra(s, lambda n: [(b, c) for a, b, c in edges if a == n]) for s in starts]
    return {n: min(costs[n] for costs in each if n in costs) for n in set().union(*each)}


@given(digraphs(), st.lists(st.integers(0, 7), min_size=1, max_size=3))
def test_several_starts_and_the_costs_to_a_goal_agree_with_the_oracle(problem, starts):
    found = fewest.explore(problem, starts=iter(starts))
    assert dict(found) == dict(found.items()) == from_any(starts, problem.edges)
    assert list(found.values()) == [found[state] for state in found]
    to_goal = from_any([problem.goal], [(b, a, c) for a, b, c in problem.edges])
    back = found.to_goal()
    assert dict(back) == {state: cost for state, cost in to_goal.items() if state in found}
    assert list(back.values()) == sorted(back.values())
    if back and all(cost for _, _, cost in problem.edges):
        hardest = back.farthest[0]
        assert list(back.paths(hardest)) == list(fewest.explore(problem, starts=[hardest]).paths())


@given(digraphs(), st.integers(0, 4))
def test_no_count_is_partial(problem, most):
    whole = fewest.explore(problem).counts
    assert fewest.explore(problem, max_expanded=most).counts.items() <= whole.items()


def test_bad_requests_are_refused():
    problem = Digraph([(0, 1, 1), (1, 2, 1)], 0, 2)
    with pytest.raises(fewest.InputError, match="needs a complete exploration"):
        fewest.explore(problem, max_cost=1).to_goal()
    for starts in ([], 5, "abc"):
        with pytest.raises(fewest.InputError, match="`starts`"):
            fewest.explore(problem, starts=starts)


class Chain(fewest.Problem):
    def __init__(self, *states, cost=1):
        self.states, self.start, self.goal, self.cost = states, states[0], states[-1], cost

    def successors(self, state):
        return [(0, after, self.cost) for after in self.states[self.states.index(state) + 1 :][:1]]


def test_a_problem_with_starts_needs_no_start_of_its_own():
    chain = Chain(1, 2, 3)
    del chain.start
    assert dict(fewest.explore(chain, starts=[2])) == {2: 0, 3: 1}


@pytest.mark.parametrize(
    ("states", "shape", "dtype"),
    [
        ((5, -6), (2,), numpy.int64),
        (((1, 2, 3), (4, 5, 6)), (2, 3), numpy.int64),
        (((1, 2), (3,)), (2,), object),
        ((((1,), (2,)), ((3,), (4,))), (2,), object),
        ((1, 1 << 70), (2,), object),
        (("ab", "cd"), (2,), object),
    ],
)
def test_arrays(states, shape, dtype):
    array, costs = fewest.explore(Chain(*states, cost=0.5)).to_numpy()
    assert (array.shape, array.dtype, costs.tolist()) == (shape, dtype, [0, 0.5])
    assert [tuple(row) if array.ndim == 2 else row for row in array.tolist()] == list(states)


class Place(NamedTuple):
    row: int
    column: int


class Colour(enum.Enum):
    RED, BLUE = "r", "b"


class Keys(enum.Flag):
    IRON, GOLD = 1, 2


@dataclasses.dataclass(frozen=True, slots=True)
class Piece:
    place: Place
    colour: Colour


leaves = st.one_of(
    st.integers(),
    st.text(max_size=2),
    st.binary(max_size=2),
    st.floats(allow_nan=False),
    st.sampled_from([None, True, 2j, 10**500, Keys.IRON | Keys.GOLD, Keys(0), Keys.GOLD]),
    st.builds(Piece, st.builds(Place, st.integers(), st.integers()), st.sampled_from(Colour)),
)
any_states = st.recursive(leaves, lambda x: st.tuples(x, x) | st.frozensets(x), max_leaves=4)
int_states = st.tuples(st.integers(-(2**63), 2**63), st.integers(-129, 128))


def types_in(state):
    inner = isinstance(state, tuple | frozenset)
    return {type(state)}.union(*map(types_in, state if inner else ()))


@given(
    st.one_of(
        st.lists(kind, min_size=1, max_size=4, unique=True) for kind in (any_states, int_states)
    ),
    st.sampled_from([1, 0.5, 0]),
)
def test_what_is_saved_comes_back(tmp_path_factory, states, cost):
    path, problem = tmp_path_factory.getbasetemp() / "states", Chain(*states, cost=cost)
    for found in (fewest.explore(problem), fewest.explore(problem).to_goal()):
        found.save(path)
        loaded = Exploration.load(path, problem)
        assert list(loaded.items()) == list(found.items())
        assert list(map(types_in, loaded)) == list(map(types_in, found))
        assert list(map(type, loaded.values())) == list(map(type, found.values()))
        assert list(loaded.paths()) == [states]


def test_a_file_opens_with_and_without_jit(tmp_path):
    plain = example("sokoban").make()
    compiled = fewest.jit(plain, strict=True)
    for writer, reader in ((plain, compiled), (compiled, plain)):
        found = fewest.explore(writer, max_depth=9)
        found.save(tmp_path / "level")
        loaded = Exploration.load(tmp_path / "level", reader)
        assert (loaded == found, loaded.limit, loaded.counts) == (True, "depth", found.counts)


def test_costs_to_a_goal_serve_any_start_that_they_cover(tmp_path):
    fewest.explore(fewest.Tiles("1 2 3/4 5 0")).to_goal().save(tmp_path / "table")
    board = fewest.Tiles("4 1 3/2 0 5")
    table = Exploration.load(tmp_path / "table", board)
    assert len(next(iter(table.paths()))) - 1 == table[board.start] == fewest.solve(board).depth
    with pytest.raises(fewest.InputError, match="another start"):
        Exploration.load(tmp_path / "table", fewest.Tiles("2 1 3/4 5 0"))


def test_classes_need_their_function(tmp_path):
    fewest.explore(Chain(1, 2, -3), canonical=abs).save(path := tmp_path / "classes")
    assert Exploration.load(path, Chain(1, 2, -3), canonical=abs)[-2] == 1
    with pytest.raises(fewest.InputError, match="Give the same function"):
        Exploration.load(path, Chain(1, 2, -3))
    with pytest.raises(fewest.InputError, match="another problem"):
        Exploration.load(path, Chain(1, 2, -3), canonical=lambda state: -abs(state))


def test_a_damaged_or_foreign_file_is_refused(tmp_path):
    fewest.explore(problem := Chain(1, 2, 3)).save(path := tmp_path / "chain")
    for other in (Chain(2, 3), Chain(1, 3, 2), Chain(1, 2, 3, cost=2), fewest.Tiles("1 2/3 0")):
        with pytest.raises(fewest.InputError, match="saved for another problem"):
            Exploration.load(path, other)
    whole = path.read_bytes()
    flipped = [
        whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(17, len(whole), 997)
    ]
    for contents in (b"", b"a word list", whole[:5000], whole + b"\0", *flipped):
        path.write_bytes(contents)
        with pytest.raises(fewest.InputError, match=r"not a saved exploration|cut off|damaged"):
            Exploration.load(path, problem)
    with pytest.raises(fewest.InputError, match="Cannot read"):
        Exploration.load(tmp_path / "absent", problem)


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    fewest.explore(Chain(1, 2)).save(path := tmp_path / "chain")
    with pytest.raises(fewest.InputError, match="of the class Fraction"):
        fewest.explore(Chain(1, Fraction(1, 2))).save(path)

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fewest.explore(Chain(1, 2, 3)).save(path)
    assert (len(Exploration.load(path, Chain(1, 2))), list(tmp_path.iterdir())) == (2, [path])


FORMAT_1 = {
    "ints": Chain((1, 300), (2, -4)),
    "objects": Chain("a", frozenset({Piece(Place(1, 2), Colour.RED)}), (b"b", None), cost=0.5),
}


@pytest.mark.parametrize("name", FORMAT_1)
def test_format_1_opens(name):
    loaded = Exploration.load(
        Path(__file__).with_name(f"format-1-{name}.exploration"), FORMAT_1[name]
    )
    assert list(loaded.items()) == list(fewest.explore(FORMAT_1[name]).items())
