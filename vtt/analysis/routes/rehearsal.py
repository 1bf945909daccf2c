"""Fine timing for a way over open ground: thousands of small changes, judged at once on a grid.

The search works from node to node, so it may miss a way that fits into its bounds by a finger's width.
"""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.search import Tries
from vtt.analysis.routes.step_graph import StepGraph
from vtt.analysis.stepwise import Steps
from vtt.geometry.points import Flags, Floats, Indices, Point

_CELLS, _WAYS, _KEPT, _FIRST_DRAWS, _GENERATIONS = 20_000, 160, 20, 4, 11
_BENDS, _MOST_BENDS, _MOST_BOUNDS = 5, 9, 16
# How many places are looked at along each stretch, and in each bound.
_ALONG, _MOMENTS = 14, 12
# A way is taken to be this much dearer, and this much more again where a wall makes the team close in.
_CAUTION, _SQUEEZE = 1.008, 0.4
_BLOCKED, _AWKWARD, _PER_BOUND, _PER_HALT = 0.5, 0.2, 0.002, 0.002


class Rehearsal:
    """Rates ways within a box, for a team whose figures keep those `offsets` from its middle.

    No figure's centre should end a turn on `awkward` ground.
    """

    def __init__(
        self,
        graph: StepGraph,
        danger: DangerEstimate,
        tries: Tries,
        offsets: Floats,
        box: Floats,
        awkward: BaseGeometry,
    ) -> None:
        self._tries, self._pace, self._low = tries, graph.pace, box[0]
        self._reach = graph.pace / graph.ground.rate
        self._cell = math.sqrt(np.prod(box[1] - box[0]) / _CELLS)
        self._shape = tuple(np.ceil((box[1] - box[0]) / self._cell).astype(int).tolist())
        own = np.indices(self._shape).reshape(2, -1).T
        spots = box[0] + (own + 0.5) * self._cell
        self._free = graph.router.inside(spots) & ~graph.router.surely_blocked(spots)
        fire, rates = danger.at(spots), graph.ground.rates(spots)
        # By (figure, cell of the middle): the cell in which the figure stands.
        cells, halfway = (self._cells(spots + share * offsets[:, None]) for share in (1, 0.5))
        room = self._free[cells] & self._free[halfway]
        cells = np.where(room, cells, np.arange(len(spots)))
        self._guns, self._harm = (self._with_margin(part).take(cells, axis=0).max(axis=0) for part in fire)
        self._rates = (rates[cells] * (1 + _SQUEEZE * ~room.all(axis=0))).T.astype(np.float32)
        self._awkward = np.asarray(shapely.intersects_xy(awkward, spots)[cells].any(axis=0))
        self._chance = np.random.default_rng(0)

    def _with_margin(self, values: Floats) -> Floats:
        """The most of the values in each cell and beside it. Without that, the best way is on every brink."""
        grid = np.pad(values.reshape(*self._shape, -1), ((1, 1), (1, 1), (0, 0)), mode="edge")
        sides = (grid[1:-1, 1:-1], grid[:-2, 1:-1], grid[2:, 1:-1], grid[1:-1, :-2], grid[1:-1, 2:])
        return np.asarray(np.maximum.reduce(sides).reshape(values.shape))

    def _cells(self, points: Floats) -> Indices:
        column, row = np.moveaxis((points - self._low) / self._cell, -1, 0).astype(np.intp)
        return np.asarray(
            column.clip(0, self._shape[0] - 1) * self._shape[1] + row.clip(0, self._shape[1] - 1)
        )

    def best(self, start: Point, goal: Point, seeds: Sequence[Sequence[Point]]) -> Steps[list[Point]]:
        """The waypoints of the best way that it can make from the `seeds`, with each halt given twice."""
        chance, stops = self._chance, [_stops(start, seed, goal) for seed in seeds]
        stops = [own for own in [*stops, _stops(start, [], goal)] if len(own) <= _MOST_BENDS + 2]
        count = max(_BENDS + 2, *map(len, stops))
        padded = [_padded(own, count) for own in stops]
        ways, halts = (
            np.array([[at for at, _ in own] for own in padded]),
            np.array([[h for _, h in own] for own in padded]),
        )
        for _ in range(_FIRST_DRAWS):
            yield
            ways, halts = self._fittest(
                ways, halts, self._drawn(start, goal, count), np.zeros((_WAYS, count), dtype=bool)
            )
        for generation in range(_GENERATIONS):
            yield
            parents = chance.integers(len(ways), size=_WAYS)
            stride = self._reach * 0.7 * 0.75**generation * chance.random((_WAYS, 1, 1))
            # A bend drags its neighbours with it, so that the way stays smooth.
            apart = np.abs(np.arange(count) - chance.uniform(0.5, count - 1.5, (_WAYS, 1)))
            pull = (1 - apart / chance.uniform(0.6, count / 1.5, (_WAYS, 1))).clip(0)
            pull[:, [0, -1]] = 0
            moved = ways[parents] + pull[..., None] * stride * chance.normal(size=(_WAYS, 1, 2))
            # Some are also drawn tighter, to win back what the change has cost.
            taut = (moved[:, :-2] + moved[:, 2:]) / 2 - moved[:, 1:-1]
            moved[:, 1:-1] += taut * (chance.random((_WAYS, count - 2, 1)) < 0.15)
            flipped = halts[parents] ^ (chance.random((_WAYS, count)) < 0.04)
            flipped[:, [0, -1]] = False
            ways, halts = self._fittest(ways, halts, moved, flipped)
        points = ways[0].tolist()
        return [
            (x, y) for (x, y), halt in zip(points[1:], halts[0, 1:], strict=True) for _ in range(1 + halt)
        ]

    def _drawn(self, start: Point, goal: Point, count: int) -> Floats:
        """Ways of `count` points that bend at two random places, some near the straight line and some far."""
        chance, ends = self._chance, np.array([start, goal])
        bends = ends[0] + np.sort(chance.random((_WAYS, 2, 1)), axis=1) * (ends[1] - ends[0])
        aside = chance.normal(size=(_WAYS, 1, 2)) + 0.6 * chance.normal(size=(_WAYS, 2, 2))
        bends += aside * chance.uniform(0.03, 0.3, (_WAYS, 1, 1)) * math.dist(start, goal)
        corners = np.concatenate([np.tile(start, (_WAYS, 1, 1)), bends, np.tile(goal, (_WAYS, 1, 1))], axis=1)
        at = np.interp(np.arange(count), np.linspace(0, count - 1, 4).round(), np.arange(4))
        return np.asarray((1 - np.abs(at[:, None] - np.arange(4))).clip(0) @ corners)

    def _fittest(self, ways: Floats, halts: Flags, more: Floats, their_halts: Flags) -> tuple[Floats, Flags]:
        ways, halts = np.concatenate([ways, more]), np.concatenate([halts, their_halts])
        kept = np.argsort(self._prices(ways, halts), kind="stable")[:_KEPT]
        return ways[kept], halts[kept]

    def _prices(self, ways: Floats, halts: Flags) -> Floats:
        """The harm of each way, which is given by (bend, axis), and a little more for its time."""
        count, along = len(ways), np.diff(ways, axis=1)
        shares = (np.arange(_ALONG) + 0.5) / _ALONG
        cells = self._cells(ways[:, :-1, None] + along[:, :, None] * shares[:, None])
        lengths = np.hypot(along[..., 0], along[..., 1]) * (_CAUTION / _ALONG / self._pace)
        # By (way, stretch, step, figure), in bounds. The dearest figure sets the pace.
        costs = self._rates.take(cells, axis=0) * lengths[..., None, None]
        dearest = costs.sum(axis=(1, 2)).argmax(axis=1)
        spent = costs[np.arange(count), :, :, dearest].cumsum(axis=2)
        times, clock = np.zeros((*spent.shape[:2], _ALONG + 1)), np.zeros(count)
        for stretch in range(spent.shape[1]):
            clock = np.where(halts[:, stretch], np.ceil(clock), clock)
            times[:, stretch, 0], times[:, stretch, 1:] = clock, clock[:, None] + spent[:, stretch]
            clock = times[:, stretch, -1]
        bounds = int(min(np.ceil(clock.max()), _MOST_BOUNDS))
        places = ways[:, :-1, None] + along[:, :, None] * np.linspace(0, 1, _ALONG + 1)[:, None]
        # Each way has a span of time of its own, so that one call finds where they all are.
        era = (np.arange(count) * (clock.max() + bounds + 1))[:, None, None]
        moments = (
            np.minimum(np.arange(bounds)[:, None] + np.linspace(0, 1, _MOMENTS), clock[:, None, None]) + era
        )
        axes = (np.interp(moments, (times + era).ravel(), places[..., axis].ravel()) for axis in (0, 1))
        at = self._cells(np.stack(list(axes), axis=-1))
        # T8: a watcher fires at the first moment at which the most of its figures can.
        best = self._guns.take(at, axis=0).argmax(axis=2)
        harms = self._harm[np.take_along_axis(at, best, axis=2), np.arange(best.shape[2])]
        harms *= (np.arange(bounds) < clock[:, None])[..., None]
        blocked = (~self._free[cells]).sum(axis=(1, 2)) + 9 * (clock > _MOST_BOUNDS)
        ends = np.arange(1, bounds + 1)
        ends_turn = ((ends + self._tries.spent) % self._tries.bounds == 0) & (ends < clock[:, None])
        blocked = blocked + _AWKWARD * (self._awkward[at[..., -1]] & ends_turn).sum(axis=1)
        return np.asarray(
            self._taken(harms) + _BLOCKED * blocked + _PER_BOUND * clock + _PER_HALT * halts.sum(axis=1)
        )

    def _taken(self, harms: Floats) -> Floats:
        """The total of harms by (way, bound, watcher), with each watcher held to its tries."""
        tries, total = self._tries, np.zeros(len(harms))
        left = np.tile(tries.first, (len(harms), 1))
        for bound, own in enumerate(harms.transpose(1, 0, 2), tries.spent):
            if bound > 0 and bound % tries.bounds == 0:
                left = np.where(tries.later > 0, tries.later, left)
            total += (own * (left > 0)).sum(axis=1)
            left = left - (own > 0)
        return total


def _stops(start: Point, waypoints: Sequence[Point], goal: Point) -> list[tuple[Point, bool]]:
    """A way's points from start to goal, each with whether it is a halt."""
    between = [(point, len(list(same)) > 1) for point, same in groupby(waypoints)][:-1]
    return [(start, False), *(stop for stop in between if math.dist(stop[0], start) > 0.01), (goal, False)]


def _padded(stops: list[tuple[Point, bool]], count: int) -> list[tuple[Point, bool]]:
    """The stops, with more in the middle of the longest stretches."""
    while len(stops) < count:
        last = max(range(1, len(stops)), key=lambda n: math.dist(stops[n - 1][0], stops[n][0]))
        (x, y), (u, v) = stops[last - 1][0], stops[last][0]
        stops = [*stops[:last], (((x + u) / 2, (y + v) / 2), False), *stops[last:]]
    return stops
