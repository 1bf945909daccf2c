"""A number between a minus and a plus. A click on it lets it be typed."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.palette import BRASS, INK, LINE, PINNED, TEXT
from vtt.ui.controls import Button, draw_button
from vtt.ui.gui import Gui, Hotspot, Tip
from vtt.ui.house_rules.draft import Draft, limits
from vtt.ui.text_fields import TextFields, ends_by_key, ends_typing
from vtt.wording.rulebook.settings import Dial


class Steppers:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._typed: tuple[Dial, TextFields] | None = None
        self._field = Rect(0, 0, 0, 0)

    @property
    def typing(self) -> bool:
        return self._typed is not None

    def draw(self, gui: Gui, rect: Rect, dial: Dial, now: float) -> None:
        draft, side = self._draft, gui.px(30)
        middle = rect.inflate(-2 * (side + gui.px(3)), 0)
        for name, icon, direction, x in (
            ("less", "minus", -1, rect.left),
            ("more", "plus", 1, rect.right - side),
        ):
            number = draft.stepped(dial, direction)
            click = None if number is None else partial(draft.turn, dial, number)
            draw_button(
                gui, Rect(x, rect.top, side, rect.h), Button(f"{name}-{dial.id}", "", click, icon=icon)
            )
        if self._typed and self._typed[0] == dial:
            self._field = middle
            gui.add(Hotspot(f"value-{dial.id}", middle.copy()))
            self._typed[1].draw(gui, [middle], now)
            return
        spot = Hotspot(f"value-{dial.id}", middle.copy(), partial(self._open, dial), tip=Tip(limits(dial)))
        gui.plate(middle, INK, BRASS if gui.add(spot) else LINE, corner=6)
        value = dial.of(draft.house.rules)
        ink, width = TEXT if value == dial.default else PINNED, middle.w - gui.px(6)
        gui.text(dial.shown(value), middle.center, 14, ink, bold=True, anchor="center", width=width)

    def intercept(self, event: pygame.Event) -> bool:
        """Enter, the wheel or a click elsewhere takes what was typed; Esc drops it."""
        if self._typed is None:
            return False
        key = event.key if event.type == pygame.KEYDOWN else None
        if not ends_typing(event, self._field):
            return self._typed[1].handle(event)
        (dial, field), self._typed = self._typed, None
        field.blur()
        if key == pygame.K_ESCAPE:
            return True
        self._draft.enter(dial, field.texts[0])
        # A click on Accept must not carry on past a number that was refused.
        return ends_by_key(event) or bool(self._draft.trouble)

    def _open(self, dial: Dial) -> None:
        self._typed = (dial, TextFields([self._draft.text_of(dial)], 12, focus=True))
