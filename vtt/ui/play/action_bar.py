"""The bottom bar: the pending decision's offers as buttons."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.drawing.palette import LINE, PANEL, SECONDARY
from vtt.ui.controls import Button, columns, draw_button, draw_tile
from vtt.ui.gui import Gui, Tip
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _

HEIGHT = 74


class Bar(NamedTuple):
    """`tiled` buttons share the whole bar. The others stand at its right, after the `note`."""

    buttons: list[Button]
    note: str = ""
    tiled: bool = False


def draw_action_bar(gui: Gui, bar: Rect, table: Tabletop, tool: Tool, actions: Callable[[], Bar]) -> None:
    gui.surface.fill(PANEL, bar)
    gui.surface.fill(LINE, Rect(bar.topleft, (bar.w, 1)))
    gui.block(bar)
    row, decision = bar.inflate(-gui.px(20), -gui.px(16)), table.seat.decision
    if table.playback.beat:
        _draw_few(
            gui,
            row,
            [Button("skip", _("Skip"), table.playback.skip, icon="skip")],
            _("Any click or key skips ahead."),
        )
    elif decision is None:
        _draw_few(
            gui,
            row,
            [Button("result", _("Result"), partial(setattr, table, "dialog", "result"), icon="flag")],
        )
    elif buttons := tool.buttons():
        _draw_few(gui, row, [*buttons, undo_button(table)])
    elif (offered := actions()).tiled:
        _draw_tiles(gui, row, offered.buttons)
    else:
        _draw_few(gui, row, offered.buttons, offered.note)


def _draw_tiles(gui: Gui, row: Rect, buttons: list[Button]) -> None:
    needs = [max(gui.width_of(button.label, 15, True), gui.px(72)) + gui.px(12) for button in buttons]
    for cell, button in zip(columns(gui, row, needs, 5), buttons, strict=True):
        draw_tile(gui, cell, button)


def _draw_few(gui: Gui, row: Rect, buttons: list[Button], note: str = "") -> None:
    row = row.inflate(0, -gui.px(10))
    right = row.right
    for button in reversed(buttons):
        width = gui.width_of(button.label, 15, True) + gui.px(124)
        draw_button(gui, Rect(right - width, row.top, width, row.h), button)
        right -= width + gui.px(8)
    gui.text(
        note, (right - gui.px(12), row.centery), 14, SECONDARY, anchor="midright", width=right - row.left
    )


def waiting_tip(table: Tabletop) -> Tip:
    decision = table.seat.decision
    side = table.seat.names.side(decision.side) if decision else ""
    return Tip(_("{side} must first answer the paper card.", side=side), "T11")


def undo_button(table: Tabletop) -> Button:
    refusal = table.seat.take_back_refusal()
    tip = table.tip(refusal) if refusal else Tip(_("Take back the last order."))
    return Button("undo", _("Undo"), None if refusal else table.take_back, pygame.K_z, "undo", tip=tip)
