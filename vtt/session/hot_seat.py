"""The players' place at one screen: what it may show, and the one door for changing the game."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from vtt.analysis.planning.plans import Plan
from vtt.bots.bot import BotName
from vtt.catalogue import game_of
from vtt.engine.events import Event, Refusal
from vtt.engine.game import Game
from vtt.engine.orders import Order
from vtt.engine.position import Position
from vtt.engine.steps import Decision, P
from vtt.session import commands
from vtt.session.answers import nothing_foregone
from vtt.session.session import Session
from vtt.wording.language import _
from vtt.wording.names import Names
from vtt.wording.phrasebook import names_for
from vtt.wording.refusals import refusal_text

P_co = TypeVar("P_co", bound=Position, covariant=True)


class HotSeat(Generic[P_co]):
    """The players of a session at one screen: what it may show them, and whose consent a change needs.

    This one shows everything. A game with secrets keeps them in a subclass, except at an `open_table`. One
    who plays both sides is `solo`, and needs nobody's consent to go back. So is one who plays against a bot.
    Bots wait while it is `paused`.
    """

    has_secrets: ClassVar[bool] = False

    def __init__(
        self, session: Session[P_co], players: Mapping[str, str], open_table: bool = False, solo: bool = False
    ) -> None:
        self.solo = solo
        self.undo_dice: commands.UndoDice = "ask"
        self.session = session
        self.players = players
        self.open_table = open_table
        self.paused = False
        self.skips_foregone = False
        # The planner's plans, by who may see them.
        self.plans: Mapping[str, tuple[Plan, ...]] = {}

    def submit(self, command: commands.Command) -> list[Event]:
        """Carries out a command, and gives the events of what it played. No screen changes a game otherwise.

        Raises `Refusal`, and then changes nothing.
        """
        match command:
            case commands.GiveOrder() | commands.Intervene() | commands.ChangeRules():
                events = self.session.execute(command)
                self._pass_screen(events)
                return events
            case commands.Undo(agreed):
                self._jump(command, self._consent_to_undo(agreed))
            case commands.Redo() | commands.BranchHere():
                self._jump(command)
            case commands.BranchFrom():
                self._jump(command, None if self.solo else Event("branched-by-consent", {}))
            case commands.SwitchBranch():
                self._jump(command, None if self.solo else Event("branch-resumed", {}))
            case commands.HandOver():
                self.solo = True
                self._put_secrets_away()
                self.session.execute(command)
                self.paused &= bool(self.bots)
            case commands.SetSolo(solo):
                self.solo = solo
                self.session.execute(commands.AddRemark(Event("solo" if solo else "two-players", {})))
            case commands.SetUndoDice(dice):
                self.undo_dice = dice
            case commands.SkipForegone(skips):
                self.skips_foregone = skips
                self.session.is_foregone = self._is_foregone if skips else nothing_foregone
            case commands.KeepPlans(owner, plans):
                self.plans = {**self.plans, owner: plans}
            case commands.PauseBots(paused):
                self.paused = paused
            case commands.PutSecretsAway() | commands.EndPeek():
                self._put_secrets_away()
            case _:
                return self.session.execute(command)
        return []

    @property
    def bots(self) -> Mapping[str, BotName]:
        """The bot that plays each side, for the sides that have one."""
        return self.session.bots

    @property
    def sides(self) -> frozenset[str]:
        """The sides whose secrets the screen may show."""
        return frozenset(self.session.game.position.setup.side)

    @property
    def looking(self) -> str | None:
        """The side whose secrets are showing while the other player looks away."""
        return None

    @property
    def view(self) -> P_co:
        """The position, as far as the screen may show it."""
        position = self.session.game.position
        # Once it is over, there is nothing left to hide.
        return position if position.result else position.known(self.sides)

    @property
    def names(self) -> Names:
        """What to call the sides, units and terrain of this game."""
        return names_for(self.session.game.position, self.player_names)

    @property
    def player_names(self) -> dict[str, str]:
        """The name of each side's player, or of the bot that plays it."""
        first, second = self.session.game.position.setup.side
        bot_names = {first: _("Blue bot"), second: _("Orange bot")}
        return {**self.players, **{side: bot_names[side] for side in self.bots}}

    @property
    def last_human(self) -> str | None:
        """The side that a player last left to a bot, on whichever branch."""
        events = (remark.event for branch in self.session.journal.branches for remark in branch.remarks)
        left = [e.values for e in events if e.kind == "handed-over" and not e.values.get("was")]
        left.sort(key=lambda values: values.get("moments", 0))
        return left[-1]["side"] if left else None

    @property
    def bot_reacts(self) -> bool:
        """Whether the pending decision is a bot's reaction."""
        decision = self.session.game.decision
        return decision is not None and decision.side in self.bots and decision.kind == "reaction"

    @property
    def decision(self) -> Decision | None:
        """The pending decision, as far as the screen may show it."""
        return self.session.game.decision

    @property
    def curtain(self) -> str | None:
        """The side that must be left alone with the screen before play goes on."""
        return None

    def teams_of(self, side: str) -> dict[str, str]:
        """The ids of the side's teams that take standing orders, by the names that the screen may show."""
        return {team: team for team in self.view.teams_of(side)}

    def reason(self, refusal: Refusal) -> str:
        """The sentence that explains a refusal to the players."""
        return refusal_text(refusal, self.names)

    @property
    def sealed(self) -> bool:
        """Whether taking the last order back may take back a die, a card or a secret."""
        refusal = self._undo_refusal()
        if refusal is None:
            # Any answer of a bot counts, or this would tell that a hidden team had tried to fire.
            return any(moment.sealed or moment.side in self.bots for moment in self.session.last_exchange())
        return refusal.code == "die-is-cast"

    def take_back_refusal(self) -> Refusal | None:
        """Why the last order cannot simply be taken back. With `die-is-cast`, it can be by consent."""
        refusal = self._undo_refusal()
        return None if self.solo and refusal and refusal.code == "die-is-cast" else refusal

    def is_final(self, order: Order) -> bool:
        """Whether a legal order could be taken back only with the other player's consent."""
        return not self.solo and self.session.would_seal(order)

    def _is_foregone(self, game: Game[Any]) -> bool:
        """Whether the pending decision has just one answer, as far as its side knows."""
        question, decision = game.question, game.decision
        return bool(question and decision and question.is_foregone(game.position.known([decision.side])))

    def _undo_refusal(self) -> Refusal | None:
        """Why two players could not freely take the last order back."""
        return self.session.take_back_refusal()

    @property
    def consenting_side(self) -> str:
        """The side whose consent an undo needs: the opponent of whoever gave the last order."""
        setup, decision = self.session.game.position.setup, self.session.game.decision
        deciding = decision.side if decision else setup.sides[0].id
        return setup.opponent(self.session.now.side or deciding)

    def _consent_to_undo(self, agreed: bool) -> Event | None:
        """The log's line for an undo that needs consent. Raises `Refusal` if it cannot be made."""
        refusal = self.take_back_refusal()
        if refusal is None:
            return None
        if agreed and refusal.code == "die-is-cast":
            return Event("taken-back-by-consent", {"side": self.consenting_side})
        raise refusal

    def _jump(self, command: commands.Command, consent: Event | None = None) -> None:
        """Carries out a command that goes to another moment or branch."""
        self.session.execute(command, consent)
        self._pass_screen(())

    def _pass_screen(self, events: Sequence[Event]) -> None:
        """Puts secrets away if the screen changes hands, after play with these `events` or after a jump."""

    def _put_secrets_away(self) -> None:
        """Hides whichever side's secrets are showing. This seat has none."""


def seat_for(
    session: Session[P], players: Mapping[str, str], open_table: bool, solo: bool = False
) -> HotSeat[P]:
    """A new hot seat of the kind that the session's game needs."""
    return game_of(session.game.position).hot_seat()(session, players, open_table, solo)
