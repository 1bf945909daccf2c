"""The ground that guns can fire on."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.aiming import Gun, bearing_on
from vtt.engine.position import Position
from vtt.geometry.bases import Base
from vtt.geometry.fields import RIM_VIEWPOINTS, fan, field_of_view
from vtt.geometry.points import Point
from vtt.geometry.sight import Eye

_VIEWPOINTS_PER_TEAM, _ROUGH_FIGURES = 32, 5
_FEWEST_VIEWPOINTS, _MOST_VIEWPOINTS = 4, 2 * RIM_VIEWPOINTS


def teams_bearing_on(position: Position, side: str, at: Point) -> list[str]:
    """Those with sight, range and arc to a trooper's base there."""
    target = [Eye("", position.setup.probe(at))]
    return [
        team
        for team in position.teams_of(side)
        if bearing_on(position.setup.rules, position.screen, position.guns(team), target).any()
    ]


def trooper(position: Position) -> Base:
    return position.setup.probe((0, 0)).base


def reach_of(position: Position, gun: Gun, target: Base) -> BaseGeometry:
    """T4, T5: where the centre of the round base `target` is within the gun's range and arc."""
    base, pose = gun.eye.footprint
    if position.setup.rules.sight == "centre":
        return fan(pose.at, gun.range, pose.facing, gun.arc)
    farthest = gun.range + target.radius
    sector = fan(pose.at, farthest + base.radius, pose.facing, gun.arc)
    return (
        sector if base.shape == "round" else sector & gun.eye.footprint.core().buffer(farthest, quad_segs=32)
    )


def fields_by_figure(
    position: Position, guns: Sequence[Gun], target: Base, *, rough: bool = False
) -> dict[Eye, BaseGeometry]:
    """Where each figure can fire at the centre of `target`. A `rough` field may miss a little."""
    fans: dict[Eye, list[BaseGeometry]] = {}
    for gun in guns:
        if not any(o.eye == gun.eye and o.arc is None and o.range > gun.range for o in guns):
            fans.setdefault(gun.eye, []).append(reach_of(position, gun, target))
    # In a squad, what one figure's few viewpoints miss is mostly seen by the next.
    shared = min(max(_VIEWPOINTS_PER_TEAM // max(len(fans), 1), _FEWEST_VIEWPOINTS), _MOST_VIEWPOINTS)
    viewpoints = shared if not rough else 1 if len(fans) > 2 else _FEWEST_VIEWPOINTS
    if rough and position.setup.rules.sight == "base" and len(fans) > _ROUGH_FIGURES:
        # The outermost see nearly all that those between them do.
        outermost = (
            eye
            for key in (attrgetter("footprint.pose.x"), attrgetter("footprint.pose.y"))
            for eye in (min(fans, key=key), max(fans, key=key))
        )
        fans = {eye: fans[eye] for eye in (*outermost, max(guns, key=lambda gun: gun.range).eye)}
    table = position.setup.table.shape
    return {
        eye: field_of_view(position.screen, eye, shapely.union_all(reach) & table, target.radius, viewpoints)
        for eye, reach in fans.items()
    }


def joined(fields: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(), *fields])


def field_of_fire(
    position: Position, team: str, *, arcs_only: bool = False, rough: bool = False
) -> BaseGeometry:
    """Where the centre of a trooper's base can be fired at; perhaps only by the weapons that have an arc."""
    guns = [gun for gun in position.guns(team) if gun.arc is not None or not arcs_only]
    return joined(fields_by_figure(position, guns, trooper(position), rough=rough).values())
