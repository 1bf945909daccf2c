"""Points and poses. The origin is the table's top left corner, and y runs down."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


class Pose(NamedTuple):
    """Where a base stands. `facing` is in degrees, clockwise from +x."""

    x: float
    y: float
    facing: float = 0.0

    @property
    def at(self) -> Point:
        """The position, without the facing."""
        return (self.x, self.y)

    def moved_to(self, point: Point) -> "Pose":
        return Pose(float(point[0]), float(point[1]), self.facing)


def bearing(origin: Point, target: Point) -> float:
    """The facing that looks from `origin` at `target`, in degrees from 0 up to 360."""
    return math.degrees(math.atan2(target[1] - origin[1], target[0] - origin[0])) % 360


def step(origin: Point, facing: float, length: float) -> Point:
    """The point at a distance of `length` from `origin`, in the direction `facing`, in degrees."""
    angle = math.radians(facing)
    return (origin[0] + length * math.cos(angle), origin[1] + length * math.sin(angle))


def between(start: Point, end: Point, fraction: float) -> Point:
    """The point that lies `fraction` of the way from `start` to `end`."""
    return (start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction)


def shifted(point: Point, origin: Point, destination: Point) -> Point:
    """`point`, moved as far and in the same direction as `origin` is from `destination`."""
    return (point[0] + destination[0] - origin[0], point[1] + destination[1] - origin[1])


def centre(points: Iterable[Point]) -> Point:
    """The mean of the points."""
    xs, ys = zip(*points, strict=True)
    return (math.fsum(xs) / len(xs), math.fsum(ys) / len(ys))


def cross(a: Floats, b: Floats) -> Floats:
    """The z of the cross product of 2D vectors, broadcast over leading axes."""
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def dot(a: Floats, b: Floats) -> Floats:
    """The dot product of 2D vectors, broadcast over leading axes."""
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]
