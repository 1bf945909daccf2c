"""A table as a grid of spots: how far apart they are on foot, which give cover, and which see each other.

It is rough and quick. It holds only numbers, so games and threads can share it.
"""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.engine.terrain import Table
from vtt.games.alternating.rules.position import BattleSetup
from vtt.games.alternating.rules.settings import Rules
from vtt.geometry.edges import NO_EDGES, edges_of, touching_each, unit_vectors
from vtt.geometry.points import Flags, Floats, Point
from vtt.geometry.shortest_paths import least_costs
from vtt.geometry.sight.spots import SpotSight

Spots = NDArray[np.intp]

_MOST_SPOTS, _MOST_FIELDS = 3500, 900
# In cells: a knight's move.
_STEP = 2.3
# No base needs more room than this, in inches.
_ROOMY = 6.0


class Mobility(NamedTuple):
    """All that decides where a base can go."""

    infantry: bool
    flies: bool
    radius: float


@dataclass(frozen=True)
class _Terrain:
    table: Table
    rules: Rules
    setup: BattleSetup = field(compare=False)


def grid_of(setup: BattleSetup) -> "SpotGrid":
    """The table's grid, which is cached."""
    return _cached_grid(_Terrain(setup.table, setup.rules, setup))


@lru_cache(maxsize=2)
def _cached_grid(terrain: _Terrain) -> "SpotGrid":
    return SpotGrid(terrain.setup)


class SpotGrid:
    """The spots of a table, and the steps between them.

    `room` and `walls` are by whether the mover is infantry.
    """

    def __init__(self, setup: BattleSetup) -> None:
        table = setup.table
        self.size = np.array([table.width, table.height])
        self.cell = max(math.sqrt(table.width * table.height / _MOST_SPOTS), min(1, self.size.min() / 12))
        axes = (np.arange(min(self.cell, length) / 2, length, self.cell) for length in self.size)
        grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
        self.points: Floats = np.concatenate([grid, _doorways(table)])
        self.doorways: Floats = self.points[len(grid) :]
        self.low_walls = np.concatenate(
            [NO_EDGES, *(edges_of(p.barrier) for p in table.pieces if p.traits.movement == "low")]
        )
        self.cover = _cover(setup, self.points)
        # T13: the spots that have a floor above them.
        self.floored: Flags = shapely.contains_xy(shapely.union_all(table.floors[:1]), self.points)
        self._link(setup)
        self._sight = SpotSight(setup.sight_blockers, self.points, setup.probe((0, 0)).base.radius)
        self._seen: dict[tuple[int, int], Flags] = {}
        self._fields: dict[tuple[Mobility, Point, float, bytes], Floats] = {}

    def _link(self, setup: BattleSetup) -> None:
        spots = np.asarray(shapely.points(self.points))
        tails, heads = shapely.STRtree(spots).query(spots, "dwithin", _STEP * self.cell)
        order = np.lexsort((heads, tails))
        tails, heads = tails[order], heads[order]
        ranks = np.arange(len(tails)) - np.searchsorted(tails, tails)
        self._next = np.repeat(np.arange(len(spots))[:, None], ranks.max() + 1, axis=1)
        self._next[tails, ranks] = heads
        starts, ends = np.broadcast_arrays(self.points[:, None], self.points[self._next])
        self._lengths = np.linalg.norm(ends - starts, axis=2)
        rates = setup.movement_terrains[True, False].ground.rates(self.points)
        self._costs = self._lengths * (rates[:, None] + rates[self._next]) / 2
        for edge in self.low_walls if setup.rules.low_obstacle_cost else ():
            steps = starts.reshape(-1, 2), ends.reshape(-1, 2)
            met = touching_each(*steps, np.broadcast_to(edge, (len(steps[0]), 2, 2)))
            self._costs += setup.rules.low_obstacle_cost * met.reshape(self._costs.shape)
        self.room: dict[bool, Floats] = {}
        self.walls: dict[bool, Floats] = {}
        self._widths: dict[bool, Floats] = {}
        for infantry in (True, False):
            shapes = [solid.shape for solid in setup.movement_terrains[infantry, False].solids.solids]
            tree, margins = shapely.STRtree(shapes), np.minimum(self.points, self.size - self.points)
            gaps = _gaps(tree, spots)
            self.room[infantry] = np.minimum(gaps, margins.min(axis=1))
            self.walls[infantry] = np.concatenate([NO_EDGES, *map(edges_of, shapes)])
            # Only a step that may graze a wall is measured.
            least = np.minimum(gaps[:, None], gaps[self._next])
            close = (least > 0) & (least < self._lengths)
            least[close] = _gaps(
                tree, np.asarray(shapely.linestrings(np.stack([starts[close], ends[close]], axis=1)))
            )
            self._widths[infantry] = np.minimum(least, margins.min(axis=1)[self._next])

    def nearest(self, point: Point | Floats) -> int:
        return int(self.squares(point).argmin())

    def squares(self, point: Point | Floats) -> Floats:
        """The square of the distance from the point to each spot."""
        return np.asarray((self.points[:, 0] - point[0]) ** 2 + (self.points[:, 1] - point[1]) ** 2)

    def walk_costs(
        self, mobility: Mobility, spent: Floats, most: float = math.inf, shut: Flags | None = None
    ) -> Floats:
        """What it costs to get to each spot, given what is `spent` to get to some. None that is `shut`."""
        limits = most + 1e-9 if shut is None else np.where(shut, -np.inf, most + 1e-9)
        return least_costs(
            spent, lambda spots: (self._next[spots], self._steps(mobility, spots)), limits=limits
        )

    def _steps(self, mobility: Mobility, spots: Spots | int) -> Floats:
        if mobility.flies:
            return np.asarray(self._lengths[spots])
        return np.where(self._widths[mobility.infantry][spots] >= mobility.radius, self._costs[spots], np.inf)

    def way(self, mobility: Mobility, spent: Floats, end: int) -> list[int]:
        """The spots that lead to `end`, in a `walk_costs`."""
        way = [end]
        while True:
            heads = self._next[way[-1]]
            totals = np.where(
                spent[heads] < spent[way[-1]], spent[heads] + self._steps(mobility, way[-1]), np.inf
            )
            if totals.min() > spent[way[-1]] + 1e-6:
                return way[::-1]
            way.append(int(heads[totals.argmin()]))

    def towards(self, mobility: Mobility, goal: Point, reach: float, shut: Flags | None = None) -> Floats:
        """How far each spot is from coming within `reach` of the goal, by none that is `shut`.

        It is infinite where there is no way.
        """
        # Bases of about one size share a field.
        mobility = mobility._replace(radius=math.ceil(mobility.radius * 3) / 3)
        key = mobility, goal, reach, b"" if shut is None else np.packbits(shut).tobytes()
        if (found := self._fields.get(key)) is None:
            found = np.maximum(np.sqrt(self.squares(goal)) - reach, 0)
            if not mobility.flies:
                found = self.walk_costs(mobility, np.where(found <= self.cell, found, np.inf), shut=shut)
                # A base may stand nearer to a wall than it would like to pass.
                beside = np.where(
                    self._widths[mobility.infantry] > 0, found[self._next] + self._costs, np.inf
                )
                found = np.where(np.isinf(found), beside.min(axis=1), found)
            if len(self._fields) > _MOST_FIELDS:
                self._fields.clear()
            self._fields[key] = found
        return found

    def seen_from(self, setup: BattleSetup, spot: int, level: int = 0) -> Flags:
        """The spots that a trooper on this one, and on that storey, sees past the terrain alone."""
        if (spot, level) not in self._seen:
            x, y = self.points[spot].tolist()
            probe = setup.probe((x, y))
            stature = setup.usual_stature(probe, level)
            self._seen[spot, level] = self._sight.seen_from(setup.sight_blockers, probe, stature)
        return self._seen[spot, level]


