"""The scales along the top and the left of the table."""

import math

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import LINE
from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.canvas.viewport import Viewport
from vtt.engine.terrain import Table
from vtt.wording.numbers import shown_unit, with_unit

# The room that the two rulers take, in design pixels.
TOP, LEFT = 26, 34


def inside_margins(canvas: Canvas, area: Rect) -> Rect:
    """The part of `area` that the rulers leave for the table."""
    left, top = canvas.px(LEFT), canvas.px(TOP)
    return Rect(area.left + left, area.top + top, area.w - left, area.h - top)


def draw_margins(canvas: Canvas, area: Rect, viewport: Viewport, table: Table) -> None:
    """Draws the two rulers. They hug the table, and stay in sight when its edge does not."""
    frame = inside_margins(canvas, area)
    left, top = max(round(viewport.origin[0]), frame.left), max(round(viewport.origin[1]), frame.top)
    unit, times = shown_unit(table.unit)
    width, height = table.width * times, table.height * times
    stride = next((n for n in (1, 2, 5, 10, 20, 50, 100) if n * viewport.zoom / times >= canvas.px(70)), 500)
    canvas.surface.fill(canvas.ground, Rect(area.topleft, (area.w, frame.top - area.top)))
    canvas.surface.fill(canvas.ground, Rect(area.topleft, (frame.left - area.left, area.h)))
    for mark in range(stride, math.floor(max(width, height)) + 1, stride):
        x, y = viewport.pixel((mark / times, mark / times))
        if mark <= width and frame.left <= x <= frame.right - canvas.px(10):
            pygame.draw.line(canvas.surface, LINE, (x, top - canvas.px(7)), (x, top - 1))
            words = with_unit(unit, str(mark)) if mark == stride else str(mark)
            canvas.text(words, (x, top - canvas.px(15)), 12, canvas.soft, anchor="center")
        if mark <= height and frame.top <= y <= frame.bottom - canvas.px(6):
            pygame.draw.line(canvas.surface, LINE, (left - canvas.px(7), y), (left - 1, y))
            canvas.text(str(mark), (left - canvas.px(9), y), 12, canvas.soft, anchor="midright")
