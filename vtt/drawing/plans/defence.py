"""The gun planner's marks: what is defended, where guns may stand, and how good each place is."""

from collections.abc import Sequence

from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import BRASS, INK, WHITE, rgb
from vtt.drawing.table.labels import Label, label_point
from vtt.drawing.table.pen import DASHED, Pen
from vtt.wording.language import _

# From a fair place for a gun to the best. They darken, so that they read in grey too.
SHADES = tuple(map(rgb, ("#CDEBF0", "#72C3DE", "#2A80C4", "#123C96")))
OPACITY = 0.6


def draw_places(pen: Pen, shades: Sequence[BaseGeometry]) -> None:
    for ground, colour in zip(shades, SHADES, strict=False):
        pen.tint(ground, colour, OPACITY)


def draw_brief(pen: Pen, zone: BaseGeometry | None, goal: BaseGeometry | None) -> None:
    if zone:
        pen.outline(zone, WHITE, 2, dash=DASHED)
    if goal:
        pen.outline(goal, BRASS, 4)


def label_brief(pen: Pen, goal: BaseGeometry | None) -> None:
    if goal:
        label_point(pen, (goal.centroid.x, goal.centroid.y), Label(_("To defend"), BRASS, INK, icon="defend"))
