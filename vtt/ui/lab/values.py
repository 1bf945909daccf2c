"""Changing one value of a weapon or a profile."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import PINNED, SECONDARY
from vtt.playtest.changes import LabScenario, StatLine, value_text
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_buttons, draw_heading
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.number_fields import Stepper, ValueFields
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _

_ROW = 36


def stepped(text: str, direction: int) -> str | None:
    """The value one step up or down, or None if there is none.

    It is a number, or as a datasheet writes one: 3+, x2, D6+1.
    """
    if found := re.fullmatch(r"(\d*[dD][36]|user)(?:\+(\d+))?", text):
        dice, plus = found[1], int(found[2] or 0) + direction
        if plus < 0:
            return None
        return f"{dice.removeprefix('user')}+{plus}" if plus else dice
    if found := re.fullmatch(r"([x×+]?)(-?\d+(?:\.\d+)?)(\+?)", text):
        return f"{found[1]}{float(found[2]) + direction:g}{found[3]}"
    return "6" if direction < 0 else None


class ValueDialog(Screen):
    """The dialog that changes the values of weapons and profiles.

    `in_force` are the changes already made. `accept` takes one more, and returns why it cannot, if so.
    """

    def __init__(
        self, scenario: LabScenario, in_force: Sequence[str], accept: Callable[[str], str], close: Action
    ) -> None:
        self._scenario, self._accept, self._close = scenario, accept, close
        self._in_force = dict(change.split("=", 1) for change in in_force)
        self._typing = ValueFields(partial(setattr, self, "_error"))
        self._choose(scenario.items[0])

    @property
    def typing(self) -> bool:
        return self._typing.name is not None

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return self._typing.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        room = open_dialog(gui, _("Change a weapon or a profile"), 860, 560)
        step = gui.px(_ROW)
        left, right = columns(gui, room.move_to(h=room.h - gui.px(62)), [1, 1.35], 36)
        self._draw_items(gui, left)
        item, stats = self._item, self._scenario.stats[self._item.key.partition(".")[0]]
        gui.text(item.name, (right.left, right.top + gui.px(12)), 18, bold=True, width=right.w)
        for index, (stat, own) in enumerate(item.values.items()):
            row = Rect(right.left, right.top + step + index * gui.px(41), right.w, step)
            label, was, control = columns(gui, row, [1.5, 0.8, 1.4])
            key = f"{item.key}.{stat}"
            text = self._in_force.get(key, value_text(own))
            gui.text(_(stats[stat].label), label.midleft, 14, width=label.w)
            if text != value_text(own):
                gui.text(_("was {value}", value=value_text(own)), was.midleft, 13, PINNED, width=was.w)
            enter = partial(self._enter, key)
            steps = (stepped(text, direction) for direction in (-1, 1))
            less, more = (None if near is None else partial(enter, near) for near in steps)
            self._typing.draw_stepper(gui, control, Stepper(stat, text, enter, less, more), now)
        foot = foot_of(gui, room)
        words = self._error or _("The change holds for every figure that has it, on both sides.")
        note = (right.left, foot.top - gui.px(58))
        gui.paragraph(words, note, right.w, 13, PINNED if self._error else SECONDARY)
        done = Button("done", _("Close"), self._close, pygame.K_ESCAPE, style="brass")
        draw_buttons(gui, foot.move_to(w=gui.px(170), right=foot.right), [done])
        self.busy = self.typing

    def _draw_items(self, gui: Gui, room: Rect) -> None:
        step, items = gui.px(_ROW), self._scenario.items
        with gui.scrolling("items", room, step * (len(items) + 2)) as top:
            for section, heading in (("weapons", _("Weapons")), ("profiles", _("Profiles"))):
                draw_heading(gui, heading, (room.left, top + step / 2))
                top += step
                for item in (item for item in items if item.key.startswith(section)):
                    button = Button(
                        item.key,
                        item.name,
                        partial(self._choose, item),
                        style="chosen" if item is self._item else "plain",
                    )
                    draw_button(gui, Rect(room.left, top, room.w, step - gui.px(4)), button, 14)
                    top += step

    def _choose(self, item: StatLine) -> None:
        self._item, self._error = item, ""

    def _enter(self, key: str, text: str) -> None:
        if cause := self._accept(f"{key}={text}"):
            self._typing.refuse(cause)
        else:
            self._in_force[key], self._error = text, ""
