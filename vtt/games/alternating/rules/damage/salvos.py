"""A27: like attacks that are rolled together, and the score that they need to hit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from vtt.engine.rolls import DieTest
from vtt.games.alternating.rules.amounts import Amount
from vtt.games.alternating.rules.d6 import ATTACK_DIE
from vtt.games.alternating.rules.forces import Mode
from vtt.games.alternating.rules.position import Battle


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

    @property
    def hit_test(self) -> DieTest:
        return DieTest(ATTACK_DIE, self.skill, self.modifiers)

    def dice(self, attacks: int) -> int:
        """A26: the dice to hit, given what its attacks came to."""
        return 2 * attacks if self.doubled else attacks

    def dice_chances(self) -> dict[int, float]:
        """The chance of each number of dice to hit."""
        attacks = Amount(self.attacks.plus * self.count, self.attacks.dice * self.count, self.attacks.sides)
        return {self.dice(number): share for number, share in attacks.chances().items()}

    @property
    def mean_dice(self) -> float:
        return self.count * self.attacks.mean * self.dice(1)

    def strength(self, position: Battle, own: int, weapon: int) -> int:
        """The Strength of a hit, given what the figure's and the weapon's came to."""
        return max((own + position.modifier(self.unit, "strength")) * self.mode.times + weapon, 1)

    def strengths(self, position: Battle) -> dict[int, float]:
        """The chance of each Strength."""
        spread: dict[int, float] = {}
        for own, first in self.own.chances().items():
            for weapon, second in self.mode.strength.chances().items():
                strength = self.strength(position, own, weapon)
                spread[strength] = spread.get(strength, 0) + first * second
        return spread


def merged(salvos: Iterable[Salvo]) -> tuple[Salvo, ...]:
    """The salvos, with those that differ only in `count` made one."""
    kept: list[Salvo] = []
    for salvo in salvos:
        alike = next((n for n, other in enumerate(kept) if replace(other, count=salvo.count) == salvo), None)
        if alike is None:
            kept.append(salvo)
        else:
            kept[alike] = replace(salvo, count=salvo.count + kept[alike].count)
    return tuple(kept)
