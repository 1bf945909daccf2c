"""T4 against brute force, in scenes with all that a table may hold.

For a longer hunt than the suite's:
`python -m tests.geometry.sight.test_sight_by_sampling FIRST_SEED LAST_SEED`.
"""

import random
import sys
from collections import Counter
from itertools import product

import numpy as np
import pytest
import shapely
from shapely.affinity import rotate

from tests.geometry.scenes import TOLERANCE, polygon, random_base, rim
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose
from vtt.geometry.sight.blockers import Blocker
from vtt.geometry.sight.lines import Eye, SightBlockers


def wall(rng, x, y):
    """In pieces that meet at joints, some of them left out as windows."""
    points, heading = [complex(x, y - rng.uniform(3, 7))], 1j
    for _ in range(rng.randint(2, 6)):
        heading *= rng.choice([1, 1, 1, 1j, -1j, np.exp(1j * rng.uniform(-1, 1))])
        points.append(points[-1] + heading * rng.choice([rng.uniform(0.05, 0.6), 2, 3, 5]))
    pieces = [[(p.real, p.imag) for p in points[n : n + 2]] for n in range(len(points) - 1)]
    return shapely.MultiLineString([pieces[0], *(piece for piece in pieces[1:] if rng.random() < 0.8)])


def area(rng, x, y):
    """Often concave."""
    count = rng.randint(3, 9)
    points = [rng.uniform(1, 4) * np.exp(2j * np.pi * (n + rng.random() * 0.4) / count) for n in range(count)]
    return shapely.Polygon([(x + point.real, y + point.imag) for point in points])


def ruin(rng, x, y):
    outline = shapely.box(x - 3, y - 2, x + 3, y + 2).exterior
    windows = [outline.interpolate(rng.uniform(0, 20)).buffer(rng.uniform(0.1, 0.8)) for _ in range(3)]
    return rotate(outline.difference(shapely.union_all(windows)), rng.choice([0, rng.uniform(0, 90)]))


def random_blocker(rng, name):
    x, y = rng.randint(2, 14), rng.randint(1, 9)
    match rng.choice(["wall", "wall", "ruin", "rock", "woods", "bocage", "hull"]):
        case "wall":
            return Blocker(name, wall(rng, x, y))
        case "ruin":
            return Blocker(name, ruin(rng, x, y))
        case "rock":
            return Blocker(name, area(rng, x, y))
        case "woods":
            return Blocker(name, area(rng, x, y), waived_inside=True)
        case "bocage":
            return Blocker(name, wall(rng, x, y), waived_within=1)
    return Blocker(name, Footprint(random_base(rng), Pose(x, y, rng.uniform(0, 360))).outline())


def random_eye(rng, name, blockers):
    """In the open, against a blocker, or astride a wall or the edge of woods. Never in a rock or a hull."""
    solid = [b.shape for b in blockers if b.shape.area and not b.waived_inside]
    while True:
        pose = Pose(rng.uniform(0, 16), rng.uniform(0, 10), rng.choice([0, 90, rng.uniform(0, 360)]))
        footprint, shape = Footprint(random_base(rng), pose), rng.choice(blockers).shape
        stance = rng.choice(["open", "open", "against", "astride"])
        if stance != "open":
            start, end = shapely.get_coordinates(shapely.shortest_line(polygon(footprint), shape))
            slip = [rng.choice([0, rng.uniform(-1, 1)]) * (stance == "astride") for _ in "xy"]
            offset = end - (start if stance == "against" else pose.at) + slip
            footprint = footprint.moved_to(tuple((pose.at + offset).tolist()))
        if not any(shape.intersects(polygon(footprint.shrunk(TOLERANCE / 2))) for shape in solid):
            return Eye(name, footprint)


def counted(blockers, a, b):
    def waived(blocker, eye):
        if blocker.waived_within is not None:
            return blocker.shape.distance(polygon(eye.footprint)) <= blocker.waived_within
        return eye.id == blocker.id or (
            blocker.waived_inside and blocker.shape.intersects(shapely.Point(eye.footprint.at))
        )

    shapes = shapely.union_all([it.shape for it in blockers if not (waived(it, a) or waived(it, b))])
    parts = shapely.get_parts(shapes)
    shapely.prepare(parts)
    return parts


def sampled_sight(a, b, shapes, count):
    """From the rim and the inside of one base to those of the other, less the sliver that may bite a wall."""

    def points(footprint):
        base, pose = footprint
        sizes = [(base.length - 3 * TOLERANCE, base.width - 3 * TOLERANCE), (base.length / 2, base.width / 2)]
        rings = [
            rim((type(base)(base.shape, *size), pose), n) for size, n in zip(sizes, (count, 8), strict=True)
        ]
        return np.concatenate([*rings, [pose[:2]]])

    starts, ends = np.broadcast_arrays(points(a.footprint)[:, None], points(b.footprint)[None])
    rays = shapely.linestrings(np.stack([starts, ends], axis=2).reshape(-1, 2, 2))
    for shape in shapes:
        rays = rays[~shapely.intersects(shape, rays)]
    return len(rays) > 0


def check_scene(seed, count):
    rng, verdicts = random.Random(seed), Counter()
    blockers = [random_blocker(rng, f"piece-{n}") for n in range(rng.randint(2, 6))]
    lookers, targets = ([random_eye(rng, f"{side}{n}", blockers) for n in range(3)] for side in "ab")
    # A vehicle's hull hides others, but neither blinds it nor hides it.
    blockers += [Blocker(eye.id, eye.footprint.outline()) for eye in (lookers[0], targets[0])]
    hulls = [polygon(eye.footprint) for eye in (lookers[0], targets[0])]
    lookers, targets = (
        [
            eye
            for eye in eyes
            if sum(hull.intersects(polygon(eye.footprint)) for hull in hulls) == (eye is eyes[0])
        ]
        for eyes in (lookers, targets)
    )
    screen = SightBlockers(blockers, "base", TOLERANCE)
    seen = screen.sees(lookers, targets)
    assert (seen == screen.sees(targets, lookers).T).all(), seed
    for (row, a), (column, b) in product(enumerate(lookers), enumerate(targets)):
        line, shapes = screen.line(a, b), counted(blockers, a, b)
        # `line` takes none of the short cuts that `sees` does.
        assert line.clear == seen[row, column], (seed, a.id, b.id)
        if line.clear:
            assert not shapely.intersects(shapes, shapely.LineString([line.start, line.end])).any(), seed
            assert polygon(a.footprint).dwithin(shapely.Point(line.start), TOLERANCE / 10), seed
            assert polygon(b.footprint).dwithin(shapely.Point(line.end), TOLERANCE / 10), seed
        else:
            assert not sampled_sight(a, b, shapes, count), (seed, a.id, b.id)
        verdicts["blocked" if not line.clear else "centre" if line.start == a.footprint.at else "rim"] += 1
    return verdicts


@pytest.mark.parametrize("first", [0, 40])
def test_base_sight_misses_no_sampled_line_and_invents_none(first):
    verdicts = sum((check_scene(seed, 40) for seed in range(first, first + 40)), Counter())
    assert min(verdicts[kind] for kind in ("blocked", "centre", "rim")) > 20


if __name__ == "__main__":
    total = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        try:
            total += check_scene(seed, 96)
        except AssertionError as error:
            print("fault:", seed, error, flush=True)
    print(dict(total))
