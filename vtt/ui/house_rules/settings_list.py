"""The rows of the house-rules screen: one for each setting, with a table where it has several values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL, PINNED, SECONDARY, TEXT, mixed
from vtt.ui.house_rules.draft import RulesDraft, range_text
from vtt.ui.rulebook import marks
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_choice
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.ui.widgets.number_fields import Stepper, ValueFields
from vtt.ui.widgets.search import SearchBox
from vtt.wording.language import _, localised
from vtt.wording.rulebook.settings import Setting, SettingField, settings_of, word
from vtt.wording.rulebook.source import source
from vtt.wording.terms import capitalised

_ROW, _TABLE_ROW, _CONTROL, _CELL, _RESET = 62, 40, 290, 160, 58


def draw_row_frame(gui: Gui, row: Rect, name: str, reset: Action | None) -> None:
    """Draws a row's plate. A changed row, which has a `reset`, gets a coloured rim and a reset button."""
    gui.plate(row, PANEL, mixed(PANEL, PINNED, 0.7) if reset else mixed(PANEL, LINE, 0.6))
    if reset:
        middle = row.top + min(row.h, gui.px(_ROW - 6)) // 2
        place = Rect(0, 0, gui.px(36), gui.px(32)).move_to(midright=(row.right - gui.px(10), middle))
        draw_button(
            gui, place, Button(f"reset-{name}", "", reset, icon="undo", tip=Tip(_("Back to the default")))
        )


def draw_empty_note(gui: Gui, room: Rect, search: SearchBox) -> None:
    """Says why the list is empty."""
    words = (
        _("Nothing matches “{words}”.", words=search.text)
        if search.text
        else _("Every setting has its default.")
    )
    gui.text(words, (room.left, room.top + gui.px(24)), 15, SECONDARY)


def draw_rule_link(gui: Gui, rect: Rect, name: str, rule: str, read: Callable[[str], object]) -> None:
    """Draws a rule's id as a button that opens it in the rulebook."""
    tip = Tip(_("Read this rule in the rulebook."))
    draw_button(gui, rect, Button(f"read-{name}", rule, partial(read, rule), style="chosen", tip=tip), 13)


@dataclass(frozen=True)
class SettingsList:
    """The Settings tab. `read` opens a rule in the rulebook."""

    draft: RulesDraft
    typing: ValueFields
    search: SearchBox
    read: Callable[[str], object]

    def draw(self, gui: Gui, room: Rect, changed_only: bool, now: float) -> None:
        house = self.draft.house
        listed = [s for s in settings_of(house.ruleset) if s.differs(house.rules) or not changed_only]
        listed = list(filter(self._matches_search, listed))
        # The game's own come first: the table's are seldom what a player came for.
        listed.sort(key=lambda setting: setting.clause.rule.startswith("T"))
        heights = [gui.px(_ROW + (_TABLE_ROW * len(s.rows) + 22) * (len(s.fields) > 1)) for s in listed]
        if not listed:
            draw_empty_note(gui, room, self.search)
        with gui.scrolling("settings", room, sum(heights)) as top:
            for setting, height in zip(listed, heights, strict=True):
                row = Rect(room.left, top, room.w, height - gui.px(6))
                if row.colliderect(room):
                    self._draw_row(gui, row, setting, now)
                top += height

    def _matches_search(self, setting: Setting) -> bool:
        rule = setting.clause.rule
        subject = localised(source(setting.ruleset)["rules"][rule]["subject"])
        return self.search.finds(rule, subject, setting.label, setting.meaning)

    def _draw_row(self, gui: Gui, row: Rect, setting: Setting, now: float) -> None:
        changed, y = setting.differs(self.draft.house.rules), row.top + gui.px(28)
        draw_row_frame(gui, row, setting.name, partial(self.draft.reset, setting) if changed else None)
        link = Rect(0, 0, gui.px(48), gui.px(30)).move_to(midleft=(row.left + gui.px(12), y))
        draw_rule_link(gui, link, setting.name, setting.clause.rule, self.read)
        marks.draw_mark(gui, link.right + gui.px(8), y, setting.clause.mark)
        control = Rect(0, 0, gui.px(_CONTROL), gui.px(34)).move_to(midright=(row.right - gui.px(_RESET), y))
        x, first = link.right + gui.px(marks.WIDTH + 22), setting.fields[0]
        if not first.choices:
            control = control.move_to(width=gui.px(_CELL + 10), right=control.right)
        width = control.left - x - gui.px(12)
        label = gui.text(setting.label, (x, y - gui.px(10)), 15, PINNED if changed else TEXT, bold=True)
        gui.text(setting.meaning, (x, y + gui.px(11)), 13, SECONDARY, width=width)
        if len(setting.fields) > 1:
            self._draw_table(gui, Rect(x, y + gui.px(26), control.right - x, 0), setting, now)
            return
        default = _("(default: {value})", value=first.worded(first.default))
        gui.text(default, (label.right + gui.px(8), label.centery), 13, SECONDARY, width=width - label.w)
        self._draw_control(gui, control, first, now)

    def _draw_control(self, gui: Gui, rect: Rect, dial: SettingField, now: float) -> None:
        if dial.choices or dial.form is bool:
            values = dial.choices or (False, True)
            options = {value: capitalised(dial.shown(value)) for value in values}
            current = dial.of(self.draft.house.rules)
            draw_choice(gui, rect, f"set-{dial.id}", options, current, partial(self.draft.set_value, dial))
        else:
            self.typing.draw_stepper(gui, rect, self._stepper(dial), now)

    def _stepper(self, dial: SettingField) -> Stepper:
        draft, value = self.draft, dial.of(self.draft.house.rules)
        numbers = (draft.stepped(dial, way) for way in (-1, 1))
        less, more = (
            None if number is None else partial(draft.set_value, dial, number) for number in numbers
        )

        def enter(text: str) -> None:
            draft.enter(dial, text)
            if draft.trouble:
                self.typing.refuse(draft.trouble)

        ink = TEXT if value == dial.default else PINNED
        return Stepper(
            dial.id, draft.text_of(dial), enter, less, more, dial.worded(value), ink, Tip(range_text(dial))
        )

    def _draw_table(self, gui: Gui, room: Rect, setting: Setting, now: float) -> None:
        for number, (head, dials) in enumerate(setting.rows.items()):
            width = gui.px((_CELL + 18) * len(dials) - 8)
            line = Rect(room.right - width, room.top + gui.px(20 + number * _TABLE_ROW), width, gui.px(34))
            heads = "".join(capitalised(word(setting.ruleset, key)) for key in head)
            name = gui.text(heads, (room.left, line.centery), 14, bold=True)
            default = _("(default: {value})", value=" / ".join(dial.worded(dial.default) for dial in dials))
            left = name.right + gui.px(8) * bool(head)
            gui.text(default, (left, line.centery), 13, SECONDARY, width=line.left - left - gui.px(6))
            for cell, dial in zip(columns(gui, line, [1] * len(dials)), dials, strict=True):
                if number == 0:
                    title = word(setting.ruleset, dial.keys[-1]).upper()
                    gui.text(
                        title,
                        (cell.centerx, cell.top - gui.px(12)),
                        12,
                        SECONDARY,
                        bold=True,
                        anchor="center",
                    )
                self._draw_control(gui, cell, dial, now)
