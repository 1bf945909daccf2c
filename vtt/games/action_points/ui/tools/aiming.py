"""Firing and spotting: who can, past what cover, and at which odds."""

from collections.abc import Collection, Mapping
from functools import partial

from vtt.drawing.canvas.palette import PAPER
from vtt.drawing.table.pen import DASHED, Pen
from vtt.engine.orders import Order, Shoot
from vtt.engine.rolls import DieTest
from vtt.games.action_points.analysis.odds import fire_odds
from vtt.games.action_points.rules.camouflage.spotting import spotting_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import Shot, Volley, aim
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.ui.tools.targeting import ActionTargetTool
from vtt.games.action_points.wording.log import modifiers_text
from vtt.games.action_points.wording.terms import term
from vtt.geometry.points import Pose
from vtt.ui.play.panels.card import Card
from vtt.ui.play.special_rules.card_rows import add_rules
from vtt.ui.play.table.sightlines import Line, clear_line
from vtt.ui.play.tools.tool import Roll
from vtt.ui.widgets.controls import draw_choice
from vtt.wording.language import _, localised, ngettext
from vtt.wording.losses import about_hits, losses_text
from vtt.wording.numbers import percent
from vtt.wording.terms import capitalised


def line_of(view: Skirmish, shot: Shot) -> Line:
    """A shot's line of sight."""
    line = view.sight_blockers.line(view.eye(shot.figure), view.eye(shot.aim))
    return line.start, line.end


class SpotTool(ActionTargetTool):
    """B15: chooses a marker to spot, and the PA to spend on it."""

    def rule(self) -> str:
        return "B15"

    def test(self, marker: str) -> DieTest:
        """The spotting test against a marker, with the PA chosen."""
        cost = self.view.rules_of(self.team).spot_cost
        return spotting_test(self.view, self.team, marker, (self.pa or cost) - cost)

    def summary(self, target: str) -> str:
        return _("Spot: {chance}", chance=percent(self.test(target).chance))

    def rolls(self) -> list[Roll]:
        return [Roll([self.team], "spot")]

    def describe(self, card: Card) -> None:
        self.describe_test(card)
        self.choose_pa(card, self.view.rules_of(self.team).spot_cost)

    def describe_test(self, card: Card) -> None:
        test = self.test(self.target)
        odds = _(
            "Spotted on {needs} or less: {chance}",
            needs=test.needs,
            chance=percent(test.chance),
        )
        card.text(odds, 15, bold=True)
        working = [_("Experience {score}", score=test.score)]
        if modifiers := modifiers_text(self.view, test.modifiers):
            working.append(_("on the die: {modifiers}", modifiers=modifiers))
        card.note(" · ".join(working))
        add_rules(card, self.view, test.effects)

    def sightlines(self) -> Collection[Line]:
        line = clear_line(self.view, self.view.eyes(self.team), [self.table.marker_eye(self.target)])
        return [line] if line else []

    def draw_under(self, pen: Pen) -> None:
        for line in self.sightlines():
            pen.line(line, PAPER, 2, dash=DASHED, keep_clear=True)


