"""A28: declaring a charge, with its odds."""

import math
from collections.abc import Collection
from functools import cache, partial

from vtt.engine.amounts import Amount
from vtt.engine.orders import Order
from vtt.engine.special.occasions import after_charging
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.rules.damage.salvos import Salvo, merged
from vtt.games.alternating.rules.melee.blows import best_blows
from vtt.games.alternating.rules.melee.charge import (
    Charge,
    ChargeReaction,
    defensive_fire,
    flight_barred,
    roll_to_charge,
)
from vtt.games.alternating.rules.melee.fight import may_assault
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.volley import salvos_of
from vtt.games.alternating.rules.totals import charge_test
from vtt.games.alternating.rules.turn.open_steps import open_steps
from vtt.games.alternating.ui.panels.rows import TickRow, add_rows
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.melee import FIGHT_IT_OUT
from vtt.games.alternating.ui.tools.targeting import ActionTargetTool
from vtt.geometry.points import Pose
from vtt.session.plans import PlannedOrder
from vtt.ui.play.panels.card import Card
from vtt.ui.play.special_rules.card_rows import add_rules
from vtt.ui.play.tools.tool import Roll
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import N_, _
from vtt.wording.numbers import measured_length, percent

_NO_WAY = N_("No roll would bring it there, clear of other enemies. Try ticking those too.")


