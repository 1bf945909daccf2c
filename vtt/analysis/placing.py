"""Where a unit would stand if it were put down at a spot."""

from collections.abc import Callable, Mapping, Sequence

from vtt.engine.deployment.automatic import places_around
from vtt.engine.deployment.places import deployment_zone, undeployed
from vtt.engine.fire.cover import shelters
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint
from vtt.geometry.packing import pack
from vtt.geometry.points import Point, Pose


def huddle(
    view: Position, unit: str, site: Point, facings: Mapping[str, float], cover_reach: float | None = None
) -> dict[str, Pose]:
    """T9: legal places near `site` if there are any, all in cover if it is; or else just a huddle there."""
    side = view.setup.side[view.units[unit].side]
    facing = next(iter(facings.values()), side.forward)
    reach = view.setup.rules.cover_reach if cover_reach is None else cover_reach
    sheltered = bool(shelters(view.setup, view.setup.probe(site), reach))
    zone = deployment_zone(view, unit)
    places = places_around(view, unit, site, facing, in_cover=True, zone=zone) if sheltered else None
    places = places or places_around(view, unit, site, facing, zone=zone)
    if places is None:
        return bunched(view, undeployed(view, side.id)[unit], site, facings)
    return _faced(places, facings, facing)


def bunched(
    view: Position,
    figures: Sequence[str],
    site: Point,
    facings: Mapping[str, float],
    fits: Callable[[str, Footprint], bool] | None = None,
) -> dict[str, Pose]:
    """Coherent places about `site`, in any zone: where each `fits`, or failing that anywhere."""
    facing = next(iter(facings.values()), view.setup.side[view.figures[figures[0]].side].forward)
    wishes = {name: Footprint(view.figures[name].profile.base, Pose(*site, facing)) for name in figures}
    room, link = 4 * sum(wish.base.radius for wish in wishes.values()), view.setup.rules.coherency
    places = pack(wishes, fits or (lambda _name, _spot: True), search=room, link=link, gap=link / 10)
    if places is None and fits:
        return bunched(view, figures, site, facings)
    return _faced(places or wishes, facings, facing)


def _faced(places: Mapping[str, Footprint], facings: Mapping[str, float], facing: float) -> dict[str, Pose]:
    return {name: Pose(*place.at, facings.get(name, facing)) for name, place in places.items()}
