"""B5, B17: what a leader can do, and what can be done to him."""

from vtt.engine.events import Refusal
from vtt.engine.special.lookup import ignores, number_of
from vtt.engine.special.records import Situation
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import require_pa, require_steady


def command_radius(position: Skirmish, team: str) -> float | None:
    """The radius of a leader's command; None if the team is no leader, or is a dummy."""
    leader = position.unit_of(team).leader
    if leader is None or position.unit_of(team).dummy:
        return None
    radius = position.rules.leader_radius if leader.radius is None else leader.radius
    return number_of(position, "command_radius", Situation(team), radius)


def require_commander(view: Skirmish, team: str) -> float:
    """Refuses a team that cannot command now, and returns its command radius."""
    radius = command_radius(view, team)
    if radius is None:
        raise Refusal("B5", "not-a-leader", unit=team)
    require_steady(view, team, "B5")
    require_pa(view, team, 1)
    return radius


def judge_command(view: Skirmish, team: str, target: str, pa: int) -> str:
    """B5: the unit that is commanded. `target` names it, or one of its teams or markers."""
    radius = require_commander(view, team)
    named = view.under.get(target, target)
    unit = view.teams[named].unit if named in view.teams else named
    if not view.teams_in(unit) or view.units[unit].side != view.teams[team].side:
        raise Refusal("B5", "not-a-friend", name=target)
    if view.units[unit].leader:
        raise Refusal("B5", "commands-a-leader", target=unit)
    if view.commanded.count(unit) >= view.rules_of(view.teams_in(unit)[0]).commands_per_turn:
        view.forbid(Refusal("B5", "already-commanded", target=unit))
    gap = min(view.gap(team, other) for other in view.teams_in(unit))
    if gap > radius + view.rules.tolerance:
        view.forbid(Refusal("B5", "beyond-radius", target=unit, distance=gap, limit=radius))
    if pa < 1:
        raise Refusal("B5", "too-few-pa", cost=1)
    require_pa(view, team, pa)
    return unit


def aptitude(position: Skirmish, team: str) -> int:
    """B17: the best aptitude among the steady friendly leaders that have the team within their radius."""
    aptitudes = [
        leader.aptitude
        for other in position.teams_of(position.teams[team].side)
        if (leader := position.unit_of(other).leader)
        and (radius := command_radius(position, other)) is not None
        and position.steady(other)
        and position.near(team, position.standing[other].values(), radius)
    ]
    return max(aptitudes, default=0)


def shielding_team(position: Skirmish, shooter: str, target: str) -> str | None:
    """B5: the nearer enemy that keeps `shooter` from firing at an escorted leader. Markers do not count."""
    if position.unit_of(target).leader is None or ignores(position, "screening", Situation(shooter, target)):
        return None
    friends = [
        team
        for team in position.teams_of(position.teams[target].side)
        if team != target and not position.hidden(team)
    ]
    escorts = [team for team in friends if position.teams[team].unit != position.teams[target].unit]
    reach = position.rules.leader_escort
    if not any(position.near(target, position.standing[team].values(), reach) for team in escorts):
        return None
    limit = position.gap(shooter, target) - position.rules.tolerance
    for team in friends:
        nearer = position.gap(shooter, team) < limit
        if nearer and position.sight_blockers.sees(position.eyes(shooter), position.eyes(team)).any():
            return team
    return None
