"""The player's corrections of what an ability comes to: writing, forgetting and sharing them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from vtt.engine.special.records import SpecialRule
from vtt.engine.terrain import KINDS
from vtt.files.special_rules.entries import rule_entry
from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.abilities.records import AbilityText
from vtt.games.alternating.files.abilities.table import (
    add_table,
    as_cast,
    export_corrections,
    remember_correction,
)
from vtt.games.alternating.files.rosters.imported_army import ImportedArmy
from vtt.games.alternating.files.rosters.names import folded
from vtt.games.alternating.files.scenarios import build_army
from vtt.games.alternating.ui.rosters.listing import ListedAbility
from vtt.ui.shell.navigation import Navigation
from vtt.ui.special_rules.editor import RuleEditor
from vtt.ui.special_rules.setting import Bearers, RuleSetting
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.gui import Action
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, localised, ngettext
from vtt.wording.phrasebook import names_for


class Corrections:
    """Carries out the review's commands on abilities. `changed` is called once the table has changed."""

    def __init__(self, navigation: Navigation, over: Screen, army: ImportedArmy, changed: Action) -> None:
        self._navigation, self._over, self._army, self._changed = navigation, over, army, changed

    def edit(self, listed: ListedAbility) -> None:
        """Opens the ability in the rule editor, or says where to change one that is no special rule."""
        written = listed.verdict.written
        if written.effects or not written.keys:
            self._open(listed)
            return

        def write() -> None:
            self._navigation.dismiss()
            self._open(listed)

        words = _("It is part of the unit’s sheet. To change it, click “Save and edit the army”.")
        buttons = [
            Button("close", _("Close"), self._navigation.dismiss, pygame.K_ESCAPE, style="brass"),
            Button("write", _("Add a rule to it"), write),
        ]
        self._navigation.ask(
            Notice(listed.ability.name, "\n\n".join([" ".join(listed.verdict.notes), words]), buttons)
        )

    def _open(self, listed: ListedAbility) -> None:
        """Opens the ability in the rule editor. The army there lacks it, so the sample shows its worth."""
        ability, written = listed.ability, listed.verdict.written
        document = replace(self._army, table=self._army.table.without(ability)).document()
        position = build_army(document, "army", illegal_lists=True)
        units = {name: (names_for(position).of(name), "") for name in position.units}
        weapons = {name: (localised(each["name"]), "") for name, each in document.get("weapons", {}).items()}
        own = [
            name for name, (title, _note) in weapons.items() if folded(ability.name).startswith(folded(title))
        ]
        holders = tuple(list(units)[index] for index in listed.units)
        rule = SpecialRule(
            id="correction",
            name=ability.name[:50],
            given_to={"weapons": tuple(own)} if own and ability.source == "weapon" else {"units": holders},
            action=written.action,
            effects=tuple(written.effects) or (as_cast({}, ability),),
        )
        bearers: Bearers = {"units": units, "weapons": weapons}
        setting = RuleSetting(
            position, bearers, [], KINDS, whole_game=False, fixed_bearers=True, original=ability.text
        )
        self._navigation.show(
            RuleEditor(self._navigation, self._over, setting, rule, partial(self._keep, listed))
        )

    def _keep(self, listed: ListedAbility, rule: SpecialRule) -> None:
        """Remembers the rule. It is taken as the whole ability only if the player says so."""
        entry = {key: value for key, value in rule_entry(rule).items() if key in ("action", "effects")}
        entry |= {"includes": names} if (names := listed.verdict.written.includes) else {}
        if not self._remember(listed.ability, {**entry, "complete": not listed.verdict.left}):
            return

        def settle() -> None:
            self._navigation.dismiss()
            self._remember(listed.ability, entry)

        if listed.verdict.left:
            words = _("Is this covered now? If not, the sheet and the cards go on recalling it.")
            buttons = [
                Button("partly", _("Keep recalling it"), self._navigation.dismiss, pygame.K_ESCAPE),
                Button("whole", _("It is covered"), settle, pygame.K_RETURN, style="brass"),
            ]
            self._navigation.ask(
                Notice(listed.ability.name, "\n\n".join([words, *listed.verdict.left]), buttons)
            )

    def keep_as_text(self, listed: ListedAbility) -> None:
        self._remember(listed.ability, {"complete": False})

    def forget(self, listed: ListedAbility) -> None:
        """Asks, and then goes back to what is read from the text."""

        def forget() -> None:
            self._navigation.dismiss()
            self._remember(listed.ability, None)

        buttons = [
            Button("stay", _("Keep it"), self._navigation.dismiss, pygame.K_ESCAPE, style="brass"),
            Button("forget", _("Forget it"), forget),
        ]
        words = _("“{name}” will be read from its text again.", name=listed.ability.name)
        self._navigation.ask(Notice(_("Forget your correction?"), words, buttons))

    def _remember(self, ability: AbilityText, entry: Mapping[str, Any] | None) -> bool:
        try:
            remember_correction(ability, entry)
        except BadInput as error:
            self._navigation.tell(_("This correction cannot be saved"), str(error))
            return False
        self._changed()
        return True

    def share(self) -> None:
        try:
            words = _("Send this file. Dropped on the window, it adds your corrections to another player’s.")
            self._navigation.tell(_("Share my corrections"), f"{words}\n\n{export_corrections()}")
        except BadInput as error:
            self._navigation.tell(_("Share my corrections"), str(error))

    def choose_file(self) -> None:
        add = partial(take_table, self._navigation, self._changed)
        self._navigation.ask(
            FileDialog(_("Add a file of abilities"), (".toml", ".json"), add, self._navigation.dismiss)
        )


def take_table(navigation: Navigation, then: Action, path: Path) -> None:
    """Adds a file of abilities to the player's, and says so."""
    try:
        count = add_table(path)
    except BadInput as error:
        navigation.tell(_("This file cannot be opened"), str(error))
        return
    then()
    words = ngettext(
        "{count} rule was added. It holds for every roster that you import, or read again.",
        "{count} rules were added. They hold for every roster that you import, or read again.",
        count,
    )
    navigation.tell(path.name, words)
