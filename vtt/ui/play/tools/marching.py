"""Planning a move: drag the team, adjust its figures, confirm."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.journeys import Journey, Leap, poses_after
from vtt.analysis.stealth import camouflage_risk
from vtt.analysis.wayfinding import Wayfinder
from vtt.drawing.labels import Label, label_beside
from vtt.drawing.overlays import draw_reach
from vtt.drawing.palette import BRASS, PAPER_TEXT, PINNED, WHITE
from vtt.drawing.pen import Pen
from vtt.drawing.troops import faces_a_way, livery_of
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, bearing, shifted
from vtt.session.plans import Planned
from vtt.ui.controls import Button
from vtt.ui.gui import Gui, Tip
from vtt.ui.play.card import Card
from vtt.ui.play.paths import draw_journey, draw_ticks
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.ghosts import Ghosts
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _
from vtt.wording.numbers import measured
from vtt.wording.plans import journey_text, stealth_text

WHEEL_ANGLE = 22.5


@dataclass(frozen=True)
class _Grip:
    """What the pointer holds. The drag starts afresh from `leaps` each time that it moves."""

    kind: Literal["team", "figures", "facing"]
    guide: str
    leaps: list[Leap]
    grabbed: Point
    origin: Point
    figures: Collection[str] = ()


class Marching(Tool):
    def __init__(self, table: Tabletop, team: str) -> None:
        super().__init__(table)
        self._team = team
        self._livery = livery_of(self.view.setup, self.view.teams[team].side)
        self._wayfinder = Wayfinder(self.view, team)
        # The plan after each waypoint, so that the last can be taken back.
        self._stops: list[list[Leap]] = []
        self._journey: Journey | None = None
        self._warning = ""
        self._grip: _Grip | None = None
        self._dragged = False
        self._picked: set[str] = set()
        self._reach: dict[str, tuple[list[BaseGeometry], BaseGeometry]] = {}

    def outdated(self) -> bool:
        """A glance under the markers leaves the plan alone."""
        return not self.sides <= self.table.seat.sides

    def prompt(self) -> tuple[str, str]:
        if self._journey:
            return _("Confirm the move?"), _("Drag a ghost to adjust it")
        return _("Move, or choose an action"), _("Drag a figure, and its team follows")

    @property
    def _leaps(self) -> list[Leap]:
        return self._stops[-1] if self._stops else []

    @property
    def _ghosts(self) -> Ghosts:
        return Ghosts(self.table, self.view, poses_after(self._wayfinder.start, self._leaps))

    def _plan(self, leaps: list[Leap], *, stop: bool = False) -> None:
        self._stops = [*self._stops[: None if stop else -1], leaps]
        self._judge()

    def _judge(self) -> None:
        journey = self._wayfinder.journey(self._leaps)
        self._journey = journey if journey.stages else None
        self._warning = stealth_text(
            camouflage_risk(self.view, self._team, journey), self.view.unit_of(self._team).dummy
        )

    def _guide(self, point: Point) -> str:
        ends = self._ghosts.footprints
        return min(ends, key=lambda name: math.dist(ends[name].at, point))

    def grab(self, point: Point) -> bool:
        ghosts, standing = self._ghosts, Ghosts(self.table, self.view, self._wayfinder.start)
        earlier = self._stops[-2] if len(self._stops) > 1 else []
        self._grip, self._dragged = None, False
        if name := ghosts.knob_at(point):
            self._grip = _Grip("facing", name, self._leaps, point, ghosts.footprints[name].at)
        elif (name := ghosts.figure_at(point)) and (self._journey or name in self._picked):
            figures = self._picked if name in self._picked else {name}
            whole = len(figures) == len(ghosts.footprints)
            kind: Literal["team", "figures"] = "team" if whole else "figures"
            self._grip = _Grip(
                kind, name, earlier if whole else self._leaps, point, ghosts.footprints[name].at, figures
            )
        elif self._journey and ghosts.among(point):
            name = self._guide(point)
            self._grip = _Grip("team", name, earlier, point, ghosts.footprints[name].at)
        elif standing.figure_at(point) or (standing.among(point) and not self.table.under(point)):
            name = min(standing.footprints, key=lambda other: math.dist(standing.footprints[other].at, point))
            self._grip = _Grip("team", name, [], point, standing.footprints[name].at)
        return self._grip is not None

    def drag(self, point: Point) -> None:
        grip, finder = self._grip, self._wayfinder
        if grip is None:
            return
        self._dragged, goal = True, shifted(grip.origin, grip.grabbed, point)
        if grip.kind == "facing":
            self._plan(finder.faced(grip.leaps, {grip.guide: round(bearing(grip.origin, point))}))
        elif grip.kind == "figures":
            self._plan(finder.adjusted(grip.leaps, grip.figures, grip.guide, goal))
        else:
            self._stops = self._stops if grip.leaps else []
            self._plan(finder.onward(grip.leaps, grip.guide, goal))

    def drop(self) -> None:
        self._grip, self._dragged = None, False

    def click(self, point: Point, adding: bool) -> bool:
        ghosts = self._ghosts
        name = ghosts.figure_at(point)
        if name and adding:
            self._picked ^= {name}
        elif (
            self._journey
            and not name
            and not adding
            and not self.table.under(point)
            and not ghosts.among(point)
        ):
            if shapely.intersects_xy(self.view.setup.table.shape, *point):
                self._plan(self._wayfinder.onward(self._leaps, self._guide(ghosts.hub), point), stop=True)
        else:
            self._picked.clear()
            return bool(self._journey and name)
        return True

    def box(self, corner: Point, opposite: Point) -> None:
        area = shapely.MultiPoint([corner, opposite]).envelope
        self._picked = {name for name, base in self._ghosts.footprints.items() if not base.distance_to(area)}

    def cancel(self) -> bool:
        had = bool(self._stops or self._picked)
        self._stops, self._journey, self._picked = [], None, set()
        self.drop()
        return had

    def field_of(self) -> tuple[str, Mapping[str, Pose]] | None:
        """From where it will end, for a team that is selected or whose facing matters."""
        turning = self._grip is not None and self._grip.kind == "facing"
        if self._journey is None or (self._dragged and not turning):
            return None
        wanted = self.table.selected == self._team or any(
            faces_a_way(self.view, n) for n in self._journey.end
        )
        return (self._team, self._journey.end) if wanted else None

    def lit(self) -> Collection[str]:
        return (self._team,)

    def ghosts(self) -> Collection[Footprint]:
        return self._ghosts.footprints.values()

    def vital(self) -> Collection[Point]:
        tracks = (
            [track for stage in self._journey.stages for track in stage.tracks.values()]
            if self._journey
            else []
        )
        return [track.at(part / 6).at for track in tracks for part in range(7)]

    def draw_under(self, pen: Pen) -> None:
        if self._grip and self._dragged and self._grip.kind != "facing" and len(self._stops) <= 1:
            guide = self._grip.guide
            if guide not in self._reach:
                rings = self._wayfinder.reach(guide)
                self._reach[guide] = rings, self._wayfinder.reach_beyond(guide) - rings[-1]
            draw_reach(pen, *self._reach[guide], self._livery)
        if self._journey:
            draw_journey(pen, self._journey, self._livery, self._wayfinder.pa)

    def draw_over(self, pen: Pen) -> None:
        ghosts, grip = self._ghosts, self._grip if self._dragged else None
        if self._journey or self._picked:
            ghosts.draw(pen, moving=grip.figures if grip else (), picked=self._picked)
        if self._journey:
            draw_ticks(pen, self._journey, self._livery, self._wayfinder.pa)
        if not grip or grip.kind == "facing":
            ghosts.draw_knobs(pen)
        for stop in self._stops[:-1]:
            pen.dot(Ghosts(self.table, self.view, poses_after(self._wayfinder.start, stop)).hub, 4, BRASS)

    def label(self, pen: Pen) -> None:
        if self._journey is None:
            return
        ghosts = self._ghosts
        first, *rest = (pen.bounds(footprint) for footprint in ghosts.footprints.values())
        total = Label(self._total(self._journey), self._livery.deep, WHITE, border=self._livery.text)
        warning = [Label(self._warning, PINNED, PAPER_TEXT, icon="spot")] * bool(self._warning)
        label_beside(pen, first.unionall(rest), [total, *warning])
        if self._journey.refusal:
            ghosts.label_fault(pen, self._journey.refusal)

    def _total(self, journey: Journey) -> str:
        return _("{length} · {pa} PA", length=measured(self.view.setup, journey.length), pa=journey.cost)

    def card(self, gui: Gui) -> Card | None:
        journey = self._journey
        if journey is None or self._dragged:
            return None
        card = Card(gui, _("Move"), "move", self._livery, self._total(journey))
        if len(journey.stages) > 1 or journey.stages[0].gate:
            card.text(journey_text(journey, self._team, self.table.seat.names))
        card.note(_("Click the ground to go on from here."))
        back = self._back if len(self._stops) > 1 else None
        card.buttons(
            Button(
                "wheel-left",
                "",
                lambda: self._wheel(-WHEEL_ANGLE),
                None,
                "undo",
                "paper",
                Tip(_("Turn left")),
            ),
            Button(
                "wheel-right",
                "",
                lambda: self._wheel(WHEEL_ANGLE),
                None,
                "turn",
                "paper",
                Tip(_("Turn right")),
            ),
            Button("waypoint-back", _("Remove waypoint"), back, style="paper"),
            height=32,
        )
        confirm = Button("confirm", _("Confirm"), self._confirm, pygame.K_RETURN, style="ink")
        if journey.refusal and journey.cost > self._wayfinder.pa:
            confirm = Button("shorten", _("Cut to fit"), self._shorten, pygame.K_RETURN, style="ink")
        elif journey.refusal:
            confirm = Button(
                "confirm", _("Confirm"), None, pygame.K_RETURN, None, "ink", self.table.tip(journey.refusal)
            )
        card.buttons(confirm, Button("cancel", _("Cancel"), self.cancel, pygame.K_ESCAPE, style="paper"))
        return card

    def _wheel(self, angle: float) -> None:
        self._plan(self._wayfinder.wheeled(self._leaps, angle))

    def _back(self) -> None:
        self._stops.pop()
        self._judge()

    def _shorten(self) -> None:
        if shorter := self._wayfinder.shortened(self._leaps):
            self._stops = []
            self._plan(shorter)
        else:
            self.table.notice = Tip(_("No legal part of that move was found. Drag the team less far."))

    def _confirm(self) -> None:
        if self._journey:
            first, *rest = self._journey.stages
            self.table.give(first.order, [Planned(stage.order, stage.start) for stage in rest])
