"""A run on the table: its way, its exposed stretches, and a numbered tick for each bound."""

import math

import shapely

from vtt.analysis.runs import Bound, Run
from vtt.drawing.labels import Label, label_beside
from vtt.drawing.overlays import draw_exposed, draw_tick
from vtt.drawing.palette import BRASS, EXPOSED, INK, WHITE, Livery, mixed
from vtt.drawing.pen import DOTTED, Pen
from vtt.engine.setup import Setup
from vtt.geometry.points import Point
from vtt.wording.runs import bound_name, bound_risk

_PLATE_INK = mixed(EXPOSED, INK, 0.3)


def draw_run(pen: Pen, run: Run, livery: Livery, *, faint: bool = False) -> None:
    """`faint` is for the other route, beside the chosen one: thin, dashed and with no ticks."""
    if not run.bounds:
        return
    if faint:
        way = [point for bound in run.bounds for point in bound.path]
        pen.line(way, WHITE, 3, casing=livery.deep, dash=(7, 10), keep_clear=True)
        for stretch in (stretch for bound in run.bounds for stretch in bound.exposed):
            pen.line(stretch, EXPOSED, 4, casing=WHITE)
        return
    pen.line(
        [point for bound in run.bounds for point in bound.path], livery.base, 5, casing=WHITE, keep_clear=True
    )
    draw_stretches(pen, run)
    for bound in (bound for bound in run.bounds if bound.crossing and not bound.exposed):
        pen.line(bound.path, BRASS, 4, dash=DOTTED)
    for bound, later in zip(run.bounds, [*run.bounds[1:], None], strict=True):
        # Of ticks that would overlap, the later is shown.
        if later is None or not pen.near(bound.path[-1], later.path[-1], 14):
            draw_tick(pen, bound.path[-1], str(bound.number), livery.deep, exposed=bool(bound.watchers))


def draw_stretches(pen: Pen, run: Run) -> None:
    """Only where it is exposed. Stretches that meet are drawn as one."""
    joined: list[list[Point]] = []
    for stretch in (stretch for bound in run.bounds for stretch in bound.exposed):
        if joined and math.dist(joined[-1][-1], stretch[0]) < 1e-6:
            joined[-1] += stretch
        else:
            joined.append(list(stretch))
    for points in joined:
        draw_exposed(pen, points)


def label_run(pen: Pen, run: Run, setup: Setup) -> None:
    """A plate for each bound on which somebody can fire."""
    for bound in (bound for bound in run.bounds if bound.watchers):
        words = bound_name(setup, bound) + ("" if run.glance else f" · {bound_risk(setup, bound)}")
        size = pen.canvas.px(18)
        subject = pen.frame.move_to(size=(size, size)).move_to(center=pen.pixel(_worst(bound)))
        label_beside(pen, subject, [Label(words, WHITE, _PLATE_INK, border=EXPOSED)])


def _worst(bound: Bound) -> Point:
    """The middle of its longest exposed stretch."""
    lines = [shapely.LineString(stretch) for stretch in bound.exposed or [bound.path]]
    middle = max(lines, key=lambda line: line.length).interpolate(0.5, normalized=True)
    return (middle.x, middle.y)
