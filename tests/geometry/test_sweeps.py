import random

import numpy as np
import pytest
import shapely

from tests.geometry.scenes import TOLERANCE, polygon, random_footprint, random_walls, rim
from vtt.geometry.bases import Base, Footprint, distance
from vtt.geometry.packing import pack
from vtt.geometry.points import Pose, between
from vtt.geometry.sweeps import Solid, Solids
from vtt.geometry.tracks import Ground


def test_a_sweep_agrees_with_the_hull_of_both_outlines_and_stops_in_touch():
    rng, stopped = random.Random(6), 0
    for _ in range(150):
        walls, mover = random_walls(rng, 2), random_footprint(rng)
        solids = Solids([Solid(wall.id, wall.shape) for wall in walls], (1e3, 1e3), TOLERANCE)
        end, solid = (rng.uniform(3, 20), rng.uniform(3, 10)), shapely.union_all([w.shape for w in walls])
        if not solids.fits(mover):
            continue
        swept = shapely.LineString(np.vstack([rim(mover, 512), rim(mover.moved_to(end), 512)])).convex_hull
        if not swept.intersects(solid):
            assert solids.passes(mover, end)
            assert solids.contact(mover, end) is None
        elif swept.buffer(-0.01).intersects(solid):
            stopped += 1
            stop = mover.moved_to(solids.last_clear(mover, end))
            assert solids.passes(mover, stop.at)
            assert polygon(stop).distance(solid) < TOLERANCE
            assert between(mover.at, end, solids.contact(mover, end)) == stop.at
    assert stopped > 10


def test_a_path_is_priced_as_many_small_steps_would_price_it():
    rng = random.Random(7)
    road = shapely.box(0, 4, 20, 6)
    bog = shapely.Point(10, 5).buffer(5).difference(road)
    ground = Ground(1, [(road, 0.5), (bog, 3)])
    for _ in range(30):
        poses = [Pose(rng.uniform(0, 20), rng.uniform(0, 10)) for _ in range(4)]
        track, line = ground.track(poses), shapely.LineString([pose.at for pose in poses])
        steps = shapely.get_coordinates(line.interpolate((np.arange(4000) + 0.5) / 4000, normalized=True))
        rates = 1 - 0.5 * shapely.contains_xy(road, steps) + 2 * shapely.contains_xy(bog, steps)
        spent = rates.cumsum() * line.length / 4000
        assert track.cost == pytest.approx(spent[-1], rel=3e-3)
        assert track.at(0.5).at == pytest.approx(steps[np.searchsorted(spent, spent[-1] / 2)], abs=0.1)


def test_packed_bases_fit_keep_apart_and_stay_linked():
    wishes = dict.fromkeys("abcdefgh", Footprint(Base("oval", 2, 1), Pose(0, 0, 30)))
    placed = pack(wishes, lambda _, spot: spot.pose.x >= 0, search=8, link=0.5, gap=0.1)
    assert placed["a"].at == (0, 0)
    for index, spot in enumerate(list(placed.values())[1:], 1):
        assert spot.pose.x >= 0
        assert 0.099 <= min(distance(spot, other) for other in list(placed.values())[:index]) <= 0.5
    assert pack(wishes, lambda _, spot: spot.pose.x >= 0, search=1, link=0.5, gap=0.1) is None
