"""A6, A26: the order to shoot."""

from collections.abc import Sequence
from dataclasses import dataclass

from vtt.engine.actions import ActionRule
from vtt.engine.events import Refusal
from vtt.engine.offers import Offer, refusal_of
from vtt.engine.orders import Action
from vtt.engine.special.lookup import fire_prohibition
from vtt.engine.special.tokens import marked
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.damage.attacks import fire
from vtt.games.alternating.rules.damage.expected import expected_of
from vtt.games.alternating.rules.orders import Aim
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import ReactionCheck
from vtt.games.alternating.rules.shooting.declaring import aimed_shots, declared_shots
from vtt.games.alternating.rules.shooting.firing_points import (
    firing_points_left,
    require_firing_points,
    take_firing_points,
)
from vtt.games.alternating.rules.shooting.sighting import off_limits, require_foe
from vtt.games.alternating.rules.shooting.volley import (
    Shot,
    best_shots,
    forbidden_fire,
    possible_shots,
    ranged_weapons,
    salvos_of,
    why_not,
)
from vtt.games.alternating.rules.turn.chains import (
    assault_chain,
    give_up,
    nearest_first,
    record_action,
    require_step,
    take_step,
)


@dataclass(frozen=True)
class Shoot(Action):
    """The order to shoot: at one `target` with the best weapons, or as `fire` declares."""

    do = "shoot"
    target: str | None = None
    fire: Sequence[Aim] = ()
    # T14: whether it forgoes any bonus for standing still, so as to keep its move.
    keep_move: bool = False


def require_free_to_shoot(position: Battle, unit: str) -> None:
    require_step(position, unit, "shoot")
    if not any(ranged_weapons(position, unit)):
        raise forbidden_fire(position, unit) or Refusal("A26", "no-guns", unit=unit)
    require_firing_points(position, unit, ())


def legal_shots(position: Battle, unit: str, target: str, weapon: str | None = None) -> list[Shot]:
    """All that the unit could fire at the target now, perhaps with one weapon or mode. Raises `Refusal`."""
    require_foe(position, unit, target, "A26")
    if refusal := forbidden_fire(position, unit, target):
        raise refusal
    arms = list(ranged_weapons(position, unit))
    if weapon is not None:
        known = list(dict.fromkeys(mode.id for _, _, mode in arms))
        arms = [arm for arm in arms if weapon in (arm[2].id, arm[2].id.partition(":")[0])]
        if not arms:
            barred = forbidden_fire(position, unit, target, weapon=weapon)
            raise barred or Refusal("A26", "no-such-weapon", name=weapon, choices=known)
    if assault_chain(position, unit, "shoot") and "handy-weapons-only" not in position.waived:
        arms = [arm for arm in arms if arm[2].is_assault_or_pistol]
        if not arms:
            position.forbid(Refusal("A6", "handy-weapons-only"))
    position.forbid(off_limits(position, unit, target))
    shots = [shot for shot in possible_shots(position, unit, target) if shot[:3] in arms]
    if not shots:
        refusal = forbidden_fire(position, unit, target, weapon=weapon) or why_not(
            position, unit, target, arms
        )
        raise position.unless_waived(refusal) or refusal
    return shots


def judge_shots(position: Battle, unit: str, order: Shoot) -> list[Shot]:
    position = marked(position, unit, "moved") if order.keep_move else position
    require_free_to_shoot(position, unit)
    if (order.target is None) == (not order.fire):
        raise Refusal(None, "target-or-fire")
    if order.target is not None:
        shots = legal_shots(position, unit, order.target)
        # If none is left, it is for want of a firing point or of a grenade: the first shot says which.
        best = best_shots(position, shots, "action", firing_points_left(position, unit))
        return best or aimed_shots(position, Aim(shots[0].mode.id, order.target), shots, [])
    return declared_shots(
        position, [(aim, legal_shots(position, unit, aim.target, aim.weapon)) for aim in order.fire]
    )


def bonus_for_standing(position: Battle, unit: str, shots: Sequence[Shot]) -> str | None:
    """T14: the special rule for whose sake these shots would give up the unit's move, if any.

    That is one that makes them better, or allows them at all, because the unit has not moved.
    """
    if not (position.has_special_rules and position.rules.standing_still_gives_up_move):
        return None
    if (
        position.has_done(unit, "moved")
        or unit not in position.standing
        or "move" in position.deeds(unit).links
    ):
        return None
    moved = marked(position, unit, "moved")
    for shot in {shot[2:]: shot for shot in shots}.values():
        if refusal := fire_prohibition(moved, moved.wielding(shot.figure, shot.mode, shot.target)):
            return str(refusal.values["special"])
    still = salvos_of(position, shots, "action")
    # A mark moves no figure.
    moved.sightings.update(position.sightings)
    going = salvos_of(moved, shots, "action")
    if still == going or expected_of(position, still) <= expected_of(moved, going):
        return None
    first, second = ([applied for salvo in salvos for applied in salvo.effects] for salvos in (still, going))
    return next(
        (applied.rule for applied in first + second if (applied in first) != (applied in second)), None
    )


@dataclass(frozen=True)
class Shooting(Step[Battle]):
    """Fires a unit's shots, which may draw fire in turn."""

    tag = "Shooting"
    judges_again = True
    unit: str
    shots: tuple[Shot, ...]
    keep_move: bool = False

    def run(self, play: Play[Battle]) -> None:
        if not self.keep_move and (rule := bonus_for_standing(play.position, self.unit, self.shots)):
            give_up(play, self.unit, ("move", "sprint"), rule)
        take_step(play, self.unit, "shoot")
        deeds = play.position.deeds(self.unit)
        shot_at = tuple(dict.fromkeys([*deeds.shot_at, *(shot.target for shot in self.shots)]))
        slow = deeds.slow_fire or not all(shot.mode.is_assault_or_pistol for shot in self.shots)
        record_action(play, self.unit, shot_at=shot_at, slow_fire=slow)
        take_firing_points(play, self.unit, [shot.figure for shot in self.shots])
        play.then(ReactionCheck((self.unit,), "shoot"))
        fire(play, self.shots, "action", as_moved=self.keep_move)


class ShootRule(ActionRule[Battle]):
    """The action of shooting."""

    rule = "A26"
    order = Shoot
    frames = (Shooting,)

    def judge(self, view: Battle, actor: str, order: Shoot) -> Frames[Battle]:
        return (Shooting(actor, tuple(judge_shots(view, actor, order)), order.keep_move),)

    def offers(self, view: Battle, actor: str) -> list[Offer]:
        orders = {foe: Shoot(foe, unit=actor) for foe in nearest_first(view, actor, view.foes_of(actor))}
        if_none = Refusal("A26", "no-enemy")
        return [self.offer(view, actor, orders, require=require_free_to_shoot, if_none=if_none)]

    def check(self, view: Battle, actor: str, order: Shoot) -> Refusal | None:
        # Which weapons are best does not bear on whether it may fire.
        return refusal_of(lambda: legal_shots(view, actor, str(order.target)))
