import random
from itertools import combinations

import numpy as np
import pytest
import shapely

from vtt.geometry.areas import Area, overlap_of, united


def scattered(seed):
    """Rings, and squares on a grid, which touch at corners and along sides."""
    rng = random.Random(seed)
    discs = [shapely.Point(rng.uniform(0, 6), rng.uniform(0, 6)).buffer(rng.uniform(1, 3)) for _ in range(4)]
    corners = [(rng.randrange(6), rng.randrange(6)) for _ in range(12)]
    return [disc - disc.buffer(-0.5) for disc in discs] + [
        shapely.box(x, y, x + 1, y + 1) for x, y in corners
    ]


@pytest.mark.parametrize("seed", range(12))
def test_areas_combine_as_shapely_s_do_and_are_always_valid(seed):
    shapes = scattered(seed)
    areas = [Area.of(shape) for shape in shapes]
    whole, twice = shapely.union_all(shapes), shapely.union_all([a & b for a, b in combinations(shapes, 2)])
    for found, expected in [
        (united(areas), whole),
        (Area.of(shapes), whole),
        (overlap_of(areas), twice),
        (united(areas).without(areas[0]), whole - shapes[0]),
        (united(areas[1:]) & areas[0], shapely.union_all(shapes[1:]) & shapes[0]),
    ]:
        assert found.shape.is_valid
        assert (found.shape ^ expected.buffer(0)).area < 1e-3


def test_growing_rounds_corners_and_closes_small_holes():
    frame = Area.of(shapely.box(0, 0, 4, 4) - shapely.box(1.5, 1.5, 2.5, 2.5))
    assert frame.grown(1).shape.area == pytest.approx(16 + 16 + np.pi, abs=0.1)


def test_nothing_is_an_area_like_any_other():
    nothing, square = Area.of(shapely.LineString([(0, 0), (1, 1)])), Area.of(shapely.box(0, 0, 2, 2))
    assert square.without(nothing).shape.area == united([nothing, square]).shape.area == 4
    for empty in (
        square & nothing,
        nothing.without(square),
        nothing.grown(1),
        overlap_of([square]),
        united([]),
    ):
        assert empty.shape.is_empty
