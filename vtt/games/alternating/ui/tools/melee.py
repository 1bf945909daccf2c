"""The answers that play a melee's proposed steps as one, or open them one by one."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from vtt.engine.orders import Order
from vtt.session.plans import PlannedOrder, settling
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import Button
from vtt.wording.language import _

MELEE_STEPS = ("charge-move", "pile-in", "blows", "consolidation")
# The end of a plan that has those steps, and their casualties, taken as the engine proposes them.
FIGHT_IT_OUT = settling([*MELEE_STEPS, "casualties"])


def add_melee_answers(
    card: Card,
    table: Tabletop,
    order: Order,
    give: Callable[[Order, Sequence[PlannedOrder]], None],
    step: Button,
) -> None:
    """Adds the answers to one step of a melee. `step` is the button that would take just that step."""
    if not (table.seat.skips_foregone and step.click):
        card.answers(step)
        return
    card.note(_("Fight it out: this step as shown, then the rest of the melee as proposed, for both sides."))
    whole = partial(give, order, [*table.seat.session.now.plan, FIGHT_IT_OUT])
    card.answers(
        Button("confirm", _("Fight it out"), whole, pygame.K_RETURN, style="ink"),
        Button("step", _("Step by step"), step.click, style="paper"),
    )
