"""What each of some spots holds for a unit: objectives, targets, and danger. All in army points."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vtt.bots.missions import Errand, errands, stakes
from vtt.engine.setup import Objective
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.ground.spot_grid import Spots
from vtt.games.alternating.bots.special.auras import aura_gains
from vtt.games.alternating.bots.special.hazards import Hazards
from vtt.games.alternating.bots.unit_summary import MEAN_D6, UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.geometry.points import Floats

# An enemy has other targets, so only this share of what it could do is feared.
_FEAR = 0.22
# How much of an enemy's fire finds a unit that it does not see yet.
_UNSEEN = 0.35
# What is left of a prize for each turn that it takes to get there.
_PATIENCE = 0.62
# Of a unit's worth, for each inch: it keeps a unit walking when all prizes are far.
_URGE = 0.004
_QUARRIES = 6
# T13: to a unit that fires so many inches, a floor overhead is worth this share of itself,
# or twice that with a heavy weapon.
_LONG_RANGE, _LOOKOUT = 24, 0.04


class Prize(NamedTuple):
    """Something to head for: its `worth` from each spot, and how `far` is left to walk."""

    worth: Floats
    far: Floats
    objective: Objective | None = None
    quarry: UnitSummary | None = None
    errand: Errand | None = None


class SpotValues:
    """What each of some spots is worth to a unit.

    Tables have a row for each foe and a column for each spot.
    """

    def __init__(self, estimates: CombatEstimates, unit: UnitSummary, spots: Spots) -> None:
        self.estimates, self.unit, self.spots = estimates, unit, spots
        self.view, self.grid, self.foes = estimates.view, estimates.grid, estimates.foes(unit)
        self.points = self.grid.points[spots]
        shape = len(self.foes), len(spots)
        self.gaps = np.array([foe.gaps[spots] for foe in self.foes]).reshape(shape) - unit.radius
        self.seen = np.array([foe.seen[spots] for foe in self.foes]).reshape(shape)
        self.pace = max(unit.move + unit.sprint / 2, 1)
        self.cover = estimates.scenery.cover[spots]
        self._sheltered = bool(self.cover.any())

    @cached_property
    def hazards(self) -> Hazards:
        return Hazards(self.estimates, self.unit)

    def fire(self, firing: Firing) -> Floats:
        """What shooting at each foe is worth."""
        estimates, unit = self.estimates, self.unit
        if not (self.foes and unit.range) or (firing.assault_only and not unit.has_assault_weapons):
            return np.zeros_like(self.gaps)
        near = self.gaps.min(axis=1) <= unit.range
        nothing = np.zeros(len(estimates.cache.inches))
        volleys = [
            estimates.volley(unit, foe, firing, foe.in_cover) if close else nothing
            for foe, close in zip(self.foes, near, strict=True)
        ]
        return estimates.damage_worths(self.foes, estimates.at(volleys, self.gaps + 0.3)) * self._open

    @cached_property
    def _open(self) -> Floats:
        """A26: how surely each foe can be shot at."""
        free = np.array([self.estimates.may_fire_at(self.unit, foe) for foe in self.foes])[:, None]
        screened = np.array([self.estimates.is_screened(self.unit, foe) for foe in self.foes])[:, None]
        nearest = np.where(self.seen > 0, self.gaps, np.inf).min(axis=0)
        return np.asarray(
            np.maximum(self.seen, self.unit.fires_blind) * free * (~screened | (self.gaps <= nearest))
        )

    @cached_property
    def charges(self) -> Floats:
        """What declaring a charge at each foe is worth."""
        estimates, unit = self.estimates, self.unit
        # Out of sight, there is probably a wall to go round.
        odds = estimates.charge_odds(unit, self.gaps - unit.spread * 0.7 + 0.4 + 1.5 * (self.seen == 0))
        for row, foe in zip(odds, self.foes, strict=True):
            if row.any():
                row *= (estimates.assault(unit, foe) - self.objective_given_up(foe)) * (not foe.place.level)
                row -= estimates.overwatch(foe, unit, unit.settings.charge_range / 2)
        return np.maximum(odds, 0)

    @property
    def held(self) -> Floats:
        """What the objectives that it would stand on are worth."""
        held = (prize.worth * (prize.far <= self.unit.spread) for prize in self._objectives)
        return sum(held, np.zeros(len(self.spots)))

    def surroundings_of(self, foe: UnitSummary) -> float:
        """T14: what a charge at the foe would gain or lose, by the auras there and the terrain on the way."""
        here, there = np.zeros(2) + aura_gains(
            self.estimates, self.unit, np.array([self.unit.spot, foe.spot])
        )
        return float(there - here - np.sum(self.hazards.on_the_way(np.array([foe.middle]))))

    def objective_given_up(self, foe: UnitSummary) -> Floats:
        """What it would give up, of an objective that it stands on, by charging off at the foe."""
        lost = np.zeros(len(self.spots))
        for prize, standing in zip(self._objectives, foe.standings, strict=True):
            if standing.gap > 1:
                lost += 0.5 * prize.worth * (prize.far <= self.unit.spread)
        return lost

    @cached_property
    def watched(self) -> Floats:
        """A13: what each foe on alert would do to the unit there."""
        harm = np.zeros_like(self.gaps)
        for row, foe in enumerate(self.foes):
            if self.view.status[foe.id].alert and foe.range:
                volley = self.estimates.volley(foe, self.unit, Firing(stance="alert"), False)
                wounds = self.estimates.at([volley], self.gaps[row : row + 1] - self.unit.spread)
                harm[row] = self.estimates.damage_worths([self.unit], wounds)[0] * self.seen[row]
        return harm * self._exposed

    @cached_property
    def _exposed(self) -> Floats:
        """A26: how open it is to each foe's fire. A character is safer behind a friend."""
        friends = self.estimates.friends(self.unit) if self.unit.screened else []
        if not (friends and self.foes):
            return np.ones_like(self.gaps)
        nearest = np.array([min(foe.gaps[friend.spot] for friend in friends) for foe in self.foes])
        return np.where(self.gaps > nearest[:, None], 0.2, 1)

    @cached_property
    def danger(self) -> Floats:
        """What it stands to lose on each spot, at the enemy's next activations."""
        unit, wounds = self.unit, np.zeros(len(self.spots))
        for row, foe in enumerate(self.foes):
            spent = self.view.status[foe.id].activated and self.estimates.turns_left <= 0
            if not (spent or self.estimates.engaged(foe)):
                wounds += self._harm_from(row)
        feared = unit.wounds * -np.expm1(-_FEAR * wounds / unit.wounds)
        return np.asarray(self.estimates.damage_worths([unit], feared[None])[0])

    def _harm_from(self, row: int) -> Floats | float:
        """The wounds that one foe could deal it on each spot. T14: some tokens and smoke go before then."""
        foe, unit, harm = self.foes[row], self.unit, np.zeros(len(self.spots))
        gaps = self.gaps[row : row + 1] - foe.move - unit.spread / 2
        if (nearest := gaps.min()) > max(foe.range, foe.settings.charge_range):
            return 0
        estimates = self.estimates.when_acting(foe.id)
        foe, unit = estimates[foe.id], estimates[unit.id]
        if foe.range and nearest <= foe.range:
            volleys = [estimates.volley(foe, unit, Firing(), covered) for covered in (False, self._sheltered)]
            bare, covered = estimates.at(volleys, gaps)
            seen = np.maximum(foe.seen[self.spots], 1 if foe.fires_blind else _UNSEEN)
            harm = (bare + (covered - bare) * self.cover) * seen * self._exposed[row]
        if foe.move and nearest <= foe.settings.charge_range:
            blows, riposte = estimates.blows_after_charge(foe, unit)
            # It would not charge a unit that hits back harder.
            keen = estimates.damage_worth(unit, blows) > 0.7 * estimates.damage_worth(foe, riposte)
            harm = np.maximum(harm, estimates.charge_odds(foe, gaps[0]) * blows * (1.3 if keen else 0.4))
        return harm

    @cached_property
    def _objectives(self) -> list[Prize]:
        friends = self.estimates.friends(self.unit)
        return [self._objective(number, friends) for number in range(len(self.view.setup.objectives))]

    @cached_property
    def prizes(self) -> list[Prize]:
        """The objectives, its errands, and then the foe that it most wants to get at."""
        return [*self._objectives, *map(self._errand, errands(self.view, self.unit.id)), *self._quarry()]

    def _errand(self, errand: Errand) -> Prize:
        far = self.hazards.towards(errand.at, errand.reach)[self.spots]
        worth = errand.worth(far / self.pace, self.estimates.turns_left)
        return Prize(worth * self.estimates.victory_point, far, errand=errand)

    @cached_property
    def ground(self) -> Floats:
        """What ending its activation on each spot is worth."""
        worth = 0.02 * self.unit.worth * self.cover - self.danger + self.company()
        worth += aura_gains(self.estimates, self.unit, self.spots)
        if self.view.setup.table.floors and self.unit.mobility.infantry and self.unit.range >= _LONG_RANGE:
            worth += _LOOKOUT * (1 + self.unit.heavy) * self.unit.worth * self.grid.floored[self.spots]
        if not self.prizes:
            return worth
        prizes = np.array([prize.worth for prize in self.prizes])
        far = self.prizes[int(prizes.max(axis=1).argmax())].far
        far = np.minimum(far, far.max(where=np.isfinite(far), initial=0))
        urge = _URGE * self.unit.worth * (far - far.min()) * (self.estimates.turns_left > 0)
        # With nothing else to fight for, two wary armies would never meet.
        urge *= 1 if self._objectives else 3
        return np.asarray(worth + 0.75 * prizes.max(axis=0) + 0.25 * prizes.sum(axis=0) - urge)

    def company(self) -> Floats | float:
        """A20, A23: what it gains by keeping near its troops, or near the other parts of its squadron."""
        unit, units = self.unit, self.view.units
        origin, character = units[unit.id].origin, units[unit.id].character
        gaps = [
            friend.gaps[self.spots]
            for friend in (self.estimates.friends(unit) if origin or character else ())
            if (units[friend.id].origin == origin if origin else friend.count > 1)
        ]
        if not gaps:
            return 0.0
        link = self.view.rules.formation if origin else self.view.rules.coherency
        apart = np.min(gaps, axis=0) - unit.radius - link + 0.5
        return np.asarray(unit.worth * (0.06 if origin else 0.08) * np.where(apart <= 0, 1, 0.6 - apart / 20))

    def _objective(self, number: int, friends: Sequence[UnitSummary]) -> Prize:
        """T10: an objective's worth, by how much the unit would tip the count of figures there."""
        estimates, unit, view = self.estimates, self.unit, self.view
        reach, left = view.rules.objective_reach, estimates.turns_left
        objective = view.setup.objectives[number]
        theirs = sum(self._claim(foe, number, friendly=False) for foe in self.foes)
        lead = sum(self._claim(friend, number, friendly=True) for friend in friends) - theirs
        gaps = np.hypot(*(self.points - objective.at).T) - unit.radius
        share = np.clip((reach - gaps - 0.3) / (2 * unit.spread + 0.1) + 0.5, 0, 1) * (gaps < reach)
        if unit.id in view.standing:
            share[self.spots == unit.spot] = unit.standings[number].figures / unit.count
        crew = unit.count * unit.claim + sum(estimates[unit_id].count for unit_id in view.passengers(unit.id))
        # Those who are outnumbered there now may not be for long.
        later = float(_control(lead + crew) - _control(lead)) + 0.3 * (theirs > 0 > lead - 2)
        within = reach * (0.5 if unit.spread > 1 else 1)
        far = self.hazards.towards(objective.at, within)[self.spots]
        turns = np.minimum(far / self.pace, 99)
        future = 1.1 * min(later, 1.2) * np.clip(left + 0.5 - turns, 0, min(left, 1.7)) * _PATIENCE**turns
        now = _control(lead + unit.count * unit.claim * share) - _control(lead)
        due, points = stakes(view, objective)
        return Prize(estimates.victory_point * (due * now + points * future), far, objective)

    def _claim(self, other: UnitSummary, number: int, *, friendly: bool) -> float:
        """How many figures it has at that objective, or a share of those that it may bring."""
        figures, gap, nearest = other.standings[number]
        if figures or not (nearest and other.move):
            return figures * other.claim
        turns = gap / (other.move + MEAN_D6)
        if turns > 2 or (self.view.status[other.id].activated and not self.estimates.turns_left):
            return 0
        # Of two friends, it is the nearer's.
        if friendly and self.unit.standings[number].gap < gap:
            return 0
        return (0.7 if friendly else 0.4) * math.sqrt(other.count * other.claim) * (1 if turns <= 1 else 0.5)

    def _quarry(self) -> list[Prize]:
        """The foe that it most wants to get at, if any."""
        estimates, unit = self.estimates, self.unit
        if estimates.turns_left <= 0:
            return []
        best: tuple[float, float, float, UnitSummary] | None = None
        for row in sorted(range(len(self.foes)), key=lambda row: self.gaps[row].min())[:_QUARRIES]:
            foe = self.foes[row]
            shots = estimates.damage_worth(foe, estimates.wounds_at(unit, foe, unit.range / 2, Firing()))
            worth, reach = max(
                (shots * 0.6 * (0.3 if estimates.is_screened(unit, foe) else 1), unit.range / 2),
                (estimates.assault(unit, foe) * 0.7, 3.0),
                (15.0 * unit.psyker, unit.settings.smite_range / 2),
            )
            keen = worth / (1 + max(self.gaps[row].min() - reach, 0) / self.pace)
            if worth > 0 and (best is None or keen > best[0]):
                best = keen, worth, reach, foe
        if best is None:
            return []
        _, worth, reach, foe = best
        # To the nearest few inches, so that one field serves for many positions.
        x, y = (round(length / 4) * 4.0 for length in foe.middle)
        far = self.hazards.towards((x, y), 3.0)[self.spots]
        if not np.isfinite(far).any():
            far = foe.gaps[self.spots]
        far = np.maximum(far + 3 - reach * np.maximum(foe.seen[self.spots], 0.4), 0)
        return [Prize(worth * _PATIENCE ** np.minimum(far / self.pace, 99), far, quarry=foe)]


def _control(lead: Floats | float) -> Floats:
    """A lead in figures as control of an objective: from -1, surely lost, to 1."""
    return np.asarray(lead / (np.abs(lead) + 0.6))
