"""A list of things to tick, on a paper card."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from vtt.drawing.canvas.palette import (
    BRASS,
    DISABLED,
    PAPER,
    PAPER_LINE,
    PAPER_NOTE,
    PAPER_TEXT,
    WHITE,
    mixed,
)
from vtt.ui.play.panels.card import Card
from vtt.ui.widgets.controls import draw_box
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip

_SHORT, _TALL, _MOST = 32, 48, 264


class TickRow(NamedTuple):
    """A row with a tick box.

    With no `toggle` it is greyed. With a `pick`, only its box toggles, and the rest of it picks.
    """

    id: str
    title: str
    ticked: bool
    toggle: Action | None
    aside: str = ""
    detail: str = ""
    tip: Tip | None = None
    pick: Action | None = None
    picked: bool = False

    @property
    def height(self) -> int:
        return _TALL if self.detail else _SHORT


def add_rows(card: Card, name: str, rows: Sequence[TickRow], spared: int = 0) -> None:
    """Adds the rows to a card, as a scrolling list whose id is `name`. A long one leaves `spared` room."""
    if rows:
        card.row(
            min(sum(row.height for row in rows) - 3, _MOST - spared),
            partial(_draw_rows, card.gui, name, rows),
        )


def _draw_rows(gui: Gui, name: str, rows: Sequence[TickRow], room: Rect) -> None:
    height = gui.px(sum(row.height for row in rows) - 3)
    with gui.scrolling(name, room, height, showing=[row.id for row in rows]) as top:
        down = 0
        for row in rows:
            height = gui.px(down + row.height - 3) - gui.px(down)
            _draw_row(gui, Rect(room.left, top + gui.px(down), room.w, height), row)
            down += row.height


def _draw_row(gui: Gui, rect: Rect, row: TickRow) -> None:
    hovered = gui.add(
        Hotspot(f"{row.id}-pick" if row.pick else row.id, rect.copy(), row.pick or row.toggle, tip=row.tip)
    )
    if row.pick:
        gui.add(Hotspot(row.id, Rect(rect.topleft, (gui.px(34), rect.h)), row.toggle))
    ink, note = (PAPER_TEXT, PAPER_NOTE) if row.toggle else (DISABLED, DISABLED)
    fill = mixed(
        mixed(PAPER, WHITE, 0.7 * row.ticked), BRASS, 0.7 if row.picked else 0.2 * hovered * bool(row.toggle)
    )
    gui.plate(rect, fill, PAPER_TEXT if row.ticked else PAPER_LINE, rim=1 + row.picked)
    draw_box(gui, (rect.left + gui.px(17), rect.centery), row.ticked, ink, PAPER)
    left, y = rect.left + gui.px(35), rect.top + gui.px(14)
    right = gui.text(
        row.aside, (rect.right - gui.px(8), y), 13, note, anchor="midright", width=rect.w * 2 // 5
    ).left
    gui.text(row.title, (left, y), 14, ink, bold=True, width=right - left - gui.px(6))
    gui.text(row.detail, (left, rect.bottom - gui.px(13)), 13, note, width=rect.right - left - gui.px(6))
