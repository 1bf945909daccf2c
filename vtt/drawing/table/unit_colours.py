"""The colour that tells a unit from its neighbours: a ring under its bases, and the edge of its label."""

import pygame

from vtt.drawing.canvas.palette import Colour, rgb
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.sprites import sprites_of
from vtt.engine.position import Position

# Light enough for any ground, and clear of the sides' blue and orange and of the red of wounds.
_COLOURS = tuple(map(rgb, ("#FFE94A", "#53E08A", "#FF8AD8", "#45E6E6", "#B79BFF", "#C6F06B", "#FFFFFF")))


def unit_colour(view: Position, team: str) -> Colour:
    return _COLOURS[markings_of(view).rank(team) % len(_COLOURS)]


def draw_unit_rings(pen: Pen, view: Position) -> None:
    """Rings the round bases of each team that has several."""
    rim = 1.8 * pen.canvas.scale
    for team in sprites_of(view).teams(pen):
        figures = view.standing[team]
        if len(figures) > 1 and all(each.base.shape == "round" for each in figures.values()):
            colour = unit_colour(view, team)
            for each in figures.values():
                radius = each.base.radius * pen.viewport.zoom + rim
                x, y = pen.pixel(each.at)
                pygame.draw.aacircle(pen.canvas.surface, colour, (round(x) - 0.5, round(y) - 0.5), radius)
