"""Where figures fell, as heat on a grey picture of the table. More is always darker."""

import base64
import io
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.fields import draw_ground
from vtt.drawing.table.mission import draw_mission
from vtt.drawing.table.pen import Pen
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.position import Position
from vtt.geometry.points import Point

RAMP = ((255, 226, 110), (247, 140, 40), (200, 40, 40), (70, 5, 50))

_LONGEST_SIDE = 760
_SPREAD_PIXELS = 11


class HeatMaps:
    """Draws maps of losses over one table, which it paints only once."""

    def __init__(self, start: Position) -> None:
        self._start = start
        table = start.setup.table
        self._zoom = _LONGEST_SIDE / max(table.width, table.height)
        self._size = (max(round(table.width * self._zoom), 1), max(round(table.height * self._zoom), 1))
        pen = self._pen(pygame.Surface(self._size))
        draw_ground(pen, TerrainPainter(table), frozenset(table.piece), None, None)
        grey = pygame.surfarray.array3d(pen.canvas.surface).mean(axis=2, keepdims=True)
        darkest, lightest = np.percentile(grey, [1, 99])
        self._ground = 150 + 100 * np.clip((grey - darkest) / max(lightest - darkest, 1), 0, 1)

    def density(self, places: Sequence[Point], games: int) -> NDArray[np.float64]:
        """How many figures fell near each pixel, in an average game."""
        xs, ys = np.array(places, dtype=float).reshape(-1, 2).T * self._zoom
        counts = np.histogram2d(xs, ys, self._size, [(0, side) for side in self._size])[0]
        across, down = (np.subtract.outer(np.arange(side), np.arange(side)) for side in self._size)
        blurs = [np.exp(-((gaps / _SPREAD_PIXELS) ** 2) / 2) for gaps in (across, down)]
        density: NDArray[np.float64] = blurs[0] @ counts @ blurs[1] / max(games, 1)
        return density

    def picture(self, density: NDArray[np.float64], peak: float) -> str:
        """The map of a density as a data URL, darkest at `peak`.

        The square root keeps one hot spot from hiding all the others.
        """
        heat = np.sqrt(density / (peak or 1))
        stops = np.linspace(0.1, 1, len(RAMP))
        colours = np.stack([np.interp(heat, stops, channel) for channel in zip(*RAMP, strict=True)], axis=2)
        opacity = np.clip((heat[..., None] - 0.04) * 4, 0, 0.88)
        # Multiplied, so that the walls show through.
        pixels = self._ground * (1 - opacity + opacity * colours / 255)
        surface = pygame.surfarray.make_surface(pixels.astype(np.uint8))
        draw_mission(self._pen(surface), self._start)
        jpeg = io.BytesIO()
        pygame.image.save(surface, jpeg, "heat.jpg")
        return "data:image/jpeg;base64," + base64.b64encode(jpeg.getvalue()).decode()

    def _pen(self, surface: pygame.Surface) -> Pen:
        return Pen(Canvas(surface, 1), Viewport(self._zoom, (0, 0)))
