import random
from itertools import product

import pytest
import shapely

from tests.geometry.scenes import TOLERANCE, any_clear_ray, polygon, random_footprint, random_walls
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose, bearing
from vtt.geometry.sight.blockers import Blocker
from vtt.geometry.sight.lines import Eye, SightBlockers

INCH = Base.round(1)
BASES = [INCH, Base("oval", 2, 1), Base("rectangle", 2, 1)]


def sees(a, b, shapes, mode):
    screen = SightBlockers([Blocker(str(n), shape) for n, shape in enumerate(shapes)], mode, TOLERANCE)
    return bool(screen.sees([Eye("a", a)], [Eye("b", b)])[0, 0])


def trooper(x, y, base=INCH):
    return Footprint(base, Pose(x, y))


@pytest.mark.parametrize("mode", ["centre", "base"])
def test_wall_joints_do_not_leak(mode):
    walls = [shapely.LineString([(5, 0), (5, 5)]), shapely.LineString([(5, 5), (5, 10)])]
    assert not sees(trooper(2, 5), trooper(8, 5), walls, mode)


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(("y", "seen"), [(4.49, False), (4.5, False), (4.51, True)])
def test_a_grazing_line_is_blocked(base, y, seen):
    assert sees(trooper(1, y, base), trooper(9, y, base), [shapely.box(4, 0, 6, 5)], "base") == seen


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(
    ("y", "target", "mode", "seen"),
    [
        (2, (9, 2), "base", False),
        (4.5, (9, 4.5), "base", False),
        (4.6, (9, 4.6), "base", True),
        (5, (9, 5), "centre", False),
        (2, (0, 9), "centre", True),
    ],
)
def test_a_base_touching_a_block_has_one_verdict_in_all_eight_orientations(base, y, target, mode, seen):
    for swap, across, down in product((1, -1), repeat=3):

        def turned(x, y, swap=swap, across=across, down=down):
            return (x * across, y * down)[::swap]

        facing = bearing((0, 0), turned(1, 0))
        a, b = (Footprint(base, Pose(*turned(*at), facing)) for at in ((4 - base.length / 2, y), target))
        block = shapely.Polygon([turned(4, 0), turned(6, 0), turned(6, 5), turned(4, 5)])
        assert sees(a, b, [block], mode) == seen


@pytest.mark.parametrize("base", BASES)
def test_a_base_that_bites_a_wall_by_the_tolerance_does_not_see_through_it(base):
    biter = trooper(5 - base.length / 2 + 0.9 * TOLERANCE, 5, base)
    assert not sees(biter, trooper(9, 5), [shapely.LineString([(5, 0), (5, 10)])], "base")


def clear_scenes(seed, count):
    rng = random.Random(seed)
    while count:
        a, b, walls = random_footprint(rng, 0, 5), random_footprint(rng, 15, 20), random_walls(rng, 6, 3, 17)
        if not any(wall.shape.dwithin(polygon(end), 0.01) for wall in walls for end in (a, b)):
            count -= 1
            yield Eye("a", a), Eye("b", b), walls


def test_base_sight_finds_every_ray_that_sampling_does_and_its_own_lines_are_real():
    blocked = by_the_rim = 0
    for a, b, walls in clear_scenes(2, 150):
        screen = SightBlockers(walls, "base", TOLERANCE)
        line = screen.line(a, b)
        assert screen.sees([a], [b])[0, 0] == screen.sees([b], [a])[0, 0] == line.clear
        if line.clear:
            by_the_rim += line.start != a.footprint.at
            assert not any(
                wall.shape.intersects(shapely.LineString([line.start, line.end])) for wall in walls
            )
            assert polygon(a.footprint).dwithin(shapely.Point(line.start), 1e-3)
            assert polygon(b.footprint).dwithin(shapely.Point(line.end), 1e-3)
        else:
            blocked += 1
            assert not any_clear_ray(a.footprint, b.footprint, walls, 48)
    assert min(blocked, by_the_rim) > 25


def test_centre_sight_and_its_blockers_agree_with_a_plain_intersection():
    for a, b, walls in clear_scenes(3, 150):
        screen, ray = (
            SightBlockers(walls, "centre", TOLERANCE),
            shapely.LineString([a.footprint.at, b.footprint.at]),
        )
        in_the_way = {wall.id for wall in walls if wall.shape.intersects(ray)}
        assert set(screen.line(a, b).blockers) == in_the_way
        assert screen.sees([a], [b])[0, 0] == screen.sees([b], [a])[0, 0] == (not in_the_way)


def test_bases_that_overhang_woods_see_as_sampling_does():
    rng, blocked = random.Random(4), 0
    for _ in range(150):
        a, b = Eye("a", random_footprint(rng, 0, 4)), Eye("b", random_footprint(rng, 6, 10))
        corners = [(rng.uniform(*xs), y) for xs, y in (((2, 5), -2), ((5, 8), 2), ((5, 8), 8), ((2, 5), 9))]
        woods = Blocker("woods", shapely.Polygon(corners), waived_inside=True)
        screen = SightBlockers([woods], "base", TOLERANCE)
        seen = screen.sees([a], [b])[0, 0]
        assert seen == screen.sees([b], [a])[0, 0]
        if any(shapely.contains_xy(woods.shape, *eye.footprint.at) for eye in (a, b)):
            assert seen
        elif seen:
            line = screen.line(a, b)
            assert not woods.shape.intersects(shapely.LineString([line.start, line.end]))
        else:
            blocked += 1
            assert not any_clear_ray(a.footprint, b.footprint, [woods], 48)
    assert blocked > 25
