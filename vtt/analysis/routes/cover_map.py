"""T7: cover over a whole table at once, for searches."""

from collections.abc import Callable

import numpy as np
import shapely

from vtt.engine.setup import Setup
from vtt.engine.terrain import COVERS
from vtt.geometry.edges import NO_EDGES, edges_of
from vtt.geometry.points import Floats, Indices, cross


class CoverMap:
    """T7: about what cover a base of that `radius` has, anywhere on a table."""

    def __init__(self, setup: Setup, radius: float) -> None:
        table = setup.table
        self._areas = [
            shapely.union_all(
                [
                    table.extent[p.id]
                    for p in table.covering
                    if p.traits.shape == "area" and p.traits.cover == level
                ]
            )
            for level in COVERS[1:]
        ]
        lines = [piece for piece in table.covering if piece.traits.shape == "line"]
        edges = [edges_of(piece.shape) for piece in lines]
        self._edges, self._reach = np.concatenate([NO_EDGES, *edges]), setup.rules.cover_reach + radius
        self._levels = np.repeat([COVERS.index(p.traits.cover) for p in lines], list(map(len, edges)))
        self._index = shapely.STRtree(np.asarray(shapely.linestrings(self._edges)))
        shapely.prepare(self._areas)

    def at(self, spots: Floats) -> Callable[[Floats], Indices]:
        """Gives the cover at each of the spots against a shot from some origin, as an index into `COVERS`."""
        within = np.zeros(len(spots), dtype=np.intp)
        for level, area in enumerate(self._areas, 1):
            within[shapely.intersects_xy(area, spots)] = level
        spot, edge = self._index.query(shapely.points(spots), "dwithin", self._reach)

        def against(origin: Floats) -> Indices:
            shots, (first, second) = spots[spot] - origin, (self._edges[edge] - origin).transpose(1, 0, 2)
            along, levels = second - first, within.copy()
            behind = cross(shots, first) * cross(shots, second) <= 0
            behind &= cross(along, first) * cross(along, shots - first) >= 0
            np.maximum.at(levels, spot[behind], self._levels[edge[behind]].astype(np.intp))
            return levels

        return against
