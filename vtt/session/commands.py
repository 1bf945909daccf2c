"""Every change that can be made to a game being played, as a record to give to `HotSeat.submit`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from vtt.analysis.planning.plans import Plan
from vtt.bots.bot import BotName
from vtt.engine.events import Event
from vtt.engine.orders import Order
from vtt.engine.referee.interventions import Intervention
from vtt.session.answers import StandingOrder
from vtt.session.house_rules.sets import HouseRules
from vtt.session.journal import Branch, Moment
from vtt.session.plans import PlannedOrder
from vtt.session.unfinished import UnfinishedOrder

# The dice that play goes on with after an undo: those that were already rolled, or fresh ones.
DiceChoice = Literal["same", "new"]
UndoDice = Literal["ask"] | DiceChoice


@dataclass(frozen=True)
class Command:
    """A change to a game, or to how it is played. It holds data only. A game may add its own kinds."""


# Play


@dataclass(frozen=True)
class Begin(Command):
    """Plays up to the first decision, unless that is done. Until then no die is rolled and no card drawn."""


@dataclass(frozen=True)
class GiveOrder(Command):
    """Answers the pending decision, and then follows the `plan` as far as events allow.

    With a `side`, it is refused unless the decision is that side's.
    """

    order: Order
    plan: Sequence[PlannedOrder] = ()
    side: str | None = None


@dataclass(frozen=True)
class Intervene(Command):
    """Makes a referee's change. It is undone like an order."""

    intervention: Intervention


@dataclass(frozen=True)
class ChangeRules(Command):
    """Puts house rules in force, under a `name` for the log. It is undone like an order.

    Rules that this game cannot take raise `ImpossibleRules`.
    """

    house: HouseRules
    name: str


@dataclass(frozen=True)
class ForceDice(Command):
    """Fixes the next faces of some kinds of roll, by purpose, and the next `cards` if any are given."""

    dice: Mapping[str, Sequence[int]]
    cards: Sequence[str] | None = None


@dataclass(frozen=True)
class SuspendOrder(Command):
    """Keeps an order that waits for real dice, so that a save takes it up at the same roll. None drops it."""

    unfinished: UnfinishedOrder | None


# The journal


@dataclass(frozen=True)
class Undo(Command):
    """Takes back an order that waits for real dice, or else the last order and any bot's answers to it.

    Between two players, one that rolled a die or showed a secret must be `agreed`, and that is logged.
    With no choice of `dice`, the choice made at the undo before stands.
    """

    agreed: bool = False
    dice: DiceChoice | None = None


@dataclass(frozen=True)
class Redo(Command):
    """Plays again what was last undone, just as it went, with any bot's answers to it."""


@dataclass(frozen=True)
class BranchFrom(Command):
    """Goes on from that moment on a new branch. Two players must both have agreed, and it is logged."""

    moment: Moment[Any]
    name: str
    new_dice: bool = False


@dataclass(frozen=True)
class BranchHere(Command):
    """Goes on from the present on a new branch, or on this one renamed if it is still unplayed.

    Nothing is rewound, so nothing is logged.
    """

    name: str


@dataclass(frozen=True)
class SwitchBranch(Command):
    """Goes on where another branch was left. Two players must both have agreed, and it is logged."""

    branch: Branch[Any]


@dataclass(frozen=True)
class RenameBranch(Command):
    """Gives a branch another name."""

    branch: Branch[Any]
    name: str


@dataclass(frozen=True)
class SetNote(Command):
    """Writes the players' note on a moment. An empty one removes it."""

    moment: Moment[Any]
    note: str


@dataclass(frozen=True)
class AddRemark(Command):
    """Adds a line to the log that no undo removes."""

    event: Event


# Who answers


@dataclass(frozen=True)
class SetSideOrder(Command):
    """Gives a whole side a standing order, in place of those of its teams."""

    side: str
    order: StandingOrder


@dataclass(frozen=True)
class SetTeamOrders(Command):
    """Gives some teams standing orders of their own. The other teams keep theirs."""

    orders: Mapping[str, StandingOrder]


@dataclass(frozen=True)
class SetAutomatic(Command):
    """Leaves some kinds of a side's minor decisions to the engine, or has them asked again."""

    side: str
    kinds: Sequence[str]
    automatic: bool = True


@dataclass(frozen=True)
class DeployAutomatically(Command):
    """Has the engine place the side's remaining units, from the next order on. An undo cancels it."""

    side: str


@dataclass(frozen=True)
class HandOver(Command):
    """Leaves all of a side's choices to a bot, or with None gives them back to a player. It is logged."""

    side: str
    bot: BotName | None


@dataclass(frozen=True)
class HandToScript(Command):
    """Leaves both sides to a script: no bots, no standing orders, and all minor decisions asked or none.

    An order that waits for real dice is played out first.
    """

    ask_all: bool


# The seat


@dataclass(frozen=True)
class SetSolo(Command):
    """Says whether one person plays both sides. It changes who must agree to an undo, so it is logged."""

    solo: bool


@dataclass(frozen=True)
class SetUndoDice(Command):
    """Sets which dice a solo player goes on with after an undo, or that he is asked each time."""

    dice: UndoDice


@dataclass(frozen=True)
class SkipForegone(Command):
    """Has the decisions with just one answer taken without asking, or has them asked again."""

    skips: bool = True


@dataclass(frozen=True)
class KeepPlans(Command):
    """Keeps the planner's plans with the game, for the `owner` who may see them."""

    owner: str
    plans: tuple[Plan, ...]


@dataclass(frozen=True)
class PauseBots(Command):
    """Makes the bots wait, or lets them play on."""

    paused: bool = True


@dataclass(frozen=True)
class PutSecretsAway(Command):
    """Hides whichever side's secrets are showing, since both players are about to look."""


@dataclass(frozen=True)
class EndPeek(Command):
    """Hides the secrets that showed only for as long as Peek was held."""
