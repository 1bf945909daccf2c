"""The bounds of a run before they are judged, and what the fields of fire alone say of them."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.routes.parties import CentreLine, places_at
from vtt.engine.fire.aiming import Gun
from vtt.engine.fire.exposure import Span
from vtt.engine.position import Position
from vtt.geometry.points import Floats, Point
from vtt.geometry.tracks import Track

CrossingManner = Literal["through", "over", "climb"]

_SAMPLES = 24


class Crossing(NamedTuple):
    """An obstacle that takes an action. `kind` is that of the opening, or else of the piece."""

    piece: str
    kind: str
    manner: CrossingManner
    at: Point
    chance: float


class PlannedBound(NamedTuple):
    """A bound before it is judged: a `span` of the `tracks`.

    Its `centre_line` is drawn, and the figure `measured` gives its length.
    """

    tracks: Mapping[str, Track]
    centre_line: CentreLine
    span: Span
    measured: str
    turn: int = 0
    crossing: Crossing | None = None
    draws_fire: bool = True

    def in_reach(self, view: Position, guns: Sequence[Gun]) -> bool:
        """Whether one of the guns may be in range anywhere on the way: a cheap test."""
        ways = shapely.MultiLineString([track.points(*self.span) for track in self.tracks.values()])
        size = max(view.footprints[name].base.radius for name in self.tracks)
        gaps = shapely.distance(ways, shapely.points([gun.eye.footprint.at for gun in guns]))
        return bool((gaps <= [gun.range + gun.eye.footprint.base.radius + 2 * size for gun in guns]).any())

    def rough_exposure(self, fields: Mapping[str, BaseGeometry]) -> dict[str, list[Span]]:
        """About where a figure is in each field that one enters. T8: a crossing is judged where it lands."""
        cuts = np.linspace(*self.span, 2 if self.crossing else _SAMPLES + 1)
        points = self.places(cuts[1:] if self.crossing else (cuts[:-1] + cuts[1:]) / 2)
        found = {}
        for watcher, field in fields.items():
            seen = shapely.intersects_xy(field, points[..., 0], points[..., 1]).any(axis=0)
            if seen.any():
                changes = np.flatnonzero(np.diff(seen, prepend=False, append=False))
                found[watcher] = [(low, high) for low, high in cuts[changes].reshape(-1, 2).tolist()]
        return found

    def exposure_of_strays(self, fields: Mapping[str, BaseGeometry]) -> list[tuple[Point, ...]]:
        """The stretches on which those who go another way are in one of the `fields`."""
        return [
            tuple(self.tracks[name].points(*span))
            for name in self.centre_line.strays
            for spans in self._replace(tracks={name: self.tracks[name]}).rough_exposure(fields).values()
            for span in spans
        ]

    def places(self, shares: Floats) -> Floats:
        return places_at(self.tracks, shares)


def measured_on_farthest(planned_bounds: Sequence[PlannedBound]) -> list[PlannedBound]:
    """The bounds, all measured on the figure with farthest to go, as the length of a move is."""
    if not planned_bounds:
        return []

    def length(name: str) -> float:
        return sum(length_of(planned.tracks[name].points(*planned.span)) for planned in planned_bounds)

    farthest = max(planned_bounds[0].tracks, key=length)
    return [planned._replace(measured=farthest) for planned in planned_bounds]


def length_of(points: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(points))
