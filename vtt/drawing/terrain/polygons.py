"""Flat polygons of colour, kept in order so that any patch can be painted from them at any scale."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import Colour
from vtt.drawing.canvas.shapes import polygons
from vtt.drawing.terrain.patch import Patch
from vtt.geometry.points import Floats

Shapes = NDArray[np.object_]


def brightened(colour: Colour, brightness: Floats) -> Floats:
    """The colour, multiplied by each of `brightness`."""
    return np.asarray(np.clip(np.outer(brightness, colour), 0, 255), np.float64)


class ColouredPolygons:
    """A painting made of flat polygons, from the bottom up. Add everything first, then paint."""

    def __init__(self) -> None:
        self._shapes: list[shapely.Polygon] = []
        self._inks: list[Sequence[int]] = []

    def add(self, shape: BaseGeometry, colour: Colour, opacity: float = 1.0) -> None:
        parts = polygons(shape)
        self._shapes += parts
        self._inks += [[round(channel * opacity) for channel in (*colour, 255)]] * len(parts)

    def add_each(self, shapes: Shapes, colours: Floats) -> None:
        """Adds many opaque shapes at once, each in its own colour."""
        parts, source = shapely.get_parts(shapes, return_index=True)
        solid = shapely.area(parts) > 0
        self._shapes += parts[solid].tolist()
        self._inks += [(*colour, 255) for colour in colours[source[solid]].astype(int).tolist()]

    @cached_property
    def _boxes(self) -> Floats:
        return shapely.bounds(self._shapes).reshape(-1, 4)

    def paint(self, sheet: pygame.Surface, patch: Patch) -> None:
        """Draws the polygons that show in `patch`. `sheet` is premultiplied, and has its size."""
        shown = np.flatnonzero(patch.touches(self._boxes, 1 / patch.scale)).tolist()
        if not shown:
            return
        rings, owners = shapely.get_rings([self._shapes[index] for index in shown], return_index=True)
        corners = np.floor(shapely.get_coordinates(rings) * patch.scale) - (patch.left, patch.top)
        points = corners.astype(int).tolist()
        start = 0
        outlines: list[list[list[list[int]]]] = [[] for _ in shown]
        for owner, count in zip(owners.tolist(), shapely.get_num_coordinates(rings).tolist(), strict=True):
            outlines[owner].append(points[start : start + count])
            start += count
        for index, outline in zip(shown, outlines, strict=True):
            ink = self._inks[index]
            if len(outline) == 1 and ink[3] == 255:
                pygame.draw.polygon(sheet, ink, outline[0])
            else:
                _blend_polygon(sheet, ink, [np.array(ring) for ring in outline])


def _blend_polygon(sheet: pygame.Surface, ink: Sequence[int], rings: list[NDArray[np.int64]]) -> None:
    """Blends in a polygon that is translucent or has holes.

    pygame's own can do neither, so it goes on a layer of its own.
    """
    low, high = rings[0].min(axis=0), rings[0].max(axis=0)
    if rect := sheet.get_rect().clip(low.tolist(), (high - low + 1).tolist()):
        layer = pygame.Surface(rect.size, pygame.SRCALPHA)
        for index, ring in enumerate(rings):
            pygame.draw.polygon(layer, (0, 0, 0, 0) if index else ink, (ring - rect.topleft).tolist())
        sheet.blit(layer, rect, special_flags=pygame.BLEND_PREMULTIPLIED)
