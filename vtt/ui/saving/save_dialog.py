"""Saving the game by name: the name, then a warning if anything would be lost, then where the file is."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from vtt.files.text.problems import BadInput
from vtt.files.user.folders import save_folder
from vtt.session.commands import EndPeek
from vtt.ui.saving.game_saver import LONGEST_NAME, GameSaver
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _


class SaveDialog(Screen):
    """The steps of saving by name. The last is left out if the screen `behind` can announce the save."""

    def __init__(self, game_saver: GameSaver, close: Action, behind: Screen | None = None) -> None:
        self._game_saver, self._close, self._behind = game_saver, close, behind
        # The name's field would take the release of Peek.
        game_saver.seat.submit(EndPeek())
        self._ask(game_saver.suggested_name())

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return self._step.intercept(event, now)

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._close()

    def draw(self, gui: Gui, now: float) -> None:
        self._step.draw(gui, now)
        self.busy = self._step.busy

    def _ask(self, name: str, title: str = "", words: str = "") -> None:
        self._step: Screen = NameDialog(
            title or _("Save the game"),
            words or self._with_warning(_("Your saves are in {folder}", folder=save_folder())),
            name,
            _("Save the game"),
            self._save,
            self._close,
            label=_("Name of the save"),
            longest=LONGEST_NAME,
        )

    def _with_warning(self, words: str) -> str:
        if not self._game_saver.seat.has_secrets:
            return words
        warning = _("The file holds both sides' secrets: whoever has it can see under every marker.")
        return f"{words}\n\n{warning}"

    def _save(self, name: str) -> None:
        if not self._game_saver.would_replace(name):
            self._write(name)
            return
        words = _(
            "“{name}” holds orders, notes or names that are not in this game. They would be lost.", name=name
        )
        buttons = [
            Button(
                "rename", _("Choose another name"), partial(self._ask, name), pygame.K_ESCAPE, style="brass"
            ),
            Button("replace", _("Replace the save"), partial(self._write, name)),
        ]
        self._step = Notice(_("Replace this save?"), words, buttons)

    def _write(self, name: str) -> None:
        try:
            path = self._game_saver.save_as(name)
        except BadInput as error:
            words = _("It is still open, and no file was changed.")
            self._ask(name, _("The game was not saved"), f"{words}\n{error}")
            return
        if self._behind and self._behind.announce(_("The game is saved as “{name}”.", name=name)):
            self._close()
        else:
            self._show_path(path, _("Copy the path"))

    def _show_path(self, path: Path, copy: str) -> None:
        words = _("This one file holds the whole game, so you can send it to a friend:")
        buttons = [
            Button("copy-path", copy, partial(self._copy, path)),
            Button("close", _("Back to the game"), self._close, pygame.K_RETURN, style="brass"),
        ]
        self._step = Notice(_("The game is saved"), self._with_warning(f"{words}\n\n{path}"), buttons)

    def _copy(self, path: Path) -> None:
        with suppress(pygame.error, UnicodeError):
            pygame.scrap.put_text(str(path))
            self._show_path(path, _("Copied"))
