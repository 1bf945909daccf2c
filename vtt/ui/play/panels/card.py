"""The paper card that asks for the current decision. It docks in the clearest corner of the table."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import INK, PAPER, PAPER_NOTE, PAPER_TEXT, PINNED, Colour, SideColours
from vtt.ui.widgets.controls import Button, draw_buttons
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.wording.language import _

WIDTH = 338
_HEADER, _MARGIN, _GAP = 42, 12, 6


class Card:
    """A titled column of rows. They are added from the top down, and drawn once its place is known."""

    def __init__(self, gui: Gui, title: str, icon: str, colours: SideColours, note: str = "") -> None:
        self.gui = gui
        self._header = (title, icon, colours, note)
        self._rows: list[tuple[int, Callable[[Rect], object]]] = []
        self._inner = gui.px(WIDTH - 2 * _MARGIN)

    @property
    def size(self) -> tuple[int, int]:
        rows = sum(height + self.gui.px(_GAP) for height, _ in self._rows)
        return self.gui.px(WIDTH), self.gui.px(_HEADER + 2 * _MARGIN - _GAP - 2) + rows

    def row(self, height: float, draw: Callable[[Rect], object]) -> None:
        self._rows.append((self.gui.px(height), draw))

    def text(self, words: str, size: float = 14, colour: Colour = PAPER_TEXT, *, bold: bool = False) -> None:
        def draw(rect: Rect) -> None:
            self.gui.paragraph(words, rect.topleft, rect.w, size, colour, bold=bold)

        self._rows.append((self.gui.height_of(words, size, self._inner, bold), draw))

    def note(self, words: str) -> None:
        self.text(words, 13, PAPER_NOTE)

    def warning(self, words: str) -> None:
        """Adds a boxed warning, as before a choice that cannot be made good."""
        gui, indent = self.gui, self.gui.px(34)

        def draw(rect: Rect) -> None:
            gui.plate(rect, PINNED)
            gui.icon("warning", (rect.left + gui.px(17), rect.top + gui.px(16)), 18, PAPER_TEXT)
            gui.paragraph(words, (rect.left + indent, rect.top + gui.px(6)), width, 13, PAPER_TEXT, bold=True)

        width = self._inner - indent - gui.px(6)
        self._rows.append((gui.height_of(words, 13, width, True) + gui.px(13), draw))

    def buttons(self, *buttons: Button, height: float = 44) -> None:
        self.row(height, lambda rect: draw_buttons(self.gui, rect, buttons, 16 if height > 40 else 14))

    def confirm_or_cancel(
        self, label: str, confirm: Action | None, cancel: Action, tip: Tip | None = None
    ) -> None:
        self.buttons(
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
        for height, draw in self._rows:
            draw(Rect(rect.left + gui.px(_MARGIN), top, self._inner, height))
            top += height + gui.px(_GAP)


class CardDock:
    """Chooses the card's corner. It stays until it is in the way, and never leaves from under the pointer.

    When every corner of the table holds something that must stay visible, it goes under the log instead.
    """

    def __init__(self) -> None:
        self._corner = "bottomright"
        self._last = Rect()
        self._owner: object = None

    def place(
        self, card: Card, owner: object, frame: Rect, keep_visible: Sequence[Rect], other: Sequence[Rect]
    ) -> Rect:
        """The card's place: clear of `keep_visible` if it can be, and over as few of `other` as possible."""
        gui, rect = card.gui, Rect((0, 0), card.size)
        room = frame.inflate(-gui.px(20), -gui.px(20))
        corners = ["bottomright", "bottomleft", "topright", "topleft"]
        corners += ["midbottom", "midtop"] * (rect.h < room.h / 3)
        places = {corner: rect.move_to(**{corner: getattr(room, corner)}) for corner in corners}
        places = {corner: place.clamp(gui.surface.get_rect()) for corner, place in places.items()}
        places["aside"] = rect.move_to(
            bottomright=gui.surface.get_rect().move(-gui.px(5), -gui.px(5)).bottomright
        )

        # A card that is taller than the table may cover the bars, but must keep within the window.
        places = {corner: place.clamp(gui.surface.get_rect()) for corner, place in places.items()}

        def in_the_way(corner: str) -> tuple[bool, bool, bool, int]:
            stays = corner == self._corner and owner is self._owner
            hides = places[corner].collidelist(keep_visible) >= 0
            return hides, not stays, corner == "aside", len(places[corner].collidelistall(other))

        if owner is not self._owner or not self._last.collidepoint(gui.mouse):
            self._corner = min(places, key=in_the_way)
        self._last, self._owner = places[self._corner], owner
        return self._last
