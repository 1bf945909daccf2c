"""Camouflage at one screen: what it may show, and when it must be handed over."""

from collections.abc import Mapping, Sequence
from typing import Any

from vtt.bots.bot import BotName
from vtt.engine.events import Event, Refusal
from vtt.engine.game import Game
from vtt.engine.steps import Decision
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.opportunity import Reaction
from vtt.games.action_points.rules.shooting.watchers import Watcher
from vtt.games.action_points.wording.names import ActionPointsNames
from vtt.session.answers import every_watcher
from vtt.session.hot_seat import HotSeat
from vtt.session.journal import Branch, Moment
from vtt.session.session import Session


class ActionPointsHotSeat(HotSeat[Skirmish]):
    """The screen shows what both know, and the secrets of a side that is `alone` with it or `peeking`.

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

    @property
    def sides(self) -> frozenset[str]:
        if self.open_table:
            return super().sides
        if self.bots:
            return self.humans or frozenset(filter(None, [self.last_human])) or super().sides
        return frozenset(filter(None, [self.alone or self.peeking]))

    @property
    def looking(self) -> str | None:
        return None if self.open_table else self.alone or self.peeking

    @property
    def names(self) -> ActionPointsNames:
        return ActionPointsNames(self.session.game.position, self.called)

    @property
    def decision(self) -> Decision | None:
        """Its units are those that the screen may show."""
        decision, view = self.session.game.decision, self.view
        if decision is None:
            return None
        shown = tuple(name for name in decision.units if name in view.teams or name in view.units)
        return Decision(decision.side, decision.kind, shown, decision.minor)

    @property
    def curtain(self) -> str | None:
        """The side that must be left alone with the screen before play goes on."""
        decision = self.session.game.decision
        if decision is None or self.open_table or self.alone or self.bots:
            return None
        secret = decision.kind == "deployment" and self.view.setup.side[decision.side].deploys_in_secret
        return decision.side if secret or self.asked_to_be_alone else None

    def lift_curtain(self) -> None:
        shown = self.sides
        self.alone, self.peeking, self.asked_to_be_alone = self.curtain, None, False
        self._log_peeks(self.sides - shown)

    def peek(self, side: str) -> None:
        shown, self.peeking = self.sides, side
        self._log_peeks(self.sides - shown)

    def end_peek(self) -> None:
        self.peeking = None

    def lay_table_open(self) -> None:
        shown, self.open_table = self.sides, True
        self._log_peeks(self.sides - shown)

    def hand_over(self, side: str, bot: BotName | None) -> None:
        """Leaving one side to a bot shows the other's secrets."""
        shown = self.sides
        super().hand_over(side, bot)
        self._log_peeks((self.sides - shown) & self._marker_owners())

    def branch_from(self, moment: Moment[Any], name: str, *, new_dice: bool = False) -> None:
        peeks = self._peeks()
        super().branch_from(moment, name, new_dice=new_dice)
        self._carry_over(peeks)

    def switch_to(self, branch: Branch[Any]) -> None:
        peeks = self._peeks()
        super().switch_to(branch)
        self._carry_over(peeks)

    def _marker_owners(self) -> frozenset[str]:
        return frozenset(marker.side for marker in self.session.game.position.markers.values())

    def _peeks(self) -> list[Event]:
        """Those in the log of the branch being played."""
        remarks = self.session.journal.branch.remarks
        return [remark.event for remark in remarks if remark.event.kind == "peeked"]

    def _log_peeks(self, sides: frozenset[str]) -> None:
        """Each has a number, by which it is known on other branches."""
        for side in sorted(sides):
            self.session.remark(Event("peeked", {"side": side, "number": self._peek_count() + 1}))

    def _peek_count(self) -> int:
        remarks = (remark for branch in self.session.journal.branches for remark in branch.remarks)
        return len({remark.event.values.get("number") for remark in remarks if remark.event.kind == "peeked"})

    def _carry_over(self, peeks: Sequence[Event]) -> None:
        """What was seen on one branch is still known on another, so its log must have the same peeks."""
        logged = {peek.values.get("number") for peek in self._peeks()}
        for peek in peeks:
            if peek.values.get("number") not in logged:
                self.session.remark(peek)

    def _watchers_to_ask(self, game: Game[Skirmish]) -> Sequence[str]:
        """B18: with nobody to deceive, only those that can fire.

        A bot is still asked about all its markers, or the player would learn which of them can fire.
        """
        if isinstance(game.question, Reaction) and (self.bots or self.open_table):
            return game.question.able
        return every_watcher(game)

    def put_secrets_away(self) -> None:
        self.alone, self.peeking, self.asked_to_be_alone = None, None, False

    def public_name(self, team: str) -> str:
        """The team's id, or its marker's if the screen may not show it."""
        return team if team in self.view.teams else self.session.game.position.teams[team].marker or ""

    def teams_of(self, side: str) -> dict[str, str]:
        """By their public names, the markers last and in their own order."""
        position = self.session.game.position
        markers = {name: position.under[name] for name, m in self.view.unknown.items() if m.side == side}
        return {**super().teams_of(side), **markers}

    def watchers(self, reaction: Reaction) -> dict[str, Watcher]:
        """By their public names. A marker's moment is its glimpse, whatever is under it."""
        return {
            self.public_name(watcher.team): watcher
            if watcher.team in self.view.teams
            else Watcher(watcher.team, watcher.glimpse)
            for watcher in reaction.watchers
        }

    def reason(self, refusal: Refusal) -> str:
        """A hidden friend that is in the way is named by its marker."""
        figure = self.session.game.position.figures.get(refusal.values.get("other", ""))
        if figure and figure.id not in self.view.figures:
            values = {**refusal.values, "other": self.public_name(figure.team)}
            refusal = Refusal(refusal.rule, refusal.code, refusal.at, **values)
        return super().reason(refusal)

    def _seal(self) -> Refusal | None:
        """Whether a hidden team has rolled is itself a secret, and the end of a game lifts every marker."""
        position, refusal = self.session.game.position, super()._seal()
        teams = (team for unit in position.active for team in position.teams_in(unit))
        masked = self.session.game.decision and any(self.public_name(team) != team for team in teams)
        lifted = position.result and position.markers
        return refusal or (Refusal(None, "die-is-cast") if masked or lifted else None)

    def hand_back(self, events: Sequence[Event] | None) -> None:
        decision = self.session.game.decision
        new_card = any(event.kind == "card" for event in events or ())
        if new_card or decision is None or decision.side != self.alone:
            self.alone = None
        if new_card or decision is None or decision.side != self.peeking:
            self.peeking = None
        self.asked_to_be_alone = False
        was_over, self._over = self._over, bool(self.session.game.position.result)
        if was_over and not self._over:
            # The end of the game showed what is under every marker.
            self._log_peeks(self._marker_owners() - self.sides)
