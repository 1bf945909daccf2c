"""Lines and areas on the table, given in the table's own units."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
import shapely
from pygame import Rect
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import INK, Colour
from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.hedges import NO_HEDGES, Hedges
from vtt.drawing.table.tints import Tint, tint_layer
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import lines_of
from vtt.geometry.points import Point, between

# The length of a dash, and of the gap after it.
Dash = tuple[float, float]
Stroke = tuple[Point, Point]
Frame = tuple[int, int, int, int]
DASHED: Dash = (8, 7)
DOTTED: Dash = (0.1, 8)
_HATCH = 12
# A thick line just outside the frame still shows.
_SPILL = 40


def hatch_period(canvas: Canvas) -> int:
    """The distance between hatch lines, in pixels. A legend's swatches have the table's."""
    return max(canvas.px(_HATCH), 4)


class Pen:
    """Draws on a canvas at points of the table.

    Widths, radii and dashes are in design pixels. `frame` is the part of the canvas that shows. A label never
    covers what is `barred`, such as bases, and covers what is `taken` only for want of room. `labelled`
    gathers the labels themselves, and `figures` the standing bases.
    """

    def __init__(self, canvas: Canvas, viewport: Viewport) -> None:
        self.canvas = canvas
        self.viewport = viewport
        self.frame = canvas.surface.get_clip()
        self.taken: list[Rect] = []
        self.barred: list[Rect] = []
        self.figures: Sequence[Rect] = ()
        self.labelled: list[Rect] = []
        self._hedges = NO_HEDGES

    def spare(self, hedges: Hedges) -> None:
        """Keeps tints off those hedges from now on, and labels too where there is room."""
        self._hedges = hedges
        self.taken += hedges.boxes

    def pixel(self, point: Point) -> Point:
        """The pixel that shows a point of the table."""
        return self.viewport.pixel(point)

    def near(self, a: Point, b: Point, design_pixels: float) -> bool:
        """Whether two points of the table show within so many design pixels of each other."""
        return math.dist(a, b) * self.viewport.zoom <= self.canvas.px(design_pixels)

    def bounds(self, footprint: Footprint) -> Rect:
        """A base's bounding box, in pixels."""
        left, top, right, bottom = footprint.bounds()
        zoom = self.viewport.zoom
        return Rect(self.pixel((left, top)), ((right - left) * zoom, (bottom - top) * zoom))

    def line(
        self,
        points: Sequence[Point],
        colour: Colour,
        width: float = 2,
        *,
        casing: Colour | None = INK,
        dash: Dash | None = None,
        keep_clear: bool = False,
    ) -> None:
        """Draws a line through the points.

        The `casing` is a border that keeps it readable on any ground. With `keep_clear`, labels avoid it.
        """
        pieces = list(pairwise(map(self.pixel, points)))
        room = self.frame.inflate(_SPILL, _SPILL)
        self._draw(list(_shown(pieces, room, self._scaled(dash))), colour, width, casing)
        if keep_clear:
            for start, _ in _shown(pieces, room, self._scaled((0.1, 12))):
                self.taken.append(Rect(start, (0, 0)).inflate(self.canvas.px(10), self.canvas.px(10)))

    def outline(
        self,
        shape: BaseGeometry,
        colour: Colour,
        width: float = 2,
        *,
        casing: Colour | None = INK,
        dash: Dash | None = None,
    ) -> None:
        """Draws the lines and rings of a shape, as `line` does."""
        room = self.frame.inflate(_SPILL, _SPILL)
        if not (casing or dash) and round(width * self.canvas.scale) <= 1:
            for line in _lines(shape, self.viewport):
                pygame.draw.aalines(self.canvas.surface, colour, False, line)
        else:
            strokes = _strokes(shape, self.viewport, (*room.topleft, *room.size), self._scaled(dash))
            self._draw(strokes, colour, width, casing)

    def dot(self, point: Point, radius: float, colour: Colour, casing: Colour = INK) -> None:
        """Draws a small disc, with a border in the colour `casing`."""
        for ink, size in ((casing, radius + 1.5), (colour, radius)):
            pygame.draw.aacircle(self.canvas.surface, ink, self.pixel(point), size * self.canvas.scale)

    def tint(
        self,
        shape: BaseGeometry,
        colour: Colour,
        opacity: float,
        hatch: Colour | None = None,
        *,
        crossed: bool = False,
    ) -> None:
        """Fills a shape with a translucent colour, and with stripes in the colour `hatch`."""
        if not shape.is_empty:
            tint = Tint(colour, opacity, hatch, hatch_period(self.canvas), crossed)
            self.canvas.surface.blit(*tint_layer(shape, self.viewport, self.frame, tint, self._hedges))

    def _scaled(self, dash: Dash | None) -> Dash | None:
        return None if dash is None else (dash[0] * self.canvas.scale, dash[1] * self.canvas.scale)

    def _draw(self, strokes: Sequence[Stroke], colour: Colour, width: float, casing: Colour | None) -> None:
        surface = self.canvas.surface
        cased = [(casing, width + min(width + 1, 3))] if casing else []
        for ink, design_pixels in (*cased, (colour, width)):
            across = design_pixels * self.canvas.scale
            for start, end in strokes:
                if math.dist(start, end) >= 1:
                    pygame.draw.aaline(surface, ink, start, end, max(round(across), 1))
                if across >= 2.5:
                    for tip in (start, end):
                        pygame.draw.aacircle(surface, ink, tip, round(across) / 2)


@lru_cache(maxsize=128)
def _lines(shape: BaseGeometry, viewport: Viewport) -> list[list[Point]]:
    """A shape's lines and rings in pixels, without the corners that would not show."""
    lines = (shapely.LineString(line * viewport.zoom + viewport.origin) for line in lines_of(shape))
    return [shapely.get_coordinates(line.simplify(0.4, preserve_topology=False)).tolist() for line in lines]


@lru_cache(maxsize=128)
def _strokes(shape: BaseGeometry, viewport: Viewport, frame: Frame, dash: Dash | None) -> list[Stroke]:
    """The straight pieces of a shape's outline, or their dashes, that are in `frame`."""
    return [
        stroke for line in _lines(shape, viewport) for stroke in _shown(pairwise(line), Rect(frame), dash)
    ]


def _shown(pieces: Iterable[Stroke], room: Rect, dash: Dash | None) -> Iterator[Stroke]:
    """The straight pieces of a line, or their dashes, that are in sight."""
    if dash is None:
        yield from (piece for piece in pieces if room.clipline(piece))
        return
    ink = dash[0]
    period = sum(dash)
    travelled = 0.0
    for start, end in pieces:
        length = math.dist(start, end)
        if length and (shown := room.clipline(start, end)):
            near, far = sorted(math.dist(start, tip) for tip in shown)
            along = near - (travelled + near) % period
            while along < min(far + 2, length):
                if along + ink > 0:
                    low, high = max(along, 0) / length, min(along + ink, length) / length
                    yield between(start, end, low), between(start, end, high)
                along += period
        travelled += length
