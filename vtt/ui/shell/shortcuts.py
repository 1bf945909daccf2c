"""The keys and gestures that work here. Each is put on the list by the code that takes it."""

import math
from collections.abc import Mapping

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS
from vtt.ui.widgets.controls import columns, draw_heading, draw_tag
from vtt.ui.widgets.dialogs import draw_close, open_dialog
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.keys import key_names
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _

_WIDTH, _ROW, _HEADING, _ACROSS = 1260, 30, 34, 3


class ShortcutsDialog(Screen):
    """A list of the keys of the screen under it, or else the `keys` of the dialog that it hides."""

    def __init__(self, close: Action, keys: Mapping[str, str] | None = None) -> None:
        self._close, self._keys = close, keys

    def _sections(self, gui: Gui) -> dict[str, Mapping[str, str]]:
        own = gui.shortcuts[0] if self._keys is None else self._keys
        gestures = gui.gestures() if gui.gestures and self._keys is None else {}
        sections = {
            _("On this screen"): own,
            _("On the table"): {name: words for name, words in gestures.items() if name not in own},
            _("Anywhere"): {"F1, ?": _("This list"), key_names(pygame.K_F11): _("Full screen")},
        }
        return {heading: keys for heading, keys in sections.items() if keys}

    def draw(self, gui: Gui, now: float) -> None:
        sections = self._sections(gui)
        heights = [_HEADING + _ROW * math.ceil(len(keys) / _ACROSS) for keys in sections.values()]
        room = open_dialog(gui, _("Keys and gestures"), _WIDTH, sum(heights) + 60)
        top = room.top
        for (heading, keys), height in zip(sections.items(), heights, strict=True):
            draw_heading(gui, heading, (room.left, top + gui.px(18)))
            for index, (key, words) in enumerate(keys.items()):
                row = Rect(
                    room.left, top + gui.px(_HEADING + _ROW * (index // _ACROSS)), room.w, gui.px(_ROW - 5)
                )
                cap, label = columns(gui, columns(gui, row, [1] * _ACROSS, 16)[index % _ACROSS], (2, 5))
                draw_tag(gui, cap, key, BRASS)
                gui.text(words, label.midleft, 14, width=label.w)
            top += gui.px(height)
        draw_close(gui, room, self._close)
