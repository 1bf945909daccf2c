"""The result screen."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, RAISED, SECONDARY, TEXT, Colour
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.position import Position, Result
from vtt.session.hot_seat import HotSeat
from vtt.ui.menus.matches import Match
from vtt.ui.play.dialogs.score import draw_points
from vtt.ui.play.dialogs.undoing import undo_button
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, Style, columns, draw_buttons
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui
from vtt.wording.language import _, localised, ngettext
from vtt.wording.lines import result_text


def draw_result(
    gui: Gui, table: Tabletop, match: Match, navigation: Navigation, close: Action, timeline: Action
) -> None:
    view, match = table.seat.view, match.with_players_of(table.seat)
    if view.result is None:
        return
    room = open_dialog(gui, localised(view.setup.title), 700, 504)
    winner = view.result.winner
    colours = side_colours_of(view.setup, winner) if winner else None
    banner = Rect(room.topleft, (room.w, gui.px(72)))
    fill, ink = (colours.banner, colours.glyph) if colours else (BRASS, INK)
    gui.plate(banner, fill, corner=10)
    verdict = result_text(winner, table.seat.names)
    gui.text(verdict, banner.center, 32, ink, bold=True, anchor="center", width=banner.w)
    gui.text(
        _ending_text(view.result, view.turn),
        (room.centerx, banner.bottom + gui.px(22)),
        15,
        SECONDARY,
        anchor="center",
    )
    row = Rect(room.left, banner.bottom + gui.px(44), room.w, gui.px(270))
    for cell, side in zip(columns(gui, row, (1, 1)), view.setup.side, strict=True):
        _draw_side(gui, cell, table.seat, side)

    def rematch(name: str, label: str, style: Style) -> Button:
        return Button(
            name, label, partial(navigation.play, match.rematch(swap=name == "swap")), None, "turn", style
        )

    again = [rematch("rematch", _("Rematch"), "brass")]
    if any(match.players) or match.bots[0] != match.bots[1]:
        again.append(rematch("swap", _("Rematch, swapping sides"), "plain"))
    foot = foot_of(gui, room)
    new = Button("new-game", _("New game"), navigation.new_game, icon="flag")
    draw_buttons(gui, foot.move(0, -gui.px(54)), [*again, new])
    look = Button("close", _("Look at the table"), close, pygame.K_ESCAPE, "peek")
    replay = Button("timeline", _("Timeline"), timeline, icon="history")
    leave = Button("main-menu", _("Main menu"), navigation.main_menu, icon="menu")
    draw_buttons(gui, foot, [look, undo_button(table), replay, leave])


def _ending_text(result: Result, turn: int) -> str:
    """How the game ended, in words."""
    if result.sudden_death:
        return _("Sudden death, on turn {turn}.", turn=turn)
    if not result.wiped_out:
        return ngettext("On points, after {count} turn.", "On points, after {count} turns.", turn)
    return (
        _("No enemy is left, on turn {turn}.", turn=turn)
        if result.winner
        else _("Nobody is left on the table.")
    )


def _draw_side(gui: Gui, cell: Rect, seat: HotSeat[Position], side: str) -> None:
    view = seat.view
    real = [f.id for f in view.figures.values() if f.side == side and not view.units[f.unit].dummy]
    lost = sum(name in view.lost for name in real)
    gui.plate(cell, RAISED, corner=10)

    def line(words: str, down: int, size: int = 14, ink: Colour = SECONDARY) -> None:
        at = (cell.centerx, cell.top + gui.px(down))
        gui.text(words, at, size, ink, bold=size > 14, anchor="center", width=cell.w - gui.px(16))

    line(seat.names.side(side), 22, 18, side_colours_of(view.setup, side).text)
    line(localised(view.setup.side[side].name), 44)
    line(ngettext("{count} point", "{count} points", view.score[side]), 80, 28, TEXT)
    line(_("Figures lost: {lost} of {total}", lost=lost, total=len(real)), 110)
    points = Rect(cell.left, cell.top + gui.px(128), cell.w, cell.h - gui.px(136)).inflate(-gui.px(28), 0)
    draw_points(gui, points, seat, side)
