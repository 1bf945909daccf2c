"""The odds of attacks, charges and tests, worked out exactly. No die is used."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vtt.games.alternating.rules.amounts import D6
from vtt.games.alternating.rules.damage.allocation import wounded_first
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import damage_chances
from vtt.games.alternating.rules.damage.to_wound import wounding_chances
from vtt.games.alternating.rules.melee.charge import ChargeMove
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.points import Floats


class ExpectedLosses(NamedTuple):
    """The `wounds` and the figures that a unit can expect to lose, and the chance that it is `destroyed`."""

    wounds: float
    losses: float
    destroyed: float


def expected_losses(position: Battle, salvos: Sequence[Salvo], target: str) -> ExpectedLosses:
    """What the salvos can expect to do to the target, if the wounded and then the last listed take them."""
    lost = figures_lost(position, target)
    spread = wounds_after(position, salvos, target, np.eye(len(lost))[0])
    return ExpectedLosses(float(spread @ np.arange(len(spread))), float(spread @ lost), float(spread[-1]))


def figures_lost(position: Battle, unit: str) -> NDArray[np.intp]:
    """How many figures the unit has lost, at each number of wounds that it can lose."""
    deaths = list(accumulate(position.wounds_left(name) for name in wounded_first(position, unit)))
    return np.searchsorted(deaths, np.arange(deaths[-1] + 1), side="right")


def wounds_after(position: Battle, salvos: Sequence[Salvo], target: str, spread: Floats) -> Floats:
    """The chance of each number of wounds lost after the salvos.

    The last axis of `spread` holds the same before them.
    """
    order = wounded_first(position, target)
    deaths = list(accumulate(position.wounds_left(name) for name in order))
    for salvo in (salvo for salvo in salvos if salvo.target == target):
        harm = _harm(position, salvo, order, deaths)
        counts, after = salvo.dice_chances(), np.zeros_like(spread)
        for share, wounding in wounding_chances(position, salvo):
            state = spread
            for number in range(max(counts) + 1):
                after += share * counts.get(number, 0) * state
                state = state * (1 - wounding) + wounding * (state @ harm)
        spread = after
    return spread


def _harm(position: Battle, salvo: Salvo, order: Sequence[str], deaths: Sequence[int]) -> Floats:
    """(wounds lost before, after): what one wound does. Excess damage is lost."""
    harm = np.zeros((deaths[-1] + 1, deaths[-1] + 1))
    harm[-1, -1] = 1
    for before in range(deaths[-1]):
        index = bisect_left(deaths, before + 1)
        for lost, share in enumerate(damage_chances(position, salvo, order[index])):
            harm[before, min(before + lost, deaths[index])] += share
    return harm


def roll_to_charge(position: Battle, unit: str, targets: Sequence[str]) -> int | None:
    """The least roll with which the engine finds a legal charge; None if it finds none."""
    rules = position.rules
    turning = max(base.radius - base.inner_radius for base, _ in position.standing[unit].values())
    gap = min(position.gap(unit, target) for target in targets) - rules.engagement - rules.tolerance - turning
    rolls = range(max(math.ceil(gap), rules.charge_dice), rules.charge_dice * D6 + 1)

    def reaches(rolled: int) -> bool:
        return bool(ChargeMove(unit, tuple(targets), rolled).proposal(position))

    # In the open, the straight line is the way.
    index = 0 if rolls and reaches(rolls[0]) else bisect_left(rolls, True, min(1, len(rolls)), key=reaches)
    return rolls[index] if index < len(rolls) else None
