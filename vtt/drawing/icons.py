"""One-colour pictograms, for figures and for the interface."""

from functools import lru_cache

import pygame

from vtt.drawing.palette import WHITE, Colour
from vtt.drawing.penwork import SPAN
from vtt.drawing.pictograms import NAMES, pictogram
from vtt.drawing.shapes import scaled
from vtt.drawing.sketch import Sketch

__all__ = ["NAMES", "icon"]


@lru_cache(maxsize=512)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    sketch = Sketch(size, size)
    sketch.fill(scaled(pictogram(name), size / SPAN), WHITE)
    sprite = sketch.sprite()
    pygame.surfarray.pixels3d(sprite)[:] = colour
    return sprite
