"""T8 under base sight: where a move is tested, and what is counted there."""

import math
import random
from itertools import pairwise

import pytest

from tests.engine.fire import test_exposure
from vtt.engine.fire.sampling import counts_at
from vtt.engine.fire.sampling import tested_shares as shares_of


@pytest.mark.parametrize("seed", range(4))
def test_the_ends_and_bends_are_tested_and_no_figure_goes_far_untested(seed):
    table, guns, tracks = test_exposure.random_move(random.Random(seed), "base")
    shares = shares_of(table.rules, list(tracks.values()), 0, 1)
    for track in tracks.values():
        assert all(abs(shares - share).min() < 1e-9 for share in track.shares)
        strides = (math.dist(track.at(a).at, track.at(b).at) for a, b in pairwise(shares))
        assert max(strides) <= table.rules.sight_step + 1e-9
    assert (
        counts_at(table, guns, tracks, shares) == test_exposure.counts_at(table, guns, tracks, shares)
    ).all()
