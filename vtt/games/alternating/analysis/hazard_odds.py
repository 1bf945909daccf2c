"""T14: the wounds that a unit loses to a hazard on its way, worked out exactly. No die is used."""

from bisect import bisect_left
from itertools import accumulate

import numpy as np

from vtt.analysis.routes.hazards import Hazard
from vtt.engine.amounts import Amount
from vtt.engine.special.records import Deed
from vtt.games.alternating.analysis.odds import wounds_after
from vtt.games.alternating.rules.damage.allocation import wounded_first
from vtt.games.alternating.rules.damage.saves import damage_chances, mortal_wounds
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.special.deeds import attack_salvo
from vtt.geometry.points import Floats


def wounds_after_hazard(position: Battle, hazard: Hazard, spread: Floats) -> Floats:
    """The chance of each number of wounds lost after the hazard. The last axis of `spread` is before it."""
    after = spread * (1 - sum(chance for chance, _ in hazard.cases))
    for chance, deeds in hazard.cases:
        own = spread
        for deed in deeds:
            own = _after_deed(position, deed, own)
        after = after + chance * own
    return after


def _after_deed(position: Battle, deed: Deed, spread: Floats) -> Floats:
    if deed.key == "attack":
        return wounds_after(position, [attack_salvo(position, deed)], deed.team, spread)
    one, counts = _one_of(position, deed), Amount.of(deed.value).chances()
    return np.asarray(sum(share * spread @ np.linalg.matrix_power(one, n) for n, share in counts.items()))


def _one_of(position: Battle, deed: Deed) -> Floats:
    """(wounds lost before, after): what one slaying does, or one mortal wound."""
    order = wounded_first(position, deed.team)
    deaths = list(accumulate(map(position.wounds_left, order)))
    wound, harm = mortal_wounds(position, deed.team, 1, deed.source), np.zeros((deaths[-1] + 1,) * 2)
    harm[-1, -1] = 1
    for before in range(deaths[-1]):
        index = bisect_left(deaths, before + 1)
        if deed.key == "slay":
            harm[before, deaths[index]] = 1
            continue
        for lost, share in enumerate(damage_chances(position, wound, order[index])):
            harm[before, min(before + lost, deaths[index])] += share
    return harm
