import random
from dataclasses import replace

import numpy as np
import pytest
import shapely

from tests.geometry.scenes import TOLERANCE, random_walls
from vtt.geometry.areas import Area
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose
from vtt.geometry.sight.fields import fan, field_of_view
from vtt.geometry.sight.lines import Eye, SightBlockers

TABLE = shapely.box(0, 0, 20, 10)


def comparisons(mode, scenes, spots):
    """For random free spots: whether the field holds it, whether it is seen, and how near the border is."""
    rng = random.Random(5)
    for _ in range(scenes):
        walls = random_walls(rng, 6)
        walls[0] = replace(walls[0], shape=walls[0].shape.buffer(1.5), waived_inside=True)
        walls[1] = replace(walls[1], shape=walls[1].shape.convex_hull.exterior, waived_within=1)
        solid = shapely.union_all([wall.shape for wall in walls[1:]])
        places = [(rng.uniform(0, 20), rng.uniform(0, 10)) for _ in range(spots)]
        free = [at for at in places if not solid.dwithin(shapely.Point(at), 0.5)]
        eye, *targets = (Eye("", Footprint(Base.round(1), Pose(*at))) for at in free)
        screen = SightBlockers(walls, mode, TOLERANCE)
        field = field_of_view(screen, [eye], Area.of(TABLE), 0.5).shape
        border = field.boundary
        for target, seen in zip(targets, screen.sees([eye], targets)[0], strict=True):
            spot = shapely.Point(target.footprint.at)
            yield field.intersects(spot), seen, border.distance(spot)


def test_under_centre_sight_the_field_is_exactly_what_is_seen():
    found = [(inside, seen) for inside, seen, margin in comparisons("centre", 25, 200) if margin > 1e-3]
    assert set(found) == {(True, True), (False, False)}


def test_under_base_sight_the_field_is_nearly_what_is_seen():
    inside, seen, _ = np.array(list(comparisons("base", 12, 80))).T
    assert 0.2 < seen.mean() < 0.8
    assert (inside != seen).mean() < 0.02


def test_a_fan_is_centred_on_its_facing():
    quarter = shapely.Polygon(fan((0, 0), 10, facing=90, arc=90))
    assert quarter.area == pytest.approx(25 * np.pi, rel=1e-3)
    assert quarter.bounds == pytest.approx((-7.071, 0, 7.071, 10), abs=1e-3)
