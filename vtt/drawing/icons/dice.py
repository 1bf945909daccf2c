"""Dice and the back of a card. Each fills the size that it is given."""

from functools import lru_cache

import pygame

from vtt.drawing.canvas.palette import (
    BRASS,
    DISABLED,
    EXPOSED,
    INK,
    PAPER,
    PAPER_LINE,
    PAPER_TEXT,
    RAISED,
    SECONDARY,
    WHITE,
    SideColours,
    mixed,
    rgb,
)
from vtt.drawing.canvas.shapes import box, disc, polygon, rim, rounded, scaled, stroke, union
from vtt.drawing.canvas.sprite_builder import SpriteBuilder

CARD_GREEN = rgb("#3D4C3A")
MEDALLION = rgb("#222C22")
# Each pair of pips faces another across the middle; an odd face adds the middle itself.
PIP_PAIRS = ((1, -1), (1, 1), (1, 0))


@lru_cache(maxsize=128)
def d6(face: int, size: int) -> pygame.Surface:
    """The sprite of a six-sided die. Face 0 is a die not yet rolled. A face above 6 shows its numeral."""
    builder = SpriteBuilder(size, size)
    body = scaled(box(-0.5, -0.5, 0.5, 0.5, 0.2), size)
    if face <= 0:
        builder.fill(body, PAPER, 0.22)
        builder.fill(rim(body, max(size * 0.04, 1)), PAPER, 0.3)
        return builder.sprite()
    builder.fill(body, PAPER_LINE, fading_to=mixed(PAPER_LINE, INK, 0.35))
    top = scaled(box(-0.485, -0.49, 0.46, 0.43, 0.18), size)
    builder.fill(top, mixed(PAPER, WHITE, 0.7), fading_to=mixed(PAPER, PAPER_LINE, 0.45))
    x, y = -0.012 * size, -0.028 * size
    if face > 6:
        builder.write(str(face), size * min(0.72, 1.2 / len(str(face))), PAPER_TEXT, (x, y))
        return builder.sprite()
    for a, b in _pips(face):
        pip = disc(x + a * size * 0.235, y + b * size * 0.24, size * (0.12 if face == 1 else 0.092))
        builder.fill(pip, INK, fading_to=RAISED)
    return builder.sprite()


@lru_cache(maxsize=64)
def failed_d6(face: int, size: int) -> pygame.Surface:
    """The sprite of a six-sided die that failed.

    It is smaller and hollow, so that it differs from a pass by more than its colour.
    """
    builder = SpriteBuilder(size, size)
    body = scaled(box(-0.42, -0.42, 0.42, 0.42, 0.17), size)
    builder.fill(body, RAISED)
    builder.fill(rim(body, max(size * 0.04, 1)), mixed(DISABLED, RAISED, 0.2))
    for a, b in _pips(face):
        builder.fill(disc(a * size * 0.2, b * size * 0.2, size * 0.075), SECONDARY)
    return builder.sprite()


def _pips(face: int) -> list[tuple[int, int]]:
    """The places of a face's pips, on a grid from -1 to 1."""
    pairs = [(side * a, side * b) for a, b in PIP_PAIRS[: face // 2] for side in (-1, 1)]
    return [*pairs, (0, 0)] if face % 2 else pairs


def rolled_die(
    face: int, sides: int, size: int, colours: SideColours | None, *, discarded: bool = False
) -> pygame.Surface:
    """The sprite of a rolled die of so many `sides`. With `colours`, it passed or had an effect."""
    if discarded:
        return _struck_out(face, sides, size)
    if sides != 6:
        return d10(face, size, colours)
    return d6(face, size) if colours else failed_d6(face, size)


@lru_cache(maxsize=64)
def _struck_out(face: int, sides: int, size: int) -> pygame.Surface:
    """The sprite of a die that was re-rolled or dropped. A thin stroke leaves its face readable."""
    sprite, builder = rolled_die(face, sides, size, None).copy(), SpriteBuilder(size, size)
    sprite.fill((255, 255, 255, 190), special_flags=pygame.BLEND_RGBA_MULT)
    slash = stroke(max(size * 0.07, 1.5), (-0.42 * size, -0.4 * size), (0.42 * size, 0.4 * size))
    builder.fill(slash, mixed(EXPOSED, WHITE, 0.3))
    sprite.blit(builder.sprite())
    return sprite


@lru_cache(maxsize=128)
def d10(face: int, size: int, colours: SideColours | None) -> pygame.Surface:
    """The sprite of a ten-sided die: filled in `colours` for a pass, and an outline without them."""
    builder = SpriteBuilder(size, size)
    corners = ((0, -0.51), (0.47, -0.19), (0.47, 0.17), (0, 0.51), (-0.47, 0.17), (-0.47, -0.19))
    body = scaled(rounded(polygon(*corners), 0.05), size)
    front = scaled(polygon((0, -0.51), (0.36, 0.17), (0, 0.4), (-0.36, 0.17)), size) & body
    if colours is None:
        builder.fill(body, RAISED)
        builder.fill(front, mixed(RAISED, DISABLED, 0.14))
        builder.fill(rim(body, max(size * 0.04, 1)), mixed(DISABLED, RAISED, 0.2))
    else:
        builder.fill(
            body, mixed(colours.text, colours.deep, 0.1), fading_to=mixed(colours.text, colours.deep, 0.4)
        )
        builder.fill(front, colours.hatch, fading_to=colours.text)
    numeral = size * (0.54 if face < 10 else 0.92 / len(str(face)))
    builder.write(str(face), numeral, SECONDARY if colours is None else INK, (0, size * 0.02))
    return builder.sprite()


@lru_cache(maxsize=16)
def card_back(width: int, height: int) -> pygame.Surface:
    """The sprite of a card's back.

    The medallion is left empty, for a count. It is 0.6 of the shorter side across.
    """
    builder = SpriteBuilder(width, height)
    unit = max(min(width, height), 1) / 90
    x, y = width / 2, height / 2
    card = box(-x, -y, x, y, 8 * unit)
    builder.fill(card, PAPER_LINE)
    builder.fill(
        card.buffer(-2.4 * unit), mixed(CARD_GREEN, WHITE, 0.03), fading_to=mixed(CARD_GREEN, INK, 0.2)
    )
    field = box(7 * unit - x, 7 * unit - y, x - 7 * unit, y - 7 * unit, 3 * unit)
    mesh = max(10 * unit, 5)
    count = int((x + y) / mesh)
    for slope in (-1, 1):
        starts = (i * mesh for i in range(-count, count + 1))
        threads = (stroke(0.9 * unit, (at - slope * y, -y), (at + slope * y, y)) for at in starts)
        builder.fill(union(*threads) & field, mixed(CARD_GREEN, BRASS, 0.24))
    builder.fill(rim(field, 1.2 * unit), mixed(BRASS, CARD_GREEN, 0.25))
    medallion = disc(0, 0, 27.5 * unit)
    builder.fill(medallion, MEDALLION)
    builder.fill(rim(medallion, 1.5 * unit), BRASS)
    return builder.sprite()
