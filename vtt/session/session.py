"""One game being played: its log, what can be taken back, and the answers given without asking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal

from vtt.engine.events import Event, Refusal
from vtt.engine.game import Game
from vtt.engine.orders import Default, Order, React
from vtt.engine.steps import Decision, P
from vtt.session.deploying import own_deployment
from vtt.session.plans import Planned

StandingOrder = Literal["ask", "fire", "hold"]


@dataclass(frozen=True)
class Moment(Generic[P]):
    """A point to come back to. It is `sealed` if getting here rolled a die or showed a secret."""

    game: Game[P]
    log: tuple[Event, ...] = ()
    plan: tuple[Planned, ...] = ()
    sealed: bool = False


class Session(Generic[P]):
    """Minor decisions are put to the sides in `asks_minor`, bar the (side, kind) left on `automatic`."""

    def __init__(self, game: Game[P], asks_minor: Sequence[str] = ()) -> None:
        self.now = Moment(game)
        self.asks_minor = set(asks_minor)
        self.automatic: set[tuple[str, str]] = set()
        self.team_orders: dict[str, StandingOrder] = {}
        self.side_orders: dict[str, StandingOrder] = {}
        self.deploys_itself: set[str] = set()
        # The position at each of the events that were last returned.
        self.scenes: list[P] = []
        self._past: list[Moment[P]] = []
        self._future: list[Moment[P]] = []

    @property
    def game(self) -> Game[P]:
        return self.now.game

    def begin(self) -> list[Event]:
        """Plays up to the first decision. Until then no die is rolled and no card drawn."""
        self.scenes = []
        game, events = self.game.resumed(self.scenes)
        self.now = replace(self.now, game=game, log=(*self.now.log, *events))
        return events

    def give(self, order: Order, side: str | None = None, plan: Sequence[Planned] = ()) -> list[Event]:
        """`plan` follows the order, as far as events allow. Raises `Refusal`, and then changes nothing."""
        game, events, rest = self.game, list[Event](), tuple(plan) or self.now.plan
        sealed, following, scenes = False, order, list[P]()
        while True:
            game, told = game.apply(following, side, scenes)
            events += told
            # Whether a marker rolled is a secret, so the choice to fire is enough to seal.
            sealed |= isinstance(following, React) and bool(following.units)
            answer, rest = self._unasked(game, rest)
            if answer is None:
                break
            following, side = answer, None
        sealed |= game.dice.throws != self.game.dice.throws or any(e.kind == "revealed" for e in events)
        self._past.append(self.now)
        self._future.clear()
        self.scenes = scenes
        self.now = Moment(game, (*self.now.log, *events), rest, sealed)
        return events

    def force(self, dice: Mapping[str, Sequence[int]], cards: Sequence[str] | None) -> list[Event]:
        event = Event("forced", {"dice": dict(dice), "cards": cards})
        self.now = replace(self.now, game=self.game.forcing(dice, cards), log=(*self.now.log, event))
        self._future.clear()
        return [event]

    def standing_order(self, side: str, team: str) -> StandingOrder:
        return self.team_orders.get(team) or self.side_orders.get(side, "ask")

    def order_side(self, side: str, order: StandingOrder) -> None:
        """It replaces the standing orders of the side's teams."""
        self.side_orders[side] = order
        for figure in self.game.position.figures.values():
            if figure.side == side:
                self.team_orders.pop(figure.team, None)

    def take_back_refusal(self) -> Refusal | None:
        """Between two players, an order can be taken back until a die is rolled."""
        if not self._past:
            return Refusal(None, "nothing-to-undo")
        return Refusal(None, "die-is-cast") if self.now.sealed else None

    def undo(self) -> None:
        if not self._past:
            raise Refusal(None, "nothing-to-undo")
        self._future.append(self.now)
        self.now = self._past.pop()
        self.deploys_itself.clear()

    def redo(self) -> None:
        if not self._future:
            raise Refusal(None, "nothing-to-redo")
        self._past.append(self.now)
        self.now = self._future.pop()

    def _unasked(self, game: Game[P], plan: tuple[Planned, ...]) -> tuple[Order | None, tuple[Planned, ...]]:
        """The next order that needs no player, and what is then left of the plan."""
        decision = game.decision
        if decision is None:
            return None, ()
        if decision.minor:
            asked = decision.side in self.asks_minor and (decision.side, decision.kind) not in self.automatic
            return (None if asked else Default()), plan
        if decision.kind == "deployment":
            return (own_deployment(game) if decision.side in self.deploys_itself else None), ()
        if decision.kind == "reaction":
            return self._standing_answer(decision), plan
        if not plan:
            return None, ()
        order = plan[0].revised(game.position)
        if order is None or game.check(order):
            return None, ()
        return order, plan[1:]

    def _standing_answer(self, decision: Decision) -> React | None:
        orders = {team: self.standing_order(decision.side, team) for team in decision.units}
        return (
            None if "ask" in orders.values() else React([team for team in orders if orders[team] == "fire"])
        )
