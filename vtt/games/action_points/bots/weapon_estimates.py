"""The hits that a weapon can expect, at each range and against each cover."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vtt.engine.terrain import COVERS
from vtt.games.action_points.rules.forces import Weapon
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.shooting.effects import EffectRoll, effect_roll
from vtt.games.action_points.rules.shooting.volley import Salvo, accuracy_test, short_range

# A hit's chance to kill counts this many times more than its chance to shake.
_KILL = 4


class WeaponEstimate(NamedTuple):
    """A weapon's `stats`, and the `hits` that it can expect, by band of range and then by cover.

    Each band but the last ends at one of the `limits`. T14: a hit that is deadlier counts for more than one.
    """

    stats: Weapon
    limits: tuple[float, ...]
    hits: tuple[tuple[float, ...], ...]
    arc: float | None

    @property
    def range(self) -> float:
        return self.stats.range


# The weapons of each figure of a team.
Arms = tuple[tuple[WeaponEstimate, ...], ...]


@lru_cache(maxsize=256)
def weapon_estimates(
    rules: Rules, weapons: tuple[Weapon, ...], figures: int = 1
) -> tuple[WeaponEstimate, ...]:
    """The weapons with their hits by the house rules, in the hands of so many figures."""

    def hits(weapon: Weapon, long: bool) -> tuple[float, ...]:
        return tuple(accuracy_test(rules, weapon, long, cover, figures).expected_passes for cover in COVERS)

    return tuple(
        WeaponEstimate(w, (short_range(rules, w),), (hits(w, False), hits(w, True)), w.arc) for w in weapons
    )


def best_hits(weapons: Sequence[WeaponEstimate]) -> float:
    """The hits of a figure's best weapon on a near target in the open."""
    return max((weapon.hits[0][0] for weapon in weapons), default=0)


def deadliness(rules: Rules, roll: EffectRoll) -> float:
    """T14: how many ordinary hits one with that roll for effect is worth."""
    if not (roll.shakes.effects or roll.saves):
        return 1
    own, usual = (_KILL * each.kill_chance + each.shakes.chance for each in (roll, effect_roll(rules)))
    return own / usual if usual else 1


def telling_hits(rules: Rules, salvos: Sequence[Salvo]) -> float:
    """The hits to expect from those of the salvos that can hurt, as ordinary hits."""
    return sum(s.test.expected_passes * deadliness(rules, s.effect) for s in salvos if s.victims)
