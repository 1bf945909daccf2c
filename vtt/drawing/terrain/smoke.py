"""Smoke: a translucent layer of its own over the terrain, which comes and goes with no ground repainted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame
import shapely

from vtt.drawing.canvas.shapes import polygons, scaled
from vtt.drawing.terrain.noise import random_points
from vtt.drawing.terrain.patch import Patch, Raster, ramp
from vtt.drawing.terrain.regions import SHADOW, Region
from vtt.drawing.terrain.tiles import CAPACITY
from vtt.engine.terrain import MILLIMETRES, Piece, Table
from vtt.geometry.points import Point

# How far its wisps stray from its outline, and how deep inside that it is at its thickest.
_WISPS, _DEPTH = 9.0, 14.0
_SCREEN_WIDTH = 16.0
_SHADE, _LIGHT = np.array((136, 142, 152), np.float32), np.array((250, 249, 245), np.float32)
# The size and the height of its billows, from the largest.
_BILLOWS = ((30.0, 1.1), (13.0, 0.5))
# The greater, the sharper the creases between them.
_CREASE = 9.0


class Smoke:
    """The smoke on a table."""

    def __init__(self, table: Table) -> None:
        unit = MILLIMETRES[table.unit]
        self._size = (table.width * unit, table.height * unit)
        pieces = (piece for piece in table.pieces if piece.traits.look == "smoke")
        self._clouds = [cloud for piece in pieces for cloud in _clouds(piece, unit)]
        self._boxes = shapely.bounds(self._clouds).reshape(-1, 4)

    def layers(self, patches: Sequence[Patch]) -> Iterator[tuple[pygame.Surface, Patch]]:
        """The pictures of the smoke in those patches, each with the part of its patch that it covers."""
        for patch in patches if self._clouds else ():
            near = np.flatnonzero(patch.touches(self._boxes, _DEPTH + _WISPS))
            if len(near) and (layer := _layer(tuple(self._clouds[i] for i in near), self._size, patch)):
                yield layer


def _clouds(piece: Piece, unit: float) -> list[shapely.Polygon]:
    """The ground that a piece covers, in millimetres. A line becomes a screen."""
    shape = scaled(piece.shape, unit)
    screen = piece.traits.shape == "line"
    return polygons(shape.buffer(_SCREEN_WIDTH / 2) if screen else shapely.make_valid(shape))


@lru_cache(maxsize=CAPACITY)
def _layer(
    clouds: tuple[shapely.Polygon, ...], size: Point, patch: Patch
) -> tuple[pygame.Surface, Patch] | None:
    depths = Region(shapely.union_all(clouds), _DEPTH + _WISPS, size).depths(patch, _WISPS)
    if depths is None:
        return None
    part, depth = depths.patch, depths.depth()
    height = _billows(part)
    right, down = (max(round(3 * way * part.scale), 1) for way in SHADOW)
    slope = _billows(replace(part, left=part.left + right, top=part.top + down)) - height
    rim = depths.lighting() * ramp(depth, _DEPTH, 0)
    light = np.clip(0.42 + 0.3 * height + 1.1 * slope + 0.22 * rim, 0, 1)
    # The edge billows only a little, since it is where sight stops.
    cover = ramp(depth + 9 * (height - 0.7), -3, 4) * ramp(depth, -_WISPS, -_WISPS / 2)
    opacity = cover * (0.5 + 0.16 * ramp(depth, 0, _DEPTH) + 0.14 * height)
    layer = pygame.Surface(part.rect.size, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(layer)[:] = _SHADE + (_LIGHT - _SHADE) * light.T[..., None]
    pygame.surfarray.pixels_alpha(layer)[:] = 255 * np.clip(opacity.T, 0, 1)
    return layer, part


def _billows(patch: Patch) -> Raster:
    """The height of the smoke at each pixel: round puffs of each size, with soft creases between them."""
    total = np.zeros((patch.height, patch.width))
    for seed, (size, height) in enumerate(_BILLOWS):
        points, _ = random_points(patch.box(2 * size), size, 71 + seed)
        across, down = (
            np.exp(-_CREASE * np.minimum(((places - middles[:, None]) / size) ** 2, 9))
            for places, middles in zip((patch.xs, patch.ys), points.T, strict=True)
        )
        # The logarithm of a sum of bells falls with the square of the distance to the nearest.
        total += height * patch.legibility(size / 3) * (0.2 + np.log(down.T @ across) / _CREASE)
    return np.asarray(0.7 + total, np.float32)
