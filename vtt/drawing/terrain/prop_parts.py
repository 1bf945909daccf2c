"""What the props of every theme share: a sheet to draw on, the sun, and a lit block."""

import math

import pygame

from vtt.drawing.canvas.palette import Colour, mixed, rgb
from vtt.drawing.terrain.regions import SHADOW
from vtt.geometry.points import Point

DARK_STONE = rgb("#2E2F2B")


def blank(side: int) -> pygame.Surface:
    """A transparent square, `side` pixels across."""
    return pygame.Surface((side, side), pygame.SRCALPHA)


def sunlit(x: float, y: float) -> float:
    """How far a vector points towards the sun: negative if it points the way that shadows fall."""
    return -(x * SHADOW[0] + y * SHADOW[1])


def add_block(sheet: pygame.Surface, foot: list[Point], top: list[Point], colour: Colour) -> None:
    """Draws a lit block with a flat top on sloping sides. The corners run clockwise."""
    drop = sheet.width * 0.055
    pygame.draw.polygon(sheet, (6, 10, 10, 105), [(x + drop, y + drop * 1.2) for x, y in foot])
    for i in range(len(foot)):
        (ax, ay), (bx, by) = foot[i - 1], foot[i]
        sun = sunlit(by - ay, ax - bx) / math.dist(foot[i - 1], foot[i])
        side = mixed(colour, rgb("#E6E1D0"), sun * 0.4) if sun > 0 else mixed(colour, DARK_STONE, -sun * 0.68)
        pygame.draw.polygon(sheet, side, [foot[i - 1], foot[i], top[i], top[i - 1]])
    pygame.draw.polygon(sheet, mixed(colour, rgb("#E6E1D0"), 0.13), top)
    pygame.draw.polygon(sheet, mixed(colour, DARK_STONE, 0.72), foot, max(sheet.width // 80, 2))
