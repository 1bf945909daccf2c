"""B14: a dummy behaves as a camouflaged team would, and never walks into the open."""

from collections.abc import Iterator

import numpy as np

from vtt.bots.action_points.prospects import Prospects
from vtt.bots.bot import Choice
from vtt.wording.language import N_

# In PA of progress: what a move must gain, and what it is worth to stay in cover.
_INERTIA, _EXPOSED = 0.4, 10
# In multiples of the distance at which it would be lifted.
_BERTH = 3


def bluffs(prospects: Prospects) -> Iterator[Choice]:
    """It creeps towards the objectives, to draw the enemy's eyes, but keeps out of his reach."""
    muster, posts = prospects.muster, prospects.posts
    safe = prospects.lie.hides[posts.hubs]
    for foe in muster.foes:
        safe &= prospects.lie.board.gaps(foe.at)[posts.hubs] > _BERTH * muster.rules.camouflage_clearance
    worths = -prospects.outlook.stakes.way_left(posts.places) - _EXPOSED * ~safe - _INERTIA * (posts.pa > 0)
    # It would be lifted at the end of any PA in the open, so it goes one PA at a time.
    worths[~prospects.covert | (posts.pa > muster.rules.least_move_cost)] = -np.inf
    if post := int(worths.argmax()):
        yield from prospects.steps_to(post, why=N_("{team}: keeping up the bluff."))
