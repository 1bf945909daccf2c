"""Saving the game by name."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.drawing.palette import PINNED, SECONDARY
from vtt.files.folders import save_folder
from vtt.files.problems import BadInput
from vtt.ui.controls import Button, draw_buttons, draw_heading
from vtt.ui.dialogs import draw_notice, foot_of, open_dialog
from vtt.ui.gui import Action, Gui, Hotspot
from vtt.ui.saving.keeper import LONGEST_NAME, Keeper
from vtt.ui.text_fields import TextFields, answers
from vtt.ui.window import Screen, end_typing
from vtt.wording.language import _

_WIDTH = 560


class SaveDialog(Screen):
    def __init__(self, keeper: Keeper, close: Action) -> None:
        self._keeper, self._close = keeper, close
        self._failure = ""
        self._saved: Path | None = None
        self._copied = False
        self._ask(keeper.suggested_name())

    def _ask(self, name: str) -> None:
        self._field = TextFields([name], LONGEST_NAME, focus=True)
        self._replacing = False

    @property
    def _name(self) -> str:
        return self._field.texts[0].strip()

    @property
    def _naming(self) -> bool:
        return not (self._saved or self._replacing)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return self._naming and not answers(event) and self._field.handle(event)

    def draw(self, gui: Gui, now: float) -> None:
        if self._saved:
            self._draw_saved(gui, self._saved)
        elif self._replacing:
            words = _("“{name}” holds another game, or a later state of this one.", name=self._name)
            buttons = [
                Button("rename", _("Choose another name"), self._rename, pygame.K_ESCAPE, style="brass"),
                Button("replace", _("Replace it"), self._write),
            ]
            draw_notice(gui, _("Replace this save?"), words, buttons)
        else:
            self._draw_naming(gui, now)
        self.busy = self._naming and self._field.focused

    def _draw_naming(self, gui: Gui, now: float) -> None:
        words = self._failure or _("Your saves are in {folder}", folder=save_folder())
        height = gui.height_of(words, 14, gui.px(_WIDTH)) / gui.scale
        room = open_dialog(gui, _("Save the game"), _WIDTH, 146 + height)
        draw_heading(gui, _("Name of the save"), (room.left, room.top + gui.px(6)))
        field = Rect(room.left, room.top + gui.px(22), room.w, gui.px(42))
        self._field.draw(gui, [field], now)
        gui.add(Hotspot("save-name", field.copy()))
        ink = PINNED if self._failure else SECONDARY
        gui.paragraph(words, (room.left, field.bottom + gui.px(14)), room.w, 14, ink)
        save = self._save if self._name else None
        buttons = [
            Button("close", _("Cancel"), self._cancel, pygame.K_ESCAPE),
            Button("confirm-save", _("Save the game"), save, pygame.K_RETURN, "save", "brass"),
        ]
        draw_buttons(gui, foot_of(gui, room), buttons)

    def _draw_saved(self, gui: Gui, path: Path) -> None:
        words = _("This one file holds the whole game, so you can send it to a friend:")
        copy = _("Copied") if self._copied else _("Copy the path")
        buttons = [
            Button("copy-path", copy, partial(self._copy, path)),
            Button("close", _("Back to the game"), self._close, pygame.K_RETURN, style="brass"),
        ]
        draw_notice(gui, _("The game is saved"), f"{words}\n\n{path}", buttons)

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._cancel()

    def _copy(self, path: Path) -> None:
        with suppress(pygame.error, UnicodeError):
            pygame.scrap.put_text(str(path))
            self._copied = True

    def _cancel(self) -> None:
        self._field.blur()
        self._close()

    def _rename(self) -> None:
        self._ask(self._name)

    def _save(self) -> None:
        self._field.blur()
        end_typing()
        self._replacing = self._keeper.would_replace(self._name)
        if not self._replacing:
            self._write()

    def _write(self) -> None:
        try:
            self._saved = self._keeper.save_as(self._name)
        except BadInput as error:
            self._failure = "\n".join(
                [_("The game was not saved. It is still open, and no file was changed."), str(error)]
            )
            self._rename()
