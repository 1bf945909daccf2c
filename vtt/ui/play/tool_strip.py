"""The strip on the left: instruments, Peek and the camera."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.palette import LINE, PANEL, SECONDARY
from vtt.drawing.troops import livery_of
from vtt.ui.controls import Button, draw_tile, key_name
from vtt.ui.gui import Gui, Hotspot, Tip
from vtt.ui.play.tabletop import Instrument, Tabletop
from vtt.wording.language import _

WIDTH = 72


def draw_tool_strip(gui: Gui, strip: Rect, table: Tabletop) -> None:
    gui.surface.fill(PANEL, strip)
    gui.surface.fill(LINE, Rect(strip.topright, (1, strip.h)))
    gui.block(strip)

    def cell(index: int) -> Rect:
        return Rect(
            strip.left + gui.px(4), strip.top + gui.px(6 + 57 * index), strip.w - gui.px(8), gui.px(54)
        )

    def instrument(name: Instrument, label: str, icon: str, key: int, purpose: str) -> Button:
        chosen = table.instrument == name
        toggle = partial(setattr, table, "instrument", None if chosen else name)
        return Button(name, label, toggle, key, icon, "chosen" if chosen else "bare", _keyed(purpose, key))

    zoom, fit = table.camera.zoom, table.camera.fit
    buttons = [
        instrument("ruler", _("Ruler"), "ruler", pygame.K_l, _("Drag between two bases, or any two points.")),
        instrument(
            "sight", _("Sight"), "sight", pygame.K_v, _("Drag between two figures or spots to check sight.")
        ),
        instrument(
            "box",
            _("Select"),
            "deploy",
            pygame.K_b,
            _("Drag a box round the figures to move. Shift does it too."),
        ),
        Button("zoom-in", _("Closer"), partial(zoom, 2), None, "zoom-in", "bare"),
        Button("zoom-out", _("Farther"), partial(zoom, -2), None, "zoom-out", "bare"),
        Button("fit", _("Fit"), fit, pygame.K_HOME, "fit", "bare", Tip(_("Show the whole table."))),
        Button("help", _("Help"), partial(setattr, table, "dialog", "help"), pygame.K_F1, "help", "bare"),
    ]
    for index, button in enumerate(buttons):
        draw_tile(gui, cell(index), button, 12)
    _draw_secrecy(gui, table, [cell(len(buttons) + index).move(0, gui.px(22)) for index in range(3)])


def _keyed(purpose: str, key: int) -> Tip:
    return Tip(_("{purpose} Key: {key}", purpose=purpose, key=key_name(key)))


def _draw_secrecy(gui: Gui, table: Tabletop, cells: list[Rect]) -> None:
    seat, view = table.seat, table.seat.view
    if seat.open_table or seat.decision is None:
        return
    if seat.alone:
        tip = Tip(_("Put your secrets away, so that both players may look."))
        draw_tile(gui, cells[0], Button("share", _("Share"), table.share, None, "curtain", "chosen", tip), 12)
        return
    owners = {marker.side for marker in view.markers.values()}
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
            draw_tile(
                gui, cell, Button(f"peek-{side}", seat.names.side(side), None, icon="peek", tip=none), 12
            )
    if seat.decision.kind == "action" and seat.decision.side in owners:
        tip = Tip(_("Act in secret: the other player is asked to look away."))
        draw_tile(
            gui, cells[2], Button("secret", _("Secret"), table.act_in_secret, None, "curtain", tip=tip), 12
        )


def _draw_peek(gui: Gui, cell: Rect, table: Tabletop, side: str, keyed: bool) -> None:
    seat, livery = table.seat, livery_of(table.view.setup, side)
    purpose = _("Hold to see under the markers of {side}.", side=seat.names.side(side))
    tip, keys = (_keyed(purpose, pygame.K_p), (pygame.K_p,)) if keyed else (Tip(purpose), ())
    hovered = gui.add(Hotspot(f"peek-{side}", cell, None, keys, tip, partial(table.peek, side)))
    held = seat.peeking == side
    gui.plate(cell, livery.banner if held else livery.deep, livery.text if hovered else livery.banner)
    ink = livery.glyph if held else livery.text
    gui.icon("peek", (cell.centerx, cell.top + gui.px(19)), 21, ink)
    foot = (cell.centerx, cell.bottom - gui.px(14))
    gui.text(seat.names.side(side), foot, 12, ink, bold=True, anchor="center", width=cell.w - gui.px(6))
