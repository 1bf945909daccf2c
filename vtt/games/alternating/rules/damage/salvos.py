"""A27: like attacks that are rolled together, and the score that they need to hit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from numpy.polynomial.polynomial import polypow

from vtt.engine.amounts import Amount
from vtt.engine.rolls import DiceSum, DieTest
from vtt.engine.special.lookup import number_under
from vtt.engine.special.records import Applied, about
from vtt.games.alternating.rules.d6 import ATTACK_DIE
from vtt.games.alternating.rules.forces import Mode
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY


@dataclass(frozen=True, kw_only=True)
class Salvo:
    """Like attacks that are rolled together.

    `count` figures or weapons each make `attacks`. `own` is their Strength, and `modifiers` are to hit.
    """

    unit: str
    target: str
    mode: Mode
    count: int = 1
    attacks: Amount
    own: Amount
    skill: int
    modifiers: Mapping[str, int] = field(default_factory=dict)
    doubled: bool = False
    cover: bool = False
    # T14: those on the attack, of either party. With `counted`, `attacks` has been changed by them already.
    effects: tuple[Applied, ...] = ()
    counted: bool = False

    @cached_property
    def hit_test(self) -> DieTest:
        test = DieTest(ATTACK_DIE, self.skill, self.modifiers)
        if not self.effects:
            return test
        test = test.under(about(self.effects, "roll", "hit"))
        return test.without_penalties() if about(self.effects, "ignore", "penalties") else test

    @property
    def purpose(self) -> str:
        """What the dice for its number of attacks are rolled as."""
        return "attacks" if self.mode.type == "melee" else "shots"

    @cached_property
    def attacks_each(self) -> DiceSum:
        """The attacks of one of its figures or weapons."""
        return self.attacks.under(() if self.counted else on_amount(self.effects, self.purpose))

    def dice(self, attacks: int) -> int:
        """A26: the dice to hit, given what its attacks came to."""
        return 2 * attacks if self.doubled else attacks

    def dice_chances(self) -> dict[int, float]:
        """The chance of each number of dice to hit."""
        each = self.attacks_each.chances()
        spread = polypow([each.get(number, 0) for number in range(max(each) + 1)], self.count, None)
        return {self.dice(number): float(share) for number, share in enumerate(spread) if share}

    @property
    def mean_dice(self) -> float:
        return self.count * (self.attacks_each if self.effects else self.attacks).mean * self.dice(1)

    def strength(self, position: Battle, own: int, weapon: int) -> int:
        """The Strength of a hit, given what the figure's and the weapon's came to."""
        own = number_under(
            VOCABULARY, "user_strength", self.effects, own + position.modifier(self.unit, "strength")
        )
        return number_under(VOCABULARY, "strength", self.effects, max(own * self.mode.times + weapon, 1))

    def strengths(self, position: Battle) -> dict[int, float]:
        """The chance of each Strength."""
        spread: dict[int, float] = {}
        for own, first in self.own.chances().items():
            for weapon, second in self.mode.strength.chances().items():
                strength = self.strength(position, own, weapon)
                spread[strength] = spread.get(strength, 0) + first * second
        return spread


def on_amount(effects: Sequence[Applied], name: str) -> tuple[Applied, ...]:
    """T14: the effects on a number that is both a characteristic and a roll, such as damage."""
    return about(effects, "characteristic", name) + about(effects, "roll", name) if effects else ()


def merged(salvos: Iterable[Salvo]) -> tuple[Salvo, ...]:
    """The salvos, with those that differ only in `count` made one.

    T14: where a deed is done once in a roll to hit, as when a gun overheats, each weapon keeps its own roll.
    """
    kept: list[Salvo] = []
    for salvo in salvos:
        alike = next((n for n, other in enumerate(kept) if replace(other, count=salvo.count) == salvo), None)
        if alike is None or any("dice" in applied.effect for applied in salvo.hit_test.effects):
            kept.append(salvo)
        else:
            kept[alike] = replace(salvo, count=salvo.count + kept[alike].count)
    return tuple(kept)
