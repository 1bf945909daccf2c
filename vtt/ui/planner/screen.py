"""The planner's screen: its layout, and who gets each event."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PAPER, PAPER_TEXT, SECONDARY
from vtt.drawing.plans.plan_map import PlanMap, draw_plan_map, label_plan_map
from vtt.drawing.table.labels import Label, fault_label, label_beside
from vtt.drawing.table.pen import DASHED, Pen
from vtt.drawing.table.rulers import draw_margins, inside_margins
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.terrain import TerrainPainter
from vtt.files.scenarios.drafts import Draft
from vtt.geometry.points import Point
from vtt.ui.planner import bars, sections
from vtt.ui.planner.comparison import Comparison
from vtt.ui.planner.defence_panel import draw_defence
from vtt.ui.planner.defending import DefendTool
from vtt.ui.planner.exporting import export_plan
from vtt.ui.planner.map_updater import MapUpdater
from vtt.ui.planner.probe import ProbeTool
from vtt.ui.planner.route_section import route_section
from vtt.ui.planner.sources import DraftSource, PlanSource
from vtt.ui.planner.state import PlannerState
from vtt.ui.planner.tools import PlannerRulerTool, PlannerTool, WaypointTool, WeaponTool
from vtt.ui.planner.watchers_panel import draw_watchers
from vtt.ui.play.panels.banner import draw_secrets_banner
from vtt.ui.play.table.gestures import Gestures
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui, Tip
from vtt.ui.widgets.notices import WaitDialog
from vtt.ui.widgets.panels import draw_frame
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _
from vtt.wording.numbers import decimal

_TOP, _STRIP, _PANEL, _FOOT, _HINT = 64, 76, 312, 74, 22
_PAINT_SECONDS = 0.012


class _PlannerGestures(Gestures[PlannerTool]):
    def _clicked(self, tool: PlannerTool, point: Point, adding: bool) -> None:
        tool.click(point)


def _draw_zones(pen: Pen, plan_map: PlanMap) -> None:
    """Outlines the deployment zones. They are not tinted, since a tint would be taken for fire."""
    setup = plan_map.position.setup
    for side in setup.sides:
        if side.ground.is_valid:
            colours = side_colours_of(setup, side.id)
            pen.outline(side.ground & setup.table.shape, colours.text, 1, casing=colours.deep, dash=DASHED)


class Planner(Screen):
    """The screen that shows fields of fire and routes, for a draft or for a game in play."""

    def __init__(self, navigation: Navigation, source: Draft | PlanSource) -> None:
        if isinstance(source, Draft):
            source = DraftSource(navigation, source)
        self.state = state = PlannerState(source)
        self.camera = state.camera
        self.updater = MapUpdater(state)
        self.comparison = Comparison(state, self.updater)
        self._painter = TerrainPainter(source.position.setup.table)
        self._gestures = _PlannerGestures(state.camera)
        self._dropdown = Dropdown()
        self._tools = {
            "select": PlannerTool(state),
            "weapon": WeaponTool(state),
            "route": WaypointTool(state),
            "defend": DefendTool(state),
            "probe": ProbeTool(state),
            "tape": PlannerRulerTool(state),
        }
        state.tool = "select" if state.all_watchers or source.in_game else "weapon"

    @property
    def tool(self) -> PlannerTool:
        return self._tools[self.state.tool]

    def intercept(self, event: pygame.Event, now: float) -> bool:
        self._gestures.track_keys(event)
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self.state.notice = ""
        if not self._gestures.dragging:
            return False
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self._gestures.handle(event, self.tool, event.pos)
            return True
        # A shortcut in the middle of a drag would leave it to another tool, or another plan.
        return event.type == pygame.KEYDOWN and event.key != pygame.K_ESCAPE

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        state = self.state
        if event.type != pygame.KEYDOWN or event.key != pygame.K_ESCAPE:
            self._gestures.handle(event, self.tool, gui.mouse)
        elif self.tool.cancel():
            return
        elif state.figure or state.tool != "select":
            state.choose(None)
            state.tool = "select"
        elif state.source.in_game and (back := state.source.exit_button().click):
            back()

    def draw(self, gui: Gui, now: float) -> None:
        state, screen = self.state, gui.surface.get_rect()
        self._gestures.advance(gui, now)
        top = screen.move_to(height=gui.px(_TOP))
        strip = Rect(0, top.bottom + 1, gui.px(_STRIP), screen.h - top.h)
        panel = strip.move_to(width=gui.px(_PANEL)).move_to(right=screen.right)
        foot = Rect(strip.right + 1, screen.h - gui.px(_FOOT), panel.left - strip.right - 2, gui.px(_FOOT))
        defending = self.tool if isinstance(self.tool, DefendTool) else None
        state.preview = None
        if defending:
            defending.advance()
        plan_map = self.updater.update()
        plan_map = defending.on_map(plan_map) if defending else plan_map
        compared = self.comparison.advance()
        painted = self._draw_table(
            gui, Rect(foot.left, strip.top, foot.w, foot.top - strip.top - 1), plan_map
        )
        bars.draw_bottom_bar(gui, foot, state, plan_map)
        bars.draw_strip(gui, strip, state)
        self._draw_panel(gui, panel)
        bars.draw_top_bar(gui, top, state, self._buttons(), self._dropdown)
        self._dropdown.draw_list(gui)
        refining = not self.updater.settled and state.dragged_plan is None
        self.busy = (
            refining
            or bool(defending and defending.searching)
            or not (painted and compared)
            or self._gestures.busy
        )

    def _buttons(self) -> list[Button]:
        state = self.state
        export = Button(
            "export",
            _("Print map"),
            self._export,
            tip=Tip(_("Write this plan as a picture, to take to a real table.")),
        )
        return [
            *state.source.buttons(),
            export,
            state.source.play_button(state.plan, list(state.watchers), self.updater.run),
        ]

    def _export(self) -> None:
        state = self.state
        plan = state.plan_name(state.index)
        navigation, title = state.source.navigation, _("Print map")
        seat = state.source.seat
        owner = seat.names.side(seat.looking) if seat and seat.looking else None
        write = partial(export_plan, navigation, self.updater.finished(), plan, bars.heading_of(state), owner)
        navigation.ask(WaitDialog(title, _("Drawing the map…"), write))

    def _draw_table(self, gui: Gui, area: Rect, plan_map: PlanMap) -> bool:
        """Draws the map and the tool's hint, and returns whether the terrain is fully painted."""
        state, camera, table = self.state, self.camera, plan_map.position.setup.table
        if self._painter.table is not table:
            self._painter = TerrainPainter(table, after=self._painter)
            camera.resize(table)
        area.h -= gui.px(_HINT)
        camera.reframe(inside_margins(gui, area), gui.scale)
        with gui.clipped(area):
            draw_margins(gui, area, camera.viewport, table)
        with gui.clipped(camera.frame):
            pen = Pen(gui, camera.viewport)
            painted = draw_plan_map(pen, self._painter, plan_map, _PAINT_SECONDS)
            if not state.source.in_game:
                _draw_zones(pen, plan_map)
            self.tool.draw(pen)
            if seat := state.source.seat:
                draw_secrets_banner(pen, seat)
            news = [fault_label(None, state.notice)] if state.notice else []
            if state.kind == "reverse" and not state.team:
                news.append(Label(_("Click any unit to see from where it can be shot."), PAPER, PAPER_TEXT))
            label_beside(pen, Rect(pen.frame.midtop, (1, 1)), news)
            self.tool.label(pen)
            label_plan_map(pen, plan_map)
        gui.text(
            self._hint(gui, plan_map),
            (area.centerx, area.bottom + gui.px(_HINT / 2)),
            13,
            SECONDARY,
            anchor="center",
            width=area.w,
        )
        return painted

    def _hint(self, gui: Gui, plan_map: PlanMap) -> str:
        """The line under the table: the losses under the mouse on the danger map, or else the tool's hint."""
        danger, hint = self.updater.danger, self.tool.hint()
        if (
            plan_map.kind == "danger"
            and danger
            and (losses := danger.at(*self.camera.viewport.point(gui.mouse)))
        ):
            return _("Expected losses here: {losses}", losses=decimal(losses, "0.00"))
        return hint

    def _draw_panel(self, gui: Gui, panel: Rect) -> None:
        state, tool = self.state, self.tool
        draw_frame(gui, panel)
        room, parts = panel.inflate(-gui.px(32), -gui.px(20)), []
        if isinstance(tool, DefendTool):
            draw_defence(gui, room, tool, self._dropdown)
            return
        if isinstance(tool, WeaponTool):
            parts.append(sections.weapons_section(state, tool))
        elif isinstance(tool, WaypointTool) and not state.runner:
            parts.append(sections.stand_in_section(tool))
        else:
            if state.team and state.tool == "select":
                parts.append(sections.unit_section(state, state.team))
            if state.runner:
                parts.append(route_section(state, self.updater, brief=bool(parts)))
        if not isinstance(tool, WeaponTool) and (comparison := self.comparison.section()):
            parts.insert(0, comparison)
        for part in reversed(parts):
            place = room.move_to(height=gui.px(part.height)).move_to(bottom=room.bottom)
            part.draw(gui, place)
            gui.surface.fill(LINE, Rect(place.left, place.top - gui.px(6), place.w, 1))
            room.h -= place.h + gui.px(12)
        verdicts = tool.verdicts() if isinstance(tool, ProbeTool) else {}
        draw_watchers(gui, room, state, self.updater.survey, verdicts)
