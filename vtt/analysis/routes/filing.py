"""A team that files along a lane, and huddles where it halts. It only proposes."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
import shapely

from vtt.analysis.formation import MoveSegment, Poses, poses_after
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.halts import halt_on, tracks_of
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.movement.paths import poses_of
from vtt.geometry.bases import Footprint
from vtt.geometry.packing import pack
from vtt.geometry.points import Flags, Floats, Point, Pose, centre

# In bounds: what it is worth to a figure to keep out of a field that the lane keeps out of.
_IN_SIGHT = 5
# Of a bound: a lane that runs only this far into one was not meant to.
_OVERSHOOT = 0.25


class Filing:
    """Plans the moves of the team of `finder` along lanes. It pays `pace` for the ground of one bound."""

    def __init__(self, finder: Pathfinder, danger: DangerEstimate, pace: float) -> None:
        self._finder, self._danger, self._pace = finder, danger, pace
        widest = max(finder.figures, key=lambda name: finder.figures[name].base.radius)
        self._router, self._ground = finder.router(widest), finder.position.movement_terrain(widest).ground
        self.radius = finder.figures[widest].base.radius

    @property
    def spread(self) -> float:
        """About how far from its middle a figure of a huddle stands."""
        count = len(self._finder.figures)
        return 1.1 * self.radius * math.sqrt(count) if count > 1 else 0

    def reaches(self, start: Point, end: Point) -> bool:
        """Whether its widest figure can go straight from one point to the other."""
        return bool(self._router.clear(np.array([start]), np.array([end]))[0])

    def closed_up(self, poses: Poses) -> dict[str, Point]:
        """Each figure's offset from the middle, once the team has closed up and kept its shape."""
        middle = centre(pose.at for pose in poses.values())
        nearest = min((math.dist(a.at, b.at) for a, b in combinations(poses.values(), 2)), default=1)
        width = max(math.dist(middle, pose.at) for pose in poses.values())
        scale = min(2.36 * self.radius / nearest, 1.2 * self.spread / (width or 1), 1)
        return {name: (scale * (x - middle[0]), scale * (y - middle[1])) for name, (x, y, _) in poses.items()}

    def abreast(
        self, starts: Poses, lane: Sequence[Point], offsets: Mapping[str, Point], ends: Poses
    ) -> MoveSegment | None:
        """A walk in which each figure keeps its offset from the lane's bends, where a wall lets it."""
        paths = {}
        for name, start in starts.items():
            own = np.array([start.at, *lane[1:-1], ends[name].at])
            way = own + np.array(offsets[name]) * (np.arange(len(own)) % (len(own) - 1) > 0)[:, None]
            # It takes to the lane where a wall is between that and its place, or between two of its places.
            way = np.where((self._router.inside(way) & self._router.clear(own, way))[:, None], way, own)
            for _ in range(2):
                blocked = ~self._router.clear(way[:-1], way[1:])
                way = np.where((np.append(blocked, False) | np.append(False, blocked))[:, None], own, way)
            path = self._through(name, start, [(x, y) for x, y in way[1:].tolist()])
            if path is None:
                return None
            paths[name] = path
        return MoveSegment(paths)

    def huddle(
        self, wishes: Mapping[str, Pose], hub: Point, drift: float = math.inf
    ) -> dict[str, Pose] | None:
        """Places on the `hub`'s side of any wall; and out of sight if it is, unless they then `drift` off."""
        finder, link = self._finder, self._finder.position.setup.rules.coherency
        order = sorted(wishes, key=lambda name: math.dist(wishes[name].at, hub))
        wanted = {name: Footprint(finder.figures[name].base, wishes[name]) for name in order}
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
        if places and math.dist(centre(place.at for place in places.values()), hub) > drift:
            places = None
        places = places or pack(wanted, fits, search=search, link=link, gap=finder.gap)
        return poses_of(places) if places else None

    def walk(self, starts: Poses, lane: Sequence[Point], ends: Poses) -> MoveSegment | None:
        """A walk in which each figure joins the lane near its start, and leaves it near its end.

        T2: friends are no obstacle.
        """
        line = shapely.LineString([lane[0], *lane]).segmentize(2.5 * self.radius)
        knots, names = shapely.get_coordinates(line)[1:], list(starts)
        count, bends = len(knots), {*lane[1:-1]}
        tails, heads = (np.array([poses[name].at for name in names]) for poses in (starts, ends))
        every = np.tile(knots, (len(names), 1))
        prices = self._prices(
            np.concatenate([tails.repeat(count, 0), every, tails, knots[:-1]]),
            np.concatenate([every, heads.repeat(count, 0), heads, knots[1:]]),
        )
        joins, leaves, direct, steps = np.split(prices, np.cumsum([len(every), len(every), len(names)]))
        spent = np.concatenate([[0], np.minimum(steps, 1e3).cumsum()])
        # No figure cuts a bend of the lane, unless that is within the huddle.
        bent = np.array([(x, y) in bends for x, y in knots.tolist()])
        kept = np.flatnonzero(bent & (np.hypot(*(knots[:, None] - knots[[0, -1]]).T).min(0) > self.spread))
        paths = {}
        for row, name in enumerate(names):
            own = slice(row * count, (row + 1) * count)
            totals = (joins[own] - spent)[:, None] + leaves[own] + spent
            totals[np.tril_indices(count, -1)] = math.inf
            if len(kept):
                totals[kept[0] + 1 :] = totals[:, : kept[-1]] = math.inf
            on, off = divmod(int(totals.argmin()), count)
            if not math.isfinite(totals.min()):
                on, off = 0, count - 1
            points = [(x, y) for x, y in knots[on : off + 1].tolist()]
            points = [point for point in points if point in bends or point in (points[0], points[-1])]
            straight = not len(kept) and direct[row] < totals.min() + 1e-9
            path = self._through(name, starts[name], [*([] if straight else points), ends[name].at])
            if path is None:
                return None
            paths[name] = path
        return MoveSegment(paths)

    def trimmed(
        self, starts: Poses, lane: Sequence[Point], walk: MoveSegment, most: float | None
    ) -> MoveSegment:
        """The walk, cut by at `most` so much if it would run a little way into one more bound under fire."""
        tracks = tracks_of(self._finder.position, starts, walk.paths)
        dearest = max(tracks.values(), key=lambda track: track.cost)
        budget = (math.ceil(dearest.cost / self._pace) - 1) * self._pace
        planned = self._ground.track([Pose(*at, 0) for at in lane]).cost
        rest = np.array(
            [track.at(share).at for track in tracks.values() for share in (budget / (dearest.cost or 1), 1)]
        )
        if budget <= 0 or planned > budget + _OVERSHOOT * self._pace or self._danger.safe(rest).all():
            return walk
        budgets = dict.fromkeys(starts, budget)
        halt = halt_on(self._finder, starts, walk, budgets, lambda _, track: track.cost, self._danger)
        end = centre(pose.at for pose in poses_after(starts, [halt.part]).values()) if halt else None
        return halt.part if halt and end and math.dist(end, lane[-1]) <= (most or math.inf) else walk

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

    def _prices(self, starts: Floats, ends: Floats) -> Floats:
        """The cost of each straight line, which is more for each field that it crosses."""
        prices = np.full(len(starts), math.inf)
        clear = np.flatnonzero(self._router.clear(starts, ends))
        starts, ends = starts[clear], ends[clear]
        bounds = self._ground.prices(starts, ends) / self._pace
        prices[clear] = bounds * (1 + _IN_SIGHT * self._danger.crossed(starts, ends).sum(axis=1))
        return prices
