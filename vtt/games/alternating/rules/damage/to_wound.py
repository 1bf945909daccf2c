"""A27: the score needed to wound, from Strength and Toughness."""

from collections import Counter

from vtt.engine.rolls import DieTest
from vtt.games.alternating.rules.d6 import ATTACK_DIE
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.position import Battle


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
