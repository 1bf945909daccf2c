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
from vtt.games.alternating.ui.muster.draft import Draft, Post
from vtt.games.alternating.ui.states import RESERVE_ICONS
from vtt.games.alternating.wording.terms import word
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _, ngettext
from vtt.wording.names import Names
from vtt.wording.refusals import refusal_text

_WIDTH, _ROW = 340, 40


def post_of(position: Battle, unit: str) -> Post:
    return Post(unit, position.status[unit].reserve, position.status[unit].embarked_in)


def icon_of(post: Post) -> str:
    return "embark" if post.aboard else RESERVE_ICONS[post.reserve] if post.reserve else "deploy"


def place_text(post: Post, names: Names) -> str:
    if post.aboard:
        return _("Aboard {transport}", transport=names.of(post.aboard))
    if post.reserve == "edge":
        return _("Reserve")
    return word(post.reserve).capitalize() if post.reserve else _("Deployed")


def seats_text(position: Battle, transport: str) -> str:
    return ngettext("{count} seat left", "{count} seats left", seats_left(position, transport))


def draw_menu(gui: Gui, beside: Rect, draft: Draft, names: Names, unit: str, close: Action) -> None:
    position, screen = draft.position, gui.surface.get_rect()
    hulls = [name for name in position.units_of(position.units[unit].side) if position.units[name].transport]
    posts = [Post(unit), *(Post(unit, reserve) for reserve in get_args(Reserve))]
    posts += [Post(unit, aboard=hull) for hull in hulls if hull != unit]
    gui.add(Hotspot("place-close", screen, close, (pygame.K_ESCAPE,)))
    height = gui.px(_ROW) * len(posts) - gui.px(4)
    plate = Rect(0, 0, gui.px(_WIDTH), min(height + gui.px(16), screen.h // 2))
    plate.topright = (beside.right, beside.bottom + gui.px(4))
    if plate.bottom > screen.bottom:
        plate.bottom = beside.top - gui.px(4)
    plate.clamp_ip(screen)
    gui.plate(plate, PANEL, BRASS)
    gui.block(plate)
    room = plate.inflate(-gui.px(16), -gui.px(16))
    room.w -= gui.px(8) * (height > room.h)

    def choose(post: Post) -> None:
        draft.choose(post)
        close()

    with gui.scrolling("places", room, height) as top:
        for index, post in enumerate(posts):
            row = Rect(room.left, top + index * gui.px(_ROW), room.w, gui.px(_ROW - 4))
            draw_button(gui, row, _option(draft, names, post, choose), 14)


def _option(draft: Draft, names: Names, post: Post, choose: Callable[[Post], None]) -> Button:
    label, name = place_text(post, names), f"post-{post.reserve or 'deployed'}"
    if post.aboard:
        label, name = f"{label} · {seats_text(draft.position, post.aboard)}", f"post-aboard-{post.aboard}"
    elif post.reserve:
        label = _("In reserve: {arrival}", arrival=word(post.reserve))
    if post == post_of(draft.position, post.unit):
        return Button(name, label, partial(choose, post), icon="check", style="chosen")
    if refusal := draft.refusal(post):
        return Button(
            name, label, None, icon=icon_of(post), tip=Tip(refusal_text(refusal, names), refusal.rule)
        )
    return Button(name, label, partial(choose, post), icon=icon_of(post))
