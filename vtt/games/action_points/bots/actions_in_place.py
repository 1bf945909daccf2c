"""What a team could do without leaving its place, each with its worth for one PA."""

from collections.abc import Iterator
from typing import NamedTuple

from vtt.bots.bot import Choice, Reason
from vtt.engine.events import Refusal
from vtt.engine.orders import Shoot
from vtt.games.action_points.analysis.odds import fire_odds
from vtt.games.action_points.bots.position_value import UNMASKED, Outlook
from vtt.games.action_points.bots.team_values import Force, Muster, punch
from vtt.games.action_points.rules.camouflage.spotting import Spot, spotting_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import Volley, aim
from vtt.wording.language import N_

# Only so many of the likeliest targets are aimed at exactly.
_AIMED = 2


class Deed(NamedTuple):
    """A choice and its worth. If it `is_shot`, it ends camouflage and draws opportunity fire."""

    worth: float
    choice: Choice
    loud: bool = False


def fire_reason(view: Skirmish, team: str, target: str, volley: Volley) -> Reason:
    message = (
        N_("{team}: firing at {target}, with {chance} to pin.")
        if view.steady(target)
        else N_("{team}: still firing at {target}, with {chance} to shake further.")
    )
    return Reason(
        message, {"team": team, "target": target}, {"chance": fire_odds(view, volley, target).drops}
    )


def shots(outlook: Outlook, pa: int) -> Iterator[Deed]:
    """B11, B12, B15: the team's shots and tries at spotting, from its first post, where it stands."""
    muster, team = outlook.muster, outlook.own.name
    view, rules = muster.view, muster.rules
    may_fire = pa >= rules.fire_cost and not (rules.fire_forbids_move and view.teams[team].moved)
    aimed = 0
    for rank in (-outlook.shots[:, 0]).argsort(kind="stable").tolist():
        foe, hope = outlook.foes[rank], float(outlook.shots[rank, 0])
        if foe.hidden:
            if outlook.sight_map.sight(foe.troop.bases[0]).seen[outlook.places[0]].any():
                yield from _searches(muster, outlook.own, foe, pa, may_fire and hope > 0)
        elif may_fire and aimed < (_AIMED if hope else 1):
            volley = aim(view, team, foe.name)
            if volley and volley.can_hurt:
                aimed += 1
                worth = float(muster.harm(foe, volley.telling_hits)) / rules.fire_cost
                reason = fire_reason(view, team, foe.name, volley)
                yield Deed(worth, Choice(Shoot(foe.name, unit=team), reason), loud=True)


def _searches(muster: Muster, own: Force, marker: Force, pa: int, in_range: bool) -> Iterator[Deed]:
    """The ways to lift a marker: firing at it, and spotting it for each number of PA."""
    view, rules, team = muster.view, muster.rules, own.name
    try:
        test = spotting_test(view, team, marker.name)
    except Refusal:
        return
    names = {"team": team, "marker": marker.name}
    volley = float(muster.harm(marker, 0.6 * sum(map(punch, own.troop.arms)))) * marker.real
    # Whoever lifts the marker, it is the usual team's fire that follows.
    lifted = UNMASKED * float(muster.harm(marker, 0.6 * punch(marker.troop.arms[0]))) * marker.real
    if in_range:
        chance = test.chance
        reason = Reason(
            N_("{team}: searching {marker}, ready to fire, with {chance} to spot it."),
            names,
            {"chance": chance},
        )
        yield Deed(
            chance * (volley + lifted) / rules.fire_cost, Choice(Shoot(marker.name, unit=team), reason)
        )
    for spent in range(rules.spot_cost, pa + 1):
        chance = spotting_test(view, team, marker.name, spent - rules.spot_cost).chance
        reason = Reason(
            N_("{team}: looking hard at {marker}, with {chance} to spot it."), names, {"chance": chance}
        )
        # At equal odds for each PA, one long look is likelier to succeed than several short ones.
        worth = chance * lifted / spent * (1 + 0.05 * (spent - rules.spot_cost))
        yield Deed(worth, Choice(Spot(marker.name, spent, unit=team), reason))
