"""T14: what the deeds of a special rule are worth, in victory points."""

from collections.abc import Iterable

from vtt.bots.trials import LikelyDeed
from vtt.engine.amounts import Amount
from vtt.engine.special.records import Deed
from vtt.games.action_points.bots.special.memo import memo_of
from vtt.games.action_points.bots.team_values import MORALE_STEP_LOSSES, Estimates, TeamEstimate
from vtt.games.action_points.bots.weapon_estimates import telling_hits
from vtt.games.action_points.rules.camouflage.hiding import enemy_too_near, seen_in_the_open
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import aim
from vtt.games.action_points.rules.special.deeds import attack_salvo

# As shares of a team's worth: one PA, camouflage, and each PA that it is driven back.
PA_SHARE, _CAMOUFLAGE, _GROUND_LOST = 0.04, 0.12, 0.03
# In figures' worth: one of a counter that some rule asks for.
_COUNTER = 0.12


def deeds_worth(estimates: Estimates, deeds: Iterable[LikelyDeed]) -> float:
    """What the deeds are worth to the side of the estimates. No team loses more than it is worth."""
    view, gains = estimates.view, dict[str, float]()
    for deed, chance in deeds:
        if deed.team in view.standing:
            gains[deed.team] = gains.get(deed.team, 0) + chance * _gain(estimates, deed)
    return sum(
        max(gain, -estimates.team(team).worth) * (1 if view.teams[team].side == estimates.side else -1)
        for team, gain in gains.items()
    )


def tallies_worth(estimates: Estimates, after: Skirmish) -> float:
    """What the changes to the score and to the counters are worth to the side of the estimates."""
    view, worth = estimates.view, 0.0
    for side in view.setup.side:
        gain = float(after.score[side] - view.score[side])
        for name, count in after.counters.get(side, {}).items():
            gain += (count - view.counters.get(side, {}).get(name, 0)) * counter_worth(estimates, name)
        worth += gain if side == estimates.side else -gain
    return worth


def counter_worth(estimates: Estimates, name: str) -> float:
    """What one of a counter is worth: something, if an action costs it and there is time to spend it."""
    view = estimates.view
    spent = memo_of(view).kept(
        "counters", lambda: {rule.action.get("counter") for rule in view.special_rules if rule.action}
    )
    return _COUNTER * estimates.figure_worth * min(estimates.turns_left + 0.2, 1) * (name in spent)


def _gain(estimates: Estimates, deed: Deed) -> float:
    """What the team that a deed is done to gains by it."""
    view, team = estimates.view, estimates.team(deed.team)
    match deed.key:
        case "attack":
            salvo = attack_salvo(view, deed.value, deed.source, deed.team, deed.times)
            return -float(estimates.harm(team, telling_hits(view.rules, [salvo])))
        case "fire" if deed.value and deed.source in view.standing and not team.hidden:
            hostile = view.teams[deed.source].side != view.teams[deed.team].side
            volley = aim(view, deed.source, deed.team, reaction=True) if hostile else None
            return -float(estimates.harm(team, telling_hits(view.rules, volley.salvos))) if volley else 0
        case "slay":
            return -team.worth * min(Amount.of(deed.value).mean * deed.times / team.size, 1)
        case "revive":
            lost = sum(view.figures[name].team == deed.team for name in view.lost)
            return estimates.figure_worth * min(Amount.of(deed.value).mean * deed.times, lost)
        case "morale":
            return morale_gain(team, deed.value)
        case "morale_test" if deed.value:
            return (1 - team.nerve) * morale_gain(team, -team.rules.fire_morale_steps)
        case "pa":
            active = view.teams[deed.team].unit in view.active
            change = max(deed.value, -(view.teams[deed.team].pa if active else team.pa))
            return float(change * PA_SHARE * team.worth * (active or _acts_again(estimates, deed.team)))
        case "camouflage" if deed.value and not team.hidden:
            seen = enemy_too_near(view, deed.team) or seen_in_the_open(view, deed.team)
            return 0 if seen else _CAMOUFLAGE * team.worth
        case "camouflage" if team.hidden and not deed.value:
            return -_CAMOUFLAGE * team.worth
        case "fall_back":
            return float(-_GROUND_LOST * deed.value * team.worth)
        case "ready" if deed.value:
            unit = view.teams[deed.team].unit
            spent = unit in view.pile or any(view.has_done(name, "readied") for name in view.teams_in(unit))
            return 0 if spent else team.pa * PA_SHARE * team.worth
    return 0


def morale_gain(team: TeamEstimate, steps: int) -> float:
    """What the team gains by rising so many steps of morale, or by dropping them if they are negative."""
    low, high = sorted((team.state, max(team.state - steps, 0)))
    return team.worth * min(sum(MORALE_STEP_LOSSES[low:high]), 1) * (1 if steps > 0 else -1)


def _acts_again(estimates: Estimates, team: str) -> bool:
    return bool(estimates.turns_left) or estimates.view.teams[team].unit in estimates.view.pile
