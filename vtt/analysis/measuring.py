"""The tape measure and the line of sight, between any two bases or points."""

from dataclasses import dataclass

from vtt.engine.fire.aiming import ranges
from vtt.engine.position import Position
from vtt.geometry.bases import distance, nearest_points
from vtt.geometry.points import Point
from vtt.geometry.sight.lines import Eye, Sightline


@dataclass(frozen=True)
class Measure:
    """The distance, the range and the line of sight between two bases.

    `tape` runs between the nearest points of the two bases (T1); `range` is as weapons count it (T4).
    """

    distance: float
    range: float
    tape: tuple[Point, Point]
    sightline: Sightline


def measure(position: Position, a: Eye, b: Eye) -> Measure:
    ends = a.footprint, b.footprint
    reach = float(ranges(position.setup.rules, [a], [b])[0, 0])
    return Measure(distance(*ends), reach, nearest_points(*ends), position.sight_blockers.line(a, b))
