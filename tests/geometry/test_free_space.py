import math
import random

import numpy as np
import pytest
import shapely

from tests.geometry.scenes import TOLERANCE, random_walls
from vtt.geometry.free_space import FreeSpace
from vtt.geometry.sweeps import Solid, Solids


def room_of(rng):
    """With a wood too large to leave within a cell, and a home that holds only some of the solids."""
    solids = [Solid(wall.id, wall.shape) for wall in random_walls(rng, 12, 0, 60)]
    solids += [
        Solid("base", shapely.Point(rng.uniform(0, 60), 5), 1.5),
        Solid("wood", shapely.box(35, -1, 55, 30)),
    ]
    return FreeSpace(Solids(solids, (60, 30), TOLERANCE), 0.5, (5, 0, 20, 10)), solids


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("corner", [(20, 10), (60, 30)])
def test_lines_are_clear_as_measuring_says_at_home_and_away(seed, corner):
    room, solids = room_of(random.Random(seed))
    starts, ends = np.random.default_rng(seed).uniform((5, 0), corner, (2, 150, 2))
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))
    gaps = np.min([shapely.distance(solid.shape, lines) - solid.rounding for solid in solids], axis=0)
    assert room.clear(starts, ends).tolist() == (gaps > 0.5 - TOLERANCE / 4).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_the_nearest_free_place_is_the_whole_table_s(seed):
    rng = random.Random(seed)
    room, _ = room_of(rng)
    free = room.free((0, 0, 60, 30))
    for point in [(45, 15), *((rng.uniform(-9, 69), rng.uniform(-9, 20)) for _ in range(25))]:
        assert math.dist(room.nearest_free(point), point) == pytest.approx(
            free.distance(shapely.Point(point))
        )
