"""A box that narrows a list to what holds the words typed in it."""

import unicodedata

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import DISABLED
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Gui, Hotspot
from vtt.ui.widgets.text_fields import TextFields
from vtt.wording.language import _

_LONGEST = 40


def _folded(text: str) -> str:
    """The text in lower case, with no accents and with plain apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class SearchBox:
    """A search box, with a button that clears it."""

    def __init__(self) -> None:
        self._field = TextFields([""], _LONGEST)

    @property
    def typing(self) -> bool:
        """Whether the box has the focus."""
        return self._field.focused

    @property
    def text(self) -> str:
        return self._field.texts[0].strip()

    def finds(self, *texts: str) -> bool:
        """Whether the texts hold every typed word, in any order, whatever its case and accents."""
        held = _folded(" ".join(texts)) if self.text else ""
        return all(word in held for word in _folded(self.text).split())

    def intercept(self, event: pygame.Event) -> bool:
        return self._field.handle(event)

    def clear(self) -> None:
        self._field.blur()
        self._field = TextFields([""], _LONGEST)

    def draw(self, gui: Gui, rect: Rect, now: float) -> None:
        cross = rect.move_to(w=rect.h, right=rect.right)
        box = rect.move_to(w=cross.left - rect.left - gui.px(4))
        self._field.draw(gui, [box], now)
        gui.add(Hotspot("search", box.copy()))
        if not (self.text or self.typing):
            gui.text(_("Search"), (box.left + gui.px(12), box.centery), 15, DISABLED, width=box.w)
        draw_button(gui, cross, Button("clear-search", "", self.clear if self.text else None, icon="cross"))
