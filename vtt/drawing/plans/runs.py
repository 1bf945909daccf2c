"""A run on the table: its way, its exposed stretches, its crossings, and a numbered tick for each bound."""

import math
from collections.abc import Iterator, Sequence

import shapely
from pygame import Rect
from shapely.ops import substring

from vtt.analysis.routes.bounds import Bound
from vtt.analysis.routes.planned_bounds import Crossing
from vtt.analysis.routes.runs import Run
from vtt.drawing.canvas.palette import BRASS, EXPOSED, INK, PINNED, WHITE, Colour, SideColours, mixed
from vtt.drawing.table.labels import Label, label_beside
from vtt.drawing.table.overlays import draw_exposed, draw_tick
from vtt.drawing.table.pen import DOTTED, Pen
from vtt.engine.setup import Setup
from vtt.geometry.points import Point, bearing, step
from vtt.wording.runs import bound_name, bound_risk, crossing_text

_PLATE_INK = mixed(EXPOSED, INK, 0.3)
_OTHER_DASH = (6, 12)
_ICONS = {"through": "door", "over": "climb", "climb": "climb"}
# In design pixels: the room that a tick or a crossing takes, and the least red that shows beside a tick.
_MARK, _LEAST_RED = 26, 34


def draw_run(pen: Pen, run: Run, colours: SideColours, *, faint: bool = False) -> None:
    """Draws a run's path, red where it is exposed.

    `faint` is for the other route, beside the chosen one: thin, and dashed all the way.
    """
    if not run.bounds:
        return
    way = [point for bound in run.bounds for point in bound.path]
    if faint:
        red = shapely.MultiLineString([stretch for bound in run.bounds for stretch in bound.exposed])
        _draw_rival(pen, shapely.LineString(way), red, colours)
        return
    pen.line(way, colours.base, 5, casing=WHITE, keep_clear=True)
    draw_stretches(pen, run)
    for bound in (bound for bound in run.bounds if bound.crossing and not bound.exposed):
        pen.line(bound.path, BRASS, 4, dash=DOTTED)


def _draw_rival(
    pen: Pen, way: shapely.LineString, red: shapely.MultiLineString, colours: SideColours
) -> None:
    """Draws the route not taken.

    It goes dash by dash, since two dashed lines over each other would fill each other's gaps.
    """
    ink, gap = (_table_length(pen, pixels) for pixels in _OTHER_DASH)
    for number in range(min(math.ceil(way.length / (ink + gap)), 2000)):
        first, last = (way.interpolate(number * (ink + gap) + along) for along in (0, ink))
        colour = EXPOSED if red.dwithin(first, ink) else colours.deep
        pen.line([(first.x, first.y), (last.x, last.y)], colour, 3, casing=WHITE, keep_clear=True)


def draw_stretches(pen: Pen, run: Run) -> None:
    """Draws only the exposed stretches of a run. Stretches that meet are drawn as one."""
    joined: list[list[Point]] = []
    for stretch in (stretch for bound in run.bounds for stretch in _red_stretches(pen, bound)):
        if joined and math.dist(joined[-1][-1], stretch[0]) < 1e-6:
            joined[-1] += stretch
        else:
            joined.append(list(stretch))
    for stretch in (stretch for bound in run.bounds for stretch in bound.strays):
        pen.line(stretch, WHITE, 8, casing=None)
    for stretch in (stretch for bound in run.bounds for stretch in bound.strays):
        pen.line(stretch, EXPOSED, 5, casing=None, keep_clear=True)
    for points in joined:
        draw_exposed(pen, points)
    pen.taken += [_mark_rect(pen, at) for at in (*tick_places(pen, run), *(c.at for c in _crossings(run)))]


