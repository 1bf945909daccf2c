"""An army's bases, as they will look on the table."""

import math
from collections.abc import Sequence

from pygame import Rect

from vtt.drawing.canvas.palette import LINE, SIDE_COLOURS, rgb
from vtt.drawing.table import tokens
from vtt.drawing.table.side_colours import figure_colours_of
from vtt.drawing.table.troops import faces_a_way, glyph_of
from vtt.engine.position import Position
from vtt.geometry.points import Point
from vtt.ui.widgets.gui import Gui

_GROUND = rgb("#56623F")
_MOST_SHOWN = 60


def draw_figure(
    gui: Gui, position: Position, figure: str, at: Point, zoom: float, side_index: int = 0
) -> None:
    """Draws a figure's base in its own paint, with the rim of the first or the second side."""
    base, own = position.figures[figure].profile.base, figure_colours_of(position, figure)
    colours = SIDE_COLOURS[side_index]._replace(paint=own.paint, token=own.token)
    size = round(base.length * zoom), round(base.width * zoom)
    glyph, pointed = glyph_of(position, figure), faces_a_way(position, figure)
    gui.put(tokens.base(base.shape, *size, 0, colours, glyph, "solid", pointed), at)


def draw_emblem(gui: Gui, position: Position, figure: str, rect: Rect) -> None:
    """Draws a figure's base at the size of a list's icon."""
    draw_figure(gui, position, figure, rect.center, gui.px(34) / _longest_base(position, [figure]))


def draw_figure_grid(gui: Gui, rect: Rect, position: Position, figures: Sequence[str]) -> None:
    """Draws figures in a grid, all to one scale. A lone figure is shown once for each side."""
    gui.plate(rect, _GROUND, LINE)
    shown = (
        [(figures[0], 0), (figures[0], 1)] if len(figures) == 1 else [(f, 0) for f in figures[:_MOST_SHOWN]]
    )
    if not shown:
        return
    room = rect.inflate(-gui.px(16), -gui.px(16))
    across = max(range(1, len(shown) + 1), key=lambda n: min(room.w / n, room.h / math.ceil(len(shown) / n)))
    down = math.ceil(len(shown) / across)
    cell = min(room.w / across, room.h / down)
    # Small bases are not blown up to fill the room, so that a change of size shows.
    usual = position.setup.probe((0, 0)).base.length
    zoom = min(cell * 0.88 / _longest_base(position, figures), gui.px(76) / usual)
    for index, (figure, side_index) in enumerate(shown):
        x, y = index % across - (across - 1) / 2, index // across - (down - 1) / 2
        draw_figure(
            gui, position, figure, (room.centerx + x * cell, room.centery + y * cell), zoom, side_index
        )


def _longest_base(position: Position, figures: Sequence[str]) -> float:
    """The longest dimension of any of the figures' bases."""
    bases = [position.figures[figure].profile.base for figure in figures]
    return max(max(base.length, base.width) for base in bases)
