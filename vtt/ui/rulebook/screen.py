"""Every rule of a game, with the values in force."""

from vtt.engine.position import Position
from vtt.ui.dialogs import draw_close, open_dialog
from vtt.ui.gui import Action, Gui
from vtt.ui.window import Screen
from vtt.wording.language import _


class Rulebook(Screen):
    def __init__(self, position: Position, back: Action, rule: str | None = None) -> None:
        self._back = back

    def draw(self, gui: Gui, now: float) -> None:
        draw_close(gui, open_dialog(gui, _("Rulebook"), 440, 110), self._back)
