"""A13, A14: the prompt for units on alert, and the answer to a charge."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap

from vtt.drawing.canvas.palette import EXPOSED, WHITE
from vtt.drawing.table.pen import Pen
from vtt.engine.fire.exposure import Span
from vtt.games.alternating.analysis.fire_plan import FirePlan, WeaponGroup
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.rules.damage.attacks import line_of
from vtt.games.alternating.rules.melee.charge import (
    ChargeReaction,
    defensive_shots,
    flight_barred,
    roll_to_charge,
)
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.movement.paths import arrived
from vtt.games.alternating.rules.orders import ReactAt
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import Reaction, exposure, shots_on_alert
from vtt.games.alternating.rules.shooting.volley import Shot, Stance, possible_shots, salvos_of
from vtt.games.alternating.rules.totals import charge_test, flee_test
from vtt.games.alternating.ui.panels.rows import TickRow, add_rows
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.tool import AlternatingTool
from vtt.games.alternating.wording.terms import mode_name, mode_text
from vtt.geometry.points import Point, Pose
from vtt.geometry.tracks import Track
from vtt.ui.play.panels.card import Card
from vtt.ui.play.referee.rows import switch
from vtt.ui.play.table.sightlines import Line
from vtt.ui.play.tools.reacting import FiringChance, Reacting
from vtt.ui.play.tools.tool import Roll
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import N_, _, localised
from vtt.wording.numbers import measured_length, percent
from vtt.wording.terms import capitalised

_TRIGGERS = {
    "move": N_("{unit}: moving in your sight."),
    "shoot": N_("{unit} fired in your sight."),
    "arrive": N_("{unit} arrived in your sight."),
    "disembark": N_("{unit} disembarked in your sight."),
}


# The room on the card that the list of weapons leaves to the watchers.
_SPARED = 104


class ReactionFireTool(Reacting, AlternatingTool):
    """What alert fire and the answer to a charge have in common."""

    def __init__(
        self, table: AlternatingTabletop, side: str, targets: Sequence[str], tracks: Mapping[str, Track]
    ) -> None:
        # Each watcher's weapons at its present target, and whether they are listed on the card.
        self._plans: dict[str, FirePlan] = {}
        self._shows_weapons = False
        super().__init__(table, side, targets, tracks)

    def rolls(self) -> list[Roll]:
        return self.attack_rolls(self.ticked, self.targets)

    def order(self, firing: list[str]) -> ReactAt:
        plans = {watcher: self._plans[watcher] for watcher in firing if watcher in self._plans}
        chosen = {watcher: plan.order.fire or () for watcher, plan in plans.items() if plan.is_changed}
        return ReactAt(firing, fire=chosen or None)

    def other_answers(self, card: Card) -> None:
        groups = [
            (w, group) for w in self.ticked if w in self._plans for group in self._plans[w].weapon_groups()
        ]
        if len(groups) > len(self.ticked):
            flip = partial(setattr, self, "_shows_weapons", not self._shows_weapons)
            switch(card, "choose-weapons", _("Choose the weapons"), self._shows_weapons, flip)
            add_rows(card, "weapons", list(starmap(self._row, groups)) * self._shows_weapons, _SPARED)

    def _row(self, watcher: str, group: WeaponGroup) -> TickRow:
        plan, shot = self._plans[watcher], group.shots[0]
        weapon = self.view.figures[shot.figure].profile.weapons[shot.slot]
        name = " · ".join(dict.fromkeys([localised(weapon.name), mode_name(group.mode)]))

        def toggle() -> None:
            # To fire nothing, a watcher is unticked.
            if set(plan.shots) != set(group.shots):
                plan.toggle(group)
                self.refresh_chances()

        aside = self.name_of(watcher) if len(self.ticked) > 1 else ""
        tip = Tip(mode_text(self.view.setup, group.mode))
        title = f"{len(group.shots)} × {name}"
        return TickRow(f"weapon-{watcher}-{group.mode.id}", title, group.firing, toggle, aside, tip=tip)

    def chance(
        self, then: Battle, watcher: str, target: str, possible: Sequence[Shot], stance: Stance
    ) -> FiringChance:
        """One watcher's fire in the position `then`: its line, distance and expected losses."""
        plan = self._plans.get(watcher)
        if possible and not (plan and plan.target == target and plan.is_changed):
            plan = self._plans[watcher] = FirePlan(then, watcher, [target], stance, possible)
        shots = plan.shots if plan and possible else []
        spot, distance = then.centre(target), measured_length(then.setup, then.gap(watcher, target))
        if not shots:
            return FiringChance(
                watcher, watcher, (then.centre(watcher), spot), spot, _("Nothing to fire"), distance, True
            )
        salvos = salvos_of(then, shots, stance)
        odds = self.expected_losses_text(expected_losses(then, salvos, target), target)
        scores = {0 if salvo.hit_test.has("automatic") else salvo.hit_test.needs for salvo in salvos}
        if stance == "overwatch" and len(scores) == 1 and all(scores):
            words = N_("On {needs}s: {toll}") if scores == {6} else N_("On {needs}+: {toll}")
            odds = _(words, needs=min(scores), toll=odds)
        effects = tuple(applied for salvo in salvos for applied in salvo.effects)
        line = line_of(then, shots[0])
        return FiringChance(watcher, watcher, line, spot, capitalised(odds), distance, effects=effects)


