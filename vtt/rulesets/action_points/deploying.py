"""T9: units are deployed camouflaged where the scenario allows."""

from collections.abc import Mapping
from dataclasses import dataclass

from vtt.engine.deploying import Deployment, lose_unplaced
from vtt.engine.deployment import eased_off
from vtt.engine.events import Event
from vtt.engine.movement import poses_of
from vtt.engine.steps import Play, Step
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose
from vtt.rulesets.action_points.camouflage import concealed, uncovered
from vtt.rulesets.action_points.skirmish import Skirmish


def hides_on_arrival(position: Skirmish, team: str) -> bool:
    unit = position.unit_of(team)
    return unit.dummy or (unit.may_camouflage and not uncovered(position, team))


@dataclass(frozen=True)
class CovertDeployment(Deployment):
    def placing(self, unit: str, poses: Mapping[str, Pose]) -> Step[Skirmish]:
        return CovertPlacing(unit, poses)


@dataclass(frozen=True)
class CovertPlacing(Step[Skirmish]):
    unit: str
    poses: Mapping[str, Pose]

    def run(self, play: Play[Skirmish]) -> None:
        figures, side = play.position.figures, play.position.units[self.unit].side
        wanted = {name: Footprint(figures[name].profile.base, pose) for name, pose in self.poses.items()}
        play.position = play.position.placed(poses_of(eased_off(play.position, wanted)))
        for team in sorted(play.position.teams_in(self.unit), key=play.position.centre):
            if not play.position.hidden(team) and hides_on_arrival(play.position, team):
                play.position = concealed(play.position, team)
            public = Event("deployed", {"side": side, "marker": play.position.teams[team].marker})
            play.tell("deployed", play.position.secret(team), public, side=side, unit=team)
        lose_unplaced(play, self.unit)
