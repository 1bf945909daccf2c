"""The timeline's dialogs: a new branch, a name, a note, consent, and where the report went."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.drawing.palette import PAPER, PAPER_TEXT, SECONDARY, TEXT
from vtt.ui.controls import Button, draw_buttons, draw_choice, draw_heading, draw_switch
from vtt.ui.dialogs import foot_of, open_dialog
from vtt.ui.gui import Action, Gui, Tip
from vtt.ui.notices import open_outside
from vtt.ui.text_fields import TextFields, ends_by_key
from vtt.wording.language import _

NAME_LETTERS, NOTE_LETTERS = 28, 400
_WIDTH = 560


class Form:
    """A question with two answers; with no `accept`, only a message. Any button makes it `done`."""

    def __init__(self, title: str, words: str, verb: str = "", accept: Action | None = None) -> None:
        self._title, self._words, self._verb, self._accept = title, words, verb, accept
        self.fields: TextFields | None = None
        self.done = False

    @property
    def text(self) -> str:
        return self.fields.texts[0].strip() if self.fields else ""

    def intercept(self, event: pygame.Event) -> bool:
        # Enter and Esc are for the buttons, even in the middle of typing.
        if self.fields is None or ends_by_key(event):
            return False
        return self.fields.handle(event)

    def close(self, then: Action | None = None) -> None:
        self.done = True
        if self.fields:
            self.fields.blur()
        if then:
            then()

    def draw(self, gui: Gui, now: float) -> None:
        words = gui.height_of(self._words, 15, gui.px(_WIDTH)) / gui.scale
        room = open_dialog(gui, self._title, _WIDTH, words + self._height(gui) + 76)
        top = gui.paragraph(self._words, room.topleft, room.w, 15, SECONDARY) + gui.px(12)
        self._draw_body(gui, Rect(room.left, top, room.w, gui.px(42)), now)
        draw_buttons(gui, foot_of(gui, room), self._buttons())

    def _height(self, gui: Gui) -> float:
        return 48 if self.fields else 0

    def _draw_body(self, gui: Gui, row: Rect, now: float) -> None:
        if self.fields:
            self.fields.draw(gui, [row], now)

    def _buttons(self) -> list[Button]:
        if self._accept is None:
            return [Button("close", _("Close"), self.close, pygame.K_ESCAPE, style="brass")]
        return [
            Button("cancel", _("Cancel"), self.close, pygame.K_ESCAPE),
            Button("confirm", self._verb, partial(self.close, self._accept), pygame.K_RETURN, style="brass"),
        ]


class Renaming(Form):
    def __init__(self, name: str, rename: Callable[[str], object]) -> None:
        words = _("The name is kept with the game.")
        super().__init__(_("Rename the branch"), words, _("Rename"), lambda: rename(self.text))
        self.fields = TextFields([name], max(NAME_LETTERS, len(name)), focus=True)


class Noting(Form):
    def __init__(self, place: str, note: str, annotate: Callable[[str], object]) -> None:
        words = _("It is kept with the game and goes in the battle report. Both players can read it.")
        super().__init__(_("Note: {place}", place=place), words, _("Keep it"), lambda: annotate(self.text))
        self.fields = TextFields([note], max(NOTE_LETTERS, len(note)), focus=True)
        self._remove = partial(annotate, "") if note else None

    def _height(self, gui: Gui) -> float:
        return 190

    def _draw_body(self, gui: Gui, row: Rect, now: float) -> None:
        super()._draw_body(gui, row, now)
        # The field is one line long, so the whole note is shown under it.
        sheet = Rect(row.left, row.bottom + gui.px(10), row.w, gui.px(134))
        gui.plate(sheet, PAPER)
        page = sheet.inflate(-gui.px(24), -gui.px(16))
        with gui.clipped(page):
            gui.paragraph(self.text, page.topleft, page.w, 14, PAPER_TEXT)

    def _buttons(self) -> list[Button]:
        remove = Button("remove-note", _("Remove the note"), partial(self.close, self._remove))
        return [remove, *super()._buttons()] if self._remove else super()._buttons()


class Branching(Form):
    """`players` are those who must agree: none for one who plays both sides."""

    def __init__(self, place: str, name: str, players: list[str], branch: Callable[[str, bool], object]):
        words = _("{place}. Play goes on from there on a new branch, and nothing is lost.", place=place)
        super().__init__(_("Play on from here"), words, _("Play on"), lambda: branch(self.text, self._new))
        self.fields = TextFields([name], NAME_LETTERS, focus=True)
        self._players, self._new, self._agreed = players, False, False

    def _height(self, gui: Gui) -> float:
        return 168 + 40 * bool(self._players)

    def _draw_body(self, gui: Gui, row: Rect, now: float) -> None:
        draw_heading(gui, _("Name of the branch"), (row.left, row.top + gui.px(8)))
        super()._draw_body(gui, row.move(0, gui.px(22)), now)
        dice = {False: _("Same dice"), True: _("New dice")}
        draw_choice(gui, row.move(0, gui.px(78)), "dice", dice, self._new, partial(setattr, self, "_new"))
        meaning = (
            _("The dice and the cards to come are drawn afresh.")
            if self._new
            else _("The same orders will meet the same dice and cards.")
        )
        gui.text(meaning, (row.left, row.top + gui.px(140)), 14, TEXT, width=row.w)
        if self._players:
            label = _("{first} and {second} both agree", first=self._players[0], second=self._players[1])
            toggle = partial(setattr, self, "_agreed", not self._agreed)
            draw_switch(gui, row.move(0, gui.px(162)), "agree", label, self._agreed, toggle)

    def _buttons(self) -> list[Button]:
        cancel, confirm = super()._buttons()
        if self._players and not self._agreed:
            tip = Tip(_("Both players must agree first. The log will say so."))
            confirm = Button(confirm.id, confirm.label, None, confirm.key, tip=tip)
        return [cancel, confirm]


class Exported(Form):
    def __init__(self, path: Path, secrets: bool) -> None:
        words = [_("It is one file, which opens in any browser and can be printed or sent:"), str(path)]
        words += [_("The game is not over, so it shows only what this screen may show.")] * secrets
        super().__init__(_("The battle report is ready"), "\n".join(words))
        self._path, self._trouble = path, ""

    def _open(self) -> None:
        self._trouble = open_outside(self._path)

    def _height(self, gui: Gui) -> float:
        return 26 * bool(self._trouble)

    def _draw_body(self, gui: Gui, row: Rect, now: float) -> None:
        gui.text(self._trouble, (row.left, row.top + gui.px(8)), 15, TEXT, bold=True, width=row.w)

    def _buttons(self) -> list[Button]:
        close = Button("close", _("Close"), self.close, pygame.K_ESCAPE)
        return [close, Button("open-report", _("Open it"), self._open, pygame.K_RETURN, style="brass")]
