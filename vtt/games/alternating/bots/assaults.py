"""A9-A15: charging, answering a charge, and what to do in a melee."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.games.alternating.analysis.odds import at_least
from vtt.games.alternating.bots.barriers import Barriers
from vtt.games.alternating.bots.combat_estimates import MEAN_D6, CombatEstimates
from vtt.games.alternating.bots.position_value import Outlook
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.melee.charge import Answer, flight_barred
from vtt.games.alternating.rules.melee.fight import may_assault
from vtt.games.alternating.rules.orders import Charge, Flee, ReactAt, Strike
from vtt.wording.language import N_

# A longer shot than this only looks silly.
_LEAST_ODDS = 0.15


class Onset(NamedTuple):
    worth: float
    target: UnitSummary
    choice: Choice


def best_charge(reckoning: CombatEstimates, troop: UnitSummary) -> Onset | None:
    view, shot_at, found = reckoning.view, reckoning.view.deeds(troop.id).shot_at, []
    outlook = None
    for foe in reckoning.foes(troop):
        if (shot_at and foe.id not in shot_at) or not view.within(troop.id, foe.id, view.rules.charge_range):
            continue
        if (worth := reckoning.assault(troop, foe)) <= 0:
            continue
        outlook = outlook or Outlook(reckoning, troop, np.array([troop.spot]))
        gap = _walk(reckoning, troop, foe)
        chance = at_least(view.rules.charge_dice, gap - view.rules.engagement)
        worth = chance * (worth - outlook.forsaken(foe)[0]) - reckoning.overwatch(foe, troop, gap)
        if worth > 0 and chance >= _LEAST_ODDS:
            if may_assault(view, foe.id, riposte=True):
                message = N_("{unit}: charge at {target}, with about {chance} to get there.")
            else:
                message = N_("{unit}: charge at {target}, with no assault left to answer it.")
            reason = Reason(message, {"unit": troop.id, "target": foe.id}, {"chance": chance})
            found.append(Onset(worth, foe, Choice(Charge(foe.id, unit=troop.id), reason)))
    return max(found, key=lambda onset: onset.worth, default=None)


def _walk(reckoning: CombatEstimates, troop: UnitSummary, foe: UnitSummary) -> float:
    """The gap, round any wall that is in the way."""
    chart, gap = reckoning.chart, reckoning.view.gap(troop.id, foe.id)
    walls = Barriers.of(chart.walls[troop.gait.infantry]).around(np.vstack([troop.points, foe.points]), 2)
    lengths = np.hypot(*(troop.points[:, None] - foe.points).transpose(2, 0, 1))
    if troop.gait.flies or walls.clear(troop.points, foe.points, troop.gait.radius).flat[lengths.argmin()]:
        return gap
    starts = np.where(troop.gaps <= 0.3, troop.gaps, np.inf)
    spent = chart.spread(troop.gait, starts, 2 * reckoning.rules.charge_range)
    reach = reckoning.rules.engagement
    return max(gap, float(spent[foe.gaps - troop.radius <= reach].min(initial=math.inf)) + reach + 0.5)


def in_melee(reckoning: CombatEstimates, troop: UnitSummary) -> Iterator[Choice]:
    """It breaks off if it is losing, or if it is worth more behind a gun; but not off an objective."""
    view = reckoning.view
    foes = [reckoning[foe] for foe in view.opponents(troop.id)]
    if not foes:
        return
    dealt = max(reckoning.toll(f, reckoning.blows(troop, f)) for f in foes) * may_assault(view, troop.id)
    taken = reckoning.toll(troop, sum(reckoning.blows(foe, troop) for foe in foes))
    held = Outlook(reckoning, troop, np.array([troop.spot])).held[0]
    if taken > 2 * dealt + held / 2 or (troop.range and dealt < 0.04 * troop.worth - held):
        reason = Reason(
            N_("{unit}: a bad fight, with {chance} to break off."),
            {"unit": troop.id},
            {"chance": _nerve(reckoning, troop)},
        )
        yield Choice(Flee(unit=troop.id), reason)
    yield blows(reckoning, troop)


def blows(reckoning: CombatEstimates, troop: UnitSummary) -> Choice:
    foes = [reckoning[foe] for foe in reckoning.view.opponents(troop.id)]
    target = max(foes, key=lambda foe: reckoning.toll(foe, reckoning.blows(troop, foe)))
    names = {"unit": troop.id, "target": target.id}
    return Choice(Strike(target.id, unit=troop.id), Reason(N_("{unit}: fighting {target}."), names))


def _nerve(reckoning: CombatEstimates, troop: UnitSummary) -> float:
    return 1 - at_least(reckoning.rules.flee_dice, reckoning.view.leadership(troop.id) + 1)


def answers(reckoning: CombatEstimates, question: Answer) -> Iterator[Choice]:
    """A14: flight costs the unit its activation and its shot, so it must save more than those."""
    view, rules, charger = reckoning.view, reckoning.rules, reckoning[question.charger]
    able = question.able(view)
    for troop in (reckoning[unit] for unit in able if not flight_barred(view, unit)):
        gap, nerve = view.gap(troop.id, charger.id) - rules.engagement, _nerve(reckoning, troop)
        caught, still = (
            at_least(rules.charge_dice, gap + lead) for lead in (0, rules.flee_distance_dice * MEAN_D6)
        )
        saved = nerve * (caught - still) * reckoning.assault(charger, troop)
        held = Outlook(reckoning, troop, np.array([troop.spot])).held[0]
        if saved > reckoning.overwatch(troop, charger, gap) + 0.08 * troop.worth + held / 4:
            names = {"unit": troop.id, "target": charger.id}
            reason = Reason(
                N_("{unit}: no match for {target}, with {chance} to flee."), names, {"chance": nerve}
            )
            yield Choice(Flee(unit=troop.id), reason)
    names = {"unit": able[0], "target": charger.id}
    if armed := [unit for unit in able if charger.gap(reckoning[unit]) <= reckoning[unit].range > 0]:
        names["unit"] = armed[0]
        yield Choice(ReactAt(able), Reason(N_("{unit}: standing to fire at {target}."), names))
    yield Choice(ReactAt([]), Reason(N_("{unit}: holding against {target}."), names))
