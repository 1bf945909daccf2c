"""The planes of a hipped roof over any polygon."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.shapes import polygons
from vtt.drawing.terrain.regions import segments
from vtt.geometry.areas import Area, united
from vtt.geometry.bases import boxes_meet
from vtt.geometry.points import Floats


class RoofPlane(NamedTuple):
    """One slope of a roof. It rises in the direction `inward` from the eave through `origin`."""

    shape: BaseGeometry
    origin: Floats
    inward: Floats


def roof_planes(roof: shapely.Polygon) -> list[RoofPlane]:
    """The slopes of a hipped roof over a polygon.

    Each eave may claim what lies between the mitres at its ends, and the lowest claim wins.
    """
    eaves = segments(shapely.orient_polygons(roof).exterior)
    along = eaves[:, 1] - eaves[:, 0]
    along /= np.hypot(*along.T)[:, None]
    inward = along[:, ::-1] * (-1, 1)
    middle = np.array(roof.centroid.coords[0])
    far = roof.length

    def side(normal: Floats, offset: float) -> Area:
        """The points whose dot product with `normal` is at least `offset`."""
        size = float(np.hypot(*normal))
        ahead = normal / size
        foot = middle + ahead * np.clip((offset - normal @ middle) / size, -far, far)
        aside = ahead[::-1] * (-far, far)
        return Area.within(
            [
                np.array(
                    [
                        foot + aside,
                        foot - aside,
                        foot - aside + 2 * far * ahead,
                        foot + aside + 2 * far * ahead,
                    ]
                )
            ]
        )

    # Many borders meet at a ridge's ends, where shapely's own operations can fail.
    offsets = (inward * eaves[:, 0]).sum(axis=1)
    whole = Area.of(roof)
    claims = []
    for i, (start, end) in enumerate(eaves):
        opening, closing = along[i - 1] + along[i], -along[i] - along[(i + 1) % len(eaves)]
        claims.append(
            whole
            & side(inward[i], offsets[i])
            & side(opening, opening @ start)
            & side(closing, closing @ end)
        )

    planes: dict[int, Area] = {}
    for i, claim in enumerate(claims):
        area, plane = claim, i
        for j in (j for j, other in enumerate(claims) if boxes_meet(claim.box, other.box)):
            slope = inward[i] - inward[j]
            if np.hypot(*slope) > 1e-6:
                area = area.without(claims[j] & side(slope, offsets[i] - offsets[j]))
            elif abs(offsets[i] - offsets[j]) < 1e-3:
                plane = min(plane, j)
            elif offsets[j] > offsets[i]:
                area = area.without(claims[j])
        planes[plane] = united([planes.get(plane, Area()), _trimmed(area)])

    # On an awkward plan a scrap is left that no eave claims. It joins the facet that it borders most.
    for scrap in polygons(_trimmed(whole.without(united(planes.values()))).shape):
        grown = Area.of(scrap).grown(0.1)
        nearest = max(planes, key=lambda plane: (planes[plane] & grown).shape.area)
        planes[nearest] = _trimmed(united([planes[nearest], grown])) & whole
    return [
        RoofPlane(area.shape, eaves[i, 0], inward[i]) for i, area in planes.items() if area.shape.area > 0.1
    ]


def _trimmed(area: Area) -> Area:
    """The area without the slivers that rounding leaves."""
    return area.grown(-0.02).grown(0.02)
