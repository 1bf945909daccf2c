"""What lies within an armoured building's walls: a flat plated roof, or a tiled floor."""

import math
from random import Random

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import Colour, mixed, rgb
from vtt.drawing.canvas.shapes import around, box, disc, polygon, polygons, rim, union
from vtt.drawing.terrain.city.walls import ARMOUR, SEAM
from vtt.drawing.terrain.footings import shadow_sweep
from vtt.drawing.terrain.layout import Structure, main_direction
from vtt.drawing.terrain.noise import hashed, random_points
from vtt.drawing.terrain.polygons import ColouredPolygons, brightened
from vtt.drawing.terrain.regions import SHADOW
from vtt.geometry.points import step

ROOFS = tuple(map(rgb, ("#4A565F", "#4B5853", "#505560")))
RUST = rgb("#86644B")
FLOOR = rgb("#6F675A")


def _add_plates(
    painting: ColouredPolygons, room: shapely.Polygon, size: tuple[float, float], colour: Colour, seed: int
) -> None:
    """Adds a grid of plates of `size` over a room, in line with its longest side."""
    angle, origin = main_direction(room), np.array(room.exterior.coords[0])
    cos, sin = math.cos(angle), math.sin(angle)
    axes = np.array([(cos, sin), (-sin, cos)]) * np.array(size)[:, None]
    cells = (shapely.get_coordinates(room) - origin) @ np.linalg.inv(axes)
    spans = (np.arange(math.floor(each.min()), math.ceil(each.max())) for each in cells.T)
    columns, rows = (each.ravel() for each in np.meshgrid(*spans))
    x, y = 1.1 / size[0], 1.1 / size[1]
    corners = np.stack([columns, rows], axis=1)[:, None] + np.array([(x, y), (1, y), (1, 1), (x, 1)])
    plates = shapely.intersection(shapely.polygons(corners @ axes + origin), room)
    painting.add(room, mixed(colour, SEAM, 0.5))
    painting.add_each(plates, brightened(colour, 0.9 + hashed(columns, rows, seed).astype(np.float64) * 0.2))


def add_floor(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    for room in polygons(structure.floor):
        if fine:
            _add_plates(painting, room, (15, 15), FLOOR, structure.seed)
        else:
            painting.add(room, FLOOR)
        painting.add(shadow_sweep(structure.walls, 8).buffer(4, quad_segs=2) & room, SEAM, 0.36)


def add_roof(painting: ColouredPolygons, structure: Structure, fine: bool) -> None:
    colour = ROOFS[structure.seed % len(ROOFS)]
    rng = Random(structure.seed)
    for roof in polygons(structure.floor):
        _add_plates(painting, roof, (42, 27), colour, structure.seed)
        _add_stains(painting, roof, rng)
        deck = roof.buffer(-19, join_style="mitre")
        ridge = rim(deck, 2.2)
        painting.add(affinity.translate(ridge, *np.multiply(SHADOW, 1.6)), mixed(colour, SEAM, 0.65))
        painting.add(ridge, mixed(colour, ARMOUR, 0.45))
        points, randoms = random_points(roof.bounds, 58, structure.seed, 0.4)
        fits = shapely.contains_xy(roof.buffer(-36), *points.T)
        spots = points[fits] if fits.any() else shapely.get_coordinates(roof.buffer(-18).point_on_surface())
        angle = main_direction(roof)
        for (x, y), kind in zip(spots, randoms[:, 0], strict=False):
            _add_fitting(painting, x, y, angle, colour, int(kind * 3))
    for opening in structure.openings:
        if opening.kind == "breach":
            _add_roof_hole(painting, structure.floor, opening.shape, rng)


def _add_stains(painting: ColouredPolygons, roof: shapely.Polygon, rng: Random) -> None:
    """Adds soot and rust, in faint layers that pass for a soft edge."""
    left, top, right, bottom = roof.bounds
    for index in range(min(round(roof.area / 7000), 12)):
        middle, size = (rng.uniform(left, right), rng.uniform(top, bottom)), rng.uniform(16, 34)
        for share in (1, 0.7, 0.4):
            blot = polygon(*(step(middle, a, size * share * rng.uniform(0.6, 1)) for a in range(0, 360, 24)))
            painting.add(blot & roof, RUST if index % 2 else SEAM, 0.11)


def _add_fitting(
    painting: ColouredPolygons, x: float, y: float, angle: float, colour: Colour, kind: int
) -> None:
    """Adds a fan, a vent or a hatch, for a `kind` of 0, 1 or 2."""
    if kind == 0:
        body = disc(0, 0, 11).simplify(0.1)
        holes = around(polygon((1.8, 1), (8.4, 1), (6.4, 5.6), (1.4, 8.2)))
    elif kind == 1:
        body, holes = (
            box(-13, -8, 13, 8),
            union(*(box(at - 1.2, -5.4, at + 1.2, 5.4) for at in (-8, -3, 2, 7))),
        )
    else:
        body, holes = box(-8, -8, 8, 8), rim(box(-5.5, -5.5, 5.5, 5.5), 1.3)
    cos, sin = math.cos(angle), math.sin(angle)
    body, holes = (affinity.affine_transform(each, (cos, -sin, sin, cos, x, y)) for each in (body, holes))
    shadow = (body | affinity.translate(body, *np.multiply(SHADOW, 4))).convex_hull
    painting.add(shadow.buffer(0.9, quad_segs=1), mixed(colour, SEAM, 0.62))
    painting.add(body, mixed(colour, ARMOUR, 0.5))
    painting.add(holes, mixed(colour, SEAM, 0.75))


def _add_roof_hole(painting: ColouredPolygons, roof: BaseGeometry, breach: BaseGeometry, rng: Random) -> None:
    """Adds a hole in the roof above a breach, which would otherwise be hard to see."""
    stops = np.linspace(0.2, 0.8, max(round(breach.length / 9), 2))
    bites = (
        breach.interpolate(stop, normalized=True).buffer(rng.uniform(11, 22), quad_segs=1) for stop in stops
    )
    hole = union(*bites) & roof
    painting.add(hole.buffer(1.6, quad_segs=1) & roof, RUST)
    painting.add(hole, SEAM)
