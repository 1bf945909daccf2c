"""95% intervals, and what a number of games can show."""

import math
from collections.abc import Callable, Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

# How often the truth may lie beyond each end.
_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)
# A difference counts as one that can be shown if it is found 4 times in 5.
_POWER = NormalDist().inv_cdf(0.8)
_FEWEST = 5


class Estimate(NamedTuple):
    """A measured value, and the ends of its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return self.low > 0 or self.high < 0


def rate(count: int, games: int) -> Estimate:
    """A share of the games, with Clopper and Pearson's exact interval."""
    if not games:
        return Estimate(0, 0, 1)
    return Estimate(count / games, 1 - _highest_rate(games - count, games), _highest_rate(count, games))


def _highest_rate(count: int, games: int) -> float:
    """The highest true rate at which so few could be seen."""
    if count == games:
        return 1
    counts = np.arange(count + 1)
    log_ways = np.concatenate([[0], np.cumsum(np.log((games - counts[:-1]) / counts[1:]))])

    def plausible(true: float) -> bool:
        chances = np.exp(log_ways + counts * math.log(true) + (games - counts) * math.log(1 - true))
        return bool(chances.sum() >= _TAIL)

    return _limit(plausible, count / games, 1)


def _limit(plausible: Callable[[float], bool], inside: float, outside: float) -> float:
    """The last plausible value on the way from `inside` to `outside`, found by halving."""
    for _step in range(30):
        middle = (inside + outside) / 2
        if plausible(middle):
            inside = middle
        else:
            outside = middle
    return inside


def rate_gap(one: Estimate, other: Estimate) -> Estimate:
    """The gap between the rates of unrelated games, with Newcombe's interval."""
    gap = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    return Estimate(gap, gap - below, gap + math.hypot(one.high - one.value, other.value - other.low))


def paired_gap(gained: int, lost: int, pairs: int) -> Estimate:
    """The gap between two rates on the same seeds: Tango's score interval, corrected for continuity."""
    if not pairs:
        return Estimate(0, -1, 1)
    gap = (gained - lost) / pairs

    def plausible(true: float) -> bool:
        slope = (2 * pairs - gained + lost) * true - gained - lost
        losing = (math.sqrt(max(slope**2 + 8 * pairs * lost * true * (1 - true), 0)) - slope) / (4 * pairs)
        distance = max(abs(gap - true) - 1 / pairs, 0)
        return pairs * distance**2 <= _Z**2 * (2 * losing + true * (1 - true))

    return Estimate(gap, _limit(plausible, gap, -1), _limit(plausible, gap, 1))


def mean_count(values: Sequence[float], jump: float, most: float = math.inf) -> Estimate:
    """The mean of a count from 0 to `most`, which one rare event can raise by `jump`."""
    return _mean(values, 0, min(max(values, default=0) + jump, most))


def signed_mean(values: Sequence[float], jump: float) -> Estimate:
    """The mean of margins or differences, which one rare event can move by `jump` either way."""
    farthest = max(map(abs, values), default=0) + jump
    return _mean(values, -farthest, farthest)


def _mean(values: Sequence[float], lowest: float, highest: float) -> Estimate:
    """A mean whose interval allows for one more game, as low as `lowest` or as high as `highest`.

    A batch often misses a rare result altogether, so its own spread says too little.
    """
    middle = fmean(values) if values else 0
    if len(values) < _FEWEST:
        return Estimate(middle, -math.inf, math.inf)
    low, high = _quantile([*values, lowest], -_Z), _quantile([*values, highest], _Z)
    return Estimate(middle, max(low, lowest), min(high, highest))


def _quantile(values: Sequence[float], z: float) -> float:
    """A quantile, given as a normal score, of the mean of `values` under uniformly random weights.

    That is the Bayesian bootstrap. Its first three moments are exact, so nothing need be drawn:
    Wilson and Hilferty's cube turns them into the quantile.
    """
    size, middle = len(values), fmean(values)
    offsets = np.asarray(values) - middle
    spread = math.sqrt(np.mean(offsets**2) / (size + 1))
    if not spread:
        return middle
    skew = 2 * float(np.mean(offsets**3)) / ((size + 1) * (size + 2) * spread**3)
    bend = skew * (z / 6 - skew / 36)
    return middle + spread * (z / 3 - skew / 18) * (3 + 3 * bend + bend**2)


def smallest_difference(games: int, *, paired: bool) -> float:
    """The smallest difference in a win rate that so many games can show.

    It is between two sets of rules if `paired`, or else from an even game. At worst, pairs are unrelated.
    """
    variance, continuity = (0.5, 1) if paired else (0.25, 0.5)
    return min((_Z + _POWER) * math.sqrt(variance / games) + continuity / games, 1)
