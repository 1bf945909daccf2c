"""A map's lines as arrays of shapes, so that a hundred thousand points take few calls."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from vtt.geometry.edges import HAIR
from vtt.geometry.points import Flags, Floats, Point, cross

Line = list[Point]
Shapes = NDArray[np.object_]

DIGITS = 3
GRID = 10**-DIGITS
# Pairs of straight parts whose bounding boxes overlap. Each pair must be compared.
MOST_NEIGHBOURS = 2_000_000
_AT_ONCE = 40


def shapes_of(lines: Sequence[Line]) -> Shapes:
    """A shape for each line, which must have two points or more."""
    points = np.array([point for line in lines for point in line], dtype=float).reshape(-1, 2)
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    return np.asarray(shapely.linestrings(points, indices=owners), dtype=object)


def corners_of(shapes: Shapes | Sequence[BaseGeometry]) -> list[Line]:
    """The points of each shape, rounded to the grid, with none given twice in a row."""
    exact, owners = shapely.get_coordinates(shapes, return_index=True)
    points = exact.round(DIGITS) + 0.0
    fresh = np.ones(len(points), dtype=bool)
    fresh[1:] = (points[1:] != points[:-1]).any(axis=1) | (owners[1:] != owners[:-1])
    kept = list(zip(*points[fresh].T.tolist(), strict=True))
    starts = np.searchsorted(owners[fresh], np.arange(len(shapes) + 1)).tolist()
    return [kept[first:last] for first, last in pairwise(starts)]


def corners(shape: BaseGeometry) -> Line:
    """The points of one shape, as `corners_of` gives them."""
    return corners_of([shape])[0]


def sides_of(lines: Sequence[Line]) -> Floats:
    """The straight parts of the lines in order, as (part, end, axis)."""
    points = np.array([point for line in lines for point in line], dtype=float).reshape(-1, 2)
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    sides: Floats = np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]]
    return sides


def clipped(lines: Sequence[Line], table: BaseGeometry) -> list[Line]:
    """The parts of the lines that lie on the table."""
    shapes = shapes_of(lines)
    astray = ~shapely.covers(table, shapes)
    shapes[astray] = shapely.intersection(shapes[astray], table)
    return [line for line in corners_of(shapely.get_parts(shapes)) if len(line) > 1]


def noded(shapes: Shapes) -> Shapes:
    """Lines that each run from one joint or free end to the next. Those that meet share a corner exactly."""
    one, other = shapely.STRtree(shapes).query(shapes, "dwithin", 2 * GRID)
    # Snapping to the grid is slow, and a line that meets nothing needs none.
    meets = ~shapely.is_simple(shapes)
    meets[one[one != other]] = True
    joined = shapely.line_merge(shapely.union_all(shapes[meets], grid_size=GRID))
    return np.concatenate([shapes[~meets], shapely.get_parts(joined)])


def crosses_more_than(lines: Sequence[Line], most: int) -> bool:
    """Whether the lines cross too often, or lie too thick. A scribble's joints would fill the memory."""
    sides = sides_of(lines)
    shapes = np.asarray(shapely.linestrings(sides))
    tree, found, neighbours = shapely.STRtree(shapes), 0, 0
    for first in range(0, len(shapes), _AT_ONCE):
        ones, others = tree.query(shapes[first : first + _AT_ONCE])
        ones += first
        one, other = sides[ones[ones < others]], sides[others[ones < others]]
        found += int((_straddles(one, other) & _straddles(other, one)).sum())
        neighbours += len(one)
        if found > most or neighbours > MOST_NEIGHBOURS:
            return True
    return False


def _straddles(sides: Floats, lines: Floats) -> Flags:
    """Whether each side has an end on either hand of the line of the same rank."""
    start, along = lines[:, 0], lines[:, 1] - lines[:, 0]
    return np.asarray(cross(along, sides[:, 0] - start) * cross(along, sides[:, 1] - start) < -(HAIR**2))
