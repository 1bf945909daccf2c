"""Lines of text to type in: drawing them, and passing them the mouse and the keys."""

import math
from collections.abc import Sequence

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, TEXT
from vtt.drawing.canvas.text_line import TextLine
from vtt.ui.shell.window import DOUBLE_CLICK_SECONDS
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.line_editing import EditedLine

_LONGEST = 18
_TEXT_SIZE, _PADDING, _CARET_HEIGHT = 15, 12, 20
_BLINK_SECONDS = 0.5
_ENTER_OR_ESCAPE = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)


def is_enter_or_escape(event: pygame.Event) -> bool:
    """Whether the event is a press of Enter or Esc, which a dialog keeps for its buttons."""
    return event.type == pygame.KEYDOWN and event.key in _ENTER_OR_ESCAPE


def ends_by_key(event: pygame.Event) -> bool:
    """Whether the event is a press of Enter, Esc or Tab."""
    return is_enter_or_escape(event) or (event.type == pygame.KEYDOWN and event.key == pygame.K_TAB)


def ends_typing(event: pygame.Event, field: Rect) -> bool:
    """Whether the event is one of the keys that end typing, the wheel, or a click outside `field`."""
    away = event.type == pygame.MOUSEBUTTONDOWN and not field.collidepoint(event.pos)
    return ends_by_key(event) or away or event.type == pygame.MOUSEWHEEL


class _Field:
    """One line and the box in which it was last drawn."""

    def __init__(self, text: str, longest: int) -> None:
        self.line = EditedLine(text, longest)
        self.box = Rect()
        self._em, self._left, self._scrolled = 1, 0, 0

    def index_at(self, x: float) -> int:
        return TextLine(self.line.text, self._em).index_at(x - self._left)

    def draw(self, gui: Gui, rect: Rect, *, focused: bool, caret_shows: bool) -> None:
        self.box, self._em = rect.clip(gui.surface.get_clip()), gui.px(_TEXT_SIZE)
        gui.plate(rect, INK, LINE, corner=6)
        room, text = rect.inflate(-2 * gui.px(_PADDING), 0), TextLine(self.line.text, self._em)
        # Text that is too long is scrolled no more than it takes to show the caret, or else its end.
        caret = text.x_of(self.line.caret if focused else len(self.line.text))
        self._scrolled = min(max(self._scrolled, caret - room.w), caret, max(text.width - room.w, 0))
        self._left = room.left - self._scrolled
        row = room.move_to(h=gui.px(_CARET_HEIGHT), centery=room.centery)
        with gui.clipped(room.inflate(gui.px(6), -2)):
            gui.put(text.render(TEXT), (self._left, room.centery), "midleft")
            for left, right in text.spans(*self.line.selection) if focused else ():
                with gui.clipped(row.move_to(left=self._left + left, w=right - left)):
                    gui.surface.fill(BRASS)
                    gui.put(text.render(INK), (self._left, room.centery), "midleft")
            if focused and caret_shows:
                gui.surface.fill(BRASS, row.move_to(left=self._left + caret, w=max(gui.px(2), 1)))


class TextFields:
    """Lines to type in, of which at most one has the focus. Tab goes from one to the next."""

    def __init__(self, texts: Sequence[str], longest: int = _LONGEST, *, focus: bool = False) -> None:
        """With `focus`, the first line starts selected, ready to be typed over."""
        self._fields = [_Field(text, longest) for text in texts]
        self._focus: _Field | None = None
        self._wants_focus, self._dragging = focus, False
        self._now = self._used_at = 0.0
        self._last_press = (-math.inf, 0)

    @property
    def texts(self) -> list[str]:
        return [field.line.text for field in self._fields]

    @property
    def focused(self) -> bool:
        return self._focus is not None

    def draw(self, gui: Gui, rects: Sequence[Rect], now: float) -> None:
        self._now = now
        if self._wants_focus:
            self._type_over(self._fields[0])
            self._wants_focus, self._used_at = False, now
        caret_shows = (now - self._used_at) // _BLINK_SECONDS % 2 == 0
        for field, rect in zip(self._fields, rects, strict=True):
            field.draw(gui, rect, focused=field is self._focus, caret_shows=caret_shows)
            gui.pointer_on_field |= field.box.collidepoint(gui.mouse)
        if self._focus:
            gui.focused_field = self._focus

    def handle(self, event: pygame.Event) -> bool:
        """Acts on the mouse and keys. Returns whether a field took a key, which is then no shortcut."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(event.pos)
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._dragging = False
        elif self._focus and event.type == pygame.MOUSEMOTION and self._dragging:
            self._focus.line.move(self._focus.index_at(event.pos[0]), selecting=True)
        elif self._focus and event.type == pygame.TEXTINPUT:
            self._focus.line.insert(event.text)
            self._used_at = self._now
        elif self._focus and event.type == pygame.KEYDOWN:
            self._key(self._focus, event)
            return True
        return False

    def blur(self) -> None:
        """Takes the focus from whichever line has it."""
        self._focus, self._dragging = None, False

    def _type_over(self, field: _Field) -> None:
        self._focus = field
        field.line.select_all()

    def _press(self, pixel: tuple[int, int]) -> None:
        self._focus = next((field for field in self._fields if field.box.collidepoint(pixel)), None)
        if self._focus is None:
            return
        index = self._focus.index_at(pixel[0])
        then, before = self._last_press
        double = self._now - then < DOUBLE_CLICK_SECONDS and index == before
        self._focus.line.move(index)
        if double:
            self._focus.line.select_word()
        self._dragging = not double
        self._last_press = (self._now, index)
        self._used_at = self._now

    def _key(self, field: _Field, event: pygame.Event) -> None:
        self._used_at = self._now
        if event.key == pygame.K_TAB:
            self._type_over(self._fields[(self._fields.index(field) + 1) % len(self._fields)])
        elif is_enter_or_escape(event):
            self.blur()
        else:
            field.line.press(event)
