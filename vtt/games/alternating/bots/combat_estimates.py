"""What one unit can expect to do to another, and what that is worth, in army points."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vtt.engine.amounts import D6
from vtt.games.alternating.bots.spot_grid import grid_of
from vtt.games.alternating.bots.unit_summary import UnitSummary, state_of
from vtt.games.alternating.rules.damage.expected import expected_of, expected_wounds
from vtt.games.alternating.rules.melee.blows import best_blows
from vtt.games.alternating.rules.melee.fight import may_assault
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.volley import ShotConditions, aimed_salvo, close_range
from vtt.games.alternating.rules.totals import charge_test
from vtt.geometry.points import Floats

# A whole army is worth about this many victory points, and fewer on the last turn.
_ARMY, _LAST_ARMY = 16, 6
# So many figures get to strike; of the rest, only half.
_FRONT = 6
MEAN_D6 = (D6 + 1) / 2


class Firing(NamedTuple):
    """How a unit fires. With `assault_only`, only its assault weapons and pistols do."""

    moved: bool = False
    assault_only: bool = False
    sprinted: bool = False
    overwatch: bool = False


class EstimateCache:
    """What has been worked out for one pair of armies under one set of rules."""

    def __init__(self, view: Battle) -> None:
        self._basis = view.setup, view.figures, view.units
        self.grid = grid_of(view.setup)
        self.inches = np.arange(min(math.ceil(math.hypot(*self.grid.size)), 240) + 2)
        dice = view.rules.charge_dice
        self.charge_odds = np.array([charge_test(view, roll).chance for roll in range(dice * D6 + 2)])
        self.summaries: dict[str, tuple[Hashable, UnitSummary]] = {}
        self.volleys: dict[Hashable, Floats] = {}
        self.blows: dict[Hashable, float] = {}

    def holds_for(self, view: Battle) -> bool:
        """Whether the position has the same setup and armies."""
        return all(a is b for a, b in zip(self._basis, (view.setup, view.figures, view.units), strict=True))


class CombatEstimates:
    """Estimates of fire and melee in one position. Indexing by a unit's id gives its summary."""

    def __init__(self, view: Battle, cache: EstimateCache) -> None:
        self.view, self.rules, self.cache, self.grid = view, view.rules, cache, cache.grid
        self.turns_left = view.setup.turns - view.turn
        self._summaries: dict[str, UnitSummary] = {}
        self._assaults: dict[tuple[str, str], float] = {}

    def __getitem__(self, unit_id: str) -> UnitSummary:
        if unit_id not in self._summaries:
            state, kept = state_of(self.view, unit_id), self.cache.summaries
            if unit_id not in kept or kept[unit_id][0] != state:
                kept[unit_id] = state, UnitSummary(self.view, unit_id, self.grid)
            self._summaries[unit_id] = kept[unit_id][1]
        return self._summaries[unit_id]

    def foes(self, unit: UnitSummary) -> list[UnitSummary]:
        return [self[foe] for foe in self.view.foes_of(unit.id)]

    def friends(self, unit: UnitSummary) -> list[UnitSummary]:
        return [
            self[unit_id]
            for unit_id in self.view.teams_of(self.view.units[unit.id].side)
            if unit_id != unit.id
        ]

    @cached_property
    def victory_point(self) -> float:
        """What one victory point is worth, in army points."""
        army = sum(unit_id.points or 100 for unit_id in self.view.units.values()) / 2
        return army / (_ARMY if self.turns_left > 0 else _LAST_ARMY)

    def damage_worth(self, target: UnitSummary, wounds: float) -> float:
        """The worth of so many wounds. Finishing a unit off scores."""
        share = min(wounds / target.wounds, 1)
        return share * (target.worth + target.kill_points * self.victory_point * (0.3 + 0.6 * share))

    def damage_worths(self, targets: Sequence[UnitSummary], wounds: Floats) -> Floats:
        """`damage_worth`, with a row for each target."""
        left, worth, prize = np.array([(t.wounds, t.worth, t.kill_points) for t in targets]).T[..., None]
        share = np.minimum(wounds / left, 1)
        return np.asarray(share * (worth + prize * self.victory_point * (0.3 + 0.6 * share)))

    def volley(self, unit: UnitSummary, target: UnitSummary, firing: Firing, cover: bool) -> Floats:
        """The wounds that it can expect to deal, at each whole number of inches."""
        if firing.moved and not unit.heavy:
            firing = firing._replace(moved=False)
        known, key = self.cache.volleys, (unit.attack_key, target.defence_key, firing, cover)
        if key not in known:
            total = np.zeros(len(self.cache.inches))
            for kind, (figure, _, count) in unit.kinds.items():
                if (own := (kind, *key[1:])) not in known:
                    known[own] = self._figure_volley(figure, target.id, firing, cover)
                total += count * known[own]
            known[key] = total
        return known[key]

    def _figure_volley(self, figure: str, target: str, firing: Firing, cover: bool) -> Floats:
        """One figure's `volley`: its pistols or its other weapons, each in its best mode, and no grenades."""
        rules, inches = self.rules, self.cache.inches
        conditions = ShotConditions(
            "overwatch" if firing.overwatch else "action", firing.moved, firing.sprinted, cover=cover
        )
        hands = np.zeros((2, len(inches)))
        for weapon in self.view.profile(figure).weapons:
            best = np.zeros_like(hands)
            for mode in weapon.modes:
                if mode.type in ("melee", "grenade") or (
                    firing.assault_only and not mode.is_assault_or_pistol
                ):
                    continue
                far = aimed_salvo(self.view, figure, mode, target, conditions)
                near = aimed_salvo(self.view, figure, mode, target, conditions._replace(close=True))
                wounds = expected_wounds(self.view, far) * (inches <= mode.range)
                if near != far:
                    wounds[inches <= close_range(rules, mode)] = expected_wounds(self.view, near)
                hand = int(mode.type == "pistol")
                best[hand] = np.maximum(best[hand], wounds)
            hands += best
        return np.asarray(hands.max(axis=0))

    def at(self, volleys: Sequence[Floats], gaps: Floats) -> Floats:
        """Each volley, at the gaps of its row."""
        inches = np.clip(np.ceil(gaps), 0, len(self.cache.inches) - 1).astype(int)
        return np.asarray(np.array(volleys)[np.arange(len(volleys))[:, None], inches])

    def wounds_at(self, unit: UnitSummary, target: UnitSummary, gap: float, firing: Firing) -> float:
        """The wounds that the unit's fire can expect to deal across that gap."""
        if gap > unit.range:
            return 0
        volley = self.volley(unit, target, firing, target.in_cover)
        return float(volley[min(max(math.ceil(gap), 0), len(volley) - 1)])

    def blows(self, unit: UnitSummary, target: UnitSummary) -> float:
        """A29: the wounds that it can expect to deal in one assault."""
        known, key = self.cache.blows, (unit.attack_key, target.defence_key)
        if key not in known:
            total = 0.0
            for kind, (figure, _, count) in unit.kinds.items():
                if (own := (kind, target.defence_key)) not in known:
                    known[own] = expected_of(self.view, best_blows(self.view, figure, target.id))
                total += count * known[own]
            known[key] = total * min(1, (_FRONT + unit.count) / 2 / unit.count)
        return known[key]

    def exchange(self, unit: UnitSummary, target: UnitSummary) -> float:
        """A11, A12: what it gains by striking first, less what all who may still answer would do to it."""
        dealt, view = self.blows(unit, target), self.view
        answer = self.blows(target, unit) * max(1 - dealt / target.wounds, 0.1)
        taken = answer * may_assault(view, target.id, riposte=True)
        helpers = [self[unit_id] for unit_id in view.opponents(target.id) if unit_id != unit.id]
        dealt += sum(self.blows(h, target) for h in helpers if may_assault(view, h.id, riposte=True))
        return self.damage_worth(target, dealt) - 0.8 * self.damage_worth(unit, taken)

    def assault(self, unit: UnitSummary, target: UnitSummary) -> float:
        """What a charge that gets there is worth: the melee goes on, and neither unit shoots meanwhile."""
        if not (unit.move and may_assault(self.view, unit.id)):
            return 0
        if (key := (unit.id, target.id)) not in self._assaults:
            silenced = self.damage_worth(unit, self.wounds_at(target, unit, target.range / 2, Firing()))
            own = self.damage_worth(target, self.wounds_at(unit, target, unit.range / 2, Firing()))
            self._assaults[key] = 1.4 * self.exchange(unit, target) + 0.4 * (silenced - own)
        return self._assaults[key]

    def charge_odds(self, gaps: Floats) -> Floats:
        """A28: the chance of a straight charge across each gap."""
        odds = self.cache.charge_odds
        rolls = np.clip(np.ceil(gaps - self.rules.engagement), 0, len(odds) - 1).astype(int)
        return np.asarray(odds[rolls] * (gaps <= self.rules.charge_range))

    def overwatch(self, target: UnitSummary, charger: UnitSummary, gap: float) -> float:
        """A14: what the target's fire would cost the charger."""
        if self.view.engaged(target.id):
            return 0
        firing = Firing(overwatch=not self.view.status[target.id].alert)
        return self.damage_worth(charger, self.wounds_at(target, charger, gap, firing))

    def first_shot(self, unit: UnitSummary, closer: float = 0) -> float:
        """What its best shot is worth, at a foe in sight of where it stands, from so much `closer`."""
        return max(
            (
                self.damage_worth(foe, self.wounds_at(unit, foe, unit.gap(foe) - closer, Firing())) * seen
                for foe in (self.foes(unit) if unit.range else ())
                if (seen := float(foe.seen[unit.spot])) and not (foe.screened or self.view.engaged(foe.id))
            ),
            default=0.0,
        )
