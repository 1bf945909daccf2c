"""Masonry, centred on its true line."""

from functools import partial
from random import Random

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import Colour, mixed, rgb
from vtt.drawing.terrain.layout import Structure
from vtt.drawing.terrain.polygons import ColouredPolygons, Shapes, brightened
from vtt.drawing.terrain.regions import segments
from vtt.geometry.points import Floats

HALF_WIDTH = 2.4
CASING = 0.65
JOINT = rgb("#33312B")
STONE = rgb("#DDD4BC")
FIELD_STONE = rgb("#B0AEA3")
BURNT_STONE = rgb("#B3A48C")
BRICK = rgb("#9A6A52")
PIER_SPACING = 48.0


def band(lines: BaseGeometry, half_width: float) -> BaseGeometry:
    """The strip that reaches `half_width` to each side of the lines, with flat ends."""
    return lines.buffer(half_width, cap_style="flat", join_style="mitre", mitre_limit=1.6)


def stones_along(walls: BaseGeometry, rng: Random, shortest: float, longest: float) -> Floats:
    """The walls as stones of random lengths laid end to end, by (stone, end, axis)."""
    stones = [np.empty((0, 2, 2))]
    for start, end in segments(walls):
        count = max(round(float(np.hypot(*(end - start))) * 2 / (shortest + longest)), 1)
        stops = np.cumsum([0, *(rng.uniform(shortest, longest) for _ in range(count))])
        joints = start + np.outer(stops / stops[-1], end - start)
        stones.append(np.stack([joints[:-1], joints[1:]], axis=1))
    return np.concatenate(stones)


def blocks_of(stones: Floats, half_widths: Floats, gap: float) -> Shapes:
    """A rectangle along each stone, shorter than it by `gap`."""
    along = stones[:, 1] - stones[:, 0]
    along /= np.hypot(*along.T)[:, None]
    across = along[:, ::-1] * (-1, 1) * half_widths[:, None]
    start, end = stones[:, 0] + along * gap / 2, stones[:, 1] - along * gap / 2
    return np.asarray(
        shapely.polygons(np.stack([start - across, end - across, end + across, start + across], 1))
    )


def uniform(rng: Random, count: int, low: float, high: float) -> Floats:
    """So many random numbers between `low` and `high`."""
    return np.array([rng.uniform(low, high) for _ in range(count)])


def add_bevelled(
    painting: ColouredPolygons, blocks: Shapes, colour: Colour, brightness: Floats, bevel: float
) -> None:
    """Adds blocks with a shaded side at the lower right, and a lit one at the upper left."""
    painting.add_each(blocks, brightened(colour, brightness * 0.7))
    for shift, light in ((-bevel, 1.13), (bevel * 0.6, 1.0)):
        blocks = shapely.intersection(blocks, shapely.transform(blocks, partial(np.add, shift)))
        painting.add_each(blocks, brightened(colour, brightness * light))


def low_wall(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a low wall of rounded field stones."""
    rng = Random(structure.seed)
    painting.add(band(structure.walls, HALF_WIDTH), JOINT)
    if not fine:
        painting.add(band(structure.walls, HALF_WIDTH - CASING), FIELD_STONE)
        return
    stones = stones_along(structure.walls, rng, 3.6, 7)
    stones += uniform(rng, stones.size, -0.35, 0.35).reshape(stones.shape)
    cores = blocks_of(stones, uniform(rng, len(stones), 0.6, 1.3), 3.0)
    painting.add_each(shapely.buffer(cores, 1.85, quad_segs=2), brightened(JOINT, np.ones(len(cores))))
    add_bevelled(
        painting,
        shapely.buffer(cores, 1.25, quad_segs=2),
        FIELD_STONE,
        uniform(rng, len(cores), 0.78, 1.16),
        0.55,
    )


def house_wall(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a house's wall of dressed stone."""
    painting.add(band(structure.walls, HALF_WIDTH + CASING), JOINT)
    painting.add(band(structure.walls, HALF_WIDTH), mixed(STONE, JOINT, 0.2 if fine else 0))
    if fine:
        rng = Random(structure.seed)
        stones = stones_along(structure.walls, rng, 5, 10)
        blocks = blocks_of(stones, np.full(len(stones), HALF_WIDTH - 0.15), 0.45)
        painting.add_each(blocks, brightened(STONE, uniform(rng, len(stones), 0.92, 1.04)))
        corners = shapely.get_coordinates(structure.outline.simplify(1))
        quoins = shapely.MultiPoint(corners).buffer(HALF_WIDTH * 1.7, quad_segs=2) & band(
            structure.walls, HALF_WIDTH
        )
        painting.add(quoins, STONE)


def high_wall(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a high wall, with coping stones and piers."""
    rng = Random(structure.seed)
    painting.add(band(structure.walls, HALF_WIDTH + 0.3 + CASING), JOINT)
    painting.add(band(structure.walls, HALF_WIDTH + 0.3), mixed(STONE, JOINT, 0.5 if fine else 0))
    if not fine:
        return
    stones = stones_along(structure.walls, rng, 8, 11)
    coping = blocks_of(stones, np.full(len(stones), HALF_WIDTH + 0.3), 0.55)
    add_bevelled(painting, coping, STONE, uniform(rng, len(stones), 0.88, 1.0), 0.6)
    for line in shapely.get_parts(structure.walls):
        # An end pier stands within the wall's length, or it would narrow a gateway.
        end = min(3.6, line.length / 2)
        stops = np.linspace(end, line.length - end, max(round(line.length / PIER_SPACING), 1) + 1)
        for stop in stops:
            middle, ahead = line.interpolate(stop), line.interpolate(stop + 0.1)
            square = affinity.rotate(
                middle.buffer(3.4, cap_style="square"),
                float(np.arctan2(ahead.y - middle.y, ahead.x - middle.x)),
                use_radians=True,
            )
            painting.add(square.buffer(CASING, join_style="mitre"), JOINT)
            add_bevelled(painting, np.array([square]), STONE, np.array([1.03]), 0.9)


def ruin_wall(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    """Adds a ruined wall of burnt stone and brick."""
    rng = Random(structure.seed)
    painting.add(band(structure.walls, HALF_WIDTH + CASING), JOINT)
    painting.add(band(structure.walls, HALF_WIDTH - 0.3), mixed(BRICK, JOINT, 0.35) if fine else BURNT_STONE)
    if not fine:
        return
    # Brick shows wherever the courses above it have fallen.
    for colour, share, sizes, widths in (
        (BRICK, 1.0, (3, 5), (1.8, 2.5)),
        (BURNT_STONE, 0.66, (4, 11), (1.9, 3)),
    ):
        stones = stones_along(structure.walls, rng, *sizes)
        stones = stones[uniform(rng, len(stones), 0, 1) < share]
        stones += uniform(rng, stones.size, -0.3, 0.3).reshape(stones.shape)
        blocks = blocks_of(stones, uniform(rng, len(stones), *widths), 0.7)
        painting.add_each(shapely.buffer(blocks, 0.45, quad_segs=1), brightened(JOINT, np.ones(len(blocks))))
        add_bevelled(painting, blocks, colour, uniform(rng, len(blocks), 0.78, 1.15), 0.6)
