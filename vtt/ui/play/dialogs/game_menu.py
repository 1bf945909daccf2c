"""The menu of a game: a column for the game, one for its rules, and one for the options."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from vtt.bots.bot import BotName
from vtt.drawing.canvas.palette import LINE, SECONDARY
from vtt.drawing.table.side_colours import side_colours_of
from vtt.session.commands import SetSolo, SetUndoDice, UndoDice
from vtt.ui.play.bots import PLAYERS
from vtt.ui.play.play_ui import PlayUi, Switch
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_choice, draw_heading, draw_switch
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Gui, Tip
from vtt.ui.widgets.keys import chord_name
from vtt.wording.language import _, localised

_HEADING, _BUTTON, _SWITCH, _DICE, _PLAYERS = 26, 54, 32, 40, 90
_COLUMNS, _GUTTER = (280, 280, 420), 24


def draw_menu(gui: Gui, play_ui: PlayUi, navigation: Navigation, go: Callable[[str | None], object]) -> None:
    """Draws the menu. `go` opens a dialog or a screen by its name, or with None closes the menu."""
    seat = play_ui.table.seat

    def entry(name: str, label: str, icon: str, tip: str = "") -> Button:
        return Button(name, label, partial(go, name), icon=icon, tip=Tip(tip) if tip else None)

    game = [
        entry("save", _("Save the game…"), "save", chord_name("S")),
        entry("load", _("Load a game…"), "folder"),
        entry("timeline", _("Timeline"), "history"),
        entry("standing-orders", _("Standing orders…"), "shoot"),
    ]
    rules = [
        entry("briefing", _("Briefing"), "flag"),
        entry("rulebook", _("Rulebook"), "book"),
        entry("house-rules", _("House rules…"), "sliders"),
        entry("help", _("How to play"), "help"),
    ]
    switches = _switches(play_ui)
    # The room for the choice of dice is always kept, so that no switch moves from under the pointer.
    height = _HEADING + max(_BUTTON * len(game) + _PLAYERS, _SWITCH * len(switches) + _DICE)
    room = open_dialog(gui, _("Menu"), sum(_COLUMNS) + 2 * _GUTTER, height + 74)
    cells = columns(gui, room, _COLUMNS, _GUTTER)
    for cell, heading in zip(cells, (_("This game"), _("Rules"), _("Options")), strict=True):
        draw_heading(gui, heading, (cell.left, cell.top + gui.px(8)))
    for cell, buttons in zip(cells, (game, rules), strict=False):
        for index, button in enumerate(buttons):
            draw_button(gui, _row(gui, cell, _BUTTON * index, 46), button)
    for index, side in enumerate(seat.view.setup.side):
        row = _row(gui, cells[0].union(cells[1]), _BUTTON * len(game) + 8 + 40 * index, 34)
        label, choice = columns(gui, row, (2, 3))
        colours = side_colours_of(seat.view.setup, side)
        gui.badge(colours, (label.left + gui.px(10), label.centery), 18)
        army = localised(seat.view.setup.side[side].name)
        gui.text(
            army,
            (label.left + gui.px(26), label.centery),
            14,
            colours.text,
            bold=True,
            width=label.w - gui.px(26),
        )
        players = {bot: _(name) for bot, name in PLAYERS.items()}
        draw_choice(
            gui,
            choice,
            f"plays-{side}",
            players,
            seat.bots.get(side),
            partial(_hand_over, play_ui.table, side),
        )
    for index, switch in enumerate(switches):
        draw_switch(gui, _row(gui, cells[2], _SWITCH * index, 30), *switch)
    if seat.solo:
        label, choice = columns(gui, _row(gui, cells[2], _SWITCH * len(switches) + 2, 32), (2, 5))
        gui.text(_("Dice on undo"), label.midleft, 14, SECONDARY, width=label.w)
        dice: dict[UndoDice, str] = {"ask": _("Ask"), "same": _("The same"), "new": _("New ones")}
        draw_choice(
            gui, choice, "undo-dice", dice, seat.undo_dice, lambda chosen: seat.submit(SetUndoDice(chosen))
        )
    foot = foot_of(gui, room)
    gui.surface.fill(LINE, Rect(foot.left, foot.top - gui.px(16), foot.w, 1))
    back, leave, options = columns(gui, foot, _COLUMNS, _GUTTER)
    close = partial(go, None)
    draw_button(gui, back, Button("close", _("Back to the game"), close, pygame.K_ESCAPE, "left", "brass"))
    draw_button(
        gui, leave, Button("main-menu", _("Leave for the main menu"), navigation.main_menu, icon="cross")
    )
    settings, keys = columns(gui, options, (1, 1))
    draw_button(gui, settings, entry("settings", _("Settings"), "sliders"))
    draw_button(gui, keys, Button("keys", _("Keys and gestures"), partial(go, "keys")))


def _hand_over(table: Tabletop, side: str, bot: BotName | None) -> None:
    if bot != table.seat.bots.get(side):
        table.hand_over(side, bot)


def _row(gui: Gui, column: Rect, top: float, height: float) -> Rect:
    return Rect(column.left, column.top + gui.px(_HEADING + top), column.w, gui.px(height))


def _switches(play_ui: PlayUi) -> Sequence[Switch]:
    table, seat = play_ui.table, play_ui.table.seat
    switches = [
        Switch("tips", _("Show tips"), table.tips, partial(setattr, table, "tips", not table.tips)),
        *play_ui.switches(),
    ]
    if not seat.bots:
        flip = partial(seat.submit, SetSolo(not seat.solo))
        switches.append(Switch("solo", _("Solo: undo freely, with nobody's consent"), seat.solo, flip))
    return switches
