"""T13: when a team goes upstairs, what it does there, and when it comes down."""

import math
from collections.abc import Callable, Iterator

from vtt.bots.bot import Choice, Reason
from vtt.engine.movement.storeys import levels_after, storeys_in_reach
from vtt.engine.orders import Climb
from vtt.games.action_points.bots.actions_in_place import shots
from vtt.games.action_points.bots.lookouts import lookout_gain
from vtt.games.action_points.bots.move_options import MoveOptions
from vtt.games.action_points.bots.other_actions import actions_on_the_spot
from vtt.games.action_points.bots.plans import Plan
from vtt.games.action_points.bots.team_values import Estimates
from vtt.wording.language import N_

Planner = Callable[[Estimates], Plan]

# What is left of a plan's worth if it must wait for the next activation.
_NEXT_TIME = 0.6
# In figures' worth.
_LEAST_GAIN = 0.15
_GOING_UP = N_("{team}: going upstairs, to see farther.")


def _staying(estimates: Estimates, team: str, pa: int) -> tuple[float, MoveOptions]:
    """What a team that is upstairs gains by staying there and firing with `pa`, and its options."""
    options = MoveOptions(estimates, team, 0, roughly=True)
    fire = max((shot.worth for shot in shots(options.values, pa)), default=0) * pa if pa else 0
    return fire + lookout_gain(options.values, options.own.profile), options


def _best_storey(estimates: Estimates, team: str) -> tuple[float, int]:
    """The most that the team gains by going to an upper storey, and that storey: 0 if there is none."""
    view, here, found = estimates.view, estimates.friends[team].profile.level, [(-math.inf, 0)]
    cost, pa = view.rules_of(team).storey_cost, view.teams[team].pa
    for level in filter(None, storeys_in_reach(view, team)):
        then = estimates.on(view.at_levels(levels_after(view, team, level)))
        found.append((_staying(then, team, max(pa - abs(level - here) * cost, 0))[0], -level))
    gain, lowest = max(found)
    return gain, -lowest


def _towards(estimates: Estimates, team: str, level: int, why: str) -> Choice:
    """The climb towards a storey, as far as the team's PA go."""
    view, here = estimates.view, estimates.friends[team].profile.level
    most = view.teams[team].pa // view.rules_of(team).storey_cost
    return Choice(Climb(min(max(level, here - most), here + most), unit=team), Reason(why, {"team": team}))


def going_up(estimates: Estimates, team: str, plan: Plan, planned: Planner) -> Iterator[Choice]:
    """The climb from the ground floor, if one is better than the `plan`."""
    view, (gain, level) = estimates.view, _best_storey(estimates, team)
    if not level or gain <= max(plan.best, _LEAST_GAIN * estimates.figure_worth):
        return
    # With a whole activation it might come straight down again.
    whole = math.ceil(estimates.friends[team].pa)
    if view.teams[team].pa >= whole or gain > planned(estimates.on(view.with_team(team, pa=whole))).best:
        yield _towards(estimates, team, level, _GOING_UP)


def upstairs(estimates: Estimates, team: str, planned: Planner) -> Iterator[Choice]:
    """The choices of a steady team that is upstairs, best first."""
    view, pa, least = estimates.view, estimates.view.teams[team].pa, _LEAST_GAIN * estimates.figure_worth
    (stay, options), (gain, level) = _staying(estimates, team, pa), _best_storey(estimates, team)
    down, stairs = (
        view.at_levels(levels_after(view, team, 0)),
        options.own.profile.level * options.own.rules.storey_cost,
    )
    # What it could do with the PA that the stairs leave, or else at its next activation.
    plans = ((pa - stairs, 1), (math.ceil(options.own.pa), _NEXT_TIME))
    below = max(
        share * planned(estimates.on(down.with_team(team, pa=own))).best for own, share in plans if own > 0
    )
    if below > max(stay, gain, least):
        yield _towards(estimates, team, 0, N_("{team}: coming down, with nothing more to gain upstairs."))
    elif gain > stay + least:
        higher = level > options.own.profile.level
        yield _towards(estimates, team, level, _GOING_UP if higher else N_("{team}: moving to safer ground."))
    yield from (shot.choice for shot in sorted(shots(options.values, pa), key=lambda shot: -shot.worth))
    yield from (
        action.choice for action in actions_on_the_spot(MoveOptions(estimates, team, pa, roughly=True))
    )
