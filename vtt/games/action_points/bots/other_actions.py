"""Other uses of an activation than a post and fire. Each is worth what the team would be left with."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.bots.missions import LEAVING, exit_points
from vtt.engine.offers import refusal_of
from vtt.engine.orders import Leave
from vtt.engine.special.lookup import allows
from vtt.engine.special.occasions import after_charging
from vtt.games.action_points.analysis.odds import combat_odds, thrown_before
from vtt.games.action_points.bots.actions_in_place import ScoredChoice
from vtt.games.action_points.bots.move_options import MoveOptions
from vtt.games.action_points.bots.posts import WALKED
from vtt.games.action_points.bots.team_values import TeamEstimate
from vtt.games.action_points.bots.weapon_estimates import telling_hits
from vtt.games.action_points.rules.camouflage.hiding import Camouflage, uncovered
from vtt.games.action_points.rules.d10 import experience_test
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.movement.leaving import judge_leaving
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.points import bearing
from vtt.wording.language import N_

# Fire that pins a charge also robs it of its prize.
_CHARGE_RISK = 1.5
# In figures' worth: facing the right way, even with nothing to fire at yet.
_READY = 0.03


def other_actions(options: MoveOptions) -> list[ScoredChoice]:
    """The charges, camouflage, turns, long moves and exits that the team could choose, best first."""
    found = [
        *_charges(options),
        *_hiding(options),
        *_turning(options),
        *_long_moves(options),
        *_leaving(options),
    ]
    return sorted(found, key=lambda action: -action.worth)


def actions_on_the_spot(options: MoveOptions) -> list[ScoredChoice]:
    """Those of the `other_actions` that need no walk over the ground, best first."""
    return sorted(
        [*_charges(options), *_hiding(options), *_turning(options)], key=lambda action: -action.worth
    )


def _charges(options: MoveOptions) -> Iterator[ScoredChoice]:
    """B10: the assaults worth making, each valued from the post nearest to the foe."""
    own, graph, posts = options.own, options.sight_map.graph, options.posts
    walked = np.flatnonzero(posts.gates == WALKED)
    for foe in options.values.foes if own.on_foot else ():
        if (
            foe.hidden
            or not foe.on_foot
            or foe.profile.level != own.profile.level
            or {"assault", "move"} & own.forbidden
        ):
            continue
        spots = [graph.nearest(base.at) for base in foe.profile.bases]
        cost = min(walk.costs[spots].min() for walk in options.reach.walks)
        cost -= 2 * graph.radius * graph.movement_terrain.ground.rate
        cost /= own.pace
        if cost > options.pa:
            continue
        # T14: a charge may bring a bonus of its own.
        then = options.estimates.on(after_charging(options.view, own.name, [foe.name]))
        if (gain := then.melee(own, foe) + _thrown(options, foe)) > 0:
            post = walked[graph.gaps(foe.at)[posts.hubs[walked]].argmin()]
            tries = np.minimum(options.values.tries, max(math.ceil(cost), 1))
            risk = tries @ np.maximum(options.fire_on_way[:, post], options.fire_on_post[:, post])
            worth = float(options.worth_fired[post] + gain - _CHARGE_RISK * risk)
            if options.hazards:
                worth += min(options.hazards.on_a_line(foe.at), 0)
            reason = _charge_reason(options.view, own.name, foe.name)
            yield ScoredChoice(worth, Choice(Assault(foe.name, unit=own.name), reason))


def _thrown(options: MoveOptions, foe: TeamEstimate) -> float:
    """T14: the harm that the team does as it charges, as with grenades."""
    salvos = thrown_before(options.view, options.team, foe.name)
    return float(options.estimates.harm(foe, telling_hits(options.view.rules, salvos))) if salvos else 0


def _charge_reason(view: Skirmish, team: str, target: str) -> Reason:
    message = N_("{team}: charging {target}, with {chance} to win the fight.")
    chance = cache(lambda: combat_odds(view, team, target))
    return Reason(message, {"team": team, "target": target}, {"chance": chance})


def _hiding(options: MoveOptions) -> Iterator[ScoredChoice]:
    """B14: camouflage, if the team would gain by it."""
    view, team, idle = options.view, options.team, float(options.worth_quiet[0])
    tries = options.pa // options.own.rules.camouflage_cost
    seen_firing = view.teams[team].fired and not allows(view, team, "hide-after-firing")
    if options.own.hidden or seen_firing or not tries or Camouflage.do in options.own.forbidden:
        return
    gain = float(options.values.worth(True)[0]) - idle
    if gain > 0 and not uncovered(view, team):
        chance = experience_test(view, team, {}, 1, "hide").chance
        message = N_("{team}: going to ground, with {chance} to be camouflaged.")
        reason = Reason(message, {"team": team}, {"chance": chance})
        yield ScoredChoice(idle + gain * (1 - (1 - chance) ** tries), Choice(Camouflage(unit=team), reason))


def _turning(options: MoveOptions) -> Iterator[ScoredChoice]:
    """T5: a turn on the spot, when what it should be facing is outside an arc."""
    rules, profile, facing = options.own.rules, options.own.profile, options.values.aim_point(0)
    aside = [abs((bearing(base.at, facing) - base.pose.facing + 180) % 360 - 180) for base in profile.bases]
    if any(
        a.arc and angle > a.arc / 2
        for angle, weapons in zip(aside, profile.weapons, strict=True)
        for a in weapons
    ):
        volleys = (options.pa - rules.least_move_cost) // rules.fire_cost * (not rules.fire_forbids_move)
        worth = (
            options.worth_quiet[0]
            + (volleys + 0.5) * options.values.fire[0]
            + _READY * options.estimates.figure_worth
        )
        reason = Reason(N_("{team}: turning to face the enemy."), {"team": options.team})
        yield ScoredChoice(float(worth), Choice(options.proposer().turn(facing), reason))


def _leaving(options: MoveOptions) -> Iterator[ScoredChoice]:
    """T15: the way off the table, for a team that is near enough."""
    view, team = options.view, options.team
    if "exit" in options.values.errands and not refusal_of(lambda: judge_leaving(view, team)):
        reason = Reason(LEAVING, {"team": team})
        worth = exit_points(view, team) + float(options.values.errands["exit"].max())
        yield ScoredChoice(worth, Choice(Leave(unit=team), reason))


def _long_moves(options: MoveOptions) -> Iterator[ScoredChoice]:
    """A move straight at the team's goal, on a table so large that its spots are most of a move apart."""
    graph, own, setup = options.sight_map.graph, options.own, options.view.setup
    if 2 * graph.spacing * graph.movement_terrain.ground.rate <= own.pa:
        return
    flags = [objective.at for objective in setup.objectives]
    goal = min(flags, key=lambda at: math.dist(at, own.at), default=options.values.aim_point(0))
    if math.dist(goal, own.at) > setup.rules.objective_reach:
        message = N_("{team}: heading for an objective.") if flags else N_("{team}: closing with the enemy.")
        for move in options.proposer().straight_at(goal):
            yield ScoredChoice(
                float(options.worth_quiet[0]) + 1e-6, Choice(move, Reason(message, {"team": own.name}))
            )
