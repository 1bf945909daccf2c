"""Interface icons for the orders and states of the far-future game."""

from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.shapes import (
    arc,
    around,
    box,
    disc,
    mirrored,
    polygon,
    rounded,
    scaled,
    star,
    stroke,
    turned,
    union,
)
from vtt.drawing.icons.strokes import Drawings, arrow, line, ring

# fmt: off


def _sword() -> BaseGeometry:
    blade = polygon((-2.2, 5), (-2.2, -10), (0, -15), (2.2, -10), (2.2, 5))
    return turned(union(blade, stroke(2.4, (-5, 6), (5, 6)), stroke(2.8, (0, 6), (0, 12.6))), 45)


def _spiral() -> BaseGeometry:
    return stroke(2.4, *arc((1, 0), 2.4, 180, 360), *arc((-1.4, 0), 4.8, 0, 180), *arc((1, 0), 7.2, 180, 360),
                  *arc((-1.4, 0), 9.6, 0, 150))


def _shield() -> BaseGeometry:
    half = polygon((0, -11.4), (9.6, -8), (9.4, 1), (6.4, 7), (0, 11.6))
    return union(half, scaled(half, -1, 1))


def _bell() -> BaseGeometry:
    skirt = polygon((-6.4, -3), (6.4, -3), (7, 2.6), (10, 6.4), (-10, 6.4), (-7, 2.6))
    return union(skirt, disc(0, -3, 6.4), disc(0, -9.6, 1.7), disc(0, 8.2, 3) & box(-4, 8, 4, 12))


def _hold() -> BaseGeometry:
    """A transport's hold, open to the left."""
    return line((-1, -5.4), (-1, -9), (7, -9), (10.4, -5), (10.4, 5), (7, 9), (-1, 9), (-1, 5.4))


def _hourglass() -> BaseGeometry:
    glass = stroke(2, (-5.6, -10), (-5.6, -6), (0, 0), (-5.6, 6), (-5.6, 10))
    return union(glass, scaled(glass, -1, 1), mirrored(line((-8, 10), (8, 10))),
                  polygon((0, 3.4), (5.6, 9.6), (-5.6, 9.6)))


def _person(x: float, y: float, size: float) -> BaseGeometry:
    bust = union(disc(0, -5, 3.8), disc(0, 7, 6.8) & box(-7, 0, 7, 8))
    return translate(scaled(bust, size), x, y)


def _group() -> BaseGeometry:
    front = _person(0, 1.4, 1)
    return union(union(_person(-7.2, -2, 0.7), _person(7.2, -2, 0.7)) - front.buffer(1.3), front)


def _warning() -> BaseGeometry:
    return rounded(polygon((0, -13), (13.4, 10), (-13.4, 10)), 1.6) - union(
        stroke(2.8, (0, -3.6), (0, 1.8)), disc(0, 6.2, 1.7))


ORDER_ICONS: Drawings = {
    "hint": lambda: union(
        disc(0, -4, 7.4), polygon((-5, 1), (5, 1), (3.4, 6), (-3.4, 6)), box(-3.4, 7.6, 3.4, 11, 1.2)),
    "storeys": lambda: union(
        polygon((-11, 11), (-11, 5), (-4, 5), (-4, -1), (3, -1), (3, -7), (11, -7), (11, 11)),
        arrow((-10, -1.6), (-6, -5.6), head=6)),
    "defend": lambda: _shield() - _shield().buffer(-2.4) | disc(0, -0.6, 3),
    "route": lambda: union(disc(-8.5, 8, 3), arrow((-8.5, 8), (-4, -3), (2.5, 3), (6, -4), head=6)),
    "sprint": lambda: union(
        arrow((-10, 0), (3, 0), head=8.6), line((-7, -5.6), (-1, -5.6)), line((-7, 5.6), (-1, 5.6))),
    "charge": lambda: union(
        translate(star(8, 8.6, 4), 3.6, 0) - polygon((-7, -7), (2.4, 0), (-7, 7)).buffer(0.4),
        arrow((-10.6, 0), (-6.4, 0), head=6.6)),
    "strike": _sword,
    "psychic": lambda: translate(_spiral(), 0.6, -1.2),
    "deny": lambda: _shield() - around(stroke(2.4, (-3.6, -3.6), (3.6, 3.6)), (0, 90)),
    "alert": _bell,
    "flee": lambda: union(
        arrow((3, 0), (-4.6, 0), head=7), stroke(2.4, (9.6, -9), (6, -4.5), (10, 0), (6, 4.5), (9.6, 9))),
    "coordinate": lambda: union(
        around(disc(0, -8.2, 3.7), (0, 120, 240)), ring(9.3) - around(disc(0, -8.2, 5), (0, 120, 240))),
    "embark": lambda: union(_hold(), arrow((-10.4, 0), (1, 0), head=5.6)),
    "disembark": lambda: union(_hold(), arrow((5, 0), (-5.8, 0), head=5.8)),
    "arrive": lambda: union(box(-10.5, 7.4, 10.5, 11, 0.8), arrow((0, 4), (0, -3.6), head=7.6)),
    "deep-strike": lambda: union(
        arrow((0, -10.4), (0, -0.6), head=6.6), line((-6, -10), (-6, -5.4)), line((6, -10), (6, -5.4)),
        stroke(2.2, *((x, 5 + y / 2) for x, y in arc((0, 0), 10, -20, 200)))),
    "outflank": lambda: union(
        arrow((-2, 10), *arc((-2, 2), 8, 90, 270), (3.4, -6), head=6.6), box(0, 1.4, 11, 6, 0.8)),
    "reserve": _hourglass,
    "pass": lambda: union(arrow(*arc((-1, 2), 8.4, 170, 350), head=5.6), disc(-1, 6.6, 3)),
    "activate": lambda: disc(0, 0, 11) - polygon((-3.6, -6), (6.6, 0), (-3.6, 6)),
    "ready": lambda: union(ring(10.6), disc(0, 0, 5.4)),
    "engaged": lambda: union(
        around(polygon((-11.4, -8), (-2, 0), (-11.4, 8)), (0, 180)), mirrored(line((0, 5.4), (0, 10.4)))),
    "overwhelmed": lambda: union(
        disc(0, 10.6, 5.6) & box(-6, 0, 6, 10.6),
        translate(around(arrow((0, -16), (0, -12.4), head=5.2), (-42, 42)), 0, 8),
        arrow((0, -10.4), (0, -3), head=5.4)),
    "wound": lambda: union(disc(0, 3.6, 7.6), polygon((0, -11.6), (6.6, -0.2), (-6.6, -0.2)))
        - stroke(1.7, *arc((0, 3.6), 4.4, 100, 170)),
    "split": lambda: turned(mirrored(arrow((-10.4, 0), (-2, 0), (4.6, 5.4), head=6.2)), -90),
    "group": _group,
    "warning": _warning,
    "initiative": lambda: polygon((4.4, -12), (-8, 2.2), (-1.2, 2.2), (-4.4, 12), (8, -2.8), (1.2, -2.8)),
    "plus": lambda: around(stroke(3.4, (-8, 0), (8, 0)), (0, 90)),
    "minus": lambda: stroke(3.4, (-8, 0), (8, 0)),
}

# fmt: on
