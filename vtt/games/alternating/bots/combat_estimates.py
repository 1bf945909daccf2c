"""What one unit can expect to do to another, and what that is worth, in army points."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vtt.games.alternating.bots.spot_grid import chart_of
from vtt.games.alternating.bots.unit_summary import UnitSummary, state_of
from vtt.games.alternating.rules.amounts import D6
from vtt.games.alternating.rules.damage.salvos import expected_wounds
from vtt.games.alternating.rules.melee.blows import best_blow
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
    """How a unit fires. With `handy`, only its assault weapons and pistols do."""

    moved: bool = False
    handy: bool = False
    sprinted: bool = False
    overwatch: bool = False


class Ledger:
    """What has been worked out for one pair of armies under one set of rules."""

    def __init__(self, view: Battle) -> None:
        self._basis = view.setup, view.figures, view.units
        self.chart = chart_of(view.setup)
        self.inches = np.arange(min(math.ceil(math.hypot(*self.chart.size)), 240) + 2)
        dice = view.rules.charge_dice
        self.charge_odds = np.array([charge_test(view, roll).chance for roll in range(dice * D6 + 2)])
        self.troops: dict[str, tuple[Hashable, UnitSummary]] = {}
        self.volleys: dict[Hashable, Floats] = {}
        self.blows: dict[Hashable, float] = {}

    def holds_for(self, view: Battle) -> bool:
        """Whether the position has the same setup and armies."""
        return all(a is b for a, b in zip(self._basis, (view.setup, view.figures, view.units), strict=True))


class CombatEstimates:
    """Estimates of fire and melee in one position. Indexing by a unit's id gives its summary."""

    def __init__(self, view: Battle, ledger: Ledger) -> None:
        self.view, self.rules, self.ledger, self.chart = view, view.rules, ledger, ledger.chart
        self.turns_left = view.setup.turns - view.turn
        self._troops: dict[str, UnitSummary] = {}
        self._assaults: dict[tuple[str, str], float] = {}

    def __getitem__(self, unit: str) -> UnitSummary:
        if unit not in self._troops:
            state, kept = state_of(self.view, unit), self.ledger.troops
            if unit not in kept or kept[unit][0] != state:
                kept[unit] = state, UnitSummary(self.view, unit, self.chart)
            self._troops[unit] = kept[unit][1]
        return self._troops[unit]

    def foes(self, troop: UnitSummary) -> list[UnitSummary]:
        return [self[foe] for foe in self.view.foes_of(troop.id)]

    def friends(self, troop: UnitSummary) -> list[UnitSummary]:
        return [self[unit] for unit in self.view.teams_of(self.view.units[troop.id].side) if unit != troop.id]

    @cached_property
    def victory_point(self) -> float:
        """What one victory point is worth, in army points."""
        army = sum(unit.points or 100 for unit in self.view.units.values()) / 2
        return army / (_ARMY if self.turns_left > 0 else _LAST_ARMY)

    def toll(self, target: UnitSummary, wounds: float) -> float:
        """The worth of so many wounds. Finishing a unit off scores."""
        share = min(wounds / target.wounds, 1)
        return share * (target.worth + target.kill_points * self.victory_point * (0.3 + 0.6 * share))

    def tolls(self, targets: Sequence[UnitSummary], wounds: Floats) -> Floats:
        """`toll`, with a row for each target."""
        left, worth, prize = np.array([(t.wounds, t.worth, t.kill_points) for t in targets]).T[..., None]
        share = np.minimum(wounds / left, 1)
        return np.asarray(share * (worth + prize * self.victory_point * (0.3 + 0.6 * share)))

    def volley(self, troop: UnitSummary, target: UnitSummary, firing: Firing, cover: bool) -> Floats:
        """The wounds that it can expect to deal, at each whole number of inches."""
        if firing.moved and not troop.heavy:
            firing = firing._replace(moved=False)
        known, key = self.ledger.volleys, (troop.arms, target.hide, firing, cover)
        if key not in known:
            total = np.zeros(len(self.ledger.inches))
            for kind, (figure, _, count) in troop.kinds.items():
                if (own := (kind, *key[1:])) not in known:
                    known[own] = self._figure_volley(figure, target.id, firing, cover)
                total += count * known[own]
            known[key] = total
        return known[key]

    def _figure_volley(self, figure: str, target: str, firing: Firing, cover: bool) -> Floats:
        """One figure's `volley`: its pistols or its other weapons, each in its best mode, and no grenades."""
        rules, inches = self.rules, self.ledger.inches
        conditions = ShotConditions(
            "overwatch" if firing.overwatch else "action", firing.moved, firing.sprinted, cover=cover
        )
        hands = np.zeros((2, len(inches)))
        for weapon in self.view.profile(figure).weapons:
            best = np.zeros_like(hands)
            for mode in weapon.modes:
                if mode.type in ("melee", "grenade") or (firing.handy and not mode.handy):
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
        inches = np.clip(np.ceil(gaps), 0, len(self.ledger.inches) - 1).astype(int)
        return np.asarray(np.array(volleys)[np.arange(len(volleys))[:, None], inches])

    def wounds_at(self, troop: UnitSummary, target: UnitSummary, gap: float, firing: Firing) -> float:
        """The wounds that the unit's fire can expect to deal across that gap."""
        if gap > troop.range:
            return 0
        volley = self.volley(troop, target, firing, target.in_cover)
        return float(volley[min(max(math.ceil(gap), 0), len(volley) - 1)])

    def blows(self, troop: UnitSummary, target: UnitSummary) -> float:
        """A29: the wounds that it can expect to deal in one assault."""
        known, key = self.ledger.blows, (troop.arms, target.hide)
        if key not in known:
            total = 0.0
            for kind, (figure, _, count) in troop.kinds.items():
                if (own := (kind, target.hide)) not in known:
                    known[own] = expected_wounds(self.view, best_blow(self.view, figure, target.id))
                total += count * known[own]
            known[key] = total * min(1, (_FRONT + troop.count) / 2 / troop.count)
        return known[key]

    def exchange(self, troop: UnitSummary, target: UnitSummary) -> float:
        """A11, A12: what it gains by striking first, less what all who may still answer would do to it."""
        dealt, view = self.blows(troop, target), self.view
        answer = self.blows(target, troop) * max(1 - dealt / target.wounds, 0.1)
        taken = answer * may_assault(view, target.id, riposte=True)
        helpers = [self[unit] for unit in view.opponents(target.id) if unit != troop.id]
        dealt += sum(self.blows(h, target) for h in helpers if may_assault(view, h.id, riposte=True))
        return self.toll(target, dealt) - 0.8 * self.toll(troop, taken)

    def assault(self, troop: UnitSummary, target: UnitSummary) -> float:
        """What a charge that gets there is worth: the melee goes on, and neither unit shoots meanwhile."""
        if not (troop.move and may_assault(self.view, troop.id)):
            return 0
        if (key := (troop.id, target.id)) not in self._assaults:
            silenced = self.toll(troop, self.wounds_at(target, troop, target.range / 2, Firing()))
            own = self.toll(target, self.wounds_at(troop, target, troop.range / 2, Firing()))
            self._assaults[key] = 1.4 * self.exchange(troop, target) + 0.4 * (silenced - own)
        return self._assaults[key]

    def charge_odds(self, gaps: Floats) -> Floats:
        """A28: the chance of a straight charge across each gap."""
        odds = self.ledger.charge_odds
        rolls = np.clip(np.ceil(gaps - self.rules.engagement), 0, len(odds) - 1).astype(int)
        return np.asarray(odds[rolls] * (gaps <= self.rules.charge_range))

    def overwatch(self, target: UnitSummary, charger: UnitSummary, gap: float) -> float:
        """A14: what the target's fire would cost the charger."""
        if self.view.engaged(target.id):
            return 0
        firing = Firing(overwatch=not self.view.status[target.id].alert)
        return self.toll(charger, self.wounds_at(target, charger, gap, firing))

    def first_shot(self, troop: UnitSummary, closer: float = 0) -> float:
        """What its best shot is worth, at a foe in sight of where it stands, from so much `closer`."""
        return max(
            (
                self.toll(foe, self.wounds_at(troop, foe, troop.gap(foe) - closer, Firing())) * seen
                for foe in (self.foes(troop) if troop.range else ())
                if (seen := float(foe.seen[troop.spot])) and not (foe.screened or self.view.engaged(foe.id))
            ),
            default=0.0,
        )
