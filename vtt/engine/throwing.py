"""Throwing the dice of a test or of a sum, with whatever special rules add (T14).

The order is always the same: the dice themselves, a second for the best of two, re-rolls, any one die that
the players pick to roll again, extra attacks.
Every die is drawn from the purpose of the roll, and reported under it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from vtt.engine.amounts import D6, Amount
from vtt.engine.real_dice import ShownDie, Target
from vtt.engine.rolls import NO_DIE, DiceSum, DieTest, cause_of
from vtt.engine.special.limits import use_on_dice, use_on_roll
from vtt.engine.special.records import UNKNOWN_RULE, naming
from vtt.engine.steps import Play


@dataclass
class Thrown:
    """The `dice` thrown for one roll, in order.

    Those whose index is `discarded` were re-rolled or dropped.
    """

    dice: list[int] = field(default_factory=list)
    discarded: list[int] = field(default_factory=list)
    # The indexes of the dice that took the place of others, and so are not rolled again.
    rerolls: list[int] = field(default_factory=list)

    @property
    def kept(self) -> list[int]:
        """The faces that count."""
        discarded = set(self.discarded)
        return [face for index, face in enumerate(self.dice) if index not in discarded]

    def add(self, faces: Sequence[int]) -> list[int]:
        """Adds dice, and returns their indexes."""
        self.dice += faces
        return list(range(len(self.dice) - len(faces), len(self.dice)))

    def replace(self, indexes: Sequence[int], roll: Callable[[int], list[int]]) -> list[int]:
        """Re-rolls those dice, and returns the indexes of the new ones."""
        self.discarded += indexes
        fresh = self.add(roll(len(indexes))) if indexes else []
        self.rerolls += fresh
        return fresh

    def values(self) -> dict[str, Any]:
        """Its part of a roll event."""
        return {"dice": list(self.dice), **({"discarded": sorted(self.discarded)} if self.discarded else {})}


@dataclass(frozen=True)
class Roller:
    """Rolls more dice for one purpose. Each has that `target`, if there is one."""

    play: Play[Any]
    purpose: str
    sides: int
    by: str
    secret: str | None = None
    target: Target | None = None

    def __call__(self, count: int) -> list[int]:
        targets = [self.target] * count if self.target else ()
        return self.play.roll(self.purpose, count, self.sides, self.secret, by=self.by, targets=targets)

    def offer_again(self, thrown: Thrown, kept: list[int]) -> list[int]:
        """Lets the players roll one of the `kept` dice again, if they pause. Returns those that count."""
        if not self.play.dice.pauses:
            return kept
        shown = [ShownDie(thrown.dice[index], index not in thrown.rerolls) for index in kept]
        picked = self.play.reroll_one(self.purpose, shown, self.sides, self.secret, self.by, self.target)
        if picked is None:
            return kept
        place, face = picked
        return [*kept[:place], *kept[place + 1 :], *thrown.replace([kept[place]], lambda _count: [face])]


def throw_test(test: DieTest, first: Sequence[int], roll: Roller, into: Thrown | None = None) -> Thrown:
    """Finishes a test whose `first` dice are rolled. They may be added to those of an earlier throw."""
    thrown = Thrown() if into is None else into
    kept = _settled(test, thrown, first, roll)
    # Of dice that come one at a time, only a failure is worth stopping for.
    if into is None or not all(test.passes(thrown.dice[index]) for index in kept):
        kept = roll.offer_again(thrown, kept)
    faces = [thrown.dice[index] for index in kept]
    if test.effects and (more := sum(test.extra(face, "extra_attacks") for face in faces)):
        _settled(test, thrown, roll(more), roll)
    use_on_roll(roll.play, test.effects)
    use_on_dice(roll.play, test.effects, faces, test.forgives)
    return thrown


def _settled(test: DieTest, thrown: Thrown, first: Sequence[int], roll: Roller) -> list[int]:
    """Adds the dice to `thrown` with their seconds and re-rolls, and returns the indexes that count."""
    kept = thrown.add(first)
    if test.effects and kept:
        if test.has("best_of_two"):
            pairs = zip(kept, thrown.add(roll(len(kept))), strict=True)
            ranked = [
                sorted(pair, key=thrown.dice.__getitem__, reverse=not test.die.roll_under) for pair in pairs
            ]
            kept = [best for best, _ in ranked]
            thrown.discarded += [worst for _, worst in ranked]
        again = [index for index in kept if test.is_rerolled(thrown.dice[index])]
        faces = [thrown.dice[index] for index in again]
        use_on_dice(
            roll.play, test.effects, faces, lambda a, face: replace(test, effects=(a,)).is_rerolled(face)
        )
        kept = [index for index in kept if index not in again] + thrown.replace(again, roll)
    return kept


def automatic_faces(test: DieTest, dice: int) -> list[int]:
    """The faces of a test that passes with no die rolled, with its extra attacks."""
    return [NO_DIE] * dice * (1 + test.extra(NO_DIE, "extra_attacks"))


def passes_of(test: DieTest, faces: Sequence[int]) -> int:
    """The passes that the faces come to, extra hits included."""
    extra = sum(test.extra(face, "extra_hits") for face in faces) if test.effects else 0
    return sum(map(test.passes, faces)) + extra


def values_of_test(test: DieTest, thrown: Thrown) -> dict[str, Any]:
    """A test's part of a roll event. Under special rules, `needs` alone does not give its `chance`."""
    values = {**thrown.values(), "needs": test.needs, "passes": passes_of(test, thrown.kept)}
    if not test.effects:
        return values
    # A failure that counts as passed is still the dice's failure.
    unaided = replace(test, effects=tuple(each for each in test.effects if "passes" not in each.effect))
    return {**values, "chance": unaided.chance, **naming(test.effects)}


