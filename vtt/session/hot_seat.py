"""Two players at one screen."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar

from vtt.bots.bot import BotName
from vtt.catalogue import game_of
from vtt.engine.events import Event, Refusal
from vtt.engine.orders import Order
from vtt.engine.position import Position
from vtt.engine.steps import Decision, P
from vtt.session.journal import Branch, Cause, Moment
from vtt.session.plans import Planned
from vtt.session.session import Change, Session
from vtt.wording.language import _
from vtt.wording.names import Names
from vtt.wording.phrasebook import names_for
from vtt.wording.refusals import refusal_text

P_co = TypeVar("P_co", bound=Position, covariant=True)
UndoDice = Literal["ask", "same", "new"]


class HotSeat(Generic[P_co]):
    """The screen shows everything. A game with secrets keeps them in a subclass, but at an `open_table`.

    One who plays both sides is `solo`, and needs nobody's consent to go back. So is one who plays
    against a bot. Bots wait while it is `paused`.
    """

    has_secrets: ClassVar[bool] = False

    def __init__(
        self, session: Session[P_co], players: Mapping[str, str], open_table: bool = False, solo: bool = False
    ) -> None:
        self.solo = solo
        self.undo_dice: UndoDice = "ask"
        self.session = session
        self.players = players
        self.open_table = open_table
        self.paused = False

    @property
    def bots(self) -> Mapping[str, BotName]:
        return self.session.bots

    @property
    def sides(self) -> frozenset[str]:
        """Those whose secrets the screen may show."""
        return frozenset(self.session.game.position.setup.side)

    @property
    def looking(self) -> str | None:
        """The side whose secrets are showing while the other player looks away."""
        return None

    @property
    def view(self) -> P_co:
        position = self.session.game.position
        # Once it is over, there is nothing left to hide.
        return position if position.result else position.known(self.sides)

    @property
    def names(self) -> Names:
        return names_for(self.session.game.position, self.called)

    @property
    def called(self) -> dict[str, str]:
        first, second = self.session.game.position.setup.side
        robots = {first: _("Blue bot"), second: _("Orange bot")}
        return {**self.players, **{side: robots[side] for side in self.bots}}

    @property
    def humans(self) -> frozenset[str]:
        return frozenset(self.session.game.position.setup.side.keys() - self.bots.keys())

    @property
    def last_human(self) -> str | None:
        """The side that a player last left to a bot, on whichever branch."""
        events = (remark.event for branch in self.session.journal.branches for remark in branch.remarks)
        left = [e.values for e in events if e.kind == "handed-over" and not e.values.get("was")]
        left.sort(key=lambda values: values.get("moments", 0))
        return left[-1]["side"] if left else None

    @property
    def bot_reacts(self) -> bool:
        decision = self.session.game.decision
        return decision is not None and decision.side in self.bots and decision.kind == "reaction"

    @property
    def bot_decides(self) -> bool:
        decision = self.session.game.decision
        return decision is not None and decision.side in self.bots

    def hand_over(self, side: str, bot: BotName | None) -> None:
        """To a bot, which makes all of the side's choices; or with None, back to a player. It is logged."""
        session, self.solo = self.session, True
        values = {"side": side, "bot": bot, "was": self.bots.get(side), "moments": session.journal.count}
        session.bots = {other: name for other, name in {**self.bots, side: bot}.items() if name}
        self.paused &= bool(self.bots)
        self.put_secrets_away()
        session.remark(Event("handed-over", values))

    @property
    def decision(self) -> Decision | None:
        return self.session.game.decision

    @property
    def curtain(self) -> str | None:
        """The side that must be left alone with the screen before play goes on."""
        return None

    def teams_of(self, side: str) -> dict[str, str]:
        """Those that take standing orders, by their public names."""
        return {team: team for team in self.view.teams_of(side)}

    def reason(self, refusal: Refusal) -> str:
        return refusal_text(refusal, self.names)

    def give(self, order: Order, plan: Sequence[Planned] = ()) -> list[Event]:
        """Raises `Refusal`."""
        events = self.session.give(order, plan=plan)
        self.hand_back(events)
        return events

    def intervene(self, change: Change[Any], cause: Cause = "referee") -> list[Event]:
        """Raises `Refusal`."""
        events = self.session.intervene(change, cause)
        self.hand_back(events)
        return events

    def hand_back(self, events: Sequence[Event] | None) -> None:
        """Puts secrets away if the screen changes hands after `events`, or with None after a leap in time."""

    def put_secrets_away(self) -> None:
        """Both players are about to look."""

    def end_peek(self) -> None:
        """Puts away the secrets that showed only for as long as Peek was held."""

    def switch_solo(self) -> None:
        """It changes who must agree to an undo, so it stays in the log."""
        self.solo = not self.solo
        self.session.remark(Event("solo" if self.solo else "two-players", {}))

    @property
    def sealed(self) -> bool:
        """Whether taking the last order back may take back a die, a card or a secret."""
        refusal = self._seal()
        if refusal is None:
            # Any answer of a bot counts, or this would tell that a hidden team had tried to fire.
            return any(moment.sealed or moment.side in self.bots for moment in self.last_exchange())
        return refusal.code == "die-is-cast"

    def last_exchange(self) -> list[Moment[Any]]:
        """The last moment; and against a bot, all back to the player's own last order."""
        exchange: list[Moment[Any]] = []
        moment: Moment[Any] | None = self.session.now
        while moment:
            if moment.cause not in ("start", "begin"):
                exchange.append(moment)
                if moment.side not in self.bots or not self.humans:
                    return exchange[::-1]
            moment = moment.parent
        # The player has given no order yet.
        return exchange[:1]

    def take_back_refusal(self) -> Refusal | None:
        """Why the last order cannot simply be taken back. With `die-is-cast`, it can be by consent."""
        refusal = self._seal()
        return None if self.solo and refusal and refusal.code == "die-is-cast" else refusal

    def _seal(self) -> Refusal | None:
        return self.session.take_back_refusal()

    @property
    def consenting(self) -> str:
        """The side whose consent an undo needs: the opponent of whoever gave the last order."""
        setup, decision = self.session.game.position.setup, self.session.game.decision
        return setup.opponent(self.session.now.side or (decision.side if decision else setup.sides[0].id))

    def take_back(self, *, agreed: bool = False, new_dice: bool = False) -> None:
        """One that had to be `agreed` is logged. Raises `Refusal`."""
        refusal = self.take_back_refusal()
        if refusal and not (agreed and refusal.code == "die-is-cast"):
            raise refusal
        remark = Event("taken-back-by-consent", {"side": self.consenting}) if refusal else None
        for _moment in () if self.session.unfinished else self.last_exchange()[1:]:
            self.session.undo()
        self.session.undo(new_dice=new_dice, remark=remark)
        self.hand_back(None)

    def redo(self) -> None:
        self.session.redo()
        while self.humans and self.bot_decides and self.session.journal.branch.next():
            self.session.redo()
        self.hand_back(None)

    def branch_from(self, moment: Moment[Any], name: str, *, new_dice: bool = False) -> None:
        """Between two players it is logged, and the caller has asked them both."""
        remark = None if self.solo else Event("branched-by-consent", {})
        self.session.branch_from(moment, name, new_dice=new_dice, remark=remark)
        self.hand_back(None)

    def switch_to(self, branch: Branch[Any]) -> None:
        self.session.switch_to(branch, None if self.solo else Event("branch-resumed", {}))
        self.hand_back(None)


def seat_for(
    session: Session[P], players: Mapping[str, str], open_table: bool, solo: bool = False
) -> HotSeat[P]:
    """A new hot seat of the kind that the session's game needs."""
    return game_of(session.game.position).hot_seat()(session, players, open_table, solo)
