"""A map's loose lines made into terrain: clipped, joined and simplified, with no leak at a joint."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from vtt.files.forms import MOST_CORNERS
from vtt.geometry.points import Point, between

Line = list[Point]

_AT_ONCE = 20
_DIGITS = 3
_GRID = 10**-_DIGITS
# The cosine of the most that a wall may bend, and still run on from a door.
_IN_LINE = 0.7


class Tolerances(NamedTuple):
    """In the table's unit: a `gap` is closed, a `detail` is lost, and a `doorway` lets a trooper by."""

    gap: float
    detail: float
    doorway: float


class Traced(NamedTuple):
    """`tight` counts the doors that could not be made a `doorway` wide."""

    terrain: list[dict[str, Any]]
    tight: int


def traced(
    walls: Sequence[Line],
    portals: Sequence[Line],
    objects: Sequence[Line],
    table: BaseGeometry,
    limits: Tolerances,
) -> Traced:
    solids, open_ones = _solids(objects, table, limits)
    lines = _clipped([*walls, *open_ones], table)
    tree = shapely.STRtree([shapely.LineString(line) for line in lines])
    ends = (
        sorted(_hung(end, tree, limits.gap) for end in (line[0], line[-1]))
        for line in _clipped(portals, table)
    )
    doors = [list(door) for door in dict.fromkeys(map(tuple, ends)) if math.dist(*door) > limits.gap]
    runs = _runs(_welded([*lines, *doors], limits.gap), doors, limits.gap)
    jambs = _Jambs([_corners(shapely.LineString(run).simplify(limits.detail)) for run in runs], doors)
    doorways = [jambs.doorway(door, limits.doorway) for door in doors]
    pieces: list[dict[str, Any]] = [
        {"id": f"object-{number}", "kind": "rock", "points": _plain(solid)}
        for number, solid in enumerate(solids, 1)
    ]
    standing = (run for run in jambs.runs if len(set(run)) > 1)
    pieces += [
        {"id": f"wall-{number}", "kind": "high-wall", "points": _plain(run)}
        for number, run in enumerate(standing, 1)
    ]
    for number, (door, doorway) in enumerate(zip(doors, doorways, strict=True), 1):
        piece = {
            "id": f"door-{number}",
            "kind": "high-wall",
            "points": _plain(doorway),
            "infantry_pass": True,
        }
        pieces.append({**piece, "openings": [{"kind": "door", "points": _plain(door)}]})
    return Traced(pieces, sum(math.dist(way[0], way[-1]) < 0.9 * limits.doorway for way in doorways))


def crosses_more_than(lines: Sequence[Line], most: int) -> bool:
    """A scribble has so many joints that working them out would fill the memory."""
    sides = [pair for line in lines for pair in pairwise(line) if pair[0] != pair[1]]
    shapes = np.asarray(shapely.linestrings(np.reshape(sides, (-1, 2, 2))))
    tree, found = shapely.STRtree(shapes), 0
    for first in range(0, len(shapes), _AT_ONCE):
        found += tree.query(shapes[first : first + _AT_ONCE], "crosses").shape[1]
        if found > 2 * most:
            return True
    return False


def _plain(line: Line) -> list[list[float]]:
    return [list(point) for point in line]


def _corners(line: BaseGeometry) -> Line:
    points = [
        (round(x, _DIGITS) + 0.0, round(y, _DIGITS) + 0.0) for x, y in shapely.get_coordinates(line).tolist()
    ]
    return points[:1] + [point for before, point in pairwise(points) if point != before]


def _clipped(lines: Sequence[Line], table: BaseGeometry) -> list[Line]:
    whole = [shapely.LineString(line) for line in lines if len(set(line)) > 1]
    parts = list(shapely.get_parts(shapely.intersection(whole, table))) if whole else []
    return [corners for part in parts if len(corners := _corners(part)) > 1]


def _solids(
    objects: Sequence[Line], table: BaseGeometry, limits: Tolerances
) -> tuple[list[Line], list[Line]]:
    """The outlines that close, or nearly, as areas; and the others as they were."""
    solids, others = [], []
    for outline in map(list, dict.fromkeys(map(tuple, objects))):
        closes = (
            len(set(outline)) > 2
            and math.dist(outline[0], outline[-1]) <= shapely.LineString(outline).length / 5
        )
        area = (
            shapely.make_valid(shapely.Polygon(outline), method="structure") if closes else shapely.Polygon()
        )
        if not area.area:
            others.append(outline)
            continue
        for part in shapely.get_parts(shapely.set_precision((area & table).simplify(limits.detail), _GRID)):
            if isinstance(part, shapely.Polygon) and part.area > limits.detail**2:
                solids.append(_corners(part.exterior)[:-1])
    return solids, others


