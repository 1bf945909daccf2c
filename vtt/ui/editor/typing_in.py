"""Typing a value in place."""

from collections.abc import Callable

import pygame
from pygame import Rect

from vtt.files.spellings import MILLIMETRES, Measure, number
from vtt.ui.gui import Gui, Hotspot
from vtt.ui.text_fields import TextFields, ends_by_key, ends_typing

Accept = Callable[[str], object]


def typed_number(text: str, unit: str = "") -> float | None:
    """As in a file. If it is a length in some `unit`, one that is typed in another is converted."""
    value = number(text, Measure.LENGTH, MILLIMETRES[unit]) if unit else number(text, Measure.DEGREES, 1)
    return value if isinstance(value, int | float) else None


class Typing:
    """The one value that is being typed. Enter, or a click elsewhere, takes it; Esc drops it."""

    def __init__(self, refuse: Callable[[str], object]) -> None:
        self.refuse = refuse
        self.name: str | None = None
        self._field, self._place = TextFields([""]), Rect()
        self._accept: Accept = lambda text: None
        self._before = ""

    def open(self, name: str, text: str, accept: Accept, longest: int) -> None:
        self.name, self._accept, self._before = name, accept, text
        self._field = TextFields([text], max(longest, len(text)), focus=True)

    def draw(self, gui: Gui, rect: Rect, now: float) -> None:
        self._place = rect
        gui.add(Hotspot(self.name or "", rect.copy()))
        self._field.draw(gui, [rect], now)

    def intercept(self, event: pygame.Event) -> bool:
        if self.name is None:
            return False
        key = event.key if event.type == pygame.KEYDOWN else None
        if not ends_typing(event, self._place):
            return self._field.handle(event) or key is not None
        self.close(keep=key != pygame.K_ESCAPE)
        return ends_by_key(event)

    def close(self, *, keep: bool = True) -> None:
        if self.name is not None:
            self.name = None
            self._field.blur()
            if keep and self._field.texts[0] != self._before:
                self._accept(self._field.texts[0].strip())
