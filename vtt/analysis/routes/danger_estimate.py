"""How dangerous the ground is to one team: a quick estimate that steers a search. It gives no odds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import fields_by_figure
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.routes.cover_map import CoverMap
from vtt.engine.position import Position
from vtt.geometry.areas import united
from vtt.geometry.bases import Base
from vtt.geometry.points import Flags, Floats, Indices, Point
from vtt.geometry.sight.lines import Eye

# Even fire that cannot hurt is worth a small detour.
_LEAST_HARM = 0.02
# Of a base's radius: a lane keeps this far from the edge of a field, which is drawn only so exactly.
_MARGIN = 0.15


class Fire(NamedTuple):
    """How many `guns` can fire, and the `harm` of their chance: by place, and then by watcher or hazard."""

    guns: Floats
    harm: Floats

    def at(self, places: Indices) -> "Fire":
        return Fire(self.guns.take(places, axis=0), self.harm.take(places, axis=0))


class DangerEstimate:
    """The ground that `watchers` cover, and how much harm a team can expect on it.

    `harm` is what one chance to fire is worth to a watcher, with the team at a point. T14: `hazards` are the
    shapes that harm a team which enters them, each with what that is worth.
    """

    def __init__(
        self,
        view: Position,
        team: str,
        watchers: Sequence[str],
        harm: Callable[[str, Point], float],
        hazards: Sequence[tuple[BaseGeometry, float]] = (),
    ) -> None:
        self.watchers, self._harm = watchers, harm
        own = view.standing[team]
        self._radius = max(footprint.base.radius for footprint in own.values())
        self._stature = max(map(view.stature, own))
        # Its own hull will not stay behind to hide it.
        self._view = replace(view, poses={name: at for name, at in view.poses.items() if name not in own})
        self.guns = cache(fire_model_of(view).guns)
        self._hazards = [
            (shape.buffer(self._radius * (1 + _MARGIN), quad_segs=2), worth) for shape, worth in hazards
        ]
        shapely.prepare([shape for shape, _ in self._hazards])
        self.fields: dict[str, BaseGeometry] = {}
        self._parts: dict[str, dict[Eye, BaseGeometry]] = {}
        self._harms: dict[tuple[str, int, int], float] = {}

    def field(self, watcher: str) -> BaseGeometry:
        """Where the watcher can fire at the team's largest base."""
        if watcher not in self.fields:
            guns, target = self.guns(watcher), Base.round(2 * self._radius)
            areas = fields_by_figure(self._view, guns, target, stature=self._stature)
            parts = self._parts[watcher] = {eye: area.shape for eye, area in areas.items()}
            field = united(areas.values()).shape
            shapely.prepare([field, *parts.values()])
            self.fields[watcher] = field
        return self.fields[watcher]

    @cached_property
    def watched(self) -> BaseGeometry:
        """All the watchers' fields together with a small margin, and the hazards."""
        margin = self._radius * _MARGIN
        fields = [self.field(watcher).simplify(margin / 4) for watcher in self.watchers]
        ground: BaseGeometry = shapely.union_all(fields).buffer(margin, quad_segs=1)
        if self._hazards:
            ground = shapely.union_all([ground, *(shape for shape, _ in self._hazards)])
        shapely.prepare(ground)
        return ground

    def safe(self, points: Floats) -> Flags:
        """Whether each point is out of every field."""
        return np.asarray(~shapely.intersects_xy(self.watched, points))

    def grazes(self, starts: Floats, ends: Floats) -> Flags:
        """Whether each line meets watched ground, however thin: the view through a window, say."""
        lines = shapely.linestrings(np.stack([starts, ends + 1e-9], axis=1))
        return np.asarray(shapely.intersects(self.watched, lines))

    def shapes(self) -> list[BaseGeometry]:
        """The ground of each column of a `Fire`: the watchers' fields, and then the hazards."""
        return [*map(self.field, self.watchers), *(shape for shape, _ in self._hazards)]

    def crossed(self, starts: Floats, ends: Floats) -> Flags:
        """Whether each line comes near each of the `shapes`."""
        lines = shapely.linestrings(np.stack([starts, ends + 1e-9], axis=1))
        near = [shapely.dwithin(shape, lines, self._radius * _MARGIN) for shape in self.shapes()]
        return np.array(near, dtype=bool).reshape(-1, len(starts)).T

    def at(self, points: Floats) -> Fire:
        """The fire at each point."""
        fire = Fire(*np.zeros((2, len(points), len(self.watchers) + len(self._hazards)), dtype=np.float32))
        for column, watcher in enumerate(self.watchers):
            fire.guns[:, column], fire.harm[:, column] = self.from_watcher(watcher, points)
        for column, (shape, worth) in enumerate(self._hazards, len(self.watchers)):
            fire.guns[:, column] = shapely.intersects_xy(shape, points)
            fire.harm[:, column] = fire.guns[:, column] * max(worth, _LEAST_HARM)
        return fire

    def from_watcher(self, watcher: str, points: Floats) -> Fire:
        """One watcher's fire at each point. The rules are asked once for each range band and cover."""
        fire = Fire(*np.zeros((2, len(points))))
        seen = np.flatnonzero(shapely.intersects_xy(self.field(watcher), points))
        if not len(seen):
            return fire
        spots, reach = points[seen], max(gun.range for gun in self.guns(watcher)) / 2
        covers = self._cover.at(spots)(np.array(self._view.centre(watcher)))
        # At the edge of a field only some of its figures can fire, and each has its own range.
        guns = np.zeros((2, len(seen)))
        for eye, part in self._parts[watcher].items():
            gap = eye.footprint.base.radius + self._radius if self._view.setup.rules.sight == "base" else 0
            far = np.hypot(*(spots - eye.footprint.at).T) - gap > reach
            guns[far.astype(int), np.arange(len(seen))] += shapely.intersects_xy(part, spots)
        harms = np.zeros(len(seen))
        for cover, far in product(np.unique(covers).tolist(), (0, 1)):
            own = guns[far] * (covers == cover)
            if own.any() and (watcher, cover, far) not in self._harms:
                # It is asked where the most fire from that band, and the fewest from the other.
                purest = own - guns[1 - far] / 100
                best = np.flatnonzero(purest == purest.max())
                self._harms[watcher, cover, far] = (
                    self._usual_harm(watcher, spots[best]) / guns[:, best[0]].sum()
                )
            harms += own * self._harms.get((watcher, cover, far), 0)
        fire.guns[seen], fire.harm[seen] = guns.sum(axis=0).clip(1), harms.clip(_LEAST_HARM)
        return fire

    def _usual_harm(self, watcher: str, spots: Floats) -> float:
        """The harm at one of the spots. One on the very border of a field may turn out to have none."""
        tries = spots[[len(spots) // 2, len(spots) // 4, 3 * len(spots) // 4]].tolist()
        return next(filter(None, (self._harm(watcher, (x, y)) for x, y in tries)), 0)

    @cached_property
    def _cover(self) -> CoverMap:
        return CoverMap(self._view.setup, self._radius)
