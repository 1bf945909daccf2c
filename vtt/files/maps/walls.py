"""A map's loose lines made into terrain: clipped, joined and simplified, with no leak at a joint."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from vtt.files.documents.forms import MOST_CORNERS, MOST_PIECES
from vtt.files.maps.lines import (
    GRID,
    Line,
    Shapes,
    clipped,
    corners,
    corners_of,
    crosses_more_than,
    noded,
    shapes_of,
    sides_of,
)
from vtt.files.maps.openings import IN_LINE, DoorWidener, doorways_of, snapped_to_walls, starting_at
from vtt.geometry.points import Flags, Floats

MOST_CROSSINGS = 20_000


class TooIntricateError(Exception):
    """The map has more pieces or corners than a table takes."""


class TangledError(Exception):
    """The map's walls cross too often, or lie too thick."""


class Outlines(NamedTuple):
    """What a map draws, in the table's unit. Each line has some length."""

    walls: list[Line]
    doors: list[Line]
    windows: list[Line]
    objects: list[Line]

    def lines(self) -> list[Line]:
        return [*self.walls, *self.doors, *self.windows, *self.objects]


class Tolerances(NamedTuple):
    """The sizes by which walls are traced, in the table's unit.

    A `gap` is closed, a `detail` is lost, and a `doorway` lets a trooper by.
    """

    gap: float
    detail: float
    doorway: float


class TracedTerrain(NamedTuple):
    """A map's terrain, with its counts. `tight` doors could not be made a `doorway` wide."""

    terrain: list[dict[str, Any]]
    doors: int
    tight: int
    off_the_table: int


def trace_terrain(
    outlines: Outlines, table: BaseGeometry, limits: Tolerances, *, shut_doors: bool
) -> TracedTerrain:
    """The terrain that the outlines make on the table. Raises `TangledError` or `TooIntricateError`."""
    if crosses_more_than(outlines.lines(), MOST_CROSSINGS):
        raise TangledError
    solids, open_ones = _solids(outlines.objects, table, limits)
    lines = clipped([*outlines.walls, *open_ones], table)
    tree = shapely.STRtree(shapes_of(lines))
    leaves = snapped_to_walls(clipped(outlines.doors, table), tree, limits.gap)
    windows = snapped_to_walls(clipped(outlines.windows, table), tree, limits.gap)
    _require_few(len(solids) + len(leaves) + len(windows))
    doors = doorways_of(leaves, tree, limits.gap)
    openings = [*doors, *windows]
    if len(lines) > 2 * MOST_PIECES:
        _require_few(_walls_on_the_left(lines, limits.gap) - 3 * len(openings))
    runs = list(_runs(_welded([*lines, *openings], limits.gap), openings, limits.gap))
    # A door is a piece, and may take in a short wall on each side.
    _require_few(len(solids) + len(runs) + len(windows) - len(doors))
    widener = DoorWidener(corners_of(shapely.simplify(shapes_of(runs), limits.detail)), openings)
    doorways = [widener.doorway(door, limits.doorway) for door in doors]
    walls = [run for run in widener.runs if len(set(run)) > 1]

    pieces = [_piece(f"object-{number}", solid, "rock") for number, solid in enumerate(solids, 1)]
    pieces += [_piece(f"wall-{number}", wall) for number, wall in enumerate(walls, 1)]
    for number, window in enumerate(windows, 1):
        pieces.append(_piece(f"window-{number}", window, openings=[_opening("window", window)]))
    for number, (door, doorway) in enumerate(zip(doors, doorways, strict=True), 1):
        if shut_doors:
            # First, so that a click in the editor finds it before its doorway.
            pieces.append(_piece(f"door-{number}-shut", door, movement="clear"))
        pieces.append(
            _piece(f"door-{number}", doorway, infantry_pass=True, openings=[_opening("door", door)])
        )
    _require_few(len(pieces))
    if any(len(piece["points"]) > MOST_CORNERS for piece in pieces):
        raise TooIntricateError
    tight = sum(math.dist(way[0], way[-1]) < 0.9 * limits.doorway for way in doorways)
    on_the_table = shapely.covers(table.buffer(limits.gap), shapes_of(outlines.lines()))
    return TracedTerrain(pieces, len(doors), tight, int((~on_the_table).sum()))


def _require_few(pieces: int) -> None:
    if pieces > MOST_PIECES:
        raise TooIntricateError


