"""Blast doors, vision slits and breaches. Each has a shape of its own as well as a colour."""

import math
from random import Random

from shapely import affinity

from vtt.drawing.canvas.palette import mixed, rgb
from vtt.drawing.canvas.shapes import arc, box, polygon
from vtt.drawing.terrain.city.walls import ARMOUR, CASING, HALF_WIDTHS, HAZARD, OLD_STONE, SEAM
from vtt.drawing.terrain.countryside.openings import DOOR, Brush, brush_for
from vtt.drawing.terrain.layout import Structure
from vtt.drawing.terrain.polygons import ColouredPolygons
from vtt.engine.terrain import Opening

GLASS = rgb("#8CC9D6")


def add_opening(painting: ColouredPolygons, structure: Structure, opening: Opening) -> None:
    """Adds a door, a window or a breach. A breach in wire or growth is only a gap."""
    brush, width = brush_for(painting, structure, opening), math.dist(*opening.points)
    half = HALF_WIDTHS.get(structure.look, 2.6) + CASING
    if opening.kind == "door":
        _door(brush, width, half)
    elif opening.kind == "window":
        _window(brush, width, half)
    elif structure.look not in ("hedge", "bocage"):
        _breach(brush, width, half, Random(f"{structure.seed} {opening.points[0]}"))


def _door(brush: Brush, width: float, half: float) -> None:
    # It slides, so a ramp with an arrow stands in for the arc of a swing.
    middle, barb, taper = width / 2, min(width * 0.3, 7), min(width * 0.15, 3)
    brush(polygon((0, 0), (width, 0), (width - taper, half + 11), (taper, half + 11)), SEAM, 0.6)
    brush(polygon((middle, half + 2), (middle + barb, half + 8.5), (middle - barb, half + 8.5)), HAZARD, 1)
    brush(box(0, -half, width, half), SEAM, 1)
    for left in (0, middle):
        brush(box(left, -half, left + middle, half).buffer(-0.9), DOOR, 1)


def _window(brush: Brush, width: float, half: float) -> None:
    brush(box(0, -half, width, half), SEAM, 1)
    count = max(round(width / 12), 2)
    for index in range(count):
        brush(box(width * index / count, -2.9, width * (index + 1) / count, 2.9).buffer(-0.8), GLASS, 1)


def _breach(brush: Brush, width: float, half: float, rng: Random) -> None:
    for reach in (6.0, 9.0):
        dust = [(width / 2 * (1 + x), y * reach * rng.uniform(0.7, 1.1)) for x, y in arc((0, 0), 1, 0, 345)]
        brush(polygon(*dust), OLD_STONE, 0.2)
    for edge, side in ((0.0, 1), (width, -1)):
        teeth = [(edge + side * (i % 2 * 2.6 + rng.random()), half * (i / 2.5 - 0.8)) for i in range(5)]
        stump = polygon((edge - side * 2, -half * 0.8), *teeth, (edge - side * 2, half * 0.8))
        brush(stump.buffer(CASING * 0.8, quad_segs=1), SEAM, 1)
        brush(stump, rgb("#86644B"), 1)
    for _ in range(int(width / 6)):
        x, y = rng.uniform(0, width), rng.uniform(-4, 4)
        chip = affinity.rotate(box(x - 1.6, y - 1, x + rng.uniform(0.6, 2.4), y + 1), rng.uniform(0, 180))
        brush(chip.buffer(0.5, quad_segs=1), SEAM, 1)
        brush(chip, mixed(ARMOUR, SEAM, rng.uniform(0, 0.3)), 1)
