"""The dashes down the middle of an avenue. A road is only an outline, so its middle has to be found."""

import math
from functools import lru_cache

import numpy as np
import shapely

from vtt.drawing.terrain.countryside.ground import blend, inside
from vtt.drawing.terrain.layout import GroundArea
from vtt.drawing.terrain.patch import Patch, Raster
from vtt.drawing.terrain.regions import segments
from vtt.geometry.points import Floats

PERIOD = 46.0
HALF_LENGTH, HALF_WIDTH = 11.0, 1.4
NARROWEST = 40.0


@lru_cache(maxsize=16)
def dashes(road: shapely.Polygon, radius: float) -> Floats:
    """The dashes of a road, as (x, y, angle), wherever two kerbs face each other.

    So junctions and dead ends have none.
    """
    found: list[tuple[float, float, float]] = []
    kerbs = shapely.orient_polygons(road.simplify(0.5)).boundary
    for start, end in segments(kerbs):
        length = math.dist(start, end)
        along = (end - start) / length
        inward = along[::-1] * (-1, 1)
        # Of two facing kerbs, only one may speak.
        if inward @ (0.53, 0.85) < 0:
            continue
        count = round(length / PERIOD)
        for index in range(count):
            foot = start + along * length * (index + 0.5) / count
            # Both ends of the dash must see the far kerb, and at much the same distance.
            feet = [foot + along * side * HALF_LENGTH for side in (-1, 1)]
            rays = shapely.linestrings([(at + inward, at + inward * radius * 2.1) for at in feet])
            widths = shapely.distance(shapely.points(feet), shapely.intersection(rays, kerbs))
            if widths.min() >= NARROWEST and np.ptp(widths) < HALF_LENGTH:
                x, y = foot + inward * widths.mean() / 2
                if kerbs.distance(shapely.Point(x, y)) > widths.mean() * 0.45:
                    found.append((x, y, math.atan2(along[1], along[0])))
    return np.array(found).reshape(-1, 3)


def paint_dashes(pixels: Raster, patch: Patch, area: GroundArea, strength: Raster) -> None:
    """Paints a road's dashes, as thickly as `strength` says for each pixel."""
    for x, y, angle in dashes(area.shape, area.radius).tolist():
        if part := patch.cropped((x, y, x, y), HALF_LENGTH + 3):
            along, across = part.turned(angle)
            along -= x * math.cos(angle) + y * math.sin(angle)
            across -= y * math.cos(angle) - x * math.sin(angle)
            depth = np.minimum(HALF_LENGTH - np.abs(along), HALF_WIDTH - np.abs(across))
            place = patch.place_of(part)
            blend(pixels[:, *place], "#9C9A8E", inside(depth, part) * strength[place])
