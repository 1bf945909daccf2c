"""T13 on the plan: contours with their levels, the floors of storeys, and the storey of each figure."""

from functools import lru_cache

import shapely
from pygame import Rect
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import INK, PAPER, PAPER_TEXT, WHITE, rgb
from vtt.drawing.table.pen import DASHED, Pen
from vtt.engine.terrain import ROOFED, Table
from vtt.geometry.points import Point
from vtt.wording.numbers import decimal

_CONTOUR = rgb("#4A3A1C")
# In pixels: on a smaller piece or base, a number would be all that showed.
_SMALLEST_PIECE, _SMALLEST_BASE = 34, 7


def draw_heights(pen: Pen, table: Table) -> None:
    """Draws the contours of raised ground, paler as it rises, and marks each piece that has storeys."""
    for piece in table.pieces if table.has_heights else ():
        traits = piece.traits
        if traits.elevation:
            pen.tint(piece.shape & table.shape, WHITE, 0.08)
            pen.outline(piece.shape.boundary & table.shape, _CONTOUR, 1.5, casing=None)
        if traits.storeys > 1 and traits.look not in ROOFED:
            pen.tint(piece.floor, PAPER, 0.16)
            pen.outline(piece.floor, PAPER, 1, casing=None, dash=DASHED)
    for piece in table.pieces if table.has_heights else ():
        if piece.traits.elevation and (at := _on_contour(piece.shape, table.shape)):
            _draw_tag(pen, at, piece.shape, f"+{decimal(piece.traits.elevation, '0.#')}")
        if piece.traits.storeys > 1 and (at := _on_contour(piece.floor, table.shape)):
            _draw_tag(pen, at, piece.floor, str(piece.traits.storeys), "storeys")


@lru_cache(maxsize=256)
def _on_contour(shape: BaseGeometry, table: BaseGeometry) -> Point | None:
    """The corner of a shape that is on the table and nearest to its top left."""
    corners = shapely.get_coordinates(shape)
    inside = corners[shapely.contains_xy(table.buffer(-1), corners)]
    return tuple(inside[inside.sum(axis=1).argmin()].tolist()) if len(inside) else None


def _draw_tag(pen: Pen, at: Point, shape: BaseGeometry, words: str, icon: str = "") -> None:
    canvas = pen.canvas
    if shape.area**0.5 * pen.viewport.zoom >= _SMALLEST_PIECE * canvas.scale / 1.5:
        width = canvas.width_of(words, 12, True) + canvas.px(22 if icon else 8)
        place = Rect(0, 0, width, canvas.px(16)).move_to(center=pen.pixel(at))
        canvas.plate(place, PAPER, _CONTOUR, corner=4)
        if icon:
            canvas.icon(icon, (place.left + canvas.px(10), place.centery), 11, PAPER_TEXT)
        canvas.text(
            words, (place.right - canvas.px(4), place.centery), 12, PAPER_TEXT, bold=True, anchor="midright"
        )
        pen.taken.append(place)


def draw_storey(pen: Pen, base: Rect, level: int) -> None:
    """Draws the number of a storey on the rim of a base."""
    if base.w >= _SMALLEST_BASE:
        canvas, size = pen.canvas, pen.canvas.px(15 if base.w > 20 else 11)
        place = Rect(0, 0, size, size).move_to(center=base.inflate(-base.w // 8, -base.h // 8).topright)
        canvas.plate(place, PAPER, INK, corner=3)
        canvas.text(
            str(level), place.center, size * 0.82 / canvas.scale, PAPER_TEXT, bold=True, anchor="center"
        )
        pen.barred.append(place)
