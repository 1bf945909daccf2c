"""Wall ends that snap together, and the hairline gaps left where they did not."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.terrain import MILLIMETRES, Table
from vtt.files.editing.entries import points_of, replaced
from vtt.files.editing.pieces import id_of, reshaped
from vtt.files.scenarios.drafts import Document
from vtt.geometry.points import Point

# No base goes through a gap this narrow, and nobody means to see through one.
HAIRLINE_MILLIMETRES = 5


class Gap(NamedTuple):
    """A hairline gap: the end `at` of a wall stops short of `to`.

    `end` is 0 for its first point, and -1 for its last.
    """

    piece: str
    end: int
    at: Point
    to: Point


class WallSnapper:
    """Snaps points to the walls of a table and to its edge, and finds the gaps between them."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._walls = [piece for piece in table.pieces if piece.is_obstacle]
        self._index = shapely.STRtree([piece.outline for piece in self._walls])

    def pull(
        self, point: Point, reach: float, ignoring: Collection[str] = (), also: Sequence[Point] = ()
    ) -> Point | None:
        """The point to snap to within `reach`, if any.

        An end, a corner or one of `also` comes first; or else the nearest point of a wall.
        """
        return _snapped(point, self._near(point, reach, ignoring), reach, also)

    def gaps(self, tolerance: float) -> list[Gap]:
        """The hairline gaps at the ends of walls that block sight.

        One within `tolerance` counts as closed.
        """
        gaps: dict[frozenset[Point], Gap] = {}
        for gap in self._gaps(tolerance, HAIRLINE_MILLIMETRES / MILLIMETRES[self._table.unit]):
            # Two ends that face each other are one gap.
            gaps.setdefault(frozenset((gap.at, gap.to)), gap)
        return list(gaps.values())

    def _near(self, point: Point, reach: float, ignoring: Collection[str]) -> list[BaseGeometry]:
        spot, edge = shapely.Point(point), self._table.shape.boundary
        near = (self._walls[index] for index in self._index.query(spot, "dwithin", reach))
        outlines = [wall.outline for wall in near if wall.id not in ignoring]
        return [*outlines, edge] if edge.dwithin(spot, reach) else outlines

    def _gaps(self, tolerance: float, hairline: float) -> Iterator[Gap]:
        # Sight passes over a hedge anyway.
        clear = {wall.id for wall in self._walls if wall.traits.sight == "none"}
        for wall in self._walls:
            if wall.traits.shape == "area" or wall.id in clear or wall.points[0] == wall.points[-1]:
                continue
            for end, points in ((0, wall.points), (-1, wall.points[::-1])):
                at, others = points[0], self._near(points[0], hairline, {wall.id, *clear})
                # A wall that comes round may just miss itself.
                away = next(
                    (n for n, point in enumerate(points) if math.dist(at, point) > 2 * hairline), len(points)
                )
                if len(points) - away > 1:
                    others.append(shapely.LineString(points[away:]))
                if not (to := _snapped(at, others, hairline)):
                    continue
                # One that meets a wall near its end, or runs past it, leaves no gap.
                tip = shapely.LineString(points[: away + 1]).intersection(
                    shapely.Point(at).buffer(1.5 * hairline)
                )
                if not shapely.dwithin(tip, others, tolerance).any():
                    yield Gap(wall.id, end, at, to)


def _snapped(
    point: Point, lines: Sequence[BaseGeometry], reach: float, also: Sequence[Point] = ()
) -> Point | None:
    """The nearest corner within `reach`, or else the nearest point of the lines within it; or None."""
    feet = shapely.get_coordinates(shapely.shortest_line(list(lines), shapely.Point(point)))[::2].tolist()
    for choices in ([*also, *shapely.get_coordinates(list(lines)).tolist()], feet):
        if choices and math.dist(point, best := min(choices, key=lambda p: math.dist(point, p))) <= reach:
            return (best[0], best[1])
    return None


def with_gaps_closed(document: Document, gaps: Sequence[Gap]) -> Document:
    """The document with the end of each gap's wall moved across the gap."""
    ranks = {id_of(document, index): index for index in range(len(document["terrain"]))}
    moved: dict[Point, Point] = {}
    for gap in gaps:
        piece = document["terrain"][ranks[gap.piece]]
        corners = points_of(piece)
        # Where three ends nearly meet, the one aimed at may have moved already.
        target = gap.at if gap.at in moved.values() else moved.get(gap.to, gap.to)
        corners[gap.end] = moved[gap.at] = target
        document = replaced(document, ["terrain", ranks[gap.piece]], reshaped(piece, corners, closed=False))
    return document
