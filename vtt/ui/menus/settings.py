"""The settings that are kept between runs. Each takes effect at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from vtt.drawing.canvas.palette import PINNED, SECONDARY
from vtt.ui.shell.navigation import Navigation
from vtt.ui.shell.shortcuts import ShortcutsDialog
from vtt.ui.sound.speaker import play
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_choice
from vtt.ui.widgets.dialogs import draw_close, foot_of, open_dialog
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.scaling import sizes_for
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import LANGUAGES, _, language
from vtt.wording.numbers import percent

_WIDTH, _ROW = 720, 52


class SettingsDialog(Screen):
    """The settings dialog."""

    def __init__(self, navigation: Navigation) -> None:
        self._navigation = navigation

    def draw(self, gui: Gui, now: float) -> None:
        navigation, size = self._navigation, gui.surface.size
        sizes = sizes_for(size)
        rows: list[tuple[str, str, Mapping[Any, str]]] = [
            ("scale", _("Interface size"), {wish: percent(share) for wish, share in sizes.items()}),
            ("lengths", _("Lengths"), {None: _("The game’s own"), "cm": _("Centimetres"), "in": _("Inches")}),
            (
                "speed",
                _("Animations"),
                {0.5: _("Slow"), 1: _("Normal"), 2: _("Fast"), 4: _("Very fast"), 0: _("None at all")},
            ),
            ("volume", _("Sound"), {0: _("Off"), 0.3: _("Quiet"), 0.6: _("Medium"), 1: _("Loud")}),
            ("skips_foregone", _("Obvious choices"), {True: _("Make them for me"), False: _("Always ask")}),
            ("full_screen", _("Display"), {False: _("In a window"), True: _("Full screen")}),
        ]
        room = open_dialog(gui, _("Settings"), _WIDTH, _ROW * (len(rows) + 1) + 100)

        def cells(index: int, label: str) -> Rect:
            left, right = columns(
                gui, Rect(room.left, room.top + gui.px(_ROW * index), room.w, gui.px(40)), (1, 3)
            )
            gui.text(label, left.midleft, 15, width=left.w)
            return right

        draw_choice(gui, cells(0, _("Language")), "language", LANGUAGES, language(), navigation.set_language)
        # The size may have been chosen in a larger window.
        shown = replace(
            navigation.preferences,
            scale=min(sizes, key=lambda wish: abs(wish - navigation.preferences.scale)),
        )
        for index, (name, label, options) in enumerate(rows, 1):
            chosen = getattr(shown, name)
            draw_choice(gui, cells(index, label), name, options, chosen, partial(self._set, name))
        note = navigation.trouble or _("Rules, house rules and typed lengths stay in each game’s own unit.")
        at = (room.left, room.top + gui.px(_ROW * (len(rows) + 1)))
        gui.paragraph(note, at, room.w, 13, PINNED if navigation.trouble else SECONDARY)
        keys = Button(
            "keys",
            _("Keys and gestures"),
            partial(navigation.ask, ShortcutsDialog(partial(navigation.ask, self))),
        )
        draw_button(gui, foot_of(gui, room).move_to(width=gui.px(240)), keys)
        draw_close(gui, room, navigation.dismiss)

    def _set(self, name: str, value: object) -> None:
        self._navigation.remember(**{name: value})
        if name == "volume":
            play("dice", self._navigation.preferences.volume)
