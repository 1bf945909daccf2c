"""Tests on dice. The same record is rolled by the rules, and gives its chance to the odds and the bots."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.polynomial.polynomial import polyadd, polymul, polypow

from vtt.engine.special.records import BY_REFEREE, FACE_KEYS, Applied, Effect, in_span
from vtt.engine.special.sums import changed
from vtt.geometry.points import Floats

_NO_LIMIT = 1000
# The face of a die that passed without being rolled.
NO_DIE = 0
RULE_CAUSE = "rule:"
# The keys of an effect that change how a die is thrown.
_THROWS = ("automatic", "best_of_two", "reroll")
_MOST_ODDS = 20_000
_ODDS: dict[Hashable, tuple[Any, object]] = {}

T = TypeVar("T")


class Die(NamedTuple):
    """How a game reads a die: as passing on its target or more, or with `roll_under` on its target or less.

    The target is held between `lowest` and `highest`, so that some faces always pass or always fail.
    """

    sides: int
    roll_under: bool = False
    lowest: int = -_NO_LIMIT
    highest: int = _NO_LIMIT


def cause_of(rule: str) -> str:
    """The cause under which a special rule's modifier is listed."""
    return f"{RULE_CAUSE}{rule}"


def once_under(effects: Sequence[Applied], key: Hashable, work: Callable[[], T], held: object) -> T:
    """The result of `work`, which turns only on the effects and the `key`. That has ids of `held`."""
    whole = key, *[(each.rule, id(each.effect), each[2:]) for each in effects]
    return (_ODDS.get(whole) or _keep(whole, work(), (effects, held)))[0]  # type: ignore[no-any-return]


def _keep(key: Hashable, result: object, held: object) -> tuple[Any, object]:
    """Keeps a result, along with the objects whose ids are in its key, so that no others take them."""
    if len(_ODDS) > _MOST_ODDS:
        _ODDS.clear()
    kept = _ODDS[key] = result, held
    return kept


class _UnderRules:
    """A roll that the `effects` of special rules bear on."""

    effects: tuple[Applied, ...]

    def has(self, key: str) -> bool:
        """Whether one of its effects has that key, such as `automatic`."""
        for applied in self.effects:  # noqa: SIM110 (a generator would take longer than the search)
            if applied.effect.get(key):
                return True
        return False


