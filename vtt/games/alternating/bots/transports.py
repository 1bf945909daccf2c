"""A18: when to ride in a transport, and when to get out."""

import math

import numpy as np

from vtt.engine.missions.victory import holder
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.ground.spot_grid import Spots
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.turn.muster import seats_left
from vtt.geometry.points import Floats

# Of its wounds: with fewer, a unit shelters; and a transport is about to blow up.
_BATTERED, _WRECKED = 0.4, 0.25


def has_work_outside(estimates: CombatEstimates, unit: UnitSummary, hull: UnitSummary) -> bool:
    """Whether passengers should be out: for an objective, a charge, or guns that cannot fire from inside."""
    view, rules = estimates.view, estimates.rules
    reach, seats = unit.move + rules.hatch_reach, view.units[hull.id].transport
    if not hull.move or hull.health <= _WRECKED or view.engaged(hull.id):
        return True
    for objective in view.setup.objectives:
        gap = math.dist(objective.at, hull.middle) - hull.radius - rules.objective_reach
        if gap <= reach and holder(view, objective) != view.units[unit.id].side:
            return True
    if unit.health <= _BATTERED:
        return False
    cramped = not seats or seats.firing_points < 0.6 * unit.count
    if cramped and view.turn > 2 and estimates.turns_left < 3:
        return True
    for foe in estimates.foes(unit):
        gap = hull.gap(foe) - reach
        if gap <= unit.settings.charge_range / 2 and estimates.assault(unit, foe) > 0.2 * unit.worth:
            return True
        if (
            cramped
            and max(foe.seen[hull.spot], gap < 0)
            and estimates.wounds_at(unit, foe, gap + 2, Firing(moved=True))
        ):
            return True
    return False


def transports_to_board(estimates: CombatEstimates, unit: UnitSummary) -> list[UnitSummary]:
    """The transports that it would do well to board: it is battered, or has nothing to do for a long way."""
    view = estimates.view
    listed = view.units[unit.id]
    if listed.type != "infantry" or listed.transport or listed.character or view.status[unit.id].disembarked:
        return []
    goals = [math.dist(objective.at, unit.middle) for objective in view.setup.objectives]
    needed = min(goals, default=math.inf) <= view.rules.objective_reach + unit.spread + 1
    return [
        hull
        for hull in (() if needed else estimates.friends(unit))
        if seats_left(view, hull.id) >= unit.count
        and (unit.health <= _BATTERED or (hull.move > unit.move and estimates.turns_left > 1))
        and not has_work_outside(estimates, unit, hull)
    ]


def boarding(estimates: CombatEstimates, unit: UnitSummary, spots: Spots) -> Floats:
    """What each spot gains by being beside such a transport."""
    gains = np.zeros(len(spots))
    for hull in transports_to_board(estimates, unit):
        beside = hull.gaps[spots] + unit.spread - unit.radius <= estimates.rules.hatch_reach - 0.5
        kill_points = unit.kill_points if unit.health <= _BATTERED else 0
        gains[beside] = 0.15 * unit.worth + 0.3 * kill_points * estimates.victory_point
    return gains
