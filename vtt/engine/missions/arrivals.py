"""T15, A16: coming onto the table."""

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.deployment.automatic import places_around, propose
from vtt.engine.events import Refusal
from vtt.engine.position import Position
from vtt.engine.setup import Edge
from vtt.engine.terrain import Table
from vtt.geometry.bases import Footprint


def edge_strip(table: Table, edge: Edge, depth: float) -> BaseGeometry:
    """The ground within `depth` of that edge."""
    width, height = table.width, table.height
    boxes = {
        "left": (0, 0, depth, height),
        "right": (width - depth, 0, width, height),
        "top": (0, 0, width, depth),
        "bottom": (0, height - depth, width, height),
    }
    return shapely.box(*boxes[edge])


def too_early(position: Position, unit: str) -> Refusal | None:
    """The refusal for a unit that is off the table, and whose turn to arrive has not come."""
    turn = position.units[unit].arrives
    if turn > position.turn and not position.teams_in(unit):
        return Refusal("T15", "not-due", unit=unit, turn=turn)
    return None


def arrival_places(position: Position, unit: str, zone: BaseGeometry) -> dict[str, Footprint] | None:
    """The engine's own places for a unit that arrives in `zone`. A transport leaves room to get out."""
    roomy = zone.buffer(-position.hatch_reach) if position.passengers(unit) else zone
    grounds = (ground for ground in dict.fromkeys((roomy, zone)) if _is_deep_enough(position, unit, ground))
    places = next(filter(None, (propose(position, unit, ground) for ground in grounds)), None)
    return places or _squeezed_in(position, unit, zone)


def _is_deep_enough(position: Position, unit: str, zone: BaseGeometry) -> bool:
    """Whether the unit's longest base could face forward in the zone. A search that must fail is slow."""
    left, top, right, bottom = zone.bounds
    across = position.setup.side[position.units[unit].side].edge in ("left", "right")
    longest = max(position.figures[name].profile.base.length for name in position.survivors[unit])
    return (right - left if across else bottom - top) >= longest


def _squeezed_in(position: Position, unit: str, zone: BaseGeometry) -> dict[str, Footprint] | None:
    """Places in a pocket too small to be sampled, or sideways for a hull that is longer than its Move."""
    radius = max(position.figures[name].profile.base.inner_radius for name in position.survivors[unit])
    pockets = zone.difference(shapely.union_all([base.outline() for base in position.footprints.values()]))
    forward = position.setup.side[position.units[unit].side].forward
    for pocket in shapely.get_parts(pockets.buffer(-radius)):
        for site in shapely.get_coordinates(pocket.representative_point()).tolist():
            for facing in (forward, (forward + 90) % 360):
                if places := places_around(position, unit, (site[0], site[1]), facing, zone=zone):
                    return places
    return None
