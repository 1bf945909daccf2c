"""The keys of the screen that is showing, read off its own buttons, and those that work everywhere."""

import math

from pygame import Rect

from vtt.drawing.palette import BRASS
from vtt.ui.controls import columns, draw_heading, draw_tag, key_name
from vtt.ui.dialogs import draw_close, open_dialog
from vtt.ui.gui import Action, Gui
from vtt.ui.window import Screen
from vtt.wording.language import _

_WIDTH, _ROW, _HEADING, _ACROSS = 1080, 30, 34, 3


class Shortcuts(Screen):
    def __init__(self, close: Action) -> None:
        self._close = close

    def draw(self, gui: Gui, now: float) -> None:
        sections = {
            _("On this screen"): [(key_name(key), label) for key, label in gui.shortcuts.items() if label],
            _("On any table"): [
                (_("Wheel"), _("Zoom about the pointer")),
                ("+  −", _("Zoom in and out")),
                (_("Drag"), _("Pan, from bare ground")),
                (_("Arrows"), _("Pan")),
                (_("Shift+drag"), _("Pick several figures")),
                ("Ctrl+S", _("Save")),
                ("Ctrl+Z", _("Undo")),
                ("Ctrl+Y", _("Redo")),
            ],
            _("Anywhere"): [
                (_("Esc"), _("Cancel, or go back")),
                ("F1", _("This list")),
                ("F11", _("Full screen")),
            ],
        }
        heights = {
            name: _HEADING + _ROW * math.ceil(len(keys) / _ACROSS) for name, keys in sections.items() if keys
        }
        room = open_dialog(gui, _("Keys and gestures"), _WIDTH, sum(heights.values()) + 60)
        top = room.top
        for name, height in heights.items():
            draw_heading(gui, name, (room.left, top + gui.px(18)))
            for index, (key, words) in enumerate(sections[name]):
                row = Rect(
                    room.left, top + gui.px(_HEADING + _ROW * (index // _ACROSS)), room.w, gui.px(_ROW - 5)
                )
                cap, label = columns(gui, columns(gui, row, [1] * _ACROSS, 16)[index % _ACROSS], (2, 5))
                draw_tag(gui, cap, key, BRASS)
                gui.text(words, label.midleft, 14, width=label.w)
            top += gui.px(height)
        draw_close(gui, room, self._close)
