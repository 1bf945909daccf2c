"""Moving, turning and scaling points, and the outlines that a drag draws."""

import math
from collections.abc import Callable, Sequence

from vtt.geometry.points import Point, bearing, between, shifted, step

Transform = Callable[[Point], Point]


def sliding(start: Point, end: Point) -> Transform:
    """The transform that moves every point as far as from `start` to `end`."""
    return lambda point: shifted(point, start, end)


def turning(pivot: Point, degrees: float) -> Transform:
    """The transform that turns every point about `pivot`."""
    return lambda point: step(pivot, bearing(pivot, point) + degrees, math.dist(pivot, point))


def scaling(pivot: Point, factor: float) -> Transform:
    """The transform that takes every point `factor` times as far from `pivot`."""
    return lambda point: between(pivot, point, factor)


def rectangle(a: Point, b: Point) -> list[Point]:
    """The corners of the rectangle that has these opposite corners."""
    return [a, (b[0], a[1]), b, (a[0], b[1])]


def oval(a: Point, b: Point) -> list[Point]:
    """The twelve corners of an oval in the rectangle that has these opposite corners."""
    x, y = between(a, b, 0.5)
    rim = (step((0, 0), angle, 1) for angle in range(0, 360, 30))
    return [(x + across * (b[0] - x), y + down * (b[1] - y)) for across, down in rim]


def is_rectangle(corners: Sequence[Point]) -> bool:
    if len(corners) != 4:
        return False
    a, b, c, d = corners
    centred = math.dist(between(a, c, 0.5), between(b, d, 0.5)) < 0.01
    return centred and abs(math.dist(a, c) - math.dist(b, d)) < 0.01


def squared(corners: Sequence[Point], index: int, to: Point) -> list[Point]:
    """The rectangle with one corner moved, and the opposite one where it was."""
    fixed, after = corners[index - 2], list(corners)
    after[index] = to
    for neighbour in (index - 1, index - 3):
        way = bearing(fixed, corners[neighbour])
        after[neighbour] = step(
            fixed, way, math.dist(fixed, to) * math.cos(math.radians(bearing(fixed, to) - way))
        )
    return after
