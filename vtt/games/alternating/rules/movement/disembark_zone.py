"""A18, A19: where passengers may stand when they get out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import shapely

from vtt.engine.deployment.places import read_places, require_fit, unplaced
from vtt.engine.events import Refusal
from vtt.engine.movement.paths import overlapped, solids_for
from vtt.engine.orders import Places
from vtt.games.alternating.rules.movement.clearances import require_clear
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.bases import Footprint, distance, within
from vtt.geometry.packing import pack
from vtt.geometry.points import Flags, Floats, Point, Pose, bearing, step

_SIDES = (0, 45, -45, 90, -90, 135, -135, 180)


@dataclass(frozen=True)
class DisembarkZone:
    """The ground near one of the `hulls` and over `clearance` from enemies, as `rule` demands."""

    position: Battle
    unit: str
    hulls: Sequence[Footprint]
    clearance: float
    rule: str
    wrecked: bool = False

    def judge(self, at: Places) -> dict[str, Footprint]:
        """The figures' bases at those places. Raises `Refusal`."""
        position, reach = self.position, self.position.rules.hatch_reach
        places = read_places(position, self.unit, at, self.hulls[0].pose.facing, "A18")
        for name, place in places.items():
            if not self._near_hull(place):
                gap = min(distance(place, hull) for hull in self.hulls)
                position.forbid(
                    Refusal("A18", "far-from-hull", place.at, figure=name, distance=gap, limit=reach)
                )
            if overlapped(place, self._booked, position.rules.tolerance):
                raise Refusal("T12", "in-the-way", place.at, figure=name)
        require_clear(position, places, self.clearance, self.rule)
        require_fit(position, places)
        return places

    def proposal(self) -> dict[str, Footprint]:
        """The engine's own places, for as many of the figures as have room."""
        best: dict[str, Footprint] = {}
        # Beyond a wall is legal too, but only a last resort.
        for past_walls, hull in product((False, True), self.hulls):
            for side in _SIDES:
                places = self.around(
                    step(hull.at, self._heading(hull) + side, hull.base.radius + 1), past_walls
                )
                best = max(best, places, key=len)
                if len(best) == len(unplaced(self.position, self.unit)):
                    return best
                # A search covers all the ground round the hull, so no other side would do better.
                if not places:
                    break
        return best

    def _heading(self, hull: Footprint) -> float:
        """The side to get out on: towards the nearest enemy, to have a shot; from a wreck, away from it."""
        enemies = self.position.enemies_of(self.position.units[self.unit].side).values()
        nearest = min(enemies, key=lambda enemy: distance(hull, enemy), default=None)
        return (bearing(hull.at, nearest.at) if nearest else hull.pose.facing) + 180 * self.wrecked

    def around(self, site: Point, past_walls: bool = False) -> dict[str, Footprint]:
        """Places as near to `site` as they may be, for as many of the figures as have room."""
        position, rules = self.position, self.position.rules
        hull = min(self.hulls, key=lambda hull: distance(hull, Footprint.point(site)))
        figures, taken = unplaced(position, self.unit), {**position.footprints, **self._booked}
        footing = {name: solids_for(position, name, self.clearance + 4 * rules.tolerance) for name in figures}
        reach = hull.base.radius + rules.hatch_reach
        if (away := distance(hull, Footprint.point(site)) - rules.hatch_reach) > 0:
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
            most = rules.hatch_reach + position.figures[name].profile.base.radius + hull.base.rounding
            return np.asarray(shapely.dwithin(hull.core(), shapely.points(centres), most))

        places: dict[str, Footprint] = {}
        too_big = set()
        for name in figures:
            if (base := position.figures[name].profile.base) in too_big:
                continue
            wish = {name: position.base_at(name, Pose(*site, hull.pose.facing))}
            settled = list(places.values())
            found = pack(
                wish, fits, search=2 * reach, link=rules.coherency, gap=0.12, settled=settled, hopeful=hopeful
            )
            if found is None:
                too_big.add(base)
            places |= found or {}
        return places

    @cached_property
    def _booked(self) -> dict[str, Footprint]:
        """T8: where a move that is under way will end, which must stay free."""
        position = self.position
        return {
            f"{n}'": position.base_at(n, pose) for n, pose in position.booked.items() if n in position.poses
        }

    def _near_hull(self, place: Footprint) -> bool:
        rules = self.position.rules
        return any(within(place, hull, rules.hatch_reach + rules.tolerance) for hull in self.hulls)
