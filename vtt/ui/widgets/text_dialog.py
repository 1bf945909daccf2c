"""A dialog in which a text of several lines is typed."""

from bisect import bisect_right
from collections.abc import Callable

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, SECONDARY, TEXT
from vtt.drawing.canvas.text_line import TextLine
from vtt.ui.shell.window import DOUBLE_CLICK_SECONDS
from vtt.ui.widgets.controls import Button, draw_buttons
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.keys import is_chord
from vtt.ui.widgets.line_editing import EditedLine
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _

_WIDTH, _HEIGHT, _SIZE, _LEADING = 720, 440, 15, 22
_BLINK_SECONDS = 0.5


class TextDialog(Screen):
    """The dialog that edits a text, and gives it to `accept`. Enter starts a new line."""

    def __init__(
        self, title: str, text: str, longest: int, accept: Callable[[str], object], close: Action
    ) -> None:
        self._title, self._accept, self._close = title, accept, close
        self._longest = max(longest, len(text))
        self._edited = EditedLine(text, self._longest, breaks=True)
        self._edited.move(len(text))
        # The lines as last drawn, each with the index that it starts at, and where the first was.
        self._lines: list[tuple[int, str]] = [(0, text)]
        self._page, self._top, self._em, self._leading = Rect(), 0, 1, 1
        self._dragging, self._pressed_at, self._used_at = False, -DOUBLE_CLICK_SECONDS, 0.0
        self._shown: object = None
        # Each text so far with its caret, for Ctrl+Z. The last is the present one.
        self._earlier = [(text, len(text))]

    def intercept(self, event: pygame.Event, now: float) -> bool:
        edited = self._edited
        if self._earlier[-1][0] != edited.text:
            self._earlier.append((edited.text, edited.caret))
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(event.pos, now)
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._dragging = False
        elif event.type == pygame.MOUSEMOTION and self._dragging:
            edited.move(self._index_at(*event.pos), selecting=True)
        elif event.type == pygame.TEXTINPUT:
            edited.insert(event.text)
        elif event.type == pygame.KEYDOWN:
            self._key(event)
            self._used_at = now
            return True
        return False

    def _press(self, pixel: tuple[int, int], now: float) -> None:
        if self._page.collidepoint(pixel):
            index = self._index_at(*pixel)
            double = now - self._pressed_at < DOUBLE_CLICK_SECONDS and index == self._edited.caret
            self._edited.move(index)
            if double:
                self._edited.select_word()
            self._dragging, self._pressed_at, self._used_at = not double, now, now

    def _key(self, event: pygame.Event) -> None:
        edited, row = self._edited, self._caret_row
        (start, words), shift = self._lines[row], bool(event.mod & pygame.KMOD_SHIFT)
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            edited.insert("\n")
        elif is_chord(event, pygame.K_z):
            self._earlier = self._earlier[:-1] or self._earlier
            edited.text = self._earlier[-1][0]
            edited.move(self._earlier[-1][1])
        elif event.key == pygame.K_ESCAPE:
            # A long text is not thrown away by one key.
            self._done()
        elif event.key in (pygame.K_UP, pygame.K_DOWN):
            x = self._page.left + TextLine(words, self._em).x_of(min(edited.caret - start, len(words)))
            row += 1 if event.key == pygame.K_DOWN else -1
            edited.move(self._index_at(x, self._top + row * self._leading), selecting=shift)
        elif event.key in (pygame.K_HOME, pygame.K_END):
            edited.move(start + len(words) * (event.key == pygame.K_END), selecting=shift)
        else:
            edited.press(event)

    @property
    def _caret_row(self) -> int:
        return bisect_right(self._lines, self._edited.caret, key=lambda line: line[0]) - 1

    def _index_at(self, x: int, y: int) -> int:
        start, words = self._lines[min(max((y - self._top) // self._leading, 0), len(self._lines) - 1)]
        return start + (TextLine(words, self._em).index_at(x - self._page.left) if words else 0)

    def _wrap(self, gui: Gui) -> None:
        self._lines, start = [], 0
        for paragraph in self._edited.text.split("\n"):
            at = 0
            for words in gui.lines(paragraph, _SIZE, self._page.w):
                at = paragraph.index(words, at)
                self._lines.append((start + at, words))
                at += len(words)
            start += len(paragraph) + 1

    def draw(self, gui: Gui, now: float) -> None:
        edited, room = self._edited, open_dialog(gui, self._title, _WIDTH, _HEIGHT)
        box = room.move_to(height=room.h - gui.px(60))
        gui.plate(box, INK, LINE, corner=6)
        self._page = box.inflate(-gui.px(36), -gui.px(16))
        self._em, self._leading = gui.px(_SIZE), gui.px(_LEADING)
        self._wrap(gui)
        if self._shown != (edited.text, edited.caret):
            self._shown, y = (edited.text, edited.caret), self._caret_row * self._leading
            offset = round(gui.scrolls["text"].offset) if "text" in gui.scrolls else 0
            gui.scroll_to("text", min(max(offset, y + self._leading - self._page.h), y))
        with gui.scrolling("text", self._page.inflate(4, 0), len(self._lines) * self._leading) as top:
            self._top = top
            for index in range(len(self._lines)):
                self._draw_line(gui, index, caret_shows=(now - self._used_at) // _BLINK_SECONDS % 2 == 0)
        gui.focused_field, gui.pointer_on_field, self.busy = self, self._page.collidepoint(gui.mouse), True
        foot = foot_of(gui, room)
        count = _("{count} of {most} characters", count=len(edited.text), most=self._longest)
        gui.text(count, foot.midleft, 13, SECONDARY)
        buttons = [
            Button("cancel", _("Cancel"), self._close),
            Button("confirm", _("Done"), self._done, style="brass"),
        ]
        draw_buttons(gui, foot.move_to(width=gui.px(340)).move_to(right=foot.right), buttons)

    def _draw_line(self, gui: Gui, index: int, *, caret_shows: bool) -> None:
        (start, words), edited = self._lines[index], self._edited
        row = Rect(self._page.left, self._top + index * self._leading, self._page.w, self._leading)
        if not row.colliderect(self._page):
            return
        line = TextLine(words, self._em)
        first, last = (min(max(end - start, 0), len(words)) for end in edited.selection)
        for left, right in line.spans(first, last):
            gui.surface.fill(LINE, row.move_to(left=row.left + left, w=right - left))
        gui.text(words, row.midleft, _SIZE, TEXT)
        if caret_shows and index == self._caret_row:
            spaces = gui.width_of(" ", _SIZE) * max(edited.caret - start - len(words), 0)
            x = line.x_of(min(edited.caret - start, len(words))) + spaces
            gui.surface.fill(BRASS, row.move_to(left=row.left + x, w=max(gui.px(2), 1)))

    def _done(self) -> None:
        self._close()
        self._accept(self._edited.text.strip())
