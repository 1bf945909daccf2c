"""A15, A28, A30, A31: the tests that are taken on the sum of some D6s."""

import math
from collections.abc import Sequence

from vtt.engine.rolls import TotalTest
from vtt.games.alternating.rules.d6 import HIGH, LOW
from vtt.games.alternating.rules.forces import Power
from vtt.games.alternating.rules.position import Battle

PSYCHIC_DICE = 2


def charge_test(position: Battle, distance: float) -> TotalTest:
    """A28: the roll for a charge that has so far to go."""
    return TotalTest(HIGH, position.rules.charge_dice, math.ceil(min(distance, 1000)))


def flee_test(position: Battle, unit: str) -> TotalTest:
    """A15: the roll to get away, which must not exceed the unit's Leadership."""
    return TotalTest(LOW, position.rules.flee_dice, position.leadership(unit))


def morale_test(position: Battle, unit: str, losses: int, left: Sequence[str] = ()) -> TotalTest:
    """A31: the roll after so many `losses`. One figure flees for each point by which it fails."""
    return TotalTest(LOW, position.rules.morale_dice, position.leadership(unit, left), losses)


def casting_test(power: Power) -> TotalTest:
    """A30: the roll to manifest the power."""
    return TotalTest(HIGH, PSYCHIC_DICE, power.charge)


def denial_test(rolled: int) -> TotalTest:
    """A30: the roll to deny a power that was cast with that total."""
    return TotalTest(HIGH, PSYCHIC_DICE, rolled + 1)
