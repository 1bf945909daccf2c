"""A8, A30: casting and denying powers."""

from dataclasses import dataclass, replace

from vtt.engine.actions import ActionRule
from vtt.engine.amounts import D6, Amount
from vtt.engine.events import Refusal
from vtt.engine.offers import Offer
from vtt.engine.orders import Action, Order
from vtt.engine.special.conditions import has_keyword
from vtt.engine.special.lookup import effects_on, ignores, may_bear_on, number_of, prohibition
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.engine.throwing import roll_sums
from vtt.games.alternating.rules.d6 import roll_total
from vtt.games.alternating.rules.damage.allocation import Saving, inflict_wounds
from vtt.games.alternating.rules.damage.saves import mortal_wounds
from vtt.games.alternating.rules.forces import SMITE, Power
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Spell
from vtt.games.alternating.rules.shooting.firing_points import require_firing_points, take_firing_points
from vtt.games.alternating.rules.shooting.sighting import nearest_visible, require_foe, sighting
from vtt.games.alternating.rules.totals import casting_test, denial_test
from vtt.games.alternating.rules.turn.chains import (
    nearest_first,
    record_action,
    require_not_given_up,
    require_present,
)
from vtt.geometry.bases import distance, within

D3, SURGE = Amount(0, 1, 3), Amount(0, 1, 6)


@dataclass(frozen=True)
class Cast(Action):
    """The order to try a power: on `target`, or else on the caster or the nearest enemy."""

    do = "cast"
    power: str
    target: str | None = None


@dataclass(frozen=True)
class Deny(Order):
    """The order to try to deny a power with `unit`; with none, to let it through."""

    do = "deny"
    unit: str | None = None


def powers_of(position: Battle, figure: str) -> dict[str, Power]:
    """The powers that the figure knows, by id, smite included."""
    unit, psyker = position.figures[figure].unit, position.figures[figure].profile.psyker
    if psyker is None:
        return {}
    rules, situation = position.rules_of(unit), Situation(unit, figure=figure)

    def wounds(name: str, usual: Amount) -> Amount:
        under = usual.under(effects := effects_on(position, "characteristic", name, situation))
        added = round(sum(applied.effect.get("add", 0) for applied in effects))
        return replace(
            Amount(under.plus, under.dice, 3 if under.sides == 3 else 6), plus=max(under.plus + added, 0)
        )

    smite = Power(
        id=SMITE,
        name="",
        charge=rules.smite_charge,
        range=rules.smite_range,
        mortal_wounds=wounds("smite_wounds", D3),
        nearest=True,
        surge_from=number_of(position, "surge_from", situation, rules.smite_surge),
        surge_wounds=wounds("surge_wounds", SURGE),
    )
    return {
        power.id: replace(power, range=number_of(position, "power_range", situation, float(power.range)))
        for power in (smite, *psyker.powers)
    }


def casts_left(position: Battle, figure: str) -> int:
    unit, psyker = position.figures[figure].unit, position.figures[figure].profile.psyker
    most = number_of(position, "casts", Situation(unit, figure=figure), psyker.casts) if psyker else 0
    return most - sum(caster == figure for caster, _ in position.deeds(unit).cast)


def denials_left(position: Battle, figure: str) -> int:
    """How many more powers the figure may try to deny. T14: with no psyker, a unit's denials are shared."""
    unit, psyker = position.figures[figure].unit, position.figures[figure].profile.psyker
    made = position.status[unit].denials
    most = number_of(position, "denials", Situation(unit, figure=figure), psyker.denies if psyker else 0)
    return most - (made.count(figure) if psyker else len(made))


def require_free_to_cast(position: Battle, unit: str) -> None:
    require_present(position, unit, or_embarked=True)
    require_not_given_up(position, unit, "cast")
    deeds = position.deeds(unit)
    if not any(position.figures[name].profile.psyker for name in position.survivors[unit]):
        raise Refusal("A30", "not-a-psyker", unit=unit)
    if "flee" in deeds.links and "strike" not in deeds.links and not deeds.owes_melee:
        position.forbid(Refusal("A15", "flight-only", unit=unit))
    if not any(casts_left(position, name) > 0 for name in position.survivors[unit]):
        position.forbid(Refusal("A8", "no-casts-left", unit=unit))
    require_firing_points(position, unit, ())


