"""The table itself on the play screen, layer on layer."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import shapely
from pygame import Rect, Surface

from vtt.analysis.routes.runs import Run
from vtt.drawing.canvas.palette import BRASS, LINE, PANEL, WHITE
from vtt.drawing.canvas.snapshots import Snapshot
from vtt.drawing.plans.runs import draw_run
from vtt.drawing.table.auras import draw_auras, label_auras
from vtt.drawing.table.fields import GroundOverlay, draw_ground
from vtt.drawing.table.hedges import hedges_of
from vtt.drawing.table.labels import Label, fault_label, label_beside
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.mission import draw_mission
from vtt.drawing.table.overlays import draw_halo
from vtt.drawing.table.pen import DASHED, Pen
from vtt.drawing.table.picture import draw_zones
from vtt.drawing.table.rulers import draw_margins
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.threats import Threat, draw_threats, label_threats
from vtt.drawing.table.troop_labels import label_troops
from vtt.drawing.table.troops import (
    draw_troops,
    occupied_buildings,
)
from vtt.drawing.terrain import TerrainPainter
from vtt.geometry.points import Point
from vtt.ui.play.play_ui import PlayUi
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.ground import ground_text
from vtt.wording.phrasebook import names_for

_PAINT_SECONDS, _ZOOM_REST_SECONDS = 0.012, 0.15


class TableView:
    """Draws the terrain, the troops, the tools and the labels. A team's planned route shows while it acts."""

    def __init__(self, play_ui: PlayUi, routes: Mapping[str, Run]) -> None:
        self._play_ui, self._table, self._routes = play_ui, play_ui.table, routes
        self._painter = TerrainPainter(self._table.seat.view.setup.table)
        self.painted = False
        self._snapshot: tuple[object, Snapshot] | None = None
        self._backdrop: tuple[object, Surface, list[Rect]] | None = None
        self._zoom, self._zoomed_at = 0.0, -math.inf
        # A refusal stays beside the spot where it was given, so that it can be clicked.
        self._noticed: tuple[Tip | None, Point] = (None, (0, 0))

    def draw(
        self,
        gui: Gui,
        area: Rect,
        tools: list[Tool],
        dock: Rect,
        box: tuple[Point, Point] | None,
        now: float,
        *,
        hurried: bool,
    ) -> None:
        """Draws the table. The first of `tools` is the decision's; an instrument may follow it.

        Labels keep clear of the `dock`. In a `hurried` frame only a drag or a zoom has changed anything,
        and no terrain is painted.
        """
        camera = self._table.camera
        with gui.clipped(area):
            draw_margins(gui, area, camera.viewport, self._table.view.setup.table)
        if zooming := hurried and camera.viewport.zoom != self._zoom:
            self._zoomed_at = now
        self._zoom = camera.viewport.zoom
        subject = (camera.frame, self._table.view, tools)
        if self._snapshot and self._snapshot[0] == subject and now < self._zoomed_at + _ZOOM_REST_SECONDS:
            # Every base and tile would be painted afresh at each step, only to be thrown away at the next.
            with gui.clipped(camera.frame):
                if not self._snapshot[1].place(camera.viewport).contains(camera.frame):
                    self._painter.sketch(gui.surface, camera.viewport)
                self._snapshot[1].draw(gui.surface, camera.viewport)
            self.painted = False
            return
        self._draw_layers(gui, area, tools, dock, box, -1 if hurried else _PAINT_SECONDS)
        table, viewport = self._painter.table, camera.viewport
        shown = Rect(viewport.origin, (table.width * viewport.zoom, table.height * viewport.zoom)).clip(
            camera.frame
        )
        # No zoom follows in the middle of a drag, so the copy would be wasted.
        wanted = shown and (zooming or not hurried)
        self._snapshot = (subject, Snapshot.of(gui.surface, shown, camera.viewport)) if wanted else None

    def _draw_layers(
        self,
        gui: Gui,
        area: Rect,
        tools: list[Tool],
        dock: Rect,
        box: tuple[Point, Point] | None,
        budget: float,
    ) -> None:
        table, camera = self._table, self._table.camera
        view, animated = table.view, table.playback.current
        with gui.clipped(camera.frame):
            pen = Pen(gui, camera.viewport)
            pointed = self._pointed_at(gui) if tools and not tools[0].dragged else None
            ringed = self._ringed(pointed) if tools else None
            threats = self._play_ui.threats(ringed) if ringed else ()
            looked_at = [team for team in (table.selected, pointed, ringed) if team and tools]
            looked_at = [team for team in looked_at if team == ringed or team not in tools[0].aimed_at()]
            self._draw_backdrop(pen, tools, looked_at, (ringed or "", threats), budget)
            decision = table.seat.decision
            if decision and (route := self._routes.get(table.actor or "")):
                draw_run(pen, route, side_colours_of(view.setup, decision.side), faint=True)
            for tool in tools:
                tool.draw_under(pen)
            draw_troops(pen, view, [name for tool in tools for name in tool.highlighted()], under=False)
            draw_halo(pen, view.standing.get(pointed or "", {}).values(), WHITE)
            pen.barred.append(dock)
            for tool in tools:
                tool.draw_over(pen)
            markings_of(view).draw_over(pen)
            if animated:
                self._play_ui.draw_effect(pen, animated, table.playback.progress)
            if box:
                pen.outline(shapely.MultiPoint(box).envelope, BRASS, 1, dash=DASHED)
            self._play_ui.draw_news(gui, pen)
            self._draw_words(gui, pen, tools, pointed)
            if ringed:
                label_threats(pen, view, ringed, threats)
            label_auras(pen, view, looked_at)
        if tools and gui.hovered is None and camera.frame.collidepoint(gui.mouse):
            self._describe_ground(gui, area)

    def _draw_backdrop(
        self,
        pen: Pen,
        tools: list[Tool],
        looked_at: list[str],
        rings: tuple[str, Sequence[Threat]],
        budget: float,
    ) -> None:
        """Draws the terrain and what is marked on it. A drag keeps the picture while it stays the same."""
        table, view, surface = self._table, self._table.view, pen.canvas.surface
        roofless = occupied_buildings(view, [spot for tool in tools for spot in tool.roofless_spots()])
        field, hurried = self._field(tools, budget < 0), budget < 0
        key = (
            pen.viewport,
            pen.frame,
            roofless,
            field,
            looked_at,
            [(tool, tool.backdrop()) for tool in tools],
        )
        if hurried and self._backdrop and self._backdrop[0] == key:
            surface.blit(self._backdrop[1], pen.frame)
            pen.spare(hedges_of(view.setup.table, pen.viewport))
            pen.taken = list(self._backdrop[2])
            return
        self._painter.follow(view.setup.table)
        self.painted = draw_ground(pen, self._painter, roofless, field, budget)
        self._play_ui.draw_on_ground(pen)
        if (decision := table.seat.decision) and decision.kind == "deployment":
            draw_zones(pen, view, decision.side)
        draw_threats(pen, view, *rings)
        draw_auras(pen, view, looked_at)
        draw_mission(pen, view)
        for tool in tools:
            tool.draw_backdrop(pen)
        markings_of(view).draw_under(pen)
        kept = hurried and tools and tools[0].dragged
        self._backdrop = (key, surface.subsurface(pen.frame).copy(), list(pen.taken)) if kept else None

    def _pointed_at(self, gui: Gui) -> str | None:
        """The team or the marker under the pointer, on the table or in the roster."""
        table = self._table
        if gui.hovered is not None:
            return gui.hovered.removeprefix("roster-") if gui.hovered.startswith("roster-") else None
        on_table = table.camera.frame.collidepoint(gui.mouse)
        return table.team_under(table.camera.viewport.point(gui.mouse)) if on_table else None

    def _ringed(self, pointed: str | None) -> str | None:
        """The team whose threat rings show, if any do."""
        table = self._table
        teams = (pointed, table.selected, table.actor) if table.shows_threats else ()
        return next((team for team in teams if team in table.view.standing), None)

    def _field(self, tools: list[Tool], rough: bool) -> GroundOverlay | None:
        """The field of fire to show: the selected team's, or else the tool's."""
        table, view = self._table, self._table.seat.view
        if tools and (overlay := tools[0].overlay()):
            return overlay
        team, poses = (tools[0].field_to_show() if tools else None) or ("", {})
        aimed_at = tools[0].aimed_at() if tools else ()
        if tools and table.selected in view.standing and table.selected not in (team, *aimed_at):
            team, poses = table.selected or "", {}
        return table.field(team, poses, rough=rough) if team else None

    def _draw_words(self, gui: Gui, pen: Pen, tools: list[Tool], pointed: str | None) -> None:
        """Draws the labels, those that matter most first."""
        table = self._table
        # Before the labels that come and go with the pointer, or it would run from a click.
        table.notice_place = Rect()
        if table.notice:
            self._draw_notice(gui, pen, table.notice)
        for tool in reversed(tools):
            tool.label(pen)
        aimed_at = tools[0].aimed_at() if tools else ()
        chosen = [name for name in (*aimed_at, table.selected, table.actor) if name and tools]
        notes = tools[0].notes() if tools else None
        table.labels = label_troops(pen, table.view, table.seat.names, chosen, notes, pointed)

    def _draw_notice(self, gui: Gui, pen: Pen, notice: Tip) -> None:
        if self._noticed[0] is not notice:
            self._noticed = (notice, gui.mouse)
        spot = Rect(self._noticed[1], (0, 0)).inflate(gui.px(30), gui.px(30)).clamp(pen.frame)
        labels = [fault_label(notice.rule, notice.text)]
        if notice.rule:
            labels.append(Label(gui.hint_for(notice), icon="whistle"))
        if (place := label_beside(pen, spot, labels)) and notice.rule:
            self._table.notice_place = place
            gui.add(Hotspot("notice", place.copy(), partial(self._table.dispute, notice)))

    def _describe_ground(self, gui: Gui, area: Rect) -> None:
        """Says what the terrain under the pointer does, in the margin, where it hides nothing."""
        table = self._table
        point = table.camera.viewport.point(gui.mouse)
        if not table.under(point) and (
            words := ground_text(
                names_for(table.view, table.seat.player_names), point, table.camera.length_of(9)
            )
        ):
            plate = Rect(0, 0, min(gui.width_of(words, 13) + gui.px(20), area.w), gui.px(23))
            plate.midtop = (area.centerx, area.top + gui.px(2))
            gui.plate(plate, PANEL, LINE, corner=6)
            gui.text(words, plate.center, 13, anchor="center", width=plate.w - gui.px(8))
