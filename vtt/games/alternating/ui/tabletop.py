"""The state that this game's tools and panels share."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, cast

from vtt.engine.offers import Offer
from vtt.engine.orders import Order
from vtt.games.alternating.rules.actions import ACTIONS
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.special.command_points import points_left
from vtt.session.hot_seat import HotSeat
from vtt.session.plans import PlannedOrder
from vtt.ui.play.playback import SECONDS
from vtt.ui.play.tabletop import Tabletop
from vtt.wording.language import N_, _

_GIVEN_UP = {
    "move": N_("Instead of moving"),
    "shoot": N_("Instead of shooting"),
    "charge": N_("Instead of charging"),
    "activation": N_("Whole activation"),
}


class AlternatingTabletop(Tabletop):
    """The shared tabletop, with each unit's offers. A unit that is off the table can be selected."""

    seat: HotSeat[Battle]
    seconds: ClassVar[Mapping[str, float]] = {
        **SECONDS,
        **dict.fromkeys(
            ("strikes", "charges", "casts", "manifests", "wounded", "arrives", "disembarks"), 0.5
        ),
        **dict.fromkeys(("overwhelmed", "charge-fails", "stands", "denied", "perils", "passes"), 0.8),
        "initiative": 1.0,
        "moved": 0.5,
    }

    aims = ("shoot", "charge", "strike")

    def __init__(self, seat: HotSeat[Battle]) -> None:
        self._offers: dict[str, dict[str, Offer]] = {}
        # The action that was last ordered, until the prompts that it opened are answered.
        self._step: str | None = None
        self.shows_alerts = True
        super().__init__(seat)

    @property
    def view(self) -> Battle:
        return cast(Battle, super().view)

    @property
    def selected(self) -> str | None:
        """The selected unit, which may be off the table."""
        return self._selected if self._selected in self.seat.view.units else None

    def offers(self, unit: str) -> dict[str, Offer]:
        """The unit's offer for each action, cached until the game changes."""
        self._current_view()
        if unit not in self._offers:
            self._offers[unit] = ACTIONS.offers(self.seat.view, unit)
        return self._offers[unit]

    def can_act(self, team: str) -> bool:
        decision = self.seat.decision
        acting = decision is not None and decision.kind == "action" and team in decision.units
        return acting and any(offer.refusal is None for offer in self.offers(team).values())

    def price_text(self, action: Mapping[str, Any]) -> str:
        return _(_GIVEN_UP[action["gives_up"]]) if "gives_up" in action else ""

    def able(self, action: str) -> list[str]:
        """The active units that may take that action."""
        decision = self.seat.decision
        units = decision.units if decision and decision.kind == "action" else ()
        return [unit for unit in units if self.offers(unit)[action].refusal is None]

    def give(self, order: Order, plan: Sequence[PlannedOrder] = ()) -> None:
        """Gives the order. A step that one unit of a group has taken is then offered to the next (A21)."""
        super().give(order, plan)
        self.select(None)
        if isinstance(order, Shoot | Charge | Flee):
            self._step = order.do
        decision = self.seat.decision
        if self._step and decision and decision.kind in ("action", "activation"):
            if following := self.able(self._step):
                self.act_with(following[0])
                self.choose(self._step)
            self._step = None

    def _clear_caches(self) -> None:
        super()._clear_caches()
        self._offers = {}

    def reroll_price(self, by: str) -> str:
        if not self.seat.session.game.dice.paid_rerolls:
            return ""
        return _(
            "It costs 1 CP of {count}, and only once in an activation.", count=points_left(self.seat.view, by)
        )
