"""The plane shapes that sprites and terrain are built from. Angles are in degrees, clockwise from +x."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from vtt.geometry.points import Point, step


def disc(x: float, y: float, radius: float) -> BaseGeometry:
    return shapely.Point(x, y).buffer(radius, quad_segs=24)


def polygon(*corners: Point) -> BaseGeometry:
    return shapely.Polygon(corners)


def box(left: float, top: float, right: float, bottom: float, corner: float = 0.0) -> BaseGeometry:
    """An upright rectangle, with its corners rounded to the radius `corner`."""
    return rounded(shapely.box(left, top, right, bottom), corner)


def rounded(shape: BaseGeometry, corner: float) -> BaseGeometry:
    """The shape with its outward corners rounded to the radius `corner`."""
    return shape.buffer(-corner).buffer(corner) if corner else shape


def stroke(width: float, *points: Point) -> BaseGeometry:
    """A line of `width` through the points, with round ends."""
    return shapely.LineString(points).buffer(width / 2, quad_segs=6)


def rim(shape: BaseGeometry, width: float) -> BaseGeometry:
    """The band just inside the outline."""
    return shape.difference(shape.buffer(-width))


def arc(middle: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points along an arc of a circle, from the angle `start` to the angle `end`."""
    return [step(middle, float(angle), radius) for angle in np.linspace(start, end, 25)]


def star(spikes: int, outer: float, inner: float) -> BaseGeometry:
    """A star about the origin, with a spike straight up. `outer` and `inner` are its two radii."""
    radii = (outer, inner) * spikes
    return polygon(*(step((0, 0), 180 * i / spikes - 90, radius) for i, radius in enumerate(radii)))


def union(*shapes: BaseGeometry) -> BaseGeometry:
    return shapely.union_all(shapes)


def turned(shape: BaseGeometry, angle: float) -> BaseGeometry:
    """The shape, rotated about the origin."""
    return affinity.rotate(shape, angle, origin=(0, 0))


def scaled(shape: BaseGeometry, across: float, down: float | None = None) -> BaseGeometry:
    """The shape, scaled about the origin: the same both ways, unless `down` is given."""
    return affinity.scale(shape, across, across if down is None else down, origin=(0, 0))


def mirrored(shape: BaseGeometry) -> BaseGeometry:
    """The shape together with its reflection in the x axis."""
    return union(shape, scaled(shape, 1, -1))


def around(shape: BaseGeometry, angles: Sequence[float] = (0, 90, 180, 270)) -> BaseGeometry:
    """Copies of the shape, turned about the origin by each of the angles, as one shape."""
    return union(*(turned(shape, angle) for angle in angles))


def polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    """The polygons in `shape`, without any stray lines and points."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]
