"""B16: which watchers fire."""

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.engine.orders import React
from vtt.games.action_points.bots.position_value import PostValues
from vtt.games.action_points.bots.sight_map import sight_map_for
from vtt.games.action_points.bots.team_values import Estimates, TeamEstimate
from vtt.games.action_points.bots.weapon_estimates import best_hits, telling_hits
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.opportunity import Reaction
from vtt.games.action_points.rules.shooting.volley import aim
from vtt.games.action_points.rules.shooting.watchers import at_moment
from vtt.wording.language import N_

# With a last try, and enemies still to act, it waits for this share of its best volley.
_WORTHWHILE = 0.3


def reaction(view: Skirmish, question: Reaction) -> Choice:
    """Chooses the watchers that fire. A last try, or camouflage, is not spent on a poor shot."""
    target = question.target
    if all(watcher.moment is None for watcher in question.watchers):
        return Choice(React([]), Reason(_why_not(view, question), {"target": target}))
    estimates = Estimates(view, question.side)
    to_come = sum(
        card not in view.units or view.units[card].side != question.side for card in view.cards_left
    )
    firing, saving = [], False
    for watcher in question.watchers:
        if watcher.moment is None:
            continue
        volley = aim(at_moment(view, question.leg, watcher.moment), watcher.team, target, reaction=True)
        if not volley or not volley.can_hurt:
            continue
        if not (view.hidden(watcher.team) or view.rules_of(watcher.team).opportunity_fires_per_turn):
            # It has nothing to save.
            firing.append(watcher.team)
            continue
        own, foe = estimates.team(watcher.team), estimates.team(target)
        hits = telling_hits(view.rules, volley.salvos)
        if (
            own.tries == 1
            and to_come > 1
            and hits < _WORTHWHILE * sum(map(best_hits, estimates.arms(own, foe, reaction=True)))
        ):
            saving = saving or not own.hidden
        elif not own.hidden or 1.5 * estimates.harm(foe, hits) > _camouflage_worth(estimates, own):
            firing.append(watcher.team)
    if firing:
        message = N_("Opportunity fire at {target}, to pin it before it does more.")
    elif saving:
        message = N_("A poor shot at {target}: the watchers save their fire.")
    else:
        message = _why_not(view, question)
    return Choice(React(firing), Reason(message, {"target": target}))


def _why_not(view: Skirmish, question: Reaction) -> str:
    """The message for holding fire. It is the same for every marker, so that it betrays no dummy."""
    if any(view.hidden(watcher.team) for watcher in question.watchers):
        return N_("Nobody fires at {target}: there is no shot worth giving a position away.")
    return N_("Nobody fires at {target}: no watcher can hurt it.")


def _camouflage_worth(estimates: Estimates, own: TeamEstimate) -> float:
    """What the team's camouflage is worth, less the objective that it would hold without."""
    sight_map = sight_map_for(estimates.view, list(estimates.view.standing[own.name]))
    values = PostValues(
        estimates,
        sight_map,
        own,
        np.array([[sight_map.graph.nearest(base.at) for base in own.profile.bases]]),
    )
    return float((values.worth(True) - values.worth(False))[0])
