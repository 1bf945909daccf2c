"""Ground in shades, from values that are known at scattered spots."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.areas import Area, united
from vtt.geometry.points import Floats, Indices

_CELLS = 3000


def shaded(zone: BaseGeometry, spots: Floats, shades: Indices, count: int) -> list[BaseGeometry]:
    """The parts of the zone whose nearest spot has the shade 1, the shade 2, and so on up to `count`."""
    left, top, right, bottom = zone.bounds
    side = math.sqrt((right - left) * (bottom - top) / _CELLS)
    xs, ys = np.arange(left, right + side, side), np.arange(top, bottom + side, side)
    middles = np.stack(np.meshgrid(xs[:-1], ys[:-1]), axis=-1) + side / 2
    nearest = shapely.STRtree(np.asarray(shapely.points(spots))).nearest(
        shapely.points(middles.reshape(-1, 2))
    )
    cells, found = shades[nearest].reshape(middles.shape[:2]), []
    for shade in range(1, count + 1):
        rows, columns = np.nonzero(np.diff(cells == shade, axis=1, prepend=False, append=False))
        strips = shapely.box(xs[columns[::2]], ys[rows[::2]], xs[columns[1::2]], ys[rows[::2] + 1])
        found.append((united(map(Area.of, strips)) & Area.of(zone)).shape)
    return found