class ShootTool(SpotTool):
    """B11: chooses a target to fire at. At a marker, a shot begins as a spotting test (B12)."""

    def __init__(self, table: ActionPointsTabletop, team: str) -> None:
        super().__init__(table, team)
        # B21: for each target, the weapons that the player has chosen.
        self._chosen: dict[str, dict[str, str]] = {}
        self.refresh_odds()

    def refresh_odds(self) -> None:
        super().refresh_odds()
        team = self.team
        targets = (name for name in self.offer.orders if name in self.view.standing)
        volleys = {name: aim(self.view, team, name, chosen=self._chosen.get(name)) for name in targets}
        self._volleys = {name: volley for name, volley in volleys.items() if volley}
        self._odds = {name: fire_odds(self.view, volley, name) for name, volley in self._volleys.items()}

    def order(self) -> Order:
        return Shoot(self.target, self._chosen.get(self.target), unit=self.team)

    def _choose(self, figure: str, weapon: str) -> None:
        """Has the figure fire that weapon, unless the team would be left with no shot."""
        chosen = {**self._chosen.get(self.target, {}), figure: weapon}
        if refusal := self.table.seat.session.game.check(Shoot(self.target, chosen, unit=self.team)):
            self.table.notice = self.table.tip(refusal)
            return
        self._chosen[self.target] = chosen
        self.refresh_odds()

    def _add_weapon_choices(self, card: Card, volley: Volley) -> None:
        """B21: adds a row of weapons for each figure that has several, or a limited one."""
        view = self.view
        firing = {shot.figure: shot.weapon.id for shot in volley.shots} | self._chosen.get(self.target, {})
        for figure in view.standing[self.team]:
            weapons = view.weapons_of(figure)
            if len(weapons) < 2 and not any(weapon.uses for weapon in weapons):
                continue
            options = {
                w.id: localised(w.name) + (f" ({view.uses_left(figure, w)})" if w.uses else "")
                for w in weapons
            }
            options |= {"": _("Hold fire")} if len(weapons) < 2 else {}
            card.note(self.table.seat.names.of(figure))
            draw = partial(draw_choice, card.gui, name=f"weapon-{figure}", options=options, paper=True)
            card.row(30, partial(draw, current=firing.get(figure, ""), choose=partial(self._choose, figure)))

    def rule(self) -> str:
        return "B11" if self.target in self._volleys else "B12"

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        return self.team, {}

    def highlighted(self) -> Collection[str]:
        volley = self._volleys.get(self.target)
        return [shot.figure for shot in volley.shots] if volley else (self.team,)

    def summary(self, target: str) -> str:
        if target not in self._odds:
            return super().summary(target)
        if not self._volleys[target].can_hurt:
            return _("Cannot hurt it")
        return capitalised(about_hits(self._odds[target].hits))

    def rolls(self) -> list[Roll]:
        fire = [Roll([self.team], "accuracy"), Roll([self.team], "effect")]
        if (volley := self._volleys.get(self.target)) is None:
            return [*super().rolls(), *fire]
        return fire + [Roll([self.target], "save")] * any(salvo.effect.saves for salvo in volley.salvos)

    def describe(self, card: Card) -> None:
        volley, rules = self._volleys.get(self.target), self.view.rules_of(self.team)
        if volley is None:
            self.describe_test(card)
            card.text(_("If it is spotted, the team fires at once for no further PA."))
            if self.view.hidden(self.team):
                card.warning(_("If it fires, it loses its camouflage."))
            return
        odds, size = self._odds[self.target], len(self.view.standing[self.team])
        able = ngettext(
            "{count} of {size} can fire", "{count} of {size} can fire", len(volley.shots), size=size
        )
        card.text(
            " · ".join([able, capitalised(term(f"{volley.cover}-cover")), _("{pa} PA", pa=rules.fire_cost)]),
            bold=True,
        )
        names = {shot.weapon.id: localised(shot.weapon.name) for shot in volley.shots}
        for test, victims, *_rest in volley.salvos:
            values = {"weapon": names[test.weapon or ""], "needs": test.needs}
            words = ngettext(
                "{weapon}: {count} die, {needs} or less",
                "{weapon}: {count} dice, {needs} or less",
                test.dice,
                **values,
            )
            if automatic := test.has("automatic"):
                words = ngettext(
                    "{weapon}: {count} automatic hit",
                    "{weapon}: {count} automatic hits",
                    test.dice,
                    weapon=values["weapon"],
                )
            details = ", ".join(
                filter(
                    None,
                    [
                        "" if automatic else modifiers_text(self.view, test.modifiers),
                        "" if victims else _("cannot hurt it"),
                    ],
                )
            )
            card.note(f"{words} ({details})" if details else words)
        self._add_weapon_choices(card, volley)
        add_rules(card, self.view, (applied for salvo in volley.salvos for applied in salvo.effects))
        expected = {"hits": capitalised(about_hits(odds.hits)), "losses": losses_text(odds.losses)}
        card.text(
            _(
                "{hits} and {losses}. Its morale drops {chance} of the time.",
                chance=percent(odds.drops),
                **expected,
            )
        )

    def finish_card(self, card: Card) -> None:
        volley = self._volleys.get(self.target)
        if volley and self.view.hidden(self.team) and not volley.stays_hidden(self.view):
            card.warning(_("This shot ends its camouflage."))
        again = self.table.firing == self.team and self.target == self.remembered
        card.confirm_or_cancel(_("Fire again") if again else _("Shoot"), self._confirm, self.cancel)

    def sightlines(self) -> Collection[Line]:
        volley = self._volleys.get(self.target)
        return [line_of(self.view, shot) for shot in volley.shots] if volley else super().sightlines()
