"""An army's special rules and keywords, in its editor."""

from collections.abc import Mapping

from vtt.engine.special.records import BearerKind, SpecialRule
from vtt.engine.terrain import KINDS
from vtt.files.editing.armies import names_of
from vtt.files.editing.special_rules import army_rules, with_rule, without_rule
from vtt.ui.armies.state import ArmyEditorState
from vtt.ui.special_rules.rule_list import RuleList
from vtt.ui.special_rules.setting import RuleSetting
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import localised


class ArmyRuleList(RuleList):
    """The special rules of the army that is being edited."""

    def __init__(self, over: Screen, editor: ArmyEditorState) -> None:
        super().__init__(editor.navigation, over)
        self._editor = editor

    @property
    def state(self) -> object:
        return self._editor.draft.document

    def rules(self) -> list[SpecialRule]:
        return army_rules(self._editor.draft.position)

    def setting(self) -> RuleSetting:
        army, position = self._editor.draft.document, self._editor.draft.position
        weapons = {}
        for name, words in names_of(army, "weapons").items():
            weapons[name] = (words, "")
            modes = army["weapons"][name].get("modes", {})
            weapons |= {
                f"{name}:{key}": (words, localised(mode.get("name") or key)) for key, mode in modes.items()
            }
        bearers: Mapping[BearerKind, Mapping[str, tuple[str, str]]] = {
            "units": {name: (words, "") for name, words in names_of(army, "units").items()},
            "profiles": {name: (words, "") for name, words in names_of(army, "profiles").items()},
            "weapons": weapons,
        }
        return RuleSetting(position, bearers, list(army.get("special_rules", {})), KINDS, whole_game=False)

    def keep(self, rule: SpecialRule) -> None:
        self._editor.change(with_rule(self._editor.draft.document, rule))

    def remove(self, rule: SpecialRule) -> None:
        self._editor.change(without_rule(self._editor.draft.document, rule.id))
