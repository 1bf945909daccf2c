"""Buttons, tick boxes and choices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple, TypeVar

import pygame
from pygame import Rect

from vtt.drawing.canvas import palette
from vtt.drawing.canvas.palette import (
    BRASS,
    DISABLED,
    INK,
    LINE,
    PANEL,
    RAISED,
    SECONDARY,
    TEXT,
    WHITE,
    Colour,
    mixed,
)
from vtt.geometry.points import Point
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.ui.widgets.keys import key_name, key_names

T = TypeVar("T")
Style = Literal["plain", "chosen", "brass", "bare", "paper", "ink"]


class ButtonColours(NamedTuple):
    """The colours of one style of button. `accent` is that of its icon."""

    fill: Colour
    border: Colour
    text: Colour
    accent: Colour


_INKS: Mapping[Style, ButtonColours] = {
    "plain": ButtonColours(RAISED, LINE, TEXT, BRASS),
    "chosen": ButtonColours(mixed(RAISED, BRASS, 0.24), BRASS, WHITE, BRASS),
    "brass": ButtonColours(BRASS, BRASS, INK, INK),
    "bare": ButtonColours(PANEL, PANEL, SECONDARY, BRASS),
    "paper": ButtonColours(
        mixed(palette.PAPER, WHITE, 0.6), palette.PAPER_TEXT, palette.PAPER_TEXT, palette.PAPER_TEXT
    ),
    "ink": ButtonColours(palette.PAPER_TEXT, palette.PAPER_TEXT, TEXT, BRASS),
}
_ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
_GREYED = ButtonColours(PANEL, mixed(PANEL, LINE, 0.7), DISABLED, DISABLED)
_GREYED_ON_PAPER = ButtonColours(palette.PAPER, palette.PAPER_LINE, DISABLED, DISABLED)


@dataclass(frozen=True)
class Button:
    """What a button says and does, for one frame.

    With neither `click` nor `hold` it is greyed, and its `tip` says why. Its key does what a click does,
    unless that is `keyed` otherwise.
    """

    id: str
    label: str
    click: Action | None
    key: int | None = None
    icon: str | None = None
    style: Style = "plain"
    tip: Tip | None = None
    hold: Callable[[bool], object] | None = None
    keyed: Action | None = None


def _plate(gui: Gui, rect: Rect, button: Button) -> ButtonColours:
    """Draws a button's background and registers its click and key. Returns the colours for the rest."""
    keys: tuple[int, ...] = ()
    if button.key:
        keys = _ENTER if button.key == pygame.K_RETURN else (button.key,)
    hovered = gui.add(Hotspot(button.id, rect.copy(), button.click, keys, button.tip, button.hold))
    if button.keyed:
        gui.add(Hotspot(f"{button.id}-key", Rect(), button.keyed, keys))
    words = button.label
    if button.tip and not words:
        words = button.tip.text.partition(".")[0]
    if button.key and words:
        gui.list_key(key_names(button.key), words)
    if button.click or button.hold:
        inks = _INKS[button.style]
        lit = mixed(inks.fill, BRASS, 0.25) if button.style == "paper" else mixed(inks.fill, WHITE, 0.1)
        gui.plate(rect, lit if hovered else inks.fill, inks.border)
        return inks
    inks = _GREYED_ON_PAPER if button.style in ("paper", "ink") else _GREYED
    gui.plate(rect, inks.fill, inks.border)
    with gui.clipped(rect.inflate(-gui.px(5), -gui.px(5))):
        for x in range(rect.left - rect.h, rect.right, gui.px(9)):
            ink = mixed(inks.fill, inks.border, 0.6)
            pygame.draw.line(gui.surface, ink, (x, rect.bottom), (x + rect.h, rect.top))
    return inks


def _key_cap(gui: Gui, key: int, right: Point, inks: ButtonColours) -> Rect:
    """Draws the name of a key in a small box that ends at `right`, and returns the box."""
    width = max(gui.width_of(key_name(key), 12, True) + gui.px(10), gui.px(20))
    cap = Rect(0, 0, width, gui.px(20)).move_to(midright=right)
    gui.plate(cap, mixed(inks.fill, INK, 0.12), mixed(inks.fill, inks.text, 0.25), corner=5)
    gui.text(key_name(key), cap.center, 12, mixed(inks.text, inks.fill, 0.2), bold=True, anchor="center")
    return cap


def draw_button(gui: Gui, rect: Rect, button: Button, size: float = 15) -> None:
    inks = _plate(gui, rect, button)
    left, right = rect.left + gui.px(11), rect.right - gui.px(9)
    if button.key and button.label:
        right = _key_cap(gui, button.key, (right, rect.centery), inks).left - gui.px(4)
    if button.icon:
        middle = (left + gui.px(10), rect.centery) if button.label else rect.center
        left = gui.icon(button.icon, middle, 20, inks.accent).right + gui.px(8)
    if button.icon or button.key:
        gui.text(button.label, (left, rect.centery), size, inks.text, bold=True, width=max(right - left, 0))
    else:
        gui.text(
            button.label, rect.center, size, inks.text, bold=True, anchor="center", width=rect.w - gui.px(10)
        )


