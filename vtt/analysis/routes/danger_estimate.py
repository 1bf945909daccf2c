"""How dangerous the ground is to one team: a quick estimate that steers a search. It gives no odds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import fields_by_figure
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.engine.position import Position
from vtt.engine.terrain import COVERS
from vtt.geometry.areas import united
from vtt.geometry.bases import Base
from vtt.geometry.edges import NO_EDGES, edges_of, touching
from vtt.geometry.points import Flags, Floats, Point

# Even fire that cannot hurt is worth a small detour.
_LEAST_HARM = 0.02
# Of a base's radius: a lane keeps this far from the edge of a field, which is drawn only so exactly.
_MARGIN = 0.15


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
        # Its own hull will not stay behind to hide it.
        self._view = replace(view, poses={name: at for name, at in view.poses.items() if name not in own})
        self.guns = cache(fire_model_of(view).guns)
        self._hazards = [
            (shape.buffer(self._radius * (1 + _MARGIN), quad_segs=2), worth) for shape, worth in hazards
        ]
        self.fields: dict[str, BaseGeometry] = {}
        self._parts: dict[str, list[BaseGeometry]] = {}
        self._harms: dict[tuple[str, int], float] = {}

    def field(self, watcher: str) -> BaseGeometry:
        """Where the watcher can fire at the team's largest base."""
        if watcher not in self.fields:
            guns, target = self.guns(watcher), Base.round(2 * self._radius)
            areas = fields_by_figure(self._view, guns, target).values()
            parts = self._parts[watcher] = [area.shape for area in areas]
            field = united(areas).shape
            shapely.prepare([field, *parts])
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

    def at(self, points: Floats) -> Floats:
        """The harm, by (watcher and then hazard, point).

        The rules are asked once for each range band and kind of cover.
        """
        harms = np.zeros((len(self.watchers) + len(self._hazards), len(points)))
        watched = np.flatnonzero(~self.safe(points))
        areas, beside, lines = self._cover
        spots = points[watched]
        for row, (shape, worth) in enumerate(self._hazards, len(self.watchers)):
            harms[row, watched] = max(worth, _LEAST_HARM) * shapely.intersects_xy(shape, spots)
        cover = np.max([level * shapely.intersects_xy(area, spots) for level, area in enumerate(areas)], 0)
        hugging = shapely.intersects_xy(beside, spots) & (cover == 0)
        for row, watcher in enumerate(self.watchers):
            seen = np.flatnonzero(shapely.intersects_xy(self.field(watcher), spots))
            if not len(seen):
                continue
            origin, kinds = np.array([self._view.centre(watcher)]), cover[seen]
            if len(behind := np.flatnonzero(hugging[seen])):
                ends = spots[seen[behind]]
                kinds[behind] = len(COVERS) * touching(origin.repeat(len(ends), 0), ends, lines).any(axis=1)
            reach = max(gun.range for gun in self.guns(watcher))
            kinds = 2 * kinds + (np.hypot(*(spots[seen] - origin).T) > reach / 2)
            # At the edge of a field, only some of its figures can fire.
            guns = np.sum(
                [shapely.intersects_xy(part, spots[seen]) for part in self._parts[watcher]], 0
            ).clip(1)
            for kind in np.unique(kinds).tolist():
                alike, firing = seen[kinds == kind], guns[kinds == kind]
                if (watcher, kind) not in self._harms:
                    fullest = alike[firing == firing.max()]
                    x, y = spots[fullest[len(fullest) // 2]].tolist()
                    self._harms[watcher, kind] = self._harm(watcher, (x, y)) / firing.max()
                harms[row, watched[alike]] = (self._harms[watcher, kind] * firing).clip(_LEAST_HARM)
        return harms

    @cached_property
    def _cover(self) -> tuple[list[BaseGeometry], BaseGeometry, Floats]:
        """T7: the areas of each level of cover, the ground beside the lines that give it, and those lines."""
        setup = self._view.setup
        lines = [piece.shape for piece in setup.table.covering if piece.traits.shape == "line"]
        plots = [piece for piece in setup.table.covering if piece.traits.shape == "area"]
        areas = [
            shapely.union_all([setup.table.extent[p.id] for p in plots if p.traits.cover == level])
            for level in COVERS
        ]
        beside = shapely.union_all(lines).buffer(setup.rules.cover_reach + self._radius, quad_segs=2)
        shapely.prepare([*areas, beside])
        return areas, beside, np.concatenate([NO_EDGES, *map(edges_of, lines)])
