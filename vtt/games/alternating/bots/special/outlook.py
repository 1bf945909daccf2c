"""T14: how well a side stands, for telling what an action of a special rule has changed."""

from collections.abc import Collection
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from vtt.engine.offers import refusal_of
from vtt.engine.special.records import Situation
from vtt.games.alternating.bots.casting import cast_options
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.planning import Planner
from vtt.games.alternating.bots.position_value import SpotValues
from vtt.games.alternating.bots.special.deed_worth import occasion_worth, sign
from vtt.games.alternating.bots.special.effect_worth import readiness
from vtt.games.alternating.bots.special.lapsing import on_activating
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.melee.fight import may_assault, units_to_fight
from vtt.games.alternating.rules.shooting.alert import require_free_to_watch
from vtt.games.alternating.rules.turn.chains import assault_chain
from vtt.games.alternating.rules.turn.open_steps import open_steps, steps_after

# What a unit could do at its next activation counts for this much: if that is in this turn, and if not.
_THIS_TURN, _NEXT_TURN = 0.8, 0.4
# How much of a unit's fire finds a foe that it does not see yet.
_UNSEEN = 0.35


class Course(NamedTuple):
    """One way to spend the rest of an activation: its worth, and the occasions that it would bring about."""

    worth: float
    occasions: tuple[str, ...] = ()


def outlook(estimates: CombatEstimates, actor: str, changed: Collection[str]) -> float:
    """What the rest of the actor's activation is worth, and how the units then stand, in army points.

    Only what may differ for the `changed` units is counted, so only a difference between two means much.
    """
    course, side = _best_course(estimates, estimates[actor]), estimates.view.units[actor].side
    for occasion in course.occasions:
        estimates = estimates.foreseeing(occasion, estimates[actor])
    view, total = estimates.view, course.worth
    # The danger to the actor is part of its course.
    exposed = {view.units[unit_id].side for unit_id in changed if unit_id != actor}
    for unit_id in view.standing:
        if unit_id in changed or exposed - {view.units[unit_id].side}:
            total += sign(view, side, unit_id) * _prospects(estimates, unit_id, actor, unit_id in changed)
    later, situations = estimates.later, [Situation(unit_id) for unit_id in view.survivors]
    total += occasion_worth(estimates, side, "activation-end", Situation(actor))
    total += occasion_worth(later, side, "turn-end", *situations)
    if estimates.turns_left > 0:
        total += _NEXT_TURN * occasion_worth(estimates.next_turn, side, "turn-start", *situations)
    return total


def _best_course(estimates: CombatEstimates, unit: UnitSummary) -> Course:
    view, steps = estimates.view, open_steps(estimates.view, unit.id)
    here = SpotValues(estimates, unit, np.array([unit.spot]))
    courses, walk, provoked = [Course(0)], 0.0, float(here.watched.sum())
    if "move" in steps:
        planner = Planner(estimates, unit, unit.move, steps_after(view, unit.id, "move"))
        walk, provoked = planner.best_walk, planner.provoked
        courses += [Course(plan.gain, ("move",)) for plan in islice(planner.plans(Random(0)), 1)]
    if "shoot" in steps:
        deeds = view.deeds(unit.id)
        firing = Firing(bool(deeds.moved), assault_chain(view, unit.id, "shoot"), "sprint" in deeds.links)
        fire = float(here.fire(firing).max(initial=0))
        courses += [Course(fire - provoked, ("shoot",))] * (fire > 0)
        if walk > 0 and fire > 0 and "moved" not in unit.rules.attack.words:
            courses.append(Course(fire + walk - provoked, ("shoot", "move")))
    if "charge" in steps:
        courses.append(Course(float(here.charges.max(initial=0)), ("move",)))
    if not refusal_of(lambda: require_free_to_watch(view, unit.id)):
        courses.append(Course(estimates.alert_worth(unit)))
    if unit.id in units_to_fight(view) and may_assault(view, unit.id):
        gains = (estimates.exchange(unit, estimates[foe]) for foe in view.opponents(unit.id))
        courses = [Course(max(gains, default=0))]
    best = max(courses, key=lambda course: course.worth)
    powers = max((option.gain for option in cast_options(estimates, unit, may_move=False)), default=0)
    return Course(best.worth + powers + float(here.held[0] - here.danger[0]), best.occasions)


def _prospects(estimates: CombatEstimates, unit_id: str, spared: str, changed: bool) -> float:
    """What a unit could do at its next activation, to any foe but the `spared`, and in reactions."""
    later, status = estimates.later, estimates.view.status[unit_id]
    total = _reactions(later, later[unit_id])
    if status.activated and estimates.turns_left <= 0:
        return total
    then = estimates.when_acting(unit_id)
    then = then.supposing(on_activating(then.view, unit_id))
    unit = then[unit_id]
    attacks = [_attack(then, unit, foe) for foe in then.foes(unit) if foe.id != spared]
    # It attacks one foe, but which is not yet sure.
    worth = float(np.linalg.norm(attacks, 3)) if attacks else 0.0
    worth += readiness(then.view, unit_id) * unit.worth if changed else 0
    return total + worth * (_NEXT_TURN if status.activated else _THIS_TURN)


def _attack(estimates: CombatEstimates, unit: UnitSummary, foe: UnitSummary) -> float:
    """What the unit's best attack on the foe is worth, once it has closed in."""
    if estimates.engaged(unit):
        near = unit.gap(foe) <= estimates.rules.engagement + 0.5
        return estimates.damage_worth(foe, estimates.blows(unit, foe)) if near else 0
    gap, shot, charge = unit.gap(foe) - unit.move, 0.0, 0.0
    if estimates.may_fire_at(unit, foe):
        seen = max(float(foe.seen[unit.spot]), 1 if unit.fires_blind else _UNSEEN)
        shot = (
            estimates.damage_worth(foe, estimates.wounds_at(unit, foe, gap + unit.move / 2, Firing())) * seen
        )
        shot *= 0.3 if estimates.is_screened(unit, foe) else 1
    if unit.move and gap <= unit.settings.charge_range:
        odds = float(estimates.charge_odds(unit, np.array([gap]))[0])
        charge = odds * estimates.damage_worth(foe, estimates.blows_after_charge(unit, foe)[0])
    return max(shot, charge)


def _reactions(estimates: CombatEstimates, unit: UnitSummary) -> float:
    """What its fire on alert, or at a charger, is worth."""
    view, best = estimates.view, 0.0
    if view.status[unit.id].alert:
        return estimates.alert_worth(unit)
    for foe in estimates.foes(unit) if unit.range else ():
        gap, spent = unit.gap(foe) - foe.move, view.status[foe.id].activated and estimates.turns_left <= 0
        if foe.move and gap <= foe.settings.charge_range and not spent:
            odds = float(estimates.charge_odds(foe, np.array([gap]))[0])
            best = max(best, 0.5 * odds * estimates.overwatch(unit, foe, max(gap, 0)))
    return best
