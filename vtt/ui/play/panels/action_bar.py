"""The bottom bar: the pending decision's offers as buttons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL, SECONDARY
from vtt.engine.orders import End
from vtt.ui.play.bots import BotPlayers
from vtt.ui.play.dialogs.undoing import redo_button, undo_button
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button, Style, columns, draw_button, draw_tile
from vtt.ui.widgets.gui import Gui, Tip
from vtt.ui.widgets.keys import key_name
from vtt.wording.language import _

HEIGHT = 74
_UNDO_WIDTH, _GAP = 148, 4


class ActionBar(NamedTuple):
    """What the bottom bar holds. `tiled` buttons share all of it; others stand right of the `note`."""

    buttons: list[Button]
    note: str = ""
    tiled: bool = False


def draw_action_bar(
    gui: Gui, bar: Rect, table: Tabletop, tool: Tool, actions: Callable[[], ActionBar], bots: BotPlayers
) -> None:
    gui.surface.fill(PANEL, bar)
    gui.surface.fill(LINE, Rect(bar.topleft, (bar.w, 1)))
    gui.block(bar)
    row, decision = bar.inflate(-gui.px(20), -gui.px(16)), table.seat.decision
    # Undo has a place of its own, so that a second click on any other button never falls on it.
    undoing = Rect(row.right - gui.px(_UNDO_WIDTH), row.top, gui.px(_UNDO_WIDTH), row.h)
    row.w -= undoing.w + gui.px(13)
    gui.surface.fill(LINE, Rect(row.right + gui.px(6), row.top, 1, row.h))
    buttons = [undo_button(table), redo_button(table)]
    for cell, button in zip(columns(gui, undoing, (1, 1), _GAP), buttons, strict=True):
        # Their state would give away how the dice are about to fall.
        draw_tile(gui, cell, replace(button, click=None, tip=None) if table.playback.current else button)
    bots.controls = Rect()
    watching = table.seat.session.bot_decides and table.instrument != "referee"
    if watching or (table.playback.current and bots.last_reason()):
        bots.draw_bar(gui, row)
    elif table.playback.current:
        _draw_at_right(
            gui,
            row,
            [Button("skip", _("Skip"), table.playback.skip, icon="skip")],
            _("Any click or key skips ahead."),
        )
    elif decision is None:
        _draw_at_right(
            gui,
            row,
            [Button("result", _("Result"), partial(setattr, table, "dialog", "result"), icon="flag")],
        )
    elif buttons := tool.buttons():
        _draw_at_right(gui, row, buttons)
    elif (offered := actions()).tiled:
        _draw_tiles(gui, row, offered.buttons)
    else:
        _draw_at_right(gui, row, offered.buttons, offered.note)


def _draw_tiles(gui: Gui, row: Rect, buttons: list[Button]) -> None:
    # A crowded bar sets its labels smaller all together, so that every tile keeps the room for its key.
    size = next((size for size in (15, 14) if sum(_tile_widths(gui, buttons, size)) <= row.w), 13)
    widths = [need - gui.px(_GAP) for need in _tile_widths(gui, buttons, size)]
    for cell, button in zip(columns(gui, row, widths, _GAP), buttons, strict=True):
        draw_tile(gui, cell, button, size)


def _tile_widths(gui: Gui, buttons: list[Button], size: int) -> list[int]:
    """Each tile's width, with its gap."""
    keys = [gui.width_of(key_name(button.key), 12, True) if button.key else 0 for button in buttons]
    return [
        max(gui.width_of(button.label, size, True) + gui.px(8), key + gui.px(48), gui.px(72)) + gui.px(_GAP)
        for button, key in zip(buttons, keys, strict=True)
    ]


def _draw_at_right(gui: Gui, row: Rect, buttons: list[Button], note: str = "") -> None:
    """Draws buttons at the right of the row, with a note before them."""
    row = row.inflate(0, -gui.px(10))
    right = row.right
    for button in reversed(buttons):
        width = gui.width_of(button.label, 15, True) + gui.px(124)
        draw_button(gui, Rect(right - width, row.top, width, row.h), button)
        right -= width + gui.px(8)
    gui.text(
        note, (right - gui.px(12), row.centery), 14, SECONDARY, anchor="midright", width=right - row.left
    )


def end_button(table: Tabletop, label: str, tip: Tip, *, spent: bool) -> Button:
    """The button that ends the activation under way, if any. It stands out once the units are `spent`."""
    if table.seat.decision is None or table.seat.decision.kind != "action":
        return Button("end", _("End"), None, pygame.K_SPACE, "end", tip=waiting_tip(table))
    style: Style = "brass" if spent else "plain"
    at_once = partial(table.give, End())
    return Button("end", label, table.end_activation, pygame.K_SPACE, "end", style, tip, keyed=at_once)


def waiting_tip(table: Tabletop) -> Tip:
    """The tip of a button that is disabled until the pending question is answered."""
    decision = table.seat.decision
    side = table.seat.names.side(decision.side) if decision else ""
    return Tip(_("{side} must first answer the question on the table.", side=side), "T11")
