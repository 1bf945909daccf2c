"""The planes of a hipped roof over any polygon."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.shapes import polygons
from vtt.drawing.terrain.regions import segments
from vtt.geometry.points import Floats


class Facet(NamedTuple):
    """It rises in the direction `inward` from the eave through `origin`."""

    shape: BaseGeometry
    origin: Floats
    inward: Floats


def facets(roof: shapely.Polygon) -> list[Facet]:
    """Each eave may claim what lies between the mitres at its ends, and the lowest claim wins."""
    eaves = segments(shapely.orient_polygons(roof).exterior)
    along = eaves[:, 1] - eaves[:, 0]
    along /= np.hypot(*along.T)[:, None]
    inward = along[:, ::-1] * (-1, 1)
    middle, far = np.array(roof.centroid.coords[0]), roof.length

    def side(normal: Floats, offset: float) -> BaseGeometry:
        """The points whose dot product with `normal` is at least `offset`."""
        size = float(np.hypot(*normal))
        ahead = normal / size
        foot = middle + ahead * np.clip((offset - normal @ middle) / size, -far, far)
        aside = ahead[::-1] * (-far, far)
        return shapely.Polygon(
            [foot - aside, foot + aside, foot + aside + 2 * far * ahead, foot - aside + 2 * far * ahead]
        )

    offsets = (inward * eaves[:, 0]).sum(axis=1)
    claims = []
    for i, (start, end) in enumerate(eaves):
        opening, closing = along[i - 1] + along[i], -along[i] - along[(i + 1) % len(eaves)]
        wedge = side(inward[i], offsets[i]) & side(opening, opening @ start) & side(closing, closing @ end)
        claims.append(shapely.MultiPolygon(polygons(wedge & roof)))

    planes: dict[int, BaseGeometry] = {}
    for i, claim in enumerate(claims):
        shape: BaseGeometry = claim
        plane = i
        for j in np.flatnonzero(shapely.intersects(claim, claims)).tolist():
            slope = inward[i] - inward[j]
            if np.hypot(*slope) > 1e-6:
                shape -= claims[j] & side(slope, offsets[i] - offsets[j])
            elif abs(offsets[i] - offsets[j]) < 1e-3:
                plane = min(plane, j)
            elif offsets[j] > offsets[i]:
                shape -= claims[j]
        planes[plane] = planes.get(plane, shapely.Polygon()) | _trimmed(shape)

    # On an awkward plan a scrap is left that no eave claims. It joins the facet that it borders most.
    for scrap in polygons(_trimmed(roof - shapely.union_all(list(planes.values())))):
        grown = scrap.buffer(0.1)
        nearest = max(planes, key=lambda plane: (planes[plane] & grown).area)
        planes[nearest] = _trimmed(planes[nearest] | grown) & roof
    return [Facet(shape, eaves[i, 0], inward[i]) for i, shape in planes.items() if shape.area > 0.1]


def _trimmed(shape: BaseGeometry) -> BaseGeometry:
    """Without the slivers that rounding leaves."""
    return shape.buffer(-0.02, join_style="mitre").buffer(0.02, join_style="mitre")
