"""Doors, windows and breaches. Each has a shape of its own as well as a colour."""

import math
from collections.abc import Callable
from random import Random

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import WHITE, Colour, mixed, rgb
from vtt.drawing.canvas.shapes import arc, box, polygon, stroke
from vtt.drawing.terrain.countryside.walls import BURNT_STONE, CASING, HALF_WIDTH, JOINT, STONE
from vtt.drawing.terrain.layout import Structure
from vtt.drawing.terrain.polygons import ColouredPolygons
from vtt.engine.terrain import Opening
from vtt.geometry.points import between

DOOR = rgb("#B5652E")
DOOR_EDGE = rgb("#40240F")
DUST = rgb("#B39F78")
GLASS = rgb("#B5E3F2")
GLASS_EDGE = rgb("#27404C")
# A wider doorway has two leaves.
WIDEST_LEAF = 22.0

# Paints a shape given in an opening's own frame: x runs along it from 0, and y points outdoors.
Brush = Callable[[BaseGeometry, Colour, float], None]


def brush_for(painting: ColouredPolygons, structure: Structure, opening: Opening) -> Brush:
    """A brush that adds shapes to the painting in the opening's own frame."""
    start, end = opening.points
    width = math.dist(start, end)
    run, rise = (end[0] - start[0]) / width, (end[1] - start[1]) / width
    x, y = between(start, end, 0.5)
    out = -1 if shapely.contains_xy(structure.floor, x - rise, y + run) else 1

    def brush(shape: BaseGeometry, colour: Colour, opacity: float) -> None:
        placed = affinity.affine_transform(shape, (run, -rise * out, rise, run * out, *start))
        painting.add(placed, colour, opacity)

    return brush


def add_opening(painting: ColouredPolygons, structure: Structure, opening: Opening) -> None:
    """Adds a door, a window or a breach. A breach in a hedge is only a gap."""
    brush, width = brush_for(painting, structure, opening), math.dist(*opening.points)
    if opening.kind == "door":
        _door(brush, width)
    elif opening.kind == "window":
        _window(brush, width)
    elif structure.look not in ("hedge", "bocage"):
        _breach(brush, width, Random(f"{structure.seed} {opening.points[0]}"))


def _door(brush: Brush, width: float) -> None:
    leaves = [(0.0, 1)] if width <= WIDEST_LEAF else [(0.0, 1), (width, -1)]
    reach = min(width / len(leaves), WIDEST_LEAF)
    for hinge, side in leaves:
        swing = [(hinge + x * side, y + HALF_WIDTH) for x, y in arc((0, 0), reach, 0, 90)]
        brush(polygon((hinge, HALF_WIDTH), *swing), STONE, 0.3)
        brush(stroke(0.65, *swing), DOOR_EDGE, 0.85)
        leaf = ((hinge + side * 0.4, HALF_WIDTH), (hinge + side * 0.4, HALF_WIDTH + reach))
        brush(stroke(1.9, *leaf), DOOR_EDGE, 1)
        brush(stroke(0.7, *leaf), DOOR, 1)
    half = HALF_WIDTH + CASING
    brush(box(0, -half, width, half), DOOR_EDGE, 1)
    brush(box(0, -half, width, half).buffer(-0.8), DOOR, 1)
    brush(box(0, -half, width, -0.4).buffer(-0.8), mixed(DOOR, WHITE, 0.16), 1)


def _window(brush: Brush, width: float) -> None:
    half = HALF_WIDTH + CASING
    brush(box(0, -half, width, half), GLASS_EDGE, 1)
    count = max(round(width / 8), 2)
    for index in range(count):
        left = 0.35 + (width - 0.7) * index / count
        pane = box(left, 0.4 - half, left + (width - 0.7) / count, half - 0.4).buffer(-0.42)
        brush(pane, GLASS, 1)
        brush(pane & stroke(1.1, (left + 1, half), (left + 4.5, -half)), mixed(GLASS, WHITE, 0.6), 1)


def _breach(brush: Brush, width: float, rng: Random) -> None:
    for spread in (4.0, 5.5, 7.0):
        dust = [
            (width / 2 + x * (width / 2 + 1), y * spread * rng.uniform(0.8, 1.1))
            for x, y in arc((0, 0), 1, 0, 345)
        ]
        brush(polygon(*dust), DUST, 0.25)
    for edge, side in ((0.0, 1), (width, -1)):
        teeth = [(edge + side * rng.uniform(-0.4, 2.2), HALF_WIDTH * y) for y in (-1, -0.4, 0.2, 1)]
        stump = polygon((edge - side * 2, -HALF_WIDTH), *teeth, (edge - side * 2, HALF_WIDTH))
        brush(stump.buffer(CASING, quad_segs=1), JOINT, 1)
        brush(stump, mixed(BURNT_STONE, JOINT, 0.25), 1)
    for _ in range(int(width / 3)):
        x, y = rng.uniform(0, width), rng.uniform(-3.5, 3.5)
        chip = affinity.rotate(box(x - 1, y - 0.7, x + rng.uniform(0.4, 1.6), y + 0.7), rng.uniform(0, 180))
        brush(chip.buffer(0.35, quad_segs=1), JOINT, 1)
        brush(chip, mixed(STONE, JOINT, rng.uniform(0, 0.4)), 1)
