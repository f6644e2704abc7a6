"""Fonts for users' text, which may be in a script that matplotlib's own font lacks."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from unicodedata import bidirectional

from matplotlib import __version_info__, font_manager, ft2font
from matplotlib.figure import Figure
from matplotlib.text import Text

from fewest._system.errors import warn


def cover_text(figure: Figure) -> None:
    """Gives each text the installed fonts that it needs. What none has becomes its code."""
    usual = characters_of(font_manager.findfont(font_manager.FontProperties()))
    lacking = False
    for text in figure.findobj(Text):
        families, shown = list(text.get_fontfamily()), text.get_text()
        for character in dict.fromkeys(shown):
            if not character.isprintable() or ord(character) in usual:
                continue
            if family := family_with(character):
                families.append(family)
            else:
                lacking = True
                shown = shown.replace(character, f"U+{ord(character):04X}")
        if not shown.isascii() or lacking:
            text.set(text=shown, fontfamily=list(dict.fromkeys(families)))
    letters = {letter for text in figure.findobj(Text) for letter in text.get_text()}
    if __version_info__ < (3, 11) and {"R", "AL"} & set(map(bidirectional, letters)):
        warn(
            "This matplotlib draws Hebrew, Arabic and other right-to-left text backwards. "
            "Install matplotlib 3.11 or later."
        )
    if lacking:
        warn(
            "No installed font has some of these letters, so the picture shows their codes. "
            "Install a font for their script, such as one of the Noto fonts."
        )


@cache
def characters_of(path: str) -> frozenset[int]:
    with suppress(OSError, RuntimeError):  # a font that FreeType cannot draw with
        return frozenset(ft2font.FT2Font(path).get_charmap())
    return frozenset()


@cache
def installed_fonts() -> list[str]:
    # Not matplotlib's own list, which misses those installed since its first run.
    return sorted(font_manager.findSystemFonts(), key=lambda path: ("bold" in path.lower(), path))


@cache
def family_of(path: str) -> str | None:
    with suppress(OSError, RuntimeError):
        font_manager.fontManager.addfont(path)
        return str(ft2font.FT2Font(path).family_name)
    return None


def family_with(character: str) -> str | None:
    fonts = (path for path in installed_fonts() if ord(character) in characters_of(path))
    return next(filter(None, map(family_of, fonts)), None)
