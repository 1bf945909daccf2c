"""Which tool the pending decision calls for."""

from collections.abc import Callable, Collection, Mapping

from vtt.engine.movement.storeys import STOREYS
from vtt.games.alternating.rules.damage.allocation import Allocation
from vtt.games.alternating.rules.damage.losses import BailOut
from vtt.games.alternating.rules.melee.blows import Blows
from vtt.games.alternating.rules.melee.charge import ChargeReaction
from vtt.games.alternating.rules.movement.proposed_moves import ProposedMove
from vtt.games.alternating.rules.movement.transports import disembark_zone_of
from vtt.games.alternating.rules.psychic import Denial
from vtt.games.alternating.rules.shooting.alert import Reaction
from vtt.games.alternating.rules.turn.activation import Choosing as Activation
from vtt.games.alternating.rules.turn.chains import current_activation
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.activating import ActivateTool
from vtt.games.alternating.ui.tools.allocating import AllocateWoundsTool
from vtt.games.alternating.ui.tools.casting import CastTool, DenyTool
from vtt.games.alternating.ui.tools.charging import ChargeTool
from vtt.games.alternating.ui.tools.confirming import (
    AlertTool,
    CoordinateTool,
    FleeTool,
    PassTool,
    SprintTool,
)
from vtt.games.alternating.ui.tools.moving import UnitMoveTool
from vtt.games.alternating.ui.tools.placing import ArriveTool, DisembarkTool
from vtt.games.alternating.ui.tools.proposed_moves import ProposedMoveTool
from vtt.games.alternating.ui.tools.reacting import AlertFireTool, ChargeReactionTool
from vtt.games.alternating.ui.tools.shooting import ShootTool
from vtt.games.alternating.ui.tools.storeys import UnitStoreyTool
from vtt.games.alternating.ui.tools.striking import StrikeTool
from vtt.games.alternating.ui.tools.targeting import EmbarkTool
from vtt.games.alternating.ui.tools.tool import AlternatingTool
from vtt.ui.play.tools.leaving import LeaveTool
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _


def _disembark_tool(table: AlternatingTabletop, unit: str) -> Tool:
    view = table.seat.view
    return DisembarkTool(table, disembark_zone_of(view, unit), forced=current_activation(view).dropping)


TOOLS: Mapping[str, Callable[[AlternatingTabletop, str], Tool]] = {
    "move": lambda table, _unit: UnitMoveTool(table),
    "arrive": ArriveTool,
    "shoot": ShootTool,
    "sprint": SprintTool,
    "charge": ChargeTool,
    "strike": StrikeTool,
    "cast": CastTool,
    "alert": AlertTool,
    "flee": FleeTool,
    "coordinate": CoordinateTool,
    "embark": lambda table, unit: EmbarkTool(table, unit, "embark"),
    "disembark": _disembark_tool,
    "exit": LeaveTool,
    STOREYS: UnitStoreyTool,
}
# What a unit most likely wants, when nothing has been chosen.
_DEFAULT_ACTIONS = ("move", "arrive", "disembark", "strike")


class IdleTool(AlternatingTool):
    """The tool for an activation in which no action is selected."""

    def prompt(self) -> tuple[str, str]:
        if any(map(self.table.can_act, self.view.active)):
            return _("Choose an action"), _("Or end the activation")
        return _("Nothing left to do"), _("End the activation")

    def highlighted(self) -> Collection[str]:
        return [self.table.actor] if self.table.actor else []


def tool_for(table: AlternatingTabletop) -> Tool | None:
    """The tool for the pending decision, or None for a decision of the table rules."""
    question = table.seat.session.game.question
    match question:
        case Activation():
            tool = PassTool if table.mode == "pass" else ActivateTool
            return tool(table, question.side)
        case Reaction():
            return AlertFireTool(table, question)
        case ChargeReaction():
            return ChargeReactionTool(table, question)
        case ProposedMove():
            return ProposedMoveTool(table, question)
        case Allocation():
            return AllocateWoundsTool(table, question)
        case Denial():
            return DenyTool(table, question)
        case Blows():
            return StrikeTool(table, question.unit, minor=True, preferred=question.preferred)
        case BailOut():
            return DisembarkTool(table, question.zone(table.seat.view), forced=True)
    return _action_tool(table, table.actor) if table.actor else None


def _action_tool(table: AlternatingTabletop, actor: str) -> Tool:
    """The tool for the selected action, or else for the first likely one that the actor may take."""
    if table.mode == "idle":
        return IdleTool(table)
    if table.mode == "move" and table.able("move"):
        return UnitMoveTool(table)
    for mode in (table.mode, *_DEFAULT_ACTIONS):
        # A12: a melee is not pressed on a group whose other units may still charge.
        unasked_strike = mode == "strike" and table.mode != "strike"
        if actor in table.able(mode) and not (unasked_strike and table.able("charge")):
            table.mode = mode
            return TOOLS[mode](table, actor)
    table.mode = "move"
    return IdleTool(table)
