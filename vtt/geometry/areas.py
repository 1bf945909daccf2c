"""Ground of any outline, joined and cut on a fine grid: Clipper does that ten times faster than shapely."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
import pyclipper
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.bases import Box
from vtt.geometry.edges import lines_of
from vtt.geometry.points import Floats

Ring = list[list[int]]

_GRID, _SEAM = 1e6, 1e-5
# Of the radius that an area is grown by: how far a rounded corner may be from a true arc.
_FLATNESS = 0.02


class Area:
    """Its `rings` run one way round ground, and the other way round holes."""

    def __init__(self, rings: Sequence[Ring] = ()) -> None:
        self.rings = rings

    @classmethod
    def within(cls, outlines: Iterable[Floats]) -> "Area":
        """All that any of the outlines goes round, each from +x towards +y. They may cross each other."""
        rings = [np.rint(outline * _GRID).astype(np.int64).tolist() for outline in outlines]
        return cls(rings if len(rings) == 1 else _clipped(rings))

    @classmethod
    def of(cls, shapes: BaseGeometry | Sequence[BaseGeometry]) -> "Area":
        oriented = shapely.get_parts(shapely.orient_polygons(shapes))
        return cls.within(ring[:-1] for part in oriented if part.area for ring in lines_of(part))

    def __and__(self, other: "Area") -> "Area":
        return Area(_clipped(self.rings, other.rings, pyclipper.CT_INTERSECTION))

    def without(self, other: "Area") -> "Area":
        """Nor a hair round it: shared borders would leave slivers, and patches that touch at a point."""
        return Area(_clipped(self.rings, other.grown(_SEAM).rings, pyclipper.CT_DIFFERENCE))

    @cached_property
    def box(self) -> Box:
        left, top, right, bottom = clipper.GetBounds() if (clipper := _loaded(self.rings)) else (0, 0, 0, 0)
        return left / _GRID, top / _GRID, right / _GRID, bottom / _GRID

    def grown(self, radius: float) -> "Area":
        if not (radius and self.rings):
            return self
        offset = pyclipper.PyclipperOffset(arc_tolerance=abs(radius) * _FLATNESS * _GRID)
        offset.AddPaths(self.rings, pyclipper.JT_ROUND, pyclipper.ET_CLOSEDPOLYGON)
        return Area(offset.Execute(radius * _GRID))

    @cached_property
    def shape(self) -> BaseGeometry:
        clipper = _loaded(self.rings)
        if clipper is None:
            return shapely.Polygon()
        parts, outers = [], list(clipper.Execute2(pyclipper.CT_UNION, *_FILLS).Childs)
        for outer in outers:
            shell, *holes = (np.array(node.Contour) / _GRID for node in (outer, *outer.Childs))
            parts.append(shapely.Polygon(shell, holes))
            outers += (island for hole in outer.Childs for island in hole.Childs)
        shape = parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts)
        # Clipper lets a ring touch itself, which shapely's own operations refuse.
        return (
            shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)
        )


def united(areas: Iterable[Area]) -> Area:
    distinct = list(dict.fromkeys(areas))
    if len(distinct) == 1:
        return distinct[0]
    return Area(_clipped([ring for area in distinct for ring in area.rings]))


def overlap_of(areas: Iterable[Area]) -> Area:
    """The ground that is in two or more: a hole round them all takes away one layer."""
    rings = [ring for area in areas for ring in area.rings]
    if (clipper := _loaded(rings)) is None:
        return Area()
    left, top, right, bottom = clipper.GetBounds()
    hole = [[left - 1, top - 1], [left - 1, bottom + 1], [right + 1, bottom + 1], [right + 1, top - 1]]
    clipper.AddPath(hole, pyclipper.PT_SUBJECT)
    return Area(clipper.Execute(pyclipper.CT_UNION, *_FILLS))


_FILLS = (pyclipper.PFT_POSITIVE, pyclipper.PFT_POSITIVE)


def _loaded(rings: Sequence[Ring]) -> Any:
    """None if no ring has any area."""
    clipper = pyclipper.Pyclipper()
    try:
        clipper.AddPaths(rings, pyclipper.PT_SUBJECT)
    except pyclipper.ClipperException:
        return None
    return clipper


def _clipped(rings: Sequence[Ring], by: Sequence[Ring] = (), how: int = pyclipper.CT_UNION) -> list[Ring]:
    if (clipper := _loaded(rings)) is None:
        return []
    with suppress(pyclipper.ClipperException):
        clipper.AddPaths(by, pyclipper.PT_CLIP)
    return list(clipper.Execute(how, *_FILLS))
