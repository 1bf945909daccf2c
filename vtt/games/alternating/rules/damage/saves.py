"""A27: the saves against a wound, and the damage that gets through."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vtt.engine.rolls import DieTest
from vtt.games.alternating.rules.amounts import Amount
from vtt.games.alternating.rules.d6 import ATTACK_DIE
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.forces import NEVER
from vtt.games.alternating.rules.position import Battle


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
