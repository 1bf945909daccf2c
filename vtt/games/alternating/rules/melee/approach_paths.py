"""A28, A29: the engine's own paths for a charge, a pile-in or a consolidation. It only proposes."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.movement.coherency import coherency_shortfall
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.movement.paths import bystanders, figures_of, overlapped
from vtt.games.alternating.rules.melee.shortest_paths import follow_leader, shortest_charges
from vtt.games.alternating.rules.movement.paths import cost_of
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.groups import linked
from vtt.geometry.bases import Footprint, distance, nearest_points, within
from vtt.geometry.points import Floats, Pose, bearing

Ways = dict[str, list[Pose]]
Places = Mapping[str, Footprint]

# In inches. A base stops this short of touching, and is as good as in contact within `CONTACT`.
_STANDOFF, CONTACT = 0.03, 0.1
_NEAREST_MARKS, _RINGS, _BEARINGS = 8, 10, 36
_STRAIGHT_TRIES, _TRIES, _LEADS = 3, 30, 6
# How much nearer a place must be to the enemy to be worth another inch of walking.
_WALK_PENALTY = 0.06


def approaches(
    position: Battle, unit: str, targets: Sequence[str], budget: float, *, homing: bool
) -> Iterator[Ways]:
    """Paths towards the targets, boldest first.

    With `homing`, each figure ends nearer to its nearest enemy.
    """
    approach = _Approach(position, unit, targets, budget, homing)
    order = sorted(approach.figures, key=approach.gap)
    yield approach.ways(order, budget)
    if homing:
        yield approach.shuffle(order, budget)
        return
    # The first figure may have run too far ahead for the last to follow, or have had no inch to spare.
    leads = ((lead, path) for lead in order for path in shortest_charges(position, lead, targets, budget))
    for lead, path in islice(leads, _LEADS):
        yield approach.ways([name for name in order if name != lead], budget, {lead: path})
        yield {name: _alongside(approach.figures, name, lead, path) for name in order}
        yield follow_leader(position, lead, path, targets, budget)


def _alongside(figures: Places, name: str, lead: str, path: list[Pose]) -> list[Pose]:
    """The leader's path, for a figure that keeps its place in the ranks."""
    own, (x, y) = figures[name].pose, figures[lead].at
    shifted = [own.moved_to((own.at[0] + pose.at[0] - x, own.at[1] + pose.at[1] - y)) for pose in path]
    return path if name == lead else shifted


