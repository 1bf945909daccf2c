"""The danger map's shades. They darken in steps, and are hatched, so that it reads in grey too."""

import numpy as np
import pygame
import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from vtt.analysis.planning.fields_of_fire import Coverage
from vtt.drawing.canvas.palette import rgb
from vtt.drawing.canvas.shapes import polygons
from vtt.drawing.table.fields import SINGLE, GroundOverlay, StyledGround
from vtt.drawing.table.pen import Pen
from vtt.engine.terrain import Table
from vtt.geometry.points import Floats

# The expected losses at which each shade but the first begins.
STEPS = (0.1, 0.25, 0.5, 1, 2)
SHADES = tuple(map(rgb, ("#FFF3A6", "#FDC64F", "#F58A32", "#DB4527", "#9C1A33", "#43083F")))
OPACITY, HATCH_INK = 0.72, SINGLE.rim


class DangerField(GroundOverlay):
    """The danger map: ground shaded by the losses that the team `target` would expect there.

    `losses` are by (column, row) of a grid over the table. The `coverage` says which roofs come off.
    """

    def __init__(self, table: Table, coverage: Coverage, losses: Floats, target: str) -> None:
        super().__init__(table, [(ground, SINGLE) for ground in coverage], pale=True)
        self.target = target
        self._cells = Surface(losses.shape, pygame.SRCALPHA)
        pygame.surfarray.pixels3d(self._cells)[:] = np.array(SHADES)[np.digitize(losses, STEPS)]
        pygame.surfarray.pixels_alpha(self._cells)[:] = (losses > 0) * round(255 * OPACITY)
        self._scaled: tuple[object, Surface, Rect] | None = None

    def _draw_on(self, pen: Pen, floor: BaseGeometry, styled: StyledGround) -> None:
        super()._draw_on(pen, floor, ())
        self._shade(pen, floor)
        for ground, _ in styled:
            pen.tint(ground, HATCH_INK, 0, HATCH_INK)

    def _shade(self, pen: Pen, floor: BaseGeometry) -> None:
        """Draws the shades over the whole table, or over one building's floor."""
        if self._scaled is None or self._scaled[0] != (pen.viewport, pen.frame):
            self._scaled = ((pen.viewport, pen.frame), *self._in_sight(pen))
        _, shades, place = self._scaled
        if floor is self._table.shape:
            pen.canvas.surface.blit(shades, place)
            return
        for room in polygons(floor):
            corners = shapely.get_coordinates(room.exterior) * pen.viewport.zoom + pen.viewport.origin
            part = Rect(corners.min(axis=0).tolist(), (np.ptp(corners, axis=0) + 2).tolist()).clip(place)
            stencil = Surface(part.size, pygame.SRCALPHA)
            pygame.draw.polygon(stencil, (255, 255, 255, 255), (corners - part.topleft).tolist())
            stencil.blit(shades, (place.x - part.x, place.y - part.y), special_flags=pygame.BLEND_RGBA_MULT)
            pen.canvas.surface.blit(stencil, part)

    def _in_sight(self, pen: Pen) -> tuple[Surface, Rect]:
        """The cells in the pen's frame, scaled to the screen, and their place."""
        cell = np.divide((self._table.width, self._table.height), self._cells.size)
        low = np.floor(pen.viewport.point(pen.frame.topleft) / cell)
        high = np.ceil(pen.viewport.point(pen.frame.bottomright) / cell)
        cells = Rect(low.tolist(), (high - low).tolist()).clip(self._cells.get_rect())
        corner, size = (np.multiply(pair, cell) for pair in (cells.topleft, cells.size))
        place = Rect(pen.pixel((corner[0], corner[1])), np.ceil(size * pen.viewport.zoom).tolist())
        return pygame.transform.smoothscale(self._cells.subsurface(cells), place.size), place
