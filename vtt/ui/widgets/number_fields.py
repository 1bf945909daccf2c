"""A value that is typed over where it stands, alone or between a minus and a plus."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, TEXT, Colour
from vtt.files.text.spellings import MILLIMETRES, Measure, number
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.ui.widgets.text_fields import TextFields, ends_by_key, ends_typing

Accept = Callable[[str], object]

_LONGEST_NUMBER = 12


def typed_number(text: str, unit: str = "") -> float | None:
    """The number that a text means, read as in a file, or None.

    If it is a length in some `unit`, one that is typed in another is converted.
    """
    value = number(text, Measure.LENGTH, MILLIMETRES[unit]) if unit else number(text, Measure.DEGREES, 1)
    return value if isinstance(value, int | float) else None


@dataclass(frozen=True)
class Stepper:
    """A value between a minus and a plus button, which can also be typed.

    `text` is what typing starts from. The box says that, unless it is `shown` in other words.
    """

    id: str
    text: str
    accept: Accept
    less: Action | None
    more: Action | None
    shown: str = ""
    ink: Colour = TEXT
    tip: Tip | None = None


class ValueFields:
    """Draws a screen's editable values, and holds the one that is being typed, by its `name`.

    Enter, or a click elsewhere, takes the value; Esc drops it. `complain` is told why one is refused.
    """

    def __init__(self, complain: Callable[[str], object]) -> None:
        self.name: str | None = None
        self._complain, self._refused = complain, False
        self._field, self._place = TextFields([""]), Rect()
        self._accept: Accept = lambda text: None
        self._before = ""

    def open(self, name: str, text: str, accept: Accept, longest: int = _LONGEST_NUMBER) -> None:
        """Starts typing over `text`. If it has changed when typing ends, it is given to `accept`."""
        self.name, self._accept, self._before = name, accept, text
        self._field = TextFields([text], max(longest, len(text)), focus=True)

    def refuse(self, cause: str) -> None:
        """Rejects the typed value. The click that ended the typing stops there: it may be on Accept."""
        self._refused = True
        self._complain(cause)

    def close(self, *, keep: bool = True) -> None:
        """Ends the typing, and takes the value if `keep`."""
        if self.name is not None:
            self.name = None
            self._field.blur()
            if keep and self._field.texts[0] != self._before:
                self._accept(self._field.texts[0].strip())

    def intercept(self, event: pygame.Event) -> bool:
        """Gives an event to the value being typed, and returns whether to keep it from the controls."""
        if self.name is None:
            return False
        key = event.key if event.type == pygame.KEYDOWN else None
        if not ends_typing(event, self._place):
            return self._field.handle(event) or key is not None
        self._refused = False
        self.close(keep=key != pygame.K_ESCAPE)
        return ends_by_key(event) or self._refused

    def draw_entry(
        self, gui: Gui, rect: Rect, name: str, text: str, accept: Accept, now: float, longest: int = 60
    ) -> None:
        """Draws a text that a click opens for typing."""
        if self._draw_box(gui, Hotspot(name, rect, partial(self.open, name, text, accept, longest)), now):
            with gui.clipped(rect.inflate(-gui.px(12), 0)):
                gui.text(text[:120], (rect.left + gui.px(10), rect.centery), 14)

    def draw_stepper(self, gui: Gui, rect: Rect, stepper: Stepper, now: float) -> None:
        end = rect.move_to(w=gui.px(32))
        for icon, click, place in (
            ("minus", stepper.less, end),
            ("plus", stepper.more, end.move_to(right=rect.right)),
        ):
            draw_button(gui, place, Button(f"{stepper.id}-{icon}", "", click, icon=icon))
        box = rect.inflate(-2 * (end.w + gui.px(3)), 0)
        start = partial(self.open, stepper.id, stepper.text, stepper.accept)
        if self._draw_box(gui, Hotspot(stepper.id, box, start, tip=stepper.tip), now):
            words, width = stepper.shown or stepper.text, box.w - gui.px(6)
            gui.text(words, box.center, 14, stepper.ink, bold=True, anchor="center", width=width)

    def _draw_box(self, gui: Gui, spot: Hotspot, now: float) -> bool:
        """Draws a value's box. Returns True if it is not being typed in, so the caller must fill it."""
        if self.name == spot.id:
            self._place = spot.rect
            gui.finish_typing = self.close
            gui.add(Hotspot(spot.id, spot.rect.copy()))
            self._field.draw(gui, [spot.rect], now)
            return False
        hovered = gui.add(Hotspot(spot.id, spot.rect.copy(), spot.click, tip=spot.tip))
        gui.plate(spot.rect, INK, BRASS if hovered else LINE, corner=6)
        return True
