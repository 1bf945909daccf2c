"""T9, A16, A18: where to put down a unit that is off the table."""

from collections.abc import Iterator
from random import Random

import numpy as np
import shapely

from vtt.engine.deployment.places import deployment_zone
from vtt.engine.orders import Places
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.formation import assign_slots, free_slots, may_land
from vtt.games.alternating.bots.ground.barriers import Barriers
from vtt.games.alternating.bots.position_value import SpotValues
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.movement.reserves import clearance, entry_zone, kept_out_by, landing_zone
from vtt.games.alternating.rules.turn.chains import current_activation
from vtt.geometry.edges import NO_EDGES, edges_of
from vtt.geometry.points import Flags, Floats, Pose, bearing

_TRIES, _MOST_SPOTS = 6, 400
# Of a unit's worth: no two deployments are alike.
_JITTER = 0.05
# A17: a special arrival comes before any foe has acted, and far from help, so it fears this much more.
_FIRST_IN = 1.5


class PlaceFinder:
    """Finds places for a unit: in its deployment zone, where it may arrive, or round its transport."""

    def __init__(self, estimates: CombatEstimates, unit: UnitSummary) -> None:
        view, rules, status = estimates.view, estimates.rules, estimates.view.status[unit.id]
        self._estimates, self._unit = estimates, unit
        self._side = view.setup.side[view.units[unit.id].side]
        self._zone, enemy_gap, self._deploying = (
            deployment_zone(view, unit.id),
            rules.engagement,
            not view.held_back(unit.id),
        )
        if status.embarked_in:
            hull = next(iter(view.standing[status.embarked_in].values()))
            reach = rules.hatch_reach + 2 * unit.base.inner_radius - 0.1
            self._zone = hull.core().buffer(reach + hull.base.rounding).simplify(0.03)
            enemy_gap = clearance(view, unit.id) if current_activation(view).dropping else rules.engagement
        elif status.reserve:
            self._zone = entry_zone(view, min(view.survivors[unit.id], key=view.move_of))
            if kept_out_by(view, self._side.id):
                self._zone = landing_zone(view, unit.id).simplify(0.03)
            enemy_gap = clearance(view, unit.id)
        self._bases = Barriers.of(NO_EDGES, view.footprints.values(), 0.1)
        self._enemies = Barriers.of(NO_EDGES, view.enemies_of(self._side.id).values(), enemy_gap + 0.05)
        self._border = Barriers.of(edges_of(self._zone))

    def places(self, rng: Random) -> Iterator[Places]:
        """Places for its figures, best first. They need not be legal."""
        estimates, unit, grid = self._estimates, self._unit, self._estimates.grid
        spots = np.flatnonzero(self._inside(grid.points) & (grid.room[False] >= unit.base.radius))
        spots = spots[may_land(estimates.view, unit, grid.points[spots])]
        luck = np.random.default_rng(rng.getrandbits(32))
        spots = luck.permutation(spots)[:_MOST_SPOTS]
        # A pod leaves its passengers room to get out.
        spare = 1.5 * bool(estimates.view.passengers(unit.id))
        for barriers, room in ((self._border, 0), (self._enemies, spare), (self._bases, unit.spread / 2)):
            spots = spots[barriers.room(grid.points[spots]) >= unit.base.radius + room]
        if not len(spots):
            return
        spot_values = SpotValues(estimates, unit, spots)
        worth = self._worth(spot_values) + _JITTER * unit.worth * luck.random(len(spots))
        for _ in range(_TRIES):
            site = spot_values.points[worth.argmax()]
            if worth.max() > -np.inf and (places := self._around(site, spot_values)):
                yield places
            worth[np.hypot(*(spot_values.points - site).T) < 2 + unit.spread] = -np.inf

    def _inside(self, points: Floats) -> Flags:
        return np.asarray(shapely.contains_xy(self._zone, points))

    def _worth(self, spot_values: SpotValues) -> Floats:
        view, unit, grid = self._estimates.view, self._unit, spot_values.grid
        fire = spot_values.fire(Firing(moved=not self._deploying)).max(axis=0, initial=0)
        worth = spot_values.ground - 0.7 * spot_values.watched.sum(axis=0)
        if self._deploying:
            # The enemy will come to the objectives, so long guns want to see them.
            goals = [objective.at for objective in view.setup.objectives] or [grid.size / 2]
            lanes = np.mean(
                [self._estimates.scenery.seen_from(grid.nearest(goal))[spot_values.spots] for goal in goals],
                axis=0,
            )
            worth += (
                2 * spot_values.company()
                + fire / 2
                + 0.25 * unit.worth * lanes * (unit.range > 4 * unit.move)
            )
            for friend in self._estimates.friends(unit):
                worth -= (
                    0.06 * unit.worth * (friend.gaps[spot_values.spots] < unit.spread + unit.radius + 0.5)
                )
            return np.asarray(worth)
        if view.status[unit.id].reserve:
            worth -= _FIRST_IN * spot_values.danger
        for unit_id in view.passengers(unit.id):
            riders = SpotValues(self._estimates, self._estimates[unit_id], spot_values.spots)
            worth += riders.fire(Firing(moved=True)).max(axis=0, initial=0) - riders.danger
        return np.asarray(worth + np.maximum(fire, spot_values.charges.max(axis=0, initial=0)))

    def _around(self, site: Floats, spot_values: SpotValues) -> Places | None:
        view, unit, grid = self._estimates.view, self._unit, spot_values.grid
        slots = free_slots(view, grid, unit, site, self._bases, self._enemies, self._border)
        walls = Barriers.of(grid.walls[unit.mobility.infantry]).around(site[None], 3 * unit.spread + 6)
        slots = slots[self._inside(slots) & walls.clear(site[None], slots, 0.01)[0]]
        if len(slots) < unit.count:
            return None
        taken = assign_slots(view, unit, slots, np.tile(np.hypot(*(slots - site).T), (unit.count, 1)))
        here, facing = (float(site[0]), float(site[1])), self._side.forward
        if spot_values.foes and not self._deploying:
            fire = SpotValues(self._estimates, unit, np.array([grid.nearest(site)])).fire(Firing(moved=True))
            nearest = min(spot_values.foes, key=lambda foe: foe.gaps[grid.nearest(site)])
            facing = bearing(here, (spot_values.foes[fire.argmax()] if fire.any() else nearest).middle)
        if taken is None:
            return None
        return {
            name: Pose(0, 0, facing).moved_to(slots[taken[rank]])
            for rank, name in enumerate(view.survivors[unit.id])
        }
