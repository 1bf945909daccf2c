"""This game's buttons in the bottom bar."""

from functools import partial

import pygame

from vtt.engine.movement.storeys import STOREYS
from vtt.games.alternating.rules.melee.fight import units_to_fight
from vtt.games.alternating.rules.movement.moving import sprinters
from vtt.games.alternating.rules.orders import Pass
from vtt.games.alternating.ui.actions import LOOKS
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.choice import TOOLS
from vtt.ui.play.panels.action_bar import ActionBar, end_button, waiting_tip
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _


def build_bar(table: AlternatingTabletop) -> ActionBar:
    """The bottom bar: Pass while a unit is being chosen, otherwise a button for each action and End."""
    decision, actor = table.seat.decision, table.actor
    if decision and decision.kind == "activation":
        refusal = table.seat.session.game.check(Pass())
        tip = table.tip(refusal) if refusal else Tip(_("Leave your other units idle for this turn."))
        ask = None if refusal else partial(table.choose, "pass")
        buttons = [Button("pass", _("Pass"), ask, pygame.K_p, "pass", tip=tip)]
        return ActionBar(buttons, _("Click a unit on the table, or in the list of the armies."))
    status = table.seat.view.status[actor] if actor else None
    # Each pair shares a place and a key, since a unit never has the choice of both.
    omitted = {
        "move" if status and status.reserve else "arrive",
        "embark" if status and status.embarked_in else "disembark",
        *[STOREYS] * (not table.seat.view.setup.table.floors),
        *["exit"] * (not any(side.exit for side in table.seat.view.setup.sides)),
    }
    buttons = [_action_button(table, action) for action in LOOKS if action not in omitted]
    return ActionBar([*buttons, _end_button(table)], tiled=True)


def _action_button(table: AlternatingTabletop, action: str) -> Button:
    look, actor, able = LOOKS[action], table.actor, table.able(action)
    if not able:
        refusal = table.offers(actor)[action].refusal if actor else None
        tip = table.tip(refusal) if refusal else waiting_tip(table)
        return look.button(action, None, tip)

    def choose() -> None:
        unit = actor if actor in able else able[0]
        table.act_with(unit)
        if action in TOOLS:
            table.choose(action)
        else:
            # An action with no tool of its own is ordered by the click itself.
            table.give(next(iter(table.offers(unit)[action].orders.values())))

    chosen = table.mode == action and not table.instrument
    return look.button(action, choose, Tip(_(look.purpose)), chosen=chosen)


def _end_button(table: AlternatingTabletop) -> Button:
    decision, view = table.seat.decision, table.seat.view
    if decision is None or decision.kind != "action" or view.activation is None:
        return end_button(table, _("End"), waiting_tip(table), spent=False)
    label, tip = _("End"), Tip(_("End the activation. It is then the other side's go."))
    if units_to_fight(view):
        tip = Tip(_("End the activation. The melee is fought first."), "A9")
    elif view.activation.untouched:
        label, tip = _("Put back"), Tip(_("Nothing was done, so you choose again."), "A4")
    elif sprinters(view):
        tip = Tip(_("End the activation without making the sprint."))
    return end_button(table, label, tip, spent=not any(map(table.can_act, decision.units)))
