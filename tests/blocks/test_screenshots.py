"""Reading a game from a picture."""

import csv
import random
import warnings
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

import fewest
from fewest.cli import main

REAL = Path(__file__).parents[3] / "shared" / "data" / "screenshots"
SHAPES = [shape for piece in fewest.Blocks(".", pieces="blast").pieces for shape in piece.shapes]
THEMES = [  # the background, an empty cell, a grid line, and the blocks
    ((50, 75, 135), (30, 36, 70), (22, 27, 56), [(220, 60, 50), (70, 200, 80), (240, 190, 40)]),
    ((240, 225, 195), (205, 180, 140), (180, 155, 115), [(130, 70, 20)]),
    ((255, 255, 255), (235, 238, 245), (190, 195, 210), [(50, 110, 230), (220, 40, 140)]),
]
CHANGES = {
    "plain": lambda image: image,
    "small": lambda image: image.resize((390, 844)),
    "large": lambda image: image.resize((1170, 2532)),
    "inverted": ImageOps.invert,
    "swapped": lambda image: Image.merge("RGB", image.split()[::-1]),
    "dim": lambda image: ImageEnhance.Brightness(image).enhance(0.65),
    "bars": lambda image: ImageOps.expand(image, (300, 0)),
}


def draw_blocks(image, rows, left, top, size, colour):
    pen, dark = ImageDraw.Draw(image), tuple(value * 2 // 3 for value in colour)
    for r, row in enumerate(rows):
        for c in (c for c, mark in enumerate(row) if mark == "#"):
            x, y = left + c * size, top + r * size
            pen.rectangle((x, y, x + size - 1, y + size - 1), colour, dark, round(size / 10))


def drawn(seed, side=8, count=3):
    chance = random.Random(seed)
    background, empty, line, colours = THEMES[seed % len(THEMES)]
    filled = chance.choice([0, 0.3, 0.6])
    rows = fewest.Blocks.random(side, side, diamonds=0, filled=filled, seed=seed).start.rows
    image, size, top = (
        Image.new("RGB", (720, 1500), background),
        640 / side,
        chance.randint(150, 350),
    )
    pen = ImageDraw.Draw(image)
    pen.rectangle((36, top - 4, 684, top + 644), empty, line, 5)
    for step in (size * n for n in range(side)):
        pen.line((40 + step, top, 40 + step, top + 640), line, 3)
        pen.line((40, top + step, 680, top + step), line, 3)
    draw_blocks(image, rows, 40, top, size, chance.choice(colours))
    tray, small = chance.choices(SHAPES, k=count), size * chance.uniform(0.4, 0.47)
    for slot, shape in zip(sorted(chance.sample(range(3), count)), tray, strict=True):
        x, y = 150 + 210 * slot - small * len(shape[0]) / 2, top + 830 - small * len(shape) / 2
        draw_blocks(image, shape, x, y, small, chance.choice(colours))
    return image, rows, tray, top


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
    with pytest.raises(fewest.InputError, match="scale it down"):
        fewest.Blocks.read(path)
    drawn(0)[0].save(path)
    for contents, cause in [(path.read_bytes()[:900], "truncated"), (b"xx/..", "save it as PNG")]:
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
