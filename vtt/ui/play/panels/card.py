"""The paper card that asks for the current decision. Its home is the bottom right corner of the window."""

from collections.abc import Callable

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import INK, PAPER, PAPER_NOTE, PAPER_TEXT, PINNED, Colour, SideColours
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_buttons
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.wording.language import _

WIDTH = 338
_HEADER, _MARGIN, _GAP, _ANSWERS = 38, 12, 6, 44


class Card:
    """A titled column of rows. They are added from the top down, and drawn once its place is known.

    Its answers always come last, with the usual one at the same spot on every card.
    """

    def __init__(self, gui: Gui, title: str, icon: str, colours: SideColours, note: str = "") -> None:
        self.gui = gui
        self._header = (title, icon, colours, note)
        self._rows: list[tuple[int, Callable[[Rect], object]]] = []
        self._answers: tuple[Button, ...] = ()
        self.inner = gui.px(WIDTH - 2 * _MARGIN)

    @property
    def size(self) -> tuple[int, int]:
        answers = self.gui.px(_ANSWERS + _GAP) * bool(self._answers)
        return self.gui.px(WIDTH), self.gui.px(_HEADER + 2 * _MARGIN - _GAP - 2) + self._rows_height + answers

    @property
    def _rows_height(self) -> int:
        return sum(height + self.gui.px(_GAP) for height, _ in self._rows)

    def row(self, height: float, draw: Callable[[Rect], object]) -> None:
        self._rows.append((self.gui.px(height), draw))

    def text(self, words: str, size: float = 14, colour: Colour = PAPER_TEXT, *, bold: bool = False) -> None:
        def draw(rect: Rect) -> None:
            self.gui.paragraph(words, rect.topleft, rect.w, size, colour, bold=bold)

        self._rows.append((self.gui.height_of(words, size, self.inner, bold), draw))

    def note(self, words: str) -> None:
        self.text(words, 13, PAPER_NOTE)

    def warning(self, words: str) -> None:
        """Adds a boxed warning, as before a choice that cannot be made good."""
        gui, indent = self.gui, self.gui.px(34)

        def draw(rect: Rect) -> None:
            gui.plate(rect, PINNED)
            gui.icon("warning", (rect.left + gui.px(17), rect.top + gui.px(16)), 18, PAPER_TEXT)
            gui.paragraph(words, (rect.left + indent, rect.top + gui.px(6)), width, 13, PAPER_TEXT, bold=True)

        width = self.inner - indent - gui.px(6)
        self._rows.append((gui.height_of(words, 13, width, True) + gui.px(13), draw))

    def buttons(self, *buttons: Button, height: float = 44) -> None:
        self.row(height, lambda rect: draw_buttons(self.gui, rect, buttons, 16 if height > 40 else 14))

    def answers(self, usual: Button, other: Button | None = None) -> None:
        """Sets the buttons at its foot."""
        self._answers = (usual, other) if other else (usual,)

    def confirm_or_cancel(
        self, label: str, confirm: Action | None, cancel: Action, tip: Tip | None = None
    ) -> None:
        self.answers(
            Button("confirm", label, confirm, pygame.K_RETURN, None, "ink", tip),
            Button("cancel", _("Cancel"), cancel, pygame.K_ESCAPE, style="paper"),
        )

    def draw(self, rect: Rect) -> None:
        gui, (title, icon, colours, note) = self.gui, self._header
        gui.block(rect)
        gui.plate(rect.inflate(2, 2), INK, corner=11)
        gui.plate(rect, PAPER, corner=10)
        header = Rect(rect.topleft, (rect.w, gui.px(_HEADER)))
        with gui.clipped(header):
            gui.plate(rect, colours.banner, corner=10)
        left = gui.icon(icon, (header.left + gui.px(24), header.centery), 22, colours.glyph).right + gui.px(9)
        right = gui.text(
            note, (header.right - gui.px(14), header.centery), 13, colours.glyph, anchor="midright"
        ).left
        gui.text(title, (left, header.centery), 18, colours.glyph, bold=True, width=right - left - gui.px(8))
        top = header.bottom + gui.px(_MARGIN - 2)
        body = Rect(rect.left + gui.px(_MARGIN), top, self.inner, self._rows_height - (self.size[1] - rect.h))
        if body.h < self._rows_height:
            with gui.scrolling(
                "card", body.inflate(0, -gui.px(_GAP)), self._rows_height, showing=title
            ) as top:
                self._draw_rows(body.left, top)
        else:
            self._draw_rows(body.left, top)
        foot = body.move_to(height=gui.px(_ANSWERS)).move_to(bottom=rect.bottom - gui.px(_MARGIN))
        cells = columns(gui, foot, (4, 3)[: len(self._answers)], 6)
        for cell, button in zip(cells, self._answers, strict=True):
            draw_button(gui, cell, button, 15)

    def _draw_rows(self, left: int, top: int) -> None:
        for height, draw in self._rows:
            draw(Rect(left, top, self.inner, height))
            top += height + self.gui.px(_GAP)


def card_home(gui: Gui, height: int, ceiling: int) -> Rect:
    """The place of a card, or of the dice, that is `height` tall. It goes no higher than `ceiling`."""
    corner = gui.surface.get_rect().move(-gui.px(5), -gui.px(5))
    return Rect(0, 0, gui.px(WIDTH), min(height, corner.bottom - ceiling)).move_to(
        bottomright=corner.bottomright
    )
