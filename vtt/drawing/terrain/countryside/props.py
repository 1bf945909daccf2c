"""Sprites of the things that are strewn about: trees, bushes, tufts, stones and debris. All premultiplied."""

import math
from collections.abc import Mapping
from functools import cache, lru_cache
from random import Random
from typing import Literal, cast

import pygame

from vtt.drawing.canvas.palette import Colour, mixed, rgb
from vtt.drawing.terrain.city.props import MAKERS as CITY_MAKERS
from vtt.drawing.terrain.city.props import CityProp, Maker
from vtt.drawing.terrain.prop_parts import add_block, blank, sunlit
from vtt.geometry.points import between, step

Prop = Literal["tree", "bush", "shade", "tuft", "flowers", "boulder", "stone", "debris"] | CityProp

VARIANTS = 12
DEEP_LEAF = rgb("#172B1F")
# Each kind of foliage in shade and in the sun.
LEAVES = tuple(
    (rgb(dark), rgb(light))
    for dark, light in (
        ("#24412B", "#739650"), ("#1F3D2D", "#5E8A57"), ("#2C4429", "#839C52"),
        ("#24412B", "#6B914E"), ("#203B2A", "#57814E"), ("#3A4828", "#979F54"),
    )
)  # fmt: skip


def _foliage(rng: Random, variant: int, side: int, lobes: int, leaves: int, leaf: float) -> pygame.Surface:
    """A tree's or a bush's crown, `side` pixels across: `lobes` clumps, each of so many `leaves`."""
    sheet, half = blank(side), side / 2
    dark, light = LEAVES[variant % len(LEAVES)]

    def dot(colour: Colour, x: float, y: float, radius: float) -> None:
        pygame.draw.circle(sheet, colour, (half + x * half, half + y * half), radius * half)

    turn = rng.uniform(0, 360)
    ring = [
        step((0, 0), turn + (i + rng.random() / 2) * 360 / lobes, rng.uniform(0.46, 0.58))
        for i in range(lobes)
    ]
    crown = [step((-0.05, -0.06), turn + i * 120, 0.2) for i in range(3 if lobes > 5 else 1)]
    # A crown shades its neighbours, which is what parts one tree from the next.
    for ring_index in range(6):
        pygame.draw.circle(
            sheet,
            (2, 6, 4, 16 + 18 * ring_index),
            (half * 1.06, half * 1.07),
            half * (0.93 - ring_index * 0.03),
        )
    dot(DEEP_LEAF, 0, 0, 0.66)
    for x, y in sorted(ring, key=lambda at: sunlit(*at)) + crown:
        radius = rng.uniform(0.3, 0.37)
        glow = 0.42 + sunlit(x, y) * 0.5 + (0.2 if (x, y) in crown else 0)
        dot(mixed(dark, DEEP_LEAF, 0.65), x + 0.025, y + 0.03, radius)
        dot(mixed(dark, light, max(glow - 0.22, 0)), x - 0.01, y - 0.015, radius * 0.9)
        for index in range(leaves, 0, -1):
            a, b = step((0, 0), index * 137.5 + rng.uniform(0, 50), math.sqrt(index / leaves))
            tone = min(max(glow + sunlit(a, b) * 0.33 + rng.uniform(-0.11, 0.11), 0), 1)
            size = leaf * rng.uniform(0.7, 1.25)
            a, b = x + a * radius * 0.94, y + b * radius * 0.94
            dot(mixed(dark, light, tone * 0.55), a + size * 0.25, b + size * 0.3, size)
            dot(mixed(dark, light, tone), a, b, size * 0.9)
    return sheet


def _shade(rng: Random, variant: int) -> pygame.Surface:
    sheet = blank(128)
    for radius in range(64, 30, -1):
        share = (64 - radius) / 33
        opacity = 0.4 * share * share * (3 - 2 * share)
        pygame.draw.circle(sheet, [round(c * opacity) for c in (16, 28, 28, 255)], (64, 64), radius)
    return sheet


