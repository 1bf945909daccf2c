"""Translucent and hatched ground."""

from collections import OrderedDict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import Colour
from vtt.drawing.canvas.shapes import polygons
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.hedges import NO_HEDGES, Hedges
from vtt.geometry.edges import lines_of

# What is kept for later frames: so many tints, which together would cover the frame so many times.
_MOST_TINTS, _MOST_FRAMEFULS = 128, 5


class Tint(NamedTuple):
    """A translucent fill, with or without hatching. `period` is that of the hatching, in pixels."""

    colour: Colour
    opacity: float
    hatch: Colour | None
    period: int
    crossed: bool


_kept = OrderedDict[object, tuple[Surface, Rect]]()


def tint_layer(
    shape: BaseGeometry, viewport: Viewport, frame: Rect, tint: Tint, hedges: Hedges = NO_HEDGES
) -> tuple[Surface, Rect]:
    """The part of a shape that is in `frame`, as a tinted layer, and that layer's place. It is cached.

    The `hedges` are left clear.
    """
    key = shape.wkb, viewport, tuple(frame), tint, hedges
    if key not in _kept:
        room = _MOST_FRAMEFULS * frame.w * frame.h
        while (
            len(_kept) >= _MOST_TINTS or sum(layer.width * layer.height for layer, _ in _kept.values()) > room
        ):
            _kept.popitem(last=False)
        _kept[key] = _painted(shape, viewport, frame.inflate(4, 4), tint, hedges)
    _kept.move_to_end(key)
    return _kept[key]


def _painted(
    shape: BaseGeometry, viewport: Viewport, room: Rect, tint: Tint, hedges: Hedges
) -> tuple[Surface, Rect]:
    in_sight = shapely.box(*viewport.point(room.topleft), *viewport.point(room.bottomright))
    if not in_sight.contains(shape):
        # Not clip_by_rect, which raises on the slivers that a difference of two areas leaves.
        shape = shapely.MultiPolygon(polygons(shape)) & in_sight
    drawn = shapely.transform(shape, lambda points: points * viewport.zoom + viewport.origin)
    if drawn.is_empty:
        return Surface((0, 0)), room
    left, top, right, bottom = drawn.bounds
    place = Rect(left, top, right - left + 2, bottom - top + 2)
    layer = Surface(place.size, pygame.SRCALPHA)
    ink = (255, 255, 255, 255) if tint.hatch else (*tint.colour, round(255 * tint.opacity))
    # Larger parts first: an island may lie in another part's hole.
    for part in sorted(polygons(drawn), key=lambda part: -part.envelope.area):
        for index, ring in enumerate(lines_of(part)):
            pygame.draw.polygon(layer, (0, 0, 0, 0) if index else ink, (ring - place.topleft).tolist())
    for line, width in hedges.lines:
        pygame.draw.lines(
            layer, (0, 0, 0, 0), False, [(x - place.left, y - place.top) for x, y in line], width
        )
    if tint.hatch:
        tile = hatching(tint.colour, tint.opacity, tint.hatch, tint.period, tint.crossed)
        across, down = (
            round(side - start) % tint.period
            for side, start in zip(place.topleft, viewport.origin, strict=True)
        )
        for x in range(-across, place.w, tile.width):
            for y in range(-down, place.h, tile.height):
                layer.blit(tile, (x, y), special_flags=pygame.BLEND_RGBA_MULT)
    return layer, place


@lru_cache(maxsize=16)
def hatching(colour: Colour, opacity: float, hatch: Colour, period: int, crossed: bool) -> Surface:
    """A square tile of a translucent colour, with diagonal stripes every `period` pixels."""
    tile = Surface((20 * period, 20 * period), pygame.SRCALPHA)
    tile.fill((*colour, round(255 * opacity)))
    stripes = np.add.outer(np.arange(tile.width), np.arange(tile.height)) % period < period / 7
    if crossed:
        stripes = stripes | stripes[::-1]
    pygame.surfarray.pixels3d(tile)[stripes] = hatch
    pygame.surfarray.pixels_alpha(tile)[stripes] = 120
    return tile