@dataclass(frozen=True)
class DieTest(_UnderRules):
    """The same test on each of `dice` dice. The `modifiers`, named by their causes, are added to the die.

    T14: `effects` are those of special rules on it. See `under`.
    """

    die: Die
    score: int
    modifiers: Mapping[str, int] = field(default_factory=dict)
    dice: int = 1
    weapon: str | None = None
    effects: tuple[Applied, ...] = ()

    def under(self, effects: Iterable[Applied]) -> "DieTest":
        """The test under special rules. Their modifiers favour the roller, whichever way the die runs."""
        if not (effects := tuple(effects)):
            return self
        score, modifiers = self.score, dict(self.modifiers)
        for rule, effect, *_ in effects:
            score = effect.get("score", score)
            if by := effect.get("modifier"):
                modifiers[cause_of(rule)] = modifiers.get(cause_of(rule), 0) + (
                    -by if self.die.roll_under else by
                )
        return DieTest(self.die, score, modifiers, self.dice, self.weapon, self.effects + effects)

    def modified(self, modifiers: Mapping[str, int]) -> "DieTest":
        """The test with more modifiers. One of the same cause is replaced."""
        return DieTest(
            self.die, self.score, {**self.modifiers, **modifiers}, self.dice, self.weapon, self.effects
        )

    def without_penalties(self) -> "DieTest":
        """The test with only the modifiers that help, and any that the players gave by hand."""
        by_hand, low = cause_of(BY_REFEREE), self.die.roll_under
        return replace(
            self, modifiers={c: by for c, by in self.modifiers.items() if (by < 0) == low or c == by_hand}
        )

    @property
    def needs(self) -> int:
        """The worst face that passes."""
        return max(min(self.score - sum(self.modifiers.values()), self.die.highest), self.die.lowest)

    def passes(self, face: int) -> bool:
        return self.reaches(face) or (
            bool(self.effects) and any(self.forgives(a, face) for a in self.effects)
        )

    def reaches(self, face: int) -> bool:
        """Whether the face is good enough by itself."""
        return face == NO_DIE or (face <= self.needs if self.die.roll_under else face >= self.needs)

    def forgives(self, applied: Applied, face: int) -> bool:
        """Whether the effect makes a failure with that face count as passed."""
        return bool(applied.effect.get("passes")) and self._picks(applied.effect, face)

    def is_rerolled(self, face: int) -> bool:
        """Whether a die is rolled again.

        That comes before modifiers, so it must pass or fail without them too.
        """
        modes = {applied.effect.get("reroll") for applied in self.effects}
        if "ones" in modes and face == (self.die.sides if self.die.roll_under else 1):
            return True
        passed = self.reaches(face)
        return ("passed" if passed else "failed") in modes and DieTest(self.die, self.score).passes(
            face
        ) == passed

    def on_face(self, face: int) -> list[Applied]:
        """The effects that a die sets off by showing that face."""
        return [applied for applied in self.effects if self._picks(applied.effect, face)]

    def _picks(self, effect: Effect, face: int) -> bool:
        if effect.keys().isdisjoint(FACE_KEYS):
            return False
        judge = self.reaches if "passes" in effect else self.passes
        if "result" in effect and (effect["result"] == "passed") != judge(face):
            return False
        # Held to the die's faces, so that a 6 stands for 6 or more.
        shown = {
            "natural": face,
            "modified": min(max(face + sum(self.modifiers.values()), 1), self.die.sides),
        }
        return all(face != NO_DIE and in_span(shown[key], effect[key]) for key in shown if key in effect)

    def extra(self, face: int, key: str) -> int:
        """What a die that passes with that face adds under a key such as `extra_hits`."""
        return sum(applied.effect.get(key, 0) for applied in self.on_face(face)) if self.passes(face) else 0

    def _once(self, work: Callable[["DieTest"], T]) -> T:
        """The result of `work`, which is about one die, and is kept for all tests whose dice fare alike."""
        key = work, self.die, self.score, sum(self.modifiers.values()), *[id(a.effect) for a in self.effects]
        return (_ODDS.get(key) or _keep(key, work(self), self.effects))[0]  # type: ignore[no-any-return]

    @property
    def faces(self) -> Mapping[int, float]:
        """The chance of each face that one die is left showing."""
        return self._plain_odds[0]

    @property
    def _plain_odds(self) -> tuple[Mapping[int, float], float]:
        """`faces` and `chance`, on which effects act only by the way that the die is thrown."""
        ways = {
            (key, applied.effect[key]) for applied in self.effects for key in _THROWS if key in applied.effect
        }
        return _odds_of(self.die, self.score, sum(self.modifiers.values()), frozenset(ways))

    def _faces(self) -> Mapping[int, float]:
        if self.has("automatic"):
            return {NO_DIE: 1.0}
        sides = self.die.sides
        chances = dict.fromkeys(range(1, sides + 1), 1 / sides)
        if self.has("best_of_two"):
            ranks = {face: sides + 1 - face if self.die.roll_under else face for face in chances}
            chances = {face: (2 * rank - 1) / sides**2 for face, rank in ranks.items()}
        again = [face for face in chances if self.is_rerolled(face)] if self.has("reroll") else []
        fresh = sum(chances[face] for face in again) / sides
        return {face: fresh + share * (face not in again) for face, share in chances.items()}

    @property
    def chance(self) -> float:
        """The chance that one die passes."""
        if self.effects:
            return self._once(DieTest._chance)
        sides = self.die.sides
        faces = self.needs if self.die.roll_under else sides + 1 - self.needs
        return min(max(faces, 0), sides) / sides

    def _chance(self) -> float:
        if self.has("passes"):
            return sum(share for face, share in self.faces.items() if self.passes(face))
        return self._plain_odds[1]

    @property
    def successes(self) -> list[float]:
        """The chance of each number of passes that one die comes to, with its extra hits and attacks."""
        if not (self.has("extra_hits") or self.has("extra_attacks")):
            return [1 - self.chance, self.chance]
        return list(self._once(DieTest._successes))

    def _successes(self) -> list[float]:
        counts = {face: self.passes(face) + self.extra(face, "extra_hits") for face in self.faces}
        further = np.bincount(list(counts.values()), list(self.faces.values()))
        if not self.has("extra_attacks"):
            return [float(share) for share in further]

        def own(face: int) -> Floats:
            return np.append(np.zeros(counts[face]), 1)

        spread: Any = np.zeros(1)
        for face, share in self.faces.items():
            spread = polyadd(
                spread, share * polymul(own(face), polypow(further, self.extra(face, "extra_attacks"), None))
            )
        return [float(share) for share in spread]

    @property
    def expected_passes(self) -> float:
        if not self.effects:
            return self.dice * self.chance
        hits, attacks = self._once(DieTest._hits_and_attacks)
        # The mean of `successes`, without their spread: an extra attack is a die that makes no more.
        return self.dice * hits * (1 + attacks)

    def _hits_and_attacks(self) -> tuple[float, float]:
        if not (self.has("extra_hits") or self.has("extra_attacks")):
            return self.chance, 0
        passing = [(face, share) for face, share in self.faces.items() if self.passes(face)]
        hits = sum(share * (1 + self.extra(face, "extra_hits")) for face, share in passing)
        attacks = sum(
            share * self.extra(face, "extra_attacks") for face, share in passing if self.has("extra_attacks")
        )
        return hits, attacks


