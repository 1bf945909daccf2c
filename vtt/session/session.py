"""One game being played: its journal, and what can be taken back."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Generic

from vtt.engine.events import Event, Refusal
from vtt.engine.game import Game
from vtt.engine.orders import Order, React
from vtt.engine.steps import P
from vtt.session.answers import Answers, StandingOrder
from vtt.session.journal import Branch, Cause, Journal, Moment
from vtt.session.log import Log
from vtt.session.plans import Planned
from vtt.session.unfinished import Unfinished

# It is given a game, and a list for the position at each of its events.
Change = Callable[[Game[P], list[P]], tuple[Game[P], list[Event]]]


class Session(Answers, Generic[P]):
    """The `saver` is called after every change to the journal."""

    def __init__(self, game: Game[P] | Journal[P], asks_minor: Sequence[str] = ()) -> None:
        super().__init__(asks_minor)
        self.journal = game if isinstance(game, Journal) else Journal.of(game)
        self.saver: Callable[[], object] = lambda: None
        # The seed that the next order starts from, after an undo that asked for new dice.
        self.next_seed: int | None = None
        self._unfinished: tuple[int, Unfinished | None] = (0, None)
        # The position at each of the events that were last returned.
        self.scenes: list[P] = []
        self._log = Log[P]()

    @property
    def now(self) -> Moment[P]:
        return self.journal.branch.now

    @property
    def game(self) -> Game[P]:
        return self.now.game

    @property
    def unfinished(self) -> Unfinished | None:
        """It lapses with any new moment, even one added by another session on the same journal."""
        count, held = self._unfinished
        return held if count == self.journal.count else None

    @unfinished.setter
    def unfinished(self, held: Unfinished | None) -> None:
        self._unfinished = (self.journal.count, held)

    @property
    def log(self) -> tuple[Event, ...]:
        return self._log.of(self.journal.branch)

    @property
    def begun(self) -> bool:
        return self.now.begun

    def begin(self) -> list[Event]:
        """Plays up to the first decision, once. Until then no die is rolled and no card drawn."""
        self.scenes = []
        if self.begun:
            return []
        game, events = self.game.resumed(self.scenes)
        self.journal.add("begin", game, events)
        return events

    def give(self, order: Order, side: str | None = None, plan: Sequence[Planned] = ()) -> list[Event]:
        """`plan` follows the order, as far as events allow. Raises `Refusal`, and then changes nothing."""
        scenes: list[P] = []
        game, events = self._reseeded(scenes)
        decision = game.decision
        game, told = game.apply(order, side, scenes)
        # Whether a marker rolled is a secret, so the choice to fire is enough to seal.
        fired = isinstance(order, React) and bool(order.units)
        giver = decision.side if decision else None
        return self._play_on(
            "order", game, events + told, scenes, giver, tuple(plan) or self.now.plan, fired, order
        )

    def intervene(self, change: Change[P], cause: Cause = "referee") -> list[Event]:
        """A change that is no player's order. It is undone like one. Raises `Refusal`."""
        scenes: list[P] = []
        game, events = self._reseeded(scenes)
        game, told = change(game, scenes)
        return self._play_on(cause, game, events + told, scenes, None, self.now.plan, False)

    def suspend(self, unfinished: Unfinished | None) -> None:
        """Keeps it with the game, so that a save takes it up at the same roll. None gives it up."""
        if unfinished != self.unfinished:
            self.unfinished = unfinished
            self.saver()

    def finish(self) -> None:
        """Plays out an unfinished order with the faces that it has. The engine rolls the rest."""
        if held := self.unfinished:
            self.unfinished = None
            # It is refused only if the rules have changed since it was saved.
            with suppress(Refusal):
                held.play_out(lambda: self.give(held.order, plan=held.plan))

    def force(self, dice: Mapping[str, Sequence[int]], cards: Sequence[str] | None) -> list[Event]:
        faces = {purpose: list(run) for purpose, run in dice.items()}
        event = Event("forced", {"dice": faces, "cards": None if cards is None else list(cards)})
        self.journal.add("forced", self.game.forcing(dice, cards), [event], plan=self.now.plan)
        self.scenes = [self.game.position]
        self.saver()
        return [event]

    def script(self, *, ask_all: bool) -> None:
        """A script plays from now on: with no standing orders, and asked all minor decisions or none."""
        self.finish()
        self.asks_minor = set(self.game.position.setup.side) if ask_all else set()
        self.automatic, self.deploys_itself, self.team_orders, self.side_orders = set(), set(), {}, {}
        self.bots = {}

    def order_side(self, side: str, order: StandingOrder) -> None:
        """It replaces the standing orders of the side's teams."""
        self.side_orders[side] = order
        for figure in self.game.position.figures.values():
            if figure.side == side:
                self.team_orders.pop(figure.team, None)

    def take_back_refusal(self) -> Refusal | None:
        """Between two players, an order can be taken back freely until a die is rolled."""
        if self.unfinished:
            return Refusal(None, "die-is-cast") if self.unfinished.sealed else None
        if self.now.parent is None or self.now.cause == "begin":
            return Refusal(None, "nothing-to-undo")
        return Refusal(None, "die-is-cast") if self.now.sealed else None

    def undo(self, *, new_dice: bool = False, remark: Event | None = None) -> None:
        """The `remark` stays in the log. An unfinished order is the first to go. Raises `Refusal`."""
        if self.unfinished:
            self.journal.branch.go_back(self.now, remark)
            self._moved(secrets.randbits(32) if new_dice else self.next_seed)
            return
        if self.now.parent is None or self.now.cause == "begin":
            raise Refusal(None, "nothing-to-undo")
        seed, undone = self.next_seed, self.game.dice.seed
        self.journal.branch.go_back(self.now.parent, remark)
        # Taking back the order that brought in new dice must not bring back the old ones, which are known.
        if seed is None and undone != self.game.dice.seed:
            seed = undone
        self._moved(secrets.randbits(32) if new_dice else seed)

    def redo(self) -> None:
        if not (moment := self.journal.branch.next()):
            raise Refusal(None, "nothing-to-redo")
        self.journal.branch.now = moment
        self._moved(None)

    def branch_from(
        self, moment: Moment[P], name: str, *, new_dice: bool = False, remark: Event | None = None
    ) -> None:
        """Play goes on from there, on a new branch."""
        source = next(b for b in (self.journal.branch, *self.journal.branches) if moment.leads_to(b.tip))
        branch = Branch(name, moment, moment, tuple(r for r in source.remarks if r.depth <= moment.depth))
        branch.go_back(moment, remark)
        self.journal.branches.append(branch)
        self.journal.branch = branch
        self._moved(secrets.randbits(32) if new_dice else None)

    def branch_here(self, name: str) -> None:
        """Nothing is rewound, so nothing is logged. A branch that is still unplayed is used again."""
        if self.journal.unplayed:
            self.rename(self.journal.branch, name)
        else:
            self.branch_from(self.now, name, new_dice=self.next_seed is not None)

    def switch_to(self, branch: Branch[P], remark: Event | None = None) -> None:
        self.journal.branch = branch
        branch.go_back(branch.now, remark)
        self._moved(None)

    def remark(self, event: Event) -> None:
        """A line of the log that no undo removes."""
        self.journal.branch.go_back(self.now, event)
        self.saver()

    def rename(self, branch: Branch[P], name: str) -> None:
        branch.name = name
        self.saver()

    def annotate(self, moment: Moment[P], note: str) -> None:
        """An empty note removes it."""
        self.journal.notes.pop(moment.number, None)
        self.journal.notes |= {moment.number: note} if note else {}
        self.saver()

    def _moved(self, seed: int | None) -> None:
        self.next_seed, self.scenes, self.unfinished = seed, [], None
        self.deploys_itself.clear()
        self.saver()

    def _reseeded(self, scenes: list[P]) -> tuple[Game[P], list[Event]]:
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
        side: str | None,
        plan: tuple[Planned, ...],
        sealed: bool,
        order: Order | None = None,
    ) -> list[Event]:
        """Gives the answers that need no player, and makes one moment of it all."""
        while True:
            answer, plan = self.unasked(game, plan)
            if answer is None:
                break
            if isinstance(answer, Planned):
                game, answer = game.waiving(answer.waived), answer.order
            game, told = game.apply(answer, None, scenes)
            events += told
            sealed |= isinstance(answer, React) and bool(answer.units)
        sealed |= game.dice.throws != self.game.dice.throws or any(e.kind == "revealed" for e in events)
        self.journal.add(cause, game, events, side, plan, sealed, order)
        self.next_seed, self.scenes = None, scenes
        self.saver()
        return events
