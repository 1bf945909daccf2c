"""Choosing a font for a letter that Noto Sans lacks: one that pygame_gui ships, or else the system's."""

import unicodedata
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from pathlib import Path

import pygame
import uharfbuzz

from vtt.drawing.canvas.fonts import FONT_FOLDER, load_font, own_font_file

_SHIPPED = (
    "NotoSansArabic-{weight}.ttf",
    "NotoSansHebrew-{weight}.ttf",
    "NotoSansGeorgian-{weight}.ttf",
    "NotoSansSC-{weight}.otf",
    "NotoSansJP-{weight}.otf",
    "NotoSansKR-{weight}.ttf",
)
# Those of Windows, macOS and Linux, as pygame names them.
_EMOJI_FONTS = ("segoeuiemoji", "applecoloremoji", "notocoloremoji")
_PLAIN_FONTS = ("segoeui", "segoeuisymbol", "applesymbols", "dejavusans")
# This font of macOS claims every character, and draws a box for it.
_LAST_RESORT = "lastresort"
_AS_TEXT, _AS_EMOJI = "\ufe0e", "\ufe0f"
_FIRST_PICTOGRAPH = "\U0001f000"


@lru_cache(maxsize=4096)
def font_file_for(letter: str, bold: bool) -> Path:
    """The first font that draws a letter with its marks. If there is none, Noto Sans will draw a box."""
    visible = [each for each in letter if unicodedata.category(each) != "Cf"]
    codes = [ord(each) for each in visible if each not in (_AS_TEXT, _AS_EMOJI)]
    if not codes:
        return own_font_file(bold)
    for file in _candidates(letter, bold):
        if all(code in _characters(file) for code in codes) and _leaves_ink(file, letter):
            return file
    return font_file_for(letter[0], bold) if len(letter) > 1 else own_font_file(bold)


@cache
def holds_bitmaps(file: Path) -> bool:
    """Whether a font's letters are pictures of a fixed size, as the emoji of macOS and Linux are."""
    return bool(_face(file).has_color_png)


def script_of(text: str) -> str:
    """The ISO 15924 code of a text's script, without which its letters are not joined."""
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    return buffer.script or ""


def _candidates(letter: str, bold: bool) -> Iterator[Path]:
    """Font files, best first. The system's are listed only when they are reached, as that is slow."""
    if _is_emoji(letter):
        yield from _system_files(_EMOJI_FONTS, bold)
    yield own_font_file(bold)
    for name in _SHIPPED:
        yield FONT_FOLDER / name.format(weight="Bold" if bold else "Regular")
    yield from _system_files(_PLAIN_FONTS, bold)
    others = [name for name in pygame.font.get_fonts() if _LAST_RESORT not in name]
    yield from _system_files(tuple(sorted(others, key=lambda name: ("sans" not in name, name))), bold)


def _is_emoji(letter: str) -> bool:
    wide_symbol = unicodedata.category(letter[0]) == "So" and unicodedata.east_asian_width(letter[0]) == "W"
    return _AS_EMOJI in letter or wide_symbol or max(letter) >= _FIRST_PICTOGRAPH


@cache
def _system_files(names: tuple[str, ...], bold: bool) -> list[Path]:
    files = [pygame.font.match_font(name, bold) for name in names]
    return [Path(file) for file in files if file]


def _face(file: Path) -> uharfbuzz.Face:
    return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(file)))


@cache
def _characters(file: Path) -> Container[int]:
    """The code points that a font has. A system may list a font that cannot be read, which has none."""
    try:
        characters: Container[int] = _face(file).unicodes
    except (uharfbuzz.HarfBuzzError, UnicodeError):
        return ()
    return characters


def _leaves_ink(file: Path, letter: str) -> bool:
    """Whether SDL can draw a letter in a font. It draws nothing from the newest kinds of colour font."""
    try:
        drawn = load_font(file, 16).render(letter, True, "white")
    except (pygame.error, OSError):
        return False
    return letter.isspace() or bool(drawn.get_bounding_rect())
