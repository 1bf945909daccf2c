"""Where a round base fits among solids, and the straight lines that it can follow."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.bases import Box
from vtt.geometry.points import Flags, Floats, Point
from vtt.geometry.sweeps import Solid, Solids

# In radii of the base: how far from a solid its centre is proposed.
MARGIN = 1.02
_FEW_LINES = 4
_CELL_RADII = 12


class FreeSpace:
    """The space that solids leave for a round base of `radius`.

    Points are places for its centre. Most questions are about the `home` box. The rest of a large table waits
    until it is asked about.
    """

    def __init__(self, solids: Solids, radius: float, home: Box) -> None:
        self._solids, self._radius, self._home = solids, radius, home
        self._clearance = radius - solids.tolerance / 4
        self._table: Box = (0, 0, *solids.size)
        self._free_ground: dict[Box, BaseGeometry] = {}
        self._envelopes: dict[Box, tuple[BaseGeometry, BaseGeometry]] = {}

    def inside(self, points: Floats) -> Flags:
        """Whether the base is wholly on the table, at each point."""
        margin = self._clearance
        return np.asarray(
            ((points >= margin) & (points <= np.subtract(self._solids.size, margin))).all(axis=1)
        )

    def clear(self, starts: Floats, ends: Floats) -> Flags:
        """Whether the base can go straight from each start to its end without meeting a solid."""
        # A line of no length meets nothing.
        tips = np.stack([starts, ends + 1e-9], axis=1)
        lines = np.asarray(shapely.linestrings(tips))
        clear = np.ones(len(tips), dtype=bool)
        doubtful = np.arange(len(lines))
        box = self._box_for(tips)
        # The envelopes of a whole table take longer to make than a line for each solid takes to try.
        cheap = box == self._home or box in self._envelopes
        if len(lines) > (_FEW_LINES if cheap else len(self._solids.solids)):
            outer, inner = self._envelopes_in(box)
            clear = ~shapely.intersects(inner, lines)
            doubtful = doubtful[clear][shapely.intersects(outer, lines[clear])]
        if len(doubtful):
            tree, limits = self._tree
            line, solid = tree.query(lines[doubtful], "dwithin", limits.max(initial=0))
            met = shapely.dwithin(lines[doubtful[line]], tree.geometries[solid], limits[solid])
            clear[doubtful[line[met]]] = False
        return clear

    def surely_blocked(self, points: Floats) -> Flags:
        """Whether the base surely overlaps a solid, at each point. It may still overlap one where not."""
        return np.asarray(shapely.contains_xy(self._envelopes_in(self._box_for(points))[1], points))

    def region(self, point: Point) -> int:
        """The number of the connected piece of free ground nearest to a point; -1 if there is none.

        No route joins points of different regions, bar a squeeze through a gap that barely fits.
        """
        nearest = self._regions.query_nearest(shapely.Point(point))
        return int(nearest[0]) if len(nearest) else -1

    def nearest_free(self, point: Point) -> Point:
        """The nearest place to `point` where the base fits; `point` itself if it fits nowhere."""
        side = max(_CELL_RADII * self._radius, 1e-3)
        left, top = (along // side * side for along in point)
        about = (left - side, top - side, left + 2 * side, top + 2 * side)
        for box, sure in ((about, side), (self._table, math.inf)):
            if not (free := self.free(box)).is_empty:
                x, y = shapely.get_coordinates(shapely.shortest_line(free, shapely.Point(point)))[0].tolist()
                if math.dist((x, y), point) <= sure:
                    return (x, y)
        return point

    def free(self, box: Box) -> BaseGeometry:
        """The part of `box` where the base's centre may be put."""
        if box not in self._free_ground:
            grow = self._radius * MARGIN
            ground = shapely.box(*self._table).buffer(-grow) & shapely.box(*box)
            self._free_ground[box] = ground - _grown(self._solids.meeting(box, grow), grow, 6)
        return self._free_ground[box]

    @cached_property
    def _regions(self) -> shapely.STRtree:
        return shapely.STRtree(shapely.get_parts(self.free(self._table)))

    @cached_property
    def _tree(self) -> tuple[shapely.STRtree, Floats]:
        """A spatial index of the solids, and how far a line must keep from each."""
        solids = self._solids.solids
        limits = np.array([solid.rounding + self._clearance for solid in solids])
        return shapely.STRtree([solid.shape for solid in solids]), limits

    def _box_for(self, points: Floats) -> Box:
        """The box whose envelopes serve for these points: the home box if it can, or else the table."""
        at_home = ((points >= self._home[:2]) & (points <= self._home[2:])).all()
        return self._home if at_home and self._table not in self._envelopes else self._table

    def _envelopes_in(self, box: Box) -> tuple[BaseGeometry, BaseGeometry]:
        """The solids near a box, grown by a little more and by a little less than the base's radius.

        A line that misses the first is surely clear, and one that meets the second surely is not.
        """
        if box not in self._envelopes:
            near = self._solids.meeting(box, 2 * self._radius) if box == self._home else self._solids.solids
            outer, inner = (_grown(near, self._clearance * share, 7) for share in (1.012, 0.999))
            shapely.prepare([outer, inner])
            self._envelopes[box] = outer, inner
        return self._envelopes[box]


def _grown(solids: Sequence[Solid], radius: float, quad_segs: int) -> BaseGeometry:
    """The union of the solids, each grown by `radius`.

    A round solid is grown by far more than the radius, and needs finer steps to be as true.
    """
    return shapely.union_all(
        [s.shape.buffer(radius + s.rounding, quad_segs=32 if s.rounding else quad_segs) for s in solids]
    )
