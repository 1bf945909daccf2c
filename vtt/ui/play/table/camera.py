"""Panning and zooming."""

from collections.abc import Sequence
from statistics import median

import shapely
from pygame import Rect

from vtt.drawing.canvas.viewport import Viewport
from vtt.engine.terrain import MILLIMETRES, Table
from vtt.geometry.points import Point

_PER_WHEEL_STEP = 1.18
_CLOSEST_PER_MILLIMETRE = 6
_FARTHEST = 0.6
_CARD_ROOM = 345
# A view that follows the action is so many times closer than the whole table: few, so that tiles are kept.
_CLOSE_UPS = (2, 1.4)
# The ground that it shows round the action, as a share of the table's length.
_MARGIN = 0.09


class Camera:
    """The part of the table that is shown: all of it, until the player pans or zooms."""

    def __init__(self, table: Table) -> None:
        self._table, self._card_room = table, 0
        self.scale = 1.0
        self._moved: Viewport | None = None
        self._focus: Point | None = None
        self.frame = Rect(0, 0, 100, 100)

    @property
    def viewport(self) -> Viewport:
        return self._moved or self._fitted()

    def reframe(self, frame: Rect, scale: float, *, beside_card: bool = False) -> None:
        """Sets the table's room on the screen, which a card may share. The same spot stays in the middle."""
        self._card_room = _CARD_ROOM * beside_card
        if self._moved and frame != self.frame:
            self._moved = self._moved.panned(
                frame.centerx - self.frame.centerx, frame.centery - self.frame.centery
            )
        self.frame, self.scale = frame, scale

    def resize(self, table: Table) -> None:
        self._table = table

    def length_of(self, design_pixels: float) -> float:
        """The length on the table of so many pixels of a 1600 x 900 window."""
        return design_pixels * self.scale / self.viewport.zoom

    def fit(self) -> None:
        self._moved = None

    def pan(self, right: float, down: float) -> None:
        """Moves the table by so many pixels. Some of it always stays in the frame."""
        viewport, room = self.viewport.panned(right, down), self.frame.scale_by(0.7)
        left, top = viewport.origin
        far_right, bottom = viewport.pixel((self._table.width, self._table.height))
        self._moved = viewport.panned(
            max(room.left - far_right, 0) + min(room.right - left, 0),
            max(room.top - bottom, 0) + min(room.bottom - top, 0),
        )

    def zoom(self, steps: float, pivot: Point | None = None) -> None:
        """Zooms by wheel steps, or fractions of one. With no `pivot`, it goes towards what was last shown."""
        fitted = self._fitted().zoom
        closest = max(_CLOSEST_PER_MILLIMETRE * MILLIMETRES[self._table.unit] * self.scale, fitted)
        zoom = min(max(self.viewport.zoom * _PER_WHEEL_STEP**steps, fitted * _FARTHEST), closest)
        focus = self._focus and self.viewport.pixel(self._focus)
        if pivot is None and focus and steps > 0 and self.frame.collidepoint(focus):
            self._moved = self.viewport.zoomed(zoom, focus)
            self._centre(focus)
        else:
            self._moved = self.viewport.zoomed(zoom, pivot or self.frame.center)
            self.pan(0, 0)

    def show(self, point: Point) -> None:
        """Brings the point into the frame, if it is out of it."""
        self._focus = point
        if self._moved and not self.frame.collidepoint(self.viewport.pixel(point)):
            self._centre(self.viewport.pixel(point))

    def close_in(self, points: Sequence[Point]) -> None:
        """Shows the points and the ground round them, as large as they fit. A view that does so is kept."""
        if not points:
            return
        margin = _MARGIN * max(self._table.width, self._table.height)
        left, top, right, bottom = shapely.MultiPoint(points).bounds
        width, height = right - left + 2 * margin, bottom - top + 2 * margin
        room = self.frame.move_to(width=self.frame.w - round(self._card_room * self.scale))
        zooms = (times * self._fitted().zoom for times in _CLOSE_UPS)
        zoom = next((zoom for zoom in zooms if width * zoom <= room.w and height * zoom <= room.h), None)
        inner = room.inflate(-margin * self.viewport.zoom, -margin * self.viewport.zoom)
        if zoom is None:
            self.fit()
        elif self.viewport.zoom < zoom or not all(inner.collidepoint(self.viewport.pixel(p)) for p in points):
            self._moved = self.viewport.zoomed(zoom, room.center)
            x, y = self.viewport.pixel(((left + right) / 2, (top + bottom) / 2))
            self._centre((x + self.frame.centerx - room.centerx, y))

    def _centre(self, pixel: Point) -> None:
        """Centres a pixel, as nearly as it can while showing the most of the table."""
        frame, far = self.frame, self.viewport.pixel((self._table.width, self._table.height))
        left, top = self.viewport.origin
        self.pan(
            median([frame.centerx - pixel[0], frame.left - left, frame.right - far[0]]),
            median([frame.centery - pixel[1], frame.top - top, frame.bottom - far[1]]),
        )

    def _fitted(self) -> Viewport:
        """The viewport of the whole table. Spare width goes to the right first, where a card can lie."""
        margin = round(12 * self.scale)
        room = (self.frame.left, self.frame.top, self.frame.w - margin, self.frame.h - margin)
        fitted = Viewport.fitting((self._table.width, self._table.height), room)
        spare = fitted.origin[0] - self.frame.left
        return fitted.panned(-min(spare, max(self._card_room * self.scale - spare, 0)), 0)
