"""Round, oval and rectangular bases, and the distances between them.

Every base is a convex core grown by a rounding radius: a point for a round base, a polygon otherwise.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.points import Floats, Point, Pose, between

# A 170 mm oval then strays under 0.007 mm from the true ellipse: a quarter of the table's tolerance.
OVAL_CORNERS = 256

Shape = Literal["round", "oval", "rectangle"]
# Left, top, right and bottom.
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Base:
    """The shape and size of a figure's base. `length` lies along the facing."""

    shape: Shape
    length: float
    width: float

    def __hash__(self) -> int:
        # Bases are in the keys of many caches, and most differ in length.
        return hash(self.length)

    @classmethod
    def round(cls, diameter: float) -> "Base":
        return _shrunk("round", diameter, diameter, 0)

    @cached_property
    def radius(self) -> float:
        """The radius of the smallest circle that holds the base."""
        if self.shape == "rectangle":
            return math.hypot(self.length, self.width) / 2
        return max(self.length, self.width) / 2

    @cached_property
    def inner_radius(self) -> float:
        """The radius of the largest circle that fits inside the base."""
        return min(self.length, self.width) / 2

    @cached_property
    def rounding(self) -> float:
        """How far the base reaches past its core: its radius if it is round, and otherwise 0."""
        return self.radius if self.shape == "round" else 0.0

    @cached_property
    def usual_height(self) -> float:
        """How tall a figure on such a base usually is: 30 mm on a base of 25."""
        return 1.2 * min(self.length, self.width)

    def shrunk(self, margin: float) -> "Base":
        """The base with `margin` taken off all round."""
        return _shrunk(self.shape, self.length, self.width, margin)


@lru_cache(maxsize=256)
def _shrunk(shape: Shape, length: float, width: float, margin: float) -> Base:
    """A base less `margin` all round. It is cached, since a new base would work out its radii again."""
    return Base(shape, max(length - 2 * margin, 0), max(width - 2 * margin, 0))


POINT = Base.round(0.0)


class Footprint(NamedTuple):
    """A base standing somewhere."""

    base: Base
    pose: Pose

    @classmethod
    def point(cls, at: Point) -> "Footprint":
        """A base of no size."""
        return cls(POINT, Pose(*at))

    @property
    def at(self) -> Point:
        """The position of its centre."""
        return self.pose.at

    def moved_to(self, point: Point) -> "Footprint":
        return Footprint(self.base, self.pose.moved_to(point))

    def shrunk(self, margin: float) -> "Footprint":
        """The same footprint with `margin` taken off all round."""
        return Footprint(self.base.shrunk(margin), self.pose)

    def corners(self) -> Floats:
        """The vertices of the core."""
        return np.add(_turned_core(self.base, self.pose.facing), self.at)

    def core(self) -> BaseGeometry:
        """The base without its rounding: the centre of a round base, and the polygon of any other."""
        return _core(self)

    def outline(self) -> BaseGeometry:
        """The whole base, as a polygon."""
        if self.base.rounding:
            return self.core().buffer(self.base.rounding, quad_segs=OVAL_CORNERS // 8)
        return self.core()

    def bounds(self) -> Box:
        """Its bounding box."""
        grow = self.base.rounding
        if self.base.shape == "round":
            return (self.pose.x - grow, self.pose.y - grow, self.pose.x + grow, self.pose.y + grow)
        return self.core().bounds

    def distance_to(self, shape: BaseGeometry) -> float:
        """The distance from the base's edge to a shape; 0 if they touch or overlap."""
        return max(self.core().distance(shape) - self.base.rounding, 0.0)


@lru_cache(maxsize=1024)
def _turned_core(base: Base, facing: float) -> Floats:
    """The vertices of a base's core, relative to its centre, at a facing in degrees."""
    if base.shape == "round":
        return np.zeros((1, 2))
    if base.shape == "rectangle":
        unit = np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1]])
    else:
        angles = np.linspace(0, 2 * math.pi, OVAL_CORNERS, endpoint=False)
        unit = np.column_stack([np.cos(angles), np.sin(angles)])
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    turned: Floats = (unit * (base.length / 2, base.width / 2)) @ np.array([[cos, sin], [-sin, cos]])
    return turned


