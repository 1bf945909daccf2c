import math
from collections import Counter

import numpy as np
import pytest

from vtt.playtest.intervals import mean, paired_gap, rate, rate_gap, smallest_difference

TRIALS = 2000


def coverage(draws, interval, truth):
    counts = Counter(map(tuple, draws.tolist()))
    return (
        sum(n for draw, n in counts.items() if interval(*draw).low <= truth <= interval(*draw).high) / TRIALS
    )


def test_known_intervals():
    assert rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert rate(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)
    assert rate_gap(rate(56, 70), rate(48, 80))[1:] == pytest.approx((0.0524, 0.3339), abs=1e-4)
    assert paired_gap(0, 0, 50) == pytest.approx((0, -0.0713, 0.0713), abs=1e-4)
    assert mean([1, 2, 3, 4, 5]).high == pytest.approx(3 + 2.776 * math.sqrt(0.5), abs=0.01)


def test_too_few_games_are_never_clear():
    assert not any(each.clear for each in (mean([]), mean([9, 9]), paired_gap(0, 0, 0), paired_gap(3, 0, 3)))
    assert paired_gap(0, 9, 9).clear


@pytest.mark.parametrize(("games", "chance"), [(20, 0.5), (50, 0.1), (200, 0.95)])
def test_a_rate_is_covered(games, chance):
    draws = np.random.default_rng(1).binomial(games, chance, (TRIALS, 1))
    assert 0.93 < coverage(draws, lambda wins: rate(wins, games), chance) < 0.98


@pytest.mark.parametrize(
    ("pairs", "gain", "loss"), [(20, 0.25, 0.25), (30, 0.4, 0.05), (100, 0.03, 0.01), (200, 0.15, 0.25)]
)
def test_a_paired_difference_is_covered(pairs, gain, loss):
    draws = np.random.default_rng(2).multinomial(pairs, [gain, loss, 1 - gain - loss], TRIALS)
    assert 0.93 < coverage(draws[:, :2], lambda up, down: paired_gap(up, down, pairs), gain - loss) < 0.99


def test_a_mean_is_covered():
    intervals = map(mean, np.random.default_rng(3).normal(2, 5, (TRIALS, 6)).tolist())
    assert 0.935 < sum(each.low <= 2 <= each.high for each in intervals) / TRIALS < 0.965


def test_the_smallest_difference_is_found_four_times_in_five():
    gap = smallest_difference(100, paired=True)
    was, now = 0.5 - gap / 2, 0.5 + gap / 2
    chances = [now * (1 - was), was * (1 - now), 2 * was * now]
    draws = Counter(map(tuple, np.random.default_rng(4).multinomial(100, chances, TRIALS).tolist()))
    found = sum(n for (up, down, _same), n in draws.items() if paired_gap(up, down, 100).clear)
    assert 0.77 < found / TRIALS < 0.85
