"""Changing the rules of a game in progress, which goes on in a new branch."""

from collections.abc import Mapping
from itertools import count
from textwrap import shorten
from typing import Any

import pygame

from vtt.catalogue import game_of
from vtt.session.commands import BranchHere
from vtt.session.house_rules.amending import (
    amended,
    amended_in_play,
    changes_in_play,
    why_rules_cannot_change,
)
from vtt.session.house_rules.checks import ImpossibleRules
from vtt.session.house_rules.sets import HouseRules
from vtt.session.house_rules.unseen import with_unseen_rules
from vtt.ui.house_rules.editor import HouseRulesEditor
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Tip
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _
from vtt.wording.rulebook.changes import change_text
from vtt.wording.special_rules.sentences import rule_text

# What the dialog has room for.
_MOST_SPELT_OUT, _LONGEST_TEXT = 3, 240


def house_rules_in_game(navigation: Navigation, table: Tabletop, back: Action) -> Screen:
    """The house-rules screen for the game being played."""
    return _InGame(navigation, table, back)


class _InGame(HouseRulesEditor):
    """B14: it holds only the seat's view, so that no list, count, file or refusal can tell a secret."""

    def __init__(self, navigation: Navigation, table: Tabletop, back: Action) -> None:
        self._table = table
        super().__init__(navigation, table.seat.view, back, _("As in this game"), self._judge)

    def _judge(self, house: HouseRules) -> None:
        """Raises `ImpossibleRules` if the game, as far as it is seen, cannot take these rules."""
        view = self._position
        game_of(view).rule_checks().carried_over(view, amended(view, house))

    def warning(self) -> str:
        return why_rules_cannot_change(self._table.seat.session.game) or ""

    def accept_button(self) -> Button:
        unchanged = not changes_in_play(self._position, self.draft.house)
        why_not = self.warning() or (_("These are the rules already in force.") if unchanged else "")
        label, tip = _("Switch to these rules…"), Tip(why_not) if why_not else None
        return Button(
            "accept", label, None if why_not else self._ask, pygame.K_RETURN, style="brass", tip=tip
        )

    def _ask(self) -> None:
        seat, house = self._table.seat, self.draft.house
        changes = changes_in_play(self._position, house)
        lines = [f"• {change_text(house.ruleset, change)}" for change in changes]
        if len(changes) <= _MOST_SPELT_OUT:
            lines = [line + self._new_text(change) for line, change in zip(lines, changes, strict=True)]
        lead = _("Play goes on from here in a new branch. The game so far keeps its rules, in the timeline.")
        unplayed, name = seat.session.journal.unplayed, self._branch_name()
        if unplayed:
            lead = _(
                "The branch that you have just started goes on under these rules, as “{name}”.", name=name
            )
        naming = NameDialog(
            _("Switch to these rules?"),
            "\n".join([lead, "", *lines]),
            name,
            _("Switch") if unplayed else _("Start the branch"),
            self._switch,
            self._navigation.dismiss,
            [] if seat.solo else [seat.names.side(side) for side in self._position.setup.side],
            _("Name of the branch"),
            settled=unplayed,
        )
        self._navigation.ask(naming)

    def _new_text(self, change: Mapping[str, Any]) -> str:
        """What a new or changed special rule now says, on a line of its own."""
        rule = self.draft.house.special_by_id.get(change.get("special", ""))
        return "\n" + shorten(rule_text(self._position, rule), _LONGEST_TEXT, placeholder="…") if rule else ""

    def _branch_name(self) -> str:
        """The name to offer for the branch. One that is used again keeps a name that the players gave it."""
        journal = self._table.seat.session.journal
        stock = ("", _("Branch {number}", number=journal.branches.index(journal.branch) + 1))
        if journal.unplayed and journal.branch.name not in stock:
            return journal.branch.name
        wanted, taken = self.variants.name or _("House rules"), {branch.name for branch in journal.branches}
        numbered = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
        return next(name for name in numbered if name not in taken)

    def _switch(self, name: str) -> None:
        table = self._table
        house = with_unseen_rules(self.draft.house, table.seat.session.game.position, self._position)
        try:
            amended_in_play(table.seat.session.game, house)
        except ImpossibleRules as cause:
            self._navigation.dismiss()
            self.draft.refuse(_("Not changed. {cause}", cause=cause))
            return
        table.seat.submit(BranchHere(name))
        table.change_rules(house, self.variants.name or name)
        table.refresh()
        self._back()
