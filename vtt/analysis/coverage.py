"""The ground that a team can fire on."""

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.aiming import bearing_on
from vtt.engine.position import Position
from vtt.geometry.fields import RIM_VIEWPOINTS, fan, field_of_view
from vtt.geometry.points import Point
from vtt.geometry.sight import Eye

_VIEWPOINTS_PER_TEAM = 24


def teams_bearing_on(position: Position, side: str, at: Point) -> list[str]:
    """Those with sight, range and arc to a trooper's base there."""
    target = [Eye("", position.setup.probe(at))]
    return [
        team
        for team in position.teams_of(side)
        if bearing_on(position.setup.rules, position.screen, position.guns(team), target).any()
    ]


def field_of_fire(position: Position, team: str, *, arcs_only: bool = False) -> BaseGeometry:
    """Where the centre of a trooper's base can be fired at; perhaps only by the weapons that have an arc."""
    radius = position.setup.probe((0, 0)).base.radius
    fans: dict[Eye, list[BaseGeometry]] = {}
    guns = position.guns(team)
    for gun in guns:
        if any(o.eye == gun.eye and o.arc is None and o.range > gun.range for o in guns) and not arcs_only:
            continue
        if arcs_only and gun.arc is None:
            continue
        base, pose = gun.eye.footprint
        rims = base.inner_radius + radius if position.setup.rules.sight == "base" else 0
        fans.setdefault(gun.eye, []).append(fan(pose.at, gun.range + rims, pose.facing, gun.arc))
    table = position.setup.table.shape
    # In a squad, what one figure's few viewpoints miss is mostly seen by the next.
    viewpoints = min(max(_VIEWPOINTS_PER_TEAM // max(len(fans), 1), 3), RIM_VIEWPOINTS)
    views = [
        field_of_view(position.screen, eye, shapely.union_all(reach).intersection(table), radius, viewpoints)
        for eye, reach in fans.items()
    ]
    return shapely.union_all(views)
