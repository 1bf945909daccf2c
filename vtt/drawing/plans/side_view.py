"""T13: the inset that shows a line of sight from the side."""

import math

import pygame
from pygame import Rect

from vtt.analysis.side_view import SideView
from vtt.drawing.canvas.palette import (
    BLOCKED_SIGHT,
    CLEAR_SIGHT,
    INK,
    PAPER,
    PAPER_NOTE,
    PAPER_TEXT,
    WHITE,
    rgb,
)
from vtt.drawing.table.pen import Pen
from vtt.engine.setup import Setup
from vtt.geometry.points import Point
from vtt.geometry.sight.lines import Sightline
from vtt.wording.language import _
from vtt.wording.numbers import measured_length

_WIDTH, _HEIGHT = 400, 168
_EARTH, _STONE, _CUT = rgb("#8C8A5A"), rgb("#B9B2A0"), rgb("#B79BE6")


def draw_side_view(pen: Pen, setup: Setup, view: SideView, line: Sightline) -> None:
    """Draws it in the corner of the table that is farthest from the line, with its left end on the left."""
    canvas, frame = pen.canvas, pen.frame.inflate(-pen.canvas.px(16), -pen.canvas.px(16))
    plate = Rect(0, 0, canvas.px(_WIDTH), canvas.px(_HEIGHT))
    ends = [pen.pixel(line.start), pen.pixel(line.end)]
    corners = [
        plate.move_to(**{corner: getattr(frame, corner)}) for corner in ("bottomleft", "topleft", "topright")
    ]
    plate = next((each for each in corners if not each.inflate(40, 40).clipline(*ends)), corners[0])
    canvas.plate(plate, PAPER, INK, corner=8)
    pen.barred.append(plate)
    top = plate.top + canvas.px(15)
    canvas.text(_("From the side"), (plate.left + canvas.px(12), top), 13, PAPER_TEXT, bold=True)
    heights = [measured_length(setup, end.top) for end in view.ends]
    flipped = line.start[0] > line.end[0]
    words = _("Tops at {first} and {second}", first=heights[flipped], second=heights[not flipped])
    canvas.text(words, (plate.right - canvas.px(12), top), 12, PAPER_NOTE, anchor="midright")
    room = Rect(
        plate.left + canvas.px(22),
        plate.top + canvas.px(36),
        plate.w - canvas.px(44),
        plate.h - canvas.px(54),
    )
    tops = [*(block.top for block in (*view.ground, *view.pieces)), *(end.top for end in view.ends)]
    ceiling = 1.08 * max(top for top in tops if math.isfinite(top))

    def pixel(along: float, height: float) -> Point:
        share = along / view.length
        return room.left + room.w * (1 - share if flipped else share), room.bottom - room.h * min(
            height / ceiling, 1
        )

    def box(start: float, end: float, low: float, high: float, least: float) -> Rect:
        (left, upper), (right, lower) = pixel(start, high), pixel(end, low)
        place = Rect(min(left, right), upper, abs(right - left) + 1, lower - upper + 1)
        return place.inflate(max(canvas.px(least) - place.w, 0), 0)

    for start, end, height, name in view.pieces:
        place, cuts = box(start, end, 0, height, 5), name in view.cuts
        pygame.draw.rect(canvas.surface, _CUT if cuts else _STONE, place)
        pygame.draw.rect(canvas.surface, BLOCKED_SIGHT if cuts else PAPER_NOTE, place, 1)
    canvas.surface.fill(
        _EARTH, Rect(room.left - canvas.px(10), room.bottom, room.w + canvas.px(20), canvas.px(8))
    )
    for start, end, height, _name in view.ground:
        canvas.surface.fill(_EARTH, box(start, end, 0, height, 1))
    for along, (feet, head) in zip((0, view.length), view.ends, strict=True):
        pygame.draw.line(canvas.surface, PAPER_NOTE, pixel(along, 0), pixel(along, feet))
        canvas.plate(box(along, along, feet, head, 8), INK, corner=3)
    first, last = pixel(0, view.ends[0].top), pixel(view.length, view.ends[1].top)
    ink = CLEAR_SIGHT if view.stop is None else BLOCKED_SIGHT
    pygame.draw.aaline(canvas.surface, ink, first, last, max(canvas.px(2), 2))
    if view.stop is not None:
        stop = pygame.Vector2(first).lerp(last, min(view.stop / view.length, 1))
        pygame.draw.aacircle(canvas.surface, BLOCKED_SIGHT, stop, canvas.px(8))
        canvas.icon("cross", (stop.x, stop.y), 11, WHITE)
