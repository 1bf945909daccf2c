"""Keeping figures at a distance from the enemy."""

from collections.abc import Mapping, Sequence

from vtt.engine.events import Refusal
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint, distance, within


def require_clear(
    position: Position, places: Mapping[str, Footprint], limit: float, rule: str, but: Sequence[str] = ()
) -> None:
    """Forbids a place within `limit` of any enemy, `but` those units. T13: none is engaged across storeys."""
    reach, figures = limit + position.setup.rules.tolerance, position.figures
    near = position.figure_index.around(places.values(), reach)
    for name, place in places.items():
        level = position.level_at(name, place) if limit <= position.engagement else None
        for other, enemy in near.items():
            hostile = figures[other].side != figures[name].side and figures[other].unit not in but
            if hostile and within(place, enemy, reach) and level in (None, position.level(other)):
                values = {"figure": name, "other": other, "distance": distance(place, enemy), "limit": limit}
                position.forbid(Refusal(rule, "too-near", place.at, **values))
