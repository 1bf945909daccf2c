"""The plain panel under a bar or a column of controls."""

from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL
from vtt.ui.widgets.gui import Gui


def draw_frame(gui: Gui, rect: Rect) -> None:
    """Draws a panel's background and border, and keeps the pointer from the table beneath."""
    gui.surface.fill(LINE, rect.inflate(2, 2).clip(gui.surface.get_rect()))
    gui.surface.fill(PANEL, rect)
    gui.block(rect)
