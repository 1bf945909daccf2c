"""A18, A19, B19: where passengers may stand when they get out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import shapely

from vtt.engine.deployment.places import read_places, require_fit, unplaced
from vtt.engine.events import Refusal
from vtt.engine.movement.clearances import require_clear
from vtt.engine.movement.paths import overlapped, solids_for
from vtt.engine.orders import Places
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint, distance, within
from vtt.geometry.packing import pack
from vtt.geometry.points import Flags, Floats, Point, Pose, bearing, step

_SIDES = (0, 45, -45, 90, -90, 135, -135, 180)


@dataclass(frozen=True)
class DisembarkZone:
    """The ground near one of the `hulls` and over `clearance` from enemies, as `rule` demands."""

    position: Position
    team: str
    hulls: Sequence[Footprint]
    clearance: float
    rule: str
    wrecked: bool = False

    def judge(self, at: Places) -> dict[str, Footprint]:
        """The figures' bases at those places. Raises `Refusal`."""
        position, reach, rule = self.position, self.position.hatch_reach, self.position.transport_rule
        places = read_places(position, self.team, at, self.hulls[0].pose.facing, rule)
        for name, place in places.items():
            if not self._near_hull(place):
                gap = min(distance(place, hull) for hull in self.hulls)
                position.forbid(
                    Refusal(rule, "far-from-hull", place.at, figure=name, distance=gap, limit=reach)
                )
            if overlapped(place, self._booked, position.setup.rules.tolerance):
                raise Refusal("T12", "in-the-way", place.at, figure=name)
        require_clear(position, places, self.clearance, self.rule)
        require_fit(position, places)
        return places

    def proposal(self) -> dict[str, Footprint]:
        """The engine's own places, for as many of the team's figures as have room."""
        best: dict[str, Footprint] = {}
        # Beyond a wall is legal too, but only a last resort.
        for past_walls, hull in product((False, True), self.hulls):
            for side in _SIDES:
                places = self.around(
                    step(hull.at, self._heading(hull) + side, hull.base.radius + 1), past_walls
                )
                best = max(best, places, key=len)
                if len(best) == len(unplaced(self.position, self.team)):
                    return best
                # A search covers all the ground round the hull, so no other side would do better.
                if not places:
                    break
        return best

    def _heading(self, hull: Footprint) -> float:
        """The side to get out on: towards the nearest enemy, to have a shot; from a wreck, away from it."""
        enemies = self.position.enemies_of(self.position.owners[self.team]).values()
        nearest = min(enemies, key=lambda enemy: distance(hull, enemy), default=None)
        return (bearing(hull.at, nearest.at) if nearest else hull.pose.facing) + 180 * self.wrecked

    def around(self, site: Point, past_walls: bool = False) -> dict[str, Footprint]:
        """Places as near to `site` as they may be, for as many of the figures as have room."""
        position, rules = self.position, self.position.setup.rules
        hull = min(self.hulls, key=lambda hull: distance(hull, Footprint.point(site)))
        figures, taken = unplaced(position, self.team), {**position.footprints, **self._booked}
        footing = {name: solids_for(position, name, self.clearance + 4 * rules.tolerance) for name in figures}
        reach = hull.base.radius + position.hatch_reach
        if (away := distance(hull, Footprint.point(site)) - position.hatch_reach) > 0:
            site = step(site, bearing(site, hull.at), away)

        def fits(name: str, spot: Footprint) -> bool:
            return (
                self._near_hull(spot)
                and footing[name].fits(spot)
                and not overlapped(spot.shrunk(-0.05), taken, 0)
                and (
                    past_walls
                    or not position.movement_terrain(name).solids.hit(Footprint.point(hull.at), spot.at)
                )
            )

        def hopeful(name: str, centres: Floats) -> Flags:
            most = position.hatch_reach + position.figures[name].profile.base.radius + hull.base.rounding
            return np.asarray(shapely.dwithin(hull.core(), shapely.points(centres), most))

        places: dict[str, Footprint] = {}
        too_big = set()
        for name in figures:
            if (base := position.figures[name].profile.base) in too_big:
                continue
            wish = {name: Footprint(base, Pose(*site, hull.pose.facing))}
            settled = list(places.values())
            found = pack(
                wish, fits, search=2 * reach, link=rules.coherency, gap=0.12, settled=settled, hopeful=hopeful
            )
            if found is None:
                too_big.add(base)
            places |= found or {}
        return places

    @cached_property
    def _booked(self) -> Mapping[str, Footprint]:
        return self.position.booked_places()

    def _near_hull(self, place: Footprint) -> bool:
        reach = self.position.hatch_reach + self.position.setup.rules.tolerance
        return any(within(place, hull, reach) for hull in self.hulls)
