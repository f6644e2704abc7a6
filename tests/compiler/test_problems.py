"""Problems that were written with no thought of the compiler."""

import runpy
from pathlib import Path

import pytest

import fewest
from fewest.compiler.supervisor import Supervisor

FILES = sorted(Path(__file__).with_name("problems").glob("*.py"))


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_it_compiles_and_is_solved_without_python(path, monkeypatch):
    module = runpy.run_path(path)
    plain = module["make"]()
    compiled = fewest.jit(plain, strict=True)
    monkeypatch.setattr(Supervisor, "hear", lambda *_: pytest.fail("A call was abandoned."))
    result = fewest.solve(compiled)
    assert (result.cost, result.optimal) == (module["ANSWER"], True)
    steps = zip(result.states, result.moves, result.states[1:], strict=False)
    for before, move, after in steps:
        assert (move, after) in [step[:2] for step in plain.successors(before)]
    assert result.states[0] == plain.start and plain.is_goal(result.states[-1])
