"""A dialog's frame, and a message with its answers."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL, SECONDARY
from vtt.ui.widgets.controls import Button, draw_button, draw_buttons
from vtt.ui.widgets.gui import Action, Gui
from vtt.wording.language import _

MARGIN = 28


def open_dialog(gui: Gui, title: str, width: float, height: float) -> Rect:
    """Dims the screen, draws a dialog's frame and title, and returns the room under the title.

    That room is `width` by `height` design pixels, if the window allows.
    """
    gui.veil()
    screen = gui.surface.get_rect()
    size = (gui.px(width + 2 * MARGIN), min(gui.px(height + 2 * MARGIN + 44), screen.h - gui.px(24)))
    frame = Rect((0, 0), size).move_to(center=screen.center)
    gui.plate(frame, PANEL, LINE, corner=10)
    room = frame.inflate(-2 * gui.px(MARGIN), -2 * gui.px(MARGIN))
    gui.text(title, (room.left, room.top + gui.px(12)), 22, bold=True, width=room.w)
    return Rect(room.left, room.top + gui.px(44), room.w, room.h - gui.px(44))


def foot_of(gui: Gui, room: Rect) -> Rect:
    """The row at the bottom of a dialog, for its buttons."""
    return Rect(room.left, room.bottom - gui.px(46), room.w, gui.px(46))


def draw_close(gui: Gui, room: Rect, close: Action) -> None:
    """Draws a Close button in the bottom right corner of a dialog."""
    button = Button("close", _("Close"), close, pygame.K_ESCAPE, style="brass")
    draw_button(gui, Rect(0, 0, gui.px(170), gui.px(46)).move_to(bottomright=room.bottomright), button)


def draw_notice(gui: Gui, title: str, words: str, buttons: Sequence[Button], width: float = 620) -> None:
    """Draws a whole dialog of text and buttons. The text scrolls if it is long."""
    height = gui.height_of(words, 15, gui.px(width))
    room = open_dialog(gui, title, width, height / gui.scale + 70)
    page = Rect(room.topleft, (room.w, room.h - gui.px(60)))
    with gui.scrolling("notice", page, height, showing=words) as top:
        gui.paragraph(words, (room.left, top), room.w, 15, SECONDARY)
    foot = foot_of(gui, room)
    draw_buttons(
        gui, foot if len(buttons) > 1 else foot.move_to(width=gui.px(170), right=foot.right), buttons
    )
