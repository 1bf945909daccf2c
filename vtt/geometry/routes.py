"""Cheapest routes for a round base, over a graph of the corners that it may have to go round."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.areas import Area
from vtt.geometry.edges import edges_of, lines_of, near, ray_hits
from vtt.geometry.free_space import MARGIN, FreeSpace
from vtt.geometry.points import Flags, Floats, Indices, Point, cross
from vtt.geometry.shortest_paths import least_costs, path_to
from vtt.geometry.sweeps import Solid, Solids
from vtt.geometry.tracks import Ground

_OCTAGON = 1 / math.cos(math.pi / 8)
_RAYS = 72
_SAMPLES = 24


class Router(FreeSpace):
    """Finds a round base's cheapest routes past solids, over ground that has a price.

    A route turns only within `span` of `hub`. It keeps what it works out, so keep it for a gesture.
    """

    def __init__(self, solids: Solids, ground: Ground, radius: float, hub: Point, span: float) -> None:
        super().__init__(solids, radius, (hub[0] - span, hub[1] - span, hub[0] + span, hub[1] + span))
        self._ground = ground
        self._turning_area = shapely.Point(hub).buffer(span)
        self._free_starts: dict[Point, Point] = {}
        self._paths: dict[Point, tuple[Floats, Indices]] = {}

    def route(self, start: Point, end: Point, most: float = math.inf) -> tuple[list[Point], float] | None:
        """The cheapest route's waypoints after `start`, and its cost; None if none within about `most`."""
        margin = self._clearance
        width, height = self._solids.size
        if not (margin <= end[0] <= width - margin and margin <= end[1] <= height - margin):
            return None
        if (free_start := self._free_start(start)) != start:
            found = self.route(free_start, end, most)
            return None if found is None else ([free_start, *found[0]], found[1])
        direct = self._cost(start, end)
        # A detour must be worth its extra waypoints.
        worthwhile = min(direct * 0.98, most * 1.001)
        if direct * 0.98 <= math.dist(start, end) * self._ground.rate:
            return [end], direct
        nodes = self.corners[0]
        spent, previous = self._paths_from(start)
        bounds = spent + np.hypot(*(nodes - end).T) * self._ground.best_rate
        least, node = worthwhile, -1
        # The most promising corner often rules out all the others.
        if len(nodes) and bounds[first := int(bounds.argmin())] < least:
            bounds[first] = math.inf
            if (total := float(spent[first]) + self._cost(tuple(nodes[first].tolist()), end)) < least:
                least, node = total, first
        if len(rest := np.flatnonzero(bounds < least)):
            totals = spent[rest] + self._costs(nodes[rest], np.tile(end, (len(rest), 1)))
            if totals.min() < least:
                least, node = float(totals.min()), int(rest[totals.argmin()])
        if node < 0:
            return None if math.isinf(direct) else ([end], direct)
        return [*((x, y) for x, y in nodes[path_to(node, previous)].tolist()), end], least

    def within(self, start: Point, ends: Floats, most: float) -> Flags:
        """Whether each end might be reached for a cost of `most`. It is quick, and only a False is sure."""
        start = self._free_start(start)
        rate = self._ground.best_rate
        kept: Flags = self.inside(ends) & (np.hypot(*(ends - start).T) * rate <= most)
        kept[kept] = ~self.surely_blocked(ends[kept])
        hidden = np.flatnonzero(kept)
        hidden = hidden[~self.clear(np.tile(start, (len(hidden), 1)), ends[hidden])]
        if len(hidden):
            spent, _ = self._paths_from(start)
            last_legs = np.linalg.norm(ends[hidden, None] - self.corners[0], axis=2) * rate
            end, corner = np.nonzero(spent + last_legs <= most)
            kept[hidden] = False
            kept[hidden[end[self.clear(self.corners[0][corner], ends[hidden[end]])]]] = True
        return kept

    def reach(self, start: Point, budgets: list[float]) -> list[BaseGeometry]:
        """For each budget, the ground that the base's centre can get to."""
        start = self._free_start(start)
        spent, previous = self._paths_from(start)
        corners, before, after = self.corners
        # Only a corner that a route would bend round opens up new ground.
        came = np.where(previous[:, None] < 0, start, corners[previous]) - corners
        bends = cross(came, before) * cross(came, after) >= -1e-9
        sources = [(np.array(start), 0.0), *zip(corners[bends], spent[bends].tolist(), strict=True)]
        return self.straight_reach(sources, budgets)

    def straight_reach(
        self, sources: Sequence[tuple[Floats, float]], budgets: list[float]
    ) -> list[BaseGeometry]:
        """For each budget, the ground that a straight line reaches from any of the sources.

        A source is a point, and what it cost to get there.
        """
        spots = np.array([source for source, _ in sources] or [np.zeros(2)])
        farthest = max(budgets) / self._ground.best_rate + 2 * self._radius
        (left, top), (right, bottom) = spots.min(axis=0) - farthest, spots.max(axis=0) + farthest
        room = (
            self.free((left, top, right, bottom))
            .buffer(self._radius * 0.1, quad_segs=2)
            .simplify(self._radius * 0.02)
        )
        borders = edges_of(room)
        angles = np.linspace(0, math.tau, _RAYS, endpoint=False)
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        outlines: list[list[Floats]] = [[] for _ in budgets]
        for source, cost in sources:
            if cost >= max(budgets):
                continue
            far = (max(budgets) - cost) / self._ground.best_rate
            walls = ray_hits(source[None], rays, borders[near(borders, source[None], far)]).min(
                axis=1, initial=far
            )
            strides = walls / _SAMPLES
            middles = source + rays[:, None] * (strides[:, None] * (np.arange(_SAMPLES) + 0.5))[..., None]
            prices = np.maximum(self._ground.rates(middles) * strides[:, None], 1e-12)
            before = cost + prices.cumsum(axis=1) - prices
            for own, budget in zip(outlines, budgets, strict=True):
                if cost < budget:
                    lengths = np.clip((budget - before) / prices, 0, 1).sum(axis=1) * strides
                    own.append(source + rays * lengths[:, None])
        # Closing up the slivers between rays leaves a clean outline.
        sliver = self._radius * 0.4
        free = Area.of(room)
        return [(Area.within(own).grown(sliver).grown(-sliver) & free).shape for own in outlines]

    def _free_start(self, start: Point) -> Point:
        """Where a route really starts: a base that bites into a wall by the tolerance steps off it first."""
        if start not in self._free_starts:
            stuck = self._solids.near_line(start, start, self._clearance)
            free = self.nearest_free(start) if stuck else start
            free_start = free if math.dist(start, free) < self._radius * 0.1 else start
            self._free_starts |= {start: free_start, free_start: free_start}
        return self._free_starts[start]

    @cached_property
    def corners(self) -> tuple[Floats, Floats, Floats]:
        """The points where a route may turn, and the vectors from each to its two neighbours.

        They lie round the solids and the slow ground.
        """
        # A mitred corner juts out by up to half as much again.
        jut = 2 * self._radius + max((solid.rounding for solid in self._solids.solids), default=0)
        shapes = [self._way_round(solid) for solid in self._solids.meeting(self._home, jut)]
        slow = [shape for shape, price in self._ground.zones if price > self._ground.rate]
        shapes += [shape.buffer(self._radius * 0.05, join_style="mitre") for shape in slow]
        rings = [np.zeros((0, 2)), *(line[:-1] for shape in shapes for line in lines_of(shape))]
        corners, before, after = (
            np.concatenate([np.roll(ring, shift, axis=0) for ring in rings]) for shift in (0, 1, -1)
        )
        kept = shapely.contains_xy(self._turning_area, corners) & self.inside(corners)
        kept[kept] = self.clear(corners[kept], corners[kept])
        return corners[kept], (before - corners)[kept], (after - corners)[kept]

    def _way_round(self, solid: Solid) -> BaseGeometry:
        """A polygon of few corners round a solid, far enough out for the base's centre to follow."""
        grow = self._radius * MARGIN + solid.rounding
        if isinstance(solid.shape, shapely.Point):
            return solid.shape.buffer(grow * _OCTAGON, quad_segs=2)
        slack = self._radius * 0.05 if shapely.get_num_coordinates(solid.shape) > 40 else 0
        plain = solid.shape.simplify(slack)
        return plain.buffer(grow + slack, cap_style="square", join_style="mitre", mitre_limit=1.5)

    @cached_property
    def _links(self) -> Floats:
        """The cost of the straight line between each two corners; infinite where no route would take it."""
        corners, before, after = self.corners
        towards = corners[None] - corners[:, None]
        # A cheapest route only grazes a corner: it never heads into it.
        grazes = cross(towards, before[:, None]) * cross(towards, after[:, None]) >= -1e-9
        first, second = np.nonzero(np.triu(grazes & grazes.T, 1))
        links = np.full(grazes.shape, np.inf)
        links[first, second] = links[second, first] = self._costs(corners[first], corners[second])
        return links

    def _steps(self, corners: Indices) -> tuple[Indices, Floats]:
        """The steps out of some corners, as `least_costs` takes them."""
        return np.tile(np.arange(len(self._links)), (len(corners), 1)), self._links[corners]

    def _paths_from(self, start: Point) -> tuple[Floats, Indices]:
        """The cost of getting to each corner, and the corner before it (-1 for `start`)."""
        if start not in self._paths:
            corners = self.corners[0]
            direct = self._costs(np.tile(start, (len(corners), 1)), corners)
            previous = np.full(len(corners), -1)
            self._paths[start] = least_costs(direct, self._steps, previous=previous), previous
        return self._paths[start]

    def _cost(self, start: Point, end: Point) -> float:
        """The cost of a straight line; infinite if a solid is in the way."""
        if self._solids.near_line(start, end, self._clearance):
            return math.inf
        return self._ground.price(start, end)

    def _costs(self, starts: Floats, ends: Floats) -> Floats:
        """The cost of each straight line; infinite where a solid is in the way."""
        costs = np.full(len(starts), np.inf)
        clear = self.clear(starts, ends)
        costs[clear] = self._ground.prices(starts[clear], ends[clear])
        return costs
