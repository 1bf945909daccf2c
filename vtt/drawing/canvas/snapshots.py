"""A picture of part of the table, which can be shown under another viewport in one quick step."""

from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from vtt.drawing.canvas.viewport import Viewport


class Snapshot(NamedTuple):
    """A picture of the table, and the `viewport` that maps the table to the picture's own pixels."""

    picture: Surface
    viewport: Viewport

    @classmethod
    def of(cls, surface: Surface, frame: Rect, viewport: Viewport) -> "Snapshot":
        """A copy of the part `frame` of a surface that shows the table under `viewport`."""
        frame = frame.clip(surface.get_rect())
        return cls(surface.subsurface(frame).copy(), viewport.panned(-frame.x, -frame.y))

    def place(self, viewport: Viewport, part: Rect | None = None) -> Rect:
        """Where the picture, or a `part` of it, lies under another viewport."""
        part = part or self.picture.get_rect()
        (left, top), (right, bottom) = (
            map(round, viewport.pixel(self.viewport.point(corner)))
            for corner in (part.topleft, part.bottomright)
        )
        return Rect(left, top, right - left, bottom - top)

    def draw(self, surface: Surface, viewport: Viewport) -> None:
        """Draws the picture, stretched to its place under another viewport."""
        clip = surface.get_clip()
        (left, top), (right, bottom) = (
            self.viewport.pixel(viewport.point(c)) for c in (clip.topleft, clip.bottomright)
        )
        if part := Rect(left - 1, top - 1, right - left + 3, bottom - top + 3).clip(self.picture.get_rect()):
            place = self.place(viewport, part)
            surface.blit(pygame.transform.scale(self.picture.subsurface(part), place.size), place)
