"""The page of special rules on the house-rules screen."""

from dataclasses import replace

import pygame

from vtt.engine.position import Position
from vtt.engine.special.records import SpecialRule
from vtt.engine.terrain import KINDS
from vtt.session.house_rules.sets import comparable
from vtt.ui.house_rules.draft import RulesDraft
from vtt.ui.shell.navigation import Navigation
from vtt.ui.special_rules.rule_list import Card, RuleList
from vtt.ui.special_rules.setting import RuleSetting, bearers_in
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _
from vtt.wording.special_rules.names import name_of


class SpecialRulesPage(RuleList):
    """The special rules of a draft for that `position`."""

    def __init__(self, navigation: Navigation, over: Screen, draft: RulesDraft, position: Position) -> None:
        super().__init__(navigation, over)
        self._draft, self._position = draft, position

    @property
    def state(self) -> object:
        return self._draft.house

    def rules(self) -> list[SpecialRule]:
        return list(self._draft.house.special)

    def setting(self) -> RuleSetting:
        house, view = self._draft.house, replace(self._position, special_rules=tuple(self.rules()))
        kinds = {name: kind for rule in view.special_rules for name, kind in rule.kinds.items()}
        kinds = {**house.kinds, **KINDS, **kinds}
        return RuleSetting(view, bearers_in(view, kinds), list(house.special_by_id), kinds)

    def keep(self, rule: SpecialRule) -> None:
        """Puts the rule in the draft. Unless it is as the files have it, it is now a house rule."""
        house = self._draft.house
        before = house.special_by_id.get(rule.id)
        known = filter(None, (before, self._draft.standard.special_by_id.get(rule.id)))
        self._draft.change_to(
            house.with_special(next((r for r in known if comparable(r) == comparable(rule)), rule))
        )

    def remove(self, rule: SpecialRule) -> None:
        def confirm() -> None:
            self._navigation.dismiss()
            self._draft.change_to(self._draft.house.without_special(rule.id))

        buttons = [
            Button("cancel", _("Cancel"), self._navigation.dismiss, pygame.K_ESCAPE, style="brass"),
            Button("confirm", _("Remove"), confirm, icon="bin"),
        ]
        title = _("Remove “{name}”?", name=name_of(rule))
        self._navigation.ask(
            Notice(title, _("It is taken from everything that has it. No army’s file is changed."), buttons)
        )

    def origin(self, rule: SpecialRule) -> str:
        sources = {
            "army": _("From an army"),
            "scenario": _("From the scenario"),
            "terrain": _("From terrain"),
        }
        return sources.get(rule.source, "")

    def is_changed(self, card: Card) -> bool:
        """Whether a rule is not one of the scenario's or an army's own."""
        return card.rule.source == "variant"
