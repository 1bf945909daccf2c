"""Which side wears which colours."""

import re

from vtt.drawing.canvas.palette import SIDE_COLOURS, SideColours, rgb
from vtt.engine.position import Position
from vtt.engine.setup import Setup


def side_colours_of(setup: Setup, side: str) -> SideColours:
    """The colours of a side: the first side's, or else the second's."""
    first, second = SIDE_COLOURS
    return first if side == setup.sides[0].id else second


def with_army_paint(colours: SideColours, colour: str, token: str = "") -> SideColours:
    """A side's colours, with an army's own paint and token picture added.

    A save may hold anything for a colour, and what is not one is left off.
    """
    return colours._replace(
        paint=rgb(colour) if re.fullmatch("#[0-9A-Fa-f]{6}", colour) else None, token=token
    )


def figure_colours_of(view: Position, figure: str) -> SideColours:
    """The colours of a figure's base: its side's, with its army's paint and token picture.

    Only bases wear an army's colours: a marker has its side's alone, and so gives nothing away.
    """
    wearer = view.figures[figure]
    side = view.setup.side[wearer.side]
    colours = side_colours_of(view.setup, wearer.side)
    colour = view.units[wearer.unit].colour or side.colour
    token = side.tokens.get(wearer.profile.id, "")
    return with_army_paint(colours, colour, token) if colour or token else colours
