"""A26: choosing weapons and targets, with the losses to expect."""

from collections.abc import Collection, Mapping
from functools import cache, partial

from vtt.drawing.canvas.palette import BRASS, PAPER
from vtt.drawing.table.overlays import draw_ring
from vtt.drawing.table.pen import DASHED, Pen
from vtt.engine.orders import Order
from vtt.games.alternating.analysis.fire_plan import FirePlan, WeaponGroup
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.rules.damage.allocation import wounded_first
from vtt.games.alternating.rules.damage.attacks import line_of
from vtt.games.alternating.rules.damage.results import plain_wound
from vtt.games.alternating.rules.damage.saves import save_of
from vtt.games.alternating.rules.damage.to_wound import wound_test
from vtt.games.alternating.rules.forces import NEVER
from vtt.games.alternating.rules.shooting.firing_points import firing_points_left
from vtt.games.alternating.rules.shooting.volley import salvos_of
from vtt.games.alternating.rules.turn.open_steps import open_steps, steps_after
from vtt.games.alternating.ui.panels.rows import TickRow, add_rows
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.targeting import ActionTargetTool
from vtt.games.alternating.wording.terms import mode_name, mode_text, score_text
from vtt.geometry.points import Point, Pose
from vtt.ui.play.panels.card import Card
from vtt.ui.play.table.sightlines import Line
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _, localised
from vtt.wording.losses import losses_text
from vtt.wording.numbers import decimal


class ShootTool(ActionTargetTool):
    """Chooses weapons and targets.

    A click on an enemy aims all the fire at it, or only that of the weapons or figures picked first.
    """

    def __init__(self, table: AlternatingTabletop, unit: str) -> None:
        super().__init__(table, unit, "shoot")
        self.plan = FirePlan(self.view, unit, list(self.orders))
        self.target = self.plan.target
        self._picked: set[tuple[str, int]] = set()
        self._salvos = cache(lambda shots: salvos_of(self.view, shots, "action"))
        self._losses = cache(lambda shots, target: expected_losses(self.view, self._salvos(shots), target))
        self._line = cache(partial(line_of, self.view))

    def rule(self) -> str:
        return "A26"

    def title(self) -> str:
        return self.name_of(self.team)

    def order(self) -> Order:
        return self.plan.order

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
            self.target = target
            self.plan.aim_at(target)
        elif self.plan.redirect(self._picked, target):
            left = sum(shot[:2] in self._picked and shot.target != target for shot in self.plan.shots)
            self._picked = set()
            if left:
                self.table.news = _(
                    "Weapons with no sight, range or arc to it keep their target: {count}.", count=left
                )
        else:
            self.table.notice = Tip(_("None of the picked weapons has sight, range and arc to it."), "A26")

    def cancel(self) -> bool:
        had, self._picked = bool(self._picked), set()
        return had or super().cancel()

    def aimed_at(self) -> list[str]:
        return list(dict.fromkeys(shot.target for shot in self.plan.shots))

    def summary(self, target: str) -> str:
        shots = self.plan.shots if target in self.aimed_at() else self.plan.best[target]
        expected = self._losses(tuple(shots), target)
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

    def describe(self, card: Card) -> None:
        add_rows(card, "weapons", [self._row(weapon_group) for weapon_group in self.plan.weapon_groups()])
        if (ports := firing_points_left(self.view, self.team)) is not None:
            card.note(_("Figures that may fire from the transport: {count}.", count=ports))
        if len(self.orders) > 1:
            card.note(_("To split fire, click a weapon or a figure, and then its target."))
        for target in self.aimed_at():
            expected = self.expected_losses_text(self._losses(tuple(self.plan.shots), target), target)
            card.text(_("{target}: {toll}", target=self.name_of(target), toll=expected), bold=True)
        self._add_charge_note(card)

    def _add_charge_note(self, card: Card) -> None:
        """A5, A6: says on the card whether this fire would rule out a charge."""
        view, unit = self.view, self.team
        before, after = open_steps(view, unit), steps_after(view, unit, "shoot", slow_fire=self.plan.slow)
        if "charge" not in before or not self.plan.shots:
            return
        if "charge" in after:
            card.note(_("It may still sprint, or charge a unit that it shoots at."))
            return
        reach = view.rules.charge_range + ("move" in before) * max(map(view.move_of, view.survivors[unit]))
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
        fire = partial(self.table.give, self.plan.order) if self.plan.shots else None
        card.confirm_or_cancel(
            _("Shoot"), fire, self.cancel, None if fire else Tip(_("Tick at least one weapon."))
        )

    def _row(self, weapon_group: WeaponGroup) -> TickRow:
        weapons = [shot[:2] for shot in weapon_group.shots]
        weapon = self.view.figures[weapon_group.shots[0].figure].profile.weapons[weapon_group.shots[0].slot]
        name = " · ".join(dict.fromkeys([localised(weapon.name), mode_name(weapon_group.mode)]))
        return TickRow(
            f"weapon-{weapon_group.mode.id}"
            + f"-{weapon_group.target}" * (weapon_group.target != self.target),
            f"{len(weapon_group.shots)} × {name}",
            weapon_group.firing,
            partial(self._toggle, weapon_group),
            self.name_of(weapon_group.target)
            if self.aimed_at() != [weapon_group.target]
            else _("damage {damage}", damage=weapon_group.mode.damage),
            self._rolls_text(weapon_group),
            Tip(mode_text(self.view.setup, weapon_group.mode)),
            partial(self._pick, weapons) if weapon_group.firing and len(self.orders) > 1 else None,
            weapon_group.firing and self._picked >= set(weapons),
        )

    def _rolls_text(self, weapon_group: WeaponGroup) -> str:
        """The line that gives a row's shots, and its rolls to hit, wound and save."""
        view, target = self.view, weapon_group.target
        # T7: the target's cover depends on all who shoot at it, so the group is not judged alone.
        fire = self._salvos(tuple(dict.fromkeys([*self.plan.shots, *weapon_group.shots])))
        salvos = [salvo for salvo in fire if (salvo.mode, salvo.target) == (weapon_group.mode, target)]
        saves = [save_of(view, name, plain_wound(salvos[0])) for name in wounded_first(view, target)]
        wounds = sorted({wound_test(view, salvo, s).needs for salvo in salvos for s in salvo.strengths(view)})
        wound = dict.fromkeys(score_text(needs) for needs in (wounds[0], wounds[-1]))
        values = {
            "shots": decimal(sum(salvo.mean_dice for salvo in salvos), "0.#"),
            "hit": "/".join(dict.fromkeys(score_text(salvo.hit_test.needs) for salvo in salvos)),
            "wound": "…".join(wound),
            "save": "/".join(dict.fromkeys(score_text(save.test.needs) for save in saves)),
        }
        if all(save.invulnerable for save in saves):
            return _("shots {shots} · hit {hit} · wound {wound} · invuln. {save}", **values)
        if all(save.cover and save.test.needs < NEVER for save in saves):
            return _("shots {shots} · hit {hit} · wound {wound} · cover {save}", **values)
        return _("shots {shots} · hit {hit} · wound {wound} · save {save}", **values)
