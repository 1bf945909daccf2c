"""B19, T15: coming onto the table, and getting into and out of a transport."""

from collections.abc import Collection, Mapping

import shapely

from vtt.analysis.placing import bunched
from vtt.drawing.table.overlays import draw_zone
from vtt.drawing.table.pen import Pen
from vtt.engine.deployment.automatic import places_around
from vtt.engine.events import Refusal
from vtt.engine.movement.paths import poses_of
from vtt.engine.orders import Arrive, Order
from vtt.games.action_points.rules.movement.arriving import (
    arrival_cost,
    arrival_pa,
    arrival_zone,
    judge_arrival,
)
from vtt.games.action_points.rules.movement.transports import disembark_zone_of, seats_left
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.ui.tools.targeting import ActionTargetTool
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.disembarking import Disembarking, ground_of
from vtt.ui.play.tools.placing import Placing
from vtt.ui.widgets.controls import Button
from vtt.wording.language import _, ngettext


class ArriveTool(Placing):
    """T15: places a reinforcement. A line across the tinted ground marks each PA."""

    view: Skirmish
    icon = "arrive"

    def __init__(self, table: ActionPointsTabletop, team: str) -> None:
        super().__init__(table, table.seat.view.teams[team].unit)
        self._team, most = team, max(arrival_pa(self.view, self.unit), 1)
        self._zones = [arrival_zone(self.view, self.unit, pa) for pa in range(1, most + 1)]

    def rule(self) -> str:
        return "T15"

    def order(self, poses: Mapping[str, Pose]) -> Order:
        return Arrive(poses, unit=self._team)

    def prompt(self) -> tuple[str, str]:
        hint = _("Drag a ghost to adjust it") if self.poses else _("Click on the tinted ground")
        return _("Come on where?"), hint

    def huddle(self, site: Point, facings: Mapping[str, float]) -> dict[str, Pose]:
        view = self.view
        facing = next(iter(facings.values()), view.setup.side[view.units[self.unit].side].forward)
        places = places_around(view, self.unit, site, facing, zone=self._zones[-1])
        return poses_of(places) if places else bunched(view, view.survivors[self.unit], site, facings)

    def keep_visible(self) -> Collection[Point]:
        return super().keep_visible() or [
            (x, y) for x, y in shapely.get_coordinates(self._zones[-1]).tolist()
        ]

    def draw_under(self, pen: Pen) -> None:
        draw_zone(pen, self._zones[-1], self.colours, strong=True)
        for zone in self._zones[:-1]:
            pen.outline(zone, self.colours.hatch, 1, casing=None, dash=(4, 5))

    def instruct(self, card: Card) -> None:
        card.text(_("Click on the tinted ground. Each band from the edge costs 1 PA."))
        card.buttons(Button("propose", _("Place it for me"), self._propose, style="paper"), height=36)

    def finish_card(self, card: Card) -> None:
        view = self.view
        places = {name: Footprint(view.figures[name].profile.base, pose) for name, pose in self.poses.items()}
        card.text(_("{pa} PA", pa=arrival_cost(view, self.unit, places)), bold=True)
        card.note(_("Enemies who are watching may fire as it comes."))
        super().finish_card(card)

    def _propose(self) -> None:
        try:
            self.place(dict(judge_arrival(self.view, self._team, None).poses))
        except Refusal as refusal:
            self.table.notice = self.table.tip(refusal)


class DisembarkTool(Disembarking):
    """B19: places a team that gets out, starting from the engine's proposal."""

    view: Skirmish

    def __init__(self, table: ActionPointsTabletop, team: str) -> None:
        super().__init__(table, table.seat.view.teams[team].unit)
        self.propose(disembark_zone_of(self.view, team))
        self._zone = ground_of(self.hatch)

    def rule(self) -> str:
        return "B19"

    def cancel(self) -> bool:
        if not super().cancel():
            self.table.choose("move")
        return True

    def draw_under(self, pen: Pen) -> None:
        draw_zone(pen, self._zone, self.colours, strong=True)

    def finish_card(self, card: Card) -> None:
        card.text(_("{pa} PA", pa=self.view.rules_of(self.hatch.team).embark_cost), bold=True)
        card.note(_("Enemies who are watching may fire as it comes."))
        super().finish_card(card)


class EmbarkTool(ActionTargetTool):
    """B19: chooses the transport to get into."""

    def rule(self) -> str:
        return "B19"

    def describe(self, card: Card) -> None:
        view = self.view
        card.text(_("{pa} PA", pa=view.rules_of(self.team).embark_cost), bold=True)
        card.text(
            ngettext(
                "It takes {count} seat of the {seats} left.",
                "It takes {count} seats of the {seats} left.",
                len(view.standing[self.team]),
                seats=seats_left(view, view.teams[self.target].unit),
            )
        )
        card.note(_("Enemies who are watching may fire first."))
