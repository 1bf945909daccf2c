"""Doors, windows and breaches, which stay on their wall."""

import math
from collections.abc import Sequence
from itertools import pairwise

from vtt.files.editing.entries import Entry, points_of, rounded_point
from vtt.geometry.points import Point, between

Wall = tuple[Point, Point]

NARROWEST = 0.2


def walls_of(corners: Sequence[Point], closed: bool) -> list[Wall]:
    """The straight walls between the corners, with one back to the first if the outline is `closed`."""
    return list(pairwise([*corners, *corners[:1]] if closed else corners))


def share_along(wall: Wall, point: Point) -> float:
    """How far along the wall, from 0 to 1, its nearest point to `point` is."""
    (ax, ay), (bx, by) = wall
    along = (point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)
    return min(max(along / (math.dist(*wall) ** 2 or 1), 0), 1)


def nearest_point_on(wall: Wall, point: Point) -> Point:
    """The point of the wall that is nearest to `point`."""
    return between(*wall, share_along(wall, point))


def nearest_wall(walls: Sequence[Wall], point: Point) -> Wall:
    return min(walls, key=lambda wall: (wall[0] == wall[1], math.dist(point, nearest_point_on(wall, point))))


def middle_of(opening: Entry) -> Point:
    start, end = points_of(opening)
    return between(start, end, 0.5)


def width_of(opening: Entry) -> float:
    return math.dist(*points_of(opening))


def opening_on(wall: Wall, kind: str, near: Point, width: float) -> Entry:
    """An opening on the wall, centred near a point. It is slid, and then narrowed, until it fits."""
    half = min(max(width, NARROWEST) / (math.dist(*wall) or 1), 1) / 2
    middle = min(max(share_along(wall, near), half), 1 - half)
    return {"kind": kind, "points": [rounded_point(between(*wall, middle + way)) for way in (-half, half)]}


def opening_between(wall: Wall, kind: str, a: Point, b: Point) -> Entry:
    """An opening on the wall, between its nearest points to `a` and to `b`."""
    a, b = nearest_point_on(wall, a), nearest_point_on(wall, b)
    return opening_on(wall, kind, between(a, b, 0.5), math.dist(a, b))


def moved_with_wall(opening: Entry, before: Sequence[Wall], after: Sequence[Wall]) -> Entry:
    """The opening, moved with its walls from `before` to `after`.

    It keeps its width, and its place along its wall. If that wall is gone it takes the nearest.
    """
    middle = middle_of(opening)
    if (old := nearest_wall(before, middle)) in after:
        return opening
    if len(before) == len(after):
        wall = after[before.index(old)]
        middle = between(*wall, share_along(old, middle))
    else:
        wall = nearest_wall(after, middle)
    return opening_on(wall, opening["kind"], middle, width_of(opening))
