"""Planning a move in PA: its price, its crossings, its reach, and the risk to camouflage."""

from functools import partial

import pygame
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import PAPER_TEXT, PINNED
from vtt.drawing.table.labels import Label
from vtt.drawing.table.overlays import draw_reach
from vtt.drawing.table.pen import Pen
from vtt.games.action_points.analysis.journeys import Journey
from vtt.games.action_points.analysis.stealth import camouflage_risk
from vtt.games.action_points.analysis.wayfinding import Wayfinder
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.ui.paths import draw_journey
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.wording.plans import journey_text, stealth_text
from vtt.session.plans import PlannedOrder
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.route_odds import MovingWithOdds
from vtt.ui.play.tools.tool import Roll
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _
from vtt.wording.numbers import measured_length


class TeamMoveTool(MovingWithOdds):
    """Plans a team's move by dragging, over as many crossings as it needs."""

    table: ActionPointsTabletop
    view: Skirmish
    formation: Wayfinder

    def __init__(self, table: ActionPointsTabletop, team: str) -> None:
        super().__init__(table, Wayfinder(table.seat.view, team))
        self._team = team
        self._warning = ""
        self._reach: dict[str, tuple[list[BaseGeometry], BaseGeometry]] = {}

    @property
    def _journey(self) -> Journey:
        return self.formation.journey(self.segments)

    def judge(self) -> None:
        journey = self._journey
        self.tracks = [track for stage in journey.stages for track in stage.tracks.values()]
        self.refusal = journey.refusal
        risk = camouflage_risk(self.view, self._team, journey)
        self._warning = stealth_text(risk, self.view.unit_of(self._team).dummy)

    def has_odds(self) -> bool:
        """Whether to show the route's odds: also if it only costs too much, as it can be made in stages."""
        return self.refusal is None or self.refusal.code in ("too-far", "way-too-dear")

    def total(self) -> str:
        journey = self._journey
        return _(
            "{length} · {pa} PA", length=measured_length(self.view.setup, journey.length), pa=journey.cost
        )

    def warnings(self) -> list[Label]:
        return [Label(self._warning, PINNED, PAPER_TEXT, icon="spot")] if self._warning else []

    def draw_reach(self, pen: Pen, guide: str) -> None:
        if guide not in self._reach:
            rings = self.formation.reach(guide)
            self._reach[guide] = rings, self.formation.reach_beyond(guide) - rings[-1]
        draw_reach(pen, *self._reach[guide], self.colours)

    def draw_way(self, pen: Pen) -> None:
        draw_journey(pen, self.view, self._journey, self.colours, self.formation.pa)

    def rolls(self) -> list[Roll]:
        climbs = any(stage.gate and stage.gate.is_climbed for stage in self._journey.stages)
        return [Roll([self._team], "experience")] if climbs else []

    def start_card(self, gui: Gui) -> Card:
        card, journey = super().start_card(gui), self._journey
        if len(journey.stages) > 1 or journey.stages[0].gate:
            card.text(journey_text(journey, self._team, self.table.seat.names))
        if self.refusal and journey.cost > self.formation.pa:
            # Confirm, which would open the refusal, has given its place to the cut.
            dispute = partial(self.table.dispute, self.table.tip(self.refusal))
            card.buttons(Button("dispute", _("Overrule…"), dispute, None, "whistle", "paper"), height=32)
        return card

    def confirm_button(self) -> Button:
        if self.refusal and self._journey.cost > self.formation.pa:
            return Button("shorten", _("Cut to fit"), self._shorten, pygame.K_RETURN, style="ink")
        return super().confirm_button()

    def confirm(self) -> None:
        if self.tracks:
            first, *rest = self._journey.stages
            self.table.give(
                first.order, [PlannedOrder(stage.order, stage.start, self.view.waived) for stage in rest]
            )

    def _shorten(self) -> None:
        if shorter := self.formation.shortened(self.segments):
            self.replan(shorter)
        else:
            self.table.notice = Tip(_("No legal part of that move was found. Drag the team less far."))
