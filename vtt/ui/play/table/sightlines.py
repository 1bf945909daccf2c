"""The lines of sight that tools draw, and the buildings that they pass through."""

import math
from collections.abc import Collection, Sequence

import shapely

from vtt.engine.position import Position
from vtt.engine.terrain import ROOFED
from vtt.geometry.points import Point
from vtt.geometry.sight.lines import Eye

Line = tuple[Point, Point]


def clear_line(view: Position, lookers: Sequence[Eye], marks: Sequence[Eye]) -> Line | None:
    """The line of sight between the nearest looker and mark that see each other, if any do."""
    rows, columns = view.sight_blockers.sees(lookers, marks).nonzero()
    pairs = [
        (lookers[row], marks[column]) for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
    ]
    if not pairs:
        return None
    line = view.sight_blockers.line(
        *min(pairs, key=lambda pair: math.dist(*(eye.footprint.at for eye in pair)))
    )
    return line.start, line.end


def spots_indoors(view: Position, lines: Collection[Line]) -> list[Point]:
    """A point in each building that a line crosses."""
    if not lines:
        return []
    sheaf = shapely.MultiLineString(list(lines))
    shapes = (piece.shape for piece in view.setup.table.pieces if piece.traits.look in ROOFED)
    spots = (shape.representative_point() for shape in shapes if shape.intersects(sheaf))
    return [(spot.x, spot.y) for spot in spots]
