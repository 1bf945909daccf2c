"""A27: the saves against a wound, and the damage that gets through."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vtt.engine.amounts import ONE, Amount
from vtt.engine.rolls import DiceSum, DieTest
from vtt.engine.special.conditions import token_count
from vtt.engine.special.lookup import defence_effects, number_under
from vtt.engine.special.records import BY_REFEREE, Applied, Situation, about, for_profile
from vtt.games.alternating.rules.d6 import ATTACK_DIE
from vtt.games.alternating.rules.damage.salvos import on_amount
from vtt.games.alternating.rules.forces import NEVER
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY

# T14: the token of a unit whose brittle save has failed.
SAVE_LOST = "save lost"
_ON_THE_SCORE = ("modifier", "score")
_NO_GUARD = DieTest(ATTACK_DIE, NEVER)


class Wounds(NamedTuple):
    """Like wounds still to be saved.

    Mortal ones allow no save, and carry over since each is a wound of its own. T14: `effects` are those on
    their attack.
    """

    number: int
    ap: int = 0
    damage: Amount = ONE
    cover: bool = False
    mortal: bool = False
    effects: tuple[Applied, ...] = ()

    @property
    def damage_each(self) -> DiceSum:
        return self.damage.under(on_amount(self.effects, "damage"), floor=1)


def mortal_wounds(position: Battle, unit: str, number: int, source: str = "") -> Wounds:
    """So many mortal wounds on the unit, from the unit `source` if they have one."""
    other = "" if source == unit else source
    return Wounds(
        number,
        mortal=True,
        effects=defence_effects(position, Situation(unit, other, attacker=other, attack="mortal")),
    )


class Save(NamedTuple):
    """The save that a figure rolls. `save` is its score on the sheet, and the rest modify the die."""

    save: int
    invulnerable: bool = False
    ap: int = 0
    cover: int = 0
    by_power: int = 0
    effects: tuple[Applied, ...] = ()

    @property
    def test(self) -> DieTest:
        modifiers = {"ap": self.ap, "cover": self.cover, "power": self.by_power}
        return DieTest(ATTACK_DIE, self.save, modifiers).under(self.effects)

    @property
    def is_brittle(self) -> bool:
        """T14: whether it is lost for good at its first failure."""
        return bool(about(self.effects, "characteristic", "brittle_save"))


def save_of(position: Battle, figure: str, wounds: Wounds) -> Save:
    """The better of the armour save and the invulnerable one, which is modified only by hand."""
    profile, unit = position.figures[figure].profile, position.figures[figure].unit
    cover = position.rules_of(unit).cover_save * wounds.cover
    armour = Save(profile.save, ap=wounds.ap, cover=cover, by_power=position.modifier(unit, "save"))
    if not wounds.effects:
        better = profile.invulnerable < min(armour.test.needs, NEVER)
        return Save(profile.invulnerable, invulnerable=True) if better else armour
    effects = for_profile(wounds.effects, profile.id)
    rolled, saves = about(effects, "roll", "save"), [Save(NEVER)]
    if not about(effects, "ignore", "armour"):
        score = number_under(VOCABULARY, "save", effects, profile.save)
        saves = [armour._replace(save=score, effects=rolled + about(effects, "characteristic", "save"))]
    score = number_under(VOCABULARY, "invulnerable", effects, profile.invulnerable)
    if score < NEVER and not about(effects, "ignore", "invulnerable"):
        own = tuple(filter(None, map(_on_invulnerable, rolled)))
        saves.append(
            Save(score, invulnerable=True, effects=own + about(effects, "characteristic", "invulnerable"))
        )
    brittle = about(effects, "characteristic", "brittle_save")
    if brittle and not (about(effects, "ignore", "invulnerable") or token_count(position, unit, SAVE_LOST)):
        score = number_under(VOCABULARY, "brittle_save", brittle, NEVER)
        saves.append(Save(score, invulnerable=True, effects=brittle))
    return max(saves, key=lambda save: save.test.chance)


def _on_invulnerable(applied: Applied) -> Applied | None:
    """What an effect on saves does to an invulnerable one: its re-roll, but no change of score."""
    if applied.rule == BY_REFEREE or applied.effect.keys().isdisjoint(_ON_THE_SCORE):
        return applied
    rest = {key: value for key, value in applied.effect.items() if key not in _ON_THE_SCORE}
    return applied._replace(effect=rest) if "reroll" in rest else None


def ignore_test(position: Battle, figure: str, wounds: Wounds) -> DieTest:
    """The figure's test to ignore each wound that it would lose."""
    profile = position.figures[figure].profile
    if not wounds.effects:
        return DieTest(ATTACK_DIE, profile.ignore_wounds)
    effects = for_profile(wounds.effects, profile.id)
    score = number_under(VOCABULARY, "ignore_wounds", effects, profile.ignore_wounds)
    own = about(effects, "roll", "ignore") + about(effects, "characteristic", "ignore_wounds")
    if about(effects, "ignore", "ignore-wounds") or (
        score >= NEVER and not any("score" in a.effect for a in own)
    ):
        return DieTest(ATTACK_DIE, NEVER)
    return DieTest(ATTACK_DIE, score).under(own)


def guard_test(wounds: Wounds, takes: str) -> DieTest:
    """T14: the test for a guard to take a `wound`, an `attack` or an `unsaved` attack in a figure's place.

    It cannot pass if the figure's guard takes something else, or if it has none.
    """
    guard = next((applied for applied in wounds.effects if applied.guard), None)
    if guard is None or guard.effect.get("takes", "wound") != takes or (takes == "attack" and wounds.mortal):
        return _NO_GUARD
    return DieTest(ATTACK_DIE, guard.effect["intercept"]).under([guard])


def damage_chances(position: Battle, wounds: Wounds, figure: str) -> Sequence[float]:
    """The chance of each number of wounds that one such wound takes off the figure, if it has that many."""
    saved = 0 if wounds.mortal else save_of(position, figure, wounds).test.chance
    ignored = ignore_test(position, figure, wounds).chance
    if not wounds.effects:
        return _damage_chances(wounds.damage, saved, ignored)
    ignored += (1 - ignored) * guard_test(wounds, "wound").chance
    saved += (1 - saved) * (guard_test(wounds, "attack").chance + guard_test(wounds, "unsaved").chance)
    return _damage_chances(tuple(wounds.damage_each.chances().items()), saved, ignored)


@lru_cache(maxsize=4096)
def _damage_chances(
    damage: Amount | tuple[tuple[int, float], ...], saved: float, ignored: float
) -> Sequence[float]:
    totals = damage.chances() if isinstance(damage, Amount) else dict(damage)
    chances = [saved] + [0.0] * max(totals)
    for total, share in totals.items():
        for lost in range(total + 1):
            ways = math.comb(total, lost) * (1 - ignored) ** lost * ignored ** (total - lost)
            chances[lost] += (1 - saved) * share * ways
    return chances