def _red_stretches(pen: Pen, bound: Bound) -> Iterator[Sequence[Point]]:
    """The stretches of a bound to draw in red.

    A glimpse too short to show from under a tick is drawn longer, within its bound.
    """
    way = shapely.LineString(bound.path)
    least = _table_length(pen, _LEAST_RED)
    for stretch in bound.exposed:
        line = shapely.LineString(stretch)
        if line.length >= least:
            yield stretch
        elif way.length <= least:
            yield bound.path
        else:
            start = min(max(way.project(line.centroid) - least / 2, 0), way.length - least)
            yield [(x, y) for x, y in shapely.get_coordinates(substring(way, start, start + least)).tolist()]


def tick_places(pen: Pen, run: Run) -> list[Point]:
    """The place of each bound's tick: where it ends, or beside that if another mark is in the way."""
    room = _table_length(pen, _MARK)
    marks = [crossing.at for crossing in _crossings(run)]
    first = len(marks)
    for bound in run.bounds:
        end, way = bound.path[-1], shapely.LineString(bound.path)
        if bound is run.bounds[-1] and not bound.crossing:
            # The last stands short, so as not to hide whoever arrives.
            short = way.interpolate(max(way.length - room, way.length / 2))
            end = (short.x, short.y)
        ahead = bearing(bound.path[0], bound.path[-1])
        around = (step(end, ahead + turn, room * far) for far in (0, 1, 2) for turn in (90, -90, 180, 0))
        marks.append(next((at for at in around if all(math.dist(at, m) >= room for m in marks)), end))
    return marks[first:]


def label_run(pen: Pen, run: Run, setup: Setup) -> None:
    """Draws what no figure may hide: a run's ticks, crossings and plates, and the markers that see it."""
    crossings = _crossings(run)
    ticked = setup.moves_by_pa or len(run.bounds) > 1
    places = tick_places(pen, run) if ticked else [_exposed_middle(bound) for bound in run.bounds]
    for base in run.markers.values():
        ring = base.outline().buffer(_table_length(pen, 7))
        pen.outline(ring, PINNED, 3)
        corner = step(base.at, -45, base.base.radius + _table_length(pen, 10))
        _draw_badge(pen, corner, "spot", PINNED)
    for crossing in crossings:
        _draw_badge(pen, crossing.at, _ICONS[crossing.manner], BRASS)
    if ticked:
        for bound, at in zip(run.bounds, places, strict=True):
            draw_tick(pen, at, str(bound.number), INK, exposed=bound.risky)
    for bound, at in zip(run.bounds, places, strict=True):
        if bound.risky:
            words = bound_name(setup, bound) + ("" if run.glance else f" · {bound_risk(setup, bound)}")
            label_beside(pen, _mark_rect(pen, at), [Label(words, WHITE, _PLATE_INK, border=EXPOSED)])
    for crossing in crossings:
        plate = Label(crossing_text(crossing), BRASS, INK, icon=_ICONS[crossing.manner], border=INK)
        label_beside(pen, _mark_rect(pen, crossing.at), [plate])


def _crossings(run: Run) -> list[Crossing]:
    """A run's crossings, in order. One that takes several PA counts once."""
    return list(dict.fromkeys(bound.crossing for bound in run.bounds if bound.crossing))


def _draw_badge(pen: Pen, at: Point, icon: str, fill: Colour) -> None:
    pen.dot(at, 11, fill)
    pen.canvas.icon(icon, pen.pixel(at), 15, INK)
    pen.taken.append(_mark_rect(pen, at))


def _mark_rect(pen: Pen, at: Point) -> Rect:
    """The pixels that a tick or a badge at a point takes up."""
    return Rect(pen.pixel(at), (0, 0)).inflate(pen.canvas.px(_MARK), pen.canvas.px(_MARK))


def _table_length(pen: Pen, design_pixels: float) -> float:
    """The length on the table that so many design pixels show."""
    return pen.canvas.px(design_pixels) / pen.viewport.zoom


def _exposed_middle(bound: Bound) -> Point:
    """The middle of a bound's longest exposed stretch, or of its path if none is exposed."""
    lines = [shapely.LineString(stretch) for stretch in bound.exposed or [bound.path]]
    middle = max(lines, key=lambda line: line.length).interpolate(0.5, normalized=True)
    return (middle.x, middle.y)
