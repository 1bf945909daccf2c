"""What a mission marks on the table: objectives, exits, a side's secret terrain, and the drift of smoke."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import BRASS, EXPOSED, INK, WHITE, SideColours
from vtt.drawing.table import tokens
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.missions.arrivals import edge_strip
from vtt.engine.missions.exits import edge_line
from vtt.engine.missions.victory import holder
from vtt.engine.position import Position
from vtt.engine.setup import TOWARDS, Edge, Objective
from vtt.engine.terrain import Piece, Table
from vtt.geometry.points import Point, step

# In design pixels: the depth of an exit's band, and the gap between its arrows.
_EXIT_DEPTH, _ARROW_GAP = 18, 70


def draw_mission(pen: Pen, view: Position, *, rings: bool = True) -> None:
    """Draws it all. With `rings`, each objective has the range that it is held from."""
    setup = view.setup
    for piece in setup.laid_pieces:
        _draw_secret(pen, piece, side_colours_of(setup, piece.side))
    for side in setup.sides:
        if side.exit:
            _draw_exit(pen, setup.table, side.exit.edge, side_colours_of(setup, side.id))
    for name, token in view.passing.items():
        if token.drift:
            _draw_drift(pen, setup.table.piece[name], setup.table.wind, token.drift)
    for objective in setup.objectives:
        _draw_objective(pen, view, objective, rings)


def _draw_secret(pen: Pen, piece: Piece, colours: SideColours) -> None:
    """B22: marks a piece that only its side knows to be there, or to be a dummy."""
    if piece.hidden:
        ground = piece.shape.buffer(0 if piece.shape.area else 4 / pen.viewport.zoom)
        pen.tint(ground, EXPOSED, 0.16, EXPOSED, crossed=True)
    pen.outline(piece.shape, colours.text, 2, casing=colours.deep, dash=(5, 7))
    middle = piece.shape.representative_point()
    pen.dot((middle.x, middle.y), 10, colours.deep, colours.text)
    emblem = "hide" if piece.hidden else "help"
    pen.taken.append(pen.canvas.icon(emblem, pen.pixel((middle.x, middle.y)), 13, WHITE))


def _draw_exit(pen: Pen, table: Table, edge: Edge, colours: SideColours) -> None:
    """T15: draws a band along a side's exit, with arrows that point off the table."""
    pixel = pen.canvas.scale / pen.viewport.zoom
    pen.tint(edge_strip(table, edge, _EXIT_DEPTH * pixel), colours.field, 0.4)
    line = edge_line(table, edge)
    count = max(round(line.length / (_ARROW_GAP * pixel)), 2)
    for index in range(count):
        foot = line.interpolate((index + 0.5) / count, normalized=True)
        _draw_head(pen, step((foot.x, foot.y), TOWARDS[edge], -5 * pixel), TOWARDS[edge], 10 * pixel)


def _draw_drift(pen: Pen, piece: Piece, wind: float, length: float) -> None:
    """B20: draws an arrow as long as the piece will drift when the turn ends."""
    middle = piece.shape.centroid
    tip = step((middle.x, middle.y), wind, length)
    pen.line([(middle.x, middle.y), tip], WHITE, 2)
    _draw_head(pen, tip, wind, 7 * pen.canvas.scale / pen.viewport.zoom)


def _draw_head(pen: Pen, tip: Point, facing: float, size: float) -> None:
    pen.line([step(tip, facing + 135, size), tip, step(tip, facing - 135, size)], WHITE, 2)


def _draw_objective(pen: Pen, view: Position, objective: Objective, ring: bool) -> None:
    """Draws an objective with its holder's badge.

    T15: one that scores for one side is rimmed in its colour, and one for the end has an hourglass.
    """
    setup, canvas, side = view.setup, pen.canvas, holder(view, objective)
    colours = side_colours_of(setup, side) if side else None
    if ring:
        reach = _reach(objective.at, setup.rules.objective_reach, setup.table.shape)
        pen.outline(reach, colours.text if colours else BRASS, 2, casing=None, dash=(4, 8))
    if objective.side:
        pen.dot(objective.at, 17, side_colours_of(setup, objective.side).banner, WHITE)
    place = canvas.put(tokens.objective(canvas.px(32)), pen.pixel(objective.at))
    corners = place.inflate(-place.w / 3, -place.h / 3)
    if objective.at_end:
        pen.dot(pen.viewport.point(corners.bottomleft), 7, WHITE)
        canvas.icon("reserve", corners.bottomleft, 10, INK)
    if colours:
        canvas.badge(colours, corners.topright, 12)
    pen.taken.append(place)


@lru_cache(maxsize=32)
def _reach(objective: Point, radius: float, table: BaseGeometry) -> BaseGeometry:
    """The part of the table within `radius` of an objective."""
    return shapely.Point(objective).buffer(radius, quad_segs=24) & table
