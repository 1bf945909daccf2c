"""The result screen."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.liveries import livery_of
from vtt.drawing.palette import BRASS, INK, SECONDARY
from vtt.ui.controls import Button, columns, draw_buttons
from vtt.ui.dialogs import foot_of, open_dialog
from vtt.ui.doors import Doors
from vtt.ui.gui import Action, Gui
from vtt.ui.matches import Match
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.undoing import undo_button
from vtt.wording.language import _, ngettext, spoken
from vtt.wording.lines import result_text


def draw_result(
    gui: Gui, table: Tabletop, match: Match, doors: Doors, close: Action, timeline: Action
) -> None:
    view, names, match = table.seat.view, table.seat.names, match.seated_like(table.seat)
    if view.result is None:
        return
    room = open_dialog(gui, spoken(view.setup.title), 700, 356)
    winner = view.result.winner
    livery = livery_of(view.setup, winner) if winner else None
    banner = Rect(room.topleft, (room.w, gui.px(72)))
    gui.plate(banner, livery.banner if livery else BRASS, corner=10)
    ink = livery.glyph if livery else INK
    gui.text(result_text(winner, names), banner.center, 32, ink, bold=True, anchor="center", width=banner.w)
    why = (
        _("No enemy is left, on turn {turn}.", turn=view.turn)
        if winner
        else _("Nobody is left on the table.")
    )
    why = (
        why
        if view.result.wiped_out
        else ngettext("On points, after {count} turn.", "On points, after {count} turns.", view.turn)
    )
    gui.text(why, (room.centerx, banner.bottom + gui.px(22)), 15, SECONDARY, anchor="center")
    row = Rect(room.left, banner.bottom + gui.px(52), room.w, gui.px(110))
    for cell, side in zip(columns(gui, row, (1, 1)), view.setup.side, strict=True):
        real = [f.id for f in view.figures.values() if f.side == side and not view.units[f.unit].dummy]
        losses = _(
            "Figures lost: {lost} of {total}",
            lost=sum(name in view.lost for name in real),
            total=len(real),
        )
        points = ngettext("{count} point", "{count} points", view.score[side])
        ink = livery_of(view.setup, side).text
        gui.text(
            names.side(side),
            (cell.centerx, cell.top + gui.px(12)),
            18,
            ink,
            bold=True,
            anchor="center",
            width=cell.w,
        )
        gui.text(points, (cell.centerx, cell.top + gui.px(48)), 28, bold=True, anchor="center")
        gui.text(losses, (cell.centerx, cell.top + gui.px(84)), 14, SECONDARY, anchor="center")
    foot = foot_of(gui, room)
    again = [
        Button(
            "rematch",
            _("Rematch"),
            partial(doors.play, match.rematch(swap=False)),
            icon="turn",
            style="brass",
        )
    ]
    if any(match.players) or match.bots[0] != match.bots[1]:
        again.append(
            Button(
                "swap",
                _("Rematch, swapping sides"),
                partial(doors.play, match.rematch(swap=True)),
                icon="turn",
            )
        )
    draw_buttons(gui, foot.move(0, -gui.px(54)), again)
    look = Button("close", _("Look at the table"), close, pygame.K_ESCAPE, "peek")
    replay = Button("timeline", _("Timeline"), timeline, icon="history")
    leave = Button("main-menu", _("Main menu"), doors.main_menu, icon="menu")
    draw_buttons(gui, foot, [look, undo_button(table), replay, leave])
