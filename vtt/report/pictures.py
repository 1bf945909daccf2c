"""Pictures of the table, with traces of the moves, fire and losses that led to it."""

import io
from collections.abc import Sequence

import pygame
from pygame import Surface

from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.fields import draw_ground
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.mission import draw_mission
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.picture import draw_zones
from vtt.drawing.table.traces import draw_fallen, draw_traces
from vtt.drawing.table.troop_labels import label_troops
from vtt.drawing.table.troops import draw_troops, occupied_buildings
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.events import Event
from vtt.engine.position import Position
from vtt.wording.names import Names

_LONGEST_SIDE = 1320


def draw_scene(
    pen: Pen,
    view: Position,
    painter: TerrainPainter,
    events: Sequence[Event],
    names: Names,
    deploying: bool,
    budget: float | None = None,
) -> bool:
    """Draws the table with the traces of `events`, and the zones if `deploying`.

    Returns whether the terrain was finished within `budget` seconds.
    """
    painter.follow(view.setup.table)
    finished = draw_ground(pen, painter, occupied_buildings(view), None, budget)
    if deploying:
        draw_zones(pen, view)
    draw_mission(pen, view)
    draw_traces(pen, events, names)
    draw_fallen(pen, events, names)
    draw_troops(pen, view)
    markings_of(view).draw_over(pen)
    return finished


def scene_jpeg(
    view: Position, painter: TerrainPainter, events: Sequence[Event], names: Names, deploying: bool
) -> bytes:
    """The scene as a JPEG, with its units labelled.

    A painted table is a fifth of the size as a JPEG, which keeps a report small enough to mail.
    """
    table = view.setup.table
    zoom = _LONGEST_SIDE / max(table.width, table.height)
    canvas = Canvas(Surface((round(table.width * zoom), round(table.height * zoom))), 1)
    pen = Pen(canvas, Viewport(zoom, (0, 0)))
    draw_scene(pen, view, painter, events, names, deploying)
    label_troops(pen, view, names)
    picture = io.BytesIO()
    pygame.image.save(canvas.surface, picture, "table.jpg")
    return picture.getvalue()
