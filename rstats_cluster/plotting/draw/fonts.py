"""Finds installed fonts for the characters that the style's font lacks."""

import contextlib
import dataclasses
import functools
from collections.abc import Iterable

from matplotlib import font_manager, rcParams
from matplotlib.font_manager import FontEntry, FontProperties, fontManager
from matplotlib.ft2font import FT2Font

# matplotlib's own font of boxes claims every character.
_BOXES = "Last Resort"


def families_for(text: str) -> tuple[list[str], frozenset[str]]:
    """Return the font families that draw `text`, in order, and the characters that none has."""
    families = list(rcParams["font.family"])
    if text.isascii():
        return families, frozenset()
    missing = frozenset(filter(str.isprintable, text))
    for family in families:
        font = font_manager.get_font(fontManager.findfont(FontProperties(family=[family])))
        missing -= _held(font, missing)
    fallbacks, missing = _fallbacks(missing)
    return families + fallbacks, missing


def _held(font: FT2Font, characters: Iterable[str]) -> frozenset[str]:
    return frozenset(each for each in characters if font.get_char_index(ord(each)))


@functools.lru_cache(maxsize=256)
def _fallbacks(missing: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    """The font with the most of what is still missing comes next, so that few are mixed."""
    held = {}
    for face in _installed() if missing else ():
        with contextlib.suppress(OSError):  # it was removed
            held[face] = _held(FT2Font(face.fname), missing)
    families = []
    while held and held[best := max(held, key=lambda face: len(held[face] & missing))] & missing:
        families.append(_register(best))
        missing -= held[best]
    return families, missing


@functools.cache
def _installed() -> list[FontEntry]:
    """The plainest face of each family, sans-serif first.

    matplotlib lists the fonts only once, when it is installed, so later ones are looked up here.
    """
    faces = list(fontManager.ttflist)
    for path in set(font_manager.findSystemFonts()) - {face.fname for face in faces}:
        with contextlib.suppress(OSError, RuntimeError, ValueError):  # unreadable, or of bitmaps
            faces.append(font_manager.ttfFontProperty(FT2Font(path)))

    def oddness(face: FontEntry) -> tuple[object, ...]:
        weight = int(font_manager.weight_dict.get(str(face.weight), face.weight))
        return face.style != "normal", "Sans" not in face.name, abs(weight - 400), face.name

    plainest: dict[str, FontEntry] = {}
    for face in sorted(faces, key=oddness):
        plainest.setdefault(face.name, face)
    return [face for name, face in plainest.items() if not name.startswith(_BOXES)]


@functools.cache
def _register(face: FontEntry) -> str:
    """One face serves as plain and as bold, where matplotlib would log that a weight is missing."""
    name = f"{face.name} Fallback"
    fontManager.ttflist += [dataclasses.replace(face, name=name, weight=w) for w in (400, 700)]
    return name
