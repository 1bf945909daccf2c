"""A leader gives PA to a unit."""

from collections.abc import Collection

import shapely

from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.table.pen import DASHED, Pen
from vtt.games.action_points.rules.turn.leaders import command_radius
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.ui.tools.targeting import ActionTargetTool
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.wording.language import _


class CommandTool(ActionTargetTool):
    """B5: chooses a unit within the leader's radius, and the PA to give it."""

    def rule(self) -> str:
        return "B5"

    def __init__(self, table: ActionPointsTabletop, team: str) -> None:
        super().__init__(table, team)
        self.pa = min(self.view.teams[team].pa, 6)

    def target_at(self, point: Point) -> str | None:
        team = self.view.teams.get(self.table.team_under(point) or "")
        return team.unit if team else None

    def footprints(self, target: str) -> Collection[Footprint]:
        return [base for team in self.view.teams_in(target) for base in self.view.standing[team].values()]

    def describe(self, card: Card) -> None:
        card.text(_("The unit acts at once with the PA given, and then the leader goes on."))
        self.choose_pa(card, 1)

    def draw_under(self, pen: Pen) -> None:
        leader = shapely.union_all([base.outline() for base in self.view.standing[self.team].values()])
        reach = leader.buffer(command_radius(self.view, self.team) or 0)
        pen.outline(reach.intersection(self.view.setup.table.shape), BRASS, 2, dash=DASHED)
