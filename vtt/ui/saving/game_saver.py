"""Keeping the game that is being played: its autosave, and its saves by name."""

import os
from itertools import count
from pathlib import Path

from vtt.engine.position import Position
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.folder import path_for
from vtt.files.saves.saved_game import SavedGame
from vtt.files.text.problems import BadInput
from vtt.wording.language import _, localised

LONGEST_NAME = 48
_LONGEST_TITLE = 32


class GameSaver:
    """Autosaves one game after every change, and saves it by name."""

    def __init__(self, saved_game: SavedGame[Position]) -> None:
        self.saved_game, self.seat = saved_game, saved_game.seat
        self._autosave = Autosave(saved_game)
        # The game as it was opened or last saved by name, and as it was last autosaved.
        self._saved = self._autosaved = self._version()
        self.seat.session.attach_saver(self.autosave)

    @property
    def trouble(self) -> BadInput | None:
        """Why the autosave is failing, if it is."""
        return self._autosave.trouble

    def _version(self) -> object:
        """A value that changes with every order, undo, note and standing order."""
        return self.saved_game.seating()

    def autosave(self) -> None:
        self._autosave()
        if self.trouble is None:
            self._autosaved = self._version()

    def flush_autosave(self) -> bool:
        """Saves the choices made since the last order. Returns whether the game can be left with no loss."""
        self._autosave.wait()
        if self._version() != self._autosaved or self.trouble:
            self.autosave()
            self._autosave.wait()
        return self.trouble is None or self._version() == self._saved

    def save_as(self, name: str) -> Path:
        """Saves the game by name, and returns the file's path. Raises `BadInput`."""
        path = path_for(name)
        self.saved_game.write(path, name)
        if name != self.saved_game.name and self.trouble is None:
            # An autosave has the name in its first line, which is never rewritten.
            self._autosave = Autosave(self.saved_game)
        self.saved_game.name = name
        self._saved = self._autosaved = self._version()
        return path

    def would_replace(self, name: str) -> bool:
        """Whether a file of that name holds anything that this game does not."""
        path = path_for(name)
        return os.path.lexists(path) and not self.saved_game.holds(path)

    def suggested_name(self) -> str:
        view = self.seat.view
        title = localised(view.setup.title)[:_LONGEST_TITLE]
        return self.saved_game.name or free_name(_("{title}, turn {turn}", title=title, turn=view.turn))


def free_name(name: str) -> str:
    """The name, with a number after it if a save has it already."""
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(free for free in names if not os.path.lexists(path_for(free)))
