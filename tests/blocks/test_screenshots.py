"""Reading a game from a picture."""

import csv
import random
import warnings
from pathlib import Path

import pytest
from drawn_games import draw_blocks, drawn
from PIL import Image, ImageEnhance, ImageOps

import fewest
from fewest.cli import main

REAL = Path(__file__).parents[3] / "shared" / "data" / "screenshots"
CHANGES = {
    "plain": lambda image: image,
    "small": lambda image: image.resize((390, 844)),
    "large": lambda image: image.resize((1170, 2532)),
    "inverted": ImageOps.invert,
    "swapped": lambda image: Image.merge("RGB", image.split()[::-1]),
    "dim": lambda image: ImageEnhance.Brightness(image).enhance(0.65),
    "bars": lambda image: ImageOps.expand(image, (300, 0)),
}


def read(image, tmp_path):
    image.save(tmp_path / "shot.jpg", quality=70)
    level = fewest.Blocks.read(tmp_path / "shot.jpg")
    return level.start.rows, [piece.shapes[0] for piece in level.pieces]


@pytest.mark.parametrize("side", [8, 9, 10])
@pytest.mark.parametrize("seed", range(6))
def test_drawn_games(seed, side, tmp_path):
    count = min(3, 1 + (seed + side) % 4)
    image, rows, tray, _ = drawn(seed + side * 7, side, count)
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert read(image, tmp_path) == (rows, tray)
    assert ["being dragged" in str(each.message) for each in caught] == [True] * (count < 3)


@pytest.mark.slow
@pytest.mark.skipif(not REAL.exists(), reason="the real screenshots are absent")
@pytest.mark.parametrize("change", CHANGES)
def test_real_screenshots(change, tmp_path):
    for row in csv.DictReader((REAL / "labels.csv").read_text().splitlines()):
        with Image.open(REAL / row["file"]) as image:
            rows, tray = read(CHANGES[change](image), tmp_path)
        assert ("/".join(rows), ",".join(map("/".join, tray))) == (row["board"], row["pieces"])


@pytest.mark.parametrize("depth", [100, 250, 590, 660, 740])
def test_a_dragged_piece_is_refused(depth, tmp_path):
    image, _, _, top = drawn(0, count=2)
    draw_blocks(image, ("###", "#.."), 230, top + depth, 80, (150, 80, 220))
    with pytest.raises(fewest.InputError, match=r"dragged|no whole board"):
        read(image, tmp_path)


def test_pictures_of_no_game(tmp_path):
    game = drawn(1)[0]
    noise = Image.frombytes("RGB", (200, 400), random.Random(0).randbytes(240_000))
    others = game.crop((0, 0, 500, 1500)), drawn(1, 10)[0].crop((0, 0, 660, 1500))
    others += drawn(1, 7)[0], drawn(1, 11)[0]
    for image in (Image.new("RGB", (1, 1)), Image.new("RGB", (9000, 2)), noise, *others):
        with pytest.raises(fewest.InputError, match="no whole board"):
            read(image, tmp_path)
    with pytest.raises(fewest.InputError, match="no pieces"):
        read(drawn(1, count=0)[0], tmp_path)


def test_bad_files(tmp_path):
    path = tmp_path / "shot.png"
    with pytest.raises(fewest.InputError, match="no such file"):
        fewest.Blocks.read(path)
    Image.new("1", (7000, 7000)).save(path)
    path.write_bytes(path.read_bytes()[:200])  # Decoding this would give another error.
    with pytest.raises(fewest.InputError, match="Scale it down"):
        fewest.Blocks.read(path)
    drawn(0)[0].save(path)
    for contents, cause in [(path.read_bytes()[:900], "truncated"), (b"xx/..", "Save it as PNG")]:
        path.write_bytes(contents)
        with pytest.raises(fewest.InputError, match=cause):
            fewest.Blocks.read(path)


def test_the_command_shows_what_it_read(tmp_path, capsys):
    image, rows, *_ = drawn(3)
    image.save(tmp_path / "shot.png")
    assert main(["blocks", str(tmp_path / "shot.png"), "--goal", "score", "--combo", "5"]) == 0
    notes = capsys.readouterr().err
    assert "/".join(rows).replace("#", "x") in notes
    assert "the combo for the next tray" in notes
