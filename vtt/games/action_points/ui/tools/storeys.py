"""T13: changing storey, for PA."""

from vtt.games.action_points.rules.movement.climbing import flights
from vtt.games.action_points.rules.position import Skirmish
from vtt.ui.play.tools.storeys import StoreyTool
from vtt.wording.language import _


class TeamStoreyTool(StoreyTool):
    """Takes a team up or down."""

    view: Skirmish

    def price_text(self, level: int) -> str:
        return _(
            "{pa} PA",
            pa=len(flights(self.view, self.team, level)) * self.view.rules_of(self.team).storey_cost,
        )
