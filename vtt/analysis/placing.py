"""Where a unit would stand if it were put down at a spot."""

from collections.abc import Mapping

from vtt.engine.cover import shelters
from vtt.engine.deployment import undeployed
from vtt.engine.siting import places_around
from vtt.geometry.bases import Footprint
from vtt.geometry.packing import pack
from vtt.geometry.points import Point, Pose
from vtt.rulesets.action_points.skirmish import Skirmish


def huddle(view: Skirmish, unit: str, site: Point, facings: Mapping[str, float]) -> dict[str, Pose]:
    """Legal places near `site` if there are any, all in cover if it is; or else just a huddle there."""
    side = view.setup.side[view.units[unit].side]
    facing = next(iter(facings.values()), side.forward)
    sheltered = bool(shelters(view.setup, view.setup.probe(site), view.rules.camouflage_line_reach))
    places = places_around(view, unit, site, facing, in_cover=True) if sheltered else None
    places = places or places_around(view, unit, site, facing)
    if places is None:
        figures = undeployed(view, side.id)[unit]
        wishes = {name: Footprint(view.figures[name].profile.base, Pose(*site, facing)) for name in figures}
        room = 4 * sum(wish.base.radius for wish in wishes.values())
        link = view.rules.coherency
        places = pack(wishes, lambda _name, _spot: True, search=room, link=link, gap=link / 10) or wishes
    return {name: Pose(*place.at, facings.get(name, facing)) for name, place in places.items()}
