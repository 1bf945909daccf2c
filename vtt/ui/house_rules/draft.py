"""The rules being edited, and what the last change had to say."""

import re
from collections.abc import Callable
from typing import Any

from vtt.session.house_rules.checks import ImpossibleRules
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.language import _
from vtt.wording.numbers import decimal
from vtt.wording.rulebook.settings import Setting, SettingField

_NUMBER = re.compile(r'([+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+))\s*(%|cm|in|")?')
_UNITS = {"cm": "cm", '"': '"', "in": '"', "%": "%"}


class RulesDraft:
    """The house rules being edited, with the `trouble` or the `news` that the last change gave.

    `judge` raises `ImpossibleRules` for rules that the position cannot take.
    """

    def __init__(self, house: HouseRules, judge: Callable[[HouseRules], object]) -> None:
        self.house, self._judge = house, judge
        self.standard = house.standard_here()
        self.trouble = self.news = ""

    @property
    def changes(self) -> list[dict[str, Any]]:
        """How the rules differ from the standard ones."""
        return self.house.changes_from(self.standard)

    def change_to(self, house: HouseRules) -> None:
        """Takes these rules, or says in `trouble` why it cannot."""
        try:
            # Rules that came with a contradiction can still be edited, a step at a time.
            if (clash := house.contradiction) and not self.house.contradiction:
                raise ImpossibleRules(clash)
            self._judge(house)
        except ImpossibleRules as cause:
            self.refuse(_("Not changed. {cause}", cause=cause))
        else:
            self.house, self.trouble, self.news = house, "", ""

    def refuse(self, trouble: str) -> None:
        self.trouble, self.news = trouble, ""

    def set_value(self, dial: SettingField, value: object) -> None:
        self.change_to(self.house.with_value(dial, value))

    def reset(self, setting: Setting) -> None:
        house = self.house
        for dial in setting.fields:
            house = house.with_value(dial, dial.default)
        self.change_to(house)

    def stepped(self, dial: SettingField, direction: int) -> float | None:
        """The value one step up or down, or None at the end of its range."""
        value = dial.of(self.house.rules)
        number = round(value + direction * _step(dial), 6)
        number = dial.form(min(max(number, dial.least), dial.most))
        return number if number != value and dial.allows(number) else None

    def text_of(self, dial: SettingField) -> str:
        """The value as it is typed."""
        return decimal(dial.of(self.house.rules) * _scale(dial), "0.######")

    def enter(self, dial: SettingField, text: str) -> None:
        """Sets a value from typed text, or says in `trouble` why it cannot.

        It may have a decimal point or a comma, whatever the language, and may end in its own unit.
        """
        match = _NUMBER.fullmatch(text.strip().lower().replace("−", "-"))
        if match and (not match[2] or dial.shown(0).endswith(_UNITS[match[2]])):
            number = round(float(match[1].replace(",", ".")) / _scale(dial), 8)
            if dial.allows(number):
                self.set_value(dial, dial.form(number))
                return
        self.refuse(
            _("{setting} cannot be “{text}”.", setting=dial.label, text=text) + " " + range_text(dial)
        )


def range_text(dial: SettingField) -> str:
    """A sentence on which numbers may be typed."""
    ends = {"least": dial.shown(dial.least), "most": dial.shown(dial.most)}
    if dial.above:
        return _("Type a number above {least}, up to {most}.", **ends)
    if dial.form is int:
        return _("Type a whole number from {least} to {most}.", **ends)
    return _("Type a number from {least} to {most}.", **ends)


def _scale(dial: SettingField) -> int:
    return 100 if dial.unit == "share" else 1


def _step(dial: SettingField) -> float:
    if dial.form is int or dial.unit == "percent" or dial.default > 5:
        return 1
    if dial.most < 1:
        return 0.001
    return 0.05 if dial.unit == "share" or 0 < dial.least < 0.1 else 0.5
