"""A9-A15: charging, answering a charge, and what to do in a melee."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.engine.special.lookup import prohibition
from vtt.engine.special.records import Situation
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.ground.barriers import Barriers
from vtt.games.alternating.bots.position_value import SpotValues
from vtt.games.alternating.bots.special.deed_worth import occasion_worth
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.melee.charge import Charge, ChargeReaction, flight_barred
from vtt.games.alternating.rules.melee.fight import may_assault
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.orders import ReactAt, Strike
from vtt.games.alternating.rules.totals import charge_test, distance_roll, flee_test
from vtt.wording.language import N_

# A longer shot than this only looks silly.
_LEAST_ODDS = 0.15


class ChargeOption(NamedTuple):
    """A charge that could be declared, and what it is worth."""

    worth: float
    target: UnitSummary
    choice: Choice


def best_charge(estimates: CombatEstimates, unit: UnitSummary) -> ChargeOption | None:
    """The unit's best charge from where it stands, if any is worth making."""
    view, shot_at, found = estimates.view, estimates.view.deeds(unit.id).shot_at, []
    spot_values = None
    for foe in estimates.foes(unit):
        if (shot_at and foe.id not in shot_at) or not view.within(
            unit.id, foe.id, unit.settings.charge_range
        ):
            continue
        if unit.place.level != foe.place.level or prohibition(view, "charge", Situation(unit.id, foe.id)):
            continue
        if (worth := estimates.assault(unit, foe) + _impact(estimates, unit, foe)) <= 0:
            continue
        spot_values = spot_values or SpotValues(estimates, unit, np.array([unit.spot]))
        gap = _walking_gap(estimates, unit, foe)
        chance = charge_test(view, gap - view.rules.engagement, unit.id, [foe.id]).chance
        worth += spot_values.surroundings_of(foe)
        worth = chance * (worth - spot_values.objective_given_up(foe)[0]) - estimates.overwatch(
            foe, unit, gap
        )
        if worth > 0 and chance >= _LEAST_ODDS:
            if may_assault(view, foe.id, riposte=True):
                message = N_("{unit}: charge at {target}, with about {chance} to get there.")
            else:
                message = N_("{unit}: charge at {target}, with no assault left to answer it.")
            reason = Reason(message, {"unit": unit.id, "target": foe.id}, {"chance": chance})
            found.append(ChargeOption(worth, foe, Choice(Charge(foe.id, unit=unit.id), reason)))
    return max(found, key=lambda charge: charge.worth, default=None)


def _impact(estimates: CombatEstimates, unit: UnitSummary, foe: UnitSummary) -> float:
    """T14: what the rules that a charge sets off are worth to the charger."""
    side, situation = estimates.view.units[unit.id].side, Situation(unit.id, foe.id)
    own = occasion_worth(estimates, side, "charge", situation)
    return own + occasion_worth(estimates, side, "charged", situation.flipped())


def _walking_gap(estimates: CombatEstimates, unit: UnitSummary, foe: UnitSummary) -> float:
    """The gap, round any wall that is in the way."""
    grid, gap = estimates.grid, estimates.view.gap(unit.id, foe.id)
    walls = Barriers.of(grid.walls[unit.mobility.infantry]).around(np.vstack([unit.points, foe.points]), 2)
    lengths = np.hypot(*(unit.points[:, None] - foe.points).transpose(2, 0, 1))
    if (
        unit.mobility.flies
        or walls.clear(unit.points, foe.points, unit.mobility.radius).flat[lengths.argmin()]
    ):
        return gap
    starts = np.where(unit.gaps <= 0.3, unit.gaps, np.inf)
    spent = grid.walk_costs(unit.mobility, starts, 2 * unit.settings.charge_range)
    reach = estimates.rules.engagement
    return max(gap, float(spent[foe.gaps - unit.radius <= reach].min(initial=math.inf)) + reach + 0.5)


def in_melee(estimates: CombatEstimates, unit: UnitSummary) -> Iterator[Choice]:
    """An engaged unit's choices.

    It breaks off if it is losing, or is worth more behind a gun; but not off an objective.
    """
    view = estimates.view
    foes = [estimates[foe] for foe in view.opponents(unit.id)]
    if not foes:
        return
    dealt = max(estimates.damage_worth(f, estimates.blows(unit, f)) for f in foes) * may_assault(
        view, unit.id
    )
    taken = estimates.damage_worth(unit, sum(estimates.blows(foe, unit) for foe in foes))
    held = SpotValues(estimates, unit, np.array([unit.spot])).held[0]
    if taken > 2 * dealt + held / 2 or (unit.range and dealt < 0.04 * unit.worth - held):
        reason = Reason(
            N_("{unit}: a bad fight, with {chance} to break off."),
            {"unit": unit.id},
            {"chance": _flee_chance(estimates, unit)},
        )
        yield Choice(Flee(unit=unit.id), reason)
    yield blows(estimates, unit)


def blows(estimates: CombatEstimates, unit: UnitSummary) -> Choice:
    """The choice to strike at the opponent that it hurts most."""
    foes = [estimates[foe] for foe in estimates.view.opponents(unit.id)]
    target = max(foes, key=lambda foe: estimates.damage_worth(foe, estimates.blows(unit, foe)))
    names = {"unit": unit.id, "target": target.id}
    return Choice(Strike(target.id, unit=unit.id), Reason(N_("{unit}: fighting {target}."), names))


def _flee_chance(estimates: CombatEstimates, unit: UnitSummary) -> float:
    return flee_test(estimates.view, unit.id).chance


def charge_reactions(estimates: CombatEstimates, question: ChargeReaction) -> Iterator[Choice]:
    """A14: the reactions to a charge, best first.

    Flight costs the unit its activation and its shot, so it must save more than those.
    """
    view, rules, charger = estimates.view, estimates.rules, estimates[question.charger]
    able = question.able(view)
    for unit in (
        estimates[unit_id]
        for unit_id in able
        if unit_id in question.targets and not flight_barred(view, unit_id)
    ):
        gap, flee_chance = view.gap(unit.id, charger.id) - rules.engagement, _flee_chance(estimates, unit)
        caught, still = (
            charge_test(view, gap + lead, charger.id, [unit.id]).chance
            for lead in (0, distance_roll(view, "flee-distance", unit.id).mean)
        )
        saved = flee_chance * (caught - still) * estimates.assault(charger, unit)
        held = SpotValues(estimates, unit, np.array([unit.spot])).held[0]
        if saved > estimates.overwatch(unit, charger, gap) + 0.08 * unit.worth + held / 4:
            names = {"unit": unit.id, "target": charger.id}
            reason = Reason(
                N_("{unit}: no match for {target}, with {chance} to flee."), names, {"chance": flee_chance}
            )
            yield Choice(Flee(unit=unit.id), reason)
    names = {"unit": able[0], "target": charger.id}
    if armed := [
        unit_id for unit_id in able if charger.gap(estimates[unit_id]) <= estimates[unit_id].range > 0
    ]:
        names["unit"] = armed[0]
        yield Choice(ReactAt(able), Reason(N_("{unit}: standing to fire at {target}."), names))
    yield Choice(ReactAt([]), Reason(N_("{unit}: holding against {target}."), names))
