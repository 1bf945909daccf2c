"""The side panel as a column of rows, each drawn under the last."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, RAISED, SECONDARY, WHITE, Colour, SideColours, mixed
from vtt.engine.terrain import LengthUnit
from vtt.files.editing.entries import rounded_number
from vtt.geometry.points import Point
from vtt.ui.widgets.controls import Button, draw_buttons, draw_choice, draw_heading, draw_switch
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.ui.widgets.number_fields import Accept, Stepper, ValueFields, typed_number
from vtt.wording.language import _
from vtt.wording.numbers import decimal, with_unit

T = TypeVar("T")

_LABEL = 0.42


class RowLayout:
    """Draws labelled controls in a column, each under the last. `top` is where the next one goes."""

    def __init__(self, gui: Gui, room: Rect, typing: ValueFields, dropdown: Dropdown, now: float) -> None:
        self.gui, self.room, self.top = gui, room, room.top
        self._typing, self._dropdown, self._now = typing, dropdown, now

    def row(self, height: float = 34, gap: float = 7) -> Rect:
        """Takes the room for the next row, and returns it. Sizes are in design pixels."""
        rect = Rect(self.room.left, self.top, self.room.w, self.gui.px(height))
        self.top = rect.bottom + self.gui.px(gap)
        return rect

    def title(self, words: str) -> None:
        self.gui.text(words, self.row(28, 4).midleft, 19, bold=True, width=self.room.w)

    def heading(self, words: str, colours: SideColours | None = None) -> None:
        """Adds a small heading, with a side's badge if its `colours` are given."""
        self.top += self.gui.px(8)
        row = self.row(18, 4)
        indent = self.gui.px(22) if colours else 0
        if colours:
            self.gui.badge(colours, (row.left + self.gui.px(8), row.centery), 15)
        draw_heading(self.gui, words, (row.left + indent, row.centery), row.w - indent)

    def note(self, words: str, ink: Colour = SECONDARY) -> None:
        """Adds a paragraph of small text."""
        bottom = self.gui.paragraph(words, (self.room.left, self.top), self.room.w, 13, ink)
        self.top = bottom + self.gui.px(8)

    def buttons(self, *buttons: Button) -> None:
        draw_buttons(self.gui, self.row(36), buttons, 14)

    def choice(self, name: str, options: Mapping[T, str], current: T, choose: Callable[[T], object]) -> None:
        """Adds a row of buttons, one for each option."""
        draw_choice(self.gui, self.row(), name, options, current, choose)

    def switch(self, name: str, label: str, on: bool, turn: Callable[[bool], object]) -> None:
        """Adds a tick box. `turn` is given its new state."""
        draw_switch(self.gui, self.row(28, 5), name, label, on, partial(turn, not on))

    def pick(
        self, name: str, label: str, options: Mapping[T, str], current: T, choose: Callable[[T], object]
    ) -> None:
        """Adds a drop-down list of options."""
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
        """Adds a text field."""
        self._typing.draw_entry(self.gui, self._labelled(label, 0.32), name, text, accept, self._now, longest)

    def excerpt(self, name: str, text: str, click: Action) -> None:
        """Adds a box with the first lines of a text, which a click opens."""
        gui, box = self.gui, self.row(84)
        gui.plate(box, INK, BRASS if gui.add(Hotspot(name, box.copy(), click)) else LINE, corner=6)
        room = box.inflate(-gui.px(20), -gui.px(12))
        with gui.clipped(room):
            gui.paragraph(text[:400], room.topleft, room.w, 13)

    def question(self, name: str, label: str, accept: Callable[[str], object], *, focus: bool) -> None:
        """Adds an empty text field. With `focus`, typing starts in it at once."""
        if focus:
            self._typing.open(name, "", accept, 12)
        self.entry(name, label, "", accept)

    def stepper(self, label: str, stepper: Stepper) -> None:
        """Adds a value between a minus and a plus button."""
        self._typing.draw_stepper(self.gui, self._labelled(label), stepper, self._now)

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
        shown: str = "",
    ) -> None:
        """Adds a number that can be typed or stepped, within `limits`.

        With a `unit`, a length that is typed in another is converted. `shown` replaces the number in its box.
        """
        least, most = limits

        def enter(text: str) -> None:
            number = typed_number(text, unit)
            if number is not None and least <= number <= most and not (whole and number % 1):
                accept(rounded_number(number))
                return
            ends = {"least": decimal(least, "0.##"), "most": decimal(most, "0.##")}
            self._typing.refuse(
                _("Type a whole number from {least} to {most}.", **ends)
                if whole
                else _("Type a number from {least} to {most}.", **ends)
            )

        nearby = (rounded_number(min(max(number, least), most)) for number in (value - step, value + step))
        less, more = (partial(accept, number) if number != value else None for number in nearby)
        self.stepper(label, Stepper(name, decimal(value, "0.##"), enter, less, more, shown))

    def length(
        self,
        name: str,
        label: str,
        value: float,
        accept: Callable[[float], object],
        limits: tuple[float, float],
        unit: LengthUnit,
        step: float = 0.5,
    ) -> None:
        """Adds a length in the game's own `unit`, which its box names."""
        shown = with_unit(unit, decimal(value, "0.##"))
        self.number(name, label, value, accept, limits, step, unit=unit, shown=shown)

    def table_size(
        self, size: Point, resize: Callable[[Point], object], limits: tuple[float, float], unit: LengthUnit
    ) -> None:
        """Adds the rows for a table's width and depth."""
        width, height = size
        step = 10 if unit == "cm" else 6
        self.length("width", _("Width"), width, lambda new: resize((new, height)), limits, unit, step)
        self.length("height", _("Depth"), height, lambda new: resize((width, new)), limits, unit, step)

    def item(self, name: str, title: str, note: str, click: Action, *, chosen: bool = False) -> Rect:
        """Adds a clickable item of a list, and returns the room on its left for an emblem."""
        gui, row = self.gui, self.row(46, 4)
        left, width = row.left + gui.px(46), row.w - gui.px(54)
        tip = Tip(title) if gui.width_of(title, 14, True) > width else None
        hovered = gui.add(Hotspot(name, row.copy(), click, tip=tip))
        gui.plate(
            row,
            mixed(RAISED, WHITE, 0.08 if hovered else 0),
            BRASS if chosen else LINE,
            rim=2 if chosen else 1,
        )
        gui.text(title, (left, row.top + gui.px(14)), 14, bold=True, width=width)
        gui.text(note, (left, row.top + gui.px(32)), 12, SECONDARY, width=width)
        return row.move_to(width=gui.px(46))

    def _labelled(self, label: str, share: float = _LABEL) -> Rect:
        """Adds a row with a label in that `share` of its width, and returns the rest."""
        row = self.row()
        width = round(row.w * share) if label else 0
        if label:
            self.gui.text(label, row.midleft, 14, SECONDARY, width=width - self.gui.px(6))
        return Rect(row.left + width, row.top, row.w - width, row.h)
