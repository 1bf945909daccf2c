"""Where a unit should go, given what it may still do when it gets there."""

import math
from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from vtt.bots.bot import Reason
from vtt.games.alternating.bots.combat_estimates import MEAN_D6, CombatEstimates, Firing
from vtt.games.alternating.bots.moving import March
from vtt.games.alternating.bots.position_value import Outlook
from vtt.games.alternating.bots.transports import boarding
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.records import Link
from vtt.geometry.points import Floats, Point
from vtt.wording.language import N_

# Of a unit's worth: what a move must gain to be made at all, and how much chance may tip the scales.
_INERTIA, _WHIM = 0.012, 0.008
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

    `after` are the steps that its move leaves open. The first spot is where it stands.
    """

    def __init__(
        self, estimates: CombatEstimates, troop: UnitSummary, budget: float, after: Collection[Link]
    ) -> None:
        view = estimates.view
        self._estimates, self._troop, self._after = estimates, troop, after
        sprint = view.rules.sprint_dice * MEAN_D6 * ("sprint" in after)
        self.march = March(view, estimates.chart, troop, budget, sprint)
        spots = self.march.spots()
        self.outlook = Outlook(estimates, troop, np.append(troop.spot, spots[spots != troop.spot]))
        self._walks = self.march.spent[self.outlook.spots] <= max(budget, 1.5 * estimates.chart.cell)
        self._rides = boarding(estimates, troop, self.outlook.spots)
        self._gains = self.outlook.ground - self.outlook.ground[0] + self._rides - _INERTIA * troop.worth
        self._gains[0] = -np.inf

    @property
    def best_walk(self) -> float:
        """What the move alone could gain."""
        return float(self._gains[self._walks].max(initial=0))

    @property
    def provoked(self) -> float:
        """A13: what doing anything from where it stands would cost."""
        return _WARY * float(self.outlook.watched[:, 0].sum())

    def plans(self, rng: Random, allowed: Floats | None = None) -> Iterator[Plan]:
        """The best few plans, best first. `allowed` is added to what each spot gains."""
        outlook, (fire, charges) = self.outlook, self._attacks()
        attacks = np.maximum(fire, charges)
        whims = np.random.default_rng(rng.getrandbits(32)).random(len(outlook.spots))
        gains = self._gains + attacks.max(axis=0, initial=0) + _WHIM * self._troop.worth * (whims - 0.5)
        gains += 0 if allowed is None else allowed
        risks = _WARY * np.maximum(outlook.watched, outlook.watched[:, :1]).sum(axis=0)
        if outlook.watched.any():
            for column in np.argsort(risks - gains, kind="stable")[: 3 * _TRIES].tolist():
                risks[column] = self._risk_on_the_way(column)
        gains -= risks
        for _ in range(_TRIES):
            column = int(gains.argmax())
            if gains[column] == -np.inf:
                return
            row = int(attacks[:, column].argmax()) if attacks[:, column].any() else None
            charging = row is not None and charges[row, column] > fire[row, column]
            target = None if row is None else outlook.foes[row]
            faced = target or min(outlook.foes, key=lambda f: f.gaps[outlook.spots[column]], default=None)
            # A parting shot is not why it moves.
            aimed = self._walks[column] and attacks[:, column].max(initial=0) > 0.3 * gains[column]
            reason = self._reason(column, target if aimed else None, charging)
            yield Plan(
                float(gains[column]), int(outlook.spots[column]), faced.middle if faced else None, reason
            )
            # If that fails, so will the spots next to it.
            gains[np.hypot(*(outlook.points - outlook.points[column]).T) < 1.5] = -np.inf

    def _attacks(self) -> tuple[Floats, Floats]:
        """(foe, spot): what it could then do by shooting, and by charging."""
        outlook, deeds = self.outlook, self._estimates.view.deeds(self._troop.id)
        fire, charges = np.zeros_like(outlook.gaps), np.zeros_like(outlook.gaps)
        if "shoot" in self._after:
            fire = outlook.fire(Firing(moved=True)) * self._walks if "sprint" not in deeds.links else fire
            if "sprint" in (*self._after, *deeds.links):
                fire = np.maximum(fire, outlook.fire(Firing(handy=True, sprinted=True)))
        if "charge" in self._after and outlook.foes:
            shot_at = deeds.shot_at
            charges = outlook.charges * self._walks
            charges *= np.array([not shot_at or foe.id in shot_at for foe in outlook.foes])[:, None]
            if "shoot" in self._after and charges.any():
                charges += (charges > 0) * outlook.fire(Firing(handy=True))
        return fire, charges

    def _risk_on_the_way(self, column: int) -> float:
        outlook = self.outlook
        way = [0, column]
        if column:
            spots = self._estimates.chart.way(self._troop.gait, self.march.spent, outlook.spots[column])
            way += np.flatnonzero(np.isin(outlook.spots, spots)).tolist()
        return _WARY * float(outlook.watched[:, way].max(axis=1).sum())

    def _reason(self, column: int, target: UnitSummary | None, charging: bool) -> Reason:
        outlook, names = self.outlook, {"unit": self._troop.id}
        if self._rides[column]:
            return Reason(N_("{unit}: back to the transport."), names)
        if target and charging:
            return Reason(N_("{unit}: closing in to charge {target}."), {**names, "target": target.id})
        prize = max(outlook.prizes, key=lambda prize: prize.worth[column], default=None)
        if prize and prize.objective and prize.worth[column] > 0:
            reach = self._estimates.rules.objective_reach + self._troop.radius
            if self._walks[column] and math.dist(outlook.points[column], prize.objective.at) <= reach:
                return Reason(N_("{unit}: taking up position on an objective."), names)
        if target:
            return Reason(N_("{unit}: moving for a shot at {target}."), {**names, "target": target.id})
        if prize and prize.far[column] < prize.far[0]:
            if prize.quarry:
                return Reason(N_("{unit}: advancing on {target}."), {**names, "target": prize.quarry.id})
            return Reason(N_("{unit}: heading for an objective."), names)
        if outlook.chart.cover[outlook.spots[column]] > outlook.chart.cover[outlook.spots[0]]:
            return Reason(N_("{unit}: taking cover."), names)
        if outlook.danger[column] < outlook.danger[0]:
            return Reason(N_("{unit}: moving to safer ground."), names)
        return Reason(N_("{unit}: moving to a better position."), names)