class _Approach:
    """Finds places near the targets for a unit's figures, and paths to them."""

    def __init__(
        self, position: Battle, unit: str, targets: Sequence[str], budget: float, homing: bool
    ) -> None:
        self._position, self._homing = position, homing
        self._finder = Pathfinder(position, unit, budget)
        self.figures = self._finder.figures
        enemies = figures_of(position, targets)
        # T13: each figure makes for the enemies on its own storey, if there are any.
        self._marks = {
            name: list((position.level_with(name, enemies) or enemies).values()) for name in self.figures
        }
        others = bystanders(position, self.figures)
        self._others = {
            name: base for name, base in others.items() if position.near(unit, [base], budget + 4)
        }
        shunned = [foe for foe in position.foes_of(unit) if foe not in targets]
        self._shunned = [base for name, base in figures_of(position, shunned).items() if name in self._others]

    def gap(self, name: str) -> float:
        return min(distance(self.figures[name], mark) for mark in self._marks[name])

    def ways(self, order: Sequence[str], budget: float, ahead: Ways | None = None) -> Ways:
        """Paths that take each as near as it can, linked to those before it and those gone `ahead`."""
        ways = dict(ahead or {})
        settled = {name: Footprint(self.figures[name].base, path[-1]) for name, path in ways.items()}
        queue = [(name, False) for name in order]
        for name, retried in queue:
            start = self.figures[name]
            path = self._best(name, settled, budget, [settled] if settled else [])
            if path is None and not retried:
                queue.append((name, True))
                continue
            if path is None and not self._homing:
                path = self._best(name, settled, budget, [])
            settled[name] = Footprint(start.base, path[-1]) if path else start
            if path:
                ways[name] = path
        return ways

    def shuffle(self, order: Sequence[str], budget: float) -> Ways:
        """Paths that move one figure at a time, each keeping every link that the unit needs of it."""
        rules, ways, places = self._position.rules, Ways(), dict(self.figures)
        for name in order:
            start = places.pop(name)
            held = [
                clump
                for clump in _clumps(places, rules.coherency + rules.tolerance)
                if any(within(start, other, rules.coherency + rules.tolerance) for other in clump.values())
            ]
            path = self._best(name, places, budget, held)
            end = Footprint(start.base, path[-1]) if path else start
            if path and coherency_shortfall(rules, {**places, name: end}) <= coherency_shortfall(
                rules, {**places, name: start}
            ):
                ways[name] = path
            places[name] = end if name in ways else start
        return ways

    def _best(self, name: str, settled: Places, budget: float, clumps: Sequence[Places]) -> list[Pose] | None:
        """The figure's best path that ends linked to each of the `clumps`.

        None if there is none, and it is not linked where it stands.
        """
        if self.gap(name) < CONTACT or not self._position.profile(name).move:
            return []
        rules, start = self._position.rules, self._faced(name)
        bases = {**self._others, **self.figures, **settled}
        taken = {n: base for n, base in bases.items() if n != name and within(start, base, budget + 1)}
        marks = sorted(self._marks[name], key=lambda mark: distance(start, mark))[:_NEAREST_MARKS]
        spots = self._spots(start, marks, budget)

        def gaps(others: Iterable[Footprint], most: float = math.inf) -> Floats:
            return np.asarray(_gaps(start, list(others), spots, most).min(axis=1, initial=math.inf))

        if self._homing:
            spots = spots[gaps(marks[:1]) < distance(start, marks[0]) - CONTACT / 2]
            # Its nearest enemy may be of a unit that it is not fighting.
            nearest = min([marks[0], *self._shunned], key=lambda enemy: distance(start, enemy))
            spots = spots[gaps([nearest]) <= distance(start, nearest)]
        for clump in clumps:
            spots = spots[gaps(clump.values(), rules.coherency) <= rules.coherency]
        spots = spots[gaps(self._shunned, rules.engagement + _STANDOFF) > rules.engagement + _STANDOFF]
        spots = spots[gaps(taken.values(), _STANDOFF) > _STANDOFF / 3]
        ranked = spots[
            np.argsort(gaps(marks) + _WALK_PENALTY * np.hypot(*(spots - start.at).T), kind="stable")
        ]
        for path in self._paths(name, start, ranked, budget):
            end = Footprint(start.base, path[-1])
            track = self._position.movement_terrain(name).ground.track([self.figures[name].pose, *path])
            affordable = cost_of(self._position, name, track) <= budget + rules.tolerance / 2
            if affordable and self._finder.stands(name, end) and not overlapped(end, taken, 0):
                return path
        close = not settled or any(within(start, other, rules.coherency) for other in settled.values())
        return [] if close else None

    def _paths(self, name: str, start: Footprint, spots: Floats, budget: float) -> Iterator[list[Pose]]:
        """Paths to some of the spots. Straight ones come first, which spares mapping the ways round."""
        finder = self._finder
        for x, y in spots[:_STRAIGHT_TRIES].tolist():
            if finder.solids(name).passes(start, (x, y)):
                yield [start.pose.moved_to((x, y))]
        if len(spots):
            spots = spots[
                finder.router(name, start.base.inner_radius).within(start.at, spots, budget + _STANDOFF)
            ]
        # Ever sparser, so that a crowd of good places with no way to them does not use up the tries.
        ranks = np.unique(np.geomspace(1, max(len(spots), 1), _TRIES).astype(int))
        for index in ranks[: len(spots)].tolist():
            x, y = spots[index - 1].tolist()
            if finder.solids(name).passes(start, (x, y)):
                yield [start.pose.moved_to((x, y))]
            elif path := finder.path(name, self.figures[name].pose, (x, y), budget):
                yield path

    def _faced(self, name: str) -> Footprint:
        """The figure's base at the start. A hull turns to its target before it charges, if it has room."""
        start = self.figures[name]
        if self._homing or start.base.shape == "round":
            return start
        mark = min(self._marks[name], key=lambda mark: distance(start, mark))
        turned = Footprint(start.base, Pose(*start.at, bearing(start.at, mark.at)))
        return turned if self._finder.solids(name).fits(turned) else start

    def _spots(self, start: Footprint, marks: Sequence[Footprint], budget: float) -> Floats:
        """Places to try: round each mark, in contact and just engaged, and all over the ground in reach."""
        here, there = nearest_points(start, marks[0])
        ahead = math.radians(bearing(here, there) if here != there else bearing(start.at, marks[0].at))
        angles = ahead + np.linspace(0, math.tau, _BEARINGS, endpoint=False)
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        lengths = np.append(
            np.linspace(0, budget, _RINGS + 1)[1:], max(distance(start, marks[0]) - _STANDOFF, 0)
        )
        found = [np.add(start.at, (lengths[:, None, None] * rays).reshape(-1, 2))]
        centred = Footprint(start.base, Pose(0, 0, 0 if start.base.shape == "round" else start.pose.facing))
        for mark in marks:
            found += [
                _ring(centred, mark, gap) for gap in (_STANDOFF, self._position.rules.engagement - _STANDOFF)
            ]
        spots = np.concatenate(found)
        return np.asarray(spots[np.hypot(*(spots - start.at).T) <= budget + 1e-9])


