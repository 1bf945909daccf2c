"""The Peek, Secret and Share tiles, and the warning before the table is laid open."""

import re
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import SECONDARY
from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.action_points.session.commands import SetOpenTable
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.ui.play.panels.tool_strip import keyed_tip
from vtt.ui.widgets.controls import Button, draw_tile
from vtt.ui.widgets.dialogs import draw_notice
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _


def draw_secrecy(gui: Gui, table: ActionPointsTabletop, cells: list[Rect]) -> None:
    seat, view = table.seat, table.seat.view
    if seat.open_table or seat.bots or seat.decision is None:
        return
    if seat.alone:
        tip = Tip(_("Put your secrets away, so that both players may look."))
        draw_tile(gui, cells[0], Button("share", _("Share"), table.share, None, "curtain", "chosen", tip), 12)
        return
    # By the opening table, so that the button does not tell whether any hidden ground is left.
    owners = view.secret_owners | {
        piece.side for piece in seat.session.now.ancestor(0).game.position.setup.laid_pieces
    }
    if not owners:
        return
    gui.text(
        _("Peek").upper(),
        (cells[0].centerx, cells[0].top - gui.px(10)),
        12,
        SECONDARY,
        bold=True,
        anchor="center",
        width=cells[0].w,
    )
    # Each side keeps its place, so that a hand that has learnt it never opens the other's secrets.
    for side, cell in zip(view.setup.side, cells, strict=False):
        if side in owners:
            _draw_peek(gui, cell, table, side, keyed=side == seat.decision.side)
        else:
            none = Tip(_("{side} has no markers.", side=seat.names.side(side)))
            name = _short_name(gui, seat.names.side(side), cell)
            draw_tile(gui, cell, Button(f"peek-{side}", name, None, icon="peek", tip=none), 12)
    if seat.decision.kind == "action" and seat.decision.side in owners:
        tip = Tip(_("Act in secret: the other player is asked to look away."))
        draw_tile(
            gui, cells[2], Button("secret", _("Secret"), table.act_in_secret, None, "curtain", tip=tip), 12
        )


def _draw_peek(gui: Gui, cell: Rect, table: ActionPointsTabletop, side: str, keyed: bool) -> None:
    """Draws a side's Peek tile. The one that is `keyed` also answers to P."""
    seat, colours = table.seat, side_colours_of(table.view.setup, side)
    purpose = _("Hold to see under the markers of {side}. It is logged.", side=seat.names.side(side))
    tip, keys = (keyed_tip(purpose, pygame.K_p), (pygame.K_p,)) if keyed else (Tip(purpose), ())
    hovered = gui.add(Hotspot(f"peek-{side}", cell, None, keys, tip, partial(table.peek, side)))
    if keyed:
        gui.list_key("P", _("Hold to see under your markers"))
    held = seat.peeking == side
    gui.plate(cell, colours.banner if held else colours.deep, colours.text if hovered else colours.banner)
    ink = colours.glyph if held else colours.text
    gui.icon("peek", (cell.centerx, cell.top + gui.px(19)), 21, ink)
    foot = (cell.centerx, cell.bottom - gui.px(14))
    name = _short_name(gui, seat.names.side(side), cell)
    gui.text(name, foot, 12, ink, bold=True, anchor="center", width=cell.w - gui.px(6))


def _short_name(gui: Gui, player: str, cell: Rect) -> str:
    """A player's name for a tile. One of several words that is too long goes by its initials: J.-C."""
    if gui.width_of(player, 11, True) <= cell.w - gui.px(6) or player.isalpha():
        return player
    return re.sub(r"(\w)\w+", r"\1.", player)


def confirm_open_table(gui: Gui, table: ActionPointsTabletop, close: Action) -> None:
    """Draws the dialog that asks before both sides' secrets are shown."""

    def lay_open() -> None:
        table.seat.submit(SetOpenTable(True))
        close()

    buttons = [
        Button("close", _("Keep them hidden"), close, pygame.K_ESCAPE, style="brass"),
        Button("lay-open", _("Show them"), lay_open),
    ]
    alone = table.seat.solo or len(table.seat.session.humans) < 2
    words = (
        _("You will see what is under every marker.")
        if alone
        else _("Every marker will be lifted, for both players to see.")
    )
    draw_notice(gui, _("Show both sides' secrets?"), words, buttons, 480)
