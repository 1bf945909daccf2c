"""The two sets of rules of a study, each as the changes that the command would be given."""

from contextlib import suppress
from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, LINE, PANEL, PINNED, SECONDARY, TEXT
from vtt.files.text.problems import BadInput
from vtt.playtest.changes import LabScenario, house_changes, is_stat
from vtt.playtest.special_changes import PREFIX
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.house_rules.editor import ScenarioRulesEditor
from vtt.ui.house_rules.variant_list import variant_entries
from vtt.ui.lab.special_rules import SpecialRulesDialog
from vtt.ui.lab.values import ValueDialog
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _

_MOST_NAMED = 3


class ChangesCard:
    """The card that lists and edits the changes of the baseline, or of the variant.

    `given` holds them as the command would take them. The variant's apply on top of those of `baseline_card`.
    """

    def __init__(
        self,
        navigation: Navigation,
        scenario: LabScenario,
        dropdown: Dropdown,
        baseline_card: "ChangesCard | None" = None,
    ) -> None:
        self._navigation = navigation
        self._scenario = scenario
        self._dropdown = dropdown
        self._baseline_card = baseline_card
        self._name = "variant" if baseline_card else "baseline"
        self.given: list[str] = []
        self._error = ""
        self._lines: dict[str, str] = {}
        self._described: object = None
        self._list_variants()

    @property
    def _before(self) -> list[str]:
        """The changes that these apply on top of."""
        return self._baseline_card.given if self._baseline_card else []

    @property
    def _has_special_rules(self) -> bool:
        """Whether the scenario has any, or a change of this card or of the baseline names one."""
        changes = (*self._before, *self.given)
        return bool(self._scenario.position.special_rules) or any(each.startswith(PREFIX) for each in changes)

    def draw(self, gui: Gui, card: Rect) -> None:
        gui.plate(card, PANEL, BRASS if self.given else LINE, corner=10)
        room, step = card.inflate(-gui.px(32), -gui.px(28)), gui.px(44)
        title = _("Compare with") if self._baseline_card else _("Baseline")
        gui.text(title, (room.left, room.top + gui.px(12)), 19, bold=True, width=room.w)
        row = Rect(room.left, room.top + gui.px(36), room.w, step - gui.px(6))
        draw_button(
            gui,
            row,
            Button(f"{self._name}-rules", _("Change house rules…"), self._open_rules_editor, icon="sliders"),
            14,
        )
        values = Button(
            f"{self._name}-values",
            _("Change a weapon or a profile…"),
            self._open_stat_dialog if self._scenario.items else None,
            icon="shoot",
        )
        draw_button(gui, row.move(0, step), values, 14)
        special = Button(
            f"{self._name}-special",
            _("Change a special rule…"),
            self._open_special_dialog if self._has_special_rules else None,
            icon="book",
            tip=Tip(_("Leave a rule out, or change its numbers. To write one, use “Change house rules…”.")),
        )
        draw_button(gui, row.move(0, 2 * step), special, 14)
        self._dropdown.draw(
            gui, row.move(0, 3 * step), f"{self._name}-saved", _("Take a saved variant"), self._saved
        )
        top = row.top + 4 * step + gui.px(8)
        self._draw_lines(gui, Rect(room.left, top, room.w, room.bottom - top))

    def _draw_lines(self, gui: Gui, room: Rect) -> None:
        lines, cross = self._describe(), gui.px(30)
        if self._error:
            top = gui.paragraph(self._error, room.topleft, room.w, 13, PINNED)
            room = room.move(0, top - room.top + gui.px(6)).clip(room)
        if not lines:
            words = _("The scenario as it is written.")
            if self._baseline_card:
                words = _(
                    "Nothing yet. Change something here, and each game is played twice on the same seed: "
                    "without the change, and with it."
                )
            gui.paragraph(words, room.topleft, room.w, 14, SECONDARY)
        width = room.w - cross - gui.px(8)
        heights = [max(gui.height_of(line, 14, width), cross) + gui.px(6) for line in lines.values()]
        with gui.scrolling(f"{self._name}-changes", room, sum(heights)) as top:
            for index, ((change, line), height) in enumerate(zip(lines.items(), heights, strict=True)):
                gui.paragraph(line, (room.left, top + gui.px(4)), width, 14, TEXT)
                remove = Button(
                    f"{self._name}-remove-{index}",
                    "",
                    partial(self._remove, change),
                    icon="cross",
                    tip=Tip(_("Leave this change out")),
                )
                draw_button(gui, Rect(room.right - cross, top, cross, cross), remove)
                top += height

    def _describe(self) -> dict[str, str]:
        """Each change in words, worked out again when either list changes.

        A new baseline may leave a change with nothing to do, or make it impossible.
        """
        if self._described != (wanted := [list(self._before), list(self.given)]):
            self._described = wanted
            self._lines = {change: self._line(change) for change in self.given}
        return self._lines

    def _line(self, change: str) -> str:
        try:
            lines = self._scenario.differences(self._before, [change])
        except BadInput:
            return change
        return lines[0] if lines else _("{change} (which changes nothing)", change=change)

    def _try_changes(self, given: list[str]) -> str:
        """Makes these the card's changes if the scenario allows them. Returns why not, or an empty string."""
        try:
            self._scenario.changed(self._before, given)
        except BadInput as error:
            return error.problems[0].cause
        self.given = given
        return ""

    def _remove(self, change: str) -> None:
        self._error = self._try_changes([other for other in self.given if other != change])

    def _change_stat(self, change: str) -> str:
        """Sets one value of a weapon or a profile. Returns why it cannot, or an empty string.

        A value that is set back to what it was leaves the list.
        """
        key = change.partition("=")[0]
        others = [other for other in self.given if other.partition("=")[0] != key]
        if error_text := self._try_changes([*others, change]):
            return error_text
        if not self._scenario.differences(self._before, [change]):
            return self._try_changes(others)
        return ""

    def _try_house_rules(self, house: HouseRules) -> str:
        """Replaces the changes of rules by those that lead to `house`. Returns why not, if it cannot."""
        changes = house_changes(self._scenario.changed(self._before), house)
        return self._try_changes([*changes, *filter(is_stat, self.given)])

    def _change_house_rules(self, house: HouseRules) -> None:
        self._error = self._try_house_rules(house)
        if not self._error and all(map(is_stat, self.given)):
            self._error = _("These are the rules already in force.")

    def _load_variant(self, house: HouseRules) -> None:
        """Takes a saved variant.

        It replaces every house rule, so the changes that it pushes out are named.
        """
        earlier = self._describe()
        self._change_house_rules(house)
        if dropped := [line for change, line in earlier.items() if change not in self.given]:
            named = " · ".join(dropped[:_MOST_NAMED]) + (" …" if len(dropped) > _MOST_NAMED else "")
            self._error = _("The variant replaced these changes: {changes}", changes=named)

    def _list_variants(self) -> None:
        """Makes a button for each saved variant."""
        self._saved = [
            Button(
                f"variant-{entry.id}",
                entry.name,
                partial(self._load_variant, entry.house) if entry.house else None,
                tip=Tip(entry.note) if entry.note else None,
            )
            for entry in variant_entries(HouseRules.of(self._scenario.position), "")[1:]
        ]

    def _open_stat_dialog(self) -> None:
        in_force = [*self._before, *self.given]
        self._navigation.ask(
            ValueDialog(self._scenario, in_force, self._change_stat, self._navigation.dismiss)
        )

    def _open_special_dialog(self) -> None:
        try:
            before, now = (
                self._scenario.changed(self._before),
                self._scenario.changed(self._before, self.given),
            )
        except BadInput as error:
            # A new baseline may have taken away a rule that one of these changes names.
            self._error = error.problems[0].cause
            return
        earlier = (*self._scenario.position.special_rules, *before.special_rules)
        self._error = ""
        self._navigation.ask(
            SpecialRulesDialog(now, earlier, self._try_house_rules, self._navigation.dismiss)
        )

    def _open_rules_editor(self) -> None:
        way_back = self._navigation.way_back()

        def back() -> None:
            # A variant may have been saved meanwhile.
            self._list_variants()
            way_back()

        start = self._scenario.changed(self._before)
        name = _("Baseline") if self._baseline_card else _("As in the scenario")
        editor = ScenarioRulesEditor(
            self._navigation, start, back, name, lambda house, _picked: self._change_house_rules(house)
        )
        with suppress(BadInput):
            editor.start_from(HouseRules.of(self._scenario.changed(self._before, self.given)))
        self._navigation.show(editor)
