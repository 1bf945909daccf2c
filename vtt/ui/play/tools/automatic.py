"""The tick box that leaves a kind of minor decision to the engine."""

from collections.abc import Sequence
from functools import partial

from vtt.engine.orders import Order
from vtt.session.commands import SetAutomatic
from vtt.session.plans import PlannedOrder
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import draw_switch
from vtt.wording.language import _


class FromNowOn:
    """The tick box. It takes effect with the answer, so the decision at hand is still the player's."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._ticked = False

    def add_to(self, card: Card) -> None:
        label, toggle = _("From now on, choose for me"), partial(setattr, self, "_ticked", not self._ticked)
        card.row(
            22, lambda row: draw_switch(card.gui, row, "from-now-on", label, self._ticked, toggle, paper=True)
        )

    def give(self, order: Order, plan: Sequence[PlannedOrder] = ()) -> None:
        seat = self._table.seat
        if self._ticked and seat.decision:
            seat.submit(SetAutomatic(seat.decision.side, [seat.decision.kind]))
        self._table.give(order, plan)
