"""Sprites of what is strewn about the city: cracks, concrete, girders, wire, machines and dead growth."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Literal

import pygame

from vtt.drawing.canvas.palette import Colour, mixed, rgb
from vtt.drawing.terrain.prop_parts import add_block, blank, sunlit
from vtt.geometry.points import Point, between, step

CityProp = Literal[
    "crack", "scorch", "chunk", "slab", "girder", "coil", "machine", "dead-tree", "pods", "bubble"
]
Maker = Callable[[Random, int], pygame.Surface]

BLACK = rgb("#16181A")
CONCRETE = (rgb("#5F5F5C"), rgb("#878277"))
RUST = rgb("#7A5038")
STEEL = rgb("#646B6E")


def _bar(middle: Point, turn: float, length: float, width: float) -> list[Point]:
    """The corners of a rectangle about `middle`, clockwise. Its length lies along `turn`, in degrees."""
    corners = ((1, -1), (1, 1), (-1, 1), (-1, -1))
    return [step(step(middle, turn, x * length / 2), turn + 90, y * width / 2) for x, y in corners]


def _crack(rng: Random, variant: int) -> pygame.Surface:
    sheet, turn = blank(192), rng.uniform(0, 360)
    for arm in range(rng.randint(2, 4)):
        at, heading = (96.0, 96.0), turn + arm * 125
        for width in (5, 4, 4, 3, 2, 2)[: rng.randint(4, 6)]:
            to = step(at, heading + rng.uniform(-48, 48), rng.uniform(10, 17))
            pygame.draw.line(sheet, (10, 11, 12, 125), at, to, width)
            if rng.random() < 0.3:
                pygame.draw.line(sheet, (10, 11, 12, 110), at, step(at, heading + 70, 18), 2)
            at = to
    return sheet


def _scorch(rng: Random, variant: int) -> pygame.Surface:
    sheet, rays = blank(128), [rng.uniform(0.55, 1) for _ in range(22)]
    for ring in range(12):
        points = [step((64, 64), i * 360 / 22, ray * (63 - ring * 4.6)) for i, ray in enumerate(rays)]
        pygame.draw.polygon(sheet, (ring // 2, ring // 2, ring // 2, 4 + ring * 5), points)
    return sheet


def _concrete(rng: Random, colour: Colour, slope: float) -> pygame.Surface:
    sheet, count, turn = blank(128), rng.randint(4, 5), rng.uniform(0, 360)
    angles = [turn + (i + rng.uniform(-0.22, 0.22)) * 360 / count for i in range(count)]
    foot = [step((61, 61), angle, rng.uniform(42, 57)) for angle in angles]
    add_block(sheet, foot, [between(corner, (56, 55), slope) for corner in foot], colour)
    return sheet


def _girder(rng: Random, variant: int) -> pygame.Surface:
    sheet, turn = blank(192), variant * 15 + rng.uniform(0, 10)
    colour = RUST if variant % 3 else mixed(STEEL, BLACK, 0.2)
    pygame.draw.polygon(sheet, (4, 5, 6, 110), _bar((101, 103), turn, 170, 24))
    for width, ink in ((24, BLACK), (17, colour), (6, mixed(colour, BLACK, 0.45))):
        pygame.draw.polygon(sheet, ink, _bar((95, 95), turn, 146 + width, width))
    return sheet


def _coil(rng: Random, variant: int) -> pygame.Surface:
    sheet = blank(96)
    pygame.draw.circle(sheet, (6, 7, 8, 150), (50, 51), 42, 15)
    steel = mixed(rgb("#A2A8AA"), rgb("#C2C6C4"), rng.random())
    pygame.draw.circle(sheet, steel, (47, 47), 38, 8)
    for barb in range(5):
        angle = variant * 23 + barb * 72
        pygame.draw.line(sheet, steel, step((47, 47), angle - 9, 27), step((47, 47), angle + 9, 46), 4)
    return sheet


def _machine(rng: Random, variant: int) -> pygame.Surface:
    sheet, middle, turn = blank(256), (124, 124), rng.uniform(0, 180)
    colour = mixed(mixed(STEEL, RUST, rng.random()), BLACK, 0.12)
    if variant % 3 == 0:
        foot = _bar(middle, turn, 190, 124)
        add_block(sheet, foot, [between(corner, middle, 0.17) for corner in foot], colour)
        for rib in range(-2, 3):
            pygame.draw.polygon(sheet, BLACK, _bar(step(middle, turn, rib * 27), turn, 11, 72))
        return sheet
    foot = [step(middle, turn + i * 22.5, 104) for i in range(16)]
    add_block(sheet, foot, [between(corner, middle, 0.24) for corner in foot], colour)
    pygame.draw.circle(sheet, BLACK, middle, 66 if variant % 3 == 1 else 34)
    if variant % 3 == 1:
        for blade in range(6):
            tips = (step(middle, turn + blade * 60 + side, 62) for side in (0, 30))
            pygame.draw.polygon(sheet, colour, [middle, *tips])
    pygame.draw.circle(sheet, mixed(colour, STEEL, 0.6), middle, 21)
    return sheet


def _dead_tree(rng: Random, variant: int) -> pygame.Surface:
    sheet = blank(256)
    limbs: list[tuple[Point, Point, int]] = []

    def grow(at: Point, heading: float, length: float, width: int) -> None:
        to = step(at, heading, length)
        limbs.append((at, to, width))
        if width > 5:
            for side in (-1, 1):
                grow(to, heading + side * rng.uniform(14, 42), length * rng.uniform(0.6, 0.85), width - 4)

    turn = rng.uniform(0, 360)
    for bough in range(5):
        grow((124, 124), turn + bough * 72 + rng.uniform(-18, 18), rng.uniform(38, 49), 12)
    bark = mixed(rgb("#8E8385"), rgb("#876A78"), variant % 4 / 3)
    for (ax, ay), (bx, by), width in limbs:
        pygame.draw.line(sheet, (6, 4, 7, 170), (ax + 5, ay + 6), (bx + 5, by + 6), width + 4)
    for start, end, width in limbs:
        light = sunlit(end[0] - 124, end[1] - 124) / 110
        pygame.draw.line(sheet, mixed(bark, BLACK, max(0.16 - light * 0.2, 0)), start, end, width)
    pygame.draw.circle(sheet, bark, (124, 124), 15)
    pygame.draw.circle(sheet, mixed(bark, BLACK, 0.65), (124, 124), 7)
    return sheet


def _pods(rng: Random, variant: int) -> pygame.Surface:
    sheet, skin = blank(96), mixed(rgb("#524350"), rgb("#634F56"), rng.random())
    for index in range(6, -1, -1):
        x, y = step((48, 48), variant * 40 + index * 137.5, index**0.5 * 11)
        radius = rng.uniform(11, 17)
        pygame.draw.circle(sheet, rgb("#1D171E"), (x + 1, y + 2), radius + 2)
        pygame.draw.circle(sheet, skin, (x, y), radius)
        pygame.draw.circle(sheet, mixed(skin, rgb("#B79CA6"), 0.3), (x - 3, y - 4), radius * 0.45)
    return sheet


def _bubble(rng: Random, variant: int) -> pygame.Surface:
    sheet = blank(64)
    pygame.draw.circle(sheet, (66, 78, 40, 130), (32, 32), 28, 9 if variant % 2 else 0)
    pygame.draw.circle(sheet, (128, 140, 86, 190), (24, 22), 9)
    return sheet


MAKERS: Mapping[CityProp, Maker] = {
    "crack": _crack,
    "scorch": _scorch,
    "chunk": lambda rng, variant: _concrete(rng, mixed(*CONCRETE, rng.random()), 0.3),
    "slab": lambda rng, variant: _concrete(rng, mixed(rgb("#433D36"), rgb("#514B43"), rng.random()), 0.1),
    "girder": _girder,
    "coil": _coil,
    "machine": _machine,
    "dead-tree": _dead_tree,
    "pods": _pods,
    "bubble": _bubble,
}
