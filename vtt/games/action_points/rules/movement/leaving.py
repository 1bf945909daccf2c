"""T15: a team moves to its side's exit, and leaves the table."""

import math
from dataclasses import dataclass

from vtt.engine.missions.exits import exit_of, leave, way_out
from vtt.engine.movement.pathfinder import Pathfinder
from vtt.engine.movement.paths import trace
from vtt.engine.offers import refusal_of
from vtt.engine.orders import Leave
from vtt.engine.steps import Frames, Play, Step
from vtt.games.action_points.rules.camouflage.hiding import reveal
from vtt.games.action_points.rules.forces import State
from vtt.games.action_points.rules.movement.moving import March, price
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import (
    TeamAction,
    pa_budget,
    require_free_to_move,
    require_pa,
    require_real,
)
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, shifted


def judge_leaving(view: Skirmish, team: str) -> tuple[March, "Leaving"]:
    """The move to the edge, in which one figure gets there and the others follow, and the step after it."""
    exit_of(view, team)
    require_real(view, team)
    require_free_to_move(view, team)
    require_pa(view, team, view.rules.least_move_cost, "B6")
    _cost, lead, path = way_out(view, team, lambda _figure: pa_budget(view, team))
    tracks, bases = trace(view, team, {}), view.standing[team]
    tracks[lead] = view.movement_terrain(lead).ground.track([bases[lead].pose, *path])
    cost, end = price(view, tracks), Footprint(bases[lead].base, tracks[lead].at(1))
    wishes = {name: shifted(base.at, bases[lead].at, end.at) for name, base in bases.items() if name != lead}
    paths = {lead: path, **(Pathfinder(view, team, cost).gather(wishes, cost, [end]) or {} if path else {})}
    if refusal_of(lambda: trace(view, team, paths)) is None:
        tracks = trace(view, team, paths)
    state = view.teams[team].state
    return March(team, tracks, cost, state=state), Leaving(team, lead, end.at, state)


@dataclass(frozen=True)
class Leaving(Step[Skirmish]):
    """Takes the team off, unless its move was stopped before the `lead` figure got to the edge, `at`."""

    tag = "Leaving"
    team: str
    lead: str
    at: Point
    state: State

    def run(self, play: Play[Skirmish]) -> None:
        position = play.position
        if self.team not in position.standing or position.teams[self.team].state != self.state:
            return
        pose = position.poses.get(self.lead)
        if pose is None or math.dist(pose.at, self.at) <= position.rules.tolerance:
            reveal(play, self.team, "exit")
            leave(play, self.team)


class LeaveRule(TeamAction):
    """The action of leaving by the exit, for a team that has a figure within its PA's move of that edge."""

    rule = "T15"
    order = Leave
    frames = (Leaving,)

    def judge(self, view: Skirmish, actor: str, order: Leave) -> Frames[Skirmish]:
        return judge_leaving(view, actor)
