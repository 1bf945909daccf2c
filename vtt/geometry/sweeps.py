"""Sweeping a base in a straight line past what it may touch but not overlap."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, between


class Solid(NamedTuple):
    """A shape grown by `rounding`."""

    id: str
    shape: BaseGeometry
    rounding: float = 0.0

    @classmethod
    def base(cls, name: str, footprint: Footprint) -> "Solid":
        return cls(name, footprint.core(), footprint.base.rounding)


def swept_core(footprint: Footprint, end: Point) -> BaseGeometry:
    if end == footprint.at:
        return footprint.core()
    if footprint.base.shape == "round":
        return shapely.linestrings([footprint.at, end])
    corners = np.concatenate([footprint.corners(), footprint.moved_to(end).corners()])
    return shapely.LineString(corners).convex_hull


class Solids:
    """Solids on a table of `size`, whose edge is solid too."""

    def __init__(self, solids: Sequence[Solid], size: Point, tolerance: float) -> None:
        self.solids = tuple(solids)
        self.size = size
        self.tolerance = tolerance
        self._shapes = np.array([solid.shape for solid in solids], dtype=object)
        self._roundings = np.array([solid.rounding for solid in solids])
        self._bounds = shapely.bounds(self._shapes).reshape(-1, 4) + np.outer(self._roundings, (-1, -1, 1, 1))

    def plus(self, solids: Sequence[Solid]) -> "Solids":
        both = Solids(solids, self.size, self.tolerance)
        both.solids = self.solids + both.solids
        both._shapes = np.concatenate([self._shapes, both._shapes])
        both._roundings = np.concatenate([self._roundings, both._roundings])
        both._bounds = np.concatenate([self._bounds, both._bounds])
        return both

    def on_table(self, footprint: Footprint) -> bool:
        if not all(map(math.isfinite, footprint.pose)):
            return False
        left, top, right, bottom = footprint.bounds()
        return max(-left, -top, right - self.size[0], bottom - self.size[1]) <= self.tolerance

    def hit(self, footprint: Footprint, end: Point | None = None) -> Solid | None:
        """The nearest solid that the base overlaps on its way to `end`, or where it stands."""
        end = footprint.at if end is None else end
        (x, y), reach = footprint.at, footprint.base.radius
        close = np.flatnonzero(
            (self._bounds[:, 0] <= max(x, end[0]) + reach)
            & (self._bounds[:, 1] <= max(y, end[1]) + reach)
            & (self._bounds[:, 2] >= min(x, end[0]) - reach)
            & (self._bounds[:, 3] >= min(y, end[1]) - reach)
        )
        if not len(close):
            return None
        inner = footprint.shrunk(self.tolerance)
        limits = self._roundings[close] + inner.base.rounding
        met = close[shapely.dwithin(self._shapes[close], swept_core(inner, end), limits)]
        if not len(met):
            return None
        return self.solids[int(met[np.argmin(shapely.distance(self._shapes[met], footprint.core()))])]

    def passes(self, footprint: Footprint, end: Point) -> bool:
        return self.on_table(footprint.moved_to(end)) and self.hit(footprint, end) is None

    def fits(self, footprint: Footprint) -> bool:
        return self.passes(footprint, footprint.at)

    def last_clear(self, footprint: Footprint, end: Point) -> Point:
        """How far the base gets on its way to `end`."""
        if self.passes(footprint, end):
            return end
        return between(footprint.at, end, self._reach(footprint, end, self.passes))

    def contact(self, footprint: Footprint, end: Point) -> float | None:
        """The fraction of the way to `end` at which the base meets a solid, the table's edge aside."""
        if self.hit(footprint, end) is None:
            return None
        return self._reach(footprint, end, lambda base, point: self.hit(base, point) is None)

    def _reach(self, footprint: Footprint, end: Point, passes: Callable[[Footprint, Point], bool]) -> float:
        length = max(math.dist(footprint.at, end), self.tolerance)
        clear, blocked = 0.0, 1.0
        while (blocked - clear) * length > self.tolerance / 16:
            middle = (clear + blocked) / 2
            if passes(footprint, between(footprint.at, end, middle)):
                clear = middle
            else:
                blocked = middle
        # Give the tolerance back, so that the base touches and does not bite.
        return max(clear - self.tolerance / length, 0)
