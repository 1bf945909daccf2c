"""A whole table as one picture, drawn off screen."""

from pygame import Surface

from vtt.analysis.coverage import trooper
from vtt.analysis.planning.fields_of_fire import FieldsOfFire, watchers_of
from vtt.drawing.canvas.palette import INK
from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.fields import coverage_field, draw_ground
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.mission import draw_mission
from vtt.drawing.table.overlays import draw_zone
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.rulers import LEFT, TOP, draw_margins, inside_margins
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troop_labels import label_troops
from vtt.drawing.table.troops import draw_troops, occupied_buildings
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.deployment.places import undeployed
from vtt.engine.position import Position
from vtt.wording.phrasebook import names_for

_LONGEST_SIDE = 1500
_BORDER = 20


def draw_zones(pen: Pen, view: Position, strong: str | None = None) -> None:
    """Draws the deployment zones of the sides that may still have something to place.

    If `strong` names a side, the other's is faint.
    """
    for side in view.setup.sides:
        if side.deploys_in_secret or undeployed(view, side.id):
            zone = side.ground.intersection(view.setup.table.shape)
            draw_zone(pen, zone, side_colours_of(view.setup, side.id), strong=strong in (None, side.id))


def draw_table(
    pen: Pen, view: Position, painter: TerrainPainter, arcs: str | None = None, budget: float | None = None
) -> bool:
    """Draws the terrain, zones, objectives and troops, and the fields of fire of the side `arcs`.

    Returns whether the terrain was finished within `budget` seconds.
    """

    field = None
    if arcs:
        survey = FieldsOfFire()
        survey.update(view, watchers_of(view, arcs), trooper(view))
        field = coverage_field(view.setup.table, survey.coverage)
    painter.follow(view.setup.table)
    finished = draw_ground(pen, painter, occupied_buildings(view), field, budget)
    draw_zones(pen, view)
    draw_mission(pen, view)
    draw_troops(pen, view)
    markings_of(view).draw_over(pen)
    return finished


def table_png(view: Position, arcs: str | None = None) -> bytes:
    """A PNG file of the whole table, with its rulers and labels.

    It has the fields of fire of the side `arcs`, as far as the view shows its teams.
    """
    table = view.setup.table
    zoom = _LONGEST_SIDE / max(table.width, table.height)
    size = (LEFT + round(table.width * zoom) + _BORDER, TOP + round(table.height * zoom) + _BORDER)
    canvas, viewport = Canvas(Surface(size), 1), Viewport(zoom, (LEFT, TOP))
    canvas.surface.fill(INK)
    draw_margins(canvas, canvas.surface.get_rect(), viewport, table)
    canvas.surface.set_clip(inside_margins(canvas, canvas.surface.get_rect()))
    pen = Pen(canvas, viewport)
    draw_table(pen, view, TerrainPainter(table), arcs)
    label_troops(pen, view, names_for(view))
    return canvas.png()