def _gaps(tree: shapely.STRtree, shapes: NDArray[np.object_]) -> Floats:
    gaps = np.full(len(shapes), _ROOMY)
    if len(gaps) and len(tree):
        pairs, lengths = tree.query_nearest(shapes, _ROOMY, return_distance=True, all_matches=False)
        gaps[pairs[0]] = lengths
    return gaps


def _doorways(table: Table) -> Floats:
    """A grid would miss a narrow door, so each has spots of its own: in it, and on either side."""
    found = [np.zeros((0, 2))]
    for opening in (o for piece in table.pieces for o in piece.openings if o.kind != "window"):
        start, end = np.array(opening.points, dtype=float)
        found.append((start + end) / 2 + np.outer((-1.1, 0, 1.1), unit_vectors(end - start)[::-1] * (1, -1)))
    points = np.concatenate(found)
    return np.asarray(points[((points > 0) & (points < (table.width, table.height))).all(axis=1)])


def _cover(setup: BattleSetup, points: Floats) -> Floats:
    """T7: 1 inside cover, and a half beside a wall or a hedge, which shelters from one side only."""
    cover, spots = np.zeros(len(points)), shapely.points(points)
    for piece in setup.table.covering:
        if piece.traits.shape == "line":
            cover = np.maximum(cover, shapely.dwithin(piece.shape, spots, setup.rules.cover_reach + 0.5) / 2)
        else:
            cover[shapely.intersects_xy(setup.table.extent[piece.id], points)] = 1
    return cover