class AlertFireTool(ReactionFireTool):
    """A13: chooses which units on alert fire.

    When a group moves, a click on one of its units aims them at that one.
    """

    def __init__(self, table: AlternatingTabletop, reaction: Reaction) -> None:
        view, self._reaction = table.seat.view, reaction
        decision = reaction.decision(view)
        self._chosen_shots = {watcher: reaction.best(view, watcher) for watcher in decision.units}
        targets = list(dict.fromkeys(chance.target for chance in reaction.chances))
        tracks = {
            name: track for name, track in reaction.tracks.items() if view.figures[name].unit in targets
        }
        super().__init__(table, decision.side, targets, tracks)

    def find_chances(self) -> tuple[list[FiringChance], list[Span]]:
        view, tracks, found, spans = self.view, self._reaction.tracks, [], []
        for watcher, target, moment in sorted(self._chosen_shots.values(), key=lambda chance: chance.moment):
            then = arrived(view, tracks, moment)
            possible = (
                possible_shots(then, watcher, target, "alert")
                if shots_on_alert(then, watcher, target)
                else []
            )
            found.append(self.chance(then, watcher, target, possible, "alert"))
            exposed = exposure(view, watcher, target, tracks) if tracks else None
            spans += exposed.spans() if exposed else []
        return found, spans

    def click(self, point: Point, adding: bool) -> bool:
        return self.click_unit(self.table.team_under(point) or "")

    def click_unit(self, unit: str) -> bool:
        self._chosen_shots |= {
            chance.watcher: chance for chance in self._reaction.chances if chance.target == unit
        }
        if unit in self.targets:
            self.refresh_chances()
        return unit in self.targets

    def order(self, firing: list[str]) -> ReactAt:
        targets = {watcher: self._chosen_shots[watcher].target for watcher in firing}
        return replace(super().order(firing), targets=targets)

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        """None: the watched ground is already shown."""
        return None

    def start_card(self, gui: Gui) -> Card:
        card = Card(gui, _("On alert"), "alert", self.colours, _("Rule {rule}", rule="A13"))
        aimed_at = list(dict.fromkeys(chance.target for chance in self._chosen_shots.values()))
        trigger = _(_TRIGGERS[self._reaction.action], unit=self.names_of(aimed_at))
        card.text(f"{trigger} {self.where_they_fire()}" if self._reaction.action == "move" else trigger)
        if len(self.targets) > 1:
            card.note(_("Click another unit of the group to fire at that one."))
        card.note(_("Firing ends the alert. Holding keeps it."))
        return card


class ChargeReactionTool(ReactionFireTool):
    """A14: chooses whether each charged unit fires, holds or flees."""

    def __init__(self, table: AlternatingTabletop, answer: ChargeReaction) -> None:
        view, self._charger = table.seat.view, answer.charger
        self._decision = answer.decision(view)
        self._charged = [unit for unit in answer.targets if unit in view.standing]
        self._needs = roll_to_charge(view, answer.charger, self._charged)
        super().__init__(table, self._decision.side, [answer.charger], {})

    def find_chances(self) -> tuple[list[FiringChance], list[Span]]:
        view, charger = self.view, self._charger
        return [
            self.chance(view, unit, charger, *defensive_shots(view, unit, charger))
            for unit in self._decision.units
        ], []

    def prompt(self) -> tuple[str, str]:
        return _("Fire, hold or flee?"), super().prompt()[1]

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        return None

    def sightlines(self) -> Collection[Line]:
        return ()

    def draw_under(self, pen: Pen) -> None:
        for unit in self._decision.units:
            pen.line([self.view.centre(self._charger), self.view.centre(unit)], EXPOSED, 5, casing=WHITE)

    def start_card(self, gui: Gui) -> Card:
        card = Card(gui, _("Charged!"), "charge", self.colours, _("Rule {rule}", rule="A14"))
        unit = self.name_of(self._charger)
        if self._needs:
            chance = percent(charge_test(self.view, self._needs, self._charger, self._charged).chance)
            card.text(
                _(
                    "{unit}: charging, and needs {needs} or more ({chance}).",
                    unit=unit,
                    needs=self._needs,
                    chance=chance,
                )
            )
        else:
            card.text(_("{unit}: charging, with no way in at present.", unit=unit))
        return card

    def rolls(self) -> list[Roll]:
        free = [
            unit
            for unit in self._decision.units
            if unit in self._charged and not flight_barred(self.view, unit)
        ]
        return [*super().rolls(), Roll(free, "flee")]

    def other_answers(self, card: Card) -> None:
        view = self.view
        super().other_answers(card)
        for unit in (unit for unit in self._decision.units if unit in self._charged):
            chance = percent(flee_test(view, unit).chance)
            label = _("Flee ({chance})", chance=chance)
            label = f"{self.name_of(unit)} · {label}" if len(self._decision.units) > 1 else label
            barred = flight_barred(view, unit)
            cost = Tip(
                _("The try uses its activation for this turn. If it passes, it moves a short way off."), "A15"
            )
            flee = None if barred else partial(self.table.give, Flee(unit=unit))
            tip = self.table.tip(barred) if barred else cost
            card.buttons(Button(f"flee-{unit}", label, flee, None, "flee", "paper", tip), height=36)
