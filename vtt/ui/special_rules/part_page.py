"""The page of one effect, as when, if, who and then; or of the action, as its cost, limits and aim."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from vtt.catalogue import ruleset_of
from vtt.drawing.canvas.palette import BRASS, LINE, PANEL, SECONDARY, TEXT
from vtt.engine.special.consequences import die_of
from vtt.engine.special.occasions import recipient_of
from vtt.engine.special.records import SUBJECTS, Effect
from vtt.engine.special.vocabulary import Value
from vtt.ui.editor.rows import RowLayout
from vtt.ui.special_rules.draft import ACTION, Path, RuleDraft
from vtt.ui.special_rules.fitting import Section, section_of
from vtt.ui.special_rules.questions import Questions, part_of
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_choice
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.ui.widgets.menu import draw_menu_button
from vtt.ui.widgets.number_fields import ValueFields
from vtt.wording.language import N_, _
from vtt.wording.numbers import decimal, with_unit
from vtt.wording.rulebook.settings import fields_of
from vtt.wording.special_rules.names import keyword_name

_TITLES: Mapping[Section, str] = {
    "when": N_("When"), "if": N_("If"), "who": N_("Who"), "then": N_("Then"),
    "cost": N_("Cost"), "limit": N_("Limit"), "aim": N_("Aimed at"),
}  # fmt: skip
_WHEN_EMPTY: Mapping[Section, str] = {
    "if": N_("No condition."),
    "who": N_("Whoever has the rule."),
    "then": N_("Nothing yet."),
    "cost": N_("It is free."),
    "limit": N_("As often as it is paid for."),
    "aim": N_("Nothing: it is for the unit that takes it."),
}
# What the button of a section that is still empty says, if not "Add".
_ADDS: Mapping[Section, str] = {"when": N_("Limit it"), "who": N_("Someone else")}
_SPANS = {"exactly": N_("Exactly"), "least": N_("At least"), "most": N_("At most"), "between": N_("Between")}
_GUTTER, _PAD, _ROW, _INDENT, _CONTROL = 112, 12, 34, 20, 0.54
_LARGEST_IN_A_SPAN = 999


def id_of(path: Path) -> str:
    """The id of the control at a path, which is unique on its page."""
    return "-".join(map(str, part_of(path)[1]))


class PartPage:
    """Draws the sections of an effect or of the action in a column. `top` is where the next row goes.

    A section is measured as it is drawn, so `heights` are those of the frame before.
    """

    def __init__(
        self, gui: Gui, room: Rect, draft: RuleDraft, questions: Questions, typing: ValueFields,
        heights: dict[Section, int], now: float,
    ) -> None:  # fmt: skip
        self.gui, self.top, self._room, self._heights = gui, room.top, room, heights
        self._draft, self._questions, self._typing, self._now = draft, questions, typing, now
        self._fitting, self._position = draft.fitting, draft.setting.position
        self._left, self._right = room.left + gui.px(_GUTTER), room.right - gui.px(_PAD)
        self._controls = self._right - round((self._right - self._left) * _CONTROL)

    def draw(self, part: Path) -> None:
        gui, action = self.gui, part == ACTION
        sections: tuple[Section, ...] = (
            ("cost", "limit", "aim", "if") if action else ("when", "if", "who", "then")
        )
        for section in sections:
            card = Rect(self._room.left, self.top, self._room.w, self._heights.get(section, 0))
            gui.plate(card, PANEL, LINE, corner=9)
            self.top += gui.px(_PAD)
            middle = (card.left + gui.px(16), self.top + gui.px(_ROW / 2))
            gui.text(_(_TITLES[section]), middle, 17, BRASS, bold=True, width=gui.px(_GUTTER - 22))
            self._draw_section(part, section)
            self._heights[section] = self.top + gui.px(_PAD - 6) - card.top
            self.top += gui.px(_PAD + 4)

    def _draw_section(self, part: Path, section: Section) -> None:
        gui, action, held = self.gui, part == ACTION, self._draft.at(part)
        vocabulary, offers = self._fitting.vocabulary, self._fitting.offers(held, section, action=action)
        values = vocabulary.action_keys if action else {**vocabulary.effect_keys, **vocabulary.keys_for(held)}
        keys = [
            key for key in values if key in held and key != "on" and section_of(key, action=action) == section
        ]
        keys.sort(key=lambda key: key not in SUBJECTS)
        adds = self._adds(part, section, offers)
        if section == "when":
            row = self._row()
            words = self._questions.choice_text("on", held["on"]) if "on" in held else _("Always")
            place = row.move_to(w=self._draw_adds(row, adds) - row.left)
            draw_menu_button(gui, place, "on", words, self._at(place, self._questions.occasion, part))
        for key in keys:
            needed = key == "for" and "intercept" in held
            self._draw_key((*part, key), values[key], None if needed else self._remover((*part, key)))
        if section != "when" and (adds or not keys):
            row = self._row()
            width = self._draw_adds(row, adds) - row.left
            gui.text("" if keys else self._usual(part, section), row.midleft, 14, SECONDARY, width=width)

    def _adds(self, part: Path, section: Section, offers: Mapping[str, Value]) -> list[Button]:
        """The buttons that add to a section. Each kind of condition has its own."""
        questions = self._questions
        if section == "if":
            asks = {
                key: partial(questions.value, (*part, key), value, partial(self._draft.put, (*part, key)))
                for key, value in offers.items()
            }
            return [
                Button(f"add-{key}", questions.label((*part, key)), ask, icon="plus")
                for key, ask in asks.items()
            ]
        urgent = section == "then" and self._fitting.outcomes(self._draft.at(part))
        click, begun = (
            partial(questions.add_to, part, section),
            {"to", "for", "uses"} & self._draft.at(part).keys(),
        )
        words = _ADDS[section] if section in _ADDS and section not in map(section_of, begun) else N_("Add")
        button = Button(f"add-{section}", _(words), click, icon="plus", style="brass" if urgent else "plain")
        return [button] if offers else []

    def _draw_adds(self, row: Rect, adds: list[Button]) -> int:
        """Draws buttons at the right of a row, and returns where the room before them ends."""
        right = row.right
        for button in reversed(adds):
            place = row.move_to(w=self.gui.width_of(button.label, 14, True) + self.gui.px(54), right=right)
            assert button.click
            draw_button(self.gui, place, replace(button, click=self._at(place, button.click)), 14)
            right = place.left - self.gui.px(6)
        return right

    def _usual(self, part: Path, section: Section) -> str:
        """What a section with no key means."""
        held, rule = self._draft.at(part), self._draft.now.rule
        if (
            section == "who"
            and "on" in held
            and recipient_of(self._fitting.vocabulary, rule, held) == "target"
        ):
            return _("Its target.")
        if section == "aim" and rule.aims_at:
            return self._questions.choice_text("target", rule.aims_at)
        if section == "then" and "on" not in held:
            return _("Change a roll or the like, or first choose an occasion above.")
        return _(_WHEN_EMPTY[section])

    def _draw_key(self, path: Path, value: Value, remove: Action | None, *, condition: bool = False) -> None:
        """Draws a key's row, and under it those of whatever it holds."""
        gui, questions, held, name = self.gui, self._questions, self._draft.at(path), id_of(path)
        row, side = self._row(), gui.px(_ROW)
        place = Rect(self._controls, row.top, row.right - side - gui.px(6) - self._controls, row.h)
        nested = value.kind in ("table", "condition", "conditions")
        # One of the game's own deeds may mean its opposite when it is false.
        bare = (
            held is True
            and value.kind == "switch"
            and not (condition or path[-1] in self._fitting.vocabulary.own_deeds)
        )
        label = _("This holds") if path[-1] == "if" else questions.label(path, condition=condition)
        if value.kind == "choice":
            # Long words take room from the label, which then wraps.
            needed = gui.width_of(questions.choice_text(str(path[-1]), held), 14, True) + gui.px(40)
            least = min(gui.width_of(label, 14), gui.px(110))
            left = max(
                min(place.left, place.right - needed),
                min(row.left + least + gui.px(12), place.left),
            )
            place = place.move_to(w=place.right - left, right=place.right)
        width = (place.right - side if nested or bare else place.left) - row.left - gui.px(8)
        lines = gui.lines(label, 13, width) if gui.width_of(label, 14, nested) > width else ()
        if len(lines) == 2:
            gui.paragraph(label, (row.left, row.centery - gui.height_of(label, 13, width) / 2), width, 13)
        else:
            gui.text(label, row.midleft, 14, TEXT, bold=nested, width=width)
        if remove:
            bin_ = Button(
                f"{name}-remove", "", remove, icon="cross", style="bare", tip=Tip(_("Take this out"))
            )
            draw_button(gui, row.move_to(w=side, right=row.right), bin_)
        if nested:
            self._draw_nested(path, value, place.move_to(w=side, right=place.right))
        elif not bare:
            self._draw_control(place, path, value, condition=condition)

    def _draw_nested(self, path: Path, value: Value, plus: Rect) -> None:
        questions, held = self._questions, self._draft.at(path)
        add: Action | None = partial(questions.add_condition, path)
        tip = _("Add a condition that must hold too")
        with self._indented():
            if value.kind == "condition":
                self._draw_condition(path)
            elif value.kind == "conditions":
                for index in range(len(held)):
                    if index:
                        joint = _("or") if path[-1] == "any" else _("and")
                        self.gui.text(joint, self._row(12).midleft, 12, BRASS, bold=True)
                    self._draw_condition((*path, index))
                add, tip = partial(questions.add_alternative, path), _("Add a condition")
            else:
                for key in (key for key in value.fields if key in held):
                    remove = None if key in value.required else self._remover((*path, key))
                    self._draw_key((*path, key), value.fields[key], remove)
                fields = self._fitting.fields(self._draft.at(part_of(path)[0]), str(path[-1]), value)
                left = {key: field for key, field in fields.items() if key not in held}
                add, tip = partial(questions.add_field, path, left) if left else None, _("Say more")
        if add:
            draw_button(
                self.gui,
                plus,
                Button(f"{id_of(path)}-add", "", self._at(plus, add), icon="plus", tip=Tip(tip)),
            )

    def _draw_condition(self, path: Path) -> None:
        for key in self._draft.at(path):
            value = self._fitting.vocabulary.conditions[key]
            self._draw_key((*path, key), value, self._remover((*path, key)), condition=True)

    def _draw_control(self, place: Rect, path: Path, value: Value, *, condition: bool) -> None:
        gui, questions, name, key = self.gui, self._questions, id_of(path), str(path[-1])
        held, put, part = (
            self._draft.at(path),
            partial(self._draft.put, path),
            self._draft.at(part_of(path)[0]),
        )
        dial = fields_of(ruleset_of(self._position).id).get(part.get("setting", ""))
        if value.kind == "switch" or (key == "set" and dial and dial.form is bool):
            form: Callable[[bool], object] = bool if value.kind == "switch" else int
            draw_choice(
                gui, place, name, {True: _("Yes"), False: _("No")}, bool(held), lambda on: put(form(on))
            )
        elif value.kind in ("choice", "name", "who"):
            ask = partial(questions.value, path, value, put, held, condition=condition)
            draw_menu_button(gui, place, name, self._words(key, value, held, part), self._at(place, ask))
        elif value.kind == "span":
            self._draw_span(place, path)
        elif value.kind == "amount":
            subject = self._fitting.vocabulary.characteristics.get(part.get("characteristic", ""))
            if key != "set" or (subject and subject.dice):
                place, dice = (place, place) if isinstance(held, str) else columns(gui, place, [3, 2], 6)
                words = held if isinstance(held, str) else _("Rolled")
                draw_menu_button(gui, dice, f"{name}-dice", words, self._at(dice, questions.dice, put, held))
            if not isinstance(held, str):
                self._draw_number(place, name, held, put, (value.least, value.most), whole=key != "set")
        else:
            unit = self._fitting.unit if value.kind == "length" else None
            step = 0.5 if key == "multiply" else 5 if unit == "cm" and key != "radius" else 1
            signed = key in ("modifier", "add", "points") and held > 0
            shown = with_unit(unit, decimal(held, "0.##")) if unit else f"+{decimal(held, '0.##')}" * signed
            limits = value.least, value.most
            self._draw_number(
                place,
                name,
                held,
                put,
                limits,
                step,
                whole=value.kind == "whole",
                unit=unit or "",
                shown=shown,
            )

    def _words(self, key: str, value: Value, held: Any, part: Effect) -> str:
        """What the button of a choice or a name says."""
        if value.kind == "choice":
            return self._questions.choice_text(key, held, part)
        if isinstance(held, bool):
            return _("All of them") if held else _("No")
        if value.names in ("token", "counter", "keyword"):
            return keyword_name(held) if value.names == "keyword" else str(held)
        ((_heading, names),) = self._draft.setting.names(value.names, self._draft.now.rule)
        return names.get(held, str(held))

    def _draw_span(self, place: Rect, path: Path) -> None:
        gui, held, put, name = self.gui, self._draft.at(path), partial(self._draft.put, path), id_of(path)
        part, vocabulary = self._draft.at(part_of(path)[0]), self._fitting.vocabulary
        limits, modes = (0, _LARGEST_IN_A_SPAN), dict(_SPANS)
        if path[-1] == "die":
            # A plain number is a score to reach here.
            held, limits = die_of(self._position, part), (1, vocabulary.die.sides)
            del modes["exactly"]
        elif path[-1] == "natural":
            limits = (1, vocabulary.rolls[part["roll"]].die.sides)
        ends = dict(held) if isinstance(held, Mapping) else {"exactly": held}
        mode, number = "between" if len(ends) > 1 else next(iter(ends)), min(ends.values())

        def choose(mode: str) -> None:
            both = {"least": number, "most": number}
            put(number if mode == "exactly" else both if mode == "between" else {mode: number})

        def set_end(end: str, number: float) -> None:
            put(number if end == "exactly" else {**ends, end: number})

        first, second = columns(gui, place, [1, 1], 6)
        options = {mode: _(words) for mode, words in modes.items()}
        draw_menu_button(
            gui, first, name, options[mode], self._at(first, self._questions.pick, options, mode, choose)
        )
        places = [second] if len(ends) == 1 else [second, second.move_to(top=self._row().top)]
        for cell, end in zip(places, sorted(ends), strict=True):
            self._draw_number(cell, f"{name}-{end}", ends[end], partial(set_end, end), limits, whole=True)

    def _draw_number(
        self, place: Rect, name: str, held: float, put: Callable[[float], object],
        limits: tuple[float, float], step: float = 1, **options: Any,
    ) -> None:  # fmt: skip
        layout = RowLayout(self.gui, place, self._typing, Dropdown(), self._now)
        layout.number(name, "", held, put, limits, step, **options)

    def _remover(self, path: Path) -> Action:
        return partial(self._draft.remove, path)

    def _at(self, anchor: Rect, ask: Callable[..., object], *values: Any) -> Action:
        """An action that asks a question, whose menus open at `anchor`."""

        def click() -> None:
            self._questions.anchor = anchor
            ask(*values)

        return click

    def _row(self, height: float = _ROW) -> Rect:
        row = Rect(self._left, self.top, self._right - self._left, self.gui.px(height))
        self.top = row.bottom + self.gui.px(6)
        return row

    @contextmanager
    def _indented(self) -> Iterator[None]:
        """Indents the rows of the block, with a line down their side."""
        gui, left, top = self.gui, self._left, self.top
        self._left += gui.px(_INDENT)
        yield
        self._left = left
        gui.surface.fill(LINE, Rect(left + gui.px(4), top, gui.px(2), self.top - top - gui.px(6)))
