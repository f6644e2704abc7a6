"""The scripts that fit the weights run, on a tiny budget, and write what the product can read."""

import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from problems import example

from fewest.blocks.tray import games, weights
from fewest.tiles.approximate import scoring

pytestmark = pytest.mark.slow


def shrunk(name, monkeypatch, **settings):
    module = example(name, "tools")
    for setting, value in {"ProcessPoolExecutor": ThreadPoolExecutor, **settings}.items():
        monkeypatch.setattr(module, setting, value)
    return module


def test_fitting_the_tiles(tmp_path, monkeypatch):
    module = shrunk("fit_tiles", monkeypatch, ROUNDS=[(3, 200)], SIDES=(5,))
    with open(scoring.WEIGHTS_FILE) as file:
        shipped = file.read().split()
    monkeypatch.setattr(scoring, "WEIGHTS_FILE", tmp_path / "weights.txt")
    module.main()
    fitted = list(map(int, (tmp_path / "weights.txt").read_text().split()))
    assert (len(fitted), any(fitted[3:])) == (len(shipped), True)


def test_fitting_the_trays(tmp_path, monkeypatch):
    games = {"8x8": (8, False, "full", 3, 1)}
    module = shrunk("fit_trays", monkeypatch, GAMES=games, POPULATION=10)
    monkeypatch.setattr(weights, "__file__", str(tmp_path / "weights.py"))
    module.main()
    fitted = runpy.run_path(weights.__file__)
    assert (fitted["GAMES"], fitted["WEIGHTS"].keys()) == (("8x8",), weights.WEIGHTS.keys())


@pytest.mark.parametrize("name", ["full-survive", "woodoku-survive", "blast-score"])
def test_training_a_network_twice_gives_the_same_file(name, tmp_path, monkeypatch):
    module = example("train_trays", "tools")
    monkeypatch.setattr(module, "POPULATION", 6)
    shipped = Path(games.NETWORKS, f"{name}.bin").read_bytes()
    monkeypatch.setattr(games, "NETWORKS", str(tmp_path))
    trained = []
    for rounds in (2, 2, 1):
        module.main(name, rounds)
        trained.append((tmp_path / f"{name}.bin").read_bytes())
    assert trained[0] == trained[1] != trained[2]
    assert len(trained[0]) == len(shipped)
