"""The dialogs of a game: its menu, and whatever that opens."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.palette import SECONDARY
from vtt.ui.controls import Button, draw_button, draw_buttons, draw_choice, draw_switch
from vtt.ui.dialogs import confirm_leaving, draw_close, foot_of, open_dialog
from vtt.ui.doors import Doors
from vtt.ui.gui import Gui
from vtt.ui.help import draw_help
from vtt.ui.matches import Match
from vtt.ui.play.result import draw_result
from vtt.ui.play.standing_orders import draw_standing_orders
from vtt.ui.play.tabletop import Dialog, Tabletop
from vtt.wording.language import LANGUAGES, _, language, spoken


class Menus:
    def __init__(self, table: Tabletop, doors: Doors, match: Match) -> None:
        self._table, self._doors, self._match = table, doors, match

    def draw(self, gui: Gui) -> None:
        match self._table.dialog:
            case "menu":
                self._menu(gui)
            case "help":
                draw_help(gui, self._close)
            case "briefing":
                self._briefing(gui)
            case "standing-orders":
                draw_standing_orders(gui, self._table.seat, self._close)
            case "open-table":
                self._confirm_open_table(gui)
            case "leave":
                confirm_leaving(gui, _("Leave this game?"), self._doors.main_menu, self._close)
            case "result" if not self._table.playback.beat:
                draw_result(gui, self._table.seat, self._match, self._doors, self._close)

    def _open(self, dialog: Dialog) -> None:
        self._table.dialog = dialog

    def _close(self) -> None:
        self._table.dialog = None

    def _menu(self, gui: Gui) -> None:
        table, seat = self._table, self._table.seat
        room = open_dialog(gui, _("Menu"), 400, 486)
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
        switches = [
            ("animations", _("Animate moves and dice"), table.playback, "enabled"),
            ("tips", _("Show tips"), table, "tips"),
        ]
        rows = [
            Rect(room.left, room.top + gui.px(270 + 32 * index), room.w, gui.px(30)) for index in range(5)
        ]
        for row, (name, label, owner, setting) in zip(rows, switches, strict=False):
            on = getattr(owner, setting)
            draw_switch(gui, row, name, label, on, partial(setattr, owner, setting, not on))
        flip = (
            partial(setattr, seat, "open_table", False)
            if seat.open_table
            else partial(self._open, "open-table")
        )
        label = _("Open table: show what is under every marker")
        draw_switch(gui, rows[2], "open-table", label, seat.open_table, flip)
        asking = seat.session.asks_minor
        for row, side in zip(rows[3:], seat.view.setup.side, strict=True):
            label = _("{side}: choose my own casualties", side=seat.names.side(side))
            draw_switch(
                gui,
                row,
                f"casualties-{side}",
                label,
                side in asking,
                partial(asking.symmetric_difference_update, [side]),
            )
        draw_choice(
            gui,
            foot_of(gui, room).inflate(0, -gui.px(8)),
            "language",
            LANGUAGES,
            language(),
            self._doors.speak,
        )

    def _confirm_open_table(self, gui: Gui) -> None:
        def lay_open() -> None:
            self._table.seat.open_table = True
            self._close()

        room = open_dialog(gui, _("Show both sides' secrets?"), 440, 110)
        gui.paragraph(
            _("Every marker will be lifted, for both players to see."), room.topleft, room.w, 15, SECONDARY
        )
        keep = Button("close", _("Keep them hidden"), self._close, pygame.K_ESCAPE, style="brass")
        draw_buttons(gui, foot_of(gui, room), [keep, Button("lay-open", _("Show them"), lay_open)])

    def _briefing(self, gui: Gui) -> None:
        setup = self._table.seat.view.setup
        words = spoken(setup.briefing) or _("This scenario has no briefing.")
        height = gui.height_of(words, 15, gui.px(620))
        room = open_dialog(gui, spoken(setup.title), 620, height / gui.scale + 66)
        with gui.scrolling("briefing", Rect(room.topleft, (room.w, room.h - gui.px(60))), height) as top:
            gui.paragraph(words, (room.left, top), room.w, 15)
        draw_close(gui, room, self._close)
