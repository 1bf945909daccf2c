"""A26: choosing weapons and targets, with the losses to expect."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from vtt.drawing.canvas.palette import BRASS, PAPER
from vtt.drawing.table.overlays import draw_ring
from vtt.drawing.table.pen import DASHED, Pen
from vtt.engine.events import Refusal
from vtt.engine.orders import End, Order
from vtt.engine.rolls import DieTest
from vtt.engine.special.tokens import marked
from vtt.games.alternating.analysis.fire_plan import FirePlan, WeaponGroup
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.analysis.sheets import amount_under, current_mode
from vtt.games.alternating.rules.damage.allocation import wounded_first
from vtt.games.alternating.rules.damage.attacks import line_of
from vtt.games.alternating.rules.damage.results import plain_wound
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import save_of
from vtt.games.alternating.rules.damage.to_wound import wound_test
from vtt.games.alternating.rules.forces import NEVER
from vtt.games.alternating.rules.shooting.firing_points import firing_points_left
from vtt.games.alternating.rules.shooting.order import bonus_for_standing
from vtt.games.alternating.rules.shooting.sighting import sighting
from vtt.games.alternating.rules.shooting.volley import Shot, salvos_of
from vtt.games.alternating.rules.turn.open_steps import open_steps, steps_after
from vtt.games.alternating.ui.panels.rows import TickRow, add_rows
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.targeting import ActionTargetTool
from vtt.games.alternating.wording.terms import mode_name, mode_text, score_text
from vtt.geometry.points import Point, Pose
from vtt.session.plans import PlannedOrder
from vtt.ui.play.panels.card import Card
from vtt.ui.play.special_rules.card_rows import add_rules
from vtt.ui.play.table.sightlines import Line
from vtt.ui.play.tools.tool import Roll
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import N_, _, localised
from vtt.wording.losses import losses_text
from vtt.wording.numbers import decimal
from vtt.wording.special_rules.names import rule_name

# The room on the card that the weapons give up to the choice of keeping the move.
_MOVE_CHOICE = 40
_OBSTACLES = {
    "no-sight": N_("No line of sight: {count}."),
    "out-of-range": N_("Out of range: {count}."),
    "outside-arc": N_("Outside their arc: {count}."),
    None: N_("Barred by a rule: {count}."),
}


class ShootTool(ActionTargetTool):
    """Chooses weapons and targets.

    A click on an enemy aims all the fire at it, or only that of the weapons or figures picked first.
    """

    def __init__(self, table: AlternatingTabletop, unit: str) -> None:
        super().__init__(table, unit, "shoot")
        self.plan = FirePlan(self.view, unit, list(self.orders))
        if self.remembered:
            self.plan.aim_at(self.remembered)
        self.target = self.remembered or self.plan.target
        self._picked: set[tuple[str, int]] = set()
        # T14: the position by whether the unit keeps its move, and so counts as having moved.
        self._view_if = cache(lambda keeps: marked(self.view, unit, "moved") if keeps else self.view)
        self._wants_move: bool | None = None
        self._bonus = cache(lambda shots: bonus_for_standing(self.view, unit, shots))
        self._salvos = cache(lambda shots, keeps: salvos_of(self._view_if(keeps), shots, "action"))
        self._losses = cache(
            lambda shots, target, keeps: expected_losses(
                self._view_if(keeps), self._salvos(shots, keeps), target
            )
        )
        self._barred = cache(self._refusal_on_the_move)
        self._line = cache(partial(line_of, self.view))

    def rule(self) -> str:
        return "A26"

    def title(self) -> str:
        return self.name_of(self.team)

    def order(self) -> Order:
        return replace(self.plan.order, keep_move=self._keeps_move)

    @property
    def _standing_rule(self) -> str | None:
        """T14: the rule for whose sake this fire would give up a move that the unit could still make."""
        rule = self._bonus(tuple(self.plan.shots)) if self.plan.shots else None
        return rule if rule and "move" in open_steps(self.view, self.team) else None

    @property
    def _keeps_move(self) -> bool:
        """Whether it fires without the bonus: as the player chose, or else if the bonus is worth nothing."""
        shots = tuple(self.plan.shots)
        if not self._standing_rule or self._barred(shots):
            return False
        return (
            self._wounds(shots, True) > self._wounds(shots, False) - 1e-6
            if self._wants_move is None
            else self._wants_move
        )

    def _wounds(self, shots: tuple[Shot, ...], keeps: bool) -> float:
        return sum(self._losses(shots, target, keeps).wounds for target in self.aimed_at())

    def _refusal_on_the_move(self, shots: tuple[Shot, ...]) -> Refusal | None:
        """Why the plan, whose `shots` those are, cannot be fired by a unit that keeps its move."""
        return self.table.seat.session.game.check(replace(self.plan.order, keep_move=True))

    def prompt(self) -> tuple[str, str]:
        if self._picked:
            return _("Split the fire"), _("Click the target for the picked weapons")
        return super().prompt()

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        return None

    def click(self, point: Point, adding: bool) -> bool:
        figure = self.table.under(point)
        if figure in self.view.standing.get(self.team, ()):
            self._pick(
                [(figure or "", slot) for slot in range(len(self.view.figures[figure or ""].profile.weapons))]
            )
            return True
        return super().click(point, adding)

    def _pick(self, weapons: Collection[tuple[str, int]]) -> None:
        """Picks these weapons, or unpicks them if they are all picked."""
        self._picked = (
            self._picked - set(weapons) if self._picked >= set(weapons) else self._picked | set(weapons)
        )

    def _toggle(self, weapon_group: WeaponGroup) -> None:
        """Ticks or unticks a row of weapons. One that no longer fires is no longer picked."""
        before = {shot[:2] for shot in self.plan.shots}
        self.plan.toggle(weapon_group)
        self._picked -= before - {shot[:2] for shot in self.plan.shots}

    def aim_at(self, target: str) -> None:
        if not self._picked:
            super().aim_at(target)
            self.plan.aim_at(target)
        elif self.plan.redirect(self._picked, target):
            left = [shot for shot in self.plan.shots if shot[:2] in self._picked and shot.target != target]
            self._picked = set()
            if left:
                self.table.news = _(
                    "These keep their target. {reasons}", reasons=self._obstacles(left, target)
                )
        else:
            shots = [shot for shot in self.plan.shots if shot[:2] in self._picked]
            words = _(
                "None of the picked weapons can fire at it. {reasons}", reasons=self._obstacles(shots, target)
            )
            self.table.notice = Tip(words, "A26")

    def _obstacles(self, shots: Sequence[Shot], target: str) -> str:
        """How many of the shots lack sight, how many range and how many arc, to another target."""
        seen = sighting(self.view, self.team, target)
        counts = Counter(seen.obstacle(shot.figure, shot.mode) for shot in shots)
        return " ".join(_(_OBSTACLES[code], count=count) for code, count in counts.items())

    def cancel(self) -> bool:
        had, self._picked = bool(self._picked), set()
        return had or super().cancel()

    def aimed_at(self) -> list[str]:
        return list(dict.fromkeys(shot.target for shot in self.plan.shots))

    def summary(self, target: str) -> str:
        shots = self.plan.shots if target in self.aimed_at() else self.plan.best[target]
        expected = self._losses(tuple(shots), target, self._keeps_move)
        # A single number, since a gun line sees many targets at once.
        if expected.losses >= 0.5 and len(self.view.survivors[target]) > 1:
            return losses_text(expected.losses)
        return _("{wounds} wounds", wounds=decimal(expected.wounds))

    def sightlines(self) -> Collection[Line]:
        return dict.fromkeys(map(self._line, self.plan.shots))

    def draw_under(self, pen: Pen) -> None:
        for line in self.sightlines():
            pen.line(line, PAPER, 1, dash=DASHED)

    def draw_over(self, pen: Pen) -> None:
        super().draw_over(pen)
        for figure in {figure for figure, _slot in self._picked} & set(self.view.footprints):
            draw_ring(pen, self.view.footprints[figure], BRASS)

    def rolls(self) -> list[Roll]:
        return self.attack_rolls([self.team], self.aimed_at())

    def describe(self, card: Card) -> None:
        rows = [self._row(weapon_group) for weapon_group in self.plan.weapon_groups()]
        add_rows(card, "weapons", rows, _MOVE_CHOICE * bool(self._standing_rule))
        if (ports := firing_points_left(self.view, self.team)) is not None:
            card.note(_("Figures that may fire from the transport: {count}.", count=ports))
        if len(self.orders) > 1 and not self._standing_rule:
            card.note(_("To split fire, click a weapon or a figure, and then its target."))
        shots, keeps = tuple(self.plan.shots), self._keeps_move
        add_rules(
            card, self.view, (applied for salvo in self._salvos(shots, keeps) for applied in salvo.effects)
        )
        self._add_move_choice(card)
        for target in self.aimed_at():
            expected = self.expected_losses_text(self._losses(shots, target, keeps), target)
            card.text(_("{target}: {toll}", target=self.name_of(target), toll=expected), bold=True)
        self._add_charge_note(card)

    def _add_move_choice(self, card: Card) -> None:
        """T14: adds the choice between a bonus for standing still and the move, with the odds of each."""
        if not (rule := self._standing_rule):
            return
        shots = tuple(self.plan.shots)

        def row(name: str, title: str, keeps: bool) -> TickRow:
            if keeps and (refusal := self._barred(shots)):
                return TickRow(name, title, False, None, tip=self.table.tip(refusal))
            wounds = _("{wounds} wounds", wounds=decimal(self._wounds(shots, keeps)))
            return TickRow(
                name, title, keeps == self._keeps_move, partial(setattr, self, "_wants_move", keeps), wounds
            )

        card.note(
            _(
                "{rule}: the bonus for standing still costs the unit its move.",
                rule=rule_name(self.view, rule),
            )
        )
        add_rows(
            card,
            "standing",
            [row("stand-still", _("Stand still"), False), row("keep-move", _("Keep the move"), True)],
        )

    def _add_charge_note(self, card: Card) -> None:
        """A5, A6: says on the card whether this fire would rule out a charge."""
        view, unit = self.view, self.team
        before, after = open_steps(view, unit), steps_after(view, unit, "shoot", slow_fire=self.plan.slow)
        if "charge" not in before or not self.plan.shots:
            return
        stands = bool(self._standing_rule) and not self._keeps_move
        if "charge" in after:
            card.note(
                _("It may still charge a unit that it shoots at.")
                if stands
                else _("It may still sprint, or charge a unit that it shoots at.")
            )
            return
        move = ("move" in before) * max(map(view.move_of, view.survivors[unit]))
        reach = view.rules_of(unit).charge_range + move
        foe_in_reach = any(view.within(unit, foe, reach) for foe in view.foes_of(unit))
        add = card.warning if foe_in_reach else card.note
        add(_("Firing these weapons rules out the charge and the sprint."))
        if self.plan.has_assault_weapons and "charge" in steps_after(view, unit, "shoot"):
            card.buttons(
                Button(
                    "handy",
                    _("Assault weapons and pistols only"),
                    self.plan.keep_assault_weapons,
                    style="paper",
                ),
                height=30,
            )

    def finish_card(self, card: Card) -> None:
        fire = partial(self.table.give, self.order()) if self.plan.shots else None
        if fire and len(self.view.active) == 1 and self._may_go_on():
            end = partial(self.table.give, self.order(), [PlannedOrder(End(), self.view.poses)])
            card.buttons(
                Button("shoot-and-end", _("Shoot, then end the activation"), end, style="paper"), height=30
            )
        card.confirm_or_cancel(
            _("Shoot"), fire, self.cancel, None if fire else Tip(_("Tick at least one weapon."))
        )

    def _may_go_on(self) -> bool:
        """Whether the unit may have something left to do after this fire."""
        table, unit = self.table, self.team
        casts = table.offers(unit)["cast"].refusal is None
        steps = set(steps_after(self.view, unit, "shoot", slow_fire=self.plan.slow))
        stands = self._standing_rule and not self._keeps_move
        return bool(steps - ({"move"} if stands else set()) or casts or table.open_rules(unit))

    def _row(self, weapon_group: WeaponGroup) -> TickRow:
        weapons = [shot[:2] for shot in weapon_group.shots]
        weapon = self.view.figures[weapon_group.shots[0].figure].profile.weapons[weapon_group.shots[0].slot]
        name = " · ".join(dict.fromkeys([localised(weapon.name), mode_name(weapon_group.mode)]))
        mode, salvos = weapon_group.mode, self._salvos_of(weapon_group)
        return TickRow(
            f"weapon-{weapon_group.mode.id}"
            + f"-{weapon_group.target}" * (weapon_group.target != self.target),
            f"{len(weapon_group.shots)} × {name}",
            weapon_group.firing,
            partial(self._toggle, weapon_group),
            self.name_of(weapon_group.target)
            if self.aimed_at() != [weapon_group.target]
            else _("damage {damage}", damage=amount_under(mode.damage, salvos[0].effects, "damage")),
            self._rolls_text(salvos),
            Tip(mode_text(self.view.setup, current_mode(self.view, weapon_group.shots[0].figure, mode))),
            partial(self._pick, weapons) if weapon_group.firing and len(self.orders) > 1 else None,
            weapon_group.firing and self._picked >= set(weapons),
        )

    def _salvos_of(self, weapon_group: WeaponGroup) -> list[Salvo]:
        # T7: the target's cover depends on all who shoot at it, so the group is not judged alone.
        fire = self._salvos(tuple(dict.fromkeys([*self.plan.shots, *weapon_group.shots])), self._keeps_move)
        return [
            salvo for salvo in fire if (salvo.mode, salvo.target) == (weapon_group.mode, weapon_group.target)
        ]

    def _rolls_text(self, salvos: Sequence[Salvo]) -> str:
        """The line that gives a row's shots, and its rolls to hit, wound and save."""
        view, target = self.view, salvos[0].target
        saves = [save_of(view, name, plain_wound(salvos[0])) for name in wounded_first(view, target)]
        tests = (wound_test(view, salvo, s) for salvo in salvos for s in salvo.strengths(view))
        wounds = sorted(tests, key=lambda test: -test.chance)
        wound = dict.fromkeys(map(_needs_text, (wounds[0], wounds[-1])))
        values = {
            "shots": decimal(sum(salvo.mean_dice for salvo in salvos), "0.#"),
            "hit": "/".join(dict.fromkeys(_needs_text(salvo.hit_test) for salvo in salvos)),
            "wound": "…".join(wound),
            "save": "/".join(dict.fromkeys(_needs_text(save.test) for save in saves)),
        }
        if all(save.invulnerable for save in saves):
            return _("shots {shots} · hit {hit} · wound {wound} · invuln. {save}", **values)
        if all(save.cover and save.test.needs < NEVER for save in saves):
            return _("shots {shots} · hit {hit} · wound {wound} · cover {save}", **values)
        return _("shots {shots} · hit {hit} · wound {wound} · save {save}", **values)


def _needs_text(test: DieTest) -> str:
    return _("auto") if test.has("automatic") else score_text(test.needs)