@lru_cache(maxsize=_MOST_ODDS)
def _odds_of(
    die: Die, score: int, modifier: int, ways: frozenset[tuple[str, Any]]
) -> tuple[Mapping[int, float], float]:
    """The chance of each face, and of a pass, for a die that is thrown in those ways."""
    test = DieTest(die, score, {"": modifier}, effects=tuple(Applied("", {key: way}) for key, way in ways))
    faces = test._faces()
    return faces, sum(share for face, share in faces.items() if test.passes(face))


@dataclass(frozen=True)
class DiceSum(_UnderRules):
    """The sum of `dice` dice and `plus`, under the `effects` of special rules. It is never below `floor`.

    A die of three `sides` is a D6 halved. With `roll_under`, a low sum is the good one.
    """

    dice: int
    sides: int = 6
    plus: int = 0
    effects: tuple[Applied, ...] = ()
    roll_under: bool = False
    floor: int = 0

    @property
    def reroll(self) -> str | None:
        """The one re-roll that it gets: of all its dice or the worst if it fails, or else of ones."""
        modes = {applied.effect.get("reroll") for applied in self.effects}
        return next((mode for mode in ("any", "failed", "one", "ones") if mode in modes), None)

    def held(self, kept: Sequence[int], fails: Callable[[Sequence[int]], bool]) -> int:
        """How many of the dice of a failure, which come best first, are not rolled again.

        With a choice of `any`, that is the number which is the least likely to fail again.
        """
        if self.reroll != "any":
            return len(kept) - 1 if self.reroll == "one" else 0

        def risk(count: int) -> float:
            hands = _hands(len(kept) - count, self.sides, 0).items()
            return round(sum(share for hand, share in hands if fails([*kept[:count], *hand])), 9)

        return min(range(len(kept)), key=risk)

    @property
    def worst(self) -> int:
        return self.sides if self.roll_under else 1

    @property
    def best_values(self) -> list[int]:
        return [self.sides + 1 - self.worst] * self.dice

    def best_of(self, values: Iterable[int]) -> list[int]:
        """The values that count, best first: with one die too many, the worst is dropped."""
        return sorted(values, reverse=not self.roll_under)[: self.dice]

    def result(self, values: Iterable[int]) -> int:
        """What dice of those values come to."""
        total = self.plus + sum(values)
        if not self.effects:
            return total
        sign = -1 if self.roll_under else 1
        effects = (
            {"add": sign * effect.get("modifier", 0), **{k: v for k, v in effect.items() if k != "set"}}
            for _, effect, *_ in self.effects
        )
        return max(int(changed(total, effects)), self.floor)

    def is_low(self, values: Iterable[int]) -> bool:
        """Whether the dice are worse than their average, which is how a sum with no score to reach fails."""
        above = 2 * sum(values) - self.dice * (self.sides + 1)
        return above > 0 if self.roll_under else above < 0

    def chances(self, passes: Callable[[int], bool] | None = None) -> Mapping[int, float]:
        """The chance of each result. `passes` says which need no re-roll, if it is a test."""
        found = defaultdict[int, float](float)
        if self.has("automatic") or not self.dice:
            return {self.result(self.best_values): 1.0}
        if not (self.reroll or self.has("best_of_two")):
            for total, share in total_chances(self.dice, self.sides).items():
                found[self.result([total])] += share
            return found
        rerolled = self.worst if self.reroll == "ones" else 0
        hands = _hands(self.dice + self.has("best_of_two"), self.sides, rerolled)
        again = defaultdict[tuple[int, ...], float](float)

        def fails(values: Sequence[int]) -> bool:
            return self.is_low(values) if passes is None else not passes(self.result(values))

        for hand, share in hands.items():
            kept = self.best_of(hand)
            if self.reroll not in (None, "ones") and fails(kept):
                again[tuple(kept[: self.held(kept, fails)])] += share
            else:
                found[self.result(kept)] += share
        for held, share in again.items():
            for total, part in total_chances(self.dice - len(held), self.sides).items():
                found[self.result([*held, total])] += share * part
        return found

    @property
    def mean(self) -> float:
        if not self.effects:
            return self.plus + self.dice * (self.sides + 1) / 2
        return sum(total * share for total, share in self.chances().items())


