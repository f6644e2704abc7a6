"""A picture as an array of rows, columns and colours, and the measures that both readers use."""

from __future__ import annotations

import warnings
from io import BytesIO
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fewest._system.errors import InputError
from fewest._system.files import Path, failure, named

Pixels: TypeAlias = NDArray[np.float32]

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")
MOST_PIXELS = 40_000_000
WORKING_HEIGHT = 1300
SAME_COLOUR = 20  # of 255: more than compression and shading change a colour


class Unreadable(Exception):
    """Its text says what is wrong with the picture."""


def pixels_in(source: Path | BytesIO) -> Pixels:
    try:
        from PIL import Image, ImageOps, UnidentifiedImageError
    except ImportError:
        raise InputError(
            'Reading a screenshot needs Pillow. In Fewest\'s folder, run: pip install ".[plot]"'
        ) from None
    name = name_of(source)
    too_large = InputError(f"There are over {MOST_PIXELS:,} pixels in {name}. Scale it down.")
    unknown = InputError(f"Cannot read {name} as a picture. Save it as PNG or JPEG.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image.convert("RGB"))
    except Image.DecompressionBombError:
        raise too_large from None
    except (UnidentifiedImageError, SyntaxError):
        raise unknown from None
    except (OSError, ValueError) as error:
        raise (unknown if isinstance(source, BytesIO) else failure("read", source, error)) from None
    scale = min(WORKING_HEIGHT / upright.height, 3 * WORKING_HEIGHT / upright.width)
    size = max(round(upright.width * scale), 8), max(round(upright.height * scale), 8)
    return np.asarray(upright.resize(size, Image.Resampling.BILINEAR), np.float32)


def name_of(source: Path | BytesIO) -> str:
    return "this file" if isinstance(source, BytesIO) else named(source)


def distance(colours: Pixels, others: Pixels) -> Pixels:
    """The largest difference in red, green or blue."""
    red, green, blue = np.moveaxis(abs(colours - others), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def changes(pixels: Pixels, reach: int = 1) -> Pixels:
    """How much the colour above each pixel differs from the colour below it."""
    padded = np.pad(pixels, ((reach, reach), (0, 0), (0, 0)), "edge")
    return distance(padded[2 * reach :], padded[: -2 * reach])


def middles(pixels: Pixels, rows: int, columns: int, share: float) -> Pixels:
    """Cuts an area into cells, and samples the middle of each: by row, column and sample."""
    offsets = 0.5 + share * np.linspace(-0.5, 0.5, 12)
    down, across = (
        ((np.arange(count)[:, None] + offsets) * length / count).astype(int).clip(0, length - 1)
        for count, length in zip((rows, columns), pixels.shape, strict=False)
    )
    samples = pixels[down[:, None, :, None], across[None, :, None, :]]
    return np.asarray(samples.reshape(rows, columns, -1, *pixels.shape[2:]))


def text_of(filled: NDArray[np.bool_]) -> list[str]:
    return ["".join("#" if cell else "." for cell in row) for row in filled]
