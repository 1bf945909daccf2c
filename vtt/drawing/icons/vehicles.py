"""Vehicles from above, facing +x, in a box that runs from -10 to 10 along and from -5 to 5 across."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Literal

from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.shapes import box, disc, polygon, rounded, union

LENGTH, WIDTH = 20.0, 10.0

Tone = Literal["dark", "middle", "light"]
# The shapes of a vehicle, from the bottom up, each with its tone.
Parts = tuple[tuple[BaseGeometry, Tone], ...]


def outlined(shape: BaseGeometry, tone: Tone) -> Parts:
    """A part in `tone`, over a dark outline."""
    return ((shape.buffer(0.32, join_style="mitre"), "dark"), (shape, tone))


@cache
def _tank() -> Parts:
    links = [box(x - 8.8, y, x - 8.35, y + 1.4) for x in range(17) for y in (-4.7, 3.3)]
    grille = [box(x, -2, x + 0.35, 2) for x in (-7.7, -6.9, -6.1)]
    turret = rounded(
        polygon(
            (-4.4, -2), (-2, -2.9), (1.2, -2.7), (2.9, -1.2), (2.9, 1.2), (1.2, 2.7), (-2, 2.9), (-4.4, 2)
        ),
        1,
    )
    gun = union(box(2, -0.42, 9.6, 0.42), box(8.5, -0.65, 9.7, 0.65), box(2, -1, 3.9, 1))
    return (
        (union(box(-9.4, -5, 8.2, -2.8, 0.8), box(-9.4, 2.8, 8.2, 5, 0.8)), "dark"),
        (union(*links), "middle"),
        *outlined(box(-8.6, -3.1, 7.2, 3.1, 0.6), "middle"),
        (union(*grille, box(5.3, -3.1, 5.55, 3.1)), "dark"),
        *outlined(union(turret, gun), "light"),
        *outlined(disc(-1.7, -0.8, 0.9), "middle"),
    )


@cache
def _truck() -> Parts:
    wheels = [box(x, y, x + 3, y + 2, 0.6) for x in (-8.4, -4.9, 5.6) for y in (-5, 3)]
    hoops = [box(x, -3.9, x + 0.4, 3.9) for x in (-7.4, -5.2, -3, -0.8)]
    return (
        (union(*wheels, box(9.2, -3.6, 10, 3.6, 0.3)), "dark"),
        *outlined(rounded(polygon((5, -3.1), (9.1, -2.5), (9.1, 2.5), (5, 3.1)), 0.6), "middle"),
        *outlined(box(2.2, -3.5, 6, 3.5, 0.8), "light"),
        (polygon((4.7, -2.6), (5.7, -3), (5.7, 3), (4.7, 2.6)), "dark"),
        *outlined(box(-9.6, -3.9, 1.5, 3.9, 0.6), "light"),
        (union(*hoops), "middle"),
    )


@cache
def _half_track() -> Parts:
    links = [box(x * 1.1 - 9, y, x * 1.1 - 8.5, y + 1.2) for x in range(9) for y in (-4.8, 3.6)]
    wheels = [box(5, y, 8.4, y + 1.9, 0.6) for y in (-4.8, 2.9)]
    benches = [box(-8.2, y, -0.8, y + 1.2, 0.3) for y in (-2.6, 1.4)]
    louvres = [box(x, -1.5, x + 0.35, 1.5) for x in (6.2, 7, 7.8)]
    return (
        (union(box(-9.6, -5, 1, -2.8, 0.8), box(-9.6, 2.8, 1, 5, 0.8), *wheels), "dark"),
        (union(*links), "middle"),
        *outlined(polygon((3.6, -3.1), (9.4, -2.2), (9.4, 2.2), (3.6, 3.1)), "middle"),
        *outlined(
            polygon((-9.4, -3.5), (2.6, -3.5), (4.4, -2.8), (4.4, 2.8), (2.6, 3.5), (-9.4, 3.5)), "light"
        ),
        (union(box(-8.7, -2.8, 0.2, 2.8, 0.4), *louvres), "dark"),
        (union(*benches), "middle"),
        *outlined(disc(1.9, 0, 1.3), "middle"),
        (box(1.9, -0.3, 5.8, 0.3), "dark"),
    )


VEHICLES: Mapping[str, Callable[[], Parts]] = {"tank": _tank, "half-track": _half_track, "truck": _truck}