def _walls_on_the_left(lines: Sequence[Line], gap: float) -> int:
    """How many walls the leftmost lines make. That refuses a huge map without joining all of it."""
    lefts = [min(line)[0] for line in lines]
    edge = sorted(lefts)[MOST_PIECES * 5 // 4]
    some = [line for line, left in zip(lines, lefts, strict=True) if left <= edge + 2 * gap]
    return sum(max(run)[0] <= edge for run in _welded(some, gap))


def _piece(name: str, line: Line, kind: str = "high-wall", **keys: Any) -> dict[str, Any]:
    return {"id": name, "kind": kind, "points": [list(point) for point in line], **keys}


def _opening(kind: str, line: Line) -> dict[str, Any]:
    return {"kind": kind, "points": [list(point) for point in line]}


def _solids(
    objects: Sequence[Line], table: BaseGeometry, limits: Tolerances
) -> tuple[list[Line], list[Line]]:
    """The outlines that close, or nearly, as areas; and the others as they were."""
    solids: list[Line] = []
    others = []
    outlines = [list(outline) for outline in dict.fromkeys(map(tuple, objects))]
    for outline, length in zip(outlines, shapely.length(shapes_of(outlines)).tolist(), strict=True):
        closes = len(set(outline)) > 2 and math.dist(outline[0], outline[-1]) <= length / 5
        area = shapely.make_valid(shapely.Polygon(outline), method="structure") if closes else None
        if area is None or not area.area:
            others.append(outline)
            continue
        for part in shapely.get_parts(shapely.set_precision((area & table).simplify(limits.detail), GRID)):
            if isinstance(part, shapely.Polygon) and part.area > limits.detail**2:
                solids.append(corners(part.exterior)[:-1])
        _require_few(len(solids))
    return solids, others


def _welded(lines: Sequence[Line], gap: float) -> list[Line]:
    """The lines from joint to joint, with a short wall from each free end to whatever it nearly touches."""
    shapes = noded(shapes_of(lines))
    runs = corners_of(shapes)
    meetings = Counter(end for run in runs for end in (run[0], run[-1]))
    free = [(end, own) for own, run in enumerate(runs) for end in (run[0], run[-1]) if meetings[end] == 1]
    points = shapely.points([end[0] for end, _own in free], [end[1] for end, _own in free])
    owners = np.array([own for _end, own in free], dtype=int)
    point, near = shapely.STRtree(shapes).query(points, "dwithin", gap)
    apart = near != owners[point]
    welds = list(shapely.shortest_line(points[point[apart]], shapes[near[apart]]))
    for index in np.flatnonzero(_may_curl_back(points, shapes[owners], gap)).tolist():
        end, own = free[index]
        run = shapely.LineString(starting_at(end, runs[own]))
        welds.append(shapely.shortest_line(points[index], substring(run, 4 * gap, run.length)))
    lengths = shapely.length(np.array(welds, dtype=object))
    short = np.array(welds, dtype=object)[(lengths > 0) & (lengths <= gap)]
    return corners_of(noded(np.concatenate([shapes, short]))) if len(short) else runs


def _may_curl_back(ends: Shapes, runs: Shapes, gap: float) -> Flags:
    """Which ends may be near a later part of their own run, as in a loop that does not quite close."""
    curls = (shapely.get_num_points(runs) > 2) & (shapely.length(runs) > 4 * gap)
    points, owners = shapely.get_coordinates(runs[curls], return_index=True)
    joined = owners[:-1] == owners[1:]
    sides, owner = np.stack([points[:-1], points[1:]], axis=1)[joined], owners[:-1][joined]
    close = shapely.dwithin(shapely.linestrings(sides), ends[curls][owner], gap)
    # The side that an end belongs to is always close.
    curls[curls] = np.bincount(owner[close], minlength=curls.sum()) > 1
    return np.asarray(curls)


def _runs(lines: Sequence[Line], openings: Sequence[Line], gap: float) -> Iterator[Line]:
    """The lines less what lies in an opening, cut at each one's ends, which simplifying must not move."""
    ends = {end for opening in openings for end in opening}
    in_opening = iter(_in_openings(sides_of(lines), shapes_of(openings), gap).tolist())
    for line in lines:
        run = line[:1]
        for start, end in pairwise(line):
            left_out = next(in_opening)
            if left_out or start in ends or len(run) == MOST_CORNERS:
                if len(run) > 1:
                    yield run
                run = [] if left_out else [start]
            run.append(end)
        if len(run) > 1:
            yield run


def _in_openings(sides: Floats, openings: Shapes, gap: float) -> Flags:
    """Which straight parts lie along an opening."""
    side, opening = shapely.STRtree(openings).query(shapely.linestrings(sides), "dwithin", gap)
    starts, ends, beside = sides[side, 0], sides[side, 1], openings[opening]
    points = shapely.points(np.stack([starts, ends, (starts + ends) / 2]))
    first, last, middle = shapely.line_locate_point(beside, points)
    along = (shapely.distance(beside, points) <= gap).all(axis=0)
    along &= (middle > 0) & (middle < shapely.length(beside))
    along &= np.abs(last - first) > IN_LINE * np.hypot(*(ends - starts).T)
    return np.isin(np.arange(len(sides)), side[along])
