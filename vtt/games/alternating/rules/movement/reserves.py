"""A16: arriving from reserve."""

from collections.abc import Mapping
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.actions import ActionRule
from vtt.engine.deployment.places import read_places, require_fit, wholly_in
from vtt.engine.events import Refusal
from vtt.engine.fire.casualties import lose
from vtt.engine.missions.arrivals import arrival_places, edge_strip
from vtt.engine.movement.clearances import require_clear
from vtt.engine.movement.paths import poses_of
from vtt.engine.offers import Offer
from vtt.engine.orders import Arrive, Places
from vtt.engine.setup import Edge
from vtt.engine.special.lookup import number_of
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import ReactionCheck
from vtt.games.alternating.rules.turn.chains import take_step, unit_to_place
from vtt.geometry.points import Pose

# A buffer is a polygon inside the true curve; this much more keeps it outside.
_SAFETY = 1.002


def entry_zone(position: Battle, figure: str) -> BaseGeometry:
    """The ground that its base must be wholly in, enemies aside."""
    unit = position.units[position.figures[figure].unit]
    own = position.setup.side[unit.side].edge
    match position.status[unit.id].reserve:
        case "edge":
            return edge_strip(position.setup.table, own, position.move_of(figure))
        case "outflank":
            flanks: tuple[Edge, Edge] = ("top", "bottom") if own in ("left", "right") else ("left", "right")
            return shapely.union_all(
                [edge_strip(position.setup.table, edge, position.rules.outflank_depth) for edge in flanks]
            )
    return position.setup.table.shape


def clearance(position: Battle, unit: str) -> float:
    """How far from enemies the unit must arrive, or leave a drop pod (A19). No arrival ends engaged."""
    rules = position.rules_of(unit)
    if position.status[unit].reserve == "edge":
        return rules.engagement
    return max(rules.arrival_clearance, rules.engagement)


def kept_out_by(position: Battle, side: str) -> dict[str, float]:
    """T14: the enemy units that keep the side's reserves at a distance, with each one's."""
    foes = position.teams_of(position.setup.opponent(side)) if position.has_special_rules else ()
    return {foe: reach for foe in foes if (reach := number_of(position, "keep_out", Situation(foe), 0.0))}


def exclusion(position: Battle, side: str, reach: float, *, arriving: bool = False) -> BaseGeometry:
    """The ground within `reach` of the side's enemies; for a unit `arriving`, within theirs too."""
    wider, shapes = kept_out_by(position, side) if arriving else {}, []
    for name, enemy in position.enemies_of(side).items():
        grown = max(reach, wider.get(position.figures[name].unit, 0)) * _SAFETY + 4 * position.rules.tolerance
        shapes.append(enemy.core().buffer(enemy.base.rounding + grown, 24))
    return shapely.union_all(shapes)


def closed_floor(position: Battle, unit: str) -> BaseGeometry:
    """A25: the floor, from wall to wall, of the rooms that one of the unit's flyers may not land in."""
    kinds = {position.closed_rooms(n): position.figures[n].profile.base for n in position.survivors[unit]}
    floors = [
        room.shape.buffer(base.inner_radius, join_style="mitre")
        for rooms, base in kinds.items()
        for room in rooms.solids
    ]
    return shapely.union_all(floors)


def landing_zone(position: Battle, unit: str) -> BaseGeometry:
    """Where any of its bases may stand."""
    slowest = min(position.survivors[unit], key=position.move_of)
    barred = exclusion(position, position.units[unit].side, clearance(position, unit), arriving=True)
    return entry_zone(position, slowest).intersection(position.setup.table.shape).difference(barred)


def require_in_reserve(position: Battle, unit: str) -> None:
    if not position.status[unit].reserve:
        raise Refusal("A16", "not-in-reserve", unit=unit)


def judge_arrival(position: Battle, unit: str, at: Places | None) -> "Arriving":
    require_in_reserve(position, unit)
    if at is None:
        if (found := arrival_places(position, unit, landing_zone(position, unit))) is None:
            raise Refusal("T12", "no-room-to-arrive", unit=unit)
        at = poses_of(found)
    reserve, side = position.status[unit].reserve, position.setup.side[position.units[unit].side]
    places = read_places(position, unit, at, side.forward, "A16")
    for name, place in places.items():
        if reserve != "deep-strike" and not wholly_in(position, entry_zone(position, name), place):
            limit = position.move_of(name) if reserve == "edge" else position.rules.outflank_depth
            code = "far-from-own-edge" if reserve == "edge" else "far-from-side-edge"
            position.forbid(Refusal("A16", code, place.at, figure=name, limit=limit))
    require_clear(position, places, clearance(position, unit), "A25" if reserve == "edge" else "A16")
    for foe, reach in kept_out_by(position, side.id).items():
        require_clear(position, places, reach, "T14", [other for other in position.standing if other != foe])
    require_fit(position, places)
    return Arriving(unit, poses_of(places))


@dataclass(frozen=True)
class Arriving(Step[Battle]):
    """Puts a unit from reserve on the table, which may draw fire."""

    tag = "Arriving"
    unit: str
    poses: Mapping[str, Pose]

    def run(self, play: Play[Battle]) -> None:
        reserve = play.position.status[self.unit].reserve
        play.position = play.position.placed(self.poses).with_status(self.unit, reserve=None, arrived=True)
        take_step(play, self.unit, "move")
        play.tell("arrives", unit=self.unit, reserve=reserve)
        play.then(ReactionCheck((self.unit,), "arrive"))
        happen(play, "arrive", Situation(self.unit))
        happen(play, "move", Situation(self.unit))


def write_off_reserves(play: Play[Battle]) -> None:
    """Counts the units that never arrived as destroyed, with their passengers."""
    position = play.position
    for unit, figures in position.survivors.items():
        if position.status[position.status[unit].embarked_in or unit].reserve:
            lose(play, unit, figures, "never-arrived")


def write_off_stranded(play: Play[Battle]) -> None:
    """T12: destroys the passengers of a transport that found no room to deploy."""
    position = play.position
    for unit, figures in position.survivors.items():
        if position.status[unit].embarked_in not in (None, *position.survivors):
            lose(play, unit, figures, "no-room")


class ArriveRule(ActionRule[Battle]):
    """The action of coming in from reserve, which is the unit's move."""

    rule = "A16"
    order = Arrive
    frames = (Arriving,)

    def judge(self, view: Battle, actor: str, order: Arrive) -> Frames[Battle]:
        return (judge_arrival(view, actor, order.at),)

    def judge_for_any(self, view: Battle, actors: list[str], order: Arrive) -> Frames[Battle]:
        in_reserve = [unit for unit in actors if view.status[unit].reserve]
        return self.judge(view, unit_to_place(view, actors, order.at, in_reserve), order)

    def offers(self, view: Battle, actor: str) -> list[Offer]:
        return [self.offer(view, actor, {}, require=require_in_reserve)]
