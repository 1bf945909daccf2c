"""The bounds of a run before they are judged, and what the fields of fire alone say of them."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.peril import Peril
from vtt.engine.exposure import Span
from vtt.engine.position import Position
from vtt.geometry.points import Floats
from vtt.geometry.tracks import Track

_SAMPLES = 24


class Stride(NamedTuple):
    """A `span` of the `tracks`, of which that of the figure `shown` is drawn."""

    tracks: Mapping[str, Track]
    span: Span
    shown: str
    turn: int = 0
    crossing: str | None = None
    draws_fire: bool = True

    def in_reach(self, view: Position, watcher: str) -> bool:
        """Rules out, cheaply, a watcher that is out of range all the way."""
        ways = shapely.MultiLineString([track.points(*self.span) for track in self.tracks.values()])
        size, guns = max(view.footprints[name].base.radius for name in self.tracks), view.guns(watcher)
        gaps = shapely.distance(ways, shapely.points([gun.eye.footprint.at for gun in guns]))
        return bool((gaps <= [gun.range + gun.eye.footprint.base.radius + 2 * size for gun in guns]).any())

    def glimpses(self, fields: Mapping[str, BaseGeometry]) -> dict[str, list[Span]]:
        """For each field that a figure comes into, about where. T8: a crossing is judged where it lands."""
        cuts = np.linspace(*self.span, 2 if self.crossing else _SAMPLES + 1)
        points = self.places(cuts[1:] if self.crossing else (cuts[:-1] + cuts[1:]) / 2)
        found = {}
        for watcher, field in fields.items():
            seen = shapely.intersects_xy(field, points[..., 0], points[..., 1]).any(axis=0)
            if seen.any():
                changes = np.flatnonzero(np.diff(seen, prepend=False, append=False))
                found[watcher] = [(low, high) for low, high in cuts[changes].reshape(-1, 2).tolist()]
        return found

    def places(self, shares: Floats) -> Floats:
        """(figure, share, axis)"""
        return np.array(
            [
                [np.interp(shares, track.shares, [pose[axis] for pose in track.poses]) for axis in (0, 1)]
                for track in self.tracks.values()
            ]
        ).transpose(0, 2, 1)


def harm_along(strides: Sequence[Stride], peril: Peril, pace: float) -> float:
    """That of every chance to fire, added up. A stride that costs more than `pace` is several bounds."""
    spots = []
    for stride in (stride for stride in strides if stride.draws_fire):
        cost = max(track.cost for track in stride.tracks.values()) * (stride.span[1] - stride.span[0])
        parts = 1 if stride.crossing else max(math.ceil(cost / pace - 0.01), 1)
        for low, high in pairwise(np.linspace(*stride.span, parts + 1)):
            spots.append(stride.places(np.linspace(high if stride.crossing else low, high, _SAMPLES // 2)))
    if not spots:
        return 0
    harms = peril.at(np.concatenate(spots).reshape(-1, 2))
    return float(harms.reshape(len(harms), len(spots), -1).max(axis=2).sum())


def of_one_figure(strides: Sequence[Stride]) -> list[Stride]:
    """A run of several turns shows the figure with farthest to go, so that its line is unbroken."""
    if not any(stride.turn for stride in strides):
        return list(strides)

    def cost(name: str) -> float:
        return sum(stride.tracks[name].cost * (stride.span[1] - stride.span[0]) for stride in strides)

    shown = max(strides[0].tracks, key=cost)
    return [stride._replace(shown=shown) for stride in strides]
