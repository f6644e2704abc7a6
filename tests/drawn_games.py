"""Pictures like the screenshots of block games."""

import random

from PIL import Image, ImageDraw

import fewest

SHAPES = [shape for piece in fewest.Blocks(".", pieces="blast").pieces for shape in piece.shapes]
THEMES = [  # the background, an empty cell, a grid line, and the blocks
    ((50, 75, 135), (30, 36, 70), (22, 27, 56), [(220, 60, 50), (70, 200, 80), (240, 190, 40)]),
    ((240, 225, 195), (205, 180, 140), (180, 155, 115), [(130, 70, 20)]),
    ((255, 255, 255), (235, 238, 245), (190, 195, 210), [(50, 110, 230), (220, 40, 140)]),
]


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
