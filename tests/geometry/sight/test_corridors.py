"""The short cut against the exact method.

A longer hunt: `python -m tests.geometry.sight.test_corridors SEEDS`.
"""

import random
import sys
from dataclasses import replace

import numpy as np
import pytest
import shapely

from tests.geometry.scenes import TOLERANCE, random_footprint, random_walls
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose
from vtt.geometry.sight.blockers import Blocker
from vtt.geometry.sight.lines import Eye, SightBlockers


class Slow(SightBlockers):
    def _by_the_corridor(self, lookers, targets, rows, columns):
        return np.zeros(len(rows), dtype=bool), np.zeros(len(rows), dtype=bool)


class Counting(SightBlockers):
    hidden = clear = doubts = 0

    def _by_the_corridor(self, *pairs):
        hidden, clear = super()._by_the_corridor(*pairs)
        Counting.hidden += hidden.sum()
        Counting.clear += clear.sum()
        Counting.doubts += (~hidden & ~clear).sum()
        return hidden, clear


def scattered(rng):
    walls = random_walls(rng, rng.randrange(2, 8))
    walls[0] = replace(walls[0], shape=walls[0].shape.buffer(1), waived_inside=True)
    walls[1] = replace(walls[1], waived_within=1)
    bases = [random_footprint(rng) for _ in range(12)]
    return walls, [*bases[:3], *(base._replace(base=Base.round(rng.uniform(0.5, 2))) for base in bases[3:])]


def gridded(rng):
    """On half inches, lines graze corners and bases touch walls."""

    def spot():
        return rng.randrange(24) / 2, rng.randrange(12) / 2

    corners = [(spot(), rng.choice([-1, 0.5, 1, 2])) for _ in range(6)]
    lines = [shapely.LineString([(x + run, y), (x, y), (x, y + run)]) for (x, y), run in corners]
    bases = [Footprint(Base.round(1), Pose(*at)) for at in {spot() for _ in range(12)}]
    return [Blocker(str(n), line) for n, line in enumerate(lines)], bases


def disagreements(seeds):
    for seed in range(seeds):
        walls, bases = (scattered, gridded)[seed % 2](random.Random(seed))
        solid = shapely.union_all([wall.shape for wall in walls if not wall.waived_inside])
        eyes = [Eye("", base) for base in bases if not solid.dwithin(shapely.Point(base.at), 0.01)]
        # A marker is looked at as a point.
        eyes += [
            Eye("", Footprint.point((eye.footprint.at[0], eye.footprint.at[1] + 0.005))) for eye in eyes[:3]
        ]
        quick, slow = (kind(walls, "base", TOLERANCE).sees(eyes, eyes) for kind in (Counting, Slow))
        yield from ((seed, *pair) for pair in np.argwhere(quick != slow).tolist())


def test_the_short_cut_settles_most_pairs_and_never_disagrees():
    assert list(disagreements(40)) == []
    assert min(Counting.hidden, Counting.clear) > 200
    assert Counting.hidden + Counting.clear > Counting.doubts


@pytest.mark.parametrize("side", [1, -1])
def test_a_point_is_seen_past_either_end_of_a_wall(side):
    screen = SightBlockers(
        [Blocker("wall", shapely.LineString([(30, -0.2 * side), (30, 15 * side)]))], "base", TOLERANCE
    )
    eyes = [Eye("", Footprint(Base.round(2.5), Pose(20, 0))), Eye("", Footprint.point((40, 0)))]
    assert screen.sees(eyes, eyes).all()


if __name__ == "__main__":
    print(list(disagreements(int(sys.argv[1]))), Counting.hidden, Counting.clear, Counting.doubts)
