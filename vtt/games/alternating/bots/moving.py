"""Paths that take a unit to a spot, or as near as it gets. It only proposes: the engine judges."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from vtt.engine.movement.paths import bystanders, overlapped, solids_for, solids_on_the_way
from vtt.games.alternating.bots.formation import assign_slots, free_slots, may_land
from vtt.games.alternating.bots.ground.barriers import Barriers
from vtt.games.alternating.bots.ground.spot_grid import SpotGrid, Spots
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.movement.aircraft import within_limits
from vtt.games.alternating.rules.movement.paths import cost_of, planning_clearance
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import NO_EDGES, touching
from vtt.geometry.points import Floats, Point, Pose, bearing, between, shifted

Ways = dict[str, list[Pose]]


class MoveFinder:
    """Finds where a unit can go in one move, and its paths there.

    `budget` is what this move pays for. It looks `beyond` that, for a sprint that may follow.
    """

    def __init__(
        self, view: Battle, grid: SpotGrid, unit: UnitSummary, budget: float, beyond: float = 0
    ) -> None:
        self._view, self._grid, self._unit, self.budget = view, grid, unit, budget
        # A move that is shorter than the grid's cells goes part of the way to a spot.
        self._figures, self._most = view.standing[unit.id], max(budget + beyond, 1.5 * grid.cell)
        self._clearance, side = planning_clearance(view), view.units[unit.id].side
        span = self._most + float(np.hypot(*(unit.points - unit.middle).T).max()) + unit.spread + 3
        self._others = {
            name: base
            for name, base in bystanders(view, self._figures).items()
            if math.dist(base.at, unit.middle) <= span + base.base.radius + unit.base.radius + self._clearance
        }
        enemies = [base for name, base in self._others.items() if view.figures[name].side != side]
        self._enemies = Barriers.of(NO_EDGES, enemies, self._clearance)
        self._barriers = Barriers.of(NO_EDGES)
        if not unit.mobility.flies:
            walls = Barriers.of(grid.walls[unit.mobility.infantry], enemies, self._clearance)
            self._barriers = walls.around(np.array([unit.middle]), span)

    @cached_property
    def spent(self) -> Floats:
        """What it costs the middlemost figure to get to each spot."""
        grid, unit, start = self._grid, self._unit, np.array([self._unit.middle])
        lengths = np.sqrt(grid.squares(unit.middle))
        if unit.mobility.flies:
            return lengths
        close, shut = np.flatnonzero(lengths <= self._most), np.zeros(len(lengths), dtype=bool)
        shut[close] = self._enemies.room(grid.points[close]) < unit.mobility.radius
        first, spent = np.flatnonzero(lengths <= 3 * grid.cell), np.full(len(lengths), np.inf)
        spent[first] = self._costs(start, grid.points[first], unit.mobility.radius)[0]
        return grid.walk_costs(unit.mobility, spent, self._most, shut)

    def spots(self) -> Spots:
        """The spots within reach where the unit has room."""
        grid, unit = self._grid, self._unit
        spots = np.flatnonzero((self.spent <= self._most) & (grid.room[False] >= unit.mobility.radius))
        points, crowd = grid.points[spots], Barriers.of(NO_EDGES, self._others.values())
        free = crowd.room(points) >= unit.radius + unit.spread / 3
        free &= may_land(self._view, unit, points) & within_limits(self._view, unit.id, points)
        return np.asarray(spots[free & (self._enemies.room(points) >= unit.radius)])

    def ways(self, spot: int, faces: Point | None) -> Iterator[Ways]:
        """Paths to the spot, best first. They end facing the point `faces`, if they have the room."""
        grid, unit = self._grid, self._unit
        way = grid.points[[spot] if unit.mobility.flies else grid.way(unit.mobility, self.spent, spot)]
        if unit.count == 1:
            if found := self._alone([(x, y) for x, y in way.tolist()], faces):
                yield found
            return
        if found := self._in_ranks(way, faces):
            yield found
        goal = (float(way[-1, 0]), float(way[-1, 1]))
        goal = between(unit.middle, goal, min(self.budget / max(self.spent[spot], 1e-6), 1))
        ends = {n: b.pose.moved_to(shifted(b.at, unit.middle, goal)) for n, b in self._figures.items()}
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
            crossings = wall_cost * touching(*lines, self._grid.low_walls).sum(axis=1)
            costs = (terrain.ground.prices(*lines) + crossings).reshape(costs.shape)
        barriers = self._barriers.around(np.concatenate([starts, ends]), radius)
        return np.where(barriers.clear(starts, ends, radius), costs, np.inf)

    def _in_ranks(self, way: Floats, faces: Point | None) -> Ways | None:
        """Paths for several figures: straight, or by the doors, the places of the others and the `way`."""
        grid, unit, view = self._grid, self._unit, self._view
        radius, starts = unit.base.radius + 0.01, unit.points
        walked = np.append(0, np.hypot(*np.diff([unit.middle, *way], axis=0).T).cumsum())
        site = np.array([np.interp(self.budget, walked, axis) for axis in np.array([unit.middle, *way]).T])
        slots = free_slots(
            view, grid, unit, site, Barriers.of(NO_EDGES, self._others.values()), self._enemies
        )
        if not len(slots):
            return None
        costs, via = self._costs(starts, slots, radius), np.full((len(starts), len(slots)), -1)
        stops, onward = starts, np.zeros((0, 0), dtype=int)
        if np.isinf(costs[:, : unit.count]).any():
            doors = grid.doorways[np.hypot(*(grid.doorways - unit.middle).T) <= self.budget + unit.spread]
            stops = np.concatenate([starts, way, doors[:12]])
            legs, onward = _shortest(self._costs(stops, stops, radius))
            totals = legs[: len(starts), :, None] + self._costs(stops, slots, radius)[None]
            via = np.where(totals.min(axis=1) < costs - 1e-6, totals.argmin(axis=1), -1)
            costs = np.minimum(totals.min(axis=1), costs)
        # A slot behind a wall is as far from the site as the walk to it.
        apart = np.minimum(self._costs(site[None], slots, 0.01)[0], np.hypot(*(slots - site).T) + 6)
        taken = assign_slots(view, unit, slots, np.where(costs <= self.budget, apart + 0.3 * costs, np.inf))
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
        solids, footing = (
            solids_on_the_way(view, name, self._clearance),
            solids_for(view, name, self._clearance),
        )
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
