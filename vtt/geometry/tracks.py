"""Ground that has a price, and a path priced over it."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.edges import HAIR, NO_EDGES, edges_of, meetings
from vtt.geometry.points import Floats, Point, Pose, between, cross


@dataclass(frozen=True)
class Track:
    """A path with its `cost`, and the share of that, from 0 to 1, spent by each pose.

    A base turns only on the spot.
    """

    poses: tuple[Pose, ...]
    shares: tuple[float, ...]
    cost: float

    @property
    def length(self) -> float:
        return sum(math.dist(a.at, b.at) for a, b in pairwise(self.poses))

    def last_cost(self, length: float) -> float:
        """What the last `length` of the path costs."""
        steps = (math.dist(a.at, b.at) for a, b in pairwise(self.poses))
        travelled = [0.0, *accumulate(steps)]
        return self.cost * (1 - float(np.interp(travelled[-1] - length, travelled, self.shares)))

    def at(self, share: float) -> Pose:
        """The pose at which `share` of the cost has been spent."""
        index = bisect_right(self.shares, share) - 1
        if index >= len(self.poses) - 1:
            return self.poses[-1]
        pose, following = self.poses[index], self.poses[index + 1]
        part = (share - self.shares[index]) / (self.shares[index + 1] - self.shares[index])
        return pose.moved_to(between(pose.at, following.at, part))

    def stretches(self, start: float, end: float) -> Iterator[tuple[float, float]]:
        """The spans of shares, between `start` and `end`, over which the path is straight."""
        return pairwise([start, *sorted({share for share in self.shares if start < share < end}), end])

    def points(self, start: float, end: float) -> list[Point]:
        """The vertices of the part of the path between two shares of its cost."""
        return [self.at(start).at, *(self.at(share).at for _, share in self.stretches(start, end))]


class Ground:
    """The price of moving over a table: `rate` for each unit of length, except in `zones`.

    Each zone is a shape and its own rate, and they do not overlap.
    """

    def __init__(self, rate: float, zones: Sequence[tuple[BaseGeometry, float]] = ()) -> None:
        self.rate = rate
        self.zones = [(shape, price) for shape, price in zones if not shape.is_empty and price != rate]
        self.best_rate = min([rate, *(price for _, price in self.zones)])
        borders = [edges_of(shapely.orient_polygons(shape)) for shape, _ in self.zones]
        self._edges = np.concatenate([NO_EDGES, *borders])
        self._surcharge = np.repeat([price - rate for _, price in self.zones], [len(b) for b in borders])
        # A path is priced when it is proposed, when it is judged, and when it is played.
        self._cached_track = lru_cache(maxsize=256)(self._priced)
        for shape, _ in self.zones:
            shapely.prepare(shape)

    def rates(self, points: Floats) -> Floats:
        """The cost of a unit of length at each point."""
        rates = np.full(points.shape[:-1], self.rate)
        for shape, price in self.zones:
            inside = shapely.intersects_xy(shape, points[..., 0], points[..., 1])
            # On the border of two zones, the cheaper holds.
            rates = np.where(inside & ((rates == self.rate) | (price < rates)), price, rates)
        return rates

    def _is_plain(self, start: Point, end: Point) -> bool:
        """Whether the line keeps out of every zone."""
        line = shapely.linestrings([start, (end[0] + HAIR, end[1])]) if self.zones else None
        return not any(shapely.intersects(shape, line) for shape, _ in self.zones)

    def track(self, poses: Sequence[Pose]) -> Track:
        """Prices a path exactly, cutting it wherever the ground changes."""
        return self._cached_track(tuple(poses))

    def _priced(self, poses: tuple[Pose, ...]) -> Track:
        vertices, spent = [poses[0]], [0.0]
        for start, end in pairwise(poses):
            length = math.dist(start.at, end.at)
            if self._is_plain(start.at, end.at):
                vertices.append(end)
                spent.append(spent[-1] + self.rate * length)
                continue
            cuts = np.unique(np.concatenate([[0.0, 1.0], meetings(start.at, end.at, self._edges)]))
            middles = np.add(start.at, np.outer((cuts[:-1] + cuts[1:]) / 2, np.subtract(end.at, start.at)))
            costs = (self.rates(middles) * np.diff(cuts) * length).tolist()
            for cut, cost in zip(cuts[1:].tolist(), costs, strict=True):
                vertices.append(end if cut == 1 else start.moved_to(between(start.at, end.at, cut)))
                spent.append(spent[-1] + cost)
        total = spent[-1]
        return Track(tuple(vertices), tuple(cost / total if total else 0.0 for cost in spent), total)

    def price(self, start: Point, end: Point) -> float:
        """The cost of one straight line, as `prices` gives it."""
        if self._is_plain(start, end):
            return self.rate * math.dist(start, end)
        return float(self.prices(np.array([start]), np.array([end]))[0])

    def prices(self, starts: Floats, ends: Floats) -> Floats:
        """Prices many straight lines at once, for searching: a line that starts on a border may be off."""
        along = ends - starts
        if not self.zones:
            return np.asarray(self.rate * np.hypot(along[:, 0], along[:, 1]))
        p, q = self._edges[None, :, 0] - starts[:, None], self._edges[None, :, 1] - starts[:, None]
        p_left, q_left = cross(along[:, None], p) > 0, cross(along[:, None], q) > 0
        with np.errstate(divide="ignore", invalid="ignore"):
            met = cross(p, q - p) / cross(along[:, None], q - p)
        # Each border changes the rate for the rest of the line: up on the way in, down on the way out.
        rest = np.where((p_left != q_left) & (met > 0) & (met < 1), 1 - met, 0) * np.where(p_left, 1, -1)
        mean_rate = np.maximum(self.rates(starts) + rest @ self._surcharge, self.best_rate)
        priced: Floats = mean_rate * np.hypot(along[:, 0], along[:, 1])
        return priced
