"""Which tool the pending decision calls for."""

from collections.abc import Collection, Mapping

from vtt.engine.casualties import Casualties
from vtt.rulesets.action_points.opportunity import Reaction
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.aiming import Shooting, Spotting
from vtt.ui.play.tools.casualties import ChoosingCasualties
from vtt.ui.play.tools.closing import Assaulting, Crossing
from vtt.ui.play.tools.commanding import Commanding
from vtt.ui.play.tools.deploying import Deploying
from vtt.ui.play.tools.marching import Marching
from vtt.ui.play.tools.reacting import Reacting
from vtt.ui.play.tools.targeting import Targeting
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _

_TARGETING: Mapping[str, type[Targeting]] = {
    "shoot": Shooting,
    "spot": Spotting,
    "assault": Assaulting,
    "enter": Crossing,
    "climb": Crossing,
    "command": Commanding,
}


class Waiting(Tool):
    """For an activation in which nothing can be dragged."""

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


def tool_for(table: Tabletop) -> Tool:
    decision, question, actor = table.seat.decision, table.seat.session.game.question, table.actor
    if decision is None or table.seat.curtain:
        return Tool(table)
    if isinstance(question, Reaction):
        return Reacting(table, question)
    if isinstance(question, Casualties):
        return ChoosingCasualties(table, question)
    if decision.kind == "deployment":
        return Deploying(table, decision.side)
    if actor and table.offers(actor)[table.mode].refusal:
        table.mode = "move"
    if actor is None or table.offers(actor)[table.mode].refusal:
        return Waiting(table)
    return Marching(table, actor) if table.mode == "move" else _TARGETING[table.mode](table, actor)
