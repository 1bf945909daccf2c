"""The strokes that pictograms share, so that all have one weight. Each fits a square from -12 to 12."""

from collections.abc import Callable, Mapping

from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.shapes import disc, polygon, rim, stroke, union
from vtt.geometry.points import Point, bearing, step

SPAN = 24.0
LINE_WIDTH = 2.2

Drawings = Mapping[str, Callable[[], BaseGeometry]]


def line(*points: Point) -> BaseGeometry:
    """A line through the points, at the icons' weight."""
    return stroke(LINE_WIDTH, *points)


def ring(radius: float, x: float = 0, y: float = 0) -> BaseGeometry:
    """A circle at the icons' weight. `radius` is that of its outer edge."""
    return rim(disc(x, y, radius), LINE_WIDTH)


def arrow(*points: Point, head: float = 5.5) -> BaseGeometry:
    """A line through the points, with a head of length `head` that stands on the last."""
    end, facing = points[-1], bearing(points[-2], points[-1])
    barbs = (step(end, facing + side, head * 0.75) for side in (-90, 90))
    return union(stroke(2.5, *points), polygon(step(end, facing, head), *barbs))
