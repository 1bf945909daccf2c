"""Lines of text to type in, which pygame_gui edits, themed from the window's scale."""

from collections.abc import Sequence
from typing import Any

import pygame
import pygame_gui
from pygame import Rect
from pygame_gui.elements import UITextEntryLine

from vtt.drawing import palette
from vtt.drawing.fonts import FONT_FILES
from vtt.ui.gui import Gui

_LONGEST = 18
# After any of these, text no longer comes from the key that opened the field.
_FRESH_INPUT = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTEDITING, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)
_ANSWERS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)


def answers(event: pygame.Event) -> bool:
    """Enter and Esc, which a dialog keeps for its buttons."""
    return event.type == pygame.KEYDOWN and event.key in _ANSWERS


def ends_by_key(event: pygame.Event) -> bool:
    return answers(event) or (event.type == pygame.KEYDOWN and event.key == pygame.K_TAB)


def ends_typing(event: pygame.Event, field: Rect) -> bool:
    """One of those keys, the wheel, or a click outside the `field`."""
    away = event.type == pygame.MOUSEBUTTONDOWN and not field.collidepoint(event.pos)
    return ends_by_key(event) or away or event.type == pygame.MOUSEWHEEL


def _theme(gui: Gui) -> dict[str, Any]:
    colours = {
        "dark_bg": palette.INK,
        "normal_text": palette.TEXT,
        "text_cursor": palette.BRASS,
        "normal_border": palette.LINE,
        "selected_bg": palette.BRASS,
        "selected_text": palette.INK,
    }
    shape = {"shape": "rounded_rectangle", "shape_corner_radius": str(gui.px(6)), "shadow_width": "0"}
    return {
        "text_entry_line": {
            "colours": {name: f"#{bytes(colour).hex()}" for name, colour in colours.items()},
            "font": {"name": "sandtable", "size": str(gui.px(15)), "regular_path": str(FONT_FILES[0])},
            "misc": {**shape, "border_width": "1", "padding": f"{gui.px(10)},{gui.px(2)}"},
        }
    }


class TextFields:
    def __init__(self, texts: Sequence[str], longest: int = _LONGEST, *, focus: bool = False) -> None:
        """With `focus`, the first is ready to be typed over."""
        self.texts = [text[:longest] for text in texts]
        self._longest, self._focus = longest, focus
        self._just_opened = focus
        self._layout: object = None
        self._widgets: pygame_gui.UIManager | None = None
        self._lines: list[UITextEntryLine] = []
        self._drawn_at = 0.0

    @property
    def focused(self) -> bool:
        return any(line.is_focused for line in self._lines)

    def draw(self, gui: Gui, rects: Sequence[Rect], now: float) -> None:
        layout = (gui.surface.size, [tuple(rect) for rect in rects])
        if self._widgets is None or layout != self._layout:
            self._layout, self._widgets = layout, self._laid_out(gui, rects)
        self._widgets.update(min(now - self._drawn_at, 0.1))
        self._drawn_at = now
        self._widgets.draw_ui(gui.surface)

    def _laid_out(self, gui: Gui, rects: Sequence[Rect]) -> pygame_gui.UIManager:
        """If the window is resized, the typing goes on from where it was."""
        carets = [
            (line.edit_position, line.select_range) if line.is_focused else None for line in self._lines
        ]
        if self._focus and not carets:
            carets = [(len(self.texts[0]), [0, len(self.texts[0])])]
        self.blur()
        widgets = pygame_gui.UIManager(gui.surface.size, _theme(gui))
        self._lines = [UITextEntryLine(rect, widgets) for rect in rects]
        for line, text in zip(self._lines, self.texts, strict=True):
            line.set_text_length_limit(self._longest)
            line.set_text(text)
        for line, caret in zip(self._lines, carets, strict=False):
            if caret:
                widgets.set_focus_set(line)
                line.edit_position, line.select_range = caret
                line.cursor_has_moved_recently = True
        return widgets

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether a field took a key, which must then fire no shortcut."""
        self._just_opened &= event.type not in _FRESH_INPUT
        if self._just_opened and event.type == pygame.TEXTINPUT:
            return True
        typing = self.focused and event.type == pygame.KEYDOWN
        if self._widgets is None:
            return False
        if typing and ends_by_key(event):
            following = [line.is_focused for line in self._lines].index(True) + 1
            tabbed = event.key == pygame.K_TAB
            self._widgets.set_focus_set(self._lines[following % len(self._lines)] if tabbed else None)
        else:
            self._widgets.process_events(event)
        self.texts = [line.get_text() for line in self._lines]
        return typing

    def blur(self) -> None:
        """A field turns key repeat on, which would repeat orders on the next screen."""
        if self._widgets:
            self._widgets.set_focus_set(None)
        pygame.key.set_repeat(0)
