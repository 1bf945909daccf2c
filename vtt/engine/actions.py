"""An action of an activation: its order, its judge, its offers and its frames, declared together."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from random import Random
from typing import Any, ClassVar, Generic

from vtt.engine.events import Refusal
from vtt.engine.offers import Offer, refusal_of
from vtt.engine.orders import Action
from vtt.engine.special.lookup import prohibition
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, P, Question, Step


class ActionRule(ABC, Generic[P]):
    """One thing that an active team or unit, the `actor`, may be ordered to do.

    `rule` is its id in the rulebook. `frames` are the steps and questions that belong to it, which saves
    must know. After an action that `ends_activation`, its side is not asked for another.
    """

    rule: ClassVar[str]
    order: ClassVar[type[Action]]
    frames: ClassVar[tuple[type[Step[Any] | Question[Any]], ...]] = ()
    ends_activation: ClassVar[bool] = False

    @property
    def offer_names(self) -> tuple[str, ...]:
        """The names of the offers that it makes to every actor."""
        return (self.order.do,)

    @abstractmethod
    def judge(self, view: P, actor: str, order: Any) -> Frames[P]:
        """The frames that carry the order out. Raises `Refusal`."""

    def judge_for_any(self, view: P, actors: list[str], order: Any) -> Frames[P]:
        """`judge`, for an order that does not say which of the active `actors` it is for."""
        if len(actors) > 1:
            raise Refusal("T11", "which-unit", choices=actors)
        return self.judge(view, actors[0], order)

    def offers(self, view: P, actor: str) -> list[Offer]:
        """What the actor is offered: unless this is overridden, the one order with no target."""
        return [self.offer(view, actor, {actor: self.order(unit=actor)})]

    def offer(
        self,
        view: P,
        actor: str,
        orders: Mapping[str, Action],
        *,
        require: Callable[[P, str], object] | None = None,
        if_none: Refusal | None = None,
        name: str = "",
    ) -> Offer:
        """An offer of `orders`, keyed by target. It has the order's own name unless `name` is given.

        `require` raises the refusals that hold whatever the target. `if_none` is that for having no target.
        """
        name = name or self.order.do
        refusal = require and refusal_of(partial(require, view, actor))
        if refusal := refusal or prohibition(view, self.order.do, Situation(actor)):
            return Offer(name, refusal)
        return Offer(name, if_none, orders, partial(self.check, view, actor))

    def random_orders(self, view: P, actor: str, rng: Random) -> list[Action]:
        """The legal orders among its offers, shuffled."""
        orders = [order for offer in self.offers(view, actor) for order in offer.orders.values()]
        return rng.sample(orders, len(orders))

    def check(self, view: P, actor: str, order: Any) -> Refusal | None:
        """The refusal that `judge` would raise."""
        return refusal_of(partial(self.frames_for, view, [actor], order, named=True))

    def frames_for(self, view: P, actors: list[str], order: Any, *, named: bool) -> Frames[P]:
        """Judges an order for the one actor that it has `named`, or for any.

        T14: a special rule may forbid it.
        """
        frames = self.judge(view, actors[0], order) if named else self.judge_for_any(view, actors, order)
        target = getattr(order, "target", None) or ""
        refusals = [
            prohibition(view, order.do, Situation(a, target if target in view.standing else ""))
            for a in actors
        ]
        if refusals[0] and all(refusals):
            raise refusals[0]
        return frames


class Actions(Generic[P]):
    """All of one game's actions."""

    def __init__(self, rules: Iterable[ActionRule[P]]) -> None:
        self.by_name = {rule.order.do: rule for rule in rules}
        self.orders = tuple(rule.order for rule in self.by_name.values())
        self.frames = tuple(frame for rule in self.by_name.values() for frame in rule.frames)

    def rule_for(self, order: object) -> ActionRule[P] | None:
        """The rule that judges this kind of order, if it is an action."""
        return next((rule for rule in self.by_name.values() if isinstance(order, rule.order)), None)

    def any_open(self, view: P, actor: str) -> bool:
        """Whether an active team or unit may still do anything."""
        offers = (offer for rule in self.by_name.values() for offer in self.offers_of(rule, view, actor))
        return any(offer.refusal is None for offer in offers)

    def offers(self, view: P, actor: str) -> dict[str, Offer]:
        """What an active team or unit may do now, by the name of each offer. `view` is its own side's."""
        rules = self.by_name.values()
        return {offer.action: offer for rule in rules for offer in self.offers_of(rule, view, actor)}

    def offers_of(self, rule: ActionRule[P], view: P, actor: str) -> list[Offer]:
        return rule.offers(view, actor)
