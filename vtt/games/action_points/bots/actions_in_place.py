"""What a team could do without leaving its place, each with its worth for one PA."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from vtt.bots.bot import Choice, Reason
from vtt.bots.trials import Trial, trial_of
from vtt.engine.events import Refusal
from vtt.engine.orders import Shoot
from vtt.engine.special.consequences import Outcome
from vtt.engine.special.occasions import consequences, listens
from vtt.engine.special.tokens import with_tokens
from vtt.games.action_points.analysis.odds import fire_odds
from vtt.games.action_points.bots.position_value import SPOTTED_BONUS, PostValues
from vtt.games.action_points.bots.special.prospects import Prospects
from vtt.games.action_points.bots.team_values import Estimates, TeamEstimate
from vtt.games.action_points.bots.weapon_estimates import best_hits, telling_hits
from vtt.games.action_points.rules.camouflage.spotting import Spot, spotting_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import Volley, aim
from vtt.wording.language import N_

# Only so many of the likeliest targets are aimed at exactly.
_AIMED = 2


class ScoredChoice(NamedTuple):
    """A choice and its worth. If it `is_shot`, it ends camouflage and draws opportunity fire."""

    worth: float
    choice: Choice
    is_shot: bool = False


def _fire_reason(view: Skirmish, team: str, target: str, volley: Volley) -> Reason:
    message = (
        N_("{team}: firing at {target}, with {chance} to pin.")
        if view.steady(target)
        else N_("{team}: still firing at {target}, with {chance} to shake further.")
    )
    chance = cache(lambda: fire_odds(view, volley, target).drops)
    return Reason(message, {"team": team, "target": target}, {"chance": chance})


def shots(values: PostValues, pa: int) -> Iterator[ScoredChoice]:
    """B11, B12, B15: the team's best shot and its tries at spotting, from its first post, where it stands."""
    estimates, team = values.estimates, values.own.name
    view, rules = estimates.view, values.own.rules
    may_fire = pa >= rules.fire_cost and not (rules.fire_forbids_move and view.teams[team].moved)
    aimed = 0
    best: tuple[float, str, Volley] | None = None
    for rank in (-values.shots[:, 0]).argsort(kind="stable").tolist():
        foe, estimate = values.foes[rank], float(values.shots[rank, 0])
        if foe.hidden:
            if (
                values.own.profile.level
                or values.sight_map.first_sight(foe.profile).seen[values.places[0]].any()
            ):
                yield from _searches(estimates, values.own, foe, pa, may_fire and estimate > 0)
        elif may_fire and aimed < (_AIMED if estimate else 1):
            volley = aim(view, team, foe.name)
            if volley and volley.can_hurt:
                aimed += 1
                worth = float(estimates.harm(foe, telling_hits(rules, volley.salvos)))
                worth = (worth + _set_off(estimates, team, foe.name, volley)) / rules.fire_cost
                if best is None or worth > best[0]:
                    best = worth, foe.name, volley
    if best:
        worth, target, volley = best
        reason = _fire_reason(view, team, target, volley)
        yield ScoredChoice(worth, Choice(Shoot(target, unit=team), reason), is_shot=True)


def _set_off(estimates: Estimates, team: str, target: str, volley: Volley) -> float:
    """T14: what the deeds that the volley sets off by being fired are worth, for good or ill."""
    view = estimates.view
    if not (listens(view, "shoot") or listens(view, "attacked")):
        return 0
    fired = list({s.weapon.id: view.firing(s.figure, s.weapon, target) for s in volley.shots}.values())
    frames = consequences(view, "shoot", fired) + consequences(view, "attacked", (s.flipped() for s in fired))
    # The tokens that it lays on others are left out, since they are slow to weigh.
    if all(_only_lays_on_others(view, team, outcome) for frame in frames for outcome in frame.outcomes):
        return 0
    trial = trial_of(view, frames)
    own = with_tokens(replace(trial.position, tokens=view.tokens), team, trial.position.tokens.get(team, ()))
    return Prospects(estimates, team).of_trial(Trial(own, (), trial.deeds))


def _only_lays_on_others(view: Skirmish, team: str, outcome: Outcome) -> bool:
    deeds = outcome.effect.keys() & view.vocabulary.deeds.keys()
    return team not in outcome.teams and deeds <= {"give", "remove"}


def _searches(
    estimates: Estimates, own: TeamEstimate, marker: TeamEstimate, pa: int, in_range: bool
) -> Iterator[ScoredChoice]:
    """The ways to lift a marker: firing at it, and spotting it for each number of PA."""
    view, rules, team = estimates.view, own.rules, own.name
    try:
        test = spotting_test(view, team, marker.name)
    except Refusal:
        return
    names = {"team": team, "marker": marker.name}
    volley = (
        float(estimates.harm(marker, 0.6 * sum(map(best_hits, own.profile.weapons)))) * marker.real_chance
    )
    # Whoever lifts the marker, it is the usual team's fire that follows.
    lifted = (
        SPOTTED_BONUS
        * float(estimates.harm(marker, 0.6 * best_hits(marker.profile.weapons[0])))
        * marker.real_chance
    )
    if in_range and "shoot" not in own.forbidden:
        chance = test.chance
        reason = Reason(
            N_("{team}: searching {marker}, ready to fire, with {chance} to spot it."),
            names,
            {"chance": chance},
        )
        yield ScoredChoice(
            chance * (volley + lifted) / rules.fire_cost, Choice(Shoot(marker.name, unit=team), reason)
        )
    for spent in range(rules.spot_cost, pa + 1) if "spot" not in own.forbidden else ():
        chance = spotting_test(view, team, marker.name, spent - rules.spot_cost).chance
        reason = Reason(
            N_("{team}: looking hard at {marker}, with {chance} to spot it."), names, {"chance": chance}
        )
        # At equal odds for each PA, one long look is likelier to succeed than several short ones.
        worth = chance * lifted / spent * (1 + 0.05 * (spent - rules.spot_cost))
        yield ScoredChoice(worth, Choice(Spot(marker.name, spent, unit=team), reason))
