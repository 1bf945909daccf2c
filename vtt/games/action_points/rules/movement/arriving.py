"""T15: reinforcements come on by their side's edge."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from vtt.engine.deployment.places import moved_off_hidden, read_places, require_fit, wholly_in
from vtt.engine.deployment.sequence import lose_unplaced
from vtt.engine.events import Refusal
from vtt.engine.missions.arrivals import arrival_places, edge_strip
from vtt.engine.movement.paths import poses_of
from vtt.engine.offers import Offer
from vtt.engine.orders import Arrive, Places
from vtt.engine.special.conditions import pieces_under
from vtt.engine.special.occasions import enter, happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.games.action_points.rules.camouflage.hiding import reveal_those_near_enemies
from vtt.games.action_points.rules.movement.moving import require_no_contact
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import TeamAction, pay, require_pa
from vtt.games.action_points.rules.shooting.opportunity import Provocation
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose


def stride(position: Skirmish, unit: str) -> float:
    """How far from its edge the unit comes on for each PA: its slowest figure's speed on clear ground."""
    return min(position.speeds(name).clear for name in position.survivors[unit])


def arrival_pa(position: Skirmish, unit: str) -> int:
    """The PA that the unit has for coming on. All its teams come together, and each pays."""
    return min(position.teams[team].pa for team in position.teams_off_table(unit))


def arrival_zone(position: Skirmish, unit: str, pa: int) -> BaseGeometry:
    """The ground in which the unit's bases may be put for so many PA."""
    setup = position.setup
    edge = setup.side[position.units[unit].side].edge
    return edge_strip(setup.table, edge, pa * stride(position, unit)).intersection(setup.table.shape)


def arrival_cost(position: Skirmish, unit: str, places: Mapping[str, Footprint]) -> int:
    """The PA that it costs to come on as far as those places."""
    table = position.setup.table
    most = math.ceil(max(table.width, table.height) / stride(position, unit))
    zones = ((pa, arrival_zone(position, unit, pa)) for pa in range(position.rules.least_move_cost, most))
    inside = (pa for pa, zone in zones if all(wholly_in(position, zone, place) for place in places.values()))
    return next(inside, most)


def require_waiting(view: Skirmish, team: str) -> None:
    if team in view.standing or view.carrier_of(team):
        raise Refusal("T15", "not-in-reserve", unit=team)
    require_pa(view, team, view.rules.least_move_cost)


def judge_arrival(view: Skirmish, team: str, at: Places | None) -> "Arriving":
    require_waiting(view, team)
    unit = view.teams[team].unit
    pa = arrival_pa(view, unit)
    if at is None:
        zones = (arrival_zone(view, unit, spent) for spent in range(view.rules.least_move_cost, pa + 1))
        if not (found := next(filter(None, (arrival_places(view, unit, zone) for zone in zones)), None)):
            raise Refusal("T12", "no-room-to-arrive", unit=unit)
        at = poses_of(found)
    places = read_places(view, unit, at, view.setup.side[view.teams[team].side].forward, "T15")
    require_fit(view, places)
    require_no_contact(view, team, places)
    if (cost := arrival_cost(view, unit, places)) > pa:
        zone = arrival_zone(view, unit, max(pa, 1))
        name = next((name for name in places if not wholly_in(view, zone, places[name])), next(iter(places)))
        view.forbid(
            Refusal("T15", "far-from-own-edge", places[name].at, figure=name, limit=pa * stride(view, unit))
        )
    return Arriving(unit, poses_of(places), cost)


def set_foot(play: Play[Skirmish], name: str, poses: Mapping[str, Pose]) -> None:
    """Puts a unit or a team on the table. A figure on a hidden enemy goes aside, or with no room is lost."""
    figures = play.position.figures
    wanted = {figure: Footprint(figures[figure].profile.base, pose) for figure, pose in poses.items()}
    play.position = play.position.placed(poses_of(moved_off_hidden(play.position, wanted)))
    lose_unplaced(play, name)


def after_setting_foot(play: Play[Skirmish], team: str) -> None:
    """Queues what a team sets off by coming onto the table: it has moved, and into the ground under it."""
    if team in play.position.standing:
        enter(play, team, pieces_under(play.position, team, dummies=True))
        happen(play, "move", Situation(team))
        reveal_those_near_enemies(play)


@dataclass(frozen=True)
class Arriving(Step[Skirmish]):
    """Puts a unit on the table for so many `pa`. Each team may then draw opportunity fire, once (T8)."""

    tag = "Arriving"
    unit: str
    poses: Mapping[str, Pose]
    pa: int

    def run(self, play: Play[Skirmish]) -> None:
        set_foot(play, self.unit, self.poses)
        play.tell("arrives", unit=self.unit, pa=self.pa)
        teams = play.position.teams_in(self.unit)
        play.then(*(Provocation(team, "move") for team in teams))
        for team in teams:
            pay(play, team, self.pa, moved=True)
            after_setting_foot(play, team)


class ArriveRule(TeamAction):
    """The action of coming on, which all a unit's teams take together."""

    rule = "T15"
    order = Arrive
    frames = (Arriving,)

    def judge(self, view: Skirmish, actor: str, order: Arrive) -> Frames[Skirmish]:
        return (judge_arrival(view, actor, order.at),)

    def judge_for_any(self, view: Skirmish, actors: list[str], order: Arrive) -> Frames[Skirmish]:
        return self.judge(view, actors[0], order)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        return [self.offer(view, actor, {}, require=require_waiting)]
