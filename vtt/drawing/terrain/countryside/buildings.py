"""What lies within a building's walls: its roof, or its floor."""

import math
from random import Random

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import WHITE, Colour, mixed, rgb
from vtt.drawing.canvas.shapes import box, polygons, rim
from vtt.drawing.terrain.countryside.walls import CASING, HALF_WIDTH, JOINT, STONE
from vtt.drawing.terrain.footings import shadow_sweep
from vtt.drawing.terrain.layout import Structure, main_direction
from vtt.drawing.terrain.noise import hashed
from vtt.drawing.terrain.polygons import ColouredPolygons, brightened
from vtt.drawing.terrain.regions import SHADOW
from vtt.drawing.terrain.roof_planes import roof_planes
from vtt.geometry.points import Floats

ROOFS = tuple(map(rgb, ("#5B6877", "#98624D", "#566470", "#8E7C55", "#8F5F4E")))
BOARDS = rgb("#A17E58")
SHADE = rgb("#101C1C")


def _add_rows(
    painting: ColouredPolygons,
    shape: BaseGeometry,
    origin: Floats,
    up: Floats,
    size: tuple[float, float],
    colour: Colour,
    seed: int,
) -> None:
    """Adds tiles or boards of `size`, in staggered rows that climb from `origin` in the direction `up`."""
    axes = np.array([up[::-1] * (1, -1), up]) * np.array(size)[:, None]
    cells = (shapely.get_coordinates(shape) - origin) @ np.linalg.inv(axes)
    (left, top), (right, bottom) = np.floor(cells.min(axis=0)).astype(int), cells.max(axis=0).astype(int)
    columns, rows = (
        a.ravel() for a in np.meshgrid(np.arange(left - 1, right + 1), np.arange(top, bottom + 1))
    )
    x, y = 0.3 / size[0], 0.6 / size[1]
    corners = np.stack([columns + rows * 0.44 % 1, rows], axis=1)[:, None] + np.array(
        [(x, y), (1, y), (1, 1), (x, 1)]
    )
    pieces = np.asarray(shapely.polygons(corners @ axes + origin))
    shapely.prepare(shape)
    cut = ~shapely.contains(shape, pieces)
    pieces[cut] = shapely.intersection(pieces[cut], shape)
    painting.add(shape, mixed(colour, SHADE, 0.3))
    painting.add_each(
        pieces, brightened(colour, 0.94 + hashed(columns, rows, seed).astype(np.float64) * 0.17)
    )


def add_floor(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    for room in polygons(structure.floor):
        if fine:
            angle = main_direction(room)
            up = np.array([-math.sin(angle), math.cos(angle)])
            _add_rows(
                painting, room, np.array(room.exterior.coords[0]), up, (38, 5.5), BOARDS, structure.seed
            )
        else:
            painting.add(room, BOARDS)
        for length in (5.5, 7.0):
            painting.add(
                shadow_sweep(structure.walls, length).buffer(length - 3.5, quad_segs=2) & room, SHADE, 0.17
            )


def add_roof(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    colour = ROOFS[structure.seed % len(ROOFS)]
    painting.add(structure.floor, JOINT)
    eaves = structure.floor.buffer(-HALF_WIDTH - CASING, join_style="mitre").simplify(0.8)
    for roof in polygons(eaves):
        planes = roof_planes(shapely.Polygon(roof.exterior))
        for index, plane in enumerate(planes):
            sun = float(plane.inward @ SHADOW)
            tone = mixed(colour, rgb("#E9ECE6"), sun * 0.24) if sun > 0 else mixed(colour, SHADE, -sun * 0.44)
            if fine:
                _add_rows(
                    painting, plane.shape, plane.origin, plane.inward, (5.6, 4), tone, structure.seed + index
                )
            else:
                painting.add(plane.shape, tone)
        if fine and planes:
            seams = shapely.union_all([plane.shape.boundary.buffer(0.55, quad_segs=1) for plane in planes])
            ridges = seams & roof.buffer(-0.7, join_style="mitre")
            painting.add(affinity.translate(ridges, 0.45, 0.55), mixed(colour, SHADE, 0.55))
            painting.add(ridges, mixed(colour, WHITE, 0.3))
            painting.add(rim(roof, 0.5), mixed(colour, SHADE, 0.5))
            _add_chimney(painting, roof, seams, Random(structure.seed))
    for opening in structure.openings:
        if opening.kind == "breach":
            _add_roof_hole(painting, eaves, opening.shape, Random(structure.seed))


def _add_roof_hole(painting: ColouredPolygons, roof: BaseGeometry, breach: BaseGeometry, rng: Random) -> None:
    """Adds a hole in the roof above a breach, which would otherwise be hard to see."""
    stops = np.linspace(0.15, 0.85, max(round(breach.length / 4), 2))
    bites = (
        breach.interpolate(stop, normalized=True).buffer(rng.uniform(8, 15), quad_segs=1) for stop in stops
    )
    hole = shapely.union_all(list(bites)) & roof
    painting.add(hole.buffer(0.9, quad_segs=1) & roof, mixed(BOARDS, STONE, 0.4))
    painting.add(hole, mixed(JOINT, SHADE, 0.5))


def _add_chimney(painting: ColouredPolygons, roof: shapely.Polygon, seams: BaseGeometry, rng: Random) -> None:
    radius = shapely.maximum_inscribed_circle(roof, 0.5).length
    ridge = shapely.get_coordinates((seams & roof.buffer(-radius * 0.93)).segmentize(6))
    if radius < 12 or not len(ridge):
        return
    x, y = ridge[rng.randrange(len(ridge))]
    stack = affinity.rotate(box(x - 3, y - 4.2, x + 3, y + 4.2), main_direction(roof), use_radians=True)
    painting.add((stack | affinity.translate(stack, SHADOW[0] * 5, SHADOW[1] * 5)).convex_hull, SHADE, 0.38)
    painting.add(stack.buffer(0.5, join_style="mitre"), JOINT)
    painting.add(stack, mixed(STONE, BOARDS, 0.35))
    painting.add(stack.buffer(-1.5), rgb("#26221F"))
