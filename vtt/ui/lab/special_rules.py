"""Leaving a special rule out of a study, or changing its numbers."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import DISABLED, PINNED, SECONDARY, TEXT
from vtt.engine.position import Position
from vtt.engine.special.records import SpecialRule
from vtt.files.text.problems import BadInput
from vtt.playtest.changes import value_of, value_text
from vtt.playtest.special_changes import PREFIX, RuleNumber, numbers_of, part_name, with_special_changes
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.lab.values import stepped
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_buttons, draw_heading, draw_switch
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.number_fields import Stepper, ValueFields
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _
from vtt.wording.special_rules.names import name_of
from vtt.wording.special_rules.sentences import action_text, effect_text

_ROW, _NUMBER, _HEADING = 36, 41, 28


class SpecialRulesDialog(Screen):
    """The dialog that ticks special rules in or out, and changes their numbers.

    It lists those of `position`, and the `earlier` ones that they are compared with. `accept` takes the house
    rules after each change, and returns why it cannot, if so.
    """

    def __init__(
        self,
        position: Position,
        earlier: Sequence[SpecialRule],
        accept: Callable[[HouseRules], str],
        close: Action,
    ) -> None:
        self._position, self._accept, self._close = position, accept, close
        self._house = HouseRules.of(position)
        self._rules = {rule.id: rule for rule in (*earlier, *position.special_rules)}
        # What each number is compared with.
        self._were = {
            (rule.id, number.keys): number.value
            for rule in (*position.special_rules, *earlier)
            for number in numbers_of(rule)
        }
        self._typing = ValueFields(partial(setattr, self, "_error"))
        self._choose(next(iter(self._rules)))

    @property
    def typing(self) -> bool:
        return self._typing.name is not None

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return self._typing.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        room = open_dialog(gui, _("Change a special rule"), 900, 560)
        left, right = columns(gui, room.move_to(h=room.h - gui.px(62)), [1, 1.9], 36)
        self._draw_list(gui, left)
        rule, step = self._rules[self._chosen], gui.px(_ROW)
        gui.text(name_of(rule), (right.left, right.top + gui.px(12)), 18, bold=True, width=right.w)
        row = Rect(right.left, right.top + gui.px(30), right.w, step)
        draw_switch(gui, row, "in-force", _("Play with this rule"), self._in_force(rule.id), self._toggle)
        self._draw_parts(gui, Rect(right.left, row.bottom, right.w, right.bottom - row.bottom), rule, now)
        foot = foot_of(gui, room)
        words = self._error or _(
            "To write a rule, or change more than its numbers, use “Change house rules…”."
        )
        gui.paragraph(words, foot.topleft, foot.w - gui.px(190), 13, PINNED if self._error else SECONDARY)
        done = Button("done", _("Close"), self._close, pygame.K_ESCAPE, style="brass")
        draw_buttons(gui, foot.move_to(w=gui.px(170), right=foot.right), [done])
        self.busy = self.typing

    def _draw_list(self, gui: Gui, room: Rect) -> None:
        step = gui.px(_ROW)
        with gui.scrolling("special-rules", room, step * len(self._rules)) as top:
            for index, rule in enumerate(self._rules.values()):
                button = Button(
                    f"rule-{rule.id}",
                    name_of(rule),
                    partial(self._choose, rule.id),
                    icon="check" if self._in_force(rule.id) else "cross",
                    style="chosen" if rule.id == self._chosen else "plain",
                )
                draw_button(gui, Rect(room.left, top + index * step, room.w, step - gui.px(4)), button, 14)

    def _draw_parts(self, gui: Gui, room: Rect, rule: SpecialRule, now: float) -> None:
        """Draws the action and each effect in words, with its numbers under it."""
        position, in_force = self._position, self._in_force(rule.id)
        parts: dict[tuple[str, ...], str] = (
            {("action",): action_text(position, rule)} if rule.action is not None else {}
        )
        parts |= {
            ("effects", str(n)): effect_text(position, rule, each) for n, each in enumerate(rule.effects, 1)
        }
        grouped = groupby(
            numbers_of(rule) if in_force else (), lambda each: each.keys[: 1 + (each.keys[0] == "effects")]
        )
        numbers = {part: list(own) for part, own in grouped}
        heights = {
            part: gui.px(_HEADING + 10 + _NUMBER * len(numbers.get(part, ())))
            + gui.height_of(words, 14, room.w)
            for part, words in parts.items()
        }
        with gui.scrolling("rule-parts", room, sum(heights.values()), showing=rule.id) as top:
            for part, words in parts.items():
                draw_heading(gui, part_name(part), (room.left, top + gui.px(_HEADING) / 2))
                at = (room.left, top + gui.px(_HEADING))
                bottom = gui.paragraph(words, at, room.w, 14, TEXT if in_force else DISABLED) + gui.px(6)
                for index, number in enumerate(numbers.get(part, ())):
                    self._draw_number(
                        gui,
                        Rect(room.left, bottom + index * gui.px(_NUMBER), room.w, gui.px(_ROW)),
                        number,
                        now,
                    )
                top += heights[part]

    def _draw_number(self, gui: Gui, row: Rect, number: RuleNumber, now: float) -> None:
        label, note, control = columns(gui, row, [2.2, 0.8, 1.4])
        text, was = value_text(number.value), self._were.get((self._chosen, number.keys), number.value)
        gui.text(number.label(self._position), label.midleft, 14, SECONDARY, width=label.w)
        if was != number.value:
            gui.text(_("was {value}", value=value_text(was)), note.midleft, 13, PINNED, width=note.w)
        key = ".".join(number.keys)
        enter = partial(self._enter, f"{self._chosen}.{key}")
        less, more = (partial(self._step, key, text, way) if stepped(text, way) else None for way in (-1, 1))
        self._typing.draw_stepper(gui, control, Stepper(key, text, enter, less, more), now)

    def _in_force(self, name: str) -> bool:
        return any(rule.id == name for rule in self._house.special)

    def _choose(self, name: str) -> None:
        self._chosen, self._error = name, ""

    def _toggle(self) -> None:
        self._enter(self._chosen, "off" if self._in_force(self._chosen) else "on")

    def _step(self, key: str, text: str, direction: int) -> None:
        """Takes a number one step. It skips a 0 that the rule may not have, as between −1 and 1."""
        near = stepped(text, direction) or text
        self._enter(f"{self._chosen}.{key}", near)
        if self._error and near == "0":
            self._enter(f"{self._chosen}.{key}", str(direction))

    def _enter(self, key: str, text: str) -> None:
        try:
            house = with_special_changes(
                self._position, self._house, self._rules, [(PREFIX + key, value_of(text))]
            )
            cause = self._accept(house)
        except BadInput as error:
            cause = error.problems[0].cause
        if cause:
            self._typing.refuse(cause)
        else:
            self._house, self._error = house, ""
            self._rules |= {rule.id: rule for rule in house.special}
