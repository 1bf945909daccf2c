"""A line of text being edited: its caret and selection, and what each key does to them."""

import re
import unicodedata
from contextlib import suppress
from itertools import accumulate

import pygame

from vtt.drawing.canvas.letters import letters_of, reads_right_to_left
from vtt.ui.widgets.keys import is_chord

_WORD_OR_GAP = re.compile(r"\w+|\W+")


class EditedLine:
    """Text of at most `longest` characters. What lies between the `anchor` and the `caret` is selected.

    It is one line, unless it may have `breaks`.
    """

    def __init__(self, text: str, longest: int, *, breaks: bool = False) -> None:
        self._breaks = breaks
        self.text, self._longest = text[:longest], longest
        self.anchor = self.caret = 0

    @property
    def selection(self) -> tuple[int, int]:
        """The start and the end of the selected text."""
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def move(self, index: int, *, selecting: bool = False) -> None:
        """Moves the caret, and extends the selection to it if `selecting`."""
        self.caret = index
        if not selecting:
            self.anchor = index

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self) -> None:
        """Selects the word at the caret."""
        for word in _WORD_OR_GAP.finditer(self.text):
            if self.caret < word.end() or word.end() == len(self.text):
                self.anchor, self.caret = word.span()
                return

    def insert(self, text: str) -> None:
        """Replaces the selection with as much of the text as there is room for."""
        start, end = self.selection
        room = self._longest - len(self.text) + end - start
        if self._breaks:
            text = re.sub(r"\r\n?", "\n", text).replace("\t", " ")
        else:
            text = re.sub(r"[\t\r\n]+", " ", text.strip("\r\n"))
        added = "".join(each for each in text if each == "\n" or unicodedata.category(each) != "Cc")[:room]
        self.text = self.text[:start] + added + self.text[end:]
        self.move(start + len(added))

    def press(self, event: pygame.Event) -> None:
        """Does what a key asks. Letters come apart from their keys, through `insert`."""
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        if event.key == pygame.K_HOME or is_chord(event, pygame.K_LEFT):
            self.move(0, selecting=shift)
        elif event.key == pygame.K_END or is_chord(event, pygame.K_RIGHT):
            self.move(len(self.text), selecting=shift)
        elif event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            forwards = (event.key == pygame.K_RIGHT) != reads_right_to_left(letters_of(self.text))
            self._step(forwards, selecting=shift)
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self.anchor == self.caret:
                self._step(event.key == pygame.K_DELETE, selecting=True)
            self.insert("")
        elif is_chord(event, pygame.K_a):
            self.select_all()
        else:
            # A system may have no clipboard.
            with suppress(pygame.error):
                self._use_clipboard(event)

    def _step(self, forwards: bool, *, selecting: bool) -> None:
        """Moves the caret by one letter, or to an end of the selection."""
        start, end = self.selection
        stops = list(accumulate(map(len, letters_of(self.text)), initial=0))
        if start < end and not selecting:
            index = end if forwards else start
        elif forwards:
            index = min((stop for stop in stops if stop > self.caret), default=self.caret)
        else:
            index = max((stop for stop in stops if stop < self.caret), default=self.caret)
        self.move(index, selecting=selecting)

    def _use_clipboard(self, event: pygame.Event) -> None:
        start, end = self.selection
        cuts = is_chord(event, pygame.K_x)
        if start < end and (cuts or is_chord(event, pygame.K_c)):
            pygame.scrap.put_text(self.text[start:end].encode(errors="replace").decode())
            if cuts:
                self.insert("")
        elif is_chord(event, pygame.K_v) and (pasted := pygame.scrap.get_text()):
            self.insert(pasted)
