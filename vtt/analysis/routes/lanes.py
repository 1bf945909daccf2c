"""The least dangerous lane across a table, and a team filing along it. It only proposes."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from vtt.analysis.formation import MoveSegment, Poses
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.movement.paths import poses_of
from vtt.geometry.bases import Footprint
from vtt.geometry.lattice import Lattice, cheapest_path
from vtt.geometry.packing import pack
from vtt.geometry.points import Flags, Floats, Point, Pose

# Beside a watcher's harm: what a bound out of sight costs, and what a brush with watched ground does.
_TIME, _GRAZE = 0.0005, 0.15
_SAMPLES = 12
_MOST_BENDS = 36


class Passage(NamedTuple):
    """A way through an obstacle that is an action of its own, and takes so many `bounds`."""

    near: Point
    far: Point
    bounds: float


class Lane(NamedTuple):
    """A route for one figure, as `walks`. Between each two comes the passage of that number."""

    walks: list[list[Point]]
    passages: list[int]
    # A way that is chosen for its timing has no short cuts.
    timed: bool = False


class LaneFinder:
    """Finds the least dangerous lanes for the team of `finder`. It caches, so keep it.

    The team pays `pace` for the ground of one bound.
    """

    def __init__(
        self,
        finder: Pathfinder,
        danger: DangerEstimate,
        pace: float,
        passages: Sequence[Passage],
        spots: Sequence[Point],
    ) -> None:
        self._finder, self._danger, self._pace, self._passages = finder, danger, pace, passages
        widest = max(finder.figures, key=lambda name: finder.figures[name].base.radius)
        self._router, self._ground = finder.router(widest), finder.position.movement_terrain(widest).ground
        table = finder.position.setup.table
        ends = [end for passage in passages for end in passage[:2]]
        self._lattice = Lattice(self._router, (table.width, table.height), [*ends, *spots])
        nodes, (first, second) = self._lattice.nodes, self._lattice.steps
        harms, rates = danger.at(nodes), self._ground.rates(nodes)
        total = harms.sum(axis=0)
        bounds = np.hypot(*(nodes[first] - nodes[second]).T) * (rates[first] + rates[second]) / 2 / pace
        along = bounds * (total[first] + total[second]) / 2
        unseen = np.flatnonzero(total[first] + total[second] == 0)
        along[unseen] += _GRAZE * danger.grazes(nodes[first[unseen]], nodes[second[unseen]])
        # Fire comes by the bound, so the first step into a field costs as much as most of a bound in it.
        rise = harms[:, second] - harms[:, first]
        near = 2 * np.arange(len(passages))
        # The walk up to a passage wastes part of a bound.
        self._bounds = np.concatenate([[passage.bounds + 1 for passage in passages], bounds, bounds])
        tolls = self._tolls(nodes[near], nodes[near + 1])
        self._tails = np.concatenate([near, first, second])
        self._heads = np.concatenate([near + 1, second, first])
        self._costs = np.concatenate([tolls, along + rise.clip(0).sum(0), along - rise.clip(None, 0).sum(0)])

    def _tolls(self, nears: Floats, fars: Floats) -> Floats:
        """The harm of each passage. T8: it is judged where it lands, and a team crowds about both ends."""
        ahead, count = fars - nears, len(self._finder.figures)
        crowd = [(0, 0), *((depth, side) for depth in (0, 1) for side in (-1, 1) if count > 1 + depth * 2)]
        aside, tolls = ahead[:, ::-1] * (1, -1), np.zeros(len(nears))
        # The walk on from there starts a new bound, in sight if the landing is.
        for ends, way, weight in ((fars, 1, 1.5), (nears, -1, 0.5)):
            spots = np.concatenate([ends + way * depth * ahead + side * aside for depth, side in crowd])
            harms = self._danger.at(spots)
            harms = harms.reshape(len(harms), len(crowd), len(ends))
            tolls += weight * harms.max(axis=1).sum(axis=0)
        return tolls

    def lane(self, start: Point, goal: Point, closed: Collection[int] = (), haste: float = 0) -> Lane | None:
        """The cheapest lane that uses no `closed` passage. With `haste`, each bound costs that much more."""
        nodes, costs = self._lattice.nodes, self._costs + self._bounds * (_TIME + haste)
        costs[list(closed)] = math.inf
        start, goal = (self._free_spot(point) for point in (start, goal))
        first, last = self._lattice.around(start), self._lattice.around(goal)
        ways_in = self._prices(np.tile(start, (len(first), 1)), nodes[first])
        ways_out = self._prices(nodes[last], np.tile(goal, (len(last), 1)))
        way = cheapest_path(
            self._tails,
            self._heads,
            costs,
            dict(zip(first.tolist(), ways_in.tolist(), strict=True)),
            dict(zip(last.tolist(), ways_out.tolist(), strict=True)),
        )
        if way is None:
            return None
        lane = Lane([[start]], [])
        for before, node in pairwise([-1, *way]):
            if node == before + 1 and node % 2 and node < 2 * len(self._passages):
                lane.passages.append(node // 2)
                lane.walks.append([])
            lane.walks[-1].append((float(nodes[node, 0]), float(nodes[node, 1])))
        lane.walks[-1].append(goal)
        return lane._replace(walks=[self._taut(walk) for walk in lane.walks])

    def huddle(self, wishes: Mapping[str, Pose], hub: Point) -> dict[str, Pose] | None:
        """Places on the side of any wall that `hub` is on, and out of sight if it is."""
        finder, link = self._finder, self._finder.position.setup.rules.coherency
        wanted = {name: Footprint(finder.figures[name].base, pose) for name, pose in wishes.items()}
        search = link + max(math.dist(hub, wish.at) + 5 * wish.base.radius for wish in wanted.values())

        def fits(name: str, spot: Footprint) -> bool:
            return finder.stands(name, spot) and not finder.solids(name).hit(Footprint.point(hub), spot.at)

        def unseen(_name: str, centres: Floats) -> Flags:
            return self._danger.safe(centres)

        def hides(name: str, spot: Footprint) -> bool:
            return not self._danger.grazes(np.array([hub]), np.array([spot.at]))[0] and fits(name, spot)

        places = None
        if self._danger.safe(np.array([hub]))[0]:
            places = pack(wanted, hides, search=search, link=link, gap=finder.gap, hopeful=unseen)
        places = places or pack(wanted, fits, search=search, link=link, gap=finder.gap)
        return poses_of(places) if places else None

    def walk(self, starts: Poses, lane: Sequence[Point], ends: Poses) -> MoveSegment | None:
        """A walk in which each figure joins and leaves the lane where is best.

        T2: friends are no obstacle.
        """
        line = shapely.LineString([lane[0], *lane]).segmentize(3 * self._lattice.cell)
        knots, names = shapely.get_coordinates(line)[1:], list(starts)
        count, bends = len(knots), {*lane}
        tails, heads = (np.array([poses[name].at for name in names]) for poses in (starts, ends))
        every = np.tile(knots, (len(names), 1))
        prices = self._prices(
            np.concatenate([tails.repeat(count, 0), every, tails, knots[:-1]]),
            np.concatenate([every, heads.repeat(count, 0), heads, knots[1:]]),
        )
        joins, leaves, direct, steps = np.split(prices, np.cumsum([len(every), len(every), len(names)]))
        spent = np.concatenate([[0], np.minimum(steps, 1e6).cumsum()])
        paths = {}
        for row, name in enumerate(names):
            own = slice(row * count, (row + 1) * count)
            totals = (joins[own] - spent)[:, None] + leaves[own] + spent
            totals[np.tril_indices(count, -1)] = math.inf
            on, off = divmod(int(totals.argmin()), count)
            if not math.isfinite(totals.min()):
                on, off = 0, count - 1
            points = [(x, y) for x, y in knots[on : off + 1].tolist()]
            points = [point for point in points if point in bends or point in (points[0], points[-1])]
            straight = direct[row] < totals.min() + 1e-9
            path = self._through(name, starts[name], [*([] if straight else points), ends[name].at])
            if path is None:
                return None
            paths[name] = path
        return MoveSegment(paths)

    def walk_in_file(self, starts: Poses, lane: Sequence[Point], ends: Poses) -> MoveSegment | None:
        """A walk in which each figure goes by every bend of the lane."""
        paths = {n: self._through(n, start, [*lane[1:-1], ends[n].at]) for n, start in starts.items()}
        found = {name: path for name, path in paths.items() if path is not None}
        return MoveSegment(found) if len(found) == len(paths) else None

    def _through(self, figure: str, start: Pose, points: Sequence[Point]) -> list[Pose] | None:
        """The figure's path by those points, less any but the last that it cannot reach."""
        base, poses = self._finder.figures[figure].base, [start]
        for point in (point for point in points if point != poses[-1].at):
            here = Footprint(base, poses[-1])
            if base.shape == "round" and self._finder.solids(figure).passes(here, point):
                poses.append(poses[-1].moved_to(point))
            elif (path := self._finder.path(figure, poses[-1], point)) is not None:
                poses += path
            elif point == points[-1]:
                return None
        return poses[1:]

    def _free_spot(self, point: Point) -> Point:
        """The point, or the nearest one at which the base fits."""
        spot = np.array([point])
        free = self._router.inside(spot)[0] and self._router.clear(spot, spot)[0]
        return point if free else self._router.nearest_free(point)

    def _taut(self, walk: Sequence[Point]) -> list[Point]:
        """The walk with every bend left out that saves nothing."""
        line = shapely.LineString([walk[0], *walk]).simplify(1e-6, preserve_topology=False)
        points = shapely.get_coordinates(line)
        first, second = np.triu_indices(len(points), 1)
        first, second = (ends[second - first <= _MOST_BENDS] for ends in (first, second))
        prices = self._prices(points[first], points[second]) + _TIME / 50
        prices[second == first + 1] = np.minimum(prices[second == first + 1], 1e6)
        kept = cheapest_path(first, second, prices, {0: 0.0}, {len(points) - 1: 0.0}) or []
        return [(x, y) for x, y in points[kept].tolist()]

    def _prices(self, starts: Floats, ends: Floats) -> Floats:
        """The cost in harm and time of each straight line; infinite where the base cannot go."""
        prices = np.full(len(starts), math.inf)
        clear = np.flatnonzero(self._router.clear(starts, ends))
        starts, ends = starts[clear], ends[clear]
        bounds = self._ground.prices(starts, ends) / self._pace
        prices[clear] = bounds * _TIME
        seen = self._danger.grazes(starts, ends)
        if seen.any():
            shares = np.linspace(0, 1, _SAMPLES)[:, None]
            samples = starts[seen, None] + (ends - starts)[seen, None] * shares
            harms = self._danger.at(samples.reshape(-1, 2)).reshape(-1, len(samples), _SAMPLES)
            along, rise = harms.sum(0).mean(1) * bounds[seen], np.diff(harms).clip(0).sum(axis=(0, 2))
            prices[clear[seen]] += along + rise + _GRAZE * (harms.sum(axis=(0, 2)) == 0)
        return prices
