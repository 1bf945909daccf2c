"""A message to read over any screen."""

import sys
import webbrowser
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.dialogs import draw_notice, open_dialog
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _


@dataclass(eq=False)
class Notice(Screen):
    """A dialog of text and buttons."""

    title: str
    words: str
    buttons: Sequence[Button]

    def draw(self, gui: Gui, now: float) -> None:
        draw_notice(gui, self.title, self.words, self.buttons)


class WaitDialog(Screen):
    """A dialog that is shown before slow `work` starts. The work must dismiss it."""

    busy = True

    def __init__(self, title: str, words: str, work: Action) -> None:
        self._title, self._words, self._work = title, words, work
        self._frames = 0

    def draw(self, gui: Gui, now: float) -> None:
        room = open_dialog(gui, self._title, 420, 30)
        gui.text(self._words, room.midleft, 15, width=room.w)
        self._frames += 1
        if self._frames == 3:
            self._work()


def open_outside(path: Path) -> str:
    """Opens a file in the system's own viewer. Returns what to tell the player if it fails, or ""."""
    try:
        # Windows takes a plain path, and may misread the accents in an address.
        opened = webbrowser.open(str(path.resolve()) if sys.platform == "win32" else path.resolve().as_uri())
    except (webbrowser.Error, OSError):
        opened = False
    return "" if opened else _("No browser could be started. Open the file yourself.")
