"""Paths that take a unit to a spot, or as near as it gets. It only proposes: the engine judges."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from vtt.engine.movement.paths import bystanders, overlapped, solids_for, solids_on_the_way
from vtt.games.alternating.bots.barriers import Barriers
from vtt.games.alternating.bots.formation import berths, filled, may_land
from vtt.games.alternating.bots.spot_grid import SpotGrid, Spots
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.movement.paths import cost_of, planning_berth
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import NO_EDGES, touching
from vtt.geometry.points import Floats, Point, Pose, bearing, between, shifted

Ways = dict[str, list[Pose]]


class March:
    """Finds where a unit can go in one move, and its paths there.

    `budget` is what this move pays for. It looks `beyond` that, for a sprint that may follow.
    """

    def __init__(
        self, view: Battle, chart: SpotGrid, troop: UnitSummary, budget: float, beyond: float = 0
    ) -> None:
        self._view, self._chart, self._troop, self.budget = view, chart, troop, budget
        # A move that is shorter than the grid's cells goes part of the way to a spot.
        self._figures, self._most = view.standing[troop.id], max(budget + beyond, 1.5 * chart.cell)
        self._berth, side = planning_berth(view), view.units[troop.id].side
        span = self._most + float(np.hypot(*(troop.points - troop.middle).T).max()) + troop.girth + 3
        self._others = {
            name: base
            for name, base in bystanders(view, self._figures).items()
            if math.dist(base.at, troop.middle) <= span + base.base.radius + troop.base.radius + self._berth
        }
        enemies = [base for name, base in self._others.items() if view.figures[name].side != side]
        self._enemies = Barriers.of(NO_EDGES, enemies, self._berth)
        self._barriers = Barriers.of(NO_EDGES)
        if not troop.gait.flies:
            walls = Barriers.of(chart.walls[troop.gait.infantry], enemies, self._berth)
            self._barriers = walls.around(np.array([troop.middle]), span)

    @cached_property
    def spent(self) -> Floats:
        """What it costs the middlemost figure to get to each spot."""
        chart, troop, start = self._chart, self._troop, np.array([self._troop.middle])
        lengths = np.sqrt(chart.squares(troop.middle))
        if troop.gait.flies:
            return lengths
        close, shut = np.flatnonzero(lengths <= self._most), np.zeros(len(lengths), dtype=bool)
        shut[close] = self._enemies.room(chart.points[close]) < troop.gait.radius
        first, spent = np.flatnonzero(lengths <= 3 * chart.cell), np.full(len(lengths), np.inf)
        spent[first] = self._costs(start, chart.points[first], troop.gait.radius)[0]
        return chart.spread(troop.gait, spent, self._most, shut)

    def spots(self) -> Spots:
        """The spots within reach where the unit has room."""
        chart, troop = self._chart, self._troop
        spots = np.flatnonzero((self.spent <= self._most) & (chart.room[False] >= troop.gait.radius))
        points, crowd = chart.points[spots], Barriers.of(NO_EDGES, self._others.values())
        free = crowd.room(points) >= troop.radius + troop.girth / 3
        free &= may_land(self._view, troop, points)
        return np.asarray(spots[free & (self._enemies.room(points) >= troop.radius)])

    def ways(self, spot: int, faces: Point | None) -> Iterator[Ways]:
        """Paths to the spot, best first. They end facing the point `faces`, if they have the room."""
        chart, troop = self._chart, self._troop
        way = chart.points[[spot] if troop.gait.flies else chart.way(troop.gait, self.spent, spot)]
        if troop.count == 1:
            if found := self._alone([(x, y) for x, y in way.tolist()], faces):
                yield found
            return
        if found := self._in_ranks(way, faces):
            yield found
        goal = (float(way[-1, 0]), float(way[-1, 1]))
        goal = between(troop.middle, goal, min(self.budget / max(self.spent[spot], 1e-6), 1))
        ends = {n: b.pose.moved_to(shifted(b.at, troop.middle, goal)) for n, b in self._figures.items()}
        if faces:
            yield {name: [Pose(*end.at, bearing(goal, faces))] for name, end in ends.items()}
        yield {name: [end] for name, end in ends.items()}

    def _costs(self, starts: Floats, ends: Floats, radius: float) -> Floats:
        """(start, end): the cost of the straight line; infinite if something is in the way."""
        terrain = self._view.movement_terrain(next(iter(self._figures)))
        wall_cost = self._view.rules.low_obstacle_cost
        costs = np.hypot(*(ends[None] - starts[:, None]).transpose(2, 0, 1))
        if terrain.ground.zones or (wall_cost and not terrain.flies):
            lines = np.repeat(starts, len(ends), axis=0), np.tile(ends, (len(starts), 1))
            crossings = wall_cost * touching(*lines, self._chart.low_walls).sum(axis=1)
            costs = (terrain.ground.prices(*lines) + crossings).reshape(costs.shape)
        barriers = self._barriers.around(np.concatenate([starts, ends]), radius)
        return np.where(barriers.clear(starts, ends, radius), costs, np.inf)

    def _in_ranks(self, way: Floats, faces: Point | None) -> Ways | None:
        """Paths for several figures: straight, or by the doors, the places of the others and the `way`."""
        chart, troop, view = self._chart, self._troop, self._view
        radius, starts = troop.base.radius + 0.01, troop.points
        walked = np.append(0, np.hypot(*np.diff([troop.middle, *way], axis=0).T).cumsum())
        site = np.array([np.interp(self.budget, walked, axis) for axis in np.array([troop.middle, *way]).T])
        slots = berths(view, chart, troop, site, Barriers.of(NO_EDGES, self._others.values()), self._enemies)
        if not len(slots):
            return None
        costs, via = self._costs(starts, slots, radius), np.full((len(starts), len(slots)), -1)
        stops, onward = starts, np.zeros((0, 0), dtype=int)
        if np.isinf(costs[:, : troop.count]).any():
            doors = chart.doorways[np.hypot(*(chart.doorways - troop.middle).T) <= self.budget + troop.girth]
            stops = np.concatenate([starts, way, doors[:12]])
            legs, onward = _shortest(self._costs(stops, stops, radius))
            totals = legs[: len(starts), :, None] + self._costs(stops, slots, radius)[None]
            via = np.where(totals.min(axis=1) < costs - 1e-6, totals.argmin(axis=1), -1)
            costs = np.minimum(totals.min(axis=1), costs)
        # A slot behind a wall is as far from the site as the walk to it.
        apart = np.minimum(self._costs(site[None], slots, 0.01)[0], np.hypot(*(slots - site).T) + 6)
        taken = filled(view, troop, slots, np.where(costs <= self.budget, apart + 0.3 * costs, np.inf))
        if taken is None:
            return None
        ways = {}
        for row, (name, base) in enumerate(self._figures.items()):
            stop, points = row, []
            while via[row, taken[row]] not in (-1, stop):
                stop = onward[stop, via[row, taken[row]]]
                points.append(stops[stop])
            ways[name] = [base.pose.moved_to(point) for point in (*points, slots[taken[row]])]
            end = ways[name][-1].at
            ways[name][-1] = Pose(*end, bearing(end, faces) if faces else bearing(base.at, end))
        return ways

    def _alone(self, way: Sequence[Point], faces: Point | None) -> Ways | None:
        """A lone figure's path, cutting every corner that it can.

        A hull faces the way it goes, if it has the room.
        """
        view, ((name, start),) = self._view, self._figures.items()
        solids, footing = solids_on_the_way(view, name, self._berth), solids_for(view, name, self._berth)
        poses, left = [start.pose], list(way)
        while left:
            here = poses[-1]
            facings = (
                ()
                if start.base.shape == "round"
                else (here.facing, round(bearing(here.at, left[0]) / 90) * 90 % 360)
            )
            legs = (
                (index, Pose(*point, facing))
                for index, point in reversed(list(enumerate(left)))
                for facing in (bearing(here.at, point), *facings)
                if solids.passes(Footprint(start.base, Pose(*here.at, facing)), point)
            )
            if (leg := next(legs, None)) is None:
                break
            poses += [Pose(*here.at, leg[1].facing), leg[1]]
            left = left[leg[0] + 1 :]
        track = view.movement_terrain(name).ground.track(poses)
        if not track.cost:
            return None
        most = min(self.budget / cost_of(view, name, track), 1)
        for share in np.linspace(most, 0, 8, endpoint=False).tolist():
            end = track.at(share)
            ends = [Pose(*end.at, bearing(end.at, faces))] if faces else []
            for last in (*ends, end):
                place = Footprint(start.base, last)
                if footing.fits(place) and not overlapped(place, self._others, 0):
                    passed = [pose for pose, at in zip(track.poses, track.shares, strict=True) if at < share]
                    return {name: list(dict.fromkeys([*passed[1:], end, last]))}
        return None


def _shortest(lengths: Floats) -> tuple[Floats, Spots]:
    """The least cost between each pair of stops, and the first stop of each way."""
    onward = np.tile(np.arange(len(lengths)), (len(lengths), 1))
    for stop in range(len(lengths)):
        through = lengths[:, stop, None] + lengths[stop]
        better = through < lengths - 1e-9
        lengths, onward = np.where(better, through, lengths), np.where(better, onward[:, stop, None], onward)
    return lengths, onward
