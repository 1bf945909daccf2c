"""A value between a minus and a plus. A click on it lets it be typed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.drawing.palette import BRASS, INK, LINE
from vtt.ui.controls import Button, draw_button
from vtt.ui.gui import Gui, Hotspot
from vtt.ui.text_fields import TextFields, ends_by_key


class Spinner(NamedTuple):
    """`less` and `more` are what its buttons `enter`."""

    id: str
    text: str
    less: object
    more: object
    enter: Callable[[str], object]


class Spinners:
    def __init__(self) -> None:
        self._typed: tuple[Spinner, TextFields, Rect] | None = None

    @property
    def typing(self) -> bool:
        return self._typed is not None

    def draw(self, gui: Gui, rect: Rect, spinner: Spinner, now: float) -> None:
        end = rect.move_to(w=rect.h)
        middle = rect.inflate(-2 * (end.w + gui.px(4)), 0)
        for name, icon, value, place in (
            ("less", "minus", spinner.less, end),
            ("more", "plus", spinner.more, end.move_to(right=rect.right)),
        ):
            click = None if value is None else partial(spinner.enter, str(value))
            draw_button(gui, place, Button(f"{name}-{spinner.id}", "", click, icon=icon))
        if self._typed and self._typed[0].id == spinner.id:
            gui.add(Hotspot(spinner.id, middle.copy()))
            self._typed[1].draw(gui, [middle], now)
        else:
            hovered = gui.add(Hotspot(spinner.id, middle.copy(), partial(self._open, spinner, middle)))
            gui.plate(middle, INK, BRASS if hovered else LINE, corner=6)
            gui.text(spinner.text, middle.center, 16, bold=True, anchor="center", width=middle.w)

    def intercept(self, event: pygame.Event) -> bool:
        """Enter or a click elsewhere takes what was typed; Esc drops it."""
        if self._typed is None:
            return False
        spinner, field, rect = self._typed
        key = event.key if event.type == pygame.KEYDOWN else None
        if ends_by_key(event) or (event.type == pygame.MOUSEBUTTONDOWN and not rect.collidepoint(event.pos)):
            self._typed = None
            field.blur()
            if key != pygame.K_ESCAPE:
                spinner.enter(field.texts[0].strip())
            return key is not None
        return field.handle(event)

    def _open(self, spinner: Spinner, rect: Rect) -> None:
        self._typed = (spinner, TextFields([spinner.text], 12, focus=True), rect)