class ChargeTool(ActionTargetTool):
    """Chooses the targets of a charge, with the roll that it needs.

    Finding a way in is slow, so the card shows at once and gains one target's roll at each frame.
    """

    def __init__(self, table: AlternatingTabletop, unit: str) -> None:
        super().__init__(table, unit, "charge")
        self._needs = cache(partial(roll_to_charge, self.view, unit))
        self._outlook, self._blows = cache(self._outlook_lines), cache(self._blows_on_arrival)
        self._unjudged = sorted(self.orders, key=partial(self.view.gap, unit))
        self.target = self.remembered or self._unjudged[0]
        self.targets = [self.target]
        self._unjudged.sort(key=lambda target: target != self.target)
        # Until the player chooses, the likeliest target is ticked.
        self._chosen, self._drawn = bool(self.remembered), False

    @property
    def thinking(self) -> bool:
        return bool(self._unjudged)

    def prepare(self) -> None:
        if self._drawn and self._unjudged:
            target = self._unjudged.pop(0)
            needs, best = (self._needs((each,)) or math.inf for each in (target, self.target))
            if needs < best and not self._chosen:
                self.target, self.targets = target, [target]
        self._drawn = True

    def rule(self) -> str:
        return "A28"

    def title(self) -> str:
        return self.name_of(self.team)

    def order(self) -> Order:
        return Charge(targets=self.targets, unit=self.team)

    def aim_at(self, target: str) -> None:
        super().aim_at(target)
        self.targets, self._chosen = [target], True

    def _toggle(self, target: str) -> None:
        """Ticks or unticks a target. The last one stays ticked."""
        self.targets = [t for t in self.orders if (t in self.targets) != (t == target)] or self.targets
        self._chosen = True

    def _odds(self, targets: tuple[str, ...]) -> str:
        if targets[0] in self._unjudged:
            return "…"
        needs = self._needs(targets)
        return (
            f"{needs}+ · {percent(charge_test(self.view, needs, self.team, targets).chance)}"
            if needs
            else _("No way in")
        )

    def summary(self, target: str) -> str:
        return self._odds((target,))

    def aimed_at(self) -> Collection[str]:
        return self.targets

    def rolls(self) -> list[Roll]:
        return [Roll([self.team], "charge")]

    def describe(self, card: Card) -> None:
        view, rows = self.view, []
        for target in self.orders:
            aside = f"{measured_length(view.setup, view.gap(self.team, target))} · {self._odds((target,))}"
            rows.append(
                TickRow(
                    f"target-{target}",
                    self.name_of(target),
                    target in self.targets,
                    partial(self._toggle, target),
                    aside,
                    tip=None
                    if target in self._unjudged or self._needs((target,))
                    else Tip(_(_NO_WAY), "A28"),
                )
            )
        add_rows(card, "targets", rows)
        if self._unjudged:
            card.note(_("Thinking…"))
            return
        if needs := self._needs(tuple(self.targets)):
            odds = {
                "dice": Amount(0, view.rules_of(self.team).charge_dice),
                "chance": percent(charge_test(view, needs, self.team, self.targets).chance),
            }
            card.text(_("It needs {needs} or more on {dice}: {chance}", needs=needs, **odds), bold=True)
        else:
            card.warning(_(_NO_WAY))
        blows = (blow for part in self._blows(tuple(self.targets))[1].values() for blow in part)
        roll = charge_test(view, 0, self.team, self.targets).effects
        add_rules(card, view, [*roll, *(applied for blow in blows for applied in blow.effects)])
        for line in self._outlook(tuple(self.targets)):
            card.note(line)
        if "move" in open_steps(view, self.team):
            card.warning(_("It has not moved yet, and a move cannot follow a charge."))

    def finish_card(self, card: Card) -> None:
        table = self.table
        if self._unjudged and not self._chosen:
            card.confirm_or_cancel(_(self.action.label), None, self.cancel)
            return
        if others := [unit for unit in table.able("charge") if unit != self.team]:
            charges = {unit: self._target_for(unit) for unit in others}
            plan = [PlannedOrder(Charge(t, unit=u), self._poses_of(u)) for u, t in charges.items()]
            lines = [f"{self.name_of(unit)} → {self.name_of(target)}" for unit, target in charges.items()]
            tip = Tip("\n".join([_("The others charge next, and the melee is fought as proposed."), *lines]))
            every = partial(table.give, self.order(), [*plan, FIGHT_IT_OUT])
            card.buttons(
                Button("all-charge", _("All charge, and fight it out"), every, style="paper", tip=tip),
                height=30,
            )
        super().finish_card(card)

    def _target_for(self, unit: str) -> str:
        """The target of another unit of the group: this one's if it may be, or else its nearest."""
        targets = self.table.offers(unit)["charge"].orders
        return self.target if self.target in targets else min(targets, key=partial(self.view.gap, unit))

    def _poses_of(self, unit: str) -> dict[str, Pose]:
        return {name: base.pose for name, base in self.view.standing[unit].items()}

    def _blows_on_arrival(self, targets: tuple[str, ...]) -> tuple[Battle, dict[str, tuple[Salvo, ...]]]:
        """The position as rules see it after the charge, and the whole unit's blows at each target."""
        then, figures = after_charging(self.view, self.team, targets), self.view.standing[self.team]
        return then, {
            t: merged(blow for name in figures for blow in best_blows(then, name, t)) for t in targets
        }

    def _outlook_lines(self, targets: tuple[str, ...]) -> list[str]:
        """Lines on what the targets may do in answer, and on the losses that they can expect."""
        view, unit, lines = self.view, self.team, []
        for target in ChargeReaction(unit, targets).able(view):
            shots, stance = defensive_fire(view, target, unit)
            if shots:
                losses = self.expected_losses_text(
                    expected_losses(view, salvos_of(view, shots, stance), unit), unit
                )
                lines.append(_("{target} may fire first: {toll}.", target=self.name_of(target), toll=losses))
            if not flight_barred(view, target):
                lines.append(_("{target} may try to flee.", target=self.name_of(target)))
        then, blows = self._blows(targets)
        for target in targets:
            losses = self.expected_losses_text(expected_losses(then, blows[target], target), target)
            lines.append(_("If all strike at {target}: {toll}.", target=self.name_of(target), toll=losses))
            if not may_assault(then, target, riposte=True):
                lines.append(
                    _("{target}: overwhelmed, and will not strike back.", target=self.name_of(target))
                )
        return lines
