"""Camouflage at one screen: what it may show, and when it must be handed over."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from vtt.engine.events import Event, Refusal
from vtt.engine.game import Game
from vtt.engine.steps import Decision
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.opportunity import Reaction
from vtt.games.action_points.rules.shooting.watchers import Watcher
from vtt.games.action_points.session.commands import (
    AskToBeAlone,
    LiftCurtain,
    Peek,
    SetOpenTable,
    ShareScreen,
)
from vtt.games.action_points.wording.names import ActionPointsNames
from vtt.session.answers import every_watcher
from vtt.session.commands import AddRemark, BranchFrom, Command, EndPeek, HandOver, SwitchBranch
from vtt.session.hot_seat import HotSeat
from vtt.session.session import Session


class ActionPointsHotSeat(HotSeat[Skirmish]):
    """A seat that shows what both sides know, and the secrets of one that is `alone` or `peeking`.

    Against a bot, the player is always alone. He keeps his view when he leaves his own side to a bot too.
    Each time that a side's secrets come onto the screen, the log says so.
    """

    has_secrets = True

    def __init__(
        self,
        session: Session[Skirmish],
        players: Mapping[str, str],
        open_table: bool = False,
        solo: bool = False,
    ) -> None:
        super().__init__(session, players, open_table, solo)
        self.alone: str | None = None
        self.peeking: str | None = None
        self.asked_to_be_alone = False
        self._over = bool(session.game.position.result)
        session.watchers_to_ask = self._watchers_to_ask

    def submit(self, command: Command) -> list[Event]:
        match command:
            case Peek(side):
                with self._logging_peeks():
                    self.peeking = side
            case EndPeek():
                self.peeking = None
            case AskToBeAlone(asked):
                self.asked_to_be_alone = asked
            case LiftCurtain():
                with self._logging_peeks():
                    side_alone = self.curtain
                    self._put_secrets_away()
                    self.alone = side_alone
            case ShareScreen():
                self.alone = None
            case SetOpenTable(open_table):
                with self._logging_peeks():
                    self.open_table = open_table
            case HandOver():
                # Leaving one side to a bot shows the other's secrets.
                shown = self.sides
                super().submit(command)
                self._log_peeks((self.sides - shown) & self._secret_owners())
            case BranchFrom() | SwitchBranch():
                peeks = self._peeks()
                super().submit(command)
                self._carry_over(peeks)
            case _:
                return super().submit(command)
        return []

    @property
    def sides(self) -> frozenset[str]:
        if self.open_table:
            return super().sides
        if self.bots:
            if humans := self.session.humans:
                return humans
            last_human = self.last_human
            return frozenset([last_human]) if last_human else super().sides
        return frozenset([self.looking]) if self.looking else frozenset()

    @property
    def looking(self) -> str | None:
        return None if self.open_table else self.alone or self.peeking

    @property
    def names(self) -> ActionPointsNames:
        return ActionPointsNames(self.session.game.position, self.player_names)

    @property
    def decision(self) -> Decision | None:
        """The pending decision, with only those of its units that the screen may show."""
        decision, view = self.session.game.decision, self.view
        if decision is None:
            return None
        shown = tuple(name for name in decision.units if name in view.teams or name in view.units)
        return Decision(decision.side, decision.kind, shown, decision.minor)

    @property
    def curtain(self) -> str | None:
        decision = self.session.game.decision
        if decision is None or self.open_table or self.alone or self.bots:
            return None
        secret = decision.kind == "deployment" and self.view.setup.side[decision.side].deploys_in_secret
        return decision.side if secret or self.asked_to_be_alone else None

    @contextmanager
    def _logging_peeks(self) -> Iterator[None]:
        """Logs a peek for each side whose secrets the block brings onto the screen."""
        shown = self.sides
        yield
        self._log_peeks(self.sides - shown)

    def _secret_owners(self) -> frozenset[str]:
        return self.session.game.position.secret_owners

    def _peeks(self) -> list[Event]:
        """The peeks in the log of the branch being played."""
        remarks = self.session.journal.branch.remarks
        return [remark.event for remark in remarks if remark.event.kind == "peeked"]

    def _log_peeks(self, sides: frozenset[str]) -> None:
        """Logs a peek for each side. Each has a number, by which it is known on other branches."""
        for side in sorted(sides):
            self.submit(AddRemark(Event("peeked", {"side": side, "number": self._peek_count() + 1})))

    def _peek_count(self) -> int:
        remarks = (remark for branch in self.session.journal.branches for remark in branch.remarks)
        return len({remark.event.values.get("number") for remark in remarks if remark.event.kind == "peeked"})

    def _carry_over(self, peeks: Sequence[Event]) -> None:
        """Logs those of another branch's peeks that this one lacks: what was seen there is still known."""
        logged = {peek.values.get("number") for peek in self._peeks()}
        for peek in peeks:
            if peek.values.get("number") not in logged:
                self.submit(AddRemark(peek))

    def _watchers_to_ask(self, game: Game[Skirmish]) -> Sequence[str]:
        """B18: the watchers that their owner is asked about. With nobody to deceive, those that can fire.

        A bot is still asked about all its markers, or the player would learn which of them can fire.
        """
        if isinstance(game.question, Reaction) and (self.bots or self.open_table):
            return game.question.able
        return every_watcher(game)

    def _is_foregone(self, game: Game[Skirmish]) -> bool:
        """B14: never for a hidden team while its opponent looks on, since not asking would tell of it."""
        decision = game.decision
        if decision and decision.side not in self.sides and any(map(game.position.hidden, decision.units)):
            return False
        return super()._is_foregone(game)

    def _put_secrets_away(self) -> None:
        self.alone, self.peeking, self.asked_to_be_alone = None, None, False

    def public_name(self, team: str) -> str:
        """The team's id, or its marker's if the screen may not show it."""
        if team in self.view.teams:
            return team
        return self.session.game.position.teams[team].marker or ""

    def teams_of(self, side: str) -> dict[str, str]:
        """The side's teams by their public names, the markers last and in their own order."""
        position = self.session.game.position
        markers = {name: position.under[name] for name, m in self.view.unknown.items() if m.side == side}
        return {**super().teams_of(side), **markers}

    def watchers(self, reaction: Reaction) -> dict[str, Watcher]:
        """The watchers by their public names. A marker's moment is its glimpse, whatever is under it.

        Against a bot, only those that can fire are listed.
        """
        return {
            self.public_name(watcher.team): watcher
            if watcher.team in self.view.teams
            else Watcher(watcher.team, watcher.glimpse)
            for watcher in reaction.watchers
            if watcher.team in reaction.able or not self.bots
        }

    def reason(self, refusal: Refusal) -> str:
        """The sentence for a refusal, in which a hidden friend in the way is named by its marker."""
        figure = self.session.game.position.figures.get(refusal.values.get("other", ""))
        if figure and figure.id not in self.view.figures:
            values = {**refusal.values, "other": self.public_name(figure.team)}
            refusal = Refusal(refusal.rule, refusal.code, refusal.at, **values)
        return super().reason(refusal)

    def _undo_refusal(self) -> Refusal | None:
        """Why an undo is not free, which it never is for a hidden team or once the markers are lifted.

        Whether a hidden team has rolled is itself a secret, and the end of a game lifts every marker.
        """
        position, refusal = self.session.game.position, super()._undo_refusal()
        teams = (team for unit in position.active for team in position.teams_in(unit))
        masked = self.session.game.decision and any(self.public_name(team) != team for team in teams)
        lifted = position.result and position.secret_owners
        if refusal is None and (masked or lifted):
            return Refusal(None, "die-is-cast")
        return refusal

    def _pass_screen(self, events: Sequence[Event]) -> None:
        decision = self.session.game.decision
        new_card = any(event.kind == "card" for event in events)
        if new_card or decision is None or decision.side != self.alone:
            self.alone = None
        if new_card or decision is None or decision.side != self.peeking:
            self.peeking = None
        self.asked_to_be_alone = False
        was_over, self._over = self._over, bool(self.session.game.position.result)
        if was_over and not self._over:
            # The end of the game showed what is under every marker.
            self._log_peeks(self._secret_owners() - self.sides)
