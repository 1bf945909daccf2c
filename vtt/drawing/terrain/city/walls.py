"""The city's walls, on their true line. Cold, even steel stops everyone; warm, broken stone does not."""

import math
from collections.abc import Mapping
from random import Random

import numpy as np
import shapely

from vtt.drawing.canvas.palette import Colour, mixed, rgb
from vtt.drawing.terrain.countryside.walls import add_bevelled, band, blocks_of, stones_along, uniform
from vtt.drawing.terrain.layout import Structure
from vtt.drawing.terrain.polygons import ColouredPolygons, Shapes, brightened
from vtt.engine.terrain import Look
from vtt.geometry.points import Floats

HALF_WIDTHS: Mapping[Look, float] = {"low-wall": 3.0, "ruin-wall": 3.9, "high-wall": 5.2, "building": 3.4}
CASING = 1.0
SEAM = rgb("#191C1F")
ARMOUR = rgb("#8C969B")
OLD_STONE = rgb("#A89C84")
HAZARD = rgb("#A39150")
TOWER_SPACING = 95.0


def _around(middles: Floats, stones: Floats, length: float) -> Floats:
    """Stones of `length` that lie on `middles`, each in the direction of one of `stones`."""
    along = stones[:, 1] - stones[:, 0]
    along *= length / 2 / np.hypot(*along.T)[:, None]
    return np.stack([middles - along, middles + along], axis=1)


def _add_outlined(painting: ColouredPolygons, blocks: Shapes, colour: Colour, brightness: Floats) -> None:
    """Adds bevelled blocks, each with a dark outline."""
    casings = shapely.buffer(blocks, CASING * 0.8, join_style="mitre")
    painting.add_each(casings, brightened(SEAM, np.ones(len(blocks))))
    add_bevelled(painting, blocks, colour, brightness, 0.9)


def barricade(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a low wall: blocks with hazard stripes."""
    half = HALF_WIDTHS["low-wall"]
    rng = Random(structure.seed)
    painting.add(band(structure.walls, half + CASING * 0.7), SEAM)
    stones = stones_along(structure.walls, rng, 22, 26)
    blocks = blocks_of(stones, np.full(len(stones), half - 0.3), 2.4)
    painting.add_each(blocks, brightened(HAZARD, uniform(rng, len(stones), 0.85, 1.05)))
    along = stones[:, 1] - stones[:, 0]
    lean = along / np.hypot(*along.T)[:, None] @ np.array([(1, 1), (-1, 1)]) * half * 1.4
    for share in (0.3, 0.7):
        middles = stones[:, 0] + along * share
        stripes = blocks_of(np.stack([middles - lean, middles + lean], axis=1), np.full(len(stones), 1.3), 0)
        painting.add_each(shapely.intersection(stripes, blocks), brightened(SEAM, np.full(len(stones), 1.7)))


def ruin_wall(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a ruined wall: broken stone and buttresses on an unbroken stump."""
    half = HALF_WIDTHS["ruin-wall"]
    rng = Random(structure.seed)
    # The stump runs unbroken, so that a fallen stretch is never taken for a breach.
    painting.add(band(structure.walls, half - 1.1), SEAM)
    painting.add(band(structure.walls, half - 2.1), mixed(OLD_STONE, SEAM, 0.38))
    bays = stones_along(structure.walls, rng, 30, 42)
    along = bays[:, 1] - bays[:, 0]
    ends = [uniform(rng, len(bays), *shares)[:, None] for shares in ((0.04, 0.26), (0.74, 0.96))]
    standing = np.stack([bays[:, 0] + along * end for end in ends], axis=1)
    shards = blocks_of(standing, uniform(rng, len(bays), half - 0.4, half), 0)
    buttresses = blocks_of(_around(bays.mean(axis=1), bays, 5.4), uniform(rng, len(bays), 6.4, 8.6), 0)
    for blocks in (shards, buttresses):
        corners = shapely.get_coordinates(blocks).reshape(-1, 5, 2)[:, :4]
        chipped = shapely.convex_hull(
            shapely.multipoints(corners + uniform(rng, corners.size, -1.1, 1.1).reshape(corners.shape))
        )
        _add_outlined(painting, np.asarray(chipped), OLD_STONE, uniform(rng, len(bays), 0.85, 1.1))


def bastion_wall(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a high wall: armour plate, with towers at its ends and corners and along it."""
    half = HALF_WIDTHS["high-wall"]
    painting.add(band(structure.walls, half + CASING), SEAM)
    painting.add(band(structure.walls, half), ARMOUR)
    painting.add(band(structure.walls, half - 2.8), mixed(ARMOUR, SEAM, 0.5))
    if fine:
        plates = stones_along(structure.walls, Random(structure.seed), 16, 16)
        seams = blocks_of(_around(plates.mean(axis=1), plates, 0.8), np.full(len(plates), half), 0)
        painting.add_each(seams, brightened(ARMOUR, np.full(len(plates), 0.55)))
    for line in shapely.get_parts(structure.walls):
        # An end tower stands within the wall's length, or it would narrow a gateway.
        end = min(8.4, line.length / 2)
        corners = shapely.line_locate_point(line, shapely.points(line.simplify(6).coords))
        stops = np.unique(np.clip(corners, end, line.length - end))
        for first, last in zip(stops, [*stops[1:], stops[-1]], strict=True):
            count = max(round((last - first) / TOWER_SPACING), 1)
            for stop in np.linspace(first, last, count, endpoint=False):
                at = line.interpolate(stop)
                add_tower(painting, at.x, at.y, 8.8)


def add_tower(painting: ColouredPolygons, x: float, y: float, radius: float) -> None:
    """Adds an eight-sided tower."""
    angles = (np.arange(8) + 0.5) * math.tau / 8
    tower = shapely.Polygon(np.stack([x + np.cos(angles) * radius, y + np.sin(angles) * radius], axis=1))
    _add_outlined(painting, np.array([tower]), ARMOUR, np.array([1.04]))
    painting.add(tower.buffer(-radius * 0.52), mixed(ARMOUR, SEAM, 0.6))


def armoured_wall(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a building's wall: armour plate, with a tower at each corner that is clear of openings."""
    half = HALF_WIDTHS["building"]
    rng = Random(structure.seed)
    painting.add(band(structure.walls, half + CASING), SEAM)
    painting.add(band(structure.walls, half), mixed(ARMOUR, SEAM, 0.35 if fine else 0.05))
    if fine:
        plates = stones_along(structure.walls, rng, 17, 21)
        blocks = blocks_of(plates, np.full(len(plates), half), 0.9)
        add_bevelled(painting, blocks, ARMOUR, uniform(rng, len(plates), 0.88, 1.0), 0.9)
    gaps = shapely.MultiLineString([opening.points for opening in structure.openings])
    for x, y in np.unique(shapely.get_coordinates(structure.outline.simplify(6)), axis=0):
        if not shapely.dwithin(gaps, shapely.Point(x, y), 7):
            add_tower(painting, x, y, 6.4)
