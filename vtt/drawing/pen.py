"""Lines and areas on the table, given in the table's own units."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas import Canvas
from vtt.drawing.palette import INK, Colour
from vtt.drawing.shapes import polygons
from vtt.drawing.viewport import Viewport
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import lines_of
from vtt.geometry.points import Point, between

Dash = tuple[float, float]
Stroke = tuple[Point, Point]
Frame = tuple[int, int, int, int]
DASHED: Dash = (8, 7)
DOTTED: Dash = (0.1, 8)
HATCH = 12


class Pen:
    """`taken` gathers what is drawn that a label should not cover."""

    def __init__(self, canvas: Canvas, viewport: Viewport) -> None:
        self.canvas = canvas
        self.viewport = viewport
        self.frame = canvas.surface.get_clip()
        self.taken: list[Rect] = []
        self.labelled: list[Rect] = []

    def pixel(self, point: Point) -> Point:
        return self.viewport.pixel(point)

    def near(self, a: Point, b: Point, design_pixels: float) -> bool:
        return math.dist(a, b) * self.viewport.zoom <= self.canvas.px(design_pixels)

    def bounds(self, footprint: Footprint) -> Rect:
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
        """The casing keeps a line readable on any ground."""
        shape = shapely.LineString(points)
        self.outline(shape, colour, width, casing=casing, dash=dash)
        for start, _ in self._strokes(shape, (0.1, 12)) if keep_clear else ():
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
        for ink, across in ((casing, width + min(width + 1, 3)), (colour, width)):
            for start, end in self._strokes(shape, dash) if ink else ():
                self._stroke(start, end, ink or colour, across * self.canvas.scale)

    def dot(self, point: Point, radius: float, colour: Colour, casing: Colour = INK) -> None:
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
        if shape.is_empty:
            return
        period = max(self.canvas.px(HATCH), 4)
        frame = (self.frame.x, self.frame.y, self.frame.w, self.frame.h)
        self.canvas.surface.blit(*_tint(shape, self.viewport, frame, colour, opacity, hatch, period, crossed))

    def _stroke(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        surface = self.canvas.surface
        if math.dist(start, end) >= 1:
            pygame.draw.aaline(surface, colour, start, end, max(round(width), 1))
        if width >= 2.5:
            for tip in (start, end):
                pygame.draw.aacircle(surface, colour, tip, round(width) / 2)

    def _strokes(self, shape: BaseGeometry, dash: Dash | None) -> list[Stroke]:
        room, scale = self.frame.inflate(40, 40), self.canvas.scale
        return _strokes(
            shape, self.viewport, (*room.topleft, *room.size), dash and (dash[0] * scale, dash[1] * scale)
        )


@lru_cache(maxsize=128)
def _strokes(shape: BaseGeometry, viewport: Viewport, frame: Frame, dash: Dash | None) -> list[Stroke]:
    """The straight pieces of a shape's lines, in pixels, that are in sight."""
    room, strokes = Rect(frame), list[Stroke]()
    for line in lines_of(shape):
        plain = shapely.LineString(line * viewport.zoom + viewport.origin).simplify(
            0.4, preserve_topology=False
        )
        pieces = list(pairwise((x, y) for x, y in shapely.get_coordinates(plain).tolist()))
        strokes += (
            _dashes(pieces, room, dash) if dash else (piece for piece in pieces if room.clipline(piece))
        )
    return strokes


def _dashes(pieces: Sequence[Stroke], room: Rect, dash: Dash) -> Iterator[Stroke]:
    ink, period, travelled = dash[0], sum(dash), 0.0
    for start, end in pieces:
        length = math.dist(start, end)
        if length and (shown := room.clipline(start, end)):
            near, far = sorted(math.dist(start, tip) for tip in shown)
            for along in np.arange(near - (travelled + near) % period, min(far + 2, length), period).tolist():
                if along + ink > 0:
                    low, high = max(along, 0) / length, min(along + ink, length) / length
                    yield between(start, end, low), between(start, end, high)
        travelled += length


@lru_cache(maxsize=64)
def _tint(
    shape: BaseGeometry,
    viewport: Viewport,
    frame: Frame,
    colour: Colour,
    opacity: float,
    hatch: Colour | None,
    period: int,
    crossed: bool,
) -> tuple[Surface, Rect]:
    room = Rect(frame).inflate(4, 4)
    # Not clip_by_rect, which raises on the slivers that a difference of two areas leaves.
    in_sight = shapely.MultiPolygon(polygons(shape)) & shapely.box(
        *viewport.point(room.topleft), *viewport.point(room.bottomright)
    )
    drawn = shapely.transform(in_sight, lambda points: points * viewport.zoom + viewport.origin)
    if drawn.is_empty:
        return Surface((0, 0)), room
    left, top, right, bottom = drawn.bounds
    place = Rect(left, top, right - left + 2, bottom - top + 2)
    layer = Surface(place.size, pygame.SRCALPHA)
    ink = (255, 255, 255, 255) if hatch else (*colour, round(255 * opacity))
    # Larger parts first: an island may lie in another part's hole.
    for part in sorted(polygons(drawn), key=lambda part: -part.envelope.area):
        for index, ring in enumerate(lines_of(part)):
            pygame.draw.polygon(layer, (0, 0, 0, 0) if index else ink, (ring - place.topleft).tolist())
    if hatch:
        tile = hatching(colour, opacity, hatch, period, crossed)
        across, down = (
            round(side - start) % period for side, start in zip(place.topleft, viewport.origin, strict=True)
        )
        for x in range(-across, place.w, tile.width):
            for y in range(-down, place.h, tile.height):
                layer.blit(tile, (x, y), special_flags=pygame.BLEND_RGBA_MULT)
    return layer, place


@lru_cache(maxsize=16)
def hatching(colour: Colour, opacity: float, hatch: Colour, period: int, crossed: bool) -> Surface:
    tile = Surface((20 * period, 20 * period), pygame.SRCALPHA)
    tile.fill((*colour, round(255 * opacity)))
    stripes = np.add.outer(np.arange(tile.width), np.arange(tile.height)) % period < period / 7
    stripes |= stripes[::-1] & crossed
    pygame.surfarray.pixels3d(tile)[stripes] = hatch
    pygame.surfarray.pixels_alpha(tile)[stripes] = 120
    return tile
