"""A12, A29: choosing whom to strike, and dividing attacks between weapons and targets."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, partial

import pygame

from vtt.engine.orders import Order
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.analysis.strike_plan import StrikePlan
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.melee.blows import blows_of, within_reach
from vtt.games.alternating.rules.melee.fight import may_assault, melee_of
from vtt.games.alternating.rules.orders import Blow, Strike
from vtt.games.alternating.ui.actions import LOOKS
from vtt.games.alternating.ui.panels.rows import TickRow, add_rows
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.melee import add_melee_answers
from vtt.games.alternating.ui.tools.targeting import ActionTargetTool
from vtt.games.alternating.wording.terms import mode_name
from vtt.ui.play.panels.card import Card
from vtt.ui.play.referee.rows import a_few_of, browser, stepper, switch
from vtt.ui.play.special_rules.card_rows import add_rules
from vtt.ui.play.tools.automatic import FromNowOn
from vtt.ui.play.tools.targeting import Targeting
from vtt.ui.play.tools.tool import Roll
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _, localised
from vtt.wording.terms import capitalised

_MOST_SHARES = 4


class StrikeTool(ActionTargetTool):
    """Chooses whom to strike: as an action or, when it is `minor`, for a unit whose turn has come."""

    def __init__(
        self, table: AlternatingTabletop, unit: str, *, minor: bool = False, preferred: str | None = None
    ) -> None:
        foes = table.seat.view.opponents(unit)
        orders = {foe: Strike(foe, unit=unit) for foe in foes}
        Targeting.__init__(self, table, unit, LOOKS["strike"], orders, {})
        self._minor, self._from_now_on = minor, FromNowOn(table)
        self.target = preferred if preferred in orders else self.target
        self._plan = cache(lambda foe: StrikePlan(self.view, unit, foe))
        self._divides, self._places = False, dict[str, int]()
        self._salvos = cache(lambda foe, wishes: blows_of(self.view, unit, foe, wishes))
        self._losses = cache(
            lambda foe, wishes, at: expected_losses(self.view, self._salvos(foe, wishes), at)
        )

    @property
    def _wishes(self) -> tuple[Blow, ...]:
        return self._plan(self.target).blows if self._divides else ()

    def rule(self) -> str:
        return "A29" if self._minor else "A12"

    def title(self) -> str:
        return self.name_of(self.team)

    def order(self) -> Order:
        return Strike(self.target or None, self._wishes, unit=self.team)

    def prompt(self) -> tuple[str, str]:
        return (
            super().prompt()
            if len(self.orders) > 1
            else (_("Fight the melee?"), _("Confirm on the paper card"))
        )

    def cancel(self) -> bool:
        if not self._minor:
            self.table.choose("idle")
        return not self._minor

    def highlighted(self) -> Collection[str]:
        return list(within_reach(self.view, self.team))

    def summary(self, target: str) -> str:
        able = self._minor or may_assault(self.view, self.team)
        losses = self._losses(self.target if self._wishes else target, self._wishes, target)
        return capitalised(self.expected_losses_text(losses, target)) if able else ""

    def rolls(self) -> list[Roll]:
        return self.attack_rolls([self.team], list(self.orders))

    def describe(self, card: Card) -> None:
        view = self.view
        if self._minor or may_assault(view, self.team):
            rows = [
                TickRow(
                    f"target-{foe}",
                    self.name_of(foe),
                    foe == self.target,
                    partial(self.aim_at, foe),
                    "",
                    self.summary(foe),
                )
                for foe in self.orders
            ]
            add_rows(card, "targets", rows)
            salvos = self._salvos(self.target, self._wishes)
            add_rules(card, view, (applied for blow in salvos for applied in blow.effects))
            if self._minor:
                self._add_division(card, salvos)
        else:
            card.warning(_("It has no assault left this turn, so it strikes no blow."))
        if len(self.orders) > 1 and not self._divides:
            card.note(_("Every figure that can reach the ticked unit strikes at it."))
        others = [unit for unit in melee_of(view, [self.team]) if unit not in view.active and not self._minor]
        able = [unit for unit in others if may_assault(view, unit, riposte=True)]
        if answering := [unit for unit in able if blows_of(view, unit)]:
            card.note(_("Then these strike: {units}.", units=self.names_of(answering)))
        if silent := [unit for unit in others if unit not in able]:
            card.note(_("Overwhelmed, and unable to answer: {units}.", units=self.names_of(silent)))

    def _add_division(self, card: Card, salvos: Sequence[Salvo]) -> None:
        """Adds the dice of each weapon, and the rows that move attacks between weapons and targets."""
        dice = Counter[str]()
        for salvo in salvos:
            dice[mode_name(salvo.mode)] += round(salvo.mean_dice)
        card.note(" · ".join(f"{count} × {name}" for name, count in dice.items()))
        if not (groups := self._plan(self.target).groups):
            return
        flip = partial(setattr, self, "_divides", not self._divides)
        switch(card, "divide", _("Divide the attacks"), self._divides, flip)
        if self._divides:
            names = [f"{len(g.figures)} × {localised(self.view.profile(g.figures[0]).name)}" for g in groups]
            group = groups[browser(card, "strikers", names, self._places)]
            several = len({share.target for share in group.shares}) > 1
            for share in a_few_of(card, "shares", group.shares, _MOST_SHARES, self._places):
                label = mode_name(group.arms[share.weapon]) + f" · {self.name_of(share.target)}" * several
                steps = group.move(away=share), group.move(to=share)
                stepper(card, "-".join(("share", *share)), label, str(group.count(share)), steps, Tip(label))

    def finish_card(self, card: Card) -> None:
        give = self._from_now_on.give if self._minor else self.table.give
        step = Button("confirm", _("Strike"), partial(give, self.order()), pygame.K_RETURN, style="ink")
        if self._minor:
            self._from_now_on.add_to(card)
        else:
            card.buttons(
                Button("cancel", _("Cancel"), self.cancel, pygame.K_ESCAPE, style="paper"), height=30
            )
        add_melee_answers(card, self.table, self.order(), give, step)
