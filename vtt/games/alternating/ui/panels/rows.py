"""A list of things to tick, on a paper card."""

from collections.abc import Sequence
from itertools import accumulate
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

_SHORT, _LINE, _GAP, _MOST = 31, 16, 3, 264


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


def add_rows(card: Card, name: str, rows: Sequence[TickRow], spared: int = 0) -> None:
    """Adds the rows to a card, as a scrolling list whose id is `name`. A long one leaves `spared` room."""
    gui = card.gui
    heights = [_height(gui, row, card.inner) for row in rows]
    whole = sum(heights) - gui.px(_GAP)

    def draw(room: Rect) -> None:
        with gui.scrolling(name, room, whole, showing=[row.id for row in rows]) as top:
            for row, height, down in zip(rows, heights, accumulate(heights, initial=0), strict=False):
                _draw_row(gui, Rect(room.left, top + down, room.w, height - gui.px(_GAP)), row)

    if rows:
        card.row(min(whole / gui.scale, _MOST - spared), draw)


def _title_lines(gui: Gui, row: TickRow, width: int) -> tuple[str, ...]:
    """A title is wrapped and never cut: it is often its last word that tells two rows apart."""
    return gui.lines(row.title, 13, _title_width(gui, row, width), True)


def _title_width(gui: Gui, row: TickRow, width: int) -> int:
    return width - gui.px(49) - min(gui.width_of(row.aside, 13), width * 2 // 5)


def _height(gui: Gui, row: TickRow, width: int) -> int:
    more = len(_title_lines(gui, row, width)) - 1 + bool(row.detail)
    return gui.px(_SHORT) + gui.px(_LINE) * more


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
    gui.text(row.aside, (rect.right - gui.px(8), y), 13, note, anchor="midright", width=rect.w * 2 // 5)
    for index, words in enumerate(_title_lines(gui, row, rect.w)):
        at = (left, y + gui.px(_LINE) * index)
        gui.text(words, at, 13, ink, bold=True, width=_title_width(gui, row, rect.w))
    gui.text(row.detail, (left, rect.bottom - gui.px(13)), 13, note, width=rect.right - left - gui.px(6))
