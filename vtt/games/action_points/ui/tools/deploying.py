"""Deployment, with a word on whether each team will start camouflaged."""

from collections.abc import Mapping

from vtt.analysis.placing import huddle
from vtt.drawing.table.labels import Label, label_beside
from vtt.drawing.table.pen import Pen
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.deployment import hides_on_arrival
from vtt.geometry.points import Point, Pose
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.deploying import Deploying
from vtt.wording.language import _


class CamouflageDeployTool(Deploying):
    """Deploys a unit, and labels each team with whether it will start camouflaged."""

    view: Skirmish

    def huddle(self, site: Point, facings: Mapping[str, float]) -> dict[str, Pose]:
        return huddle(self.view, self.unit, site, facings, self.view.rules.camouflage_line_reach)

    def instruct(self, card: Card) -> None:
        super().instruct(card)
        if self.view.units[self.unit].may_camouflage:
            card.note(_("A team that is wholly in cover starts camouflaged."))

    def label(self, pen: Pen) -> None:
        super().label(pen)
        if self.poses and not self.refusal and self.view.units[self.unit].may_camouflage:
            placed = self.view.placed(self.poses)
            for team in placed.teams_in(self.unit):
                first, *rest = (pen.bounds(base) for base in placed.standing[team].values())
                hidden = Label(_("Will start camouflaged"), icon="hide")
                seen = Label(_("Not all in cover: will be seen"), icon="spot")
                label_beside(pen, first.unionall(rest), [hidden if hides_on_arrival(placed, team) else seen])
