"""T9: units are deployed camouflaged where the scenario allows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from vtt.engine.deployment.automatic import propose
from vtt.engine.deployment.places import moved_off_hidden, undeployed
from vtt.engine.deployment.sequence import Deployment, by_lot, lose_unplaced, next_to_deploy
from vtt.engine.events import Event
from vtt.engine.movement.paths import poses_of
from vtt.engine.position import Position
from vtt.engine.steps import Frames, Play, Step
from vtt.games.action_points.rules.camouflage.hiding import concealed, uncovered
from vtt.games.action_points.rules.camouflage.hiding_places import hidden_places
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose


def hides_on_arrival(position: Skirmish, team: str) -> bool:
    """Whether the team is camouflaged when it is deployed where it stands."""
    unit = position.unit_of(team)
    may_hide = unit.may_camouflage and not position.passengers(unit.id)
    return unit.dummy or (may_hide and not uncovered(position, team))


def _proposal(view: Skirmish, unit: str) -> Mapping[str, Footprint] | None:
    """The engine's own places for the unit, in cover if it may be camouflaged."""
    wholly_waiting = not view.teams_in(unit)
    hidden = hidden_places(view, unit) if view.units[unit].may_camouflage and wholly_waiting else None
    return hidden or propose(view, unit)


@dataclass(frozen=True)
class CovertDeployment(Deployment):
    """Asks a side to deploy a unit, which may arrive under markers."""

    tag = "CovertDeployment"

    def default(self, view: Position) -> Frames[Skirmish]:
        side = self.decision(view).side
        return DefaultPlacing(side), replace(self, side=view.setup.opponent(side))

    def proposal(self, view: Skirmish, unit: str) -> Mapping[str, Footprint] | None:
        return _proposal(view, unit)

    def placing(self, unit: str, poses: Mapping[str, Pose]) -> Step[Skirmish]:
        return CovertPlacing(unit, poses)


@dataclass(frozen=True)
class DefaultPlacing(Step[Skirmish]):
    """Places the side's next unit. It is a step because the choice of unit needs the game's seed."""

    tag = "DefaultPlacing"
    side: str

    def run(self, play: Play[Skirmish]) -> None:
        view = play.position.known([self.side])
        unit = next_to_deploy(view, self.side, play.dice.seed)
        play.then(CovertPlacing(unit, poses_of(_proposal(view, unit) or {})))


@dataclass(frozen=True)
class CovertPlacing(Step[Skirmish]):
    """Deploys a unit at `poses`, and camouflages those of its teams that can hide there."""

    tag = "CovertPlacing"
    unit: str
    poses: Mapping[str, Pose]

    def run(self, play: Play[Skirmish]) -> None:
        figures, side = play.position.figures, play.position.units[self.unit].side
        wanted = {name: Footprint(figures[name].profile.base, pose) for name, pose in self.poses.items()}
        play.position = play.position.placed(poses_of(moved_off_hidden(play.position, wanted)))
        teams = sorted(play.position.teams_in(self.unit), key=play.position.centre)
        for team in teams:
            if not play.position.hidden(team) and hides_on_arrival(play.position, team):
                play.position = concealed(play.position, team)
                play.update(withheld=(*play.position.withheld, play.position.teams[team].marker))
            marker = play.position.teams[team].marker
            public: Event | None = _marker_deployed(side, marker)
            if marker in play.position.withheld:
                # Once for the unit, so that its teams cannot be counted.
                public = Event("deployed-in-secret", {"side": side}) if team == teams[0] else None
            play.tell("deployed", play.position.secret(team), public, side=side, unit=team)
        lose_unplaced(play, self.unit)
        if not any(play.position.units[unit].may_camouflage for unit in undeployed(play.position, side)):
            show_markers(play, side)


def show_markers(play: Play[Skirmish], side: str) -> None:
    """T9: the side's withheld markers go on the table together, with their numbers dealt out by lot.

    Otherwise the order of deployment would say what is under each.
    """
    position = play.position
    markers = [
        name for name, marker in position.markers.items() if name in position.withheld and marker.side == side
    ]
    if not markers:
        return
    teams = by_lot((position.under[marker] for marker in markers), play.dice.seed, "markers")
    for team, marker in zip(teams, markers, strict=True):
        position = position.with_team(team, marker=marker)
    play.position = replace(
        position, withheld=tuple(name for name in position.withheld if name not in markers)
    )
    for team, marker in zip(teams, markers, strict=True):
        play.tell("camouflaged", side, _marker_deployed(side, marker), unit=team, marker=marker)


def _marker_deployed(side: str, marker: str | None) -> Event:
    return Event("deployed", {"side": side, "marker": marker})
