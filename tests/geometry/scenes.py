"""Random bases and walls, and brute-force answers that share no code with the geometry under test."""

import math

import numpy as np
import shapely

from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose
from vtt.geometry.sight.blockers import Blocker

TOLERANCE = 0.001


def random_base(rng):
    shape = rng.choice(["round", "oval", "rectangle"])
    length = rng.uniform(1, 4)
    return Base(shape, length, length if shape == "round" else rng.uniform(0.8, 3))


def random_footprint(rng, left=0, right=20):
    return Footprint(
        random_base(rng), Pose(rng.uniform(left, right), rng.uniform(0, 10), rng.uniform(0, 360))
    )


def random_walls(rng, count, left=0, right=20):
    walls = []
    for index in range(count):
        x, y = rng.uniform(left, right), rng.uniform(-2, 12)
        points = [(x + rng.uniform(-1.5, 1.5), y + rng.uniform(-4, 4)) for _ in range(3)]
        shape = rng.choice([shapely.LineString, shapely.Polygon])(points)
        if rng.random() < 0.15:
            shape = polygon(Footprint(random_base(rng), Pose(x, y, rng.uniform(0, 360)))).simplify(1e-3)
        walls.append(Blocker(f"wall-{index}", shape))
    return walls


def rim(footprint, count):
    """Points on the outline, straight from its equation."""
    (base, pose), angles = footprint, np.linspace(0, math.tau, count, endpoint=False)
    x, y = np.cos(angles), np.sin(angles)
    if base.shape == "rectangle":
        x, y = np.array([x, y]) / np.maximum(abs(x), abs(y))
    turned = (x * base.length + 1j * y * base.width) / 2 * np.exp(1j * math.radians(pose.facing))
    return np.column_stack([turned.real + pose.x, turned.imag + pose.y])


def polygon(footprint):
    return shapely.Polygon(rim(footprint, 1024))


def any_clear_ray(a, b, walls, count):
    starts, ends = np.repeat(rim(a, count), count, axis=0), np.tile(rim(b, count), (count, 1))
    solid = shapely.union_all([wall.shape for wall in walls])
    shapely.prepare(solid)
    return not shapely.intersects(solid, shapely.linestrings(np.stack([starts, ends], axis=1))).all()
