"""A button that opens a list of choices over the screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, RAISED, SECONDARY, TEXT, WHITE, Colour, mixed
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Action, Gui, Hotspot

_ROW = 38


class Dropdown:
    """The drop-down lists of one screen, of which at most one is open."""

    def __init__(self) -> None:
        self._open: tuple[Rect, Sequence[Button]] | None = None

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def draw(
        self, gui: Gui, rect: Rect, name: str, label: str, choices: Sequence[Button], ink: Colour = TEXT
    ) -> None:
        """Draws the button that opens a list of `choices`."""
        hovered = gui.add(Hotspot(name, rect.copy(), partial(setattr, self, "_open", (rect, choices))))
        gui.plate(rect, mixed(RAISED, WHITE, 0.1 if hovered else 0), LINE)
        if label:
            gui.text(
                label, (rect.left + gui.px(11), rect.centery), 14, ink, bold=True, width=rect.w - gui.px(38)
            )
        x, y, half = rect.right - gui.px(15), rect.centery, gui.px(5)
        arrow = [(x - half, y - half // 2), (x + half, y - half // 2), (x, y + half // 2 + 1)]
        pygame.draw.polygon(gui.surface, SECONDARY, arrow)

    def draw_list(self, gui: Gui) -> None:
        """Draws the open list, if there is one, and disables all else. The screen calls this last."""
        if self._open is None:
            return
        anchor, choices = self._open
        screen, step = gui.surface.get_rect(), gui.px(_ROW)
        gui.hotspots.clear()
        gui.add(Hotspot("dropdown-close", screen.copy(), self._choose, (pygame.K_ESCAPE,)))
        width = max(anchor.w, *(gui.width_of(choice.label, 14, True) + gui.px(30) for choice in choices))
        rows = Rect(
            anchor.left, anchor.bottom + gui.px(8), min(width, gui.px(520)), step * min(len(choices), 10)
        )
        if rows.bottom > screen.bottom - gui.px(12):
            rows.bottom = anchor.top - gui.px(8)
        rows.clamp_ip(screen.inflate(-gui.px(36), -gui.px(24)))
        gui.plate(rows.inflate(gui.px(10), gui.px(10)), INK, BRASS)
        with gui.scrolling("dropdown", rows, step * len(choices), showing=self._open) as top:
            for index, choice in enumerate(choices):
                row = Rect(rows.left, top + index * step + 1, rows.w, step - 2)
                click = partial(self._choose, choice.click) if choice.click else None
                draw_button(gui, row, replace(choice, click=click), 14)

    def _choose(self, click: Action | None = None) -> None:
        self._open = None
        if click:
            click()
