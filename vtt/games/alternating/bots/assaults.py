"""A9-A15: charging, answering a charge, and what to do in a melee."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.games.alternating.bots.barriers import Barriers
from vtt.games.alternating.bots.combat_estimates import MEAN_D6, CombatEstimates
from vtt.games.alternating.bots.position_value import Outlook
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.melee.charge import Answer, Charge, flight_barred
from vtt.games.alternating.rules.melee.fight import may_assault
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.orders import ReactAt, Strike
from vtt.games.alternating.rules.totals import charge_test, flee_test
from vtt.wording.language import N_

# A longer shot than this only looks silly.
_LEAST_ODDS = 0.15


class Onset(NamedTuple):
    """A charge that could be declared, and what it is worth."""

    worth: float
    target: UnitSummary
    choice: Choice


def best_charge(estimates: CombatEstimates, troop: UnitSummary) -> Onset | None:
    """The unit's best charge from where it stands, if any is worth making."""
    view, shot_at, found = estimates.view, estimates.view.deeds(troop.id).shot_at, []
    outlook = None
    for foe in estimates.foes(troop):
        if (shot_at and foe.id not in shot_at) or not view.within(troop.id, foe.id, view.rules.charge_range):
            continue
        if (worth := estimates.assault(troop, foe)) <= 0:
            continue
        outlook = outlook or Outlook(estimates, troop, np.array([troop.spot]))
        gap = _walk(estimates, troop, foe)
        chance = charge_test(view, gap - view.rules.engagement).chance
        worth = chance * (worth - outlook.forsaken(foe)[0]) - estimates.overwatch(foe, troop, gap)
        if worth > 0 and chance >= _LEAST_ODDS:
            if may_assault(view, foe.id, riposte=True):
                message = N_("{unit}: charge at {target}, with about {chance} to get there.")
            else:
                message = N_("{unit}: charge at {target}, with no assault left to answer it.")
            reason = Reason(message, {"unit": troop.id, "target": foe.id}, {"chance": chance})
            found.append(Onset(worth, foe, Choice(Charge(foe.id, unit=troop.id), reason)))
    return max(found, key=lambda onset: onset.worth, default=None)


def _walk(estimates: CombatEstimates, troop: UnitSummary, foe: UnitSummary) -> float:
    """The gap, round any wall that is in the way."""
    chart, gap = estimates.chart, estimates.view.gap(troop.id, foe.id)
    walls = Barriers.of(chart.walls[troop.gait.infantry]).around(np.vstack([troop.points, foe.points]), 2)
    lengths = np.hypot(*(troop.points[:, None] - foe.points).transpose(2, 0, 1))
    if troop.gait.flies or walls.clear(troop.points, foe.points, troop.gait.radius).flat[lengths.argmin()]:
        return gap
    starts = np.where(troop.gaps <= 0.3, troop.gaps, np.inf)
    spent = chart.spread(troop.gait, starts, 2 * estimates.rules.charge_range)
    reach = estimates.rules.engagement
    return max(gap, float(spent[foe.gaps - troop.radius <= reach].min(initial=math.inf)) + reach + 0.5)


def in_melee(estimates: CombatEstimates, troop: UnitSummary) -> Iterator[Choice]:
    """An engaged unit's choices.

    It breaks off if it is losing, or is worth more behind a gun; but not off an objective.
    """
    view = estimates.view
    foes = [estimates[foe] for foe in view.opponents(troop.id)]
    if not foes:
        return
    dealt = max(estimates.toll(f, estimates.blows(troop, f)) for f in foes) * may_assault(view, troop.id)
    taken = estimates.toll(troop, sum(estimates.blows(foe, troop) for foe in foes))
    held = Outlook(estimates, troop, np.array([troop.spot])).held[0]
    if taken > 2 * dealt + held / 2 or (troop.range and dealt < 0.04 * troop.worth - held):
        reason = Reason(
            N_("{unit}: a bad fight, with {chance} to break off."),
            {"unit": troop.id},
            {"chance": _nerve(estimates, troop)},
        )
        yield Choice(Flee(unit=troop.id), reason)
    yield blows(estimates, troop)


def blows(estimates: CombatEstimates, troop: UnitSummary) -> Choice:
    """The choice to strike at the opponent that it hurts most."""
    foes = [estimates[foe] for foe in estimates.view.opponents(troop.id)]
    target = max(foes, key=lambda foe: estimates.toll(foe, estimates.blows(troop, foe)))
    names = {"unit": troop.id, "target": target.id}
    return Choice(Strike(target.id, unit=troop.id), Reason(N_("{unit}: fighting {target}."), names))


def _nerve(estimates: CombatEstimates, troop: UnitSummary) -> float:
    return flee_test(estimates.view, troop.id).chance


def answers(estimates: CombatEstimates, question: Answer) -> Iterator[Choice]:
    """A14: the reactions to a charge, best first.

    Flight costs the unit its activation and its shot, so it must save more than those.
    """
    view, rules, charger = estimates.view, estimates.rules, estimates[question.charger]
    able = question.able(view)
    for troop in (estimates[unit] for unit in able if not flight_barred(view, unit)):
        gap, nerve = view.gap(troop.id, charger.id) - rules.engagement, _nerve(estimates, troop)
        caught, still = (
            charge_test(view, gap + lead).chance for lead in (0, rules.flee_distance_dice * MEAN_D6)
        )
        saved = nerve * (caught - still) * estimates.assault(charger, troop)
        held = Outlook(estimates, troop, np.array([troop.spot])).held[0]
        if saved > estimates.overwatch(troop, charger, gap) + 0.08 * troop.worth + held / 4:
            names = {"unit": troop.id, "target": charger.id}
            reason = Reason(
                N_("{unit}: no match for {target}, with {chance} to flee."), names, {"chance": nerve}
            )
            yield Choice(Flee(unit=troop.id), reason)
    names = {"unit": able[0], "target": charger.id}
    if armed := [unit for unit in able if charger.gap(estimates[unit]) <= estimates[unit].range > 0]:
        names["unit"] = armed[0]
        yield Choice(ReactAt(able), Reason(N_("{unit}: standing to fire at {target}."), names))
    yield Choice(ReactAt([]), Reason(N_("{unit}: holding against {target}."), names))
