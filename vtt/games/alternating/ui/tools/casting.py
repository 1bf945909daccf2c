"""A30: choosing a power and its target, and denying one."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import TypeVar

import pygame

from vtt.drawing.canvas.palette import PAPER
from vtt.drawing.table.pen import DASHED, Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.orders import Action
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.records import Situation
from vtt.games.alternating.rules.forces import Power
from vtt.games.alternating.rules.psychic import (
    Denial,
    Deny,
    cast_key,
    casting_targets,
    casts_left,
    deniers,
    judge_cast,
    powers_of,
)
from vtt.games.alternating.rules.totals import casting_test, denial_test
from vtt.games.alternating.ui.panels.rows import TickRow, add_rows
from vtt.games.alternating.ui.panels.sheet_notes import power_effect_text
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.targeting import ActionTargetTool
from vtt.games.alternating.ui.tools.tool import AlternatingTool
from vtt.games.alternating.wording.terms import power_name
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.special_rules.card_rows import add_rules
from vtt.ui.play.table.sightlines import Line, clear_line
from vtt.ui.play.tools.automatic import FromNowOn
from vtt.ui.play.tools.tool import Roll
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _
from vtt.wording.numbers import percent

T = TypeVar("T")


class CastTool(ActionTargetTool):
    """Chooses a power and its target.

    The offer has an order for each pair, and those of the chosen power are lit.
    """

    def __init__(self, table: AlternatingTabletop, unit: str) -> None:
        super().__init__(table, unit, "cast")
        self._offer = table.offers(unit)["cast"]
        figures = self.view.survivors[unit]
        self._powers = {
            name: power for figure in figures for name, power in powers_of(self.view, figure).items()
        }
        self._choose(next(power for power in self._powers if self._orders(power)))

    def _orders(self, power: str) -> dict[str, Action]:
        return self._for_power(power, self._offer.orders)

    def _for_power(self, power: str, offered: Mapping[str, T]) -> dict[str, T]:
        """The entries of `offered` that belong to one power, by target."""
        keys = {target: cast_key(power, target) for target in casting_targets(self.view, self.team, power)}
        return {target: offered[key] for target, key in keys.items() if key in offered}

    def _choose(self, power: str) -> None:
        self._power, self.orders = power, self._orders(power)
        self.refused = self._for_power(power, self._offer.refused)
        if self.target not in self.orders:
            self.target = next(iter(self.orders))

    def rule(self) -> str:
        return "A30"

    def title(self) -> str:
        return self.name_of(self.team)

    def rolls(self) -> list[Roll]:
        return [Roll([self.team], "psychic")]

    def describe(self, card: Card) -> None:
        add_rows(card, "powers", [self._row(power) for power in self._powers.values()])
        card.text(_("Target: {target}", target=self.name_of(self.target)), bold=True)
        caster = judge_cast(self.view, self.team, self._power, self.target).figure
        if foes := list(deniers(self.view, caster)):
            card.note(_("These may try to deny it: {units}.", units=self.names_of(foes)))
        left = sum(max(casts_left(self.view, figure), 0) for figure in self.view.survivors[self.team])
        safe = effects_on(self.view, "ignore", "perils", Situation(self.team))
        add_rules(
            card, self.view, casting_test(self.view, self.team, self._powers[self._power]).effects + safe
        )
        perilous = _("Tries left: {count}. A double 1 or a double 6 wounds the caster.", count=left)
        card.note(_("Tries left: {count}.", count=left) if safe else perilous)

    def finish_card(self, card: Card) -> None:
        card.confirm_or_cancel(_("Cast"), partial(self.table.give, self.order()), self.cancel)

    def _row(self, power: Power) -> TickRow:
        able = bool(self._orders(power.id))
        reasons = self._for_power(power.id, self._offer.refused).values()
        return TickRow(
            f"power-{power.id}",
            power_name(power),
            power.id == self._power,
            partial(self._choose, power.id) if able else None,
            f"{power.charge}+ · {percent(casting_test(self.view, self.team, power).chance)}",
            power_effect_text(power),
            None if able else next(map(self.table.tip, reasons), None),
        )


class DenyTool(AlternatingTool):
    """Chooses the unit that tries to deny a power, or lets it pass."""

    def __init__(self, table: AlternatingTabletop, denial: Denial) -> None:
        super().__init__(table)
        self._effect, self._decision = denial.effect, denial.decision(self.view)
        self._unit, self._from_now_on = self._decision.units[0], FromNowOn(table)

    def prompt(self) -> tuple[str, str]:
        return _("Deny the power?"), _("A psyker has few denials in a turn")

    def highlighted(self) -> Collection[str]:
        return (self._unit, self._effect.figure, self._effect.target)

    def keep_visible(self) -> Collection[Point]:
        units = [self._unit, self._effect.target]
        ends = [self.view.centre(unit) for unit in units if unit in self.view.standing]
        return [self.view.vantage(self._effect.figure).footprint.at, *ends]

    def sightlines(self) -> Collection[Line]:
        view, effect = self.view, self._effect
        marks = view.eyes(effect.target) if effect.target in view.standing else []
        line = clear_line(view, [view.vantage(effect.figure)], marks)
        return [line] if line else []

    def draw_under(self, pen: Pen) -> None:
        for line in self.sightlines():
            pen.line(line, PAPER, 2, dash=DASHED)

    def rolls(self) -> list[Roll]:
        return [Roll([self._unit], "deny")]

    def card(self, gui: Gui) -> Card | None:
        effect, colours = self._effect, side_colours_of(self.view.setup, self._decision.side)
        card = Card(gui, power_name(effect.power), "deny", colours, _("Rule {rule}", rule="A30"))
        names = {
            "unit": self.name_of(self.view.figures[effect.figure].unit),
            "target": self.name_of(effect.target),
        }
        card.text(_("{unit} cast it on {target}: {effect}.", effect=power_effect_text(effect.power), **names))
        rows = [
            TickRow(
                f"denier-{unit}",
                self.name_of(unit),
                unit == self._unit,
                partial(setattr, self, "_unit", unit),
            )
            for unit in self._decision.units
        ]
        add_rows(card, "deniers", rows if len(rows) > 1 else [])
        test = denial_test(self.view, self._unit, effect.rolled, effect.figure)
        odds = {"needs": test.score, "chance": percent(test.chance)}
        card.text(
            _("{unit} can deny it on {needs} or more: {chance}", unit=self.name_of(self._unit), **odds),
            bold=True,
        )
        add_rules(card, self.view, test.effects)
        card.answers(
            Button(
                "confirm",
                _("Deny"),
                partial(self._from_now_on.give, Deny(self._unit)),
                pygame.K_RETURN,
                style="ink",
            ),
            Button("decline", _("Let it pass"), partial(self._from_now_on.give, Deny()), style="paper"),
        )
        self._from_now_on.add_to(card)
        return card
