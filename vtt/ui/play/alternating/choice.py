"""Which tool the pending decision calls for."""

from collections.abc import Callable, Collection, Mapping

from vtt.rulesets.alternating.activation import Choosing as Activation
from vtt.rulesets.alternating.alert import Reaction
from vtt.rulesets.alternating.blows import Blows
from vtt.rulesets.alternating.chains import under_way
from vtt.rulesets.alternating.charge import Answer
from vtt.rulesets.alternating.losses import BailOut
from vtt.rulesets.alternating.manoeuvre import Manoeuvre
from vtt.rulesets.alternating.psychic import Denial
from vtt.rulesets.alternating.transports import hatch_of
from vtt.rulesets.alternating.wounds import Allocation
from vtt.ui.play.alternating.allocating import Allocating
from vtt.ui.play.alternating.casting import Casting, Denying
from vtt.ui.play.alternating.charging import Charging, Striking
from vtt.ui.play.alternating.choosing import Choosing
from vtt.ui.play.alternating.confirming import Alerting, Coordinating, Fleeing, Passing, Sprinting
from vtt.ui.play.alternating.landing import Arriving, Disembarking
from vtt.ui.play.alternating.manoeuvring import Manoeuvring
from vtt.ui.play.alternating.marching import Marching
from vtt.ui.play.alternating.reacting import Alerted, Answering
from vtt.ui.play.alternating.shooting import Shooting
from vtt.ui.play.alternating.tabletop import BattleTabletop
from vtt.ui.play.alternating.targeting import Embarking
from vtt.ui.play.alternating.tool import BattleTool
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _


def _disembarking(table: BattleTabletop, unit: str) -> Tool:
    view = table.seat.view
    return Disembarking(table, hatch_of(view, unit), forced=under_way(view).dropping)


_TOOLS: Mapping[str, Callable[[BattleTabletop, str], Tool]] = {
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


def tool_for(table: BattleTabletop) -> Tool | None:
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


def _acting(table: BattleTabletop, actor: str) -> Tool:
    if table.mode == "idle":
        return Waiting(table)
    if table.mode == "move" and table.able("move"):
        return Marching(table)
    for mode in (table.mode, *_FIRST):
        # A12: a melee is not pressed on a group whose other units may still charge.
        if actor in table.able(mode) and not (mode == "strike" != table.mode and table.able("charge")):
            table.mode = mode
            return _TOOLS[mode](table, actor)
    table.mode = "move"
    return Waiting(table)
