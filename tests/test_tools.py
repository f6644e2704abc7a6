"""The scripts that fit the weights run, on a tiny budget, and write what the product can read."""

import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from problems import example

from fewest.blocks.tray import weights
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
