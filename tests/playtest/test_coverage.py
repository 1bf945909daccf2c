"""The lab's intervals hold the true value 19 times in 20, in made-up batches whose truth is known."""

import math
from collections import Counter
from functools import cache

import numpy as np
import pytest

from tests.builders import column, unit
from tests.playtest.duels import duel, study_of
from vtt.playtest.findings import Findings
from vtt.playtest.intervals import paired_gap, rate, rate_gap
from vtt.playtest.jobs import Outcome
from vtt.playtest.scorer import GameTally

TRIALS = 200
ENOUGH = 0.95

# How to draw the figures lost in a game, and their true mean.
COUNTS = {
    "one, rarely": (lambda rng, games: rng.binomial(1, 0.005, games), 0.005),
    "a squad, rarely": (lambda rng, games: 6 * rng.binomial(1, 0.005, games), 0.03),
    "a squad, at times": (lambda rng, games: 6 * rng.binomial(1, 0.1, games), 0.6),
    "a squad, nearly always": (lambda rng, games: 6 * rng.binomial(1, 0.9, games), 5.4),
    "skewed": (lambda rng, games: rng.geometric(0.4, games) - 1, 1.5),
    "steady": (lambda rng, games: rng.binomial(12, 0.4, games), 4.8),
}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    sides = [
        {"id": side, "units": [unit(f"{side}{n}", *column(x + 3 * n, 2, 6)) for n in range(3)]}
        for side, x in (("blue", 3), ("red", 30))
    ]
    path = duel(tmp_path_factory.mktemp("lab"), sides=sides, table={"width": 40, "height": 30}, turns=6)
    return study_of(path, against=["morale=3"])


@cache
def game(lost=0, margin=0, turns=6, winner=None):
    tally = GameTally(losses=Counter({("blue", "fire"): lost}))
    return None, Outcome(winner=winner, score={"blue": margin, "red": 0}, turns=turns, tally=tally)


def findings(study, baseline, variant):
    return Findings(study, list(zip(baseline, variant, strict=True)), [])


def share_holding(estimates, truth):
    return np.mean([estimate.low <= truth <= estimate.high for estimate in estimates])


@pytest.mark.parametrize(
    ("kind", "games"),
    [
        ("one, rarely", 200),
        ("a squad, rarely", 200),
        ("a squad, at times", 20),
        ("a squad, nearly always", 8),
        ("skewed", 5),
        ("skewed", 30),
    ],
)
def test_losses_and_their_difference_are_covered(study, kind, games):
    (draw, truth), rng, measures = COUNTS[kind], np.random.default_rng(1), []
    for _trial in range(TRIALS if games < 100 else TRIALS // 2):
        variant = [game(lost) for lost in draw(rng, games).tolist()]
        measures.append(findings(study, [game()] * games, variant).losses[0])
    assert share_holding([measure.values[1] for measure in measures], truth) >= ENOUGH
    assert share_holding([measure.gap for measure in measures], truth) >= ENOUGH


def test_length_and_margin_are_covered_when_few_games_end_early(study):
    rng, found = np.random.default_rng(2), []
    for _trial in range(TRIALS):
        variant = [game(margin=-1, turns=2) if early else game() for early in rng.random(20) < 0.05]
        found.append(findings(study, [game()] * 20, variant))
    assert share_holding([each.length.values[1] for each in found], 5.8) >= ENOUGH
    assert share_holding([each.length.gap for each in found], -0.2) >= ENOUGH
    assert share_holding([each.margin.values[1] for each in found], -0.05) >= ENOUGH
    assert share_holding([each.margin.gap for each in found], -0.05) >= ENOUGH


def test_an_ordinary_count_keeps_a_useful_interval(study):
    draw, rng = COUNTS["steady"][0], np.random.default_rng(3)
    was, now = draw(rng, 200), draw(rng, 200) + 1
    measure = findings(study, map(game, was.tolist()), map(game, now.tolist())).losses[0]
    for estimate, values in ((measure.values[0], was), (measure.gap, now - was)):
        assert estimate.high - estimate.low < 1.4 * 2 * 1.96 * values.std() / math.sqrt(200)
    assert measure.gap.clear


@pytest.mark.parametrize(("pairs", "clear"), [(5, False), (12, True)])
def test_five_equal_differences_are_not_clear(study, pairs, clear):
    found = findings(study, [game(winner="red")] * pairs, [game(9, 9, 2, "blue")] * pairs)
    measures = (found.results[0], found.losses[0], found.margin, found.length)
    assert [measure.gap.clear for measure in measures] == [clear] * 4


def share_of_draws_holding(draws, interval, truth):
    counts = Counter(map(tuple, draws.tolist()))
    return share_holding([each for draw, n in counts.items() for each in [interval(*draw)] * n], truth)


@pytest.mark.parametrize(("games", "chance"), [(5, 0.035), (20, 0.5), (50, 0.1), (200, 0.0008), (200, 0.95)])
def test_a_share_is_covered(games, chance):
    draws = np.random.default_rng(4).binomial(games, chance, (20_000, 1))
    assert share_of_draws_holding(draws, lambda wins: rate(wins, games), chance) >= 0.95


@pytest.mark.parametrize(
    ("pairs", "gain", "loss"),
    [(5, 0.5, 0.5), (20, 0.25, 0.25), (30, 0.4, 0.05), (100, 0.03, 0.01), (200, 0.15, 0.25)],
)
def test_a_paired_difference_of_shares_is_covered(pairs, gain, loss):
    draws = np.random.default_rng(5).multinomial(pairs, [gain, loss, 1 - gain - loss], 20_000)[:, :2]
    assert share_of_draws_holding(draws, lambda up, down: paired_gap(up, down, pairs), gain - loss) >= 0.95


@pytest.mark.parametrize(("games", "chances"), [((6, 4), (0.5, 0.5)), ((30, 20), (0.9, 0.2))])
def test_the_worth_of_going_first_is_covered(games, chances):
    draws = np.random.default_rng(6).binomial(games, chances, (20_000, 2))

    def interval(first, second):
        return rate_gap(rate(first, games[0]), rate(second, games[1]))

    assert share_of_draws_holding(draws, interval, chances[0] - chances[1]) >= 0.95
