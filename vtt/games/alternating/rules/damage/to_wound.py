"""A27: the score needed to wound, from Strength and Toughness."""

from collections import Counter
from collections.abc import Sequence

from vtt.engine.rolls import DieTest
from vtt.engine.special.lookup import number_under
from vtt.engine.special.records import Applied, about, for_profile
from vtt.games.alternating.rules.d6 import ATTACK_DIE
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY


def toughness(position: Battle, unit: str, effects: Sequence[Applied] = ()) -> int:
    """The Toughness of most of the unit's figures, or the higher of two that are as common."""
    profiles = [position.figures[name].profile for name in position.survivors[unit]]
    counts = Counter(profile.toughness for profile in profiles)
    if about(effects, "characteristic", "toughness"):
        counts = Counter(
            number_under(VOCABULARY, "toughness", for_profile(effects, p.id), p.toughness) for p in profiles
        )
    commonest = max(counts, key=lambda value: (counts[value], value))
    return max(commonest + position.modifier(unit, "toughness"), 1)


def wound_test(position: Battle, salvo: Salvo, strength: int) -> DieTest:
    """The test to wound, for a hit of that Strength."""
    tough = toughness(position, salvo.target, salvo.effects)
    if strength >= tough:
        needs = 2 if strength >= 2 * tough else 3 if strength > tough else 4
    else:
        needs = 6 if 2 * strength <= tough else 5
    by_power = position.modifier(salvo.unit, "wound")
    return DieTest(ATTACK_DIE, needs, {"power": by_power} if by_power else {}).under(
        about(salvo.effects, "roll", "wound")
    )
