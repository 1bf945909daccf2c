"""T9: placing a unit in its side's zone."""

from collections.abc import Mapping

from shapely.geometry.base import BaseGeometry

from vtt.engine.events import Refusal
from vtt.engine.figure_index import IdentityCache
from vtt.engine.movement.coherency import incoherence
from vtt.engine.movement.paths import bystanders, pose_at, poses_of, require_room
from vtt.engine.orders import Places
from vtt.engine.position import Position
from vtt.engine.special.bearers import members
from vtt.engine.special.lookup import number_of
from vtt.engine.special.records import Situation
from vtt.geometry.bases import Footprint, within
from vtt.geometry.packing import pack

_UNPLACED = IdentityCache[dict[str, list[str]]]()


def undeployed(position: Position, side: str) -> dict[str, list[str]]:
    """The side's units that have figures still to place, with those figures."""
    survivors = position.survivors
    waiting = _UNPLACED.get(survivors, position.poses, lambda: {u: unplaced(position, u) for u in survivors})
    return {
        unit: figures
        for unit, figures in waiting.items()
        if figures and position.units[unit].side == side and not position.held_back(unit)
    }


def unplaced(position: Position, unit: str) -> list[str]:
    """The surviving figures of a unit, or of one team, that are off the table."""
    return [name for name in members(position, unit) if name not in position.poses]


def read_places(position: Position, unit: str, at: Places, facing: float, rule: str) -> dict[str, Footprint]:
    """The bases that `at` gives, one for each of the unit's figures off the table. Raises `Refusal`."""
    waiting = unplaced(position, unit)
    for name in at:
        if name not in waiting:
            raise Refusal("T11", "not-to-deploy", name=name, unit=unit)
    for name in waiting:
        if name not in at:
            raise Refusal(rule, "not-placed", figure=name)
    return {
        name: Footprint(position.figures[name].profile.base, pose_at(at[name], facing)) for name in waiting
    }


def require_fit(position: Position, places: Mapping[str, Footprint]) -> None:
    """T3, T12: raises `Refusal` unless the figures have room there, and are coherent."""
    require_room(position, places)
    position.require_deployable(places)
    after = position.placed(poses_of(places))
    for team in dict.fromkeys(position.figures[name].team for name in places):
        position.forbid(incoherence(position.setup.rules, after.standing[team]))


def deployment_zone(position: Position, unit: str) -> BaseGeometry:
    """Where the unit may be deployed.

    T14: one that infiltrates may go so far beyond its zone, but not into the enemy's.
    """
    setup, side = position.setup, position.units[unit].side
    zone, teams = setup.side[side].ground, {position.figures[name].team for name in position.survivors[unit]}
    beyond = min(number_of(position, "infiltration", Situation(team), 0.0) for team in teams)
    return zone | (zone.buffer(beyond) - position.barred_ground(unit)) if beyond else zone


def judge_places(position: Position, unit: str, at: Places) -> dict[str, Footprint]:
    """The bases that `at` gives, if they are a legal deployment. Raises `Refusal`."""
    side = position.setup.side[position.units[unit].side]
    places = read_places(position, unit, at, side.forward, "T9")
    zone = deployment_zone(position, unit)
    for name, place in places.items():
        if not wholly_in(position, zone, place):
            position.forbid(Refusal("T9", "outside-zone", place.at, figure=name))
    require_fit(position, places)
    return places


def wholly_in(position: Position, zone: BaseGeometry, footprint: Footprint) -> bool:
    """Whether all of the base is in `zone`, give or take the tolerance."""
    inner = footprint.shrunk(position.setup.rules.tolerance)
    return zone.covers(inner.core()) and zone.boundary.distance(inner.core()) >= inner.base.rounding


def moved_off_hidden(
    position: Position, places: Mapping[str, Footprint], *, friends: bool = False
) -> dict[str, Footprint]:
    """Moves whichever of `places` met a hidden enemy to the nearest room. One with none is left out.

    With `friends`, it does so for hidden figures of its own side too.
    """
    tolerance = position.setup.rules.tolerance
    taken = bystanders(position, places)

    def meets_hidden(name: str, place: Footprint) -> bool:
        others = taken if friends else position.enemies_of(position.figures[name].side)
        hidden = (base for other, base in others.items() if position.hidden(position.figures[other].team))
        return any(within(place, base, tolerance) for base in hidden)

    clear = {name: place for name, place in places.items() if not meets_hidden(name, place)}

    def fits(name: str, spot: Footprint) -> bool:
        free = not any(within(spot, other, 4 * tolerance) for other in (taken | clear).values())
        return free and position.movement_terrain(name).solids.passes(places[name], spot.at)

    for name, place in places.items():
        if name not in clear:
            clear |= pack({name: place}, fits, search=12 * place.base.radius, link=0, gap=0) or {}
    return clear
