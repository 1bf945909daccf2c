"""Other uses of an activation than a post and fire. Each is worth what the team would be left with."""

import math
from collections.abc import Iterator

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.games.action_points.analysis.odds import combat_odds
from vtt.games.action_points.bots.actions_in_place import Deed
from vtt.games.action_points.bots.posts import WALKED
from vtt.games.action_points.bots.prospects import Prospects
from vtt.games.action_points.rules.camouflage.hiding import Camouflage, uncovered
from vtt.games.action_points.rules.d10 import experience_test
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.geometry.points import bearing
from vtt.wording.language import N_

# Fire that pins a charge also robs it of its prize.
_CHARGE_RISK = 1.5
# In figures' worth: facing the right way, even with nothing to fire at yet.
_READY = 0.03


def gambits(prospects: Prospects) -> list[Deed]:
    """The charges, camouflage, turns and long moves that the team could choose, best first."""
    found = [*_charges(prospects), *_hiding(prospects), *_turning(prospects), *_trekking(prospects)]
    return sorted(found, key=lambda deed: -deed.worth)


def _charges(prospects: Prospects) -> Iterator[Deed]:
    """B10: the assaults worth making, each valued from the post nearest to the foe."""
    own, board, posts = prospects.own, prospects.sight_map.board, prospects.posts
    walked = np.flatnonzero(posts.gates == WALKED)
    for foe in prospects.outlook.foes if own.on_foot else ():
        if foe.hidden or not foe.on_foot or (gain := prospects.muster.melee(own, foe)) <= 0:
            continue
        spots = [board.nearest(base.at) for base in foe.troop.bases]
        cost = min(walk.costs[spots].min() for walk in prospects.reach.walks)
        cost -= 2 * board.radius * board.movement_terrain.ground.rate
        if cost <= prospects.pa:
            post = walked[board.gaps(foe.at)[posts.hubs[walked]].argmin()]
            tries = np.minimum(prospects.outlook.tries, max(math.ceil(cost), 1))
            risk = tries @ np.maximum(prospects.met[:, post], prospects.watched[:, post])
            odds = {"chance": combat_odds(prospects.view, own.name, foe.name)}
            message = N_("{team}: charging {target}, with {chance} to win the fight.")
            reason = Reason(message, {"team": own.name, "target": foe.name}, odds)
            worth = float(prospects.shown[post] + gain - _CHARGE_RISK * risk)
            yield Deed(worth, Choice(Assault(foe.name, unit=own.name), reason))


def _hiding(prospects: Prospects) -> Iterator[Deed]:
    """B14: camouflage, if the team would gain by it."""
    view, team, idle = prospects.view, prospects.team, float(prospects.quiet[0])
    tries = prospects.pa // view.rules.camouflage_cost
    if prospects.own.hidden or view.teams[team].fired or not tries:
        return
    gain = float(prospects.outlook.standing(True)[0]) - idle
    if gain > 0 and not uncovered(view, team):
        chance = experience_test(view, team, {}).chance
        message = N_("{team}: going to ground, with {chance} to be camouflaged.")
        reason = Reason(message, {"team": team}, {"chance": chance})
        yield Deed(idle + gain * (1 - (1 - chance) ** tries), Choice(Camouflage(unit=team), reason))


def _turning(prospects: Prospects) -> Iterator[Deed]:
    """T5: a turn on the spot, when what it should be facing is outside an arc."""
    rules, troop, facing = prospects.view.rules, prospects.own.troop, prospects.outlook.aim_point(0)
    aside = [abs((bearing(base.at, facing) - base.pose.facing + 180) % 360 - 180) for base in troop.bases]
    if any(a.arc and angle > a.arc / 2 for angle, arms in zip(aside, troop.arms, strict=True) for a in arms):
        volleys = (prospects.pa - rules.least_move_cost) // rules.fire_cost * (not rules.fire_forbids_move)
        worth = (
            prospects.quiet[0]
            + (volleys + 0.5) * prospects.outlook.fire[0]
            + _READY * prospects.muster.figure
        )
        reason = Reason(N_("{team}: turning to face the enemy."), {"team": prospects.team})
        yield Deed(float(worth), Choice(prospects.marcher().turn(facing), reason))


def _trekking(prospects: Prospects) -> Iterator[Deed]:
    """A move straight at the team's goal, on a table so large that its spots are most of a move apart."""
    board, own, setup = prospects.sight_map.board, prospects.own, prospects.view.setup
    if 2 * board.spacing * board.movement_terrain.ground.rate <= own.pa:
        return
    flags = [objective.at for objective in setup.objectives]
    goal = min(flags, key=lambda at: math.dist(at, own.at), default=prospects.outlook.aim_point(0))
    if math.dist(goal, own.at) > setup.rules.objective_reach:
        message = N_("{team}: heading for an objective.") if flags else N_("{team}: closing with the enemy.")
        for move in prospects.marcher().straight_at(goal):
            yield Deed(float(prospects.quiet[0]) + 1e-6, Choice(move, Reason(message, {"team": own.name})))
