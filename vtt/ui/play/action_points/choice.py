"""Which tool the pending decision calls for."""

from collections.abc import Collection, Mapping

from vtt.engine.casualties import Casualties
from vtt.geometry.points import Point
from vtt.rulesets.action_points.opportunity import Reaction
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.ui.play.action_points.aiming import Shooting, Spotting
from vtt.ui.play.action_points.closing import Assaulting, Crossing
from vtt.ui.play.action_points.commanding import Commanding
from vtt.ui.play.action_points.deploying import SkirmishDeploying
from vtt.ui.play.action_points.marching import Marching
from vtt.ui.play.action_points.reacting import OpportunityFire
from vtt.ui.play.action_points.tabletop import SkirmishTabletop
from vtt.ui.play.action_points.targeting import Offering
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

    table: SkirmishTabletop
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


def tool_for(table: SkirmishTabletop) -> Tool | None:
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
