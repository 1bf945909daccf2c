"""How deep inside a shape each pixel lies. Edges, banks, slopes and soft shadows all come from that."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.shapes import polygons
from vtt.drawing.terrain.patch import Patch, Raster, resampled
from vtt.geometry.points import Floats, Point

# The way that shadows fall.
SHADOW = (0.64, 0.77)
NODE_SPACING = 2.5
EDGES_AT_ONCE = 16


def segments(lines: BaseGeometry) -> Floats:
    """The straight parts of `lines`, as (part, end, axis)."""
    points, line = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    pairs = np.stack([points[:-1], points[1:]], axis=1)[line[:-1] == line[1:]]
    return np.asarray(pairs[np.abs(pairs[:, 0] - pairs[:, 1]).sum(axis=1) > 1e-6], np.float64)


@dataclass(frozen=True)
class Depths:
    """How far inside an outline each pixel of a patch is; negative outside it.

    It is measured at `nodes` that are `spacing` apart, which is cheaper. `columns` and `rows` place the
    pixels on that grid.
    """

    patch: Patch
    nodes: Raster
    spacing: float
    columns: Floats
    rows: Floats

    def depth(self) -> Raster:
        """The depth at each pixel."""
        return resampled(self.nodes, self.columns, self.rows)

    def lighting(self) -> Raster:
        """The light at each pixel, on ground that rises inwards: 1 towards the sun, and -1 away."""
        down, across = np.gradient(self.nodes, self.spacing)
        lit = np.asarray(across * SHADOW[0] + down * SHADOW[1], np.float32)
        return resampled(lit, self.columns, self.rows)


class Region:
    """A shape that measures how deep inside it pixels are.

    Depths stop at `reach`. A shape has no edge where it runs off a table of `size`.
    """

    def __init__(self, shape: BaseGeometry, reach: float, size: Point) -> None:
        self._shape, self._reach, self._size = shape, reach, size
        shapely.prepare(shape)
        edges = np.concatenate([segments(part.boundary) for part in polygons(shape)])
        beyond = (edges.max(axis=1) < 0.01) | (edges.min(axis=1) > np.subtract(size, 0.01))
        self._edges = edges[~(beyond[:, 0] | beyond[:, 1])]
        self._boxes = np.hstack([self._edges.min(axis=1), self._edges.max(axis=1)])

    def depths(self, patch: Patch, margin: float) -> Depths | None:
        """The depths for the part of `patch` within `margin` of the shape; None if there is none."""
        near = self._shape.intersection(shapely.box(*patch.box(margin)))
        if near.is_empty or (part := patch.cropped(near.bounds, margin)) is None:
            return None
        spacing = max(NODE_SPACING, 1.5 / patch.scale)
        columns, rows = part.xs / spacing, part.ys / spacing
        across, down = (np.arange(math.floor(at[0]) - 1, math.floor(at[-1]) + 3) for at in (columns, rows))
        xs = np.clip(across * spacing, 0.02, self._size[0] - 0.02)
        ys = np.clip(down * spacing, 0.02, self._size[1] - 0.02)[:, None]
        distance = self._distance(xs, ys, self._edges[part.touches(self._boxes, self._reach + 3 * spacing)])
        nodes = np.where(shapely.contains_xy(self._shape, xs, ys), distance, -distance)
        return Depths(part, nodes, spacing, columns - across[0], rows - down[0])

    def _distance(self, xs: Floats, ys: Floats, edges: Floats) -> Raster:
        """The distance from each node of a grid to the nearest edge, up to the reach."""
        nearest = np.full((len(ys), len(xs)), self._reach**2, np.float32)
        for first in range(0, len(edges), EDGES_AT_ONCE):
            start, end = edges[first : first + EDGES_AT_ONCE].transpose(1, 2, 0)[..., None, None]
            run, rise = (end - start).astype(np.float32)
            x, y = (xs - start[0]).astype(np.float32), (ys - start[1]).astype(np.float32)
            square = run * run + rise * rise
            share = np.clip(x * (run / square) + y * (rise / square), 0, 1)
            np.minimum(nearest, ((x - share * run) ** 2 + (y - share * rise) ** 2).min(axis=0), out=nearest)
        return np.sqrt(nearest)
