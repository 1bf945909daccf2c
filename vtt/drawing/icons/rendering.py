"""One-colour pictograms, for figures and for the interface."""

from functools import lru_cache

import pygame

from vtt.drawing.canvas.palette import WHITE, Colour
from vtt.drawing.canvas.shapes import scaled
from vtt.drawing.canvas.sprite_builder import SpriteBuilder
from vtt.drawing.icons.pictograms import NAMES, pictogram
from vtt.drawing.icons.strokes import SPAN

__all__ = ["NAMES", "icon"]


@lru_cache(maxsize=512)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    """The sprite of a named pictogram, `size` pixels square."""
    builder = SpriteBuilder(size, size)
    builder.fill(scaled(pictogram(name), size / SPAN), WHITE)
    sprite = builder.sprite()
    pygame.surfarray.pixels3d(sprite)[:] = colour
    return sprite
