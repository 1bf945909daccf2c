"""What one unit can expect to do to another, and what that is worth, in army points."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np

from vtt.bots.missions import first_kill_points
from vtt.engine.amounts import D6
from vtt.engine.special.lookup import allows, ignores, prohibition
from vtt.engine.special.occasions import as_if_charged, foreseen
from vtt.engine.special.records import Situation
from vtt.games.alternating.bots.estimate_cache import EstimateCache
from vtt.games.alternating.bots.ground.whereabouts import Whereabouts
from vtt.games.alternating.bots.special.lapsing import after_activation, after_turn
from vtt.games.alternating.bots.special.rule_states import NO_RULES, Part, answers_to
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing, Pairing
from vtt.games.alternating.rules.melee.fight import has_assault_left, may_assault
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.totals import charge_test
from vtt.geometry.points import Floats

# A whole army is worth about this many victory points, and fewer on the last turn.
_ARMY, _LAST_ARMY = 16, 6
# So many figures get to strike; of the rest, only half.
_FRONT = 6
# The chance that a foe who is in reach gives a watcher its shot.
_ALERT_SHOT_CHANCE = 0.45
# T14: the words of the effects that tell one stance from another.
_OF_A_STANCE = frozenset(["reaction", "stance", ("forbid", "react"), ("ignore", "sight")])


class CombatEstimates:
    """Estimates of fire and melee in one position. Indexing by a unit's id gives its summary.

    One with a `parent` is of a scratch position, in which every figure is as it is in the parent's.
    """

    def __init__(self, view: Battle, cache: EstimateCache, parent: "CombatEstimates | None" = None) -> None:
        self.view, self.rules, self.cache, self._parent = view, view.rules, cache, parent
        self._root: Battle = parent._root if parent else view
        if parent is None:
            self.scenery = cache.scenery_for(view.setup)
        elif view.setup is parent.view.setup:
            self.scenery = parent.scenery
        else:
            self.scenery = parent.scenery.changed_to(view.setup, supposed=True)
        self.grid, self.turns_left = self.scenery.grid, max(view.setup.turns - view.turn, 0)
        self._summaries: dict[str, UnitSummary] = {}
        self._places: dict[str, Whereabouts] = {}
        self._assaults: dict[tuple[str, str], float] = {}
        self._foreseen: dict[tuple[str, str], CombatEstimates] = {}

    def __getitem__(self, unit_id: str) -> UnitSummary:
        if (found := self._summaries.get(unit_id)) is None:
            view, rules = self.view, NO_RULES
            if self._parent and self._is_as_in(self._parent, unit_id):
                found = self._parent[unit_id]
            else:
                if view.has_special_rules:
                    rules = self.cache.reader.state_of(view, unit_id, self._place_of)
                found = self.cache.summary(view, self._place_of(unit_id), rules)
            self._summaries[unit_id] = found
        return found

    def _is_as_in(self, parent: "CombatEstimates", unit_id: str) -> bool:
        view, was = self.view, parent.view
        return (
            view.setup is was.setup
            and view.counters is was.counters
            and view.tokens.get(unit_id) is was.tokens.get(unit_id)
            and view.marks.get(unit_id) is was.marks.get(unit_id)
            and not parent[unit_id].rules.borrowed
        )

    def _place_of(self, unit_id: str) -> Whereabouts:
        if (found := self._places.get(unit_id)) is None:
            if self._parent and self.view.setup is self._parent.view.setup:
                found = self._parent._place_of(unit_id)
            elif self._parent:
                found = Whereabouts(self.view, unit_id, self.scenery)
            else:
                found = self.cache.whereabouts(self.view, unit_id, self.scenery)
            self._places[unit_id] = found
        return found

    def supposing(self, view: Battle) -> "CombatEstimates":
        """T14: the estimates in a position that has other tokens, marks, counters or terrain."""
        return self if view is self.view else CombatEstimates(view, self.cache, self)

    def foreseeing(self, occasion: str, unit: UnitSummary) -> "CombatEstimates":
        """T14: the estimates once the unit has moved, or shot. They are these, if no rule minds."""
        if not self.view.has_special_rules:
            return self
        if (key := (occasion, unit.id)) not in self._foreseen:
            after = self.supposing(foreseen(self.view, occasion, Situation(unit.id)))
            same = after.view.tokens is self.view.tokens and after.view.counters is self.view.counters
            same = same and after[unit.id] is self[unit.id] and not self.cache.reader.watches_moves
            self._foreseen[key] = self if same else after
        return self._foreseen[key]

    @cached_property
    def later(self) -> "CombatEstimates":
        """T14: the estimates without what ends with the activation under way."""
        return self.supposing(after_activation(self.view))

    @cached_property
    def next_turn(self) -> "CombatEstimates":
        """T14: the estimates without what ends with the turn."""
        return self.later.supposing(after_turn(self.later.view))

    def when_acting(self, unit_id: str) -> "CombatEstimates":
        """T14: the estimates with what will still hold at the unit's next activation."""
        return self.next_turn if self.view.status[unit_id].activated else self.later

    def engaged(self, unit: UnitSummary) -> bool:
        return self._root.engaged(unit.id)

    def may_fire_at(self, unit: UnitSummary, foe: UnitSummary) -> bool:
        """A26: whether the foe is in no melee, or else a rule lets the unit fire at it all the same."""
        if not self.engaged(foe):
            return True
        permission = "shoot-in-melee" if unit.id in self._root.opponents(foe.id) else "shoot-into-melee"
        return unit.may_have("allow", permission) and allows(self.view, unit.id, permission)

    def is_screened(self, unit: UnitSummary, foe: UnitSummary) -> bool:
        """A26: whether the unit may fire at the foe only if that is the nearest."""
        picks_out = foe.screened and unit.may_have("ignore", "screening")
        return foe.screened and not (
            picks_out and ignores(self.view, "screening", Situation(unit.id, foe.id))
        )

    def foes(self, unit: UnitSummary) -> list[UnitSummary]:
        return [self[foe] for foe in self.view.foes_of(unit.id)]

    def friends(self, unit: UnitSummary) -> list[UnitSummary]:
        return [
            self[unit_id]
            for unit_id in self.view.teams_of(self.view.units[unit.id].side)
            if unit_id != unit.id
        ]

    @cached_property
    def _first_kill(self) -> int:
        return first_kill_points(self.view)

    @cached_property
    def victory_point(self) -> float:
        """What one victory point is worth, in army points."""
        army = sum(unit_id.points or 100 for unit_id in self.view.units.values()) / 2
        return army / (_ARMY if self.turns_left > 0 else _LAST_ARMY)

    def damage_worth(self, target: UnitSummary, wounds: float) -> float:
        """The worth of so many wounds. Finishing a unit off scores."""
        share = min(wounds / target.wounds, 1)
        prize = target.kill_points + self._first_kill
        return share * (target.worth + prize * self.victory_point * (0.3 + 0.6 * share))

    def damage_worths(self, targets: Sequence[UnitSummary], wounds: Floats) -> Floats:
        """`damage_worth`, with a row for each target."""
        left, worth, prize = np.array(
            [(t.wounds, t.worth, t.kill_points + self._first_kill) for t in targets]
        ).T[..., None]
        share = np.minimum(wounds / left, 1)
        return np.asarray(share * (worth + prize * self.victory_point * (0.3 + 0.6 * share)))

    def _answers(self, part: Part, own: UnitSummary, other: UnitSummary) -> tuple[bool, ...]:
        return answers_to(self.view, part, own.place, other.place) if part.asks else ()

    def volley(self, unit: UnitSummary, target: UnitSummary, firing: Firing, cover: bool) -> Floats:
        """The wounds that it can expect to deal, at each whole number of inches."""
        mine, theirs = unit.rules.attack.words, target.rules.defence.words
        if firing.moved and not (unit.heavy or "moved" in mine or "moved" in theirs):
            firing = firing._replace(moved=False)
        if firing.stance == "alert" and _OF_A_STANCE.isdisjoint(mine) and _OF_A_STANCE.isdisjoint(theirs):
            firing = firing._replace(stance="action")
        known = self.cache.volleys
        answers = (
            self._answers(unit.rules.attack, unit, target),
            self._answers(target.rules.defence, target, unit),
        )
        against = target.defence_key, *answers, *firing, cover
        if (total := known.get((unit.attack_key, against))) is None:
            total, pairing = np.zeros(len(self.cache.inches)), Pairing(unit, target, *answers)
            for kind, (_, _, count) in unit.kinds.items():
                if (each := known.get(own := (kind, unit.rules.attack.number, against))) is None:
                    each = known[own] = self.cache.attacks.of_figure(self.view, pairing, kind, firing, cover)
                total += count * each
            known[unit.attack_key, against] = total
        return total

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

    def _at_close_quarters(self, part: Part, own: UnitSummary, other: UnitSummary) -> tuple[bool, ...]:
        """T14: `answers_to` the part, and whether the two units are within each distance that it minds."""
        found = self._answers(part, own, other)
        for limit in part.distances:
            found += (own.place.is_within(self._root, other.place, limit),)
        return found

    def _melee_answers(self, unit: UnitSummary, target: UnitSummary) -> tuple[Hashable, Hashable]:
        mine = self._at_close_quarters(unit.rules.attack, unit, target)
        return mine, self._at_close_quarters(target.rules.defence, target, unit)

    def _charge_key(self, unit: UnitSummary, other: UnitSummary) -> Hashable:
        """T14: the key of its blows, and of the rules of its own that a charge sets off."""
        triggers = unit.rules.rest.number, self._at_close_quarters(unit.rules.rest, unit, other)
        return unit.attack_key, other.defence_key, *self._melee_answers(unit, other), *triggers

    def blows(self, unit: UnitSummary, target: UnitSummary) -> float:
        """A29: the wounds that it can expect to deal in one assault."""
        known, answers = self.cache.blows, self._melee_answers(unit, target)
        against = target.defence_key, *answers
        if (key := (unit.attack_key, against)) not in known:
            total, pairing = 0.0, Pairing(unit, target, *answers)
            for kind, (_, _, count) in unit.kinds.items():
                if (own := (kind, unit.rules.attack.number, against)) not in known:
                    known[own] = self.cache.attacks.in_melee(self.view, pairing, kind)
                total += count * known[own]
            known[key] = total * min(1, (_FRONT + unit.count) / 2 / unit.count)
        return known[key]

    def blows_after_charge(self, unit: UnitSummary, target: UnitSummary) -> tuple[float, float]:
        """The `blows` of a unit that has charged, and those of its target."""
        if not (unit.rules.minds_charges or target.rules.minds_charges):
            return self.blows(unit, target), self.blows(target, unit)
        key = self._charge_key(unit, target), self._charge_key(target, unit)
        if key not in self.cache.charges:
            after = self.supposing(as_if_charged(self.view, unit.id, [target.id]))
            charger, charged = after[unit.id], after[target.id]
            self.cache.charges[key] = after.blows(charger, charged), after.blows(charged, charger)
        return self.cache.charges[key]

    def _may_assault(self, unit: UnitSummary, *, riposte: bool = False) -> bool:
        return has_assault_left(self.view.status[unit.id], self[unit.id].settings, riposte=riposte)

    def exchange(self, unit: UnitSummary, target: UnitSummary, *, charging: bool = False) -> float:
        """A11, A12: what it gains by striking first, less what all who may still answer would do to it."""
        view = self._root
        if charging:
            dealt, riposte = self.blows_after_charge(unit, target)
        else:
            dealt, riposte = self.blows(unit, target), self.blows(target, unit)
        taken = riposte * max(1 - dealt / target.wounds, 0.1) * self._may_assault(target, riposte=True)
        helpers = [self[unit_id] for unit_id in view.opponents(target.id) if unit_id != unit.id]
        dealt += sum(self.blows(h, target) for h in helpers if may_assault(view, h.id, riposte=True))
        return self.damage_worth(target, dealt) - 0.8 * self.damage_worth(unit, taken)

    def assault(self, unit: UnitSummary, target: UnitSummary) -> float:
        """What a charge that gets there is worth: the melee goes on, and neither unit shoots meanwhile."""
        if not (unit.move and self._may_assault(unit)):
            return 0
        if (key := (unit.id, target.id)) not in self._assaults:
            silenced = self.damage_worth(unit, self.wounds_at(target, unit, target.range / 2, Firing()))
            own = self.damage_worth(target, self.wounds_at(unit, target, unit.range / 2, Firing()))
            self._assaults[key] = 1.4 * self.exchange(unit, target, charging=True) + 0.4 * (silenced - own)
        return self._assaults[key]

    def charge_odds(self, unit: UnitSummary, gaps: Floats) -> Floats:
        """A28: the chance of the unit's straight charge across each gap."""
        known, key, settings = self.cache.charge_odds, unit.rules.rest.number, unit.settings
        if key not in known:
            test = charge_test(self.view, 0, unit.id)
            rolls = range(max(settings.charge_dice * D6, math.ceil(min(settings.charge_range, 100))) + 2)
            barred = bool(prohibition(self.view, "charge", Situation(unit.id)))
            known[key] = self.cache.chances(test, rolls) * (not barred)
        odds = known[key]
        rolls_needed = np.clip(np.ceil(gaps - self.rules.engagement), 0, len(odds) - 1).astype(int)
        return np.asarray(odds[rolls_needed] * (gaps <= settings.charge_range))

    def overwatch(self, target: UnitSummary, charger: UnitSummary, gap: float) -> float:
        """A14: what the target's fire would cost the charger."""
        if self.engaged(target):
            return 0
        firing = Firing(stance="alert" if self.view.status[target.id].alert else "overwatch")
        return self.damage_worth(charger, self.wounds_at(target, charger, gap, firing))

    def alert_worth(self, unit: UnitSummary) -> float:
        """A13: what being on alert is worth."""
        later, best = self.later, 0.0
        unit = later[unit.id]
        for foe in later.foes(unit) if unit.range else ():
            if not self.engaged(foe) and (self.turns_left > 0 or not self.view.status[foe.id].activated):
                wounds = later.wounds_at(unit, foe, unit.gap(foe) - foe.move / 2, Firing(stance="alert"))
                chance = max(foe.seen[unit.spot], 0.3) * (0.3 if later.is_screened(unit, foe) else 1)
                best = max(best, self.damage_worth(foe, wounds) * chance)
        return _ALERT_SHOT_CHANCE * best

    def first_shot(self, unit: UnitSummary, closer: float = 0) -> float:
        """What its best shot is worth, at a foe in sight of where it stands, from so much `closer`."""
        return max(
            (
                self.damage_worth(foe, self.wounds_at(unit, foe, unit.gap(foe) - closer, Firing())) * seen
                for foe in (self.foes(unit) if unit.range else ())
                if (seen := max(float(foe.seen[unit.spot]), unit.fires_blind))
                and self.may_fire_at(unit, foe)
                and not self.is_screened(unit, foe)
            ),
            default=0.0,
        )
