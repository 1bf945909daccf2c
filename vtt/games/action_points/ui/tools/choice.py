"""Which tool the pending decision calls for."""

from collections.abc import Collection, Mapping

from vtt.engine.fire.casualties import Casualties
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.opportunity import Reaction
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.ui.tools.aiming import Shooting, Spotting
from vtt.games.action_points.ui.tools.commanding import Commanding
from vtt.games.action_points.ui.tools.deploying import SkirmishDeploying
from vtt.games.action_points.ui.tools.moving import Marching
from vtt.games.action_points.ui.tools.proposed_moves import Assaulting, Crossing
from vtt.games.action_points.ui.tools.reacting import OpportunityFire
from vtt.games.action_points.ui.tools.targeting import Offering
from vtt.geometry.points import Point
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _

_TARGETING: Mapping[str, type[Offering]] = {
    "shoot": Shooting,
    "spot": Spotting,
    "assault": Assaulting,
    "enter": Crossing,
    "climb": Crossing,
    "command": Commanding,
}


class Waiting(Tool):
    """For an activation in which nothing can be dragged."""

    table: ActionPointsTabletop
    view: Skirmish

    def prompt(self) -> tuple[str, str]:
        table, actor = self.table, self.table.actor
        if actor is None:
            return _("A camouflaged unit is drawn"), _("Act in secret, or end its activation")
        if not table.offers(actor)["rally"].refusal:
            return _("Rally, or end"), _("Until it is steady, it can only rally")
        spent = not self.view.teams[actor].pa
        return _("No PA left") if spent else _("Choose an action"), _("End the activation to draw a card")

    def lit(self) -> Collection[str]:
        return [self.table.actor] if self.table.actor else []

    def grab(self, point: Point) -> bool:
        return self.table.actor is not None and self.table.team_under(point) == self.table.actor

    def drag(self, point: Point) -> None:
        """It is told why not, and does not pan the table."""
        table = self.table
        if table.actor and not table.notice and (refusal := table.offers(table.actor)["move"].refusal):
            table.notice = table.tip(refusal)


def tool_for(table: ActionPointsTabletop) -> Tool | None:
    """None where the shared tool will do."""
    decision, question, actor = table.seat.decision, table.seat.session.game.question, table.actor
    if decision is None or table.seat.curtain:
        return Tool(table)
    if isinstance(question, Reaction):
        return OpportunityFire(table, question)
    if isinstance(question, Casualties):
        return None
    if decision.kind == "deployment":
        return SkirmishDeploying(table, decision.side)
    if actor and table.offers(actor)[table.mode].refusal:
        table.mode = "move"
    if actor is None or table.offers(actor)[table.mode].refusal:
        return Waiting(table)
    return Marching(table, actor) if table.mode == "move" else _TARGETING[table.mode](table, actor)