def _hung(end: Point, walls: shapely.STRtree, gap: float) -> Point:
    """A door's end, moved onto the wall that it nearly touches."""
    point = shapely.Point(end)
    near = walls.geometries[walls.query_nearest(point, gap)]
    return _corners(shapely.shortest_line(point, near[0]))[-1] if len(near) else end


def _noded(lines: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Each runs from one joint or free end to the next, and lines that meet share a corner exactly."""
    return list(shapely.get_parts(shapely.line_merge(shapely.union_all(lines, grid_size=_GRID))))


def _welded(lines: Sequence[Line], gap: float) -> list[Line]:
    """With a short wall from each free end to whatever it nearly touches."""
    runs = _noded([shapely.LineString(line) for line in lines]) if lines else []
    meeting: dict[Point, list[int]] = defaultdict(list)
    for index, run in enumerate(runs):
        for end in (run.coords[0], run.coords[-1]):
            meeting[end[0], end[1]].append(index)
    tree, welds = shapely.STRtree(runs), []
    for end, (own, *others) in meeting.items():
        if others:
            continue
        point = shapely.Point(end)
        for index in tree.query(point, "dwithin", gap):
            near = runs[index]
            if index == own:
                # A loop that does not quite close.
                run = shapely.LineString(_from(end, _corners(runs[own])))
                near = substring(run, 4 * gap, run.length)
            if 0 < near.distance(point) <= gap and near.length:
                welds.append(shapely.shortest_line(point, near))
    return [_corners(run) for run in (_noded([*runs, *welds]) if welds else runs)]


def _from(end: Point, run: Line) -> Line:
    return run if run[0] == end else run[::-1]


def _runs(lines: Sequence[Line], doors: Sequence[Line], gap: float) -> Iterator[Line]:
    """Without what lies in a door's way, and cut at its ends, which simplifying must not move."""
    shapes = [shapely.LineString(door) for door in doors]
    tree, ends = shapely.STRtree(shapes), {end for door in doors for end in door}
    for line in lines:
        near, run = [shapes[i] for i in tree.query(shapely.LineString(line), "dwithin", gap)], line[:1]
        for start, end in pairwise(line):
            shut = any(_lies_in(start, end, door, gap) for door in near)
            if shut or start in ends or len(run) == MOST_CORNERS:
                yield from [run] * (len(run) > 1)
                run = [] if shut else [start]
            run.append(end)
        yield from [run] * (len(run) > 1)


def _lies_in(start: Point, end: Point, door: shapely.LineString, gap: float) -> bool:
    points = shapely.points([start, end, between(start, end, 0.5)])
    if shapely.distance(door, points).max() > gap:
        return False
    first, last, middle = shapely.line_locate_point(door, points).tolist()
    return bool(0 < middle < door.length and abs(last - first) > _IN_LINE * math.dist(start, end))


class _Jambs:
    """Gives a narrow door some of the wall beside it, which then stops sight but not infantry."""

    def __init__(self, runs: list[Line], doors: Sequence[Line]) -> None:
        self.runs = runs
        self._meeting: dict[Point, list[Line]] = defaultdict(list)
        for line in (*runs, *doors):
            for end in (line[0], line[-1]):
                self._meeting[end].append(line)
        self._doors = {id(door) for door in doors}

    def doorway(self, door: Line, width: float) -> Line:
        lacking = width - math.dist(*door)
        if lacking <= 0:
            return door
        first, second = door
        room = self._room(first, second), self._room(second, first)
        taken = min(room[0], max(lacking / 2, lacking - room[1]))
        return [*self._take(first, taken)[::-1], *self._take(second, min(room[1], lacking - taken))]

    def _others(self, end: Point) -> list[Line]:
        return [line for line in self._meeting[end] if id(line) not in self._doors and len(line) > 1]

    def _room(self, end: Point, far: Point) -> float:
        """How far a wall runs on in line from that end of a door. None does past a corner or a joint."""
        if len(self._meeting[end]) != 2 or not (walls := self._others(end)):
            return 0.0
        room, width = 0.0, math.dist(end, far)
        for start, stop in pairwise(_from(end, walls[0])):
            onward = (stop[0] - start[0]) * (end[0] - far[0]) + (stop[1] - start[1]) * (end[1] - far[1])
            if onward < _IN_LINE * width * math.dist(start, stop):
                break
            room += math.dist(start, stop)
        return room

    def _take(self, end: Point, length: float) -> Line:
        if length < 2 * _GRID:
            return [end]
        wall = self._others(end)[0]
        line = shapely.LineString(_from(end, wall))
        # A stub of wall is not worth a piece.
        length = line.length if line.length - length < 10 * _GRID else length
        wall[:] = _corners(substring(line, length, line.length))
        return _corners(substring(line, 0, length))
