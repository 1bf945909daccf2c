"""A28, A29: the engine's own paths for a charge, a pile-in or a consolidation. It only proposes."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.movement import bystanders, figures_of, overlapped
from vtt.engine.routing import Pathfinder
from vtt.geometry.bases import Footprint, distance, nearest_points, within
from vtt.geometry.points import Floats, Pose, bearing
from vtt.rulesets.alternating.battle import Battle
from vtt.rulesets.alternating.paths import cost_of

Ways = dict[str, list[Pose]]

# In inches. A base stops this short of touching, and is as good as in contact within `CONTACT`.
_SHY, CONTACT = 0.03, 0.1
_NEAREST_MARKS, _RINGS, _BEARINGS = 8, 10, 36
_STRAIGHT_TRIES, _TRIES = 3, 30
# How much nearer a place must be to the enemy to be worth another inch of walking.
_THRIFT = 0.06


def approaches(
    position: Battle, unit: str, targets: Sequence[str], budget: float, *, homing: bool
) -> Iterator[Ways]:
    """Boldest first. Each figure that is `homing` ends nearer to its nearest enemy."""
    approach = _Approach(position, unit, targets, budget, homing)
    order = sorted(approach.figures, key=lambda name: approach.gap(approach.figures[name]))
    yield approach.ways(order, budget)
    # The first figure may have run too far ahead for the last to follow, or have no way in at all.
    for most in (budget / 2, budget / 4) if homing else ():
        yield approach.ways(order, most)
    for lead in () if homing else order[:3]:
        yield approach.ways([lead, *(name for name in order if name != lead)], budget, sparing=True)


class _Approach:
    def __init__(
        self, position: Battle, unit: str, targets: Sequence[str], budget: float, homing: bool
    ) -> None:
        self._position, self._homing = position, homing
        self._finder = Pathfinder(position, unit, budget)
        self.figures = self._finder.figures
        self._marks = list(figures_of(position, targets).values())
        others = bystanders(position, self.figures)
        self._others = {
            name: base for name, base in others.items() if position.near(unit, [base], budget + 4)
        }
        shunned = [foe for foe in position.foes_of(unit) if foe not in targets]
        self._shunned = [base for name, base in figures_of(position, shunned).items() if name in self._others]

    def gap(self, footprint: Footprint) -> float:
        return min(distance(footprint, mark) for mark in self._marks)

    def ways(self, order: Sequence[str], budget: float, *, sparing: bool = False) -> Ways:
        """Each goes as near as it can, linked to those before it. `sparing`, the first only just engages."""
        ways: Ways = {}
        settled: dict[str, Footprint] = {}
        queue = [(name, False) for name in order]
        for name, retried in queue:
            start = self.figures[name]
            stays = self.gap(start) < CONTACT or not self._position.profile(name).move
            path = [] if stays else self._best(name, settled, budget, sparing and not settled, linked=True)
            if path is None and not retried:
                queue.append((name, True))
                continue
            if path is None and not self._homing:
                path = self._best(name, settled, budget, False, linked=False)
            settled[name] = Footprint(start.base, path[-1]) if path else start
            ways |= {name: path} if path else {}
        return ways

    def _best(
        self, name: str, settled: dict[str, Footprint], budget: float, sparing: bool, linked: bool
    ) -> list[Pose] | None:
        rules, start = self._position.rules, self._faced(name)
        taken = {**self._others, **{n: base for n, base in self.figures.items() if n != name}, **settled}
        marks = sorted(self._marks, key=lambda mark: distance(start, mark))[:_NEAREST_MARKS]
        spots = self._spots(start, marks, budget)
        gaps, lengths = _gaps(start, marks, spots), np.hypot(*(spots - start.at).T)
        kept = _gaps(start, list(taken.values()), spots).min(axis=1) > _SHY / 3
        kept &= _gaps(start, self._shunned, spots).min(axis=1, initial=math.inf) > rules.engagement + _SHY
        if linked and settled:
            kept &= _gaps(start, list(settled.values()), spots).min(axis=1) <= rules.coherency - _SHY
        if self._homing:
            kept &= gaps[:, 0] < distance(start, marks[0]) - CONTACT / 2
        nearness = gaps.min(axis=1)
        if sparing:
            nearness = np.where(nearness <= rules.engagement + rules.tolerance, 0, nearness + 1)
        ranked = spots[kept][np.argsort((nearness + _THRIFT * lengths)[kept], kind="stable")]
        for path in self._paths(name, start, ranked, budget):
            end = Footprint(start.base, path[-1])
            track = self._position.going(name).ground.track([self.figures[name].pose, *path])
            affordable = cost_of(self._position, name, track) <= budget + rules.tolerance / 2
            if affordable and self._finder.stands(name, end) and not overlapped(end, taken, 0):
                return path
        close = not settled or any(within(start, other, rules.coherency) for other in settled.values())
        return [] if close else None

    def _paths(self, name: str, start: Footprint, spots: Floats, budget: float) -> Iterator[list[Pose]]:
        """Most go straight, which spares building a map of the ways round."""
        finder = self._finder
        for x, y in spots[:_STRAIGHT_TRIES].tolist():
            if finder.solids(name).passes(start, (x, y)):
                yield [start.pose.moved_to((x, y))]
        if len(spots):
            spots = spots[finder.router(name, start.base.inner_radius).within(start.at, spots, budget + _SHY)]
        # Ever sparser, so that a crowd of good places with no way to them does not use up the tries.
        for index in np.unique(np.geomspace(1, max(len(spots), 1), _TRIES).astype(int))[
            : len(spots)
        ].tolist():
            x, y = spots[index - 1].tolist()
            if finder.solids(name).passes(start, (x, y)):
                yield [start.pose.moved_to((x, y))]
            elif path := finder.path(name, self.figures[name].pose, (x, y), budget):
                yield path

    def _faced(self, name: str) -> Footprint:
        """A hull turns to its target before it charges, if it has the room."""
        start = self.figures[name]
        if self._homing or start.base.shape == "round":
            return start
        mark = min(self._marks, key=lambda mark: distance(start, mark))
        turned = Footprint(start.base, Pose(*start.at, bearing(start.at, mark.at)))
        return turned if self._finder.solids(name).fits(turned) else start

    def _spots(self, start: Footprint, marks: Sequence[Footprint], budget: float) -> Floats:
        """Round each mark, in contact and just engaged; and all over the ground within reach."""
        here, there = nearest_points(start, marks[0])
        ahead = math.radians(bearing(here, there) if here != there else bearing(start.at, marks[0].at))
        angles = ahead + np.linspace(0, math.tau, _BEARINGS, endpoint=False)
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        lengths = np.append(np.linspace(0, budget, _RINGS + 1)[1:], max(distance(start, marks[0]) - _SHY, 0))
        found = [np.add(start.at, (lengths[:, None, None] * rays).reshape(-1, 2))]
        for mark in marks:
            for gap in (_SHY, self._position.rules.engagement - _SHY):
                ring = _barred(start, mark).buffer(start.base.rounding + mark.base.rounding + gap).exterior
                found.append(shapely.get_coordinates(ring.interpolate(np.arange(0, ring.length, 0.3))))
        spots = np.concatenate(found)
        return np.asarray(spots[np.hypot(*(spots - start.at).T) <= budget + 1e-9])


def _barred(mover: Footprint, other: Footprint) -> BaseGeometry:
    """Where the mover's centre would make the two cores meet."""
    if mover.base.shape == "round":
        return other.core()
    own, theirs = (base.corners()[:: max(len(base.corners()) // 64, 1)] for base in (mover, other))
    return shapely.MultiPoint((theirs[:, None] - (own - mover.at)).reshape(-1, 2)).convex_hull


def _gaps(mover: Footprint, others: Sequence[Footprint], spots: Floats) -> Floats:
    """(spot, other): the gap, were the mover's centre there. At most 0 where they would overlap."""
    centres = np.array([other.at for other in others]).reshape(-1, 2)
    gaps = np.linalg.norm(spots[:, None] - centres, axis=2)
    for column, other in enumerate(others):
        if not mover.base.shape == other.base.shape == "round":
            gaps[:, column] = shapely.distance(_barred(mover, other), shapely.points(spots))
    return np.asarray(gaps - mover.base.rounding - [other.base.rounding for other in others])
