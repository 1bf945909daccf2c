"""The side panel as a column of rows, each drawn under the last."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pygame import Rect

from vtt.drawing.palette import BRASS, INK, LINE, RAISED, SECONDARY, TEXT, WHITE, Colour, Livery, mixed
from vtt.files.editing.entries import written
from vtt.ui.controls import Button, draw_button, draw_buttons, draw_choice, draw_heading, draw_switch
from vtt.ui.editor.typing_in import Accept, Typing, typed_number
from vtt.ui.gui import Action, Gui, Hotspot
from vtt.ui.house_rules.dropdown import Dropdown
from vtt.wording.language import _
from vtt.wording.numbers import decimal

T = TypeVar("T")

_LABEL = 0.42


class Sheet:
    def __init__(self, gui: Gui, room: Rect, typing: Typing, dropdown: Dropdown, now: float) -> None:
        self.gui, self.room, self.top = gui, room, room.top
        self._typing, self._dropdown, self._now = typing, dropdown, now

    def row(self, height: float = 34, gap: float = 7) -> Rect:
        rect = Rect(self.room.left, self.top, self.room.w, self.gui.px(height))
        self.top = rect.bottom + self.gui.px(gap)
        return rect

    def title(self, words: str) -> None:
        self.gui.text(words, self.row(28, 4).midleft, 19, bold=True, width=self.room.w)

    def heading(self, words: str, livery: Livery | None = None) -> None:
        self.top += self.gui.px(8)
        row, indent = self.row(18, 4), self.gui.px(22) if livery else 0
        if livery:
            self.gui.badge(livery, (row.left + self.gui.px(8), row.centery), 15)
        draw_heading(self.gui, words, (row.left + indent, row.centery), row.w - indent)

    def note(self, words: str, ink: Colour = SECONDARY) -> None:
        self.top = self.gui.paragraph(words, (self.room.left, self.top), self.room.w, 13, ink) + self.gui.px(
            8
        )

    def buttons(self, *buttons: Button) -> None:
        draw_buttons(self.gui, self.row(36), buttons, 14)

    def choice(self, name: str, options: Mapping[T, str], current: T, choose: Callable[[T], object]) -> None:
        draw_choice(self.gui, self.row(), name, options, current, choose)

    def switch(self, name: str, label: str, on: bool, turn: Callable[[bool], object]) -> None:
        draw_switch(self.gui, self.row(28, 5), name, label, on, partial(turn, not on))

    def pick(
        self, name: str, label: str, options: Mapping[T, str], current: T, choose: Callable[[T], object]
    ) -> None:
        choices = [
            Button(
                f"{name}-{value}",
                words,
                partial(choose, value),
                style="chosen" if value == current else "plain",
            )
            for value, words in options.items()
        ]
        self._dropdown.draw(self.gui, self._labelled(label, 0.32), name, options.get(current, "–"), choices)

    def entry(self, name: str, label: str, text: str, accept: Accept, longest: int = 60) -> None:
        self._box(
            self._labelled(label, 0.32), name, text, partial(self._typing.open, name, text, accept, longest)
        )

    def question(self, name: str, label: str, accept: Callable[[str], object], *, focus: bool) -> None:
        """An empty entry. With `focus`, typing starts in it now."""
        if focus:
            self._typing.open(name, "", accept, 12)
        self.entry(name, label, "", accept)

    def number(
        self,
        name: str,
        label: str,
        value: float,
        accept: Callable[[float], object],
        limits: tuple[float, float],
        step: float = 1,
        *,
        whole: bool = False,
        unit: str = "",
    ) -> None:
        rect, side, (least, most) = self._labelled(label), self.gui.px(32), limits
        for icon, number, x in (
            ("minus", value - step, rect.left),
            ("plus", value + step, rect.right - side),
        ):
            number = written(min(max(number, least), most))
            button = Button(
                f"{name}-{icon}", "", partial(accept, number) if number != value else None, icon=icon
            )
            draw_button(self.gui, Rect(x, rect.top, side, rect.h), button)

        def enter(text: str) -> None:
            number = typed_number(text, unit)
            if number is None or not least <= number <= most or (whole and number % 1):
                words = _(
                    "Type a whole number from {least} to {most}.",
                    least=decimal(least, "0"),
                    most=decimal(most, "0"),
                )
                self._typing.refuse(
                    words
                    if whole
                    else _(
                        "Type a number from {least} to {most}.",
                        least=decimal(least, "0.##"),
                        most=decimal(most, "0.##"),
                    )
                )
            else:
                accept(written(number))

        shown, middle = decimal(value, "0.##"), rect.inflate(-2 * (side + self.gui.px(3)), 0)
        self._box(middle, name, shown, partial(self._typing.open, name, shown, enter, 12), centred=True)

    def item(self, name: str, title: str, note: str, click: Action, *, chosen: bool = False) -> Rect:
        """A row of a list. Returns the room on its left, which is for an emblem."""
        gui, row = self.gui, self.row(46, 4)
        hovered = gui.add(Hotspot(name, row.copy(), click))
        gui.plate(row, mixed(RAISED, WHITE, 0.08 * hovered), BRASS if chosen else LINE, rim=1 + chosen)
        left, width = row.left + gui.px(46), row.w - gui.px(54)
        gui.text(title, (left, row.top + gui.px(14)), 14, bold=True, width=width)
        gui.text(note, (left, row.top + gui.px(32)), 12, SECONDARY, width=width)
        return row.move_to(width=gui.px(46))

    def _labelled(self, label: str, share: float = _LABEL) -> Rect:
        row = self.row()
        width = round(row.w * share) if label else 0
        if label:
            self.gui.text(label, row.midleft, 14, SECONDARY, width=width - self.gui.px(6))
        return Rect(row.left + width, row.top, row.w - width, row.h)

    def _box(self, rect: Rect, name: str, text: str, click: Action, *, centred: bool = False) -> None:
        gui = self.gui
        if self._typing.name == name:
            self._typing.draw(gui, rect, self._now)
            return
        gui.plate(rect, INK, BRASS if gui.add(Hotspot(name, rect.copy(), click)) else LINE, corner=6)
        if centred:
            gui.text(text, rect.center, 14, TEXT, bold=True, anchor="center", width=rect.w - gui.px(6))
        else:
            with gui.clipped(rect.inflate(-gui.px(12), 0)):
                gui.text(text[:120], (rect.left + gui.px(10), rect.centery), 14)
