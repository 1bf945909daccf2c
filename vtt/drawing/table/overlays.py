"""What is drawn over the table to explain it: fields of fire, zones, paths, links and sight lines."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import (
    BLOCKED_SIGHT,
    BRASS,
    CLEAR_SIGHT,
    EXPOSED,
    INK,
    WHITE,
    Colour,
    SideColours,
)
from vtt.drawing.table.pen import DASHED, Pen
from vtt.engine.movement.coherency import links
from vtt.engine.position import Position
from vtt.engine.settings import TableRules
from vtt.geometry.bases import Footprint, nearest_points
from vtt.geometry.points import Point, bearing, step
from vtt.geometry.sight.lines import Sightline

KNOB_RADIUS = 10


def draw_zone(pen: Pen, zone: BaseGeometry, colours: SideColours, *, strong: bool) -> None:
    """Draws a deployment zone: a tint with a dashed border."""
    pen.tint(zone, colours.field, 0.13 if strong else 0.05)
    pen.outline(zone, colours.text, 2 if strong else 1, casing=colours.deep, dash=DASHED)


def draw_reach(pen: Pen, rings: Sequence[BaseGeometry], beyond: BaseGeometry, colours: SideColours) -> None:
    """Draws the ground within reach, with a line at the end of each PA.

    That `beyond` a crossing is hatched.
    """
    pen.tint(beyond, WHITE, 0.08, WHITE)
    pen.tint(rings[-1], WHITE, 0.2)
    for ring in rings[:-1]:
        pen.outline(ring, colours.hatch, 1, casing=None, dash=(4, 5))
    pen.outline(rings[-1], WHITE, 1, casing=None)


def draw_links(pen: Pen, rules: TableRules, team: Mapping[str, Footprint], colours: SideColours) -> None:
    """T3: draws a team's coherency links. One that fails is dashed as well as red."""
    for link in links(rules, team):
        ends = nearest_points(team[link.figure], team[link.other])
        if link.holds:
            pen.line(ends, colours.hatch, 2, casing=colours.deep)
        else:
            pen.line(ends, EXPOSED, 3, casing=WHITE, dash=(4, 8))


def coherency_ring(rules: TableRules, others: Sequence[Footprint]) -> BaseGeometry:
    """T3: the ground that a base must touch to be linked to one of `others`."""
    return shapely.union_all(
        [base.core().buffer(base.base.rounding + rules.coherency, 64) for base in others]
    )


def draw_tick(pen: Pen, at: Point, text: str, fill: Colour, *, exposed: bool = False) -> None:
    """Draws a numbered mark on a path: round, or a diamond where the path is under fire."""
    canvas = pen.canvas
    x, y = pen.pixel(at)
    if exposed:
        for ink, size in ((WHITE, canvas.px(16)), (EXPOSED, canvas.px(13))):
            corners = [(x - size, y), (x, y - size), (x + size, y), (x, y + size)]
            pygame.draw.polygon(canvas.surface, ink, corners)
            pygame.draw.aalines(canvas.surface, ink, True, corners)
    else:
        pen.dot(at, 10, fill, WHITE)
    place = canvas.text(text, (x, y), 13, WHITE, bold=True, anchor="center")
    pen.taken.append(place.inflate(canvas.px(16), canvas.px(6)))


def draw_exposed(pen: Pen, points: Sequence[Point]) -> None:
    """Draws a stretch of a path that is under fire: thick and red, with chevrons along it."""
    pen.line(points, EXPOSED, 9, casing=WHITE, keep_clear=True)
    path = shapely.LineString(points)
    size = pen.canvas.px(4) / pen.viewport.zoom
    for number in range(1, min(math.floor(path.length / (3 * size)), 200) + 1):
        behind, tip = (path.interpolate(3 * size * number - back) for back in (2 * size, size))
        facing = bearing((behind.x, behind.y), (tip.x, tip.y))
        wings = [step((tip.x, tip.y), facing + turn, size) for turn in (135, -135)]
        pen.line([wings[0], (tip.x, tip.y), wings[1]], WHITE, 2, casing=None)


def draw_knob(pen: Pen, footprint: Footprint, knob: Point) -> None:
    """Draws the handle that turns a base."""
    base, pose = footprint
    pen.line([step(pose.at, pose.facing, base.length / 2), knob], BRASS, 2)
    pen.dot(knob, KNOB_RADIUS, BRASS)
    pen.taken.append(pen.canvas.icon("turn", pen.pixel(knob), 14, INK).inflate(8, 8))


def draw_cross(pen: Pen, at: Point, colour: Colour) -> None:
    pen.dot(at, 10, colour, WHITE)
    pen.taken.append(pen.canvas.icon("cross", pen.pixel(at), 14, WHITE))


def draw_sightline(pen: Pen, position: Position, line: Sightline) -> None:
    """Draws a line of sight. A blocked one is dashed, with its blockers outlined and a cross at its stop."""
    if line.clear:
        pen.line([line.start, line.end], CLEAR_SIGHT, 3, casing=WHITE, keep_clear=True)
        return
    for blocker in position.sight_blockers.blockers:
        if blocker.id in line.blockers:
            pen.outline(blocker.shape, BLOCKED_SIGHT, 3, casing=WHITE)
    pen.line([line.start, line.end], BLOCKED_SIGHT, 3, casing=WHITE, dash=(7, 10), keep_clear=True)
    draw_cross(pen, line.stop or line.end, BLOCKED_SIGHT)


def draw_ring(pen: Pen, footprint: Footprint, colour: Colour, *, dashed: bool = False) -> None:
    """Draws a line just outside one base."""
    ring = footprint.outline().buffer(pen.canvas.px(4) / pen.viewport.zoom)
    pen.outline(ring, colour, 2, casing=INK, dash=(4, 6) if dashed else None)


def draw_halo(pen: Pen, bases: Collection[Footprint], colour: Colour, *, dashed: bool = False) -> None:
    """Draws one line round a whole unit: in a crowd, a ring for each base would hide them all."""
    if bases:
        ring = _halo(tuple(bases), pen.canvas.px(4) / pen.viewport.zoom)
        pen.outline(ring, colour, 2, casing=INK, dash=(4, 6) if dashed else None)


@lru_cache(maxsize=64)
def _halo(bases: tuple[Footprint, ...], margin: float) -> BaseGeometry:
    """A smooth outline round some bases, `margin` out from them, that bridges the small gaps."""
    bridge = bases[0].base.inner_radius
    grown = [base.core().buffer(base.base.rounding + margin + bridge, quad_segs=6) for base in bases]
    return shapely.union_all(grown).buffer(-bridge, quad_segs=4)
