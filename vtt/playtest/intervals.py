"""95% intervals, and what a number of games can show."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
# A difference counts as one that can be shown if it is found 4 times in 5.
_POWER = NormalDist().inv_cdf(0.8)
_FEWEST = 5


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        """Whether it rules out 0."""
        return self.low > 0 or self.high < 0


def rate(count: int, games: int) -> Estimate:
    """Wilson's interval."""
    if not games:
        return Estimate(0, 0, 1)
    middle = (count + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return Estimate(count / games, middle - reach if count else 0, middle + reach if count < games else 1)


def rate_gap(one: Estimate, other: Estimate) -> Estimate:
    """Between the rates of unrelated games: Newcombe's interval."""
    gap = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    return Estimate(gap, gap - below, gap + math.hypot(one.high - one.value, other.value - other.low))


def paired_gap(gained: int, lost: int, pairs: int) -> Estimate:
    """Between two rates on the same seeds: Tango's score interval, which holds even if few pairs differ."""
    if not pairs:
        return Estimate(0, -1, 1)
    gap = (gained - lost) / pairs

    def plausible(true: float) -> bool:
        slope = (2 * pairs - gained + lost) * true - gained - lost
        losing = (math.sqrt(max(slope**2 + 8 * pairs * lost * true * (1 - true), 0)) - slope) / (4 * pairs)
        return pairs * (gap - true) ** 2 <= _Z**2 * (2 * losing + true * (1 - true))

    def limit(outside: float) -> float:
        inside = gap
        for _step in range(40):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if plausible(middle) else (inside, middle)
        return inside

    return Estimate(gap, limit(-1), limit(1))


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval. A handful of values may agree by chance, and then it has no ends."""
    middle = fmean(values) if values else 0
    if len(values) < _FEWEST:
        return Estimate(middle, -math.inf, math.inf)
    reach = _student(len(values) - 1) * stdev(values) / math.sqrt(len(values))
    return Estimate(middle, middle - reach, middle + reach)


def _student(freedom: int) -> float:
    """Fisher's series."""
    terms = (_Z, (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96)
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return sum(term / freedom**power for power, term in enumerate((*terms, third)))


def smallest_difference(games: int, *, paired: bool) -> float:
    """In a win rate: between two sets of rules, or else from an even game. At worst, pairs are unrelated."""
    return min((_Z + _POWER) * math.sqrt((0.5 if paired else 0.25) / games), 1)
