import math
import random

import pytest

from tests.geometry.scenes import polygon, random_footprint
from vtt.engine.movement.coherency import links
from vtt.engine.settings import TableRules, table_lengths
from vtt.geometry.bases import Base, Footprint, distance, distances, nearest_points, overlap, within
from vtt.geometry.points import Pose, step

INCH = 25.4


@pytest.mark.parametrize("heading", [0, 37])
@pytest.mark.parametrize(("apart", "gap", "coherent"), [(32, 0, True), (82.8, 2, True), (82.9, 2.004, False)])
def test_bases_are_measured_and_not_centres(heading, apart, gap, coherent):
    a = Footprint(Base.round(32 / INCH), Pose(10, 10))
    b = a.moved_to(step(a.at, heading, apart / INCH))
    assert distance(a, b) == pytest.approx(gap, abs=1e-4)
    assert links(TableRules(sight="base", **table_lengths("in")), {"a": a, "b": b})[0].holds == coherent


@pytest.mark.parametrize(("facing", "gap"), [(0, 47.5), (90, 65)])
def test_an_oval_is_not_a_circle(facing, gap):
    oval = Footprint(Base("oval", 105, 70), Pose(0, 0, facing))
    assert distance(oval, Footprint.point((100, 0))) == pytest.approx(gap)


def test_a_rectangle_has_corners_and_faces_clockwise_with_y_down():
    plank = Footprint(Base("rectangle", 8, 2), Pose(0, 0))
    assert distance(plank, Footprint.point((7, 5))) == pytest.approx(5)
    turned = Footprint(plank.base, Pose(0, 0, 45))
    assert distance(turned, Footprint.point((5, 5))) == pytest.approx(math.hypot(5, 5) - 4)


def test_distance_agrees_with_finely_drawn_outlines():
    rng, overlaps = random.Random(1), 0
    for _ in range(150):
        a, b = random_footprint(rng, right=8), random_footprint(rng, right=8)
        gap = polygon(a).distance(polygon(b))
        assert [distance(a, b), distance(b, a)] == pytest.approx([gap, gap], abs=5e-4)
        assert within(a, b, gap + 1e-3)
        assert math.dist(*nearest_points(a, b)) == pytest.approx(gap, abs=5e-4)
        if gap > 1e-3:
            assert not within(a, b, gap - 1e-3)
            assert not overlap(a, b, 1e-3)
        elif polygon(a).intersection(polygon(b)).area > 0.01:
            overlaps += 1
            assert overlap(a, b, 1e-3)
    assert overlaps > 10


def test_distances_in_bulk_are_those_taken_one_by_one():
    rng = random.Random(1)
    some, others = ([random_footprint(rng) for _ in range(count)] for count in (12, 9))
    assert distances(some, others).ravel() == pytest.approx([distance(a, b) for a in some for b in others])
    assert distances(some, []).shape == (12, 0)
