"""The rows that the referee's card, and the foot of a roll's card, are made of."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from pygame import Rect

from vtt.drawing.canvas.palette import DISABLED, PAPER_LINE, PAPER_NOTE, PAPER_TEXT, TEXT
from vtt.ui.play.panels.card import Card
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_switch
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _

T = TypeVar("T")

ARROWS = ("left", "right")


def divider(card: Card, caption: str = "") -> None:
    """Adds a line across the card, after any caption."""
    gui = card.gui

    def draw(row: Rect) -> None:
        left = gui.text(caption, row.midleft, 12, PAPER_NOTE).right + gui.px(6) if caption else row.left
        gui.surface.fill(PAPER_LINE, Rect(left, row.centery, row.right - left, max(gui.px(1), 1)))

    card.row(10 if caption else 1, draw)


def stepper(
    card: Card,
    name: str,
    label: str,
    reading: str,
    steps: tuple[Action | None, Action | None],
    tip: Tip | None = None,
    icons: tuple[str, str] = ("minus", "plus"),
    *,
    narrow: bool = False,
) -> None:
    """Adds a reading between a less and a more button. With no label, it takes the whole row."""
    gui = card.gui

    def draw(row: Rect) -> None:
        more = Rect(row.right - row.h, row.top, row.h, row.h)
        room = max(gui.px(52), gui.px(112) * (not (narrow or reading.isdigit())))
        less = more.move_to(left=more.left - room - row.h if label else row.left)
        gui.text(label, row.midleft, 14, PAPER_TEXT, width=max(less.left - row.left - gui.px(4), 1))
        middle = ((less.right + more.left) / 2, row.centery)
        gui.text(
            reading, middle, 14, PAPER_TEXT, bold=True, anchor="center", width=more.left - less.right - 2
        )
        for cell, way, step, icon in zip((less, more), ("less", "more"), steps, icons, strict=True):
            draw_button(gui, cell, Button(f"{name}-{way}", "", step, None, icon, "paper", tip))

    card.row(30, draw)


def switch(card: Card, name: str, label: str, on: bool, flip: Action, locked: Tip | None = None) -> None:
    """Adds a tick box. A `locked` one is greyed out, with that tip."""
    gui = card.gui

    def draw(row: Rect) -> None:
        if locked:
            gui.add(Hotspot(name, row.copy(), tip=locked))
            gui.icon("check" if on else "minus", (row.left + gui.px(10), row.centery), 14, DISABLED)
            gui.text(label, (row.left + gui.px(30), row.centery), 14, DISABLED, width=row.w - gui.px(30))
        else:
            draw_switch(gui, row, name, label, on, flip, paper=True)

    card.row(24, draw)


def chips(card: Card, label: str, buttons: Sequence[Button]) -> None:
    """Adds a low row of buttons after a label, which gives way if they need its room."""
    gui = card.gui

    def draw(row: Rect) -> None:
        needs = [
            gui.width_of(button.label, 13, True) + gui.px(28 if button.icon else 12) for button in buttons
        ]
        indent = max(gui.width_of(label, 13) + gui.px(6), gui.px(58))
        if label and sum(needs) + gui.px(4) * len(needs) + indent <= row.w:
            gui.text(label, row.midleft, 13, PAPER_NOTE)
            row = Rect(row.left + indent, row.top, row.w - indent, row.h)
        for cell, button in zip(columns(gui, row, needs, 4), buttons, strict=True):
            _draw_chip(gui, cell, button)

    card.row(26, draw)


def _draw_chip(gui: Gui, cell: Rect, button: Button) -> None:
    """Draws a button whose icon, if it has one, is small and follows the label."""
    draw_button(gui, cell, replace(button, label="", icon=None))
    ink, room = TEXT if button.style == "ink" else PAPER_TEXT, gui.px(16) * bool(button.icon)
    middle = (cell.centerx - room / 2, cell.centery)
    right = gui.text(button.label, middle, 13, ink, bold=True, anchor="center", width=cell.w - room - 2).right
    if button.icon:
        gui.icon(button.icon, (right + gui.px(9), cell.centery), 14, ink)


def removable(card: Card, name: str, words: str, remove: Action) -> None:
    """Adds a line with a small button that takes off what it names."""
    gui = card.gui

    def draw(row: Rect) -> None:
        cell = Rect(row.right - row.h, row.top, row.h, row.h)
        gui.text(words, row.midleft, 13, PAPER_TEXT, bold=True, width=cell.left - row.left - gui.px(4))
        draw_button(gui, cell, Button(name, "", remove, None, "cross", "paper", Tip(_("Take off"))))

    card.row(26, draw)


def browser(card: Card, name: str, labels: Sequence[str], places: dict[str, int]) -> int:
    """Adds a row that steps through `labels`, and returns the index shown. `places` keep it, by `name`."""
    index = places.get(name, 0) % len(labels)
    back, on = (partial(places.__setitem__, name, index + by) if labels[1:] else None for by in (-1, 1))
    stepper(card, name, "", labels[index], (back, on), icons=ARROWS)
    return index


def a_few_of(card: Card, name: str, items: Sequence[T], most: int, places: dict[str, int]) -> Sequence[T]:
    """The items to show. If they are more than `most`, it adds a row that turns their pages."""
    if len(items) <= most:
        return items
    starts = range(0, len(items), most)
    labels = [f"{start + 1}–{min(start + most, len(items))} / {len(items)}" for start in starts]
    return items[starts[browser(card, name, labels, places)] :][:most]
