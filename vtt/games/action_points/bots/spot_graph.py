"""The table as spots for bases to stand on: along walls, at openings, and on a grid between them."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely

from vtt.games.action_points.rules.d10 import d10_test
from vtt.games.action_points.rules.forces import Mobility
from vtt.games.action_points.rules.movement.gates import Gate, gates_of
from vtt.games.action_points.rules.position import SkirmishSetup
from vtt.games.action_points.rules.settings import Rules, Speeds
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.edges import edges_of, unit_vectors
from vtt.geometry.points import Floats, Indices, Point, Pose
from vtt.geometry.routes import Router
from vtt.geometry.shortest_paths import least_costs

_MOST_SPOTS = 2500
# In spacings: far enough for a section to line a wall on both sides of a spot.
_LINK = 3.1
_FIRST_STEPS = 10
_BATCH = 2000


@dataclass(frozen=True, eq=False)
class Walk:
    """The walks from one place: the PA to each spot, and the spot `before` it, or itself for a first step."""

    costs: Floats
    before: Indices

    def way_to(self, spot: int) -> list[int]:
        way = [spot]
        while self.before[way[-1]] != way[-1]:
            way.append(int(self.before[way[-1]]))
        return way[::-1]

    def total(self, steps: Floats) -> Floats:
        """For each spot, the sum along its way of `steps`: a value for the step that leads to each spot."""
        first = self.before == np.arange(len(self.before))
        before, sums = self.before, np.where(first, 0, steps)
        while not first[before].all():
            before, sums = before[before], sums + sums[before]
        total: Floats = sums + steps[before]
        return total

    def worst(self, dangers: Floats) -> Floats:
        """(danger, spot): the most of each that is met on the way there."""
        before = self.before
        while not np.array_equal(earlier := before[before], before):
            dangers, before = np.maximum(dangers, dangers[:, before]), earlier
        return dangers


class SpotGraph:
    """Spots for round bases of `radius`, and the walks and crossings between them.

    Bases can stand on every spot at once if `spacing` allows it. Row n of `links` is spot n, then those in a
    straight walk of it, nearest first; n again pads it. `beyond` is the spot across a gate, or n.
    """

    def __init__(
        self,
        setup: SkirmishSetup,
        mobility: Mobility,
        speeds: Speeds,
        radius: float,
        spacing: float,
        easy: frozenset[str],
    ) -> None:
        self.setup, self.radius, self.movement_terrain = setup, radius, setup.terrain_at(speeds, easy)
        table = setup.table
        self.spacing = max(spacing, math.sqrt(table.width * table.height / _MOST_SPOTS / 0.866))
        router = Router(
            self.movement_terrain.solids,
            self.movement_terrain.ground,
            radius,
            (0, 0),
            2 * (table.width + table.height),
        )
        self.gates: dict[int, Gate] = {}
        self._lay_spots(router, mobility)
        self._link(router)
        self.gaps = lru_cache(maxsize=64)(self._gaps)
        self.walk = lru_cache(maxsize=1024)(self._walk)
        self.towards = lru_cache(maxsize=256)(self._towards)
        self.nearest = lru_cache(maxsize=4096)(self._nearest)
        self.crossing_costs_under = lru_cache(maxsize=16)(self._crossing_costs)

    def at(self, spot: int) -> Point:
        return (float(self.spots[spot, 0]), float(self.spots[spot, 1]))

    def probe(self, at: Point) -> Footprint:
        return Footprint(Base.round(2 * self.radius), Pose(*at))

    def _gaps(self, point: Point) -> Floats:
        """The distance from the point to each spot."""
        return np.hypot(self.spots[:, 0] - point[0], self.spots[:, 1] - point[1])

    @cached_property
    def crossing_costs(self) -> Floats:
        return self._crossing_costs(self.setup.rules)

    def _crossing_costs(self, rules: Rules) -> Floats:
        """The PA to cross from each spot. A climb is priced for the tries that a trained team needs."""
        crossing_costs = np.full(len(self.spots), np.inf)
        climbs = max(d10_test(rules, rules.experience.trained, {}).chance, 0.1)
        for spot, gate in self.gates.items():
            tries = 1 / climbs if gate.is_climbed else 1
            crossing_costs[spot] = round(gate.cost(rules) * tries)
        return crossing_costs

    def _nearest(self, point: Point) -> int:
        return int(self.gaps(point).argmin())

    def _walk(self, start: Point, radius: float) -> Walk:
        return self._walk_on(self._first_steps(start, radius))

    def _first_steps(self, start: Point, radius: float) -> Floats:
        """The PA from `start` straight to each of the spots beside it."""
        gaps, costs = self.gaps(start), np.full(len(self.spots), np.inf)
        if gaps.min() < 1e-6:
            costs[gaps.argmin()] = 0
        else:
            base = Footprint(Base.round(2 * min(radius, self.radius)), Pose(*start))
            close = np.argsort(gaps, kind="stable")[:_FIRST_STEPS].tolist()
            close = [spot for spot in close if self.movement_terrain.solids.passes(base, self.at(spot))]
            costs[close] = self._prices(np.tile(start, (len(close), 1)), self.spots[close])
        return costs

    def _walk_on(self, costs: Floats) -> Walk:
        spread = _spread(costs, self.links, self.prices)
        ranks = np.arange(len(costs))
        steps = (spread[self.links] + self.prices).argmin(axis=1)
        return Walk(spread, np.where(spread < costs, self.links[ranks, steps], ranks))

    def _towards(self, goal: Point, reach: float) -> Floats:
        """The PA from each spot to within `reach` of `goal`, crossings included."""
        gaps = self.gaps(goal)
        costs = np.where(gaps <= max(reach, gaps.min()), 0, np.inf)
        # The move up to a gate seldom uses the whole of its last PA.
        crossing_costs = self.crossing_costs + 0.5
        return _spread(
            costs, np.column_stack([self.links, self.beyond]), np.column_stack([self.prices, crossing_costs])
        )

    def _lay_spots(self, router: Router, mobility: Mobility) -> None:
        """Sets `spots`, `gates` and `beyond`: spots at gates come first, then corners, then the grid."""
        table = self.setup.table
        gates = [gate for piece in table.pieces for gate in gates_of(piece) if gate.admits(mobility)]
        gates.sort(key=lambda gate: gate.opening is None)
        pairs = [self._spots_across(gate) for gate in gates]
        owners = [gate for gate, pair in zip(gates, pairs, strict=True) for _ in pair]
        rows = np.arange(1.02 * self.radius, table.height, self.spacing * 0.866)
        columns = np.arange(1.02 * self.radius, table.width, self.spacing)
        grid = [(x + self.spacing / 2 * (row % 2), y) for row, y in enumerate(rows) for x in columns]
        wanted = np.concatenate([*pairs, router.corners[0], np.reshape(grid, (-1, 2))])
        kept = router.inside(wanted)
        kept[kept] = router.clear(wanted[kept], wanted[kept])
        points = np.asarray(shapely.points(wanted))
        first, second = shapely.STRtree(points).query(points, "dwithin", self.spacing * 0.92).tolist()
        for earlier, later in zip(first, second, strict=True):
            across = later < len(owners) and later == earlier ^ 1
            if earlier < later and kept[earlier] and not across:
                kept[later] = False
        # With no room anywhere, one spot keeps the sums defined, and the engine refuses every move.
        self.spots: Floats = wanted[kept] if kept.any() else np.array([[table.width / 2, table.height / 2]])
        ranks = np.cumsum(kept) - 1
        self.beyond: Indices = np.arange(len(self.spots))
        for index, gate in enumerate(owners):
            if kept[index] and kept[index ^ 1]:
                self.gates[int(ranks[index])], self.beyond[ranks[index]] = gate, ranks[index ^ 1]

    def _spots_across(self, gate: Gate) -> Floats:
        """Spots in contact with the gate, each followed by the one that faces it."""
        clearance = self.radius + min(self.setup.rules.contact / 2, self.radius / 8)
        pairs = [np.zeros((0, 2))]
        for start, end in edges_of(gate.shape):
            count = 1 if gate.opening else max(int(math.dist(start, end) / self.spacing), 1)
            feet = start + np.outer((np.arange(count) + 0.5) / count, end - start)
            aside = unit_vectors(end - start)[::-1] * (clearance, -clearance)
            pairs.append(np.stack([feet + aside, feet - aside], axis=1).reshape(-1, 2))
        return np.concatenate(pairs)

    def _link(self, router: Router) -> None:
        """Sets `links`, and their `prices` in PA."""
        points, count = np.asarray(shapely.points(self.spots)), len(self.spots)
        first, second = shapely.STRtree(points).query(points, "dwithin", _LINK * self.spacing)
        first, second = first[first < second], second[first < second]
        clear = router.clear(self.spots[first], self.spots[second])
        first, second = first[clear], second[clear]
        prices = np.tile(self._prices(self.spots[first], self.spots[second]), 2)
        tails, heads = np.concatenate([first, second]), np.concatenate([second, first])
        lengths = np.hypot(*(self.spots[tails] - self.spots[heads]).T)
        order = np.lexsort((heads, lengths.round(6), tails))
        tails = tails[order]
        columns = 1 + np.arange(len(tails)) - np.searchsorted(tails, tails)
        self.links: Indices = np.repeat(np.arange(count)[:, None], 1 + columns.max(initial=0), axis=1)
        self.prices: Floats = np.full(self.links.shape, np.inf)
        self.links[tails, columns], self.prices[tails, columns] = heads[order], prices[order]

    def _prices(self, starts: Floats, ends: Floats) -> Floats:
        """The PA of each straight walk, worked out exactly only where a few samples show mixed ground."""
        ground = self.movement_terrain.ground
        rates = ground.rates(starts + np.linspace(0, 1, 4)[:, None, None] * (ends - starts))
        prices: Floats = rates[0] * np.hypot(*(ends - starts).T)
        mixed = np.flatnonzero((rates != rates[0]).any(axis=0))
        for batch in np.split(mixed, range(_BATCH, len(mixed), _BATCH)):
            prices[batch] = ground.prices(starts[batch], ends[batch])
        return prices


def _spread(costs: Floats, links: Indices, prices: Floats) -> Floats:
    """The cheapest way to every spot, from those that have a cost already."""
    return least_costs(costs, lambda spots: (links[spots], prices[spots]), keep_tiny_savings=True)
