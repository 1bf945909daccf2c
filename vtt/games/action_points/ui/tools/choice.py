"""Which tool the pending decision calls for."""

from collections.abc import Callable, Collection, Mapping

from vtt.engine.fire.casualties import Casualties
from vtt.engine.movement.storeys import STOREYS
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.opportunity import Reaction
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.ui.tools.aiming import ShootTool, SpotTool
from vtt.games.action_points.ui.tools.commanding import CommandTool
from vtt.games.action_points.ui.tools.deploying import CamouflageDeployTool
from vtt.games.action_points.ui.tools.moving import TeamMoveTool
from vtt.games.action_points.ui.tools.proposed_moves import AssaultTool, CrossTool
from vtt.games.action_points.ui.tools.reacting import OpportunityFireTool
from vtt.games.action_points.ui.tools.riding import ArriveTool, DisembarkTool, EmbarkTool
from vtt.games.action_points.ui.tools.single_tests import SingleTestTool
from vtt.games.action_points.ui.tools.storeys import TeamStoreyTool
from vtt.geometry.points import Point
from vtt.ui.play.tools.leaving import LeaveTool
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _

_TARGETING: Mapping[str, Callable[[ActionPointsTabletop, str], Tool]] = {
    "shoot": ShootTool,
    "spot": SpotTool,
    "assault": AssaultTool,
    "enter": CrossTool,
    "climb": CrossTool,
    "command": CommandTool,
    "hide": SingleTestTool,
    "rally": SingleTestTool,
    "arrive": ArriveTool,
    "embark": EmbarkTool,
    "disembark": DisembarkTool,
    "exit": LeaveTool,
    STOREYS: TeamStoreyTool,
}


class IdleTool(Tool):
    """The tool for an activation in which nothing can be dragged."""

    table: ActionPointsTabletop
    view: Skirmish

    def prompt(self) -> tuple[str, str]:
        table, actor = self.table, self.table.actor
        if actor is None:
            return _("A camouflaged unit is drawn"), _("Act in secret, or end its activation")
        if self.view.carrier_of(actor) and table.can_act(actor):
            return _("Disembark, or stay aboard"), _("End the activation to stay")
        if not (table.offers(actor)["rally"].refusal or table.open_rules(actor)):
            return _("Rally, or end"), _("Until it is steady, it can only rally")
        question = _("Choose an action") if table.can_act(actor) else _("No PA left")
        return question, _("End the activation to draw a card")

    def highlighted(self) -> Collection[str]:
        actor = self.table.actor
        return self.view.teams_in(self.view.carrier_of(actor) or "") or [actor] if actor else []

    def grab(self, point: Point) -> bool:
        return self.table.actor is not None and self.table.team_under(point) == self.table.actor

    def drag(self, point: Point) -> None:
        """Shows why the team cannot move, instead of panning the table."""
        table = self.table
        if table.actor and not table.notice and (refusal := table.offers(table.actor)["move"].refusal):
            table.notice = table.tip(refusal)


def tool_for(table: ActionPointsTabletop) -> Tool | None:
    """The tool for the pending decision, or None where the shared tool will do."""
    decision, question, actor = table.seat.decision, table.seat.session.game.question, table.actor
    if decision is None or table.seat.curtain:
        return Tool(table)
    if isinstance(question, Reaction):
        return OpportunityFireTool(table, question)
    if isinstance(question, Casualties):
        return None
    if decision.kind == "deployment":
        return CamouflageDeployTool(table, decision.side)
    if actor and table.offers(actor)[table.mode].refusal:
        table.mode = "move"
    if actor and table.mode == "move" and not table.offers(actor)["arrive"].refusal:
        table.mode = "arrive"
    if actor is None or table.offers(actor)[table.mode].refusal:
        return IdleTool(table)
    return TeamMoveTool(table, actor) if table.mode == "move" else _TARGETING[table.mode](table, actor)