def judge_cast(position: Battle, unit: str, power: str, target: str | None) -> "Casting":
    """The casting by the first of the unit's psykers that can. Raises `Refusal`."""
    require_free_to_cast(position, unit)
    figures = position.survivors[unit]
    knowing = [name for name in figures if power in powers_of(position, name)]
    if not knowing:
        known = list(dict.fromkeys(name for figure in figures for name in powers_of(position, figure)))
        raise Refusal("A30", "no-such-power", name=power, choices=known)
    refusals = []
    for figure in knowing:
        try:
            if (figure, power) in position.deeds(unit).cast:
                position.forbid(Refusal("A8", "power-tried"))
            if casts_left(position, figure) <= 0:
                position.forbid(Refusal("A8", "no-casts-left", unit=unit))
            require_firing_points(position, unit, [figure])
            chosen = powers_of(position, figure)[power]
            return Casting(figure, chosen, _judge_target(position, figure, chosen, target))
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _judge_target(position: Battle, figure: str, power: Power, target: str | None) -> str:
    """The power's legal target. With none named, it is the caster's unit, or the nearest enemy in sight."""
    unit = position.figures[figure].unit
    if power.target == "friend":
        if target in (None, unit):
            _require_keyword(position, power, unit)
            return unit
        friends = position.teams_of(position.units[unit].side)
        if target not in friends:
            raise Refusal("A30", "not-a-friend", name=target)
    elif target is not None:
        require_foe(position, unit, target, "A30")
    if target is None or power.nearest:
        blind = power.nearest and not power.needs_sight
        nearest = _nearest(position, figure) if blind else nearest_visible(position, unit, figure)
        if not nearest:
            raise Refusal("A30", "no-enemy")
        target = target or nearest[0]
        if target not in nearest:
            position.forbid(Refusal("A30", "smites-the-nearest", position.centre(target), target=nearest[0]))
    _require_keyword(position, power, target)
    origin = position.vantage(figure).footprint
    length = min(distance(origin, base) for base in position.standing[target].values())
    if power.needs_sight and (length := sighting(position, unit, target).distance(figure)) == float("inf"):
        position.forbid(Refusal("A30", "no-sight", position.centre(target), unit=unit, target=target))
    if length > power.range + position.rules.tolerance:
        position.forbid(
            Refusal(
                "A30",
                "out-of-range",
                position.centre(target),
                target=target,
                distance=length,
                limit=power.range,
            )
        )
    return target


def _nearest(position: Battle, figure: str) -> list[str]:
    """The enemy unit that is nearest to the figure, in sight or not; several if they are as near."""
    origin, foes = position.vantage(figure).footprint, position.foes_of(position.figures[figure].unit)
    gaps = {foe: min(distance(origin, base) for base in position.standing[foe].values()) for foe in foes}
    return [foe for foe, gap in gaps.items() if gap <= min(gaps.values()) + position.rules.tolerance]


def _require_keyword(position: Battle, power: Power, target: str) -> None:
    if power.keyword and not has_keyword(position, target, power.keyword):
        position.forbid(Refusal("A30", "lacks-keyword", target=target, name=power.keyword))


def deniers(position: Battle, caster: str) -> dict[str, str]:
    """The enemy units that may deny, each with the psyker that would."""
    origin = position.vantage(caster).footprint
    found: dict[str, str] = {}
    by_rule = may_bear_on(position, [("characteristic", "denials")], *position.tokens)
    for name, base in position.enemies_of(position.figures[caster].side).items():
        figure = position.figures[name]
        if (
            (figure.profile.psyker or by_rule)
            and denials_left(position, name) > 0
            and within(origin, base, position.rules_of(figure.unit).denial_range + position.rules.tolerance)
            and not prohibition(position, "deny", Situation(figure.unit))
        ):
            found.setdefault(figure.unit, name)
    return found


@dataclass(frozen=True)
class Casting(Step[Battle]):
    """Rolls the psychic test."""

    tag = "Casting"
    figure: str
    power: Power
    target: str

    def run(self, play: Play[Battle]) -> None:
        unit = play.position.figures[self.figure].unit
        record_action(play, unit, cast=(*play.position.deeds(unit).cast, (self.figure, self.power.id)))
        take_firing_points(play, unit, [self.figure])
        play.tell("casts", unit=unit, power=self.power.id, target=self.target)
        test = casting_test(play.position, unit, self.power)
        total, faces = roll_total(play, "psychic", unit, test, at_least=test.score)
        if set(faces) in ({1}, {D6}) and not ignores(play.position, "perils", Situation(unit)):
            play.then(Perils(self.figure))
        if test.passes(total):
            effect = Manifesting(self.figure, self.power, self.target, total)
            deniable = any(
                denial_test(play.position, other, total, self.figure).chance
                for other in deniers(play.position, self.figure)
            )
            play.then(Denial(effect) if deniable else effect)


