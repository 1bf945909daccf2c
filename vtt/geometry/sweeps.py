"""Sweeping a base in a straight line past what it may touch but not overlap."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.bases import Box, Footprint, boxes_meet
from vtt.geometry.points import Point, between

# The side of a cell of the grid that finds nearby solids, and how many answers are cached.
_CELL, _REMEMBERED = 8, 2048


class Solid(NamedTuple):
    """Something that a base may touch but not overlap: a shape, grown by `rounding`."""

    id: str
    shape: BaseGeometry
    rounding: float = 0.0

    @classmethod
    def base(cls, name: str, footprint: Footprint) -> "Solid":
        """Another figure's base, as a solid."""
        return cls(name, footprint.core(), footprint.base.rounding)


def swept_core(footprint: Footprint, end: Point) -> BaseGeometry:
    """The ground that a base's core covers as it slides straight to `end`, without turning."""
    if end == footprint.at:
        return footprint.core()
    if footprint.base.shape == "round":
        return shapely.linestrings([footprint.at, end])
    corners = np.concatenate([footprint.corners(), footprint.moved_to(end).corners()])
    return shapely.LineString(corners).convex_hull


class Solids:
    """The solids on a table of `size`, whose edge is solid too. A base may bite into them by `tolerance`."""

    def __init__(self, solids: Sequence[Solid], size: Point, tolerance: float) -> None:
        self.solids = tuple(solids)
        self.size = size
        self.tolerance = tolerance
        shapes, roundings = [solid.shape for solid in solids], [solid.rounding for solid in solids]
        self._bounds = shapely.bounds(shapes).reshape(-1, 4) + np.outer(roundings, (-1, -1, 1, 1))
        self._cells: dict[tuple[float, ...], list[tuple[Solid, Box]]] = {}

    def plus(self, solids: Sequence[Solid]) -> "Solids":
        """These solids and some more, as a new set."""
        if not solids:
            return self
        both = Solids(solids, self.size, self.tolerance)
        both.solids = self.solids + both.solids
        both._bounds = np.concatenate([self._bounds, both._bounds])
        return both

    def on_table(self, footprint: Footprint) -> bool:
        """Whether the whole base is on the table."""
        if not all(map(math.isfinite, footprint.pose)):
            return False
        left, top, right, bottom = footprint.bounds()
        return max(-left, -top, right - self.size[0], bottom - self.size[1]) <= self.tolerance

    def hit(self, footprint: Footprint, end: Point | None = None) -> Solid | None:
        """The nearest solid that the base overlaps on its way to `end`, or where it stands."""
        end = footprint.at if end is None else end
        if not (close := self._near_segment(footprint.at, end, footprint.base.radius)):
            return None
        inner = footprint.shrunk(self.tolerance)
        swept, rounding = swept_core(inner, end), inner.base.rounding
        met = [solid for solid in close if shapely.dwithin(solid.shape, swept, solid.rounding + rounding)]
        if len(met) > 1:
            return min(met, key=lambda solid: solid.shape.distance(footprint.core()))
        return met[0] if met else None

    def near_line(self, start: Point, end: Point, limit: float) -> bool:
        """Whether any solid is within `limit` of the segment."""
        if not (close := self._near_segment(start, end, limit)):
            return False
        line = swept_core(Footprint.point(start), end)
        return any(shapely.dwithin(solid.shape, line, solid.rounding + limit) for solid in close)

    def _near_segment(self, start: Point, end: Point, reach: float) -> list[Solid]:
        """The solids whose bounds come within `reach` of the segment's bounding box."""
        (x, y), (end_x, end_y) = start, end
        return self.meeting((min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y)), reach)

    def meeting(self, box: Box, reach: float) -> list[Solid]:
        """The solids whose bounds come within `reach` of `box`."""
        box = box[0] - reach, box[1] - reach, box[2] + reach, box[3] + reach
        return [solid for solid, bounds in self._candidates(box) if boxes_meet(bounds, box)]

    def inside(self, box: Box) -> list[Solid]:
        """The solids that lie wholly in `box`."""
        left, top, right, bottom = box
        return [
            solid
            for solid, bounds in self._candidates(box)
            if left <= bounds[0] and top <= bounds[1] and bounds[2] <= right and bounds[3] <= bottom
        ]

    def _candidates(self, box: Box) -> list[tuple[Solid, Box]]:
        """The solids whose bounds meet `box`, and maybe others, each with its bounds.

        Boxes over the same cells of a grid share a list.
        """
        cells = box[0] // _CELL, box[1] // _CELL, box[2] // _CELL + 1, box[3] // _CELL + 1
        if (near := self._cells.get(cells)) is None:
            if len(self._cells) >= _REMEMBERED:
                self._cells.clear()
            left, top, right, bottom = self._bounds.T / _CELL
            close = (left <= cells[2]) & (top <= cells[3]) & (right >= cells[0]) & (bottom >= cells[1])
            found = zip(np.flatnonzero(close).tolist(), self._bounds[close].tolist(), strict=True)
            near = self._cells[cells] = [(self.solids[index], bounds) for index, bounds in found]
        return near

    def passes(self, footprint: Footprint, end: Point) -> bool:
        """Whether the base can slide straight to `end`, overlapping no solid and ending on the table."""
        return self.on_table(footprint.moved_to(end)) and self.hit(footprint, end) is None

    def fits(self, footprint: Footprint) -> bool:
        """Whether the base is on the table and overlaps no solid."""
        return self.passes(footprint, footprint.at)

    def last_clear(self, footprint: Footprint, end: Point) -> Point:
        """The farthest point that the base gets to on its straight way to `end`."""
        if self.passes(footprint, end):
            return end
        return between(footprint.at, end, self._clear_fraction(footprint, end, self.passes))

    def contact(self, footprint: Footprint, end: Point) -> float | None:
        """The fraction of the way to `end` at which the base meets a solid, the table's edge aside."""
        if self.hit(footprint, end) is None:
            return None
        return self._clear_fraction(footprint, end, lambda base, point: self.hit(base, point) is None)

    def _clear_fraction(
        self, footprint: Footprint, end: Point, passes: Callable[[Footprint, Point], bool]
    ) -> float:
        """The fraction of the way to `end` that the base `passes`, found by bisection."""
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
