"""A27: like attacks rolled together, and the scores that they need."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from vtt.games.alternating.rules.amounts import Amount
from vtt.games.alternating.rules.d6 import chance
from vtt.games.alternating.rules.forces import NEVER, Mode
from vtt.games.alternating.rules.position import Battle


@dataclass(frozen=True, kw_only=True)
class Salvo:
    """`count` figures or weapons each make `attacks`. `own` is their Strength, and `modifiers` are to hit."""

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
    def needs(self) -> int:
        return self.skill - sum(self.modifiers.values())

    def strength(self, position: Battle, own: int, weapon: int) -> int:
        """Given what the figure's Strength and the weapon's came to."""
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
    kept: list[Salvo] = []
    for salvo in salvos:
        alike = next((n for n, other in enumerate(kept) if replace(other, count=salvo.count) == salvo), None)
        if alike is None:
            kept.append(salvo)
        else:
            kept[alike] = replace(salvo, count=salvo.count + kept[alike].count)
    return tuple(kept)


def toughness(position: Battle, unit: str) -> int:
    """That of most of its figures, or the higher of two that are as common."""
    counts = Counter(position.figures[name].profile.toughness for name in position.survivors[unit])
    return max(
        max(counts, key=lambda value: (counts[value], value)) + position.modifier(unit, "toughness"), 1
    )


def wound_needs(position: Battle, salvo: Salvo, strength: int) -> int:
    tough = toughness(position, salvo.target)
    if strength >= tough:
        needs = 2 if strength >= 2 * tough else 3 if strength > tough else 4
    else:
        needs = 6 if 2 * strength <= tough else 5
    return needs - position.modifier(salvo.unit, "wound")


class Save(NamedTuple):
    """The save that a figure rolls. `save` is its score on the sheet, and the rest modify the die."""

    save: int
    invulnerable: bool = False
    ap: int = 0
    cover: int = 0
    by_power: int = 0

    @property
    def needs(self) -> int:
        return self.save - self.ap - self.cover - self.by_power


def save_of(position: Battle, figure: str, ap: int, cover: bool) -> Save:
    """The better of the armour save and the invulnerable one, which nothing modifies."""
    profile, power = (
        position.figures[figure].profile,
        position.modifier(position.figures[figure].unit, "save"),
    )
    armour = Save(profile.save, ap=ap, cover=position.rules.cover_save * cover, by_power=power)
    if profile.invulnerable < min(armour.needs, NEVER):
        return Save(profile.invulnerable, invulnerable=True)
    return armour


def save_needs(position: Battle, figure: str, ap: int, cover: bool) -> int:
    return save_of(position, figure, ap, cover).needs


def expected_wounds(position: Battle, salvo: Salvo) -> float:
    """About how many wounds the target loses: enough to choose between weapons."""
    figure = position.survivors[salvo.target][-1]
    profile, mode = position.figures[figure].profile, salvo.mode
    wounding = sum(
        share * chance(wound_needs(position, salvo, s)) for s, share in salvo.strengths(position).items()
    )
    damage = sum(share * min(value, profile.wounds) for value, share in mode.damage.chances().items())
    unsaved = (1 - chance(save_needs(position, figure, mode.ap, salvo.cover))) * (
        1 - chance(profile.ignore_wounds)
    )
    return (
        salvo.count
        * salvo.attacks.mean
        * (1 + salvo.doubled)
        * chance(salvo.needs)
        * wounding
        * unsaved
        * damage
    )
