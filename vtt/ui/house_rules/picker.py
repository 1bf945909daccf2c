"""Choosing the rules of a new game."""

from dataclasses import replace
from functools import partial

from vtt.drawing.canvas.palette import PINNED
from vtt.engine.position import Position
from vtt.session.house_rules.amending import amended, changes_in_play
from vtt.session.house_rules.checks import ImpossibleRules
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.house_rules.editor import ScenarioRulesEditor, count_of_changes
from vtt.ui.house_rules.variant_list import VariantEntry, matching_entry, mix_entries, variant_entries
from vtt.ui.menus.match_options import MatchOptions
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_heading
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Action, Tip
from vtt.wording.language import _


class RulesPicker:
    """The list of variants on the new-game screen, and the way to the house-rules screen.

    Rules are always laid on the `scenario` as it was written, where a piece's own traits can be told.
    `mixes` are the rules that were edited and not saved. They stay in the list.
    """

    def __init__(
        self,
        navigation: Navigation,
        scenario: Position,
        dropdown: Dropdown,
        leaving: Action,
        mixes: list[HouseRules],
    ) -> None:
        self._navigation, self._scenario, self._dropdown = navigation, scenario, dropdown
        self._leaving, self._mixes = leaving, mixes
        self._house = HouseRules.of(scenario)
        self._picked = self._trouble = ""
        self._entries = self._listed()

    @property
    def changed(self) -> bool:
        """Whether the rules that are chosen differ from the scenario's."""
        return self._house != HouseRules.of(self._scenario)

    @property
    def choice(self) -> tuple[HouseRules, str]:
        """The rules that are chosen, and the id of the variant that was picked."""
        return self._house, self._picked

    def draw(self, terms: MatchOptions, top: float) -> None:
        gui, position = terms.gui, terms.match.position
        # The quick switches change the match itself.
        house = self._house = replace(self._house, rules=position.setup.rules)
        current = matching_entry(self._entries, house, self._picked)
        draw_heading(gui, _("House rules"), terms.row(top, 28).midleft)
        choice, edit = columns(gui, terms.row(top + 28), [2.2, 1])
        choices = [
            Button(
                f"variant-{entry.id}",
                entry.name,
                partial(self._pick, terms, entry) if entry.house else None,
                style="chosen" if entry is current else "plain",
                tip=Tip(entry.note) if entry.note else None,
            )
            for entry in self._entries
        ]
        self._dropdown.draw(gui, choice, "variant", current.name if current else _("Your own mix"), choices)
        draw_button(gui, edit, Button("edit-rules", _("Edit…"), partial(self._edit, terms)), 14)
        if self._trouble:
            gui.paragraph(self._trouble, terms.row(top + 70).topleft, terms.room.w, 12, PINNED)
        else:
            terms.note(top + 72, count_of_changes(len(changes_in_play(position, house.standard_here()))))

    def carried_to(self, other: HouseRules) -> HouseRules:
        """The rules that are chosen, for the same table with other forces, whose rules are `other`."""
        return self._house.moved(HouseRules.of(self._scenario), other)

    def applied_to(self, scenario: Position) -> Position:
        """The same table with other forces, under the rules that are chosen."""
        self._house = self.carried_to(HouseRules.of(scenario))
        self._scenario, self._trouble = scenario, ""
        self._entries = self._listed()
        try:
            return amended(scenario, self._house)
        except ImpossibleRules as cause:
            self._house, self._trouble = HouseRules.of(scenario), str(cause)
            return scenario

    def _listed(self) -> list[VariantEntry]:
        start = HouseRules.of(self._scenario)
        listed = variant_entries(start, _("As in the scenario"))
        for mix in [mix for mix in self._mixes if mix.ruleset == start.ruleset]:
            if matching_entry(listed, start.loading(mix)):
                self._mixes.remove(mix)
        return listed + mix_entries(
            [start.loading(mix) for mix in self._mixes if mix.ruleset == start.ruleset]
        )

    def keep_mix(self) -> None:
        """Lists the mix that the quick switches have made, if any, since it is about to be replaced."""
        if not matching_entry(self._listed(), self._house):
            self._mixes.append(self._house)
            self._entries = self._listed()

    def _pick(self, terms: MatchOptions, entry: VariantEntry) -> None:
        self.keep_mix()
        self._agree(terms, entry.house or self._house, entry.id)

    def _agree(self, terms: MatchOptions, house: HouseRules, picked: str) -> None:
        try:
            terms.agree(replace(terms.match, position=amended(self._scenario, house)))
        except ImpossibleRules as cause:
            self._trouble = str(cause)
        else:
            self._house, self._picked, self._trouble = house, picked, ""

    def _edit(self, terms: MatchOptions) -> None:
        self._leaving()
        self.keep_mix()
        back = partial(self._come_back, self._navigation.way_back())
        editor = ScenarioRulesEditor(
            self._navigation, self._scenario, back, _("As in the scenario"), partial(self._accept, terms)
        )
        editor.start_from(self._house, self._picked)
        self._navigation.show(editor)

    def _accept(self, terms: MatchOptions, house: HouseRules, picked: str) -> None:
        edited, edited_id = self.choice
        self._agree(terms, house, picked)
        if not matching_entry(self._listed(), house):
            if edited in self._mixes and picked == edited_id:
                self._mixes.remove(edited)
            self._mixes.append(house)

    def _come_back(self, back: Action) -> None:
        """Goes back, and lists the variants again, as one may have been saved meanwhile."""
        self._entries = self._listed()
        back()