def _tuft(rng: Random, variant: int) -> pygame.Surface:
    sheet = blank(96)
    colour = (47, 66, 33, 255) if variant % 3 else (178, 184, 112, 255)
    blades = rng.randint(3, 5)
    for blade in range(blades):
        lean = (blade / (blades - 1) - 0.5) * 85 + rng.uniform(-10, 10)
        x = 48 + lean * 0.25
        tip = step((x, 80), lean - 90, rng.uniform(42, 66))
        pygame.draw.polygon(sheet, [round(c * 0.5) for c in colour], [(x - 5, 80), tip, (x + 5, 80)])
    return sheet


def _flowers(rng: Random, variant: int) -> pygame.Surface:
    sheet = blank(96)
    for _ in range(rng.randint(2, 4)):
        at = (rng.uniform(10, 86), rng.uniform(10, 86))
        pygame.draw.circle(sheet, (170, 168, 140, 190) if variant % 2 else (168, 154, 80, 190), at, 6)
    return sheet


def _boulder(rng: Random, side: int) -> pygame.Surface:
    sheet, half = blank(side), side / 2
    count, turn = rng.randint(6, 8), rng.uniform(0, 360)
    angles = [turn + (i + rng.uniform(-0.3, 0.3)) * 360 / count for i in range(count)]
    foot = [step((half, half), angle, half * rng.uniform(0.66, 0.86)) for angle in angles]
    peak = (half * rng.uniform(0.75, 1), half * rng.uniform(0.72, 0.95))
    top = [between(corner, peak, rng.uniform(0.3, 0.62)) for corner in foot]
    add_block(sheet, foot, top, mixed(rgb("#7D7F79"), rgb("#9C978A"), rng.random()))
    return sheet


def _debris(rng: Random, variant: int) -> pygame.Surface:
    sheet = blank(128)
    code, spread, reach = (("#9B6650", 28, 40), ("#B5AD99", 38, 46), ("#8C887E", 36, 42))[variant % 3]
    if variant == 0:
        code, spread, reach = "#5A4430", 8, 56
    turn = rng.uniform(0, 180)
    angles = (-spread, spread, 180 - spread, 180 + spread)
    foot = [step((62, 62), turn + angle, reach * rng.uniform(0.85, 1)) for angle in angles]
    add_block(sheet, foot, [between(corner, (60, 60), 0.25) for corner in foot], rgb(code))
    return sheet


_MAKERS: Mapping[Prop, Maker] = {
    "tree": lambda rng, variant: _foliage(rng, variant, 512, 7, 44, 0.052),
    "bush": lambda rng, variant: _foliage(rng, variant, 192, 5, 15, 0.1),
    "shade": _shade,
    "tuft": _tuft,
    "flowers": _flowers,
    "boulder": lambda rng, variant: _boulder(rng, 384),
    "stone": lambda rng, variant: _boulder(rng, 96),
    "debris": _debris,
    **cast(Mapping[Prop, Maker], CITY_MAKERS),
}


@cache
def _full_size(prop: Prop, variant: int, halvings: int) -> pygame.Surface:
    """A prop as it is first drawn, and then halved in size so many times."""
    if halvings:
        return pygame.transform.smoothscale_by(_full_size(prop, variant, halvings - 1), 0.5)
    return _MAKERS[prop](Random(f"{prop} {variant}"), variant)


@lru_cache(maxsize=768)
def _small(prop: Prop, variant: int, side: int) -> pygame.Surface:
    """A prop, scaled from the nearest good size to `side` pixels."""
    halvings = int(math.log2(max(_full_size(prop, variant, 0).width / side / 2, 1)))
    return pygame.transform.smoothscale(_full_size(prop, variant, min(halvings, 2)), (side, side))


# Few of the large ones are kept, to bound the memory.
_large = lru_cache(maxsize=64)(_small.__wrapped__)


def sprite(prop: Prop, variant: int, side: int) -> pygame.Surface:
    """The sprite of one variant of a prop, `side` pixels square."""
    return (_small if side <= 96 else _large)(prop, 0 if prop == "shade" else variant, side)
