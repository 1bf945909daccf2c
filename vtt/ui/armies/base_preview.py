"""An army's bases, as they will look on the table."""

from collections.abc import Sequence

from pygame import Rect

from vtt.drawing.canvas.palette import LINE, SIDE_COLOURS, rgb
from vtt.drawing.table import tokens
from vtt.drawing.table.side_colours import worn_by
from vtt.drawing.table.troops import faces_a_way, glyph_of
from vtt.engine.position import Position
from vtt.geometry.points import Point
from vtt.ui.widgets.gui import Gui

_GROUND = rgb("#56623F")
_MOST_SHOWN = 60


def draw_figure(gui: Gui, position: Position, figure: str, at: Point, zoom: float, rank: int = 0) -> None:
    """With the rim of the side of that rank."""
    base, own = position.figures[figure].profile.base, worn_by(position, figure)
    colours = SIDE_COLOURS[rank]._replace(paint=own.paint, token=own.token)
    size = round(base.length * zoom), round(base.width * zoom)
    glyph, pointed = glyph_of(position, figure), faces_a_way(position, figure)
    gui.put(tokens.base(base.shape, *size, 0, colours, glyph, "solid", pointed), at)


def draw_emblem(gui: Gui, position: Position, figure: str, rect: Rect) -> None:
    draw_figure(gui, position, figure, rect.center, gui.px(34) / _span(position, [figure]))


def draw_parade(gui: Gui, rect: Rect, position: Position, figures: Sequence[str]) -> None:
    """To one scale. A lone figure is shown on each side."""
    gui.plate(rect, _GROUND, LINE)
    ranks = (
        [(figures[0], 0), (figures[0], 1)] if len(figures) == 1 else [(f, 0) for f in figures[:_MOST_SHOWN]]
    )
    if not ranks:
        return
    room = rect.inflate(-gui.px(16), -gui.px(16))
    across = max(range(1, len(ranks) + 1), key=lambda n: min(room.w / n, room.h / -(-len(ranks) // n)))
    down = -(-len(ranks) // across)
    cell = min(room.w / across, room.h / down)
    # Small bases are not blown up to fill the room, so that a change of size shows.
    usual = position.setup.probe((0, 0)).base.length
    zoom = min(cell * 0.88 / _span(position, figures), gui.px(76) / usual)
    for index, (figure, rank) in enumerate(ranks):
        x, y = index % across - (across - 1) / 2, index // across - (down - 1) / 2
        draw_figure(gui, position, figure, (room.centerx + x * cell, room.centery + y * cell), zoom, rank)


def _span(position: Position, figures: Sequence[str]) -> float:
    bases = [position.figures[figure].profile.base for figure in figures]
    return max(max(base.length, base.width) for base in bases)