def draw_tile(gui: Gui, rect: Rect, button: Button, size: float = 15) -> None:
    """Draws a narrow button, with its icon and key above its label."""
    inks = _plate(gui, rect, button)
    y, cap = rect.top + gui.px(19), 0
    if button.key and button.style != "bare" and rect.w > gui.px(70):
        cap = max(gui.width_of(key_name(button.key), 12, True) + gui.px(10), gui.px(20)) + gui.px(8)
        _key_cap(gui, button.key, (rect.centerx + (cap + gui.px(20)) / 2, y), inks)
    gui.icon(button.icon or "", (rect.centerx - cap / 2, y), 21, inks.accent)
    foot = (rect.centerx, rect.bottom - gui.px(14))
    gui.text(button.label, foot, size, inks.text, bold=True, anchor="center", width=rect.w - gui.px(2))


def columns(gui: Gui, rect: Rect, weights: Sequence[float], gap: float = 8) -> list[Rect]:
    """Splits a rectangle into cells side by side, with widths in proportion to `weights`."""
    room = rect.w - gui.px(gap) * (len(weights) - 1)
    left = float(rect.left)
    cells = []
    for weight in weights:
        width = room * weight / sum(weights)
        cells.append(Rect(round(left), rect.top, round(width), rect.h))
        left += width + gui.px(gap)
    return cells


def _width_needed(gui: Gui, button: Button, size: float) -> int:
    if not button.label:
        return gui.px(42)
    cap = gui.width_of(key_name(button.key), 12, True) + gui.px(16) if button.key else 0
    return gui.width_of(button.label, size, True) + gui.px(56 if button.icon else 28) + cap


def draw_buttons(gui: Gui, rect: Rect, buttons: Sequence[Button], size: float = 15) -> None:
    """Draws buttons in a row that fills `rect`, each as wide as its words need."""
    needs = [_width_needed(gui, button, size) for button in buttons]
    for cell, button in zip(columns(gui, rect, needs), buttons, strict=True):
        draw_button(gui, cell, button, size)


def draw_box(gui: Gui, middle: Point, ticked: bool, ink: Colour, ground: Colour) -> None:
    """Draws the square of a tick box, which takes no click itself."""
    box = Rect(0, 0, gui.px(20), gui.px(20)).move_to(center=middle)
    gui.plate(box, ink if ticked else ground, ink, corner=5, rim=2)
    if ticked:
        gui.icon("check", box.center, 14, ground)


def draw_switch(
    gui: Gui, rect: Rect, name: str, label: str, on: bool, toggle: Action, paper: bool = False
) -> None:
    """Draws a tick box with its label. `paper` is for a light background."""
    ink, ground = (palette.PAPER_TEXT, palette.PAPER) if paper else (TEXT, PANEL)
    hovered = gui.add(Hotspot(name, rect.copy(), toggle))
    draw_box(
        gui, (rect.left + gui.px(10), rect.centery), on, mixed(ink, BRASS, 0.5 if hovered else 0), ground
    )
    gui.text(label, (rect.left + gui.px(30), rect.centery), 14, ink, width=rect.w - gui.px(30))


def draw_choice(
    gui: Gui,
    rect: Rect,
    name: str,
    options: Mapping[T, str],
    current: T,
    choose: Callable[[T], object],
    paper: bool = False,
) -> None:
    """Draws a row of buttons, one for each option, with the `current` one lit."""
    usual: Style = "paper" if paper else "plain"
    chosen: Style = "ink" if paper else "brass"
    needs = [gui.width_of(label, 14, True) + gui.px(24) for label in options.values()]
    for cell, (value, label) in zip(columns(gui, rect, needs, 4), options.items(), strict=True):
        style = chosen if value == current else usual
        draw_button(gui, cell, Button(f"{name}-{value}", label, partial(choose, value), style=style), 14)


def draw_heading(gui: Gui, text: str, at: Point, width: int | None = None) -> None:
    """Draws a small heading in capitals."""
    gui.text(text.upper(), at, 12, SECONDARY, bold=True, width=width)


def draw_tag(gui: Gui, rect: Rect, words: str, ink: Colour, ground: Colour = PANEL) -> None:
    """Draws a word or two in a small outlined box."""
    gui.plate(rect, ground, mixed(ground, ink, 0.6), corner=5)
    gui.text(words, rect.center, 12, ink, bold=True, anchor="center", width=rect.w - gui.px(6))