@lru_cache(maxsize=8192)
def _core(footprint: Footprint) -> BaseGeometry:
    if footprint.base.shape == "round":
        return shapely.points(footprint.at)
    return shapely.Polygon(footprint.corners())


def distance(a: Footprint, b: Footprint) -> float:
    """The distance between the nearest points of two bases; 0 if they touch or overlap."""
    if a.base.shape == b.base.shape == "round":
        apart = math.hypot(a.pose.x - b.pose.x, a.pose.y - b.pose.y)
    else:
        apart = a.core().distance(b.core())
    return max(apart - a.base.rounding - b.base.rounding, 0.0)


def distances(some: Sequence[Footprint], others: Sequence[Footprint]) -> Floats:
    """The `distance` from each of `some` (the rows) to each of `others` (the columns)."""
    a, b = (
        np.array([(*pose[:2], base.rounding, base.shape != "round") for base, pose in bases]).reshape(-1, 4)
        for bases in (some, others)
    )
    apart = np.hypot(a[:, :1] - b[:, 0], a[:, 1:2] - b[:, 1])
    rows, columns = np.nonzero(a[:, 3:] + b[:, 3])
    if len(rows):
        first, second = (np.array([base.core() for base in bases]) for bases in (some, others))
        apart[rows, columns] = shapely.distance(first[rows], second[columns])
    gaps: Floats = np.maximum(apart - a[:, 2:3] - b[:, 2], 0.0)
    return gaps


def within(a: Footprint, b: Footprint, limit: float) -> bool:
    """Whether `distance(a, b) <= limit`. It measures no outline where the centres decide."""
    apart = math.hypot(a.pose.x - b.pose.x, a.pose.y - b.pose.y)
    if apart - a.base.radius - b.base.radius > limit:
        return False
    return apart - a.base.inner_radius - b.base.inner_radius <= limit or distance(a, b) <= limit


def box_round(places: Collection[Footprint], margin: float = 0) -> Box:
    """A box that holds all the bases, whichever way they face, with `margin` to spare."""
    reach = margin + max((place.base.radius for place in places), default=0)
    xs, ys = ([place.pose[axis] for place in places] or [math.inf] for axis in (0, 1))
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach


def boxes_meet(a: Box, b: Box) -> bool:
    """Whether two boxes touch or overlap."""
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def around(
    places: Collection[Footprint], others: Mapping[str, Footprint], limit: float = 0
) -> dict[str, Footprint]:
    """Those of `others` that may be within `limit` of one of `places`. It spares measuring to the rest."""
    left, top, right, bottom = box_round(places, limit)
    return {
        name: other
        for name, other in others.items()
        if left - (size := other.base.radius) <= other.pose.x <= right + size
        and top - size <= other.pose.y <= bottom + size
    }


def overlap(a: Footprint, b: Footprint, tolerance: float) -> bool:
    """Whether the bases bite into each other by more than `tolerance`."""
    return within(a, b, 0) and within(a.shrunk(tolerance / 2), b.shrunk(tolerance / 2), 0)


def nearest_points(a: Footprint, b: Footprint) -> tuple[Point, Point]:
    """The two ends of the gap that `distance` measures."""
    start, end = a.at, b.at
    if not a.base.shape == b.base.shape == "round":
        start, end = map(tuple, shapely.get_coordinates(shapely.shortest_line(a.core(), b.core())).tolist())
    length = math.dist(start, end)
    if length <= a.base.rounding + b.base.rounding:
        touch = between(start, end, a.base.rounding / length if a.base.rounding < length else 0)
        return touch, touch
    return between(start, end, a.base.rounding / length), between(end, start, b.base.rounding / length)
