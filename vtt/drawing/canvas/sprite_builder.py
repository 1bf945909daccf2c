"""Building a smooth sprite from shapes: they are drawn several times too large, then averaged down."""

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.fonts import font
from vtt.drawing.canvas.palette import Colour
from vtt.drawing.canvas.shapes import polygons, scaled
from vtt.geometry.points import Point

CLEAR = (0, 0, 0, 0)


class SpriteBuilder:
    """A sprite that is being drawn, of `width` by `height` pixels.

    Coordinates are in pixels from the middle. Pixels are premultiplied until `sprite`.
    """

    def __init__(self, width: int, height: int) -> None:
        self._size = (max(width, 1), max(height, 1))
        self._oversampling = min(max(420 // max(self._size), 2), 8)
        self._large = pygame.Surface([side * self._oversampling for side in self._size], pygame.SRCALPHA)
        self._middle = np.divide(self._large.size, 2)
        self._glows: list[pygame.Surface] = []

    def fill(
        self, shape: BaseGeometry, colour: Colour, opacity: float = 1.0, *, fading_to: Colour | None = None
    ) -> None:
        """Paints a shape. `fading_to` is the colour at the lower right, away from the light."""
        for part in polygons(shape):
            # pygame fills every pixel that an outline touches, which adds half of one all round.
            for lean in polygons(scaled(part, self._oversampling).buffer(-0.45, join_style="mitre")):
                rings = [shapely.get_coordinates(ring) + self._middle for ring in shapely.get_rings(lean)]
                corner = np.floor(rings[0].min(axis=0))
                layer = pygame.Surface((rings[0].max(axis=0) - corner + 1).tolist(), pygame.SRCALPHA)
                ink = _premultiplied((255, 255, 255) if fading_to else colour, opacity)
                for index, ring in enumerate(rings):
                    pygame.draw.polygon(layer, CLEAR if index else ink, (ring - corner).tolist())
                if fading_to:
                    fade = _fade(layer.size, colour, fading_to)
                    layer.blit(fade, special_flags=pygame.BLEND_RGB_MULT)
                self._large.blit(layer, corner.tolist(), special_flags=pygame.BLEND_PREMULTIPLIED)

    def write(self, text: str, size: float, colour: Colour, at: Point = (0, 0)) -> None:
        """Writes bold text of `size` pixels, with the middle of its ink at `at`."""
        line = font(round(size * self._oversampling), bold=True).render(text, True, colour)
        ink = line.subsurface(line.get_bounding_rect()).copy().premul_alpha()
        place = ink.get_rect(center=(np.multiply(at, self._oversampling) + self._middle).tolist())
        self._large.blit(ink, place, special_flags=pygame.BLEND_PREMULTIPLIED)

    def glow(self, shape: BaseGeometry, colour: Colour, opacity: float, blur: int) -> None:
        """Adds a shadow or a halo, under all that is filled. It reaches twice `blur` pixels past `shape`."""
        layer = pygame.Surface(self._size, pygame.SRCALPHA)
        for part in polygons(shape):
            outline = shapely.get_coordinates(part.exterior) + np.divide(self._size, 2)
            pygame.draw.polygon(layer, _premultiplied(colour, opacity), outline.tolist())
        self._glows.append(pygame.transform.box_blur(pygame.transform.box_blur(layer, blur), blur))

    def sprite(self) -> pygame.Surface:
        """The finished sprite, with ordinary alpha."""
        sprite = pygame.Surface(self._size, pygame.SRCALPHA)
        for layer in (*self._glows, self._averaged()):
            sprite.blit(layer, special_flags=pygame.BLEND_PREMULTIPLIED)
        colours = pygame.surfarray.pixels3d(sprite)
        alpha = np.maximum(pygame.surfarray.array_alpha(sprite), 1)[..., None]
        colours[:] = np.minimum(colours * (np.float32(255) / alpha) + 0.5, 255)
        return sprite

    def _averaged(self) -> pygame.Surface:
        """The oversized drawing, averaged down to the sprite's size."""
        # smoothscale rounds down, which would leave solid colour a little dark and see-through.
        (width, height), times = self._size, self._oversampling
        samples = np.frombuffer(self._large.get_buffer().raw, np.uint8)
        rows = samples.reshape(height, times, width, times, 4).sum(axis=1, dtype=np.uint16)
        means = (sum(rows[:, :, i] for i in range(times)) + times**2 // 2) // times**2
        averaged = pygame.Surface(self._size, pygame.SRCALPHA)
        averaged.get_buffer().write(np.asarray(means, np.uint8).tobytes())
        return averaged


def _premultiplied(colour: Colour, opacity: float) -> list[int]:
    return [round(channel * opacity) for channel in (*colour, 255)]


def _fade(size: tuple[int, int], light: Colour, dark: Colour) -> pygame.Surface:
    """A gradient from `light` at the upper left to `dark` at the lower right."""
    corners = pygame.Surface((2, 2), pygame.SRCALPHA)
    for corner, share in (((0, 0), 0.0), ((1, 0), 0.35), ((0, 1), 0.65), ((1, 1), 1.0)):
        corners.set_at(corner, pygame.Color(light).lerp(dark, share))
    return pygame.transform.smoothscale(corners, size)
