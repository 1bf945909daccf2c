"""The colour that tells a unit from its neighbours: a ring under its bases, and the edge of its label."""

import pygame

from vtt.drawing.canvas.palette import Colour, rgb
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.sprites import sprites_of
from vtt.engine.position import Position

# Light enough for any ground, and clear of the sides' blue and orange and of the red of wounds.
_COLOURS = tuple(map(rgb, ("#FFE94A", "#53E08A", "#FF8AD8", "#45E6E6", "#B79BFF", "#C6F06B", "#FFFFFF")))
# In pixels: round a smaller base, a ring or a number would be all that showed.
SMALLEST_MARKED = 8


def unit_colour(view: Position, team: str) -> Colour:
    return _COLOURS[markings_of(view).rank(team) % len(_COLOURS)]


def draw_unit_rings(pen: Pen, view: Position) -> None:
    """Rings the bases of each team that has several."""
    rim, zoom = 2.2 * pen.canvas.scale, pen.viewport.zoom
    for team, places in sprites_of(view).teams(pen).items():
        bases = view.standing[team].values()
        colour = unit_colour(view, team)
        for each in bases if len(bases) > 1 and places[0].w >= SMALLEST_MARKED else ():
            if each.base.shape == "round":
                x, y = map(round, pen.pixel(each.at))
                pygame.draw.aacircle(pen.canvas.surface, colour, (x, y), each.base.radius * zoom + rim)
            else:
                pen.outline(each.outline(), colour, 3, casing=None)
