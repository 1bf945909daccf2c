"""Labels on the table. Each sits on a plate, beside its subject and clear of bases and paths."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import EXPOSED, INK, TEXT, WHITE, Colour, SideColours
from vtt.drawing.table.pen import Pen
from vtt.geometry.points import Point

_WIDEST = 330


class Label(NamedTuple):
    """Text on a plate. It starts with a side's badge if it has `colours`, or else with any `icon`."""

    text: str
    fill: Colour = INK
    ink: Colour = TEXT
    colours: SideColours | None = None
    icon: str | None = None
    border: Colour | None = None


def fault_label(rule: str | None, reason: str) -> Label:
    """A red label that says why something is refused, and by which rule."""
    return Label(f"{rule} · {reason}" if rule else reason, EXPOSED, WHITE, icon="cross", border=WHITE)


def label_point(pen: Pen, point: Point, *labels: Label) -> None:
    """Draws labels beside a point of the table."""
    size = pen.canvas.px(16)
    label_beside(pen, Rect(pen.pixel(point), (0, 0)).inflate(size, size), labels)


def label_beside(pen: Pen, subject: Rect, labels: Sequence[Label]) -> Rect | None:
    """Stacks labels in the clearest place round `subject`, and returns that place.

    None if there are no labels, or the subject is out of sight.
    """
    if not labels or not subject.colliderect(pen.frame):
        return None
    canvas, gap = pen.canvas, pen.canvas.px(3)
    sizes = [_size(pen, label) for label in labels]
    block = Rect(0, 0, max(width for width, _ in sizes), sum(height + gap for _, height in sizes) - gap)
    block = _clearest(pen, subject, block)
    pen.taken.append(block.inflate(gap, gap))
    if not block.inflate(canvas.px(30), canvas.px(30)).colliderect(subject) and subject.w > canvas.px(16):
        _draw_leader_line(pen, block, subject, labels[0].fill)
    pen.labelled.append(block)
    top = block.top
    for label, size in zip(labels, sizes, strict=True):
        plate = Rect((block.centerx - size[0] // 2, top), size)
        canvas.plate(plate, label.fill, label.border, corner=6)
        emblem = (plate.left + canvas.px(15), plate.top + canvas.px(12))
        if label.colours:
            canvas.badge(label.colours, emblem, 13)
        elif label.icon:
            canvas.icon(label.icon, emblem, 14, label.ink)
        corner = (plate.left + _indent(pen, label), plate.top + canvas.px(2.5))
        canvas.paragraph(label.text, corner, canvas.px(_WIDEST), 14, label.ink, bold=True)
        top = plate.bottom + gap
    return block


def _draw_leader_line(pen: Pen, label: Rect, subject: Rect, ink: Colour) -> None:
    """Draws a line from a label to its subject, which passes under the labels that are there already."""
    surface = pen.canvas.surface
    end = Rect(label.center, (1, 1)).clamp(subject).topleft
    crossed = [rect.clip(surface.get_rect()) for rect in pen.labelled if rect.clipline(label.center, end)]
    kept = [(surface.subsurface(rect).copy(), rect) for rect in crossed if rect.w and rect.h]
    pygame.draw.aaline(surface, ink, label.center, end, max(pen.canvas.px(2), 1))
    surface.blits(kept)


def counters_beside(
    pen: Pen, subject: Rect, counters: Sequence[Label], bases: Sequence[Rect] = ()
) -> Rect | None:
    """Draws small labels in one row, as close to `subject` as there is room for, and returns the row.

    If the first has a border, a line of its colour ties the row to the nearest of `bases`.
    """
    if not counters or not subject.colliderect(pen.frame):
        return None
    canvas, height = pen.canvas, pen.canvas.px(17)
    indents = [canvas.px(17 if counter.icon or counter.colours else 4) for counter in counters]
    widths = list(indents)
    for index, counter in enumerate(counters):
        if counter.text:
            text_width = canvas.width_of(counter.text, 12, True) + canvas.px(4)
            widths[index] += min(text_width, canvas.px(_WIDEST / 2))
    row = _clearest(pen, subject, Rect(0, 0, sum(widths), height), (4, 11, 22))
    pen.taken.append(row.inflate(canvas.px(6), canvas.px(2)))
    if bases and (ink := counters[0].border):
        nearest = min(bases, key=lambda base: math.dist(base.center, row.center))
        _draw_leader_line(pen, row, nearest.scale_by(0.6), ink)
    pen.labelled.append(row)
    left = row.left
    for counter, indent, width in zip(counters, indents, widths, strict=True):
        canvas.plate(Rect(left, row.top, width, height), counter.fill, counter.border, corner=4)
        emblem = (left + canvas.px(8.5), row.centery)
        if counter.colours:
            canvas.badge(counter.colours, emblem, 10)
        elif counter.icon:
            canvas.icon(counter.icon, emblem, 13, counter.ink)
        if counter.text:
            canvas.text(
                counter.text, (left + indent, row.centery), 12, counter.ink, bold=True, width=width - indent
            )
        left += width
    return row


def _indent(pen: Pen, label: Label) -> int:
    """How far a label's text starts from its left edge, in pixels."""
    return pen.canvas.px(27 if label.colours or label.icon else 9)


def _size(pen: Pen, label: Label) -> tuple[int, int]:
    canvas, widest = pen.canvas, pen.canvas.px(_WIDEST)
    width = max(canvas.width_of(line, 14, True) for line in canvas.lines(label.text, 14, widest, True))
    height = canvas.height_of(label.text, 14, widest, True) + canvas.px(5)
    return _indent(pen, label) + min(width, widest) + canvas.px(9), height


def _clearest(pen: Pen, subject: Rect, block: Rect, reaches: Sequence[float] = (5, 22, 48, 80)) -> Rect:
    """The nearest free place for `block` round `subject`, or else the one that covers least.

    `reaches` are the gaps to try, in design pixels.
    """
    best, least = block, math.inf
    for reach in reaches:
        gap = pen.canvas.px(reach)
        across, down = (subject.w + block.w) / 2 + gap, (subject.h + block.h) / 2 + gap
        for x, y in ((0, 1), (0, -1), (-1, 0), (1, 0), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1)):
            middle = (subject.centerx + x * across, subject.centery + y * down)
            place = block.move_to(center=middle).clamp(pen.frame)
            overlaps = (place.clip(pen.taken[index]) for index in place.collidelistall(pen.taken))
            if not (covered := sum(overlap.w * overlap.h for overlap in overlaps)):
                return place
            if covered < least:
                best, least = place, covered
    return best
