"""The two sets of rules of a study, each as the changes that the command would be given."""

from contextlib import suppress
from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, LINE, PANEL, PINNED, SECONDARY, TEXT
from vtt.files.text.problems import BadInput
from vtt.playtest.changes import Scenario, house_changes, is_stat
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.house_rules.editor import BeforeGame
from vtt.ui.house_rules.variant_list import entries
from vtt.ui.lab.values import ValueDialog
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _

_MOST_NAMED = 3


class Changes:
    """Those of the baseline; or those of the variant, which lie on the baseline's, `beneath`."""

    def __init__(
        self, navigation: Navigation, scenario: Scenario, dropdown: Dropdown, beneath: "Changes | None" = None
    ) -> None:
        self._navigation, self._scenario, self._dropdown, self._beneath = (
            navigation,
            scenario,
            dropdown,
            beneath,
        )
        self._name = "variant" if beneath else "baseline"
        self.given: list[str] = []
        self._trouble = ""
        self._lines: dict[str, str] = {}
        self._described: object = None
        self._shelve()

    @property
    def _before(self) -> list[str]:
        return self._beneath.given if self._beneath else []

    def draw(self, gui: Gui, card: Rect) -> None:
        gui.plate(card, PANEL, BRASS if self.given else LINE, corner=10)
        room, step = card.inflate(-gui.px(32), -gui.px(28)), gui.px(44)
        title = _("Compare with") if self._beneath else _("Baseline")
        gui.text(title, (room.left, room.top + gui.px(12)), 19, bold=True, width=room.w)
        row = Rect(room.left, room.top + gui.px(36), room.w, step - gui.px(6))
        draw_button(
            gui, row, Button(f"{self._name}-rules", _("Change house rules…"), self._edit, icon="sliders"), 14
        )
        values = Button(
            f"{self._name}-values",
            _("Change a weapon or a profile…"),
            self._ask if self._scenario.items else None,
            icon="shoot",
        )
        draw_button(gui, row.move(0, step), values, 14)
        self._dropdown.draw(
            gui, row.move(0, 2 * step), f"{self._name}-saved", _("Take a saved variant"), self._saved
        )
        top = row.top + 3 * step + gui.px(8)
        self._draw_lines(gui, Rect(room.left, top, room.w, room.bottom - top))

    def _draw_lines(self, gui: Gui, room: Rect) -> None:
        lines, cross = self._describe(), gui.px(30)
        if self._trouble:
            top = gui.paragraph(self._trouble, room.topleft, room.w, 13, PINNED)
            room = room.move(0, top - room.top + gui.px(6)).clip(room)
        if not lines:
            words = _("The scenario as it is written.")
            if self._beneath:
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
        """A new baseline may leave a change with nothing to do, or make it impossible."""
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

    def _take(self, given: list[str]) -> str:
        """Returns why it cannot."""
        try:
            self._scenario.changed(self._before, given)
        except BadInput as error:
            return error.problems[0].cause
        self.given = given
        return ""

    def _remove(self, change: str) -> None:
        self._trouble = self._take([other for other in self.given if other != change])

    def _take_value(self, change: str) -> str:
        key = change.partition("=")[0]
        others = [other for other in self.given if other.partition("=")[0] != key]
        trouble = self._take([*others, change])
        return trouble or ("" if self._scenario.differences(self._before, [change]) else self._take(others))

    def _take_house(self, house: HouseRules) -> None:
        changes = house_changes(self._scenario.changed(self._before), house)
        self._trouble = self._take([*changes, *filter(is_stat, self.given)])
        if not (changes or self._trouble):
            self._trouble = _("These are the rules already in force.")

    def _take_saved(self, house: HouseRules) -> None:
        """A variant replaces every house rule, so the changes that it pushes out are named."""
        earlier = self._describe()
        self._take_house(house)
        if dropped := [line for change, line in earlier.items() if change not in self.given]:
            named = " · ".join(dropped[:_MOST_NAMED]) + (" …" if len(dropped) > _MOST_NAMED else "")
            self._trouble = _("The variant replaced these changes: {changes}", changes=named)

    def _shelve(self) -> None:
        self._saved = [
            Button(
                f"variant-{entry.id}",
                entry.name,
                partial(self._take_saved, entry.house) if entry.house else None,
                tip=Tip(entry.note) if entry.note else None,
            )
            for entry in entries(HouseRules.of(self._scenario.position), "")[1:]
        ]

    def _ask(self) -> None:
        held = [*self._before, *self.given]
        self._navigation.ask(ValueDialog(self._scenario, held, self._take_value, self._navigation.dismiss))

    def _edit(self) -> None:
        way_back = self._navigation.way_back()

        def back() -> None:
            # A variant may have been saved meanwhile.
            self._shelve()
            way_back()

        start = self._scenario.changed(self._before)
        name = _("Baseline") if self._beneath else _("As in the scenario")
        editor = BeforeGame(
            self._navigation, start, back, name, lambda house, _picked: self._take_house(house)
        )
        with suppress(BadInput):
            editor.start_from(HouseRules.of(self._scenario.changed(self._before, self.given)))
        self._navigation.show(editor)
