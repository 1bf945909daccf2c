"""B14: a dummy behaves as a camouflaged team would, and never walks into the open."""

from collections.abc import Iterator

import numpy as np

from vtt.bots.action_points.marching import Marcher
from vtt.bots.action_points.plans import Plan
from vtt.bots.action_points.troops import Muster
from vtt.bots.bot import Choice

_INERTIA = 0.05


def bluffs(muster: Muster, team: str) -> Iterator[Choice]:
    """It creeps towards the objectives, to draw the enemy's eyes, but keeps out of his reach."""
    plan = Plan(muster, team, muster.view.teams[team].pa)
    board, hubs = plan.lie.board, plan.posts.hubs
    gaps = np.min([board.gaps(foe.at)[hubs] for foe in muster.foes] or [np.full(len(hubs), np.inf)], axis=0)
    safe = plan.lie.hides[hubs] & (gaps > 3 * muster.rules.camouflage_clearance)
    worths = (
        np.where(safe, plan.outlook.promise / 2, -muster.figure) - _INERTIA * muster.figure * plan.posts.pa
    )
    # It would be lifted at the end of any PA in the open, so it goes one PA at a time.
    worths[~plan.outlook.covert | (plan.posts.pa > muster.rules.least_move_cost)] = -np.inf
    if post := int(worths.argmax()):
        yield from plan.steps_to(post, Marcher(muster.view, plan.lie, team, plan.reach))
