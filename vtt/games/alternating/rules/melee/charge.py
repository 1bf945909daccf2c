"""A7, A14, A28: declaring a charge, the answer to it, and the roll."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from vtt.engine.actions import ActionRule
from vtt.engine.events import Refusal
from vtt.engine.movement.clearances import require_clear
from vtt.engine.movement.paths import Tracks
from vtt.engine.movement.regrouping import require_regrouped
from vtt.engine.offers import Offer, refusal_of
from vtt.engine.orders import Action, Order, React
from vtt.engine.real_dice import Target
from vtt.engine.special.lookup import allows, number_of, require_allowed
from vtt.engine.special.records import Situation
from vtt.engine.special.tokens import marked
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.engine.throwing import written
from vtt.games.alternating.rules.d6 import roll_total
from vtt.games.alternating.rules.damage.attacks import fire
from vtt.games.alternating.rules.melee.approach_paths import Ways, approaches
from vtt.games.alternating.rules.melee.fight import Fighting, may_assault
from vtt.games.alternating.rules.melee.flight import Flee, Fleeing, require_free_to_evade
from vtt.games.alternating.rules.melee.pile_in import MeleeMove
from vtt.games.alternating.rules.movement.moving import may_move, require_mobile
from vtt.games.alternating.rules.movement.proposed_moves import ProposedMove
from vtt.games.alternating.rules.orders import ReactAt
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.declaring import judge_reaction_fire
from vtt.games.alternating.rules.shooting.sighting import require_foe
from vtt.games.alternating.rules.shooting.volley import (
    Shot,
    Stance,
    best_shots,
    forbidden_fire,
    possible_shots,
)
from vtt.games.alternating.rules.totals import charge_test
from vtt.games.alternating.rules.turn.chains import (
    current_activation,
    nearest_first,
    record_action,
    require_step,
    take_step,
)
from vtt.geometry.tracks import Track

# The mark of a unit that has fired in support of another, and so has no more overwatch this turn.
_SUPPORTED = "supported"


@dataclass(frozen=True)
class Charge(Action):
    """The order to declare a charge at one `target`, or at several `targets`."""

    do = "charge"
    target: str | None = None
    targets: Sequence[str] = ()


def require_free_to_charge(position: Battle, unit: str) -> None:
    require_step(position, unit, "charge")
    require_mobile(position, unit)
    if not may_assault(position, unit):
        position.forbid(Refusal("A11", "no-assault-left", unit=unit))
    if any("strike" in deeds.links for deeds in current_activation(position).deeds.values()):
        position.forbid(Refusal("A12", "charges-first", unit=unit))


def judge_charge(position: Battle, unit: str, targets: Sequence[str]) -> "Declaring":
    require_free_to_charge(position, unit)
    if not targets:
        raise Refusal("A28", "no-charge-target")
    limit, shot_at = position.rules_of(unit).charge_range, position.deeds(unit).shot_at
    for target in targets:
        require_foe(position, unit, target, "A28")
        require_allowed(position, unit, "charge", target)
        if shot_at and target not in shot_at:
            position.forbid(Refusal("A7", "not-shot-at", position.centre(target), target=target))
        if not any(position.level_with(name, position.standing[target]) for name in position.standing[unit]):
            raise Refusal("T13", "another-storey", position.centre(target), target=target)
        if not position.within(unit, target, limit):
            values = {"target": target, "distance": position.gap(unit, target), "limit": limit}
            position.forbid(Refusal("A28", "beyond-charge", position.centre(target), **values))
    return Declaring(unit, tuple(dict.fromkeys(targets)))


def may_charge(position: Battle, unit: str) -> bool:
    """Whether the unit could still declare a charge, from where it stands or after its move."""
    if unit not in position.standing or refusal_of(partial(require_free_to_charge, position, unit)):
        return False
    if any(
        refusal_of(partial(judge_charge, position, unit, [foe])) is None for foe in position.foes_of(unit)
    ):
        return True
    if not may_move(position, unit):
        return False
    reach = position.rules_of(unit).charge_range + max(map(position.move_of, position.standing[unit]))
    targets = position.deeds(unit).shot_at or position.foes_of(unit)
    return any(position.within(unit, target, reach) for target in targets)


@dataclass(frozen=True)
class Declaring(Step[Battle]):
    """Declares a charge, and queues the reaction and the roll."""

    tag = "Declaring"
    unit: str
    targets: tuple[str, ...]

    def run(self, play: Play[Battle]) -> None:
        take_step(play, self.unit, "charge")
        play.tell("charges", unit=self.unit, targets=list(self.targets))
        play.then(ChargeReaction(self.unit, self.targets), ChargeRoll(self.unit, self.targets), ChargesMade())


def defensive_shots(position: Battle, unit: str, charger: str) -> tuple[list[Shot], Stance]:
    """A14: all that the unit could fire at the charger, on 6s or at full skill on alert.

    A character is not protected.
    """
    stance: Stance = "alert" if position.status[unit].alert else "overwatch"
    able = (
        unit in position.standing and charger in position.standing and not position.has_done(unit, _SUPPORTED)
    )
    return possible_shots(position, unit, charger, stance) if able else [], stance


def defensive_fire(position: Battle, unit: str, charger: str) -> tuple[list[Shot], Stance]:
    """The best of the `defensive_shots`."""
    shots, stance = defensive_shots(position, unit, charger)
    return best_shots(position, shots, stance), stance


def supporters(position: Battle, targets: Sequence[str]) -> list[str]:
    """T14: the other units that may fire at whoever charges the targets.

    Each needs a `support_range`, and so does the target, unless the supporter may help any friend.
    """

    def reach(unit: str) -> float:
        return number_of(position, "support_range", Situation(unit), 0.0)

    def helps(friend: str, unit: str) -> bool:
        alike = reach(unit) or allows(position, friend, "support-any-friend")
        return bool(alike) and position.within(friend, unit, reach(friend))

    helped = [unit for unit in targets if unit in position.standing]
    friends = position.teams_of(position.units[helped[0]].side) if helped else []
    return [
        friend
        for friend in friends
        if friend not in targets and reach(friend) and any(helps(friend, unit) for unit in helped)
    ]


def flight_barred(position: Battle, unit: str) -> Refusal | None:
    """Why the unit may not flee from a charge; None if it may."""
    return refusal_of(lambda: require_free_to_evade(position, unit))


@dataclass(frozen=True)
class ChargeReaction(Question[Battle]):
    """Asks how the targets of a charge react.

    A14: `react` names those that fire, and the rest hold. After a `flee`, the others are asked again.
    """

    tag = "Answer"
    charger: str
    targets: tuple[str, ...]

    def able(self, position: Battle) -> tuple[str, ...]:
        """The targets that could fire or flee, and the supporters that could fire."""
        return tuple(
            unit
            for unit in (*self.targets, *supporters(position, self.targets))
            if unit in position.standing
            and not position.engaged(unit)
            and (
                (unit in self.targets and not flight_barred(position, unit))
                or (
                    not position.has_done(unit, _SUPPORTED)
                    and possible_shots(position, unit, self.charger, "overwatch")
                )
            )
        )

    def applies(self, position: Battle) -> bool:
        return self.charger in position.standing and bool(self.able(position))

    def decision(self, position: Battle) -> Decision:
        return Decision(
            position.setup.opponent(position.units[self.charger].side), "reaction", self.able(position)
        )

    def default(self, view: Battle) -> Frames[Battle]:
        return ()

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        able = self.able(view)
        if isinstance(order, Flee):
            if order.unit is None and len(able) > 1:
                raise Refusal("T11", "which-unit", choices=list(able))
            unit = order.unit or able[0]
            if unit in self.targets and unit in view.standing:
                require_free_to_evade(view, unit)
            if unit not in able or unit not in self.targets:
                raise Refusal("A14", "not-a-watcher", name=unit)
            others = tuple(target for target in self.targets if target != unit)
            return Fleeing(unit, self.charger), replace(self, targets=others)
        if not isinstance(order, React):
            raise self.out_of_place(view, order)
        for unit in order.units:
            if unit in self.targets and (refusal := forbidden_fire(view, unit, self.charger, "overwatch")):
                raise refusal
            if unit not in able:
                raise Refusal("A14", "not-a-watcher", name=unit)
        declared = (order.fire if isinstance(order, ReactAt) else None) or {}
        if strangers := declared.keys() - set(order.units):
            raise Refusal("A14", "not-a-watcher", name=min(strangers))
        chosen = {
            unit: judge_reaction_fire(view, aims, defensive_shots(view, unit, self.charger)[0])
            for unit, aims in declared.items()
        }
        return [
            Overwatch(unit, self.charger, chosen.get(unit, ()), unit not in self.targets)
            for unit in dict.fromkeys(order.units)
        ]


@dataclass(frozen=True)
class Overwatch(Step[Battle]):
    """Fires one unit at a charger: the shots `chosen`, or else its best. It may be `supporting` another."""

    tag = "Overwatch"
    unit: str
    charger: str
    chosen: tuple[Shot, ...] = ()
    supporting: bool = False

    def run(self, play: Play[Battle]) -> None:
        able, stance = defensive_shots(play.position, self.unit, self.charger)
        shots = (
            [s for s in self.chosen if s in able] if self.chosen else best_shots(play.position, able, stance)
        )
        if shots:
            if self.supporting:
                play.position = marked(play.position, self.unit, _SUPPORTED)
            play.position = play.position.with_status(self.unit, alert=False)
            fire(play, shots, stance)
        else:
            play.tell("no-shot", unit=self.unit)


@dataclass(frozen=True)
class ChargeRoll(Step[Battle]):
    """Rolls the distance of a charge."""

    tag = "ChargeRoll"
    unit: str
    targets: tuple[str, ...]

    def run(self, play: Play[Battle]) -> None:
        position = play.position
        targets = tuple(target for target in self.targets if target in position.standing)
        if self.unit not in position.standing:
            return
        if not targets:
            play.then(ChargeResult(self.unit, {}))
            return
        test = charge_test(position, 0, self.unit, targets)
        fails = partial(falls_short, position, self.unit, targets)
        # The score is slow to find, and only somebody who may re-roll is told it.
        needs = roll_to_charge(position, self.unit, targets) if play.dice.pauses else None
        target = Target(amount=f"{written(test.sum)} ≥ {needs}") if needs else None
        rolled, _ = roll_total(play, "charge", self.unit, test, fails, target)
        # A base that is not round may gain by turning, which is free.
        gain = max(
            base.base.radius - base.base.inner_radius for base in position.standing[self.unit].values()
        )
        if any(position.within(self.unit, t, rolled + gain + position.rules.engagement) for t in targets):
            play.then(ChargeMove(self.unit, targets, rolled))
        else:
            play.then(ChargeResult(self.unit, {}))


@dataclass(frozen=True)
class ChargeMove(ProposedMove):
    """Asks for the move of a charge that has been rolled."""

    tag = "ChargeMove"
    kind = "charge-move"
    rule = "A28"
    targets: tuple[str, ...]
    rolled: int

    def allowance(self, view: Battle, figure: str) -> float:
        return self.rolled

    def candidates(self, view: Battle) -> Iterator[Ways]:
        return approaches(view, self.unit, self.targets, self.rolled, homing=False)

    def require(self, before: Battle, after: Battle, tracks: Tracks) -> None:
        limit = before.rules.engagement
        if not any(target in after.opponents(self.unit) for target in self.targets):
            gap, target = min((after.gap(self.unit, target), target) for target in self.targets)
            raise Refusal(
                "A28", "falls-short", after.centre(self.unit), target=target, distance=gap, limit=limit
            )
        require_clear(before, after.standing[self.unit], limit, "A28", but=self.targets)
        require_regrouped(before, self.unit, after.standing[self.unit], 0)

    def outcome(self, tracks: Tracks) -> Frames[Battle]:
        return (ChargeResult(self.unit, tracks),)


def _possible_rolls(position: Battle, unit: str, targets: Sequence[str]) -> range:
    """The rolls that the dice can show, and that would be enough in a straight line."""
    rules = position.rules
    turning = max(base.radius - base.inner_radius for base, _ in position.standing[unit].values())
    gap = min(position.gap(unit, target) for target in targets) - rules.engagement - rules.tolerance - turning
    totals = charge_test(position, 0, unit, targets).totals
    return range(max(math.ceil(gap), min(totals), 1), max(totals) + 1)


def _reaches(position: Battle, unit: str, targets: Sequence[str], rolled: int) -> bool:
    return bool(ChargeMove(unit, tuple(targets), rolled).proposal(position))


def roll_to_charge(position: Battle, unit: str, targets: Sequence[str]) -> int | None:
    """The least roll with which the engine finds a legal charge; None if it finds none."""
    rolls, reaches = _possible_rolls(position, unit, targets), partial(_reaches, position, unit, targets)
    # In the open, the straight line is the way.
    index = 0 if rolls and reaches(rolls[0]) else bisect_left(rolls, True, min(1, len(rolls)), key=reaches)
    return rolls[index] if index < len(rolls) else None


def falls_short(position: Battle, unit: str, targets: Sequence[str], dice: Sequence[int]) -> bool:
    """T14: whether the dice come to less than `roll_to_charge`, or are low if no roll would do.

    It makes the same search, but stops once the answer is known: a charge that fails is slow to plan.
    """
    rolls, reaches = _possible_rolls(position, unit, targets), partial(_reaches, position, unit, targets)
    roll_sum = charge_test(position, 0, unit, targets).sum
    rolled, is_low = roll_sum.result(dice), roll_sum.is_low(dice)
    # Unless the first roll reaches, the least that does is between these two. At `rolls.stop`, there is none.
    least, most = rolls.start + 1, rolls.stop
    while least < most and (least <= rolled < most or (most == rolls.stop and not is_low)):
        middle = (least + most) // 2
        least, most = (least, middle) if reaches(middle) else (middle + 1, most)
    short = is_low if most == rolls.stop else rolled < most
    if rolls and short != (rolled < rolls.start) and reaches(rolls.start):
        return not short
    return short


@dataclass(frozen=True)
class ChargeResult(Step[Battle]):
    """Makes the charge move. With no tracks the charge has failed, and is no assault action (A11)."""

    tag = "Impact"
    unit: str
    tracks: Mapping[str, Track]

    def run(self, play: Play[Battle]) -> None:
        if self.tracks:
            if not may_assault(play.position, self.unit):
                # Only a referee lets it charge, and the charge brings its strike with it.
                play.position = play.position.with_status(
                    self.unit, assaults=play.position.rules_of(self.unit).assaults_per_turn - 1
                )
            record_action(play, self.unit, owes_melee=True)
            play.then(MeleeMove(self.tracks, "charge"))
        else:
            play.tell("charge-fails", unit=self.unit)


@dataclass(frozen=True)
class ChargesMade(Step[Battle]):
    """A12: starts the melees, unless another active unit could still charge."""

    tag = "ChargesMade"

    def run(self, play: Play[Battle]) -> None:
        if not any(may_charge(play.position, unit) for unit in current_activation(play.position).deeds):
            play.then(Fighting())


class ChargeRule(ActionRule[Battle]):
    """The action of declaring a charge, which the enemy may answer before the roll."""

    rule = "A28"
    order = Charge
    frames = (
        Declaring,
        ChargeReaction,
        Overwatch,
        ChargeRoll,
        ChargeMove,
        ChargeResult,
        ChargesMade,
    )

    def judge(self, view: Battle, actor: str, order: Charge) -> Frames[Battle]:
        return (judge_charge(view, actor, [*filter(None, [order.target]), *order.targets]),)

    def offers(self, view: Battle, actor: str) -> list[Offer]:
        orders = {foe: Charge(foe, unit=actor) for foe in nearest_first(view, actor, view.foes_of(actor))}
        if_none = Refusal("A28", "no-enemy")
        return [self.offer(view, actor, orders, require=require_free_to_charge, if_none=if_none)]
