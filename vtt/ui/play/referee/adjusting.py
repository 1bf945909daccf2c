"""The rows at the foot of a card, which give one of its rolls a modifier or a re-roll."""

from functools import partial

from vtt.engine.referee.adjustments import (
    Adjustment,
    AdjustRoll,
    KeepAdjustment,
    adjustment_of,
    rerolls_for,
)
from vtt.engine.referee.interventions import Intervention
from vtt.engine.referee.rulings import PauseAfterRolls
from vtt.ui.play.panels.card import Card
from vtt.ui.play.referee.rows import chips, divider, removable, switch
from vtt.ui.play.tools.tool import Roll, Tool
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Tip
from vtt.wording.language import _
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.referee import adjustment_text, modifier_text, reroll_label
from vtt.wording.terms import capitalised

_MODIFIERS = (-3, -2, -1, 1, 2, 3)


def add_adjustments(card: Card, tool: Tool) -> None:
    """Adds a button for each of the tool's rolls, and the choices for the one that is open."""
    view = tool.table.seat.view
    # A marker's rolls are adjusted only while what is under it shows.
    shown = (
        Roll(tuple(team for team in roll.teams if team in view.owners), roll.purpose) for roll in tool.rolls()
    )
    if not (rolls := [roll for roll in shown if roll.teams]):
        return
    divider(card, _("Modify or re-roll"))
    purposes = [roll.purpose for roll in rolls]
    every = [_RollRows(tool, roll, shared=purposes.count(roll.purpose) > 1) for roll in rolls]
    for rows in every:
        if rows.name == tool.adjusting:
            rows.add_to(card)
            divider(card)
    # Last, so that they stay under the pointer as a card at the foot of the table grows upwards.
    chips(card, "", [rows.chip() for rows in every])


class _RollRows:
    """What the card shows of one roll. Where several teams make it, it shows the first that has anything.

    One whose purpose is `shared` with another roll on the card goes by the name of its team.
    """

    def __init__(self, tool: Tool, roll: Roll, *, shared: bool) -> None:
        self.name, self._shared = f"{roll.purpose}-{roll.teams[0]}" if shared else roll.purpose, shared
        self._tool, self._view = tool, tool.table.seat.view
        self._teams, self._purpose = tuple(roll.teams), roll.purpose
        self._once, self._kept = self._adjustment(kept=False), self._adjustment(kept=True)

    def _adjustment(self, *, kept: bool) -> Adjustment:
        own = (adjustment_of(self._view, team, self._purpose, kept=kept) for team in self._teams)
        return next((adjustment for adjustment in own if not adjustment.is_empty), Adjustment())

    def _action_for(self, intervention: Intervention) -> Action:
        def act() -> None:
            self._tool.table.adjust(intervention)
            self._tool.refresh_odds()

        return act

    def _setting(self, adjustment: Adjustment, *, kept: bool = False) -> Action:
        return self._action_for(AdjustRoll(self._teams, self._purpose, adjustment, kept))

    def chip(self) -> Button:
        """The button that opens the roll's choices, and shows what it has."""
        tool, purpose, book = self._tool, self._purpose, phrasebook_of(self._view)
        modifier, reroll = self._once.modifier + self._kept.modifier, self._once.reroll or self._kept.reroll
        label = tool.table.seat.names.of(self._teams[0]) if self._shared else _(book.short_rolls[purpose])
        is_open = tool.adjusting == self.name
        return Button(
            f"adjust-{self.name}",
            label + f" {modifier_text(modifier)}" * bool(modifier),
            partial(setattr, tool, "adjusting", "" if is_open else self.name),
            icon="reroll" if reroll else None,
            style="ink" if is_open else "brass" if modifier or reroll else "paper",
            tip=None
            if is_open
            else Tip(_("{roll}: give it a modifier or a re-roll.", roll=_(book.rolls[purpose]))),
        )

    def add_to(self, card: Card) -> None:
        """Adds the choices. A click on one that is lit takes it off."""
        once, seat = self._once, self._tool.table.seat
        card.note(
            _("For {units}. A plus favours whoever rolls.", units=", ".join(map(seat.names.of, self._teams)))
        )
        chips(card, _("Modifier"), [self._modifier_chip(by) for by in _MODIFIERS])
        chips(
            card, _("Re-roll"), [self._reroll_chip(mode) for mode in rerolls_for(self._view, self._purpose)]
        )
        keep = None if once.is_empty else self._action_for(KeepAdjustment(self._teams, self._purpose))
        clear = None if once.is_empty else self._setting(Adjustment())
        tip = Tip(_("It then holds for each such roll of the unit, until it is taken off."))
        card.buttons(
            Button("adjust-keep", _("Keep for the unit"), keep, style="paper", tip=tip),
            Button("adjust-clear", _("Take off"), clear, style="paper"),
            height=26,
        )
        if not self._kept.is_empty:
            words = _("Kept: {change}", change=adjustment_text(self._kept, self._purpose, self._view))
            removable(card, "adjust-drop", words, self._setting(Adjustment(), kept=True))
        pauses = seat.session.game.dice.pauses and not seat.session.game.dice.paid_rerolls
        flip = self._action_for(PauseAfterRolls(not pauses))
        switch(card, "pause-after-rolls", _("Pause after each roll, to re-roll a die"), pauses, flip)

    def _modifier_chip(self, by: int) -> Button:
        lit = self._once.modifier == by
        click = self._setting(self._once._replace(modifier=0 if lit else by))
        return Button(f"modifier{by:+}", modifier_text(by), click, style="brass" if lit else "paper")

    def _reroll_chip(self, mode: str) -> Button:
        lit = self._once.reroll == mode
        click = self._setting(self._once._replace(reroll="" if lit else mode))
        label = capitalised(reroll_label(mode, self._purpose, self._view))
        whole = self._view.vocabulary.rolls[self._purpose].shape != "test" and mode != "ones"
        tip = (
            Tip(_("Only if the roll fails or, with no score to reach, is worse than average."))
            if whole
            else None
        )
        return Button(f"reroll-{mode}", label, click, style="brass" if lit else "paper", tip=tip)
