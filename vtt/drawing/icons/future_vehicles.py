"""Far-future machines and beasts from above, facing +x. Each is scaled to fill whatever base it is on."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.shapes import around, box, disc, mirrored, polygon, rounded, scaled, stroke, union
from vtt.drawing.icons.vehicles import Parts, outlined
from vtt.geometry.points import Point

# fmt: off


def _body(*side: Point) -> BaseGeometry:
    """A shape that is symmetrical about the x axis, from one side of its outline, tail to nose."""
    return polygon(*side, *((x, -y) for x, y in reversed(side) if y))


def _tracks(back: float, front: float) -> Parts:
    links = (box(x, 4.2, x + 0.6, 5.7) for x in np.arange(back + 0.7, front - 0.9, 1.3))
    return ((mirrored(box(back, 3.6, front, 6.1, 0.9)), "dark"), (mirrored(union(*links)), "middle"))


def _battle_tank() -> Parts:
    turret = _body((-5.4, 1.8), (-4, 3.1), (0, 3.1), (2.4, 1.4))
    gun = union(box(2, -0.7, 10, 0.7), box(8.4, -1.1, 10.4, 1.1))
    return (
        *_tracks(-9.6, 6),
        *outlined(_body((-9, 3.7), (4.2, 3.7), (7.2, 1.8)), "middle"),
        (union(*(box(x, -2.4, x + 0.5, 2.4) for x in (-8.2, -7.1))), "dark"),
        *outlined(union(turret, gun), "light"),
        *outlined(disc(-2.4, -0.7, 1), "middle"),
    )


def _carrier() -> Parts:
    return (
        *_tracks(-9.2, 6),
        *outlined(_body((-9.6, 3.2), (-8.6, 4.2), (5.4, 4.2), (10, 1.5)), "light"),
        *outlined(mirrored(box(-7.6, 0.25, 0.4, 2.7)), "middle"),
        (_body((2.6, 3), (4.2, 3), (6.8, 1.1)) - _body((0, 3.2), (2.4, 3.2), (5, 1), (5, 0)), "dark"),
    )


def _drop_pod() -> Parts:
    petal = polygon((3, -2.4), (8.6, -1.9), (8.6, 1.9), (3, 2.4))
    return (
        *outlined(around(petal, (72, 144, 216, 288)), "middle"),
        (around(box(6, -2.2, 6.6, 2.2), (72, 144, 216, 288)), "dark"),
        *outlined(union(disc(0, 0, 4.8), _body((2, 2), (6, 2), (6, 3.2), (9.6, 0))), "light"),
        (disc(0, 0, 2.6), "dark"),
        (disc(0, 0, 1.6), "middle"),
    )


def _walker() -> Parts:
    return (
        *outlined(mirrored(box(-6.8, 0.9, -3, 3.2, 0.8)), "middle"),
        *outlined(union(box(0, -6.6, 7, -5.4), box(0, -4.9, 8, -3.7)), "light"),
        *outlined(union(box(0, 4, 4, 6.2), box(3.2, 3.2, 6.6, 6.8, 0.8) - box(5, 4.6, 8, 5.4)), "light"),
        *outlined(mirrored(box(-3.8, 3, 1.8, 7.6, 1.3)), "middle"),
        *outlined(_body((-4.6, 2.4), (-3.6, 3.4), (2, 3.4), (5.4, 0.9)), "light"),
        (_body((1, 2), (2, 2), (3.8, 0.6)), "dark"),
    )


def _skimmer() -> Parts:
    return (
        *outlined(_body((-6, 1), (-9, 6), (-5.6, 6), (4, 1.6)), "middle"),
        *outlined(mirrored(box(-9.4, 2, -2.6, 3.8, 0.8)), "light"),
        *outlined(_body((-7.6, 1.2), (0, 2.2), (4, 1.9), (10.4, 0)), "light"),
        (rounded(_body((-1, 1.2), (3, 1.1), (6.4, 0)), 0.4), "dark"),
    )


def _buggy() -> Parts:
    wheels = mirrored(union(box(-8.6, 3.6, -3.4, 6, 0.8), box(3, 3.6, 7, 5.5, 0.8)))
    treads = mirrored(union(*(box(x, 3.4, x + 0.45, 6) for x in (-7.5, -6.2, -4.9, 4.1, 5.4))))
    return (
        (union(box(-6.6, -4, -5.4, 4), box(4.5, -4, 5.5, 4)), "dark"),
        *outlined(wheels, "middle"),
        (treads & wheels, "dark"),
        *outlined(_body((-9, 2.4), (1, 2.8), (7, 1.6), (10, 0)), "light"),
        (_body((0, 1.9), (2, 1.9), (3.2, 0.9)), "dark"),
        *outlined(union(disc(-5.4, 0, 1.5), box(-5, -0.45, -1, 0.45)), "middle"),
    )


def _beast() -> Parts:
    legs = union(
        stroke(1.2, (-2.6, 1.6), (-3.6, 4.4), (-6.2, 4.8)), stroke(1.2, (0, 2), (0.4, 5), (-1.6, 5.8)))
    scythe = polygon((1.4, 2), (2.8, 5.4), (6, 5), (9.4, 2.4), (5.6, 3.6), (3.8, 3.6), (3.2, 1.6))
    plates = (rounded(_body((x - 2.2, half * 0.6), (x - 0.6, half), (x + 1.4, half * 0.9)), 0.7)
              for x, half in ((-3.8, 2.1), (-1.2, 3), (1.6, 3.2)))
    return (
        *outlined(union(mirrored(legs), _body((-11, 0), (-5, 1.3))), "middle"),
        *outlined(mirrored(scythe), "light"),
        *(part for plate in plates for part in outlined(plate, "light")),
        *outlined(rounded(_body((3.2, 1.4), (5, 2), (8.8, 0)), 0.4), "light"),
        (mirrored(polygon((5, 0.5), (5.2, 1.3), (6.6, 0.4))), "dark"),
    )


_HULLS: Mapping[str, Callable[[], Parts]] = {
    "battle-tank": _battle_tank,
    "carrier": _carrier,
    "drop-pod": _drop_pod,
    "walker": _walker,
    "skimmer": _skimmer,
    "buggy": _buggy,
    "beast": _beast,
}

# fmt: on

HULLS = tuple(_HULLS)


@cache
def hull(name: str) -> Parts:
    """The parts of one of the `HULLS`, from the bottom up."""
    return _HULLS[name]()


def fit(name: str, length: float, width: float, *, boxed: bool) -> float:
    """The largest scale at which a hull stays inside a rectangle, if `boxed`, or else an ellipse."""
    reach = np.abs(shapely.get_coordinates([part for part, _ in hull(name)])) / (length / 2, width / 2)
    return float(1 / (reach if boxed else np.hypot(*reach.T)).max())


def silhouette(name: str, span: float) -> BaseGeometry:
    """A hull as one shape that fits a square of side `span`.

    It serves for an icon, or a base too small for three tones. Dark parts show as gaps.
    """
    shape: BaseGeometry = shapely.Polygon()
    for part, tone in hull(name):
        shape = shape - part if tone == "dark" else shape | part
    return scaled(shape.buffer(0.02), fit(name, span, span, boxed=True))
