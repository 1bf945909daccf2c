"""A table's picture, read smoothly at any scale."""

import math
from functools import lru_cache

import pygame
from PIL import Image

from vtt.drawing.terrain.patch import Patch
from vtt.engine.terrain import Picture
from vtt.files.maps.pictures import pixels_of


def draw_picture(surface: pygame.Surface, patch: Patch, picture: Picture, unit: float) -> None:
    """Draws the part of a table's picture that lies in `patch`. `unit` is the table's, in millimetres."""
    zoom = patch.scale * unit
    columns, rows = pixels_of(picture.content).size
    # Sampling a picture much finer than the screen would make it sparkle.
    across, down = (
        2 ** max(math.floor(math.log2(pixels / (length * zoom)) + 0.4), 0)
        for pixels, length in ((columns, picture.width), (rows, picture.height))
    )
    across, down = min(across, columns), min(down, rows)
    wide, tall = columns / across / picture.width, rows / down / picture.height
    cos, sin = math.cos(math.radians(picture.angle)), math.sin(math.radians(picture.angle))
    x, y = patch.left / zoom - picture.at[0], patch.top / zoom - picture.at[1]
    to_picture = (
        *(wide * cos / zoom, wide * sin / zoom, wide * (x * cos + y * sin)),
        *(-tall * sin / zoom, tall * cos / zoom, tall * (y * cos - x * sin)),
    )
    size, affine = patch.rect.size, Image.Transform.AFFINE
    part = _reduced(picture.content, across, down).transform(
        size, affine, to_picture, Image.Resampling.BICUBIC
    )
    # A reduced picture may end in a part of a pixel, so its edge is taken from the whole one.
    to_square = [term * (across / columns if i < 3 else down / rows) for i, term in enumerate(to_picture)]
    part.putalpha(Image.new("L", (1, 1), 255).transform(size, affine, to_square, Image.Resampling.BILINEAR))
    surface.blit(pygame.image.frombytes(part.tobytes(), size, "RGBA"))


@lru_cache(maxsize=6)
def _reduced(content: str, across: int, down: int) -> Image.Image:
    """A picture, made smaller by a whole factor each way."""
    whole = pixels_of(content)
    return whole if across == down == 1 else whole.reduce((across, down))
