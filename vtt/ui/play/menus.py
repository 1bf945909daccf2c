"""The dialogs of a game: its menu, and whatever that opens."""

from functools import partial

import pygame
from pygame import Rect

from vtt.ui.controls import Button, draw_button, draw_choice, draw_switch
from vtt.ui.dialogs import confirm_leaving, draw_close, foot_of, open_dialog
from vtt.ui.doors import Doors
from vtt.ui.gui import Gui
from vtt.ui.help import draw_help
from vtt.ui.matches import Match
from vtt.ui.play.fittings import Fittings, Switch
from vtt.ui.play.result import draw_result
from vtt.ui.play.standing_orders import draw_standing_orders
from vtt.wording.language import LANGUAGES, _, language, spoken


class Menus:
    def __init__(self, fittings: Fittings, doors: Doors, match: Match) -> None:
        self._fittings, self._table = fittings, fittings.table
        self._doors, self._match = doors, match

    def draw(self, gui: Gui) -> None:
        match self._table.dialog:
            case "menu":
                self._menu(gui)
            case "help":
                draw_help(gui, self._close, self._fittings.topics)
            case "briefing":
                self._briefing(gui)
            case "standing-orders":
                draw_standing_orders(gui, self._table.seat, _(self._fittings.standing_orders), self._close)
            case "leave":
                confirm_leaving(gui, _("Leave this game?"), self._doors.main_menu, self._close)
            case "result" if not self._table.playback.beat:
                draw_result(gui, self._table.seat, self._match, self._doors, self._close)
            case str(dialog):
                self._fittings.draw_dialog(gui, dialog, self._close)

    def _open(self, dialog: str) -> None:
        self._table.dialog = dialog

    def _close(self) -> None:
        self._table.dialog = None

    def _menu(self, gui: Gui) -> None:
        table, seat = self._table, self._table.seat
        animated = table.playback.enabled
        switches = [
            Switch(
                "animations",
                _("Animate moves and dice"),
                animated,
                partial(setattr, table.playback, "enabled", not animated),
            ),
            Switch("tips", _("Show tips"), table.tips, partial(setattr, table, "tips", not table.tips)),
            *self._fittings.switches(),
        ]
        room = open_dialog(gui, _("Menu"), 400, 326 + 32 * len(switches))
        leave = partial(self._open, "leave") if seat.decision else self._doors.main_menu
        buttons = [
            Button("close", _("Back to the game"), self._close, pygame.K_ESCAPE, "left", "brass"),
            Button("briefing", _("Briefing"), partial(self._open, "briefing"), icon="flag"),
            Button(
                "standing-orders", _("Standing orders…"), partial(self._open, "standing-orders"), icon="shoot"
            ),
            Button("help", _("How to play"), partial(self._open, "help"), icon="help"),
            Button("main-menu", _("Leave for the main menu"), leave, icon="cross"),
        ]
        for index, button in enumerate(buttons):
            draw_button(gui, Rect(room.left, room.top + gui.px(52 * index), room.w, gui.px(46)), button)
        for index, switch in enumerate(switches):
            draw_switch(
                gui, Rect(room.left, room.top + gui.px(270 + 32 * index), room.w, gui.px(30)), *switch
            )
        draw_choice(
            gui,
            foot_of(gui, room).inflate(0, -gui.px(8)),
            "language",
            LANGUAGES,
            language(),
            self._doors.speak,
        )

    def _briefing(self, gui: Gui) -> None:
        setup = self._table.seat.view.setup
        words = spoken(setup.briefing) or _("This scenario has no briefing.")
        height = gui.height_of(words, 15, gui.px(620))
        room = open_dialog(gui, spoken(setup.title), 620, height / gui.scale + 66)
        with gui.scrolling("briefing", Rect(room.topleft, (room.w, room.h - gui.px(60))), height) as top:
            gui.paragraph(words, (room.left, top), room.w, 15)
        draw_close(gui, room, self._close)
