"""The banner that warns the other player while one side's secrets are on the screen."""

import pygame
from pygame import Rect

from vtt.drawing.table.labels import Label, label_beside
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.position import Position
from vtt.session.hot_seat import HotSeat
from vtt.wording.language import _


def draw_secrets_banner(pen: Pen, seat: HotSeat[Position]) -> None:
    """Outlines the pen's frame in the colour of the side whose secrets show, if there is one."""
    side = seat.looking
    if side is None:
        return
    colours = side_colours_of(seat.view.setup, side)
    pygame.draw.rect(pen.canvas.surface, colours.banner, pen.frame, pen.canvas.px(3))
    words = _("Secrets are showing: only {side} should look", side=seat.names.side(side))
    label_beside(
        pen, Rect(pen.frame.midtop, (1, 1)), [Label(words, colours.banner, colours.glyph, icon="peek")]
    )
