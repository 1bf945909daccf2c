"""After an unexpected error: the game is saved, a report is written, and a screen says where both are."""

import platform
import sys
import traceback
from collections.abc import Sequence
from datetime import datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pygame

from vtt.files.saves.folder import path_for
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import report_folder
from vtt.files.user.writing import write_atomically
from vtt.ui.saving.game_saver import GameSaver, free_name
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.dialogs import draw_notice
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _

_PACKAGES = ("sandtable", "pygame-ce", "pygame_gui", "pymunk", "shapely", "numpy", "pydantic")


class CrashScreen(Screen):
    """The screen after an unexpected error. Making one saves the game and writes a report.

    It draws nothing of the game, which may be what fails. An error that `recurs`, being that of the screen
    `before`, uses the same two files again, unless the save holds orders that have since been undone and
    replaced.
    """

    def __init__(self, error: Exception, game_saver: GameSaver | None, before: "CrashScreen | None") -> None:
        self.buttons: Sequence[Button] = ()
        self._origin: object = (game_saver, type(error), traceback.extract_tb(error.__traceback__)[-1:])
        same = before if before and before._origin == self._origin else None
        self.recurs: bool = same is not None
        now = datetime.now().astimezone()
        self._name: str = (
            same._name if same else free_name(_("Rescued {date}", date=now.strftime("%Y-%m-%d %H.%M")))
        )
        self._report: Path = same._report if same else report_folder() / f"error-{now:%Y-%m-%d-%H%M%S-%f}.txt"
        self._words = [_("The same error has happened again.")] if same else []
        trace = "".join(traceback.format_exception(error))
        saved = self._save(game_saver) if game_saver else "no game was open"
        self._write(
            f"Sandtable error report, {now:%Y-%m-%d %H:%M:%S %z}\nSave: {saved}\n{_versions()}\n\n{trace}"
        )

    def _save(self, game_saver: GameSaver) -> str:
        """Saves the game, and returns what the report says of that."""
        try:
            game_saver.flush_autosave()
            if game_saver.would_replace(self._name):
                self._name = free_name(self._name)
            path = path_for(self._name)
            game_saver.saved_game.write(path, self._name)
        except Exception as error:  # Saving may be the very thing that is broken.
            why = str(error) if isinstance(error, BadInput) else repr(error)
            self._words.append("\n".join([_("The game is still open, but could not be saved:"), why]))
            return f"failed: {why}"
        self._words.append("\n".join([_("Your game is saved in:"), str(path)]))
        return str(path)

    def _write(self, report: str) -> None:
        try:
            write_atomically(self._report, report.encode(errors="backslashreplace"))
            words = [_("To have the error fixed, send this report, with the save:"), str(self._report)]
        except BadInput as error:
            print(report, file=sys.stderr)
            words = [_("The report could not be written, and went to standard error:"), str(error)]
        self._words.append("\n".join(words))

    def __str__(self) -> str:
        return "\n\n".join(self._words)

    def draw(self, gui: Gui, now: float) -> None:
        draw_notice(gui, _("Sandtable has met an unexpected error"), str(self), self.buttons, 760)


def _versions() -> str:
    lines = [
        f"Python {platform.python_version()} on {platform.platform()}",
        f"SDL {pygame.get_sdl_version()}",
    ]
    for package in _PACKAGES:
        try:
            lines.append(f"{package} {version(package)}")
        except PackageNotFoundError:
            lines.append(f"{package} unknown")
    return "\n".join(lines)
