"""T9: the sides take turns to place their units, camouflaged where the scenario allows."""

from collections.abc import Mapping
from dataclasses import dataclass

from vtt.engine.casualties import lose
from vtt.engine.deployment import eased_off, judge_places, undeployed
from vtt.engine.events import Event, Refusal
from vtt.engine.movement import poses_of
from vtt.engine.orders import Deploy, Order
from vtt.engine.siting import propose
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose
from vtt.rulesets.action_points.camouflage import concealed, uncovered
from vtt.rulesets.action_points.skirmish import Skirmish


def hides_on_arrival(position: Skirmish, team: str) -> bool:
    unit = position.unit_of(team)
    return unit.dummy or (unit.may_camouflage and not uncovered(position, team))


@dataclass(frozen=True)
class NextToDeploy(Step[Skirmish]):
    """It is the turn of `side`, unless it has nothing left to place."""

    side: str

    def run(self, play: Play[Skirmish]) -> None:
        for side in (self.side, play.position.setup.opponent(self.side)):
            if undeployed(play.position, side):
                play.then(Deployment(side), NextToDeploy(play.position.setup.opponent(side)))
                return


@dataclass(frozen=True)
class Deployment(Question[Skirmish]):
    side: str

    def decision(self, position: Skirmish) -> Decision:
        return Decision(self.side, "deployment", tuple(undeployed(position, self.side)))

    def default(self, view: Skirmish) -> Frames[Skirmish]:
        unit = self.decision(view).units[0]
        return (Placing(unit, poses_of(propose(view, unit) or {})),)

    def judge(self, view: Skirmish, order: Order) -> Frames[Skirmish]:
        if not isinstance(order, Deploy):
            raise self.out_of_place(view, order)
        waiting = self.decision(view).units
        named = [view.figures[name].unit for name in order.at or () if name in view.figures]
        unit = order.unit or next(iter(named), waiting[0])
        if unit not in waiting:
            raise Refusal("T11", "not-waiting", name=unit)
        places = propose(view, unit) if order.at is None else judge_places(view, unit, order.at)
        if places is None:
            raise Refusal("T12", "no-room-in-zone", unit=unit)
        return (Placing(unit, poses_of(places)),)


@dataclass(frozen=True)
class Placing(Step[Skirmish]):
    """T12: figures with no place are lost."""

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
        for name in undeployed(play.position, side).get(self.unit, ()):
            lose(play, figures[name].team, [name], "no-room")
