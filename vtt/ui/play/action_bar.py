"""The bottom bar: the pending decision's offers as buttons."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.palette import LINE, PANEL, SECONDARY
from vtt.engine.orders import End
from vtt.rulesets.action_points.d10 import experience_test
from vtt.rulesets.action_points.morale import morale_test
from vtt.rulesets.action_points.offers import Offer
from vtt.ui.controls import Button, columns, draw_button, draw_tile
from vtt.ui.gui import Gui, Tip
from vtt.ui.play.actions import ACTIONS
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.deploying import Deploying
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _
from vtt.wording.numbers import percent

HEIGHT = 74


def draw_action_bar(gui: Gui, bar: Rect, table: Tabletop, tool: Tool) -> None:
    gui.surface.fill(PANEL, bar)
    gui.surface.fill(LINE, Rect(bar.topleft, (bar.w, 1)))
    gui.block(bar)
    row, decision = bar.inflate(-gui.px(20), -gui.px(16)), table.seat.decision
    if table.playback.beat:
        _draw_few(
            gui,
            row,
            [Button("skip", _("Skip"), table.playback.skip, icon="skip")],
            _("Any click or key skips ahead."),
        )
    elif decision is None:
        _draw_few(
            gui,
            row,
            [Button("result", _("Result"), partial(setattr, table, "dialog", "result"), icon="flag")],
        )
    elif isinstance(tool, Deploying):
        one = Button("deploy-one", _("Deploy for me"), tool.deploy_one, pygame.K_d, "deploy")
        every = Button(
            "deploy-all", _("Deploy all my units"), partial(table.deploy_all, tool.side), pygame.K_a, "skip"
        )
        _draw_few(gui, row, [one, every, _undo(table)])
    elif decision.kind == "action" and table.actor is None:
        secret = Button(
            "act-in-secret", _("Act in secret"), table.act_in_secret, pygame.K_RETURN, "curtain", "brass"
        )
        _draw_few(gui, row, [secret, _end(table)], _("The other player will be asked to look away."))
    else:
        offers = table.offers(table.actor) if table.actor else {}
        buttons = [
            *(_action(table, action, offers.get(action)) for action in ACTIONS),
            _end(table),
            _undo(table),
        ]
        needs = [max(gui.width_of(button.label, 15, True), gui.px(72)) + gui.px(12) for button in buttons]
        for cell, button in zip(columns(gui, row, needs, 5), buttons, strict=True):
            draw_tile(gui, cell, button)


def _draw_few(gui: Gui, row: Rect, buttons: list[Button], note: str = "") -> None:
    row = row.inflate(0, -gui.px(10))
    right = row.right
    for button in reversed(buttons):
        width = gui.width_of(button.label, 15, True) + gui.px(124)
        draw_button(gui, Rect(right - width, row.top, width, row.h), button)
        right -= width + gui.px(8)
    gui.text(
        note, (right - gui.px(12), row.centery), 14, SECONDARY, anchor="midright", width=right - row.left
    )


def _waiting(table: Tabletop) -> Tip:
    decision = table.seat.decision
    side = table.seat.names.side(decision.side) if decision else ""
    return Tip(_("{side} must first answer the paper card.", side=side), "T11")


def _action(table: Tabletop, action: str, offer: Offer | None) -> Button:
    look = ACTIONS[action]
    if offer is None or offer.refusal:
        tip = table.tip(offer.refusal) if offer and offer.refusal else _waiting(table)
        if action == "command" and table.could_command_markers():
            tip = Tip(_("To command a camouflaged unit, act in secret."))
            return Button(action, _(look.label), table.act_in_secret, look.key, look.icon, tip=tip)
        return Button(action, _(look.label), None, look.key, look.icon, tip=tip)
    at_once = action in ("hide", "rally")
    click = (
        partial(table.give, next(iter(offer.orders.values()))) if at_once else partial(table.choose, action)
    )
    purpose = _(look.purpose)
    if at_once and table.actor:
        view = table.seat.view
        test = morale_test(view, table.actor) if action == "rally" else experience_test(view, table.actor, {})
        purpose = _("{purpose} Chance: {chance}.", purpose=purpose, chance=percent(test.chance(view.rules)))
    chosen = table.mode == action and table.instrument is None
    return Button(
        action,
        _(look.label),
        click,
        look.key,
        look.icon,
        "chosen" if chosen else "plain",
        Tip(purpose),
    )


def _end(table: Tabletop) -> Button:
    decision, view = table.seat.decision, table.seat.view
    if decision is None or decision.kind != "action":
        return Button("end", _("End"), None, pygame.K_SPACE, "end", tip=_waiting(table))
    spent = table.actor is not None and not any(view.teams[team].pa for team in decision.units)
    tip = Tip(_("End the activation. Unspent PA are lost."))
    return Button(
        "end", _("End"), partial(table.give, End()), pygame.K_SPACE, "end", "brass" if spent else "plain", tip
    )


def _undo(table: Tabletop) -> Button:
    refusal = table.seat.take_back_refusal()
    tip = table.tip(refusal) if refusal else Tip(_("Take back the last order."))
    return Button("undo", _("Undo"), None if refusal else table.take_back, pygame.K_z, "undo", tip=tip)
