"""The rows that the referee's card is made of."""

from pygame import Rect

from vtt.drawing.canvas.palette import DISABLED, PAPER_LINE, PAPER_TEXT
from vtt.ui.play.panels.card import Card
from vtt.ui.widgets.controls import Button, draw_button, draw_switch
from vtt.ui.widgets.gui import Action, Hotspot, Tip


def divider(card: Card) -> None:
    card.row(1, lambda row: card.gui.surface.fill(PAPER_LINE, row.move_to(h=max(row.h, 1))))


def stepper(
    card: Card,
    name: str,
    label: str,
    reading: str,
    steps: tuple[Action | None, Action | None],
    tip: Tip | None = None,
    icons: tuple[str, str] = ("minus", "plus"),
) -> None:
    """Adds a reading between a less and a more button. With no label, it takes the whole row."""
    gui = card.gui

    def draw(row: Rect) -> None:
        more = Rect(row.right - row.h, row.top, row.h, row.h)
        room = max(gui.px(52), gui.px(112) * (not reading.isdigit()))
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
