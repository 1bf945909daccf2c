"""The odds of attacks, charges and tests, worked out exactly. No die is used."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vtt.engine.special.records import Token, about
from vtt.engine.special.tokens import with_tokens
from vtt.games.alternating.rules.damage.allocation import wounded_first
from vtt.games.alternating.rules.damage.expected import Spread, added, die_yields, mixed
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import SAVE_LOST, Wounds, damage_chances, guard_test, save_of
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
    yields = [(salvo, die_yields(position, salvo)) for salvo in salvos if salvo.target == target]
    wounds = (kind for _salvo, own in yields for each in own for kind in each.kinds)
    brittle = any(about(wound.effects, "characteristic", "brittle_save") for wound in wounds)
    harm = _harm_until_broken if brittle else _harm
    if brittle:
        spread = np.concatenate([spread, np.zeros_like(spread)], axis=-1)
    for salvo, own in yields:
        counts, after = salvo.dice_chances(), np.zeros_like(spread)
        for chance, kinds, one in own:
            harms = [harm(position, kind, order, deaths) for kind in kinds]
            after += chance * _after_dice(spread, counts, one, harms)
        spread = after
    return np.add(*np.split(spread, 2, axis=-1)) if brittle else spread


def _after_dice(before: Floats, dice: Mapping[int, float], one: Spread, harms: Sequence[Floats]) -> Floats:
    """The spread of wounds lost after a number of `dice`, each of which yields `one`.

    Kinds are taken in turn.
    """
    if len(harms) == 1:
        after, state, wounding = np.zeros_like(before), before, one[1,]
        for number in range(max(dice) + 1):
            after += dice.get(number, 0) * state
            state = state * (1 - wounding) + wounding * (state @ harms[0])
        return after
    sums = list(accumulate([one] * max(dice), added, initial={(0,) * len(harms): 1.0}))
    states = {
        counts: share * before
        for counts, share in mixed((share, sums[n]) for n, share in dice.items()).items()
    }
    for harm in harms:
        power, later = cache(partial(np.linalg.matrix_power, harm)), dict[tuple[int, ...], Floats]()
        for (count, *rest), state in states.items():
            later[*rest,] = later.get((*rest,), 0) + state @ power(count)
        states = later
    return states[()]


def _harm(position: Battle, wound: Wounds, order: Sequence[str], deaths: Sequence[int]) -> Floats:
    """(wounds lost before, after): what one wound does. Excess damage is lost."""
    harm = np.zeros((deaths[-1] + 1, deaths[-1] + 1))
    harm[-1, -1] = 1
    for before in range(deaths[-1]):
        index = bisect_left(deaths, before + 1)
        for lost, share in enumerate(damage_chances(position, wound, order[index])):
            harm[before, min(before + lost, deaths[index])] += share
    return harm


def _harm_until_broken(
    position: Battle, wound: Wounds, order: Sequence[str], deaths: Sequence[int]
) -> Floats:
    """T14: `_harm` with twice the states: first while a brittle save holds, and then once it has failed."""
    intact = _harm(position, wound, order, deaths)
    holds, guarded = intact.copy(), guard_test(wound, "attack").chance
    for before in range(deaths[-1]):
        save = save_of(position, order[bisect_left(deaths, before + 1)], wound)
        if save.is_brittle and not wound.mortal:
            holds[before] = 0
            holds[before, before] = guarded + (1 - guarded) * save.test.chance
    broken = with_tokens(position, position.figures[order[0]].unit, [Token(SAVE_LOST)])
    return np.block([[holds, intact - holds], [np.zeros_like(intact), _harm(broken, wound, order, deaths)]])
