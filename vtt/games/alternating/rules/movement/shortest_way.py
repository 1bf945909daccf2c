"""The very shortest way for one figure to some ground, for a move with nothing to spare.

The router's corners are too coarse for that. Here the base keeps one facing, so the ground that is
barred to its centre can be drawn to within the tolerance.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.movement.paths import solids_on_the_way
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import edges_of, lines_of
from vtt.geometry.points import Floats, Point, Pose, cross
from vtt.geometry.sweeps import Solid


class ShortestWay:
    """Finds the shortest way for one figure at a fixed facing.

    Its regions are of places for the base's centre.
    """

    def __init__(self, position: Battle, figure: str, facing: float, budget: float) -> None:
        self._position, self._figure, self._tolerance = position, figure, position.rules.tolerance
        self._mover = position.base_at(figure, Pose(*position.poses[figure].at, facing))
        self._most = budget + 0.9 * self._tolerance
        (left, top, right, bottom), (x, y) = self._mover.bounds(), self._mover.at
        width, height = position.movement_terrain(figure).solids.size
        self._table = shapely.box(x - left, y - top, width - right + x, height - bottom + y)

    def near(self, bases: Iterable[Footprint], gap: float) -> BaseGeometry:
        """Where it would be within `gap` of one of the bases."""
        return self._barred((Solid.base("", base) for base in bases), gap)

    def room(self, bases: Iterable[Footprint]) -> BaseGeometry:
        """Where it may stand, among these bases."""
        terrain = self._barred(self._position.movement_terrain(self._figure).solids.solids, self._tolerance)
        return self._table - terrain - self.near(bases, self._tolerance)

    def way(self, goal: BaseGeometry, clearance: float = 0.0) -> list[Pose] | None:
        """The shortest path into `goal` that keeps `clearance` from enemies; None if over the budget."""
        start, tolerance = self._mover.pose, self._tolerance
        if not goal.dwithin(shapely.Point(start.at), self._most):
            return None
        if shapely.contains_xy(goal, *start.at):
            return [start]
        walls = self._barred(
            solids_on_the_way(self._position, self._figure, clearance).solids, -tolerance / 4
        )
        points = _shortest_line(
            start.at, goal, walls, self._table.buffer(tolerance / 2), self._most, tolerance
        )
        return None if points is None else [start.moved_to(point) for point in points]

    def _barred(self, solids: Iterable[Solid], gap: float) -> BaseGeometry:
        here, reach = shapely.Point(self._mover.at), self._most + self._mover.base.radius + gap + 1
        near = (solid for solid in solids if here.dwithin(solid.shape, reach + solid.rounding))
        grown = [_grown(self._mover, solid, gap, self._tolerance) for solid in near]
        return shapely.union_all(grown) if grown else shapely.Polygon()


# The same ground is asked for with each roll that is tried, and for each figure.
@lru_cache(maxsize=256)
def _grown(mover: Footprint, solid: Solid, gap: float, tolerance: float) -> BaseGeometry:
    """Where the mover's centre would bring it within `gap` of the solid, to within the tolerance."""
    shape = solid.shape
    if mover.base.shape != "round":
        own = mover.corners() - mover.at
        convex = shape.geom_type == "Point" or shape.equals(shape.convex_hull)
        parts = [shapely.get_coordinates(shape)] if convex else list(edges_of(shape))
        hulls = [shapely.LineString((part[:, None] - own).reshape(-1, 2)).convex_hull for part in parts]
        shape = shapely.union_all([shape, *hulls])
    return _buffered(shape, mover.base.rounding + solid.rounding + gap, tolerance)


@lru_cache(maxsize=256)
def _buffered(shape: BaseGeometry, radius: float, tolerance: float) -> BaseGeometry:
    return shape.buffer(radius, math.ceil(math.sqrt(max(radius / tolerance, 1)))).simplify(tolerance / 20)


def _shortest_line(
    start: Point, goal: BaseGeometry, walls: BaseGeometry, table: BaseGeometry, most: float, tolerance: float
) -> list[Point] | None:
    """The shortest string from `start` to the `goal`, by A* over the corners of the `walls`."""
    rings = [np.zeros((0, 2)), *(line[:-1] for line in lines_of(walls))]
    nodes, before, after = (
        np.concatenate([np.roll(ring, by, axis=0) for ring in rings]) for by in (0, 1, -1)
    )
    left = np.asarray(shapely.distance(goal, shapely.points(nodes)))
    kept = (np.hypot(*(nodes - start).T) + left <= most) & shapely.contains_xy(table, nodes)
    before, after = (np.vstack([(0, 0), (ends - nodes)[kept]]) for ends in (before, after))
    nodes, left = np.vstack([start, nodes[kept]]), np.append(0, left[kept])
    inner = walls.buffer(-tolerance / 8)
    shapely.prepare(inner)
    goal_edge = shapely.get_coordinates(shapely.segmentize(goal, 0.05))

    def clear(here: Floats, ends: Floats) -> Floats:
        """The lengths of the lines to `ends`; infinite where a wall is in the way."""
        lines = shapely.linestrings(np.stack([np.broadcast_to(here, ends.shape), ends + 1e-12], axis=1))
        return np.where(shapely.intersects(inner, lines), np.inf, np.hypot(*(ends - here).T))

    spent, done = np.append(0, np.full(len(nodes) - 1, np.inf)), np.zeros(len(nodes), dtype=bool)
    ways: dict[int, list[Floats]] = {0: []}
    best: list[Floats] | None = None
    while (estimates := np.where(done, np.inf, spent + left)).min() < most:
        node = int(estimates.argmin())
        here, done[node] = nodes[node], True
        nearest = shapely.get_coordinates(shapely.shortest_line(goal, shapely.Point(here)))[:1]
        ends = np.vstack([nearest, goal_edge[np.hypot(*(goal_edge - here).T) + spent[node] < most]])
        if (totals := spent[node] + clear(here, ends)).min() < most:
            best, most = [*ways[node], ends[totals.argmin()]], float(totals.min())
        # A taut string only grazes a corner.
        grazed = np.flatnonzero(~done & (cross(here - nodes, before) * cross(here - nodes, after) >= -1e-12))
        for other, total in zip(grazed.tolist(), spent[node] + clear(here, nodes[grazed]), strict=True):
            if total < spent[other]:
                spent[other], ways[other] = total, [*ways[node], nodes[other]]
    return None if best is None else [(float(x), float(y)) for x, y in best]
