"""T14: walks that go round harmful terrain, where that is worth the longer way."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.terrain import Piece
from vtt.games.action_points.bots.spot_graph import SpotGraph, Walk
from vtt.geometry.points import Flags, Floats, Point

# In radii: how wide a berth a base gives.
_BERTH = 1.1


class Toll(NamedTuple):
    """The `pa` that a team would rather spend than go through one of the `pieces`."""

    pieces: tuple[Piece, ...]
    pa: float


class DetourGraph(SpotGraph):
    """A graph whose ways are chosen as if each toll were paid. The costs of a walk are still its true PA."""

    def __init__(self, graph: SpotGraph, tolls: tuple[Toll, ...]) -> None:
        vars(self).update(vars(graph))
        self._grounds = [(ground_of(graph, toll.pieces), toll.pa) for toll in tolls]
        self._true_prices = graph.prices
        # Links have no direction, so half is paid on the way in and half on the way out.
        self.prices = graph.prices + sum(toll.pa / 2 * _edges_met(graph, toll.pieces) for toll in tolls)
        self.walk = lru_cache(maxsize=64)(self._walk)
        self.towards = lru_cache(maxsize=32)(self._towards)

    def _walk(self, start: Point, radius: float) -> Walk:
        first = self._first_steps(start, radius)
        tolled, close = first.copy(), np.flatnonzero(np.isfinite(first))
        for ground, pa in self._grounds:
            tolled[close] += pa * touches(ground, np.tile(start, (len(close), 1)), self.spots[close])
        walk, spots = self._walk_on(tolled), np.arange(len(first))
        steps = self._true_prices[spots, (self.links == walk.before[:, None]).argmax(axis=1)]
        return Walk(walk.total(np.where(walk.before == spots, first, steps)), walk.before)


detour_graph = lru_cache(maxsize=16)(DetourGraph)


@lru_cache(maxsize=64)
def ground_of(graph: SpotGraph, pieces: tuple[Piece, ...]) -> BaseGeometry:
    """Where the centre of one of the graph's bases must not go, if it is to keep out of the pieces."""
    margin = _BERTH * graph.radius + graph.setup.rules.tolerance
    ground = shapely.union_all([piece.shape for piece in pieces]).buffer(margin, quad_segs=4)
    shapely.prepare(ground)
    return ground


def touches(ground: BaseGeometry, starts: Floats, ends: Floats) -> Flags:
    """Whether each straight step touches the ground."""
    return np.asarray(shapely.intersects(ground, shapely.linestrings(np.stack([starts, ends], axis=1))))


@lru_cache(maxsize=64)
def _edges_met(graph: SpotGraph, pieces: tuple[Piece, ...]) -> Floats:
    """For each link, how often it goes into or out of the pieces."""
    ground, spots = ground_of(graph, pieces), graph.spots
    inside = shapely.intersects_xy(ground, spots)
    met: Floats = (inside[:, None] != inside[graph.links]).astype(float)
    longest = np.hypot(*(spots[graph.links] - spots[:, None]).T).max()
    near = ~inside & shapely.intersects_xy(ground.buffer(longest, quad_segs=2), spots)
    rows, columns = np.nonzero(near[:, None] & near[graph.links] & np.isfinite(graph.prices))
    met[rows, columns] = 2 * touches(ground, spots[rows], spots[graph.links[rows, columns]])
    return met
