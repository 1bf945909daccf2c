"""Ways that beat a lane by their timing. It only proposes.

A lane is priced by the length. But fire comes by the bound, and only so often in a turn: a few steps
aside may have it spent on a glimpse, at long range, or on cover.
"""

import math
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.lanes import Lane
from vtt.analysis.routes.parties import places_at
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.geometry.points import Floats, Pose, step

# In bounds: how far from where the walk begins it may turn aside.
_ASIDE = (0.25, 0.5, 0.9, 1.5)
_BEARINGS = range(0, 360, 30)
_SAMPLES = 16
_PER_BOUND = 0.005


class HarmCounter:
    """Adds up the harm of a way, with each watcher held to its `tries` in a turn of so many `bounds`."""

    def __init__(self, danger: DangerEstimate, bounds: int, tries: Callable[[str, int], float]) -> None:
        self._danger, self._bounds, self._fire_chances = danger, bounds, tries

    def of(self, ways: list[Floats]) -> list[float]:
        """The harm of each way, which is given as points by (bound, figure, sample, axis)."""
        points = [way.reshape(-1, 2) for way in ways]
        harms = np.split(self._danger.at(np.concatenate(points)), np.cumsum([len(p) for p in points])[:-1], 1)
        return [
            self._sum(harm.reshape(len(harm), *way.shape[:-1]).max(axis=(2, 3))) if way.size else 0
            for harm, way in zip(harms, ways, strict=True)
        ]

    def _sum(self, harms: Floats) -> float:
        """The total of harms by (watcher, bound). T8: in each bound, a watcher fires at its best moment."""
        total = 0.0
        for turn, start in enumerate(range(0, harms.shape[1], self._bounds)):
            own = harms[:, start : start + self._bounds]
            chances = [self._fire_chances(watcher, turn) for watcher in self._danger.watchers]
            # A hazard is met once, however long the team is in it.
            tries = np.array([*chances, *[1] * (len(harms) - len(chances))])
            total += float(own[(own > 0).cumsum(axis=1) <= tries[:, None]].sum())
        return total


def detours(finder: Pathfinder, figure: str, lane: Lane, pace: float, counter: HarmCounter) -> list[Lane]:
    """The `lane` with its last walk turned aside, in each of many ways: the most promising first."""
    ground, radius = finder.position.movement_terrain(figure).ground, finder.figures[figure].base.radius
    # The others are about the figure, and any of them may be seen.
    crowd = np.array(
        [(0, 0), *(step((0, 0), a, 2 * radius) for a in (0, 90, 180, 270) if len(finder.figures) > 1)]
    )

    def spots(other: Lane) -> Floats:
        bounds = []
        for index, walk in enumerate(other.walks):
            track = ground.track([Pose(*point, 0) for point in walk])
            # A crossing is a bound of its own, spent where it lands.
            numbers = np.arange(-1 if index else 0, math.ceil(track.cost / pace))
            spent = numbers[:, None] + np.linspace(0, 1, _SAMPLES)
            shares = (spent * pace / max(track.cost, 1e-9)).clip(0, 1)
            bounds.append(places_at({figure: track}, shares.ravel()).reshape(-1, 1, _SAMPLES, 2))
        return np.asarray(np.concatenate(bounds) + crowd[:, None])

    if not (lanes := list(_turned_aside(finder, figure, lane, pace / ground.rate))):
        return []
    ways = [spots(other) for other in lanes]
    prices = [harm + _PER_BOUND * len(way) for harm, way in zip(counter.of(ways), ways, strict=True)]
    return [lanes[index] for index in np.argsort(prices, kind="stable")]


def _turned_aside(finder: Pathfinder, figure: str, lane: Lane, length: float) -> Iterator[Lane]:
    """The lanes whose last walk goes by a point up to about `length` from where it begins."""
    router = finder.router(figure)
    *before, (start, *_bends, end) = lane.walks
    vias = np.array([step(start, angle, far * length) for far, angle in product(_ASIDE, _BEARINGS)])
    vias = vias[router.inside(vias) & router.clear(np.tile(start, (len(vias), 1)), vias)]
    for x, y in vias.tolist():
        # From the end, since the router keeps what it knows of each start.
        if back := router.route(end, (x, y)):
            yield Lane([*before, [start, *reversed(back[0]), end]], lane.passages, timed=True)
