"""Text, plates and icons on a surface. Sizes are in design pixels, and `scale` turns them into real ones."""

import io
import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import Literal

import pygame
from pygame import Rect, Surface

from vtt.drawing.canvas.letters import letters_of
from vtt.drawing.canvas.palette import (
    INK,
    PAPER_NOTE,
    PAPER_TEXT,
    SECONDARY,
    TEXT,
    WHITE,
    Colour,
    SideColours,
)
from vtt.drawing.canvas.text_line import ORDINARY, TextLine
from vtt.drawing.icons.rendering import icon
from vtt.drawing.table.tokens import base
from vtt.geometry.points import Point

Anchor = Literal["midleft", "center", "midright"]

# The height of a line of a paragraph, as a multiple of the text's size.
LEADING = 1.36
# The least share of its size that a line is shrunk to, before it is cut.
_SHRINK = 0.85
# A long path breaks after its slashes, but “2/3” is no path.
_AFTER_A_WORD = r"(?<=[ /\\])(?!(?<=\d/)\d)"
# Chinese and Japanese have no spaces, and break before any ideograph or kana.
_BEFORE_AN_IDEOGRAPH = "(?<![(“「『（])(?=[\u3041-\u3096\u30a1-\u30fa\u3400-\u9fff])"


class Canvas:
    """A surface to draw text, plates and icons on.

    Places and widths are in real pixels. `ink` is the colour of text, `soft` that of lesser text, and
    `ground` the background. On `paper` they are those of a page to print.
    """

    def __init__(self, surface: Surface, scale: float, *, paper: bool = False) -> None:
        self.ink, self.soft, self.ground = (
            (PAPER_TEXT, PAPER_NOTE, WHITE) if paper else (TEXT, SECONDARY, INK)
        )
        self.surface = surface
        self.scale = scale
        # What was written, and what had to be cut short to fit, so that a test can read the screen.
        self.written: list[str] = []
        self.elided: list[str] = []

    def px(self, size: float) -> int:
        """A size in design pixels, as real ones."""
        return round(size * self.scale)

    def width_of(self, text: str, size: float, bold: bool = False) -> int:
        """The width of one line of text, in real pixels."""
        return _measure(text, self.px(size), bold)

    def text(
        self,
        text: str,
        at: Point,
        size: float = 14,
        colour: Colour | None = None,
        *,
        bold: bool = False,
        anchor: Anchor = "midleft",
        width: int | None = None,
    ) -> Rect:
        """Writes one line, and returns its rectangle.

        To fit in `width` it is first made a little smaller, and then cut.
        """
        text = text.replace("\n", " ")
        em = self.px(size)
        self.written.append(text)
        while width is not None and _measure(text, em, bold) > width and em > self.px(size) * _SHRINK:
            em -= 1
        if width is not None and _measure(text, em, bold) > width:
            self.elided.append(text)
            text = _shortened(text[:200], em, bold, width)
        return self.put(_line(text, em, bold, colour or self.ink), at, anchor)

    def lines(self, text: str, size: float, width: int, bold: bool = False) -> tuple[str, ...]:
        """The text, wrapped into lines of `width`."""
        return _wrapped(text, self.px(size), bold, width)

    def height_of(self, text: str, size: float, width: int, bold: bool = False) -> int:
        """The height of the text when it is wrapped to `width`, in real pixels."""
        return len(self.lines(text, size, width, bold)) * self.px(size * LEADING)

    def paragraph(
        self, text: str, at: Point, width: int, size: float = 14, colour: Colour = TEXT, *, bold: bool = False
    ) -> int:
        """Writes wrapped text with its top left corner at `at`, and returns the y of its bottom."""
        y = round(at[1])
        leading = self.px(size * LEADING)
        for line in self.lines(text, size, width, bold):
            self.text(line, (at[0], y + leading / 2), size, colour, bold=bold, width=width)
            y += leading
        return y

    def plate(
        self, rect: Rect, fill: Colour, border: Colour | None = None, *, corner: float = 7, rim: float = 1
    ) -> None:
        """Draws a rectangle with corners of radius `corner`, and a border of width `rim`."""
        if min(rect.size) > 0:
            radius = min(self.px(corner), min(rect.size) // 2)
            self.surface.blit(_plate(rect.size, radius, fill, border or fill, max(self.px(rim), 1)), rect)

    def shade(self, rect: Rect, colour: Colour, opacity: float) -> None:
        """Lays a translucent colour over a rectangle."""
        veil = Surface(rect.size)
        veil.fill(colour)
        veil.set_alpha(round(255 * opacity))
        self.surface.blit(veil, rect)

    def icon(self, name: str, at: Point, size: float, colour: Colour) -> Rect:
        """Draws an icon centred on `at`, and returns its rectangle."""
        return self.put(icon(name, self.px(size), colour), at)

    def badge(self, colours: SideColours, at: Point, size: float = 14, glyph: str | None = None) -> Rect:
        """Draws a small round base in a side's colours, as its emblem, and returns its rectangle."""
        return self.put(base("round", self.px(size), self.px(size), 0, colours, glyph), at)

    def png(self) -> bytes:
        """The whole surface, as a PNG file."""
        png = io.BytesIO()
        pygame.image.save(self.surface, png, "picture.png")
        return png.getvalue()

    def put(self, sprite: Surface, at: Point, anchor: Anchor = "center") -> Rect:
        """Draws a sprite with its `anchor` at `at`, and returns its rectangle."""
        rect = sprite.get_rect(**{anchor: (round(at[0]), round(at[1]))})
        self.surface.blit(sprite, rect)
        return rect


@lru_cache(maxsize=4096)
def _measure(text: str, em: int, bold: bool) -> int:
    return TextLine(text, em, bold).width


@lru_cache(maxsize=1024)
def _line(text: str, em: int, bold: bool, colour: Colour) -> Surface:
    return TextLine(text, em, bold).render(colour)


@lru_cache(maxsize=1024)
def _shortened(text: str, em: int, bold: bool, width: int) -> str:
    """As many whole letters as fit in `width` with an ellipsis. A last number stays: “Assault Sq… 2”."""
    number = found[0] if (found := re.search(r" (?:\d{1,2}|[A-Z])$", text)) else ""
    starts = list(accumulate(letters_of(text.removesuffix(number)), initial=""))
    fitting = bisect_right(starts, width, lo=1, key=lambda start: _measure(f"{start}…{number}", em, bold))
    return f"{starts[fitting - 1]}…{number}"


@lru_cache(maxsize=4096)
def _wrapped(text: str, em: int, bold: bool, width: int) -> tuple[str, ...]:
    lines = []
    # The second pattern is slow to compile, so ordinary text does without it.
    breaks = _AFTER_A_WORD if ORDINARY.fullmatch(text) else f"{_AFTER_A_WORD}|{_BEFORE_AN_IDEOGRAPH}"
    for paragraph in text.split("\n"):
        line = ""
        for word in re.split(breaks, paragraph):
            if line and _measure((line + word).rstrip(" "), em, bold) > width:
                lines.append(line.rstrip(" "))
                line = ""
            line += word
        lines.append(line.rstrip(" "))
    return tuple(lines)


@lru_cache(maxsize=256)
def _plate(size: tuple[int, int], radius: int, fill: Colour, border: Colour, rim: int) -> Surface:
    plate = Surface(size, pygame.SRCALPHA)
    plate.fill(border)
    plate.fill(fill, plate.get_rect().inflate(-2 * rim, -2 * rim))
    # pygame does not smooth a rounded rectangle, so its corners are the quarters of a smoothed disc.
    large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*border, 0))
    pygame.draw.circle(large, border, large.get_rect().center, 4 * radius)
    pygame.draw.circle(large, fill, large.get_rect().center, 4 * (radius - rim))
    disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        quarter, place = Rect(0, 0, radius, radius), Rect(0, 0, radius, radius)
        setattr(quarter, corner, getattr(disc.get_rect(), corner))
        setattr(place, corner, getattr(plate.get_rect(), corner))
        plate.fill((0, 0, 0, 0), place)
        plate.blit(disc, place, quarter, pygame.BLEND_RGBA_MAX)
    return plate
