"""The curtain that falls while the screen is handed over."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.action_points.session.commands import AskToBeAlone, LiftCurtain
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.ui.play.dialogs.undoing import redo_button, undo_button
from vtt.ui.play.panels.top_bar import draw_menu_button
from vtt.ui.widgets.controls import Button, draw_buttons
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _


def draw_curtain(gui: Gui, table: ActionPointsTabletop, side: str) -> None:
    """Draws the request to hand the screen to `side`. Nothing of the game is drawn under it."""
    seat, screen = table.seat, gui.surface.get_rect()
    colours, x, y = side_colours_of(seat.view.setup, side), screen.centerx, screen.centery
    player, other = seat.names.side(side), seat.names.side(seat.view.setup.opponent(side))
    gui.block(screen)
    draw_menu_button(gui, table)
    gui.surface.fill(colours.deep, Rect(0, y - gui.px(190), screen.w, gui.px(380)))
    gui.icon("curtain", (x, y - gui.px(120)), 64, colours.text)
    gui.text(_("Hand the screen to {side}", side=player), (x, y - gui.px(44)), 32, bold=True, anchor="center")
    deploying = not seat.asked_to_be_alone
    why = (
        _("{side}: please look away during this deployment.", side=other)
        if deploying
        else _("{side}: please look away during this activation.", side=other)
    )
    gui.text(why, (x, y), 17, colours.hatch, anchor="center")
    lift = partial(seat.submit, LiftCurtain())
    buttons = [Button("lift-curtain", _("Show my secrets"), lift, pygame.K_RETURN, "peek", "brass")]
    if deploying:
        row = Rect(x - gui.px(170), y + gui.px(214), gui.px(340), gui.px(44))
        draw_buttons(gui, row, [undo_button(table), redo_button(table)])
    else:
        buttons.append(
            Button("cancel", _("Cancel"), partial(seat.submit, AskToBeAlone(False)), pygame.K_ESCAPE)
        )
    draw_buttons(gui, Rect(x - gui.px(290), y + gui.px(64), gui.px(580), gui.px(54)), buttons, 17)