@dataclass(frozen=True)
class TotalTest:
    """One test on the sum of `dice` dice and a `modifier`. T14: `effects` change what the dice come to."""

    die: Die
    dice: int
    score: int
    modifier: int = 0
    effects: tuple[Applied, ...] = ()

    @property
    def sum(self) -> DiceSum:
        floor = -_NO_LIMIT if self.die.roll_under else 0
        return DiceSum(self.dice, self.die.sides, 0, self.effects, self.die.roll_under, floor)

    def missed_by(self, total: int) -> int:
        """By how much that total fails; 0 if it passes."""
        above = total + self.modifier - self.score
        return max(above if self.die.roll_under else -above, 0)

    def passes(self, total: int) -> bool:
        return not self.missed_by(total)

    @property
    def automatic_total(self) -> int:
        """What an automatic roll counts as: the best that the dice can show, or else just enough."""
        best = self.sum.result(self.sum.best_values)
        return best if self.passes(best) else self.score - self.modifier

    @property
    def totals(self) -> Mapping[int, float]:
        """The chance of each total."""
        if not self.effects:
            return total_chances(self.dice, self.die.sides)
        if self.sum.has("automatic"):
            return {self.automatic_total: 1.0}
        found = defaultdict[int, float](float)
        for total, share in self.sum.chances(self.passes if self.score else None).items():
            found[self.counted(total)] += share
        return found

    def counted(self, total: int) -> int:
        """What a total counts as: just enough, if it fails and a rule has it pass."""
        forgiven = any(self._forgives(each.effect, total) for each in self.effects) and not self.passes(total)
        return self.score - self.modifier if forgiven else total

    def _forgives(self, effect: Effect, total: int) -> bool:
        if not (effect.get("passes") and "natural" in effect):
            return bool(effect.get("passes"))
        shown = total_chances(self.dice, self.die.sides)
        return any(in_span(dice, effect["natural"]) and self.sum.result([dice]) == total for dice in shown)

    @property
    def mean(self) -> float:
        return sum(total * share for total, share in self.totals.items())

    @property
    def chance(self) -> float:
        return sum(share for total, share in self.totals.items() if self.passes(total))


@cache
def _hands(dice: int, sides: int, rerolled: int) -> Mapping[tuple[int, ...], float]:
    """The chance of each sorted set of values, when the value `rerolled`, if any, is rolled again."""
    one = {value: ((value != rerolled) + bool(rerolled) / sides) / sides for value in range(1, sides + 1)}
    hands = {tuple[int, ...](): 1.0}
    for _ in range(dice):
        after = defaultdict[tuple[int, ...], float](float)
        for (hand, share), (value, part) in product(hands.items(), one.items()):
            after[tuple(sorted((*hand, value)))] += share * part
        hands = after
    return hands


@cache
def total_chances(dice: int, sides: int) -> Mapping[int, float]:
    """The chance of each sum of so many dice."""
    chances = {0: 1.0}
    for _ in range(dice):
        after = defaultdict[int, float](float)
        for total, share in chances.items():
            for face in range(1, sides + 1):
                after[total + face] += share / sides
        chances = dict(after)
    return chances