@dataclass(frozen=True)
class Manifesting(Step[Battle]):
    """Applies a power that was cast and not denied."""

    tag = "Manifesting"
    figure: str
    power: Power
    target: str
    rolled: int

    def run(self, play: Play[Battle]) -> None:
        unit, power = play.position.figures[self.figure].unit, self.power
        if power.modifiers:
            play.update(spells=(*play.position.spells, Spell(power, unit, self.target)))
        play.tell("manifests", unit=unit, power=power.id, target=self.target, modifiers=dict(power.modifiers))
        happen(play, "cast", Situation(unit, self.target, test=power.id))
        if power.mortal_wounds:
            (number,) = roll_sums(
                play, "mortal", unit, self._wounds(play.position, power.mortal_wounds).under(())
            )
            inflict_wounds(
                play,
                self.target,
                [mortal_wounds(play.position, self.target, number, unit)] if number else [],
                "power",
                unit,
            )

    def _wounds(self, position: Battle, usual: Amount) -> Amount:
        # A smite that was saved in format 1 does not hold its surge.
        power = powers_of(position, self.figure)[SMITE] if self.power.id == SMITE else self.power
        return power.surge_wounds if power.surge_wounds and self.rolled >= power.surge_from else usual


@dataclass(frozen=True)
class Denial(Question[Battle]):
    """Asks the enemy whether to deny a power."""

    tag = "Denial"
    effect: Manifesting

    def decision(self, position: Battle) -> Decision:
        side = position.setup.opponent(position.figures[self.effect.figure].side)
        return Decision(side, "denial", tuple(deniers(position, self.effect.figure)), minor=True)

    def default(self, view: Battle) -> Frames[Battle]:
        return self.judge(view, Deny(self.decision(view).units[0]))

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if not isinstance(order, Deny):
            raise self.out_of_place(view, order)
        able = deniers(view, self.effect.figure)
        if order.unit is not None and order.unit not in able:
            raise Refusal("A30", "cannot-deny", name=order.unit, choices=list(able))
        return (self.effect if order.unit is None else Denying(able[order.unit], self.effect),)


@dataclass(frozen=True)
class Denying(Step[Battle]):
    """Rolls to deny a power."""

    tag = "Denying"
    figure: str
    effect: Manifesting

    def run(self, play: Play[Battle]) -> None:
        unit = play.position.figures[self.figure].unit
        test = denial_test(play.position, unit, self.effect.rolled, self.effect.figure)
        play.position = play.position.with_status(
            unit, denials=(*play.position.status[unit].denials, self.figure)
        )
        if test.passes(roll_total(play, "deny", unit, test, at_least=test.score)[0]):
            play.tell("denied", unit=unit, power=self.effect.power.id)
        else:
            play.then(self.effect)


@dataclass(frozen=True)
class Perils(Step[Battle]):
    """Wounds the caster for a double 1 or a double 6, once the power has taken its course."""

    tag = "Perils"
    figure: str

    def run(self, play: Play[Battle]) -> None:
        unit = play.position.figures[self.figure].unit
        if self.figure not in play.position.lost:
            play.tell("perils", unit=unit)
            (number,) = roll_sums(play, "mortal", unit, D3.under(()))
            play.then(
                Saving(unit, (mortal_wounds(play.position, unit, number),), (self.figure,), "perils", unit)
            )


def cast_key(power: str, target: str) -> str:
    """The key of one order in the offer to cast, which has one for each power and target."""
    return f"{power}\n{target}"


def casting_targets(view: Battle, unit: str, power: str) -> list[str]:
    """The units of the side that the power is for, nearest first."""
    known = next(found for name in view.survivors[unit] if (found := powers_of(view, name).get(power)))
    friends = [friend for friend in view.teams_of(view.units[unit].side) if friend != unit]
    if known.target == "friend":
        return [*nearest_first(view, unit, friends), unit]
    return nearest_first(view, unit, view.foes_of(unit))


class CastRule(ActionRule[Battle]):
    """The action of trying a power, which may come at any point of the unit's chain (A8)."""

    rule = "A30"
    order = Cast
    frames = (
        Casting,
        Denial,
        Denying,
        Manifesting,
        Perils,
    )

    def judge(self, view: Battle, actor: str, order: Cast) -> Frames[Battle]:
        return (judge_cast(view, actor, order.power, order.target),)

    def judge_for_any(self, view: Battle, actors: list[str], order: Cast) -> Frames[Battle]:
        psykers = [unit for unit in actors if any(powers_of(view, name) for name in view.survivors[unit])]
        return super().judge_for_any(view, psykers or actors, order)

    def offers(self, view: Battle, actor: str) -> list[Offer]:
        powers = {power for figure in view.survivors[actor] for power in powers_of(view, figure)}
        orders = {
            cast_key(power, target): Cast(power, target, unit=actor)
            for power in sorted(powers)
            for target in casting_targets(view, actor, power)
        }
        if_none = Refusal("A30", "no-enemy")
        return [self.offer(view, actor, orders, require=require_free_to_cast, if_none=if_none)]
