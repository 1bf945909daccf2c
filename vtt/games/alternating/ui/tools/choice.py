"""Which tool the pending decision calls for."""

from collections.abc import Callable, Collection, Mapping

from vtt.games.alternating.rules.damage.losses import BailOut
from vtt.games.alternating.rules.damage.wounds import Allocation
from vtt.games.alternating.rules.melee.blows import Blows
from vtt.games.alternating.rules.melee.charge import Answer
from vtt.games.alternating.rules.movement.proposed_moves import Manoeuvre
from vtt.games.alternating.rules.movement.transports import hatch_of
from vtt.games.alternating.rules.psychic import Denial
from vtt.games.alternating.rules.shooting.alert import Reaction
from vtt.games.alternating.rules.turn.activation import Choosing as Activation
from vtt.games.alternating.rules.turn.chains import under_way
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.allocating import Allocating
from vtt.games.alternating.ui.tools.casting import Casting, Denying
from vtt.games.alternating.ui.tools.charging import Charging, Striking
from vtt.games.alternating.ui.tools.choosing import Choosing
from vtt.games.alternating.ui.tools.confirming import Alerting, Coordinating, Fleeing, Passing, Sprinting
from vtt.games.alternating.ui.tools.moving import Marching
from vtt.games.alternating.ui.tools.placing import Arriving, Disembarking
from vtt.games.alternating.ui.tools.proposed_moves import Manoeuvring
from vtt.games.alternating.ui.tools.reacting import Alerted, Answering
from vtt.games.alternating.ui.tools.shooting import Shooting
from vtt.games.alternating.ui.tools.targeting import Embarking
from vtt.games.alternating.ui.tools.tool import BattleTool
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _


def _disembarking(table: AlternatingTabletop, unit: str) -> Tool:
    view = table.seat.view
    return Disembarking(table, hatch_of(view, unit), forced=under_way(view).dropping)


TOOLS: Mapping[str, Callable[[AlternatingTabletop, str], Tool]] = {
    "move": lambda table, _unit: Marching(table),
    "arrive": Arriving,
    "shoot": Shooting,
    "sprint": Sprinting,
    "charge": Charging,
    "strike": Striking,
    "cast": Casting,
    "alert": Alerting,
    "flee": Fleeing,
    "coordinate": Coordinating,
    "embark": lambda table, unit: Embarking(table, unit, "embark"),
    "disembark": _disembarking,
}
# What a unit most likely wants, when nothing has been chosen.
_FIRST = ("move", "arrive", "disembark", "strike")


class Waiting(BattleTool):
    def prompt(self) -> tuple[str, str]:
        if any(map(self.table.can_act, self.view.active)):
            return _("Choose an action"), _("Or end the activation")
        return _("Nothing left to do"), _("End the activation")

    def lit(self) -> Collection[str]:
        return [self.table.actor] if self.table.actor else []


def tool_for(table: AlternatingTabletop) -> Tool | None:
    """None for a decision of the table rules."""
    question = table.seat.session.game.question
    match question:
        case Activation():
            return (Passing if table.mode == "pass" else Choosing)(table, question.side)
        case Reaction():
            return Alerted(table, question)
        case Answer():
            return Answering(table, question)
        case Manoeuvre():
            return Manoeuvring(table, question)
        case Allocation():
            return Allocating(table, question)
        case Denial():
            return Denying(table, question)
        case Blows():
            return Striking(table, question.unit, minor=True)
        case BailOut():
            return Disembarking(table, question.hatch(table.seat.view), forced=True)
    return _acting(table, table.actor) if table.actor else None


def _acting(table: AlternatingTabletop, actor: str) -> Tool:
    if table.mode == "idle":
        return Waiting(table)
    if table.mode == "move" and table.able("move"):
        return Marching(table)
    for mode in (table.mode, *_FIRST):
        # A12: a melee is not pressed on a group whose other units may still charge.
        if actor in table.able(mode) and not (mode == "strike" != table.mode and table.able("charge")):
            table.mode = mode
            return TOOLS[mode](table, actor)
    table.mode = "move"
    return Waiting(table)
