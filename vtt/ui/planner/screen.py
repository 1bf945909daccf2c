"""The planner's screen: its layout, and who gets each event."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PAPER, PAPER_TEXT, SECONDARY
from vtt.drawing.plans.plan_map import PlanMap, draw_chart, label_chart
from vtt.drawing.table.labels import Label, fault_label, label_beside
from vtt.drawing.table.pen import DASHED, Pen
from vtt.drawing.table.rulers import draw_margins, inside_margins
from vtt.drawing.table.side_colours import livery_of
from vtt.drawing.terrain import TerrainPainter
from vtt.files.scenarios.drafts import Draft
from vtt.geometry.points import Point
from vtt.ui.planner import bars, sections
from vtt.ui.planner.comparison import Comparison
from vtt.ui.planner.exporting import export_plan
from vtt.ui.planner.map_updater import MapUpdater
from vtt.ui.planner.probe import Probing
from vtt.ui.planner.route_section import route_section
from vtt.ui.planner.sources import DraftSource, PlanSource
from vtt.ui.planner.state import PlannerState, plan_name
from vtt.ui.planner.tools import Arming, Arranging, Routing, Taping
from vtt.ui.planner.watchers_panel import draw_watchers
from vtt.ui.play.panels.banner import draw_secrets_banner
from vtt.ui.play.table.gestures import Gestures
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.ui.widgets.notices import Waiting
from vtt.ui.widgets.panels import draw_frame
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _
from vtt.wording.numbers import decimal

_TOP, _STRIP, _PANEL, _FOOT, _HINT = 64, 76, 312, 74, 22
_PAINT_SECONDS = 0.012


class _Pointer(Gestures[Arranging]):
    def _clicked(self, tool: Arranging, point: Point, adding: bool) -> None:
        tool.click(point)


def _draw_zones(pen: Pen, chart: PlanMap) -> None:
    """Where each side starts. A tint would be taken for fire."""
    setup = chart.position.setup
    for side in setup.sides:
        if side.ground.is_valid:
            colours = livery_of(setup, side.id)
            pen.outline(side.ground & setup.table.shape, colours.text, 1, casing=colours.deep, dash=DASHED)


class Planner(Screen):
    def __init__(self, navigation: Navigation, source: Draft | PlanSource) -> None:
        bench = DraftSource(navigation, source) if isinstance(source, Draft) else source
        self.study = study = PlannerState(bench)
        self.camera, self.charting = study.camera, MapUpdater(study)
        self.comparison = Comparison(study, self.charting)
        self._painter = TerrainPainter(bench.position.setup.table)
        self._pointer = _Pointer(study.camera)
        self._tools = {
            "select": Arranging(study),
            "weapon": Arming(study),
            "route": Routing(study),
            "probe": Probing(study),
            "tape": Taping(study),
        }
        study.tool = "select" if study.listed or bench.in_game else "weapon"

    @property
    def tool(self) -> Arranging:
        return self._tools[self.study.tool]

    def intercept(self, event: pygame.Event, now: float) -> bool:
        self._pointer.track_keys(event)
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self.study.notice = ""
        if not self._pointer.dragging:
            return False
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self._pointer.handle(event, self.tool, event.pos)
            return True
        # A shortcut in the middle of a drag would leave it to another tool, or another plan.
        return event.type == pygame.KEYDOWN and event.key != pygame.K_ESCAPE

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        study = self.study
        if event.type != pygame.KEYDOWN or event.key != pygame.K_ESCAPE:
            self._pointer.handle(event, self.tool, gui.mouse)
        elif self.tool.cancel():
            return
        elif study.figure or study.tool != "select":
            study.choose(None)
            study.tool = "select"
        elif study.bench.in_game and (back := study.bench.way_out().click):
            back()

    def draw(self, gui: Gui, now: float) -> None:
        study, screen = self.study, gui.surface.get_rect()
        self._pointer.advance(gui, now)
        top = screen.move_to(height=gui.px(_TOP))
        strip = Rect(0, top.bottom + 1, gui.px(_STRIP), screen.h - top.h)
        panel = strip.move_to(width=gui.px(_PANEL)).move_to(right=screen.right)
        foot = Rect(strip.right + 1, screen.h - gui.px(_FOOT), panel.left - strip.right - 2, gui.px(_FOOT))
        chart = self.charting.chart()
        compared = self.comparison.advance()
        painted = self._draw_table(gui, Rect(foot.left, strip.top, foot.w, foot.top - strip.top - 1), chart)
        bars.draw_foot(gui, foot, study, chart)
        bars.draw_strip(gui, strip, study)
        self._draw_panel(gui, panel)
        bars.draw_top_bar(gui, top, study, self._buttons())
        refining = not self.charting.settled and study.draft is None
        self.busy = refining or not (painted and compared) or self._pointer.busy

    def _buttons(self) -> list[Button]:
        study = self.study
        export = Button(
            "export",
            _("Print map"),
            self._export,
            tip=Tip(_("Write this plan as a picture, to take to a real table.")),
        )
        return [
            *study.bench.buttons(),
            export,
            study.bench.play(
                study.plan, list(study.watchers), self.charting.safest or self.charting.shortest
            ),
        ]

    def _export(self) -> None:
        study = self.study
        plan = plan_name(study.index)
        navigation, title = study.bench.navigation, _("Print map")
        seat = study.bench.seat
        owner = seat.names.side(seat.looking) if seat and seat.looking else None
        write = partial(
            export_plan, navigation, self.charting.finished(), plan, bars.heading_of(study), owner
        )
        navigation.ask(Waiting(title, _("Drawing the map…"), write))

    def _draw_table(self, gui: Gui, area: Rect, chart: PlanMap) -> bool:
        """Returns whether its terrain is painted."""
        study, camera, table = self.study, self.camera, chart.position.setup.table
        if self._painter.table is not table:
            self._painter = TerrainPainter(table, after=self._painter)
            camera.resize(table)
        area.h -= gui.px(_HINT)
        camera.reframe(inside_margins(gui, area), gui.scale)
        with gui.clipped(area):
            draw_margins(gui, area, camera.viewport, table)
        with gui.clipped(camera.frame):
            pen = Pen(gui, camera.viewport)
            painted = draw_chart(pen, self._painter, chart, _PAINT_SECONDS)
            if not study.bench.in_game:
                _draw_zones(pen, chart)
            self.tool.draw(pen)
            if seat := study.bench.seat:
                draw_secrets_banner(pen, seat)
            news = [fault_label(None, study.notice)] * bool(study.notice)
            if study.kind == "reverse" and not study.team:
                news.append(Label(_("Click any unit to see from where it can be shot."), PAPER, PAPER_TEXT))
            label_beside(pen, Rect(pen.frame.midtop, (1, 1)), news)
            self.tool.label(pen)
            label_chart(pen, chart)
        gui.text(
            self._hint(gui, chart),
            (area.centerx, area.bottom + gui.px(_HINT / 2)),
            13,
            SECONDARY,
            anchor="center",
            width=area.w,
        )
        return painted

    def _hint(self, gui: Gui, chart: PlanMap) -> str:
        danger, hint = self.charting.danger, self.tool.hint()
        if (
            chart.kind == "danger"
            and danger
            and (losses := danger.at(*self.camera.viewport.point(gui.mouse)))
        ):
            return _("Expected losses here: {losses}", losses=decimal(losses, "0.00"))
        return hint

    def _draw_panel(self, gui: Gui, panel: Rect) -> None:
        study, tool = self.study, self.tool
        draw_frame(gui, panel)
        room, parts = panel.inflate(-gui.px(32), -gui.px(20)), []
        if isinstance(tool, Arming):
            parts.append(sections.weapons_section(study, tool))
        elif isinstance(tool, Routing) and not study.runner:
            parts.append(sections.stand_in_section(tool))
        else:
            if study.team and study.tool == "select":
                parts.append(sections.unit_section(study, study.team))
            if study.runner:
                parts.append(route_section(study, self.charting, brief=bool(parts)))
        if not isinstance(tool, Arming) and (comparison := self.comparison.section()):
            parts.insert(0, comparison)
        for part in reversed(parts):
            place = room.move_to(height=gui.px(part.height)).move_to(bottom=room.bottom)
            part.draw(gui, place)
            gui.surface.fill(LINE, Rect(place.left, place.top - gui.px(6), place.w, 1))
            room.h -= place.h + gui.px(12)
        verdicts = tool.verdicts() if isinstance(tool, Probing) else {}
        draw_watchers(gui, room, study, self.charting.survey, verdicts)
