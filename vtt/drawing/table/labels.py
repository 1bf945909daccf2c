"""Labels on the table. Each sits on a plate, beside its subject, and never on a base."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import EXPOSED, INK, TEXT, WHITE, Colour, SideColours
from vtt.drawing.table.pen import Pen
from vtt.geometry.points import Point

_WIDEST = 330
# The gaps that are tried between a label and its subject, in design pixels.
CLOSE, NEAR, ANYWHERE = (2, 8, 16, 26), (4, 14, 28, 44), (5, 22, 48, 80, 120, 170, 240, 330)
# The directions that are tried, as shares of the way to the subject's side and to its foot.
_WAYS = (
    (0, 1),
    (0, -1),
    (1, 0),
    (-1, 0),
    (0.6, 1),
    (-0.6, 1),
    (0.6, -1),
    (-0.6, -1),
    (1, 0.7),
    (-1, 0.7),
    (1, -0.7),
    (-1, -0.7),
)
# Of a large unit, a label is tried beside so many bases.
_MOST_BASES = 6
# In design pixels: a label that is this near to a base seems to be that base's.
_BESIDE = 7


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


def label_beside(
    pen: Pen,
    subject: Rect,
    labels: Sequence[Label],
    bases: Sequence[Rect] = (),
    gaps: Sequence[float] = ANYWHERE,
) -> Rect | None:
    """Stacks labels in the clearest place round `subject`, or by one of its `bases`, and returns that place.

    None if there are no labels, if the subject is out of sight, or if there is no room within the `gaps`.
    """
    if not labels or not subject.colliderect(pen.frame):
        return None
    canvas, gap = pen.canvas, pen.canvas.px(3)
    sizes = [_size(pen, label) for label in labels]
    size = max(width for width, _ in sizes), sum(height + gap for _, height in sizes) - gap
    if not (block := _clearest(pen, subject, bases, size, gaps)):
        return None
    _claim(pen, block, bases or [subject] * (subject.w > canvas.px(16)), labels[0].border or labels[0].fill)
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


def _claim(pen: Pen, place: Rect, subjects: Sequence[Rect], ink: Colour) -> None:
    """Keeps other labels off a place, and ties it to the nearest of its `subjects` unless it touches one."""
    reach = pen.canvas.px(12)
    if subjects and place.inflate(reach, reach).collidelist(subjects) < 0:
        nearest = min(subjects, key=lambda subject: math.dist(subject.center, place.center))
        _draw_leader_line(pen, place, nearest.scale_by(0.8), ink)
    pen.barred.append(place.inflate(2, 2))
    pen.labelled.append(place)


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
    """Draws small labels in one row, close to `subject` or to one of its `bases`, and returns the row.

    None if there is no room for it.
    """
    if not counters or not subject.colliderect(pen.frame):
        return None
    canvas, height = pen.canvas, pen.canvas.px(16)
    indents = [canvas.px(17 if counter.icon or counter.colours else 4) for counter in counters]
    widths = list(indents)
    for index, counter in enumerate(counters):
        if counter.text:
            text_width = canvas.width_of(counter.text, 12, True) + canvas.px(4)
            widths[index] += min(text_width, canvas.px(_WIDEST / 2))
    if not (row := _clearest(pen, subject, bases, (sum(widths), height), CLOSE)):
        return None
    _claim(pen, row, bases, counters[0].border or counters[0].fill)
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


def _clearest(
    pen: Pen, subject: Rect, bases: Sequence[Rect], size: tuple[int, int], gaps: Sequence[float]
) -> Rect | None:
    """The nearest free place of that size, or else the one that covers least and nothing that is barred."""
    best, least = None, math.inf
    reach = 2 * pen.canvas.px(gaps[-1] + _BESIDE)
    around = subject.inflate(2 * size[0] + reach, 2 * size[1] + reach)
    barred, taken, figures = (
        [rects[index] for index in around.collidelistall(rects)]
        for rects in (pen.barred, pen.taken, pen.figures)
    )
    # Beside another unit's figures, it would be taken for theirs.
    margin = 2 * pen.canvas.px(_BESIDE)
    taken += [each.inflate(margin, margin) for each in figures if bases and each not in bases]
    for tried, gap in enumerate(gaps):
        # A path or a hedge is not worth a label far from its subject.
        if best and tried >= len(NEAR):
            break
        for place in _places(pen, subject, bases, size, pen.canvas.px(gap)):
            if place.collidelist(barred) >= 0:
                continue
            overlaps = (place.clip(taken[index]) for index in place.collidelistall(taken))
            covered = sum(overlap.w * overlap.h for overlap in overlaps)
            if (cost := covered + gap * size[1]) < least:
                best, least = place, cost
            if not covered:
                return best
    return best


def _places(
    pen: Pen, subject: Rect, bases: Sequence[Rect], size: tuple[int, int], gap: int
) -> Iterator[Rect]:
    """The places that are `gap` from the subject or from its bases, in the frame."""
    some = bases[:: max(len(bases) // _MOST_BASES, 1)] if len(bases) > 1 else ()
    for anchor in (subject, *some):
        across, down = (anchor.w + size[0]) / 2 + gap, (anchor.h + size[1]) / 2 + gap
        left, top = anchor.centerx - size[0] / 2, anchor.centery - size[1] / 2
        for x, y in _WAYS:
            place = Rect((left + x * across, top + y * down), size).clamp(pen.frame)
            # The box round a unit that is strung out has corners far from any of its figures.
            if not bases or place.inflate(2 * gap + 8, 2 * gap + 8).collidelist(bases) >= 0:
                yield place
