"""The table as it stood at the stop being looked at."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.table.auras import draw_auras, label_auras
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.rulers import draw_margins, inside_margins
from vtt.drawing.table.troop_labels import label_troops
from vtt.drawing.table.troops import marker_footprints
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.position import Position
from vtt.geometry.contact import pick
from vtt.report.pictures import draw_scene
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.timeline.playhead import Playhead
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _

_PAINT_SECONDS = 0.012


class PastTable:
    """Draws the table at the playhead, with what has just happened on it."""

    def __init__(self, table: Tabletop, playhead: Playhead) -> None:
        self._table, self._playhead = table, playhead
        self._painter = TerrainPainter(table.seat.view.setup.table)
        self._followed: object = None
        self.painted = False

    def draw_table(self, gui: Gui, area: Rect, view: Position) -> None:
        camera, names, events = self._table.camera, self._playhead.story.names, self._playhead.events
        camera.reframe(inside_margins(gui, area), gui.scale)
        subjects = [event.values.get(key, "") for event in events for key in ("unit", "target")]
        # Those in the news are named and kept in view, unless a whole turn's would bury the table.
        chosen = [team for team in subjects if team in view.standing and self._playhead.stride != "turn"]
        stop = self._playhead.story.stops[self._playhead.index]
        if chosen and stop is not self._followed:
            camera.show(view.centre(chosen[0]))
        self._followed = stop
        with gui.clipped(area):
            draw_margins(gui, area, camera.viewport, view.setup.table)
        with gui.clipped(camera.frame):
            pen = Pen(gui, camera.viewport)
            self.painted = draw_scene(pen, view, self._painter, events, names, not stop.turn, _PAINT_SECONDS)
            pointed = self._pointed_at(gui, view)
            draw_auras(pen, view, pointed)
            label_troops(pen, view, names, chosen, pointed=next(iter(pointed), None))
            label_auras(pen, view, pointed)

    def _pointed_at(self, gui: Gui, view: Position) -> list[str]:
        camera = self._table.camera
        if gui.hovered is not None or not camera.frame.collidepoint(gui.mouse):
            return []
        pieces = {**view.footprints, **marker_footprints(view)}
        name = pick(pieces, camera.viewport.point(gui.mouse), self._table.click_margin)
        return [view.figures[name].team if name in view.figures else name] if name else []

    def draw_zoom(self, gui: Gui, area: Rect) -> None:
        camera, size = self._table.camera, gui.px(38)
        buttons = [
            Button("fit", "", camera.fit, pygame.K_HOME, "fit", tip=Tip(_("Show the whole table."))),
            Button("zoom-out", "", partial(camera.zoom, -2), None, "zoom-out", tip=Tip(_("Farther"))),
            Button("zoom-in", "", partial(camera.zoom, 2), None, "zoom-in", tip=Tip(_("Closer"))),
        ]
        for row, button in enumerate(buttons, 1):
            draw_button(
                gui, Rect(area.right - gui.px(46), area.bottom - gui.px(44 * row), size, size), button
            )
