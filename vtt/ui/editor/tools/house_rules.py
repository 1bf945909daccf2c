"""The editor's control for a scenario's house rules."""

from functools import partial

from vtt.files.editing.house_rules import house_rules_of, with_house_rules
from vtt.files.text.problems import BadInput
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.state import EditorState
from vtt.ui.house_rules.editor import ScenarioRulesEditor, count_of_changes
from vtt.ui.house_rules.variant_list import VariantEntry, matching_entry, variant_entries
from vtt.ui.widgets.controls import Button
from vtt.wording.language import _


class HouseRulesSection:
    """The Mission panel's list of variants, and its button to the house-rules screen."""

    def __init__(self, editor: EditorState) -> None:
        self._editor, self._picked = editor, ""
        # Listing them reads files, so it is done again only when the rules change.
        self._listed: tuple[HouseRules | None, list[VariantEntry]] = (None, [])
        self._known: tuple[object, HouseRules] = (editor.document, house_rules_of(editor.draft))

    def fill(self, layout: RowLayout) -> None:
        house = self._house()
        if self._listed[0] != house:
            self._listed = (
                house,
                [entry for entry in variant_entries(house, _("Your own mix")) if entry.house],
            )
        own, *variants = self._listed[1]
        current = matching_entry(variants, house, self._picked) or own
        options = {entry.id: entry for entry in (*variants, current)}
        layout.heading(_("House rules"))
        names = {key: entry.name for key, entry in options.items()}
        layout.pick(
            "variant", "", names, current.id, lambda key: self._set_rules(options[key].house or house, key)
        )
        layout.note(count_of_changes(len(house.changes_from(house.standard_here()))))
        layout.buttons(Button("edit-rules", _("Edit the rules…"), partial(self._edit, house), icon="sliders"))

    def _house(self) -> HouseRules:
        """The draft's house rules, read again only when the document changes."""
        if self._known[0] is not self._editor.document:
            self._known = self._editor.document, house_rules_of(self._editor.draft)
        return self._known[1]

    def _set_rules(self, house: HouseRules, picked: str) -> None:
        """Gives the scenario these rules. `picked` is the id of the variant that they came from."""
        editor = self._editor
        self._picked = picked
        try:
            editor.change(with_house_rules(editor.draft, house, picked))
        except BadInput as error:
            editor.notice = error.problems[0].cause

    def _edit(self, house: HouseRules) -> None:
        navigation = self._editor.navigation
        back = navigation.way_back()
        editor = ScenarioRulesEditor(
            navigation, self._editor.position, back, _("As in the scenario"), self._set_rules
        )
        editor.start_from(house, self._picked)
        # A variant may be saved there.
        self._listed = (None, [])
        navigation.show(editor)
