"""Emblems for the round bases of the far-future game. They are bold, since a base is 16 pixels across."""

from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.shapes import box, disc, polygon, rounded, scaled, star, turned, union
from vtt.drawing.icons.strokes import Drawings

# fmt: off


def _both_sides(half: BaseGeometry) -> BaseGeometry:
    """A shape together with its reflection in the y axis."""
    return union(half, scaled(half, -1, 1))


def _trooper() -> BaseGeometry:
    return turned(union(
        box(-7, -4.4, 7, 1.6, 1), box(6, -3.2, 13.4, 0), box(0.6, 0, 4.6, 7, 0.6),
        polygon((-13, -3), (-6, -3), (-6, 1.6), (-13, 4.4)),
    ), -35)


def _heavy_trooper() -> BaseGeometry:
    helm = rounded(_both_sides(polygon((0, -11), (6, -11), (10, -6), (10, 6), (5, 11), (0, 11))), 1)
    return helm - union(box(-7, -4, 7, 0.4), box(-2, -1, 2, 7))


def _blade() -> BaseGeometry:
    edge = polygon((-3, 4), (-3, -9), (3, -15), (3, 4))
    return turned(union(edge, box(-6.4, 3.6, 6.4, 7, 1), box(-1.8, 6, 1.8, 13.4, 1)), 45)


def _claw() -> BaseGeometry:
    talon = disc(8, 0, 11) - disc(15, 0, 13.6)
    return turned(union(*(translate(scaled(talon, 1, size), x, 0) for x, size in (
        (-7, 0.9), (0, 1.15), (7, 0.9)))) & box(-12, -13, 11.4, 13) & disc(0, 0, 13), 25)


def _psyker() -> BaseGeometry:
    return rounded(star(4, 13.4, 7), 0.4) - disc(0, 0, 3.5)


def _champion() -> BaseGeometry:
    return _both_sides(polygon((0, -11), (4.6, -1.6), (11.4, -7), (8.4, 8.6), (0, 8.6)))


def _jump() -> BaseGeometry:
    dart = polygon((0, -12.4), (11.4, 4), (0, -0.6), (-11.4, 4))
    return union(dart, polygon((0, 2.2), (4.2, 4.2), (0, 13), (-4.2, 4.2)))


def _monster() -> BaseGeometry:
    horn = (disc(2, -5, 9.8) - disc(0, -9, 8)) & box(0, -12, 12, 6)
    head = polygon((0, -4.6), (6.6, -3), (7, 4), (3.4, 11.6), (0, 11.6))
    return _both_sides(union(horn, head) - polygon((1.3, 2), (5.6, -0.4), (5, 3.8), (1.6, 4.8)))


def _bike() -> BaseGeometry:
    wheels = union(*(disc(x, 4, 5.4) - disc(x, 4, 2) for x in (-7, 7)))
    return union(wheels, polygon((-9, -4.6), (3, -4.6), (3, -9), (6, -9), (8, 2), (-5, 3)))


def _drone() -> BaseGeometry:
    saucer = scaled(disc(0, 0, 1), 12, 5) - box(-12, 0.4, 12, 1.8)
    return union(saucer, box(3, -10, 5.4, -2), box(-4, 4, 4, 9, 1))


def _swarm() -> BaseGeometry:
    return union(disc(0, 0, 3.6), *(turned(disc(0, -8.6, 3.4), 72 * n) for n in range(5)))


def _suit() -> BaseGeometry:
    shoulders = polygon((0, -3), (4, -3), (5, -6), (12, -6), (12, 4), (7, 4), (6, 11), (0, 11))
    return union(_both_sides(shoulders), box(-3.2, -11.4, 3.2, -4.6, 1))


EMBLEMS: Drawings = {
    "trooper": _trooper,
    "heavy-trooper": _heavy_trooper,
    "blade": _blade,
    "claw": _claw,
    "psyker": _psyker,
    "champion": _champion,
    "jump": _jump,
    "monster": _monster,
    "bike": _bike,
    "drone": _drone,
    "swarm": _swarm,
    "suit": _suit,
}

# fmt: on
