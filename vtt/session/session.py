"""One game being played, and what each command does to it."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Generic

from vtt.bots.bot import BotName
from vtt.engine.events import Event, Refusal, uncovers
from vtt.engine.game import Game
from vtt.engine.orders import Order, React
from vtt.engine.referee.adjustments import drop_unused
from vtt.engine.steps import P
from vtt.session import commands
from vtt.session.answers import AutomaticAnswers, every_watcher, nothing_foregone
from vtt.session.house_rules.amending import switch_rules
from vtt.session.journal import Branch, Cause, Journal, Moment
from vtt.session.log import Log
from vtt.session.plans import PlannedOrder
from vtt.session.unfinished import UnfinishedOrder

# Gives the next game and its events, and adds the position at each event to the list.
_Change = Callable[[Game[P], list[P]], tuple[Game[P], list[Event]]]


class Session(AutomaticAnswers, Generic[P]):
    """A game being played: its journal, its log, and the answers that are given without asking.

    Anyone may read it. Only `execute` changes it, and a screen reaches that through `HotSeat.submit`.
    """

    def __init__(
        self,
        game: Game[P] | Journal[P],
        asks_minor: Sequence[str] = (),
        bots: Mapping[str, BotName] | None = None,
    ) -> None:
        super().__init__(asks_minor, bots or {})
        self.journal = game if isinstance(game, Journal) else Journal.of(game)
        # The seed that the next order starts from, after an undo that asked for new dice.
        self.next_seed: int | None = None
        # The position at each of the events that were last returned.
        self.scenes: Sequence[P] = ()
        self._saver: Callable[[], object] = lambda: None
        self._unfinished: tuple[int, UnfinishedOrder | None] = (0, None)
        self._log = Log[P]()

    def attach_saver(self, saver: Callable[[], object]) -> None:
        """Has `saver` called after every change to the journal, in place of any earlier one."""
        self._saver = saver

    @property
    def now(self) -> Moment[P]:
        """The moment that play stands at."""
        return self.journal.branch.now

    @property
    def game(self) -> Game[P]:
        """The game as it stands, with both sides' secrets."""
        return self.now.game

    @property
    def unfinished(self) -> UnfinishedOrder | None:
        """The order that waits for real dice, if any.

        It lapses with any new moment, even one added by another session on the same journal.
        """
        count, held = self._unfinished
        return held if count == self.journal.count else None

    @property
    def log(self) -> tuple[Event, ...]:
        """The events and remarks of the branch being played, up to the present."""
        return self._log.of(self.journal.branch)

    @property
    def begun(self) -> bool:
        """Whether the game has been played up to its first decision."""
        return self.now.begun

    @property
    def humans(self) -> frozenset[str]:
        """The sides that no bot plays."""
        return frozenset(self.game.position.setup.side.keys() - self.bots.keys())

    @property
    def bot_decides(self) -> bool:
        """Whether the pending decision is a bot's."""
        decision = self.game.decision
        return decision is not None and decision.side in self.bots

    def last_exchange(self) -> list[Moment[P]]:
        """The moments that an undo takes back, oldest first.

        That is the last one; and against a bot, all back to the player's own last order.
        """
        exchange: list[Moment[P]] = []
        moment: Moment[P] | None = self.now
        while moment:
            if moment.cause not in ("start", "begin"):
                exchange.append(moment)
                if moment.side not in self.bots or not self.humans:
                    return exchange[::-1]
            moment = moment.parent
        # The player has given no order yet.
        return exchange[:1]

    def take_back_refusal(self) -> Refusal | None:
        """Why two players cannot freely take the last order back: there is none, or it is sealed."""
        if self.unfinished:
            return Refusal(None, "die-is-cast") if self.unfinished.sealed else None
        if self.now.parent is None or self.now.cause == "begin":
            return Refusal(None, "nothing-to-undo")
        return Refusal(None, "die-is-cast") if self.now.sealed else None

    def would_seal(self, order: Order) -> bool:
        """Whether a legal order would roll a die, draw a card or show a secret. Nothing is played."""
        game, events = self.game.apply(order)
        return self._answered(game, events, [], (), order)[2]

    def execute(self, command: commands.Command, consent: Event | None = None) -> list[Event]:
        """Carries out a command, and gives the events of what it played. Raises `Refusal`.

        It asks for nobody's consent: that is the seat's part. Any `consent` to go back stays in the log.
        """
        match command:
            case commands.Begin():
                return self._begin()
            case commands.GiveOrder():
                return self._give(command)
            case commands.Intervene(intervention):
                return self._change("referee", intervention)
            case commands.ChangeRules(house, name):
                return self._change("rules", partial(switch_rules, house, name))
            case commands.ForceDice(dice, cards):
                return self._force(dice, cards)
            case commands.SuspendOrder(unfinished):
                if unfinished != self.unfinished:
                    self._hold(unfinished)
                    self._saver()
            case commands.Undo(dice=choice):
                self._undo(choice, consent)
            case commands.Redo():
                self._step_forward()
                while self.humans and self.bot_decides and self.journal.branch.next():
                    self._step_forward()
            case commands.BranchFrom(moment, name, new_dice):
                self._branch(moment, name, new_dice, consent)
            case commands.BranchHere(name) if self.journal.unplayed:
                self.execute(commands.RenameBranch(self.journal.branch, name))
            case commands.BranchHere(name):
                self._branch(self.now, name, new_dice=self.next_seed is not None)
            case commands.SwitchBranch(branch):
                self.journal.branch = branch
                branch.go_back(branch.now, consent)
                self._after_jump(None)
            case commands.RenameBranch(branch, name):
                branch.name = name
                self._saver()
            case commands.SetNote(moment, note):
                self.journal.notes.pop(moment.number, None)
                if note:
                    self.journal.notes[moment.number] = note
                self._saver()
            case commands.AddRemark(event):
                self._remark(event)
            case _:
                self._set_answers(command)
        return []

    def _set_answers(self, command: commands.Command) -> None:
        """Carries out a command that says who answers which decisions."""
        match command:
            case commands.SetSideOrder(side, order):
                teams = {figure.team for figure in self.game.position.figures.values() if figure.side == side}
                self.side_orders = {**self.side_orders, side: order}
                self.team_orders = {team: own for team, own in self.team_orders.items() if team not in teams}
            case commands.SetTeamOrders(orders):
                self.team_orders = {**self.team_orders, **orders}
            case commands.SetAutomatic(side, kinds, automatic):
                pairs = {(side, kind) for kind in kinds}
                self.automatic = self.automatic | pairs if automatic else self.automatic - pairs
            case commands.DeployAutomatically(side):
                self.deploys_itself |= {side}
            case commands.HandOver(side, bot):
                values = {"side": side, "bot": bot, "was": self.bots.get(side), "moments": self.journal.count}
                self.bots = {other: name for other, name in {**self.bots, side: bot}.items() if name}
                self._remark(Event("handed-over", values))
            case commands.HandToScript(ask_all):
                self._play_out_unfinished()
                self.asks_minor = frozenset(self.game.position.setup.side if ask_all else ())
                self.automatic, self.deploys_itself = frozenset(), frozenset()
                self.team_orders, self.side_orders, self.bots = {}, {}, {}
                self.watchers_to_ask, self.is_foregone = every_watcher, nothing_foregone
            case _:
                raise TypeError(f"not a command of this game: {command!r}")

    def _begin(self) -> list[Event]:
        scenes: list[P] = []
        self.scenes = scenes
        if self.begun:
            return []
        game, events = self.game.resumed(scenes)
        self.journal.add("begin", game, events)
        return events

    def _give(self, command: commands.GiveOrder) -> list[Event]:
        scenes: list[P] = []
        game, events = self._reseeded(scenes)
        giver = game.decision.side if game.decision else None
        plan = tuple(command.plan) or self.now.plan
        game, unused = drop_unused(game, scenes, [command.order, *(step.order for step in plan)])
        game, told = game.apply(command.order, command.side, scenes)
        return self._play_on("order", game, events + unused + told, scenes, plan, giver, command.order)

    def _change(self, cause: Cause, change: _Change[P]) -> list[Event]:
        """Plays a change that is no player's order."""
        scenes: list[P] = []
        game, events = self._reseeded(scenes)
        game, told = change(game, scenes)
        return self._play_on(cause, game, events + told, scenes, self.now.plan)

    def _force(self, dice: Mapping[str, Sequence[int]], cards: Sequence[str] | None) -> list[Event]:
        faces = {purpose: list(run) for purpose, run in dice.items()}
        event = Event("forced", {"dice": faces, "cards": None if cards is None else list(cards)})
        self.journal.add("forced", self.game.forcing(dice, cards), [event], plan=self.now.plan)
        self.scenes = [self.game.position]
        self._saver()
        return [event]

    def _hold(self, unfinished: UnfinishedOrder | None) -> None:
        """Makes it the `unfinished` order, until the journal's next moment."""
        self._unfinished = (self.journal.count, unfinished)

    def _play_out_unfinished(self) -> None:
        """Plays any unfinished order with the faces that it has. The engine rolls the rest."""
        if held := self.unfinished:
            self._hold(None)
            # It is refused only if the rules have changed since it was saved.
            with suppress(Refusal):
                held.play_out(lambda: self._give(commands.GiveOrder(held.order, held.plan)))

    def _undo(self, dice: commands.DiceChoice | None, consent: Event | None) -> None:
        if dice:
            # This choice replaces any made at the undo before.
            self.next_seed = None
        if not self.unfinished:
            for _answer in self.last_exchange()[1:]:
                self._step_back()
        self._step_back(dice == "new", consent)

    def _step_back(self, new_dice: bool = False, consent: Event | None = None) -> None:
        """Drops the unfinished order, or else goes back one moment. Raises `Refusal`."""
        seed, undone = self.next_seed, self.game.dice.seed
        if self.unfinished:
            self.journal.branch.go_back(self.now, consent)
        elif self.now.parent is None or self.now.cause == "begin":
            raise Refusal(None, "nothing-to-undo")
        else:
            self.journal.branch.go_back(self.now.parent, consent)
        # Taking back the order that brought in new dice must not bring back the old ones, which are known.
        if seed is None and undone != self.game.dice.seed:
            seed = undone
        self._after_jump(secrets.randbits(32) if new_dice else seed)

    def _step_forward(self) -> None:
        if not (moment := self.journal.branch.next()):
            raise Refusal(None, "nothing-to-redo")
        self.journal.branch.now = moment
        self._after_jump(None)

    def _branch(self, moment: Moment[P], name: str, new_dice: bool, consent: Event | None = None) -> None:
        source = next(b for b in (self.journal.branch, *self.journal.branches) if moment.leads_to(b.tip))
        branch = Branch(name, moment, moment, tuple(r for r in source.remarks if r.depth <= moment.depth))
        branch.go_back(moment, consent)
        self.journal.branches.append(branch)
        self.journal.branch = branch
        self._after_jump(secrets.randbits(32) if new_dice else None)

    def _remark(self, event: Event) -> None:
        self.journal.branch.go_back(self.now, event)
        self._saver()

    def _after_jump(self, next_seed: int | None) -> None:
        """Drops what belonged to the moment that an undo, a redo or a change of branch has left."""
        self.next_seed = next_seed
        self.scenes = ()
        self.deploys_itself = frozenset()
        self._hold(None)
        self._saver()

    def _reseeded(self, scenes: list[P]) -> tuple[Game[P], list[Event]]:
        """The game to play on from, with any new dice that an undo asked for, and the event that says so."""
        if self.next_seed is None:
            return self.game, []
        scenes.append(self.game.position)
        return replace(self.game, dice=replace(self.game.dice, seed=self.next_seed)), [Event("new-dice", {})]

    def _play_on(
        self,
        cause: Cause,
        game: Game[P],
        events: list[Event],
        scenes: list[P],
        plan: tuple[PlannedOrder, ...],
        side: str | None = None,
        order: Order | None = None,
    ) -> list[Event]:
        """Gives the answers that need no player, and makes one moment of it all."""
        game, plan, sealed = self._answered(game, events, scenes, plan, order)
        self.journal.add(cause, game, events, side, plan, sealed, order)
        self.next_seed, self.scenes = None, scenes
        self._saver()
        return events

    def _answered(
        self,
        game: Game[P],
        events: list[Event],
        scenes: list[P],
        plan: tuple[PlannedOrder, ...],
        order: Order | None,
    ) -> tuple[Game[P], tuple[PlannedOrder, ...], bool]:
        """The game after those answers, the rest of the plan, and whether it is sealed. Adds to `events`."""
        sealed = _fires(order)
        while True:
            answer, plan = self.next_answer(game, plan, ordered=order is not None)
            if answer is None:
                break
            if isinstance(answer, PlannedOrder):
                game, answer = game.waiving(answer.waived), answer.order
            game, told = game.apply(answer, None, scenes)
            events += told
            sealed |= _fires(answer)
        if order:
            game, unused = drop_unused(game, scenes)
            events += unused
        sealed |= game.dice.throws != self.game.dice.throws or any(map(uncovers, events))
        return game, plan, sealed


def _fires(order: Order | None) -> bool:
    """Whether it is a choice to fire. That is enough to seal, since whether a marker rolled is a secret."""
    return isinstance(order, React) and bool(order.units)
