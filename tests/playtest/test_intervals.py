from collections import Counter

import numpy as np
import pytest

from vtt.playtest.intervals import mean_count, paired_gap, rate, signed_mean, smallest_difference

TRIALS = 2000


def test_known_intervals():
    assert rate(81, 263)[1:] == pytest.approx((0.2527, 0.3676), abs=1e-4)
    assert rate(0, 20)[1:] == pytest.approx((0, 1 - 0.025 ** (1 / 20)))
    assert rate(20, 20)[1:] == pytest.approx((0.025 ** (1 / 20), 1))


def test_a_mean_agrees_with_the_bootstrap_that_it_stands_for():
    values = [0, 0, 1, 1, 2, 3, 3, 5, 8, 13]
    weights = np.random.default_rng(0).dirichlet(np.ones(11), 100_000)
    low, high = np.quantile(weights @ [*values, 0], 0.025), np.quantile(weights @ [*values, 17], 0.975)
    assert mean_count(values, 4)[1:] == pytest.approx((low, high), abs=0.1)


def test_too_few_games_are_never_clear():
    few = (signed_mean([], 1), signed_mean([9, 9], 1), paired_gap(0, 0, 0), paired_gap(3, 0, 3))
    assert not any(each.clear for each in few)
    assert paired_gap(0, 9, 9).clear


def test_the_smallest_difference_is_found_four_times_in_five():
    gap = smallest_difference(100, paired=True)
    was, now = 0.5 - gap / 2, 0.5 + gap / 2
    chances = [now * (1 - was), was * (1 - now), 2 * was * now]
    draws = Counter(map(tuple, np.random.default_rng(4).multinomial(100, chances, TRIALS).tolist()))
    found = sum(n for (up, down, _same), n in draws.items() if paired_gap(up, down, 100).clear)
    assert 0.78 < found / TRIALS < 0.87
