"""The previews of this game's own orders."""

from vtt.engine.orders import Arrive, Default, Disembark, Embark, Order
from vtt.engine.steps import Question
from vtt.games.alternating.rules.melee.charge import Charge, ChargeMove
from vtt.games.alternating.rules.movement.proposed_moves import ProposedMove
from vtt.games.alternating.rules.orders import Activate, Strike
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.psychic import Cast
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.ui.play.table.order_previews import (
    OrderPreview,
    actors_of,
    move_preview,
    placement_preview,
    preview_of,
)


def preview_order(view: Battle, question: Question[Battle] | None, order: Order) -> OrderPreview:
    """What to show on the table for an order that has not been given yet.

    A charge has no ghosts: the dice say how far it goes, and its move is the next decision.
    """
    match order:
        case Default() if isinstance(question, ProposedMove):
            targets = question.targets if isinstance(question, ChargeMove) else ()
            return move_preview(view, question.proposal(view) or {}, targets)
        case Activate(units=units):
            return OrderPreview(units)
        case Arrive(at=at) | Disembark(at=at) if at:
            return placement_preview(view, at)
        case Shoot(fire=fire) if fire:
            return OrderPreview(actors_of(view, order), list(dict.fromkeys(aim.target for aim in fire)))
        case Charge(targets=targets) if targets:
            return OrderPreview(actors_of(view, order), targets)
        case Shoot() | Charge() | Strike() | Cast() | Embark() if order.target:
            return OrderPreview(actors_of(view, order), [order.target])
    return preview_of(view, order)
