"""A15, A28, A30, A31: the tests that are taken on the sum of some D6s."""

import math
from collections.abc import Sequence
from dataclasses import replace

from vtt.engine.rolls import TotalTest
from vtt.engine.special.lookup import effects_on, number_of, number_under
from vtt.engine.special.records import Applied, Situation
from vtt.games.alternating.rules.d6 import HIGH, LOW
from vtt.games.alternating.rules.forces import Power
from vtt.games.alternating.rules.position import Battle

PSYCHIC_DICE = 2


def _under_rules(position: Battle, purpose: str, situation: Situation, test: TotalTest) -> TotalTest:
    effects = effects_on(position, "roll", purpose, situation) if situation.team else ()
    return replace(test, effects=effects) if effects else test


def _each_once(found: Sequence[Applied]) -> tuple[Applied, ...]:
    """The first of each effect of a rule, whoever bears it."""
    effects = [(each.rule, each.effect) for each in found]
    return tuple(each for n, each in enumerate(found) if effects.index(effects[n]) == n)


def charge_test(position: Battle, distance: float, unit: str = "", targets: Sequence[str] = ()) -> TotalTest:
    """A28: the roll for a charge that has so far to go.

    With no `unit`, it is that of one with no special rule.
    """
    rules = position.rules_of(unit) if unit else position.rules
    test = TotalTest(HIGH, rules.charge_dice, math.ceil(min(distance, 1000)))
    situations = [Situation(unit, target) for target in targets] or [Situation(unit)]
    found = [
        applied for each in situations for applied in _under_rules(position, "charge", each, test).effects
    ]
    return replace(test, effects=_each_once(found))


def distance_roll(position: Battle, purpose: str, unit: str) -> TotalTest:
    """A15, A25: the roll for the length of a `sprint` or of a `flee-distance`. It has no score to reach."""
    rules = position.rules_of(unit)
    if purpose == "sprint" and (fixed := effects_on(position, "characteristic", "sprint", Situation(unit))):
        length = round(number_under(position.vocabulary, "sprint", fixed, 0.0))
        sure = {"roll": "sprint", "automatic": True, "least": length, "most": length}
        return TotalTest(HIGH, 1, 0, effects=(Applied(fixed[-1].rule, sure),))
    dice = rules.sprint_dice if purpose == "sprint" else rules.flee_distance_dice
    return _under_rules(position, purpose, Situation(unit), TotalTest(HIGH, dice, 0))


def initiative_roll(position: Battle, side: str) -> TotalTest:
    """A2: a side's roll for the initiative. T14: each rule of its units counts once."""
    units = position.units_of(side) if position.has_special_rules else ()
    found = [
        applied for unit in units for applied in effects_on(position, "roll", "initiative", Situation(unit))
    ]
    return TotalTest(HIGH, 1, 0, effects=_each_once(found))


def flee_test(position: Battle, unit: str) -> TotalTest:
    """A15: the roll to get away, which must not exceed the unit's Leadership."""
    test = TotalTest(LOW, position.rules_of(unit).flee_dice, position.leadership(unit))
    return _under_rules(position, "flee", Situation(unit), test)


def morale_test(position: Battle, unit: str, losses: int, left: Sequence[str] = ()) -> TotalTest:
    """A31: the roll after so many `losses`. One figure flees for each point by which it fails."""
    test = TotalTest(LOW, position.rules_of(unit).morale_dice, position.leadership(unit, left), losses)
    return _under_rules(position, "morale", Situation(unit), test)


def casting_test(position: Battle, unit: str, power: Power) -> TotalTest:
    """A30: the unit's roll to manifest the power."""
    return _under_rules(position, "psychic", Situation(unit), TotalTest(HIGH, PSYCHIC_DICE, power.charge))


def denial_test(position: Battle, unit: str, rolled: int, psyker: str = "") -> TotalTest:
    """A30: the unit's roll to deny a power that the figure `psyker` cast with that total."""
    caster = position.figures[psyker].unit if psyker else ""
    dice = number_of(position, "denial_dice", Situation(unit), PSYCHIC_DICE)
    return _under_rules(position, "deny", Situation(unit, caster), TotalTest(HIGH, dice, rolled + 1))
