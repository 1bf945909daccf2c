"""A27: like attacks rolled together, and the scores that they need."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from vtt.engine.rolls import DieTest
from vtt.games.alternating.rules.amounts import Amount
from vtt.games.alternating.rules.d6 import ATTACK_DIE
from vtt.games.alternating.rules.forces import NEVER, Mode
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


def toughness(position: Battle, unit: str) -> int:
    """The Toughness of most of the unit's figures, or the higher of two that are as common."""
    counts = Counter(position.figures[name].profile.toughness for name in position.survivors[unit])
    commonest = max(counts, key=lambda value: (counts[value], value))
    return max(commonest + position.modifier(unit, "toughness"), 1)


def wound_test(position: Battle, salvo: Salvo, strength: int) -> DieTest:
    """The test to wound, for a hit of that Strength."""
    tough = toughness(position, salvo.target)
    if strength >= tough:
        needs = 2 if strength >= 2 * tough else 3 if strength > tough else 4
    else:
        needs = 6 if 2 * strength <= tough else 5
    by_power = position.modifier(salvo.unit, "wound")
    return DieTest(ATTACK_DIE, needs, {"power": by_power} if by_power else {})


def wounding_chances(position: Battle, salvo: Salvo) -> list[tuple[float, float]]:
    """For each Strength that the salvo may have: its chance, and the chance that one die hits and wounds."""
    hits = salvo.hit_test.chance
    return [
        (share, hits * wound_test(position, salvo, strength).chance)
        for strength, share in salvo.strengths(position).items()
    ]


class Save(NamedTuple):
    """The save that a figure rolls. `save` is its score on the sheet, and the rest modify the die."""

    save: int
    invulnerable: bool = False
    ap: int = 0
    cover: int = 0
    by_power: int = 0

    @property
    def test(self) -> DieTest:
        return DieTest(ATTACK_DIE, self.save, {"ap": self.ap, "cover": self.cover, "power": self.by_power})


def save_of(position: Battle, figure: str, ap: int, cover: bool) -> Save:
    """The better of the armour save and the invulnerable one, which nothing modifies."""
    profile = position.figures[figure].profile
    power = position.modifier(position.figures[figure].unit, "save")
    armour = Save(profile.save, ap=ap, cover=position.rules.cover_save * cover, by_power=power)
    if profile.invulnerable < min(armour.test.needs, NEVER):
        return Save(profile.invulnerable, invulnerable=True)
    return armour


def ignore_test(position: Battle, figure: str) -> DieTest:
    """The figure's test to ignore each wound that it would lose."""
    return DieTest(ATTACK_DIE, position.figures[figure].profile.ignore_wounds)


def damage_chances(position: Battle, salvo: Salvo, figure: str) -> Sequence[float]:
    """The chance of each number of wounds that one wounding hit takes off the figure, if it has that many."""
    saved = save_of(position, figure, salvo.mode.ap, salvo.cover).test.chance
    return _damage_chances(salvo.mode.damage, saved, ignore_test(position, figure).chance)


@lru_cache(maxsize=4096)
def _damage_chances(damage: Amount, saved: float, ignored: float) -> Sequence[float]:
    totals = damage.chances()
    chances = [saved] + [0.0] * max(totals)
    for total, share in totals.items():
        for lost in range(total + 1):
            ways = math.comb(total, lost) * (1 - ignored) ** lost * ignored ** (total - lost)
            chances[lost] += (1 - saved) * share * ways
    return chances


def expected_wounds(position: Battle, salvo: Salvo) -> float:
    """The wounds that the target would lose on average, if all its figures were like the last listed."""
    figure = position.survivors[salvo.target][-1]
    wounds = position.figures[figure].profile.wounds
    wounding = sum(share * chance for share, chance in wounding_chances(position, salvo))
    damage = sum(
        share * min(lost, wounds) for lost, share in enumerate(damage_chances(position, salvo, figure))
    )
    return salvo.mean_dice * wounding * damage
