"""The answers that are given without asking a player."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from vtt.bots.bot import BotName
from vtt.engine.game import Game
from vtt.engine.orders import Default, Order, React
from vtt.engine.steps import P
from vtt.session.deploying import automatic_deployment
from vtt.session.plans import PlannedOrder

StandingOrder = Literal["ask", "fire", "hold"]


def every_watcher(game: Game[P]) -> Sequence[str]:
    """All the watchers that the pending reaction lists."""
    return game.decision.units if game.decision else ()


def nothing_foregone(_game: Game[P]) -> bool:
    """Has every decision asked, even one with a single answer."""
    return False


class AutomaticAnswers:
    """The standing orders and options by which decisions are answered without asking a player.

    Minor decisions are put to the sides in `asks_minor`, bar each (side, kind) left on `automatic`. The
    engine places the units of the sides in `deploys_itself`.
    """

    def __init__(self, asks_minor: Sequence[str], bots: Mapping[str, BotName]) -> None:
        self.asks_minor = frozenset(asks_minor)
        self.automatic: frozenset[tuple[str, str]] = frozenset()
        self.team_orders: Mapping[str, StandingOrder] = {}
        self.side_orders: Mapping[str, StandingOrder] = {}
        self.deploys_itself: frozenset[str] = frozenset()
        # Nothing is answered for a side that a bot plays.
        self.bots = bots
        # The watchers of a pending reaction that their owner is asked about. A seat may leave some out.
        self.watchers_to_ask: Callable[[Game[Any]], Sequence[str]] = every_watcher
        # Whether the pending decision has just one answer, and its player does not want to be asked.
        self.is_foregone: Callable[[Game[Any]], bool] = nothing_foregone

    def standing_order(self, side: str, team: str) -> StandingOrder:
        """Whether a team fires, holds or asks when it may react: by its own order, else by its side's."""
        return self.team_orders.get(team) or self.side_orders.get(side, "ask")

    def next_answer(
        self, game: Game[P], plan: tuple[PlannedOrder, ...], *, ordered: bool = True
    ) -> tuple[Order | PlannedOrder | None, tuple[PlannedOrder, ...]]:
        """The next order that needs no player, and what is then left of the plan.

        An activation ends itself only once something was `ordered`, and not under a referee's hands.
        """
        decision = game.decision
        if decision is None:
            return None, ()
        if decision.side in self.bots:
            interrupts = decision.minor or decision.kind == "reaction"
            return None, (plan if interrupts else ())
        if decision.minor:
            asked = decision.side in self.asks_minor and (decision.side, decision.kind) not in self.automatic
            settled = any(decision.kind in step.settles for step in plan)
            return (None if asked and not (settled or self.is_foregone(game)) else Default()), plan
        if decision.kind == "deployment":
            return (automatic_deployment(game) if decision.side in self.deploys_itself else None), ()
        if decision.kind == "reaction":
            return self._standing_answer(decision.side, self.watchers_to_ask(game)), plan
        order = plan[0].revised(game.position) if plan else None
        if order and not game.waiving(plan[0].waived).check(order):
            return replace(plan[0], order=order), plan[1:]
        if ordered and self.is_foregone(game):
            return Default(), tuple(step for step in plan if not step.start)
        return None, ()

    def _standing_answer(self, side: str, watchers: Sequence[str]) -> React | None:
        """The reaction that the watchers' standing orders give. None if any of them is set to ask."""
        orders = {team: self.standing_order(side, team) for team in watchers}
        if "ask" in orders.values():
            return None
        return React([team for team in orders if orders[team] == "fire"])
