"""A message to read over any screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from vtt.ui.controls import Button
from vtt.ui.dialogs import draw_notice
from vtt.ui.gui import Gui
from vtt.ui.window import Screen


@dataclass(eq=False)
class Notice(Screen):
    title: str
    words: str
    buttons: Sequence[Button]

    def draw(self, gui: Gui, now: float) -> None:
        draw_notice(gui, self.title, self.words, self.buttons)
