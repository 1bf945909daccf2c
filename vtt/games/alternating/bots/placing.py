"""T9, A16, A18: where to put down a unit that is off the table."""

from collections.abc import Iterator
from random import Random

import numpy as np
import shapely

from vtt.engine.orders import Places
from vtt.games.alternating.bots.barriers import Barriers
from vtt.games.alternating.bots.combat_estimates import CombatEstimates, Firing
from vtt.games.alternating.bots.formation import berths, filled, may_land
from vtt.games.alternating.bots.position_value import Outlook
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.movement.reserves import clearance, entry
from vtt.games.alternating.rules.turn.chains import under_way
from vtt.geometry.edges import NO_EDGES, edges_of
from vtt.geometry.points import Flags, Floats, Pose, bearing

_TRIES, _MOST_SPOTS = 6, 400
# Of a unit's worth: no two deployments are alike.
_WHIM = 0.05


class Landing:
    """Finds places for a unit: in its deployment zone, where it may arrive, or round its transport."""

    def __init__(self, estimates: CombatEstimates, troop: UnitSummary) -> None:
        view, rules, status = estimates.view, estimates.rules, estimates.view.status[troop.id]
        self._estimates, self._troop = estimates, troop
        self._side = view.setup.side[view.units[troop.id].side]
        self._zone, berth, self._deploying = self._side.ground, rules.engagement, not view.held_back(troop.id)
        if status.embarked_in:
            hull = next(iter(view.standing[status.embarked_in].values()))
            reach = rules.hatch_reach + 2 * troop.base.inner_radius - 0.1
            self._zone = hull.core().buffer(reach + hull.base.rounding).simplify(0.03)
            berth = clearance(view, troop.id) if under_way(view).dropping else rules.engagement
        elif status.reserve:
            self._zone = entry(view, min(view.survivors[troop.id], key=view.move_of))
            berth = clearance(view, troop.id)
        self._bases = Barriers.of(NO_EDGES, view.footprints.values(), 0.1)
        self._enemies = Barriers.of(NO_EDGES, view.enemies_of(self._side.id).values(), berth + 0.05)
        self._border = Barriers.of(edges_of(self._zone))

    def places(self, rng: Random) -> Iterator[Places]:
        """Places for its figures, best first. They need not be legal."""
        estimates, troop, chart = self._estimates, self._troop, self._estimates.chart
        spots = np.flatnonzero(self._inside(chart.points) & (chart.room[False] >= troop.base.radius))
        spots = spots[may_land(estimates.view, troop, chart.points[spots])]
        luck = np.random.default_rng(rng.getrandbits(32))
        spots = luck.permutation(spots)[:_MOST_SPOTS]
        # A pod leaves its passengers room to get out.
        spare = 1.5 * bool(estimates.view.passengers(troop.id))
        for barriers, room in ((self._border, 0), (self._enemies, spare), (self._bases, troop.girth / 2)):
            spots = spots[barriers.room(chart.points[spots]) >= troop.base.radius + room]
        if not len(spots):
            return
        outlook = Outlook(estimates, troop, spots)
        worth = self._worth(outlook) + _WHIM * troop.worth * luck.random(len(spots))
        for _ in range(_TRIES):
            site = outlook.points[worth.argmax()]
            if worth.max() > -np.inf and (places := self._around(site, outlook)):
                yield places
            worth[np.hypot(*(outlook.points - site).T) < 2 + troop.girth] = -np.inf

    def _inside(self, points: Floats) -> Flags:
        return np.asarray(shapely.contains_xy(self._zone, points))

    def _worth(self, outlook: Outlook) -> Floats:
        view, troop, chart = self._estimates.view, self._troop, outlook.chart
        fire = outlook.fire(Firing(moved=not self._deploying)).max(axis=0, initial=0)
        worth = outlook.ground - 0.7 * outlook.watched.sum(axis=0)
        if self._deploying:
            # The enemy will come to the objectives, so long guns want to see them.
            goals = [objective.at for objective in view.setup.objectives] or [chart.size / 2]
            lanes = np.mean(
                [chart.seen_from(outlook.view.setup, chart.nearest(goal))[outlook.spots] for goal in goals],
                axis=0,
            )
            worth += (
                2 * outlook.company() + fire / 2 + 0.25 * troop.worth * lanes * (troop.range > 4 * troop.move)
            )
            for friend in self._estimates.friends(troop):
                worth -= 0.06 * troop.worth * (friend.gaps[outlook.spots] < troop.girth + troop.radius + 0.5)
            return np.asarray(worth)
        for unit in view.passengers(troop.id):
            riders = Outlook(self._estimates, self._estimates[unit], outlook.spots)
            worth += riders.fire(Firing(moved=True)).max(axis=0, initial=0) - riders.danger
        return np.asarray(worth + np.maximum(fire, outlook.charges.max(axis=0, initial=0)))

    def _around(self, site: Floats, outlook: Outlook) -> Places | None:
        view, troop, chart = self._estimates.view, self._troop, outlook.chart
        slots = berths(view, chart, troop, site, self._bases, self._enemies, self._border)
        walls = Barriers.of(chart.walls[troop.gait.infantry]).around(site[None], 3 * troop.girth + 6)
        slots = slots[self._inside(slots) & walls.clear(site[None], slots, 0.01)[0]]
        if len(slots) < troop.count:
            return None
        taken = filled(view, troop, slots, np.tile(np.hypot(*(slots - site).T), (troop.count, 1)))
        here, facing = (float(site[0]), float(site[1])), self._side.forward
        if outlook.foes and not self._deploying:
            fire = Outlook(self._estimates, troop, np.array([chart.nearest(site)])).fire(Firing(moved=True))
            nearest = min(outlook.foes, key=lambda foe: foe.gaps[chart.nearest(site)])
            facing = bearing(here, (outlook.foes[fire.argmax()] if fire.any() else nearest).middle)
        if taken is None:
            return None
        return {
            name: Pose(0, 0, facing).moved_to(slots[taken[rank]])
            for rank, name in enumerate(view.survivors[troop.id])
        }
