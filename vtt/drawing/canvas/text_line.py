"""One line of text in any script: its width, its picture, and where each letter is."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from pathlib import Path

import pygame
from pygame import Surface

from vtt.drawing.canvas.fonts import font, load_font, own_font_file
from vtt.drawing.canvas.letters import letters_of, levels_of, screen_order
from vtt.drawing.canvas.palette import Colour

# Latin letters and punctuation, which Noto Sans has, so that no other font need be looked at.
ORDINARY = re.compile("[\x01-\x7e\xa0-\u024f\u2010-\u2027\u202f-\u205e€−]*")
# No font can be asked for these. A file's name that is not UTF-8 holds surrogates.
_UNDRAWABLE = re.compile("[\0\ud800-\udfff]")
# Bitmap emoji are loaded at their largest, and scaled to a height in ems.
_BITMAP_SIZE, _BITMAP_HEIGHT = 128, 1.15
_JOINER = "\u200d"


@dataclass(frozen=True)
class _Run:
    """A part of a line in one font and one direction. `start` is its index in the line's text."""

    text: str
    start: int
    file: Path
    em: int
    script: str = ""
    right_to_left: bool = False
    bitmaps: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def font(self) -> pygame.font.Font:
        size = _BITMAP_SIZE if self.bitmaps else self.em
        return load_font(self.file, size, self.script, self.right_to_left)

    @cached_property
    def width(self) -> int:
        return self._measure(self.text)

    def _measure(self, text: str) -> int:
        width, height = self.font.size(text)
        return round(width * self.em * _BITMAP_HEIGHT / height) if self.bitmaps else width

    def advance(self, index: int) -> int:
        """The width of the run's text up to an index in the line."""
        if index <= self.start:
            return 0
        if index >= self.end:
            return self.width
        # Without the joiner, the last Arabic letter would take its wider, final form.
        joiner = _JOINER if self.right_to_left else ""
        return min(self._measure(self.text[: index - self.start] + joiner), self.width)

    def offset(self, index: int) -> int:
        """How far an index in the line is from the run's left edge."""
        return self.width - self.advance(index) if self.right_to_left else self.advance(index)

    def render(self, colour: Colour) -> tuple[Surface, int]:
        """The run's picture, and how far the baseline is from the top of that."""
        picture = self.font.render(self.text, True, colour)
        if not self.bitmaps:
            return picture, self.font.get_ascent()
        height = max(round(self.em * _BITMAP_HEIGHT), 1)
        return pygame.transform.smoothscale(picture, (self.width, height)), round(height * 0.82)


class TextLine:
    """A line of text, laid out. `em` and all places are in pixels, and indices are those of `text`."""

    def __init__(self, text: str, em: int, bold: bool = False) -> None:
        self._em, self._bold = em, bold
        self._ordinary = bool(ORDINARY.fullmatch(text))
        if self._ordinary:
            self._runs = [_Run(text, 0, own_font_file(bold), em)]
        else:
            self._runs = _runs_of(_UNDRAWABLE.sub("\ufffd", text), em, bold)
        *lefts, self.width = accumulate((run.width for run in self._runs), initial=0)
        self._placed = list(zip(lefts, self._runs, strict=True))

    def render(self, colour: Colour) -> Surface:
        """The line's picture. Whatever the fonts, its baseline is as far below its middle as Noto Sans's."""
        if not self.width:
            return Surface((0, 0))
        if self._ordinary:
            return self._runs[0].render(colour)[0]
        own = font(self._em, self._bold)
        # Arabic reaches lower than Latin does.
        margin = self._em // 4
        line = Surface((self.width, own.get_height() + 2 * margin), pygame.SRCALPHA)
        for left, run in self._placed:
            if run.width:
                picture, baseline = run.render(colour)
                line.blit(picture, (left, margin + own.get_ascent() - baseline))
        ink = line.get_bounding_rect()
        spare = min(margin, ink.top, line.height - ink.bottom)
        return line.subsurface(line.get_rect().inflate(0, -2 * spare))

    def x_of(self, index: int) -> int:
        """The x of the caret at an index: beside the letter before it."""
        before = max(index - 1, 0)
        for left, run in self._placed:
            if run.start <= before < run.end:
                return left + run.offset(index)
        return 0

    def index_at(self, x: float) -> int:
        """The index between two letters that is nearest to a place."""
        left, run = next((placed for placed in reversed(self._placed) if placed[0] <= x), self._placed[0])
        advance = left + run.width - x if run.right_to_left else x - left
        stops = list(accumulate(map(len, letters_of(run.text)), initial=run.start))
        after = bisect_left(stops, advance, key=run.advance)
        return min(stops[max(after - 1, 0) : after + 1], key=lambda stop: abs(run.advance(stop) - advance))

    def spans(self, start: int, end: int) -> list[tuple[int, int]]:
        """The left and right edges of the text between two indices. With two directions it is in parts."""
        spans = []
        for left, run in self._placed:
            first, last = sorted((run.offset(start), run.offset(end)))
            if first < last:
                spans.append((left + first, left + last))
        return spans


def _runs_of(text: str, em: int, bold: bool) -> list[_Run]:
    """A text's runs, from left to right."""
    # Imported here, so that ordinary text does not wait for HarfBuzz to load.
    from vtt.drawing.canvas.fallback_fonts import font_file_for, holds_bitmaps, script_of

    def style(letter: str) -> tuple[Path, bool]:
        # Noto Sans holds several scripts, and a run is shaped as one.
        return font_file_for(letter, bold), bool(ORDINARY.fullmatch(letter[0]))

    letters = letters_of(text)
    pieces: list[list[_Run]] = []
    levels: list[int] = []
    start = 0
    for level, group in groupby(zip(levels_of(letters), letters, strict=True), key=lambda pair: pair[0]):
        runs = []
        right_to_left = level == 1
        alike = [letter for _level, letter in group]
        for (file, _latin), part in groupby(alike, key=style):
            words = "".join(part)
            runs.append(_Run(words, start, file, em, script_of(words), right_to_left, holds_bitmaps(file)))
            start += len(words)
        pieces.append(runs[::-1] if right_to_left else runs)
        levels.append(level)
    return [run for index in screen_order(levels) for run in pieces[index]]
