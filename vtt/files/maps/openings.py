"""A map's doors and windows: hung on their walls, paired, and made wide enough for a base."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import shapely
from shapely.ops import substring

from vtt.files.maps.lines import GRID, Line, corners, corners_of, shapes_of
from vtt.geometry.points import Point

# The cosine of the most that a wall may bend, and still run on from a door.
IN_LINE = 0.7


def snapped_to_walls(openings: Sequence[Line], walls: shapely.STRtree, gap: float) -> list[Line]:
    """The two ends of each opening, moved onto any wall that they nearly touch. Twins are given once."""
    ends = [end for line in openings for end in (line[0], line[-1])]
    points = shapely.points([end[0] for end in ends], [end[1] for end in ends])
    near, wall = walls.query_nearest(points, gap, all_matches=False)
    links = corners_of(shapely.shortest_line(points[near], walls.geometries[wall]))
    for index, link in zip(near.tolist(), links, strict=True):
        ends[index] = link[-1]
    pairs = dict.fromkeys(tuple(sorted(pair)) for pair in zip(ends[::2], ends[1::2], strict=True))
    return [list(pair) for pair in pairs if math.dist(*pair) > gap]


def doorways_of(leaves: Sequence[Line], walls: shapely.STRtree, gap: float) -> list[Line]:
    """The doors, with leaves that meet in line made into one, unless a wall parts them."""
    doors: dict[int, Line] = dict(enumerate(leaves))
    joined_to: dict[int, int] = {}
    shapes = shapes_of(leaves)
    for one, other in shapely.STRtree(shapes).query(shapes, "dwithin", gap).T.tolist():
        while one in joined_to:
            one = joined_to[one]
        while other in joined_to:
            other = joined_to[other]
        if one != other and (both := _double_door(doors[one], doors[other], walls, gap)):
            doors[one], joined_to[other] = both, one
            del doors[other]
    return list(doors.values())


def _double_door(first: Line, second: Line, walls: shapely.STRtree, gap: float) -> Line | None:
    """The doorway that two leaves make if they meet in line, or None."""
    for hinge, joint in (first, first[::-1]):
        for other_hinge, other_joint in (second, second[::-1]):
            if math.dist(joint, other_joint) > gap or math.dist(hinge, other_hinge) <= max(
                math.dist(*first), math.dist(*second)
            ):
                continue
            doorway, middle = shapely.LineString([hinge, other_hinge]), shapely.Point(joint)
            beside = walls.geometries[walls.query(middle, "dwithin", gap)]
            # Some map makers draw the wall right through its doors, and that one parts nothing.
            stubs = shapely.intersection(beside, middle.buffer(3 * gap))
            if doorway.dwithin(middle, gap) and shapely.covers(doorway.buffer(2 * gap), stubs).all():
                return sorted([hinge, other_hinge])
    return None


def starting_at(end: Point, run: Line) -> Line:
    """The line, reversed if need be, so that it starts at `end`."""
    return run if run[0] == end else run[::-1]


class DoorWidener:
    """Gives a narrow door some of the wall beside it, which then stops sight but not infantry."""

    def __init__(self, runs: list[Line], openings: Sequence[Line]) -> None:
        self.runs = runs
        self._meeting: dict[Point, list[Line]] = defaultdict(list)
        for line in (*runs, *openings):
            for end in (line[0], line[-1]):
                self._meeting[end].append(line)
        self._openings = {id(opening) for opening in openings}

    def doorway(self, door: Line, width: float) -> Line:
        """The door's line, lengthened towards `width` with wall that is cut from the `runs` on each side."""
        lacking = width - math.dist(*door)
        if lacking <= 0:
            return door
        first, second = door
        room = self._room(first, second), self._room(second, first)
        taken = min(room[0], max(lacking / 2, lacking - room[1]))
        return [*self._take(first, taken)[::-1], *self._take(second, min(room[1], lacking - taken))]

    def _others(self, end: Point) -> list[Line]:
        return [line for line in self._meeting[end] if id(line) not in self._openings and len(line) > 1]

    def _room(self, end: Point, far: Point) -> float:
        """How far a wall runs on in line from that end of a door. None does past a corner or a joint."""
        if len(self._meeting[end]) != 2 or not (walls := self._others(end)):
            return 0.0
        room, width = 0.0, math.dist(end, far)
        for start, stop in pairwise(starting_at(end, walls[0])):
            onward = (stop[0] - start[0]) * (end[0] - far[0]) + (stop[1] - start[1]) * (end[1] - far[1])
            if onward < IN_LINE * width * math.dist(start, stop):
                break
            room += math.dist(start, stop)
        return room

    def _take(self, end: Point, length: float) -> Line:
        """Cuts that length off the wall at a door's end, and returns it."""
        if length < 2 * GRID:
            return [end]
        wall = self._others(end)[0]
        line = shapely.LineString(starting_at(end, wall))
        # A stub of wall is not worth a piece.
        length = line.length if line.length - length < 10 * GRID else length
        wall[:] = corners(substring(line, length, line.length))
        return corners(substring(line, 0, length))
