"""The timeline's own dialogs: a note, and a new branch."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import PAPER, PAPER_TEXT, SECONDARY, TEXT
from vtt.ui.widgets.controls import Button, draw_buttons, draw_choice
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui, Hotspot
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.ui.widgets.screen import Screen
from vtt.ui.widgets.text_fields import TextFields, is_enter_or_escape
from vtt.wording.language import _

NAME_LETTERS, NOTE_LETTERS = 28, 400
_WIDTH, _SHEET = 760, 110


class NoteDialog(Screen):
    """The dialog that edits a note. `annotate` is given the new one, which is empty if it is removed."""

    def __init__(self, place: str, note: str, annotate: Callable[[str], object], cancel: Action) -> None:
        self._place, self._note, self._annotate, self._cancel = place, note, annotate, cancel
        self._field = TextFields([note], max(NOTE_LETTERS, len(note)), focus=True)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return not is_enter_or_escape(event) and self._field.handle(event)

    def leave(self, then: Action) -> None:
        """Keeps what was typed when the window is closed."""
        if text := self._field.texts[0].strip():
            self._annotate(text)
        then()

    def draw(self, gui: Gui, now: float) -> None:
        text = self._field.texts[0].strip()
        # The field is one line long, so a longer note is shown whole under it.
        overflows = gui.width_of(text, 15) > gui.px(_WIDTH - 30)
        words = _("It is kept with the game and goes in the battle report. Both players can read it.")
        height = gui.height_of(words, 15, gui.px(_WIDTH)) / gui.scale + 124 + (_SHEET + 10) * overflows
        room = open_dialog(gui, _("Note: {place}", place=self._place), _WIDTH, height)
        top = gui.paragraph(words, room.topleft, room.w, 15, SECONDARY) + gui.px(12)
        box = Rect(room.left, top, room.w, gui.px(42))
        self._field.draw(gui, [box], now)
        gui.add(Hotspot("answer", box.copy()))
        if overflows:
            sheet = Rect(box.left, box.bottom + gui.px(10), box.w, gui.px(_SHEET))
            gui.plate(sheet, PAPER)
            page = sheet.inflate(-gui.px(24), -gui.px(16))
            with gui.clipped(page):
                gui.paragraph(text, page.topleft, page.w, 14, PAPER_TEXT)
        remove = Button("remove-note", _("Remove the note"), partial(self._annotate, ""), icon="bin")
        buttons = [
            *([remove] if self._note else []),
            Button("cancel", _("Cancel"), self._cancel, pygame.K_ESCAPE),
            Button("confirm", _("Keep it"), partial(self._annotate, text), pygame.K_RETURN, style="brass"),
        ]
        draw_buttons(gui, foot_of(gui, room), buttons)
        self.busy = self._field.focused


class BranchDialog(NameDialog):
    """The dialog that starts a branch. `branch` is given the name, and whether the dice are to be new."""

    options_height = 84

    def __init__(
        self,
        place: str,
        name: str,
        players: Sequence[str],
        branch: Callable[[str, bool], object],
        cancel: Action,
    ) -> None:
        self._new_dice = False
        super().__init__(
            _("Play on from here"),
            _("{place}. Play goes on from there on a new branch, and nothing is lost.", place=place),
            name,
            _("Play on"),
            lambda answer: branch(answer, self._new_dice),
            cancel,
            players,
            _("Name of the branch"),
            NAME_LETTERS,
        )

    def draw_options(self, gui: Gui, row: Rect) -> None:
        dice = {False: _("Same dice"), True: _("New dice")}
        draw_choice(gui, row, "dice", dice, self._new_dice, partial(setattr, self, "_new_dice"))
        meaning = (
            _("The dice and the cards to come are drawn afresh.")
            if self._new_dice
            else _("The same orders will meet the same dice and cards.")
        )
        gui.text(meaning, (row.left, row.bottom + gui.px(18)), 14, TEXT, width=row.w)
