"""Where a table's hedges and walls are on the screen, so that nothing is drawn over them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import shapely
from pygame import Rect

from vtt.drawing.canvas.viewport import Viewport
from vtt.engine.figure_index import IdentityCache
from vtt.engine.terrain import MILLIMETRES, Table
from vtt.geometry.edges import lines_of
from vtt.geometry.points import Point

_WALL_MILLIMETRES, _MILLIMETRES = 7, {"hedge": 14, "bocage": 20}
# A line is covered by boxes so many pixels apart, or by fewer if that would take too many.
_STEP, _MOST_BOXES = 14, 600


@dataclass(frozen=True, eq=False)
class Hedges:
    """The `lines` in pixels, each with its width, and the `boxes` that cover them."""

    lines: tuple[tuple[list[Point], int], ...] = ()
    boxes: tuple[Rect, ...] = ()


NO_HEDGES = Hedges()
_KEPT = IdentityCache[Callable[[Viewport], Hedges]](4)


def hedges_of(table: Table, viewport: Viewport) -> Hedges:
    return _KEPT.get(table, None, lambda: lru_cache(2)(partial(_placed, table)))(viewport)


def _placed(table: Table, viewport: Viewport) -> Hedges:
    pieces = [piece for piece in table.pieces if piece.traits.shape == "line" and piece.is_obstacle]
    step = max(_STEP / viewport.zoom, sum(piece.walls.length for piece in pieces) / _MOST_BOXES)
    lines, boxes = [], []
    for piece in pieces:
        millimetres = _MILLIMETRES.get(piece.traits.look, _WALL_MILLIMETRES)
        width = max(round(millimetres / MILLIMETRES[table.unit] * viewport.zoom), 1)
        lines += [
            ((line * viewport.zoom + viewport.origin).tolist(), width) for line in lines_of(piece.walls)
        ]
        spots = shapely.get_coordinates(piece.walls.segmentize(step)) * viewport.zoom + viewport.origin
        boxes += [Rect(x - width / 2, y - width / 2, width, width) for x, y in spots.tolist()]
    return Hedges(tuple(lines), tuple(boxes))
