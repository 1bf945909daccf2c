"""T14: which dice earn a charge its re-roll."""

from itertools import combinations_with_replacement
from random import Random

import pytest

from tests.games.alternating.kit import position, unit
from vtt.games.alternating.rules.melee import charge


@pytest.mark.parametrize("x", [12, 17, 23, 30])
def test_the_short_search_agrees_with_the_whole_one_whichever_rolls_find_a_way(x, monkeypatch):
    view, rng = position([unit("a", (10, 10))], [unit("b", (x, 10))]), Random(x)
    found = set()
    monkeypatch.setattr(charge, "_reaches", lambda _view, _unit, _targets, rolled: rolled in found)
    in_order = [range(least, 13) for least in range(2, 14)]
    for rolls in (*in_order, *(rng.sample(range(2, 13), rng.randint(1, 6)) for _ in range(15))):
        found = set(rolls)
        needs = charge.roll_to_charge(view, "a", ["b"])
        for dice in combinations_with_replacement(range(1, 7), 2):
            assert charge.falls_short(view, "a", ["b"], dice) == (sum(dice) < (needs or 7))
