"""B19, T15: when a team comes on, gets into a transport, or gets out."""

import math
from collections.abc import Iterator

from vtt.bots.bot import Choice, Reason
from vtt.bots.missions import errands
from vtt.engine.orders import Arrive, Disembark, Embark
from vtt.games.action_points.bots.sight_map import sight_map_for
from vtt.games.action_points.bots.team_values import Estimates
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import mean_pa
from vtt.wording.language import N_

# In turns on foot: a team gets out when its work is this near, and boards when it is this far.
_NEAR, _FAR = 0.8, 2.2
_DRIVE = 3


def entrances(view: Skirmish, team: str) -> Iterator[Choice]:
    """The orders that would put a team on the table, if it should be there."""
    carrier = view.carrier_of(team)
    if carrier is None:
        yield Choice(Arrive(unit=team), Reason(N_("{unit}: arriving from reserve."), {"unit": team}))
    elif not _worth_riding(view, team, view.teams_in(carrier)[0], _NEAR):
        reason = Reason(N_("{unit}: getting out, to join the fight."), {"unit": team})
        yield Choice(Disembark(unit=team), reason)


def boardings(estimates: Estimates, team: str) -> Iterator[Choice]:
    """The orders to board the transports beside the team, if it has far to go. Some may be illegal."""
    view = estimates.view
    for hull in estimates.friends if estimates.turns_left and not view.hidden(team) else ():
        beside = view.unit_of(hull).transport and hull != team and view.gap(team, hull) <= view.hatch_reach
        if beside and view.steady(hull) and _worth_riding(view, team, hull, _FAR):
            reason = Reason(N_("{unit}: boarding {other}."), {"unit": team, "other": hull})
            yield Choice(Embark(hull, unit=team), reason)


def _worth_riding(view: Skirmish, team: str, hull: str, turns: float) -> bool:
    """Whether the hull can take the team to the exit, or to work that is more than so many `turns` away."""
    if view.teams[hull].state not in ("steady", "pinned"):
        return False
    here, setup, side = view.centre(hull), view.setup, view.teams[team].side
    graph = sight_map_for(view, list(view.standing[hull])).graph
    for errand in errands(view, hull):
        if errand.purpose == "exit":
            return bool(math.isfinite(graph.towards(errand.at, errand.reach)[graph.nearest(here)]))
    goals = [objective.at for objective in setup.objectives]
    goals += [view.centre(foe) for foe in view.teams_of(setup.opponent(side))]
    goals += [marker.at for marker in view.markers.values() if marker.side != side]
    gap = min((math.dist(here, goal) for goal in goals), default=math.inf) - view.rules.objective_reach
    stride = mean_pa(view, team) * view.rules.speeds.foot.clear
    # After a few turns, a hull is as near as it will get.
    return gap > turns * stride and view.turn < min(setup.turns, view.unit_of(hull).arrives + _DRIVE)