def _clumps(places: Places, limit: float) -> Iterator[Places]:
    """The places, in groups that are linked by gaps of at most `limit`."""
    left = list(places)
    while left:
        found = linked(left[:1], left, lambda a, b: within(places[a], places[b], limit))
        left = [name for name in left if name not in found]
        yield {name: places[name] for name in found}


@lru_cache(maxsize=256)
def _ring(mover: Footprint, mark: Footprint, gap: float) -> Floats:
    """Places for the mover's centre, all round the mark at that gap."""
    ring = _barred(mover, mark).buffer(mover.base.rounding + mark.base.rounding + gap).exterior
    return shapely.get_coordinates(ring.interpolate(np.arange(0, ring.length, 0.3)))


@lru_cache(maxsize=256)
def _barred(mover: Footprint, other: Footprint) -> BaseGeometry:
    """Where the mover's centre would make the two cores meet."""
    if mover.base.shape == "round":
        return other.core()
    own, theirs = (base.corners()[:: max(len(base.corners()) // 64, 1)] for base in (mover, other))
    return shapely.LineString((theirs[:, None] - (own - mover.at)).reshape(-1, 2)).convex_hull


def _gaps(mover: Footprint, others: Sequence[Footprint], spots: Floats, most: float) -> Floats:
    """(spot, other): the gap, were the mover's centre there. At most 0 where they would overlap.

    One that is plainly over `most` is not measured, and is given as some greater length.
    """
    centres = np.array([other.at for other in others]).reshape(-1, 2)
    gaps = np.sqrt((spots[:, :1] - centres[:, 0]) ** 2 + (spots[:, 1:] - centres[:, 1]) ** 2)
    for column, other in enumerate(others):
        if not mover.base.shape == other.base.shape == "round":
            near = gaps[:, column] <= most + mover.base.radius + other.base.radius + _STANDOFF
            gaps[near, column] = shapely.distance(_barred(mover, other), shapely.points(spots[near]))
    return np.asarray(gaps - mover.base.rounding - [other.base.rounding for other in others])
