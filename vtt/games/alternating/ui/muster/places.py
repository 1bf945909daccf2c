"""Where a unit starts the game, and the menu that changes it."""

from collections.abc import Callable
from functools import partial
from typing import get_args

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, PANEL
from vtt.games.alternating.rules.forces import Reserve
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.muster import seats_left
from vtt.games.alternating.ui.muster.draft import MusterDraft, Placement
from vtt.games.alternating.ui.states import RESERVE_ICONS
from vtt.games.alternating.wording.terms import word
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _, ngettext
from vtt.wording.names import Names
from vtt.wording.refusals import refusal_text

_WIDTH, _ROW = 340, 40


def placement_of(position: Battle, unit: str) -> Placement:
    return Placement(unit, position.status[unit].reserve, position.status[unit].embarked_in)


def icon_of(placement: Placement) -> str:
    if placement.aboard:
        return "embark"
    return RESERVE_ICONS[placement.reserve] if placement.reserve else "deploy"


def place_text(placement: Placement, names: Names) -> str:
    if placement.aboard:
        return _("Aboard {transport}", transport=names.of(placement.aboard))
    if placement.reserve == "edge":
        return _("Reserve")
    return word(placement.reserve).capitalize() if placement.reserve else _("Deployed")


def seats_text(position: Battle, transport: str) -> str:
    return ngettext("{count} seat left", "{count} seats left", seats_left(position, transport))


def draw_placement_menu(
    gui: Gui, beside: Rect, draft: MusterDraft, names: Names, unit: str, close: Action
) -> None:
    """Draws the menu of the places where a unit can start, next to `beside`."""
    position, screen = draft.position, gui.surface.get_rect()
    transports = [
        name for name in position.units_of(position.units[unit].side) if position.units[name].transport
    ]
    placements = [Placement(unit), *(Placement(unit, reserve) for reserve in get_args(Reserve))]
    placements += [Placement(unit, aboard=transport) for transport in transports if transport != unit]
    gui.add(Hotspot("place-close", screen, close, (pygame.K_ESCAPE,)))
    height = gui.px(_ROW) * len(placements) - gui.px(4)
    plate = Rect(0, 0, gui.px(_WIDTH), min(height + gui.px(16), screen.h // 2))
    plate.topright = (beside.right, beside.bottom + gui.px(4))
    if plate.bottom > screen.bottom:
        plate.bottom = beside.top - gui.px(4)
    plate.clamp_ip(screen)
    gui.plate(plate, PANEL, BRASS)
    gui.block(plate)
    room = plate.inflate(-gui.px(16), -gui.px(16))
    if height > room.h:
        room.w -= gui.px(8)

    def choose(placement: Placement) -> None:
        draft.choose(placement)
        close()

    with gui.scrolling("places", room, height) as top:
        for index, placement in enumerate(placements):
            row = Rect(room.left, top + index * gui.px(_ROW), room.w, gui.px(_ROW - 4))
            draw_button(gui, row, _option_button(draft, names, placement, choose), 14)


def _option_button(
    draft: MusterDraft, names: Names, placement: Placement, choose: Callable[[Placement], None]
) -> Button:
    label, name = place_text(placement, names), f"post-{placement.reserve or 'deployed'}"
    if placement.aboard:
        label, name = (
            f"{label} · {seats_text(draft.position, placement.aboard)}",
            f"post-aboard-{placement.aboard}",
        )
    elif placement.reserve:
        label = _("In reserve: {arrival}", arrival=word(placement.reserve))
    if placement == placement_of(draft.position, placement.unit):
        return Button(name, label, partial(choose, placement), icon="check", style="chosen")
    if refusal := draft.refusal(placement):
        return Button(
            name, label, None, icon=icon_of(placement), tip=Tip(refusal_text(refusal, names), refusal.rule)
        )
    return Button(name, label, partial(choose, placement), icon=icon_of(placement))
