"""The offers of the active team, as buttons."""

from functools import partial

import pygame

from vtt.engine.movement.storeys import STOREYS
from vtt.engine.offers import Offer
from vtt.games.action_points.ui.actions import LOOKS, TESTS
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.ui.play.panels.action_bar import ActionBar, end_button, waiting_tip
from vtt.ui.play.special_rules.card_rows import effects_tip
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _
from vtt.wording.numbers import percent


def build_bar(table: ActionPointsTabletop) -> ActionBar:
    """The bottom bar: a button for each action and End, or Act in secret for a camouflaged unit."""
    decision = table.seat.decision
    if decision and decision.kind == "action" and table.actor is None:
        secret = Button(
            "act-in-secret", _("Act in secret"), table.act_in_secret, pygame.K_RETURN, "curtain", "brass"
        )
        return ActionBar([secret, _end_button(table)], _("The other player will be asked to look away."))
    offers = table.offers(table.actor) if table.actor else {}
    buttons = [
        _action_button(table, action, offers.get(action)) for action in LOOKS if action not in _omitted(table)
    ]
    return ActionBar([*buttons, _end_button(table)], tiled=True)


def _omitted(table: ActionPointsTabletop) -> set[str]:
    """The actions that this scenario has no use for, and those that give their place to their opposite."""
    view, actor = table.seat.view, table.actor
    riding = bool(actor and view.carrier_of(actor))
    waiting = actor is not None and actor not in view.standing and not riding
    omitted = {"move" if waiting else "arrive", "embark" if riding else "disembark"}
    omitted |= {"embark"} if not any(unit.transport for unit in view.units.values()) else set()
    omitted |= set() if view.setup.table.floors else {STOREYS}
    return omitted | ({"exit"} if not any(side.exit for side in view.setup.sides) else set())


def _action_button(table: ActionPointsTabletop, action: str, offer: Offer | None) -> Button:
    look = LOOKS[action]
    if offer is None or offer.refusal:
        tip = table.tip(offer.refusal) if offer and offer.refusal else waiting_tip(table)
        if action == "command" and table.could_command_markers():
            tip = Tip(_("To command a camouflaged unit, act in secret."))
            return look.button(action, table.act_in_secret, tip)
        return look.button(action, None, tip)
    click = partial(table.choose, action)
    purpose = _(look.purpose)
    if action in TESTS and table.actor:
        view = table.seat.view
        test = TESTS[action](view, table.actor)
        purpose = _("{purpose} Chance: {chance}.", purpose=purpose, chance=percent(test.chance))
        purpose += "\n" + effects_tip(view, test.effects).text if test.effects else ""
    return look.button(action, click, Tip(purpose), chosen=table.mode == action and not table.instrument)


def _end_button(table: ActionPointsTabletop) -> Button:
    units = table.seat.decision.units if table.seat.decision else ()
    spent = table.actor is not None and not any(map(table.can_act, units))
    return end_button(table, _("End"), Tip(_("End the activation. Unspent PA are lost.")), spent=spent)
