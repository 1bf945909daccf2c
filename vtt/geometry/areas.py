"""Ground of any outline, joined and cut on a fine grid: Clipper does that ten times faster than shapely."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import clipper2
import numpy as np
import shapely
from clipper2 import ClipType, EndType, FillRule, JoinType
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from vtt.geometry.bases import Box
from vtt.geometry.edges import lines_of
from vtt.geometry.points import Floats

Ring = NDArray[np.int64]

# Grid steps to a unit of length; and the margin, in units, that `without` also takes away.
_GRID, _SEAM = 1e6, 1e-5
# Of the radius that an area is grown by: how far a rounded corner may be from a true arc.
_FLATNESS = 0.02


class Area:
    """A region of the table, which may have holes and separate parts.

    Its `rings` are outlines in grid steps. They run one way round ground, and the other way round holes.
    """

    def __init__(self, rings: Sequence[Ring] = ()) -> None:
        self.rings = rings

    @classmethod
    def within(cls, outlines: Iterable[Floats]) -> "Area":
        """The ground inside any of the outlines, each of which turns from +x towards +y.

        They may cross each other.
        """
        rings = [np.rint(outline * _GRID).astype(np.int64) for outline in outlines]
        return cls(rings if len(rings) == 1 else _clipped(rings))

    @classmethod
    def of(cls, shapes: BaseGeometry | Sequence[BaseGeometry]) -> "Area":
        """The area that some shapely polygons cover. Lines and points are left out."""
        oriented = shapely.get_parts(shapely.orient_polygons(shapes))
        return cls.within(ring[:-1] for part in oriented if part.area for ring in lines_of(part))

    def __and__(self, other: "Area") -> "Area":
        return Area(_clipped(self.rings, other.rings, ClipType.INTERSECTION))

    def __sub__(self, other: "Area") -> "Area":
        return Area(_clipped(self.rings, other.rings, ClipType.DIFFERENCE)) if other.rings else self

    def without(self, other: "Area") -> "Area":
        """This area less `other`, and less a hair's width round it.

        Shared borders would otherwise leave slivers, and patches that touch at a point.
        """
        return Area(_clipped(self.rings, other.grown(_SEAM).rings, ClipType.DIFFERENCE))

    @cached_property
    def box(self) -> Box:
        """Its bounding box; all zeros if it is empty."""
        if not self.rings:
            return 0, 0, 0, 0
        bounds = clipper2.get_bounds(self.rings)
        return bounds.left / _GRID, bounds.top / _GRID, bounds.right / _GRID, bounds.bottom / _GRID

    def grown(self, radius: float) -> "Area":
        """The area with its outline moved out by `radius`, or in if that is negative. Corners are rounded."""
        if not (radius and self.rings):
            return self
        offset = clipper2.ClipperOffset(arc_tolerance=abs(radius) * _FLATNESS * _GRID)
        offset.add_paths(self.rings, JoinType.ROUND, EndType.POLYGON)
        return Area(offset.execute(radius * _GRID))

    @cached_property
    def shape(self) -> BaseGeometry:
        """The area as a valid shapely polygon or multipolygon."""
        clipper = clipper2.Clipper64()
        clipper.add_subject(self.rings)
        tree, _open_paths = clipper.execute_tree(ClipType.UNION, FillRule.POSITIVE)
        parts = []
        outers = list(tree)
        if not outers:
            return shapely.Polygon()
        for outer in outers:
            shell, *holes = (node.polygon / _GRID for node in (outer, *outer))
            parts.append(shapely.Polygon(shell, holes))
            outers += (island for hole in outer for island in hole)
        shape = parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts)
        # Clipper lets a ring touch itself, which shapely's own operations refuse.
        return (
            shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)
        )


def united(areas: Iterable[Area]) -> Area:
    """The union of the areas."""
    distinct = list(dict.fromkeys(areas))
    if len(distinct) == 1:
        return distinct[0]
    return Area(_clipped([ring for area in distinct for ring in area.rings]))


def overlap_of(areas: Iterable[Area]) -> Area:
    """The ground that is in two or more of the areas: a hole round them all takes away one layer."""
    rings = [ring for area in areas for ring in area.rings]
    if not rings:
        return Area()
    bounds = clipper2.get_bounds(rings)
    left, top, right, bottom = bounds.left - 1, bounds.top - 1, bounds.right + 1, bounds.bottom + 1
    hole = np.array([[left, top], [left, bottom], [right, bottom], [right, top]])
    return Area(_clipped([*rings, hole]))


def _clipped(rings: Sequence[Ring], by: Sequence[Ring] = (), how: ClipType = ClipType.UNION) -> list[Ring]:
    """The outlines of the union, intersection or difference of `rings` and `by`."""
    clipper = clipper2.Clipper64()
    clipper.preserve_collinear = False
    clipper.add_subject(rings)
    clipper.add_clip(by)
    closed, _open_paths = clipper.execute(how, FillRule.POSITIVE)
    return closed
