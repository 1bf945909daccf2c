"""B16, B18: who gets a chance of opportunity fire, and when (T8)."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from vtt.engine.fire.aiming import Gun
from vtt.engine.fire.exposure import Exposure
from vtt.engine.movement.paths import at_share, poses_of
from vtt.engine.position import Position
from vtt.engine.special.lookup import allows
from vtt.games.action_points.rules.camouflage.spotting import marker_eye
from vtt.games.action_points.rules.forces import State
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import can_fire, forbidden_fire, team_weapons
from vtt.geometry.tracks import Track


@dataclass(frozen=True)
class Leg:
    """One PA of a move: the part of `tracks` between two shares.

    Only a referee lets a team set off in another `state` than steady, or one that `barges` through enemies.
    """

    tracks: Mapping[str, Track]
    start: float
    end: float
    state: State = "steady"
    barges: bool = False

    def goes_on(self, position: Skirmish, team: str) -> bool:
        """B13: a mover stops when its morale drops."""
        return team in position.standing and position.teams[team].state == self.state


@dataclass(frozen=True)
class Watcher:
    """A team that is offered opportunity fire, at the share `moment` of a leg.

    A marker is asked from its `glimpse`, whatever is under it; with no `moment`, that cannot fire.
    """

    team: str
    moment: float | None
    glimpse: float | None = None


def at_moment(position: Skirmish, leg: Leg | None, share: float) -> Skirmish:
    """The position with the mover at that share of its tracks."""
    return position.placed(poses_of(at_share(position, leg.tracks, share))) if leg else position


def on_watch(position: Skirmish, team: str) -> bool:
    """B16: whether the team is steady, has a try at opportunity fire left, and is not forbidden to react."""
    limit = position.rules_of(team).opportunity_fires_per_turn
    able = position.steady(team) or (team in position.standing and allows(position, team, "act-unsteady"))
    return (
        able
        and (not limit or position.teams[team].tries < limit)
        and not forbidden_fire(position, team, reaction=True)
    )


def exposure_to(position: Position, guns: list[Gun], leg: Leg) -> Exposure:
    """Where on the leg the mover is exposed to the `guns`."""
    tracks = {name: track for name, track in leg.tracks.items() if name in position.poses}
    return Exposure(position, guns, tracks, (leg.start, leg.end))


def watchers(position: Skirmish, target: str, leg: Leg | None) -> list[Watcher]:
    """The teams offered opportunity fire, in path order. With no leg, the target is standing still."""
    if target not in position.standing or position.hidden(target):
        return []
    side = position.setup.opponent(position.teams[target].side)
    found = [
        Watcher(team, moment)
        for team in position.teams_of(side)
        if not position.hidden(team) and (moment := _moment(position, team, target, leg)) is not None
    ]
    for marker in position.markers:
        team = position.under.get(marker)
        if team and position.teams[team].side == side:
            glimpse = _glimpse(position, marker, target, leg)
            if glimpse is not None:
                found.append(Watcher(team, _moment(position, team, target, leg), glimpse))
    # By what both sides know, so that the order of the list betrays nothing.
    return sorted(
        found, key=lambda watcher: (watcher.moment if watcher.glimpse is None else watcher.glimpse) or 0
    )


def _moment(position: Skirmish, team: str, target: str, leg: Leg | None) -> float | None:
    """The share at which the team can fire at the target, if it can."""
    guns = [gun for gun, _ in team_weapons(position, team, reaction=True)]
    if not guns or not on_watch(position, team):
        return None
    if leg is None:
        return 0.0 if can_fire(position, team, target, reaction=True) else None
    exposure = exposure_to(position, guns, leg)
    return exposure.moment(
        lambda share: can_fire(at_moment(position, leg, share), team, target, reaction=True)
    )


def _glimpse(position: Skirmish, marker: str, target: str, leg: Leg | None) -> float | None:
    """The share at which the marker has the target in sight, if it does."""
    eye = marker_eye(position, marker)
    if leg is None:
        return 0.0 if position.sight_blockers.sees([eye], position.eyes(target)).any() else None
    return exposure_to(position, [Gun(eye, math.inf)], leg).moment()