def throw_sum(
    roll_sum: DiceSum,
    thrown: Thrown,
    first: Sequence[int],
    roll: Roller,
    passes: Callable[[int], bool] | None = None,
    fails: Callable[[Sequence[int]], bool] | None = None,
) -> int:
    """Finishes a sum whose `first` dice are rolled, adds its dice to `thrown`, and returns its result.

    For a re-roll, `passes` judges its result, or else `fails` its dice. With neither, low dice fail.
    """

    def value(index: int) -> int:
        return math.ceil(thrown.dice[index] * roll_sum.sides / D6)

    kept, earlier = thrown.add(first), len(thrown.rerolls)
    if roll_sum.effects and kept:
        kept += thrown.add(roll(1)) if roll_sum.has("best_of_two") else []
        if roll_sum.reroll == "ones":
            ones = [index for index in kept if value(index) == roll_sum.worst]
            kept = [index for index in kept if index not in ones] + thrown.replace(ones, roll)
        kept.sort(key=value, reverse=not roll_sum.roll_under)
        kept, dropped = kept[: roll_sum.dice], kept[roll_sum.dice :]
        thrown.discarded += dropped
        values = list(map(value, kept))
        failing = (lambda dice: not passes(roll_sum.result(dice))) if passes else fails or roll_sum.is_low
        if roll_sum.reroll not in (None, "ones") and failing(values):
            held = roll_sum.held(values, failing)
            kept = kept[:held] + thrown.replace(kept[held:], roll)
        use_on_roll(roll.play, roll_sum.effects)
        mode, rerolls = roll_sum.reroll, thrown.rerolls[earlier:]
        use_on_dice(roll.play, roll_sum.effects, rerolls, lambda each, _: each.effect.get("reroll") == mode)
    return roll_sum.result(map(value, roll.offer_again(thrown, kept)))


def roll_sums(
    play: Play[Any],
    purpose: str,
    by: str,
    roll_sum: DiceSum,
    times: int = 1,
    secret: str | None = None,
    target: Target | None = None,
    **values: Any,
) -> list[int]:
    """Rolls a sum of D6s so many `times`, tells of it, and returns each result. A fixed one rolls nothing."""
    if not (roll_sum.dice and times) or roll_sum.has("automatic"):
        use_on_roll(play, roll_sum.effects if times else ())
        return [roll_sum.result(roll_sum.best_values)] * times
    roll, thrown = Roller(play, purpose, D6, by, secret, target), Thrown()
    faces = roll(roll_sum.dice * times)
    hands = [faces[at : at + roll_sum.dice] for at in range(0, len(faces), roll_sum.dice)]
    totals = [throw_sum(roll_sum, thrown, hand, roll) for hand in hands]
    values = {"amount": written(roll_sum), "total": sum(totals), **naming(roll_sum.effects), **values}
    play.tell("roll", secret, purpose=purpose, unit=by, **thrown.values(), **values)
    return totals


def written(roll_sum: DiceSum) -> str:
    """A sum's dice as a sheet writes them, such as D3+3."""
    return str(Amount(roll_sum.plus, roll_sum.dice, 3 if roll_sum.sides == 3 else 6))


def throw_tests(
    play: Play[Any],
    purpose: str,
    by: str,
    tests: Sequence[DieTest],
    targets: Sequence[Target],
    secret: str | None = None,
) -> list[Thrown | None]:
    """Rolls tests together, each with the target that a player is told of.

    One that is automatic gets None.
    """
    counts = [0 if test.has("automatic") else test.dice for test in tests]
    shown = [target for target, count in zip(targets, counts, strict=True) for _ in range(count)]
    sides = tests[0].die.sides
    faces = iter(play.roll(purpose, len(shown), sides, secret, by=by, targets=shown) if shown else ())
    firsts = [list(islice(faces, count)) for count in counts]
    return [
        throw_test(test, first, Roller(play, purpose, sides, by, secret, target)) if first else None
        for test, target, first in zip(tests, targets, firsts, strict=True)
    ]


def tell_if_automatic(
    play: Play[Any], purpose: str, by: str, test: DieTest, faces: Sequence[int], secret: str | None = None
) -> None:
    """Tells of a test that passed with no die rolled, and counts the uses that it took."""
    if faces and test.has("automatic"):
        use_on_roll(play, test.effects)
        rules = naming(applied for applied in masked(test).effects if applied.effect.get("automatic"))
        play.tell("automatic", secret, unit=by, roll=purpose, passes=passes_of(test, faces), **rules)


def masked(test: DieTest) -> DieTest:
    """B14: the test with the rules of hidden teams left unnamed."""
    causes = {cause_of(applied.rule) for applied in test.effects if applied.secret}
    if not causes:
        return test
    modifiers = {cause: by for cause, by in test.modifiers.items() if cause not in causes}
    modifiers[cause_of(UNKNOWN_RULE)] = sum(test.modifiers.get(cause, 0) for cause in causes)
    effects = tuple(
        applied._replace(rule=UNKNOWN_RULE) if applied.secret else applied for applied in test.effects
    )
    return replace(test, modifiers=modifiers, effects=effects)
