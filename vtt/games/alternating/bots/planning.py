"""Where a unit should go, given what it may still do when it gets there."""

import math
from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from vtt.bots.bot import Reason
from vtt.bots.missions import REASONS
from vtt.engine.special.records import Situation
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.moving import MoveFinder
from vtt.games.alternating.bots.position_value import SpotValues
from vtt.games.alternating.bots.special.deed_worth import occasion_worth
from vtt.games.alternating.bots.transports import boarding
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.records import Link
from vtt.geometry.points import Floats, Point
from vtt.wording.language import N_

# Of a unit's worth: what a move must gain to be made at all, and how much chance may tip the scales.
_INERTIA, _JITTER = 0.012, 0.008
# A watcher that is avoided can still fire at somebody else.
_WARY = 0.7
_TRIES = 5


class Plan(NamedTuple):
    """A move to `spot`, with what it gains over staying put and doing nothing."""

    gain: float
    spot: int
    faces: Point | None
    reason: Reason


class Planner:
    """Ranks the spots that a unit can move to.

    `after` are the steps that its move leaves open. The first spot is where it stands. T14: `spot_values`
    are for the unit as a move leaves it, and `staying` for the unit as it is.
    """

    def __init__(
        self, estimates: CombatEstimates, unit: UnitSummary, budget: float, after: Collection[Link]
    ) -> None:
        view, moved = estimates.view, estimates.foreseeing("move", unit)
        self._estimates, self._unit, self._after = estimates, unit, after
        sprint = unit.sprint * ("sprint" in after)
        self.move_finder = MoveFinder(view, estimates.grid, unit, budget, sprint)
        spots = self.move_finder.spots()
        self.spot_values = SpotValues(moved, moved[unit.id], np.append(unit.spot, spots[spots != unit.spot]))
        self.staying = (
            self.spot_values if moved is estimates else SpotValues(estimates, unit, np.array([unit.spot]))
        )
        self._walks = self.move_finder.spent[self.spot_values.spots] <= max(budget, 1.5 * estimates.grid.cell)
        self._rides = boarding(estimates, unit, self.spot_values.spots)
        self._gains = (
            self.spot_values.ground - self.spot_values.ground[0] + self._rides - _INERTIA * unit.worth
        )
        if view.has_special_rules:
            self._gains += self._price_of_moving()
        self._gains[0] = -np.inf

    def _price_of_moving(self) -> Floats | float:
        """T14: what the move itself would gain or lose, by the terrain on the way and by other rules."""
        estimates, unit, going = self._estimates, self._unit, self.spot_values
        worth = occasion_worth(estimates, estimates.view.units[unit.id].side, "move", Situation(unit.id))
        if going.unit.defence_key != unit.defence_key:
            worth += self.staying.danger[0] - going.danger[0]
        return worth - going.hazards.on_the_way(going.points)

    @property
    def goal(self) -> Point:
        """Where it would go if nobody were watching."""
        attacks = np.maximum(*self._attacks()).max(axis=0, initial=0)
        x, y = self.spot_values.points[(self._gains + attacks).argmax()].tolist()
        return x, y

    @property
    def best_walk(self) -> float:
        """What the move alone could gain."""
        return float(self._gains[self._walks].max(initial=0))

    @property
    def provoked(self) -> float:
        """A13: what doing anything from where it stands would cost."""
        return _WARY * float(self.staying.watched[:, 0].sum())

    def plans(self, rng: Random, allowed: Floats | None = None) -> Iterator[Plan]:
        """The best few plans, best first. `allowed` is added to what each spot gains."""
        spot_values, (fire, charges) = self.spot_values, self._attacks()
        attacks = np.maximum(fire, charges)
        jitter = np.random.default_rng(rng.getrandbits(32)).random(len(spot_values.spots))
        gains = self._gains + attacks.max(axis=0, initial=0) + _JITTER * self._unit.worth * (jitter - 0.5)
        gains += 0 if allowed is None else allowed
        risks = _WARY * np.maximum(spot_values.watched, spot_values.watched[:, :1]).sum(axis=0)
        if spot_values.watched.any():
            for column in np.argsort(risks - gains, kind="stable")[: 3 * _TRIES].tolist():
                risks[column] = self._risk_on_the_way(column)
        gains -= risks
        for _ in range(_TRIES):
            column = int(gains.argmax())
            if gains[column] == -np.inf:
                return
            row = int(attacks[:, column].argmax()) if attacks[:, column].any() else None
            charging = row is not None and charges[row, column] > fire[row, column]
            target = None if row is None else spot_values.foes[row]
            faced = target or min(
                spot_values.foes, key=lambda f: f.gaps[spot_values.spots[column]], default=None
            )
            # A parting shot is not why it moves.
            aimed = self._walks[column] and attacks[:, column].max(initial=0) > 0.3 * gains[column]
            reason = self._reason(column, target if aimed else None, charging)
            yield Plan(
                float(gains[column]), int(spot_values.spots[column]), faced.middle if faced else None, reason
            )
            # If that fails, so will the spots next to it.
            gains[np.hypot(*(spot_values.points - spot_values.points[column]).T) < 1.5] = -np.inf

    def _attacks(self) -> tuple[Floats, Floats]:
        """(foe, spot): what it could then do by shooting, and by charging."""
        spot_values, deeds = self.spot_values, self._estimates.view.deeds(self._unit.id)
        fire, charges = np.zeros_like(spot_values.gaps), np.zeros_like(spot_values.gaps)
        if "shoot" in self._after:
            fire = spot_values.fire(Firing(moved=True)) * self._walks if "sprint" not in deeds.links else fire
            if "sprint" in (*self._after, *deeds.links):
                fire = np.maximum(fire, spot_values.fire(Firing(assault_only=True, sprinted=True)))
        if "charge" in self._after and spot_values.foes:
            shot_at = deeds.shot_at
            charges = spot_values.charges * self._walks
            charges *= np.array([not shot_at or foe.id in shot_at for foe in spot_values.foes])[:, None]
            if "shoot" in self._after and charges.any():
                charges += (charges > 0) * spot_values.fire(Firing(assault_only=True))
        return fire, charges

    def _risk_on_the_way(self, column: int) -> float:
        spot_values = self.spot_values
        way = [0, column]
        if column:
            spots = self._estimates.grid.way(
                self._unit.mobility, self.move_finder.spent, spot_values.spots[column]
            )
            way += np.flatnonzero(np.isin(spot_values.spots, spots)).tolist()
        return _WARY * float(spot_values.watched[:, way].max(axis=1).sum())

    def _reason(self, column: int, target: UnitSummary | None, charging: bool) -> Reason:
        spot_values, names = self.spot_values, {"unit": self._unit.id}
        if self._rides[column]:
            return Reason(N_("{unit}: back to the transport."), names)
        if target and charging:
            return Reason(N_("{unit}: closing in to charge {target}."), {**names, "target": target.id})
        prize = max(spot_values.prizes, key=lambda prize: prize.worth[column], default=None)
        if prize and prize.objective and prize.worth[column] > 0:
            reach = self._estimates.rules.objective_reach + self._unit.radius
            if self._walks[column] and math.dist(spot_values.points[column], prize.objective.at) <= reach:
                return Reason(N_("{unit}: taking up position on an objective."), names)
        if target:
            return Reason(N_("{unit}: moving for a shot at {target}."), {**names, "target": target.id})
        if prize and prize.far[column] < prize.far[0]:
            if prize.errand:
                return Reason(REASONS[prize.errand.purpose], {"team": self._unit.id})
            if prize.quarry:
                return Reason(N_("{unit}: advancing on {target}."), {**names, "target": prize.quarry.id})
            return Reason(N_("{unit}: heading for an objective."), names)
        if spot_values.cover[column] > spot_values.cover[0]:
            return Reason(N_("{unit}: taking cover."), names)
        if spot_values.danger[column] < spot_values.danger[0]:
            return Reason(N_("{unit}: moving to safer ground."), names)
        return Reason(N_("{unit}: moving to a better position."), names)
