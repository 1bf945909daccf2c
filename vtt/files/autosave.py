"""The autosave: a file for each sitting, to which every change appends a line."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Generic

from vtt.engine.steps import P
from vtt.files.folders import autosave_folder
from vtt.files.problems import UNWRITABLE, BadInput, failure
from vtt.files.saves import Archive
from vtt.files.shelf import SUFFIX, newest_first

KEPT_PER_GAME, KEPT = 3, 20


class Autosave(Generic[P]):
    """No file is made until something is played. `trouble` says why the last change was not saved."""

    def __init__(self, archive: Archive[P]) -> None:
        self._archive = archive
        self.path: Path | None = None
        self.trouble: BadInput | None = None
        self._size = -1
        self._written = 0

    def __call__(self) -> None:
        try:
            self._save()
            self.trouble = None
        except BadInput as error:
            self.trouble = error

    def _save(self) -> None:
        journal = self._archive.seat.session.journal
        try:
            # After a failure the file may end in half a line, or be gone: it is then written afresh.
            if (
                self.path
                and self.trouble is None
                and self.path.is_file()
                and self.path.stat().st_size == self._size
            ):
                fresh = [moment for moment in journal.moments() if moment.number >= self._written]
                with self.path.open("ab") as file:
                    file.write(self._archive.addition(fresh).encode())
            else:
                stamp = datetime.now().astimezone().strftime("%Y-%m-%d-%H%M%S-%f")
                path = self.path or autosave_folder() / f"{stamp}-{self._archive.game}{SUFFIX}"
                self._archive.write(path, self._archive.name)
                self.path = path
                _prune(path)
            self._size, self._written = self.path.stat().st_size, journal.count
        except OSError as error:
            raise failure(str(self.path), UNWRITABLE, error) from error


def _prune(newest: Path) -> None:
    """Only a few of each game are kept, so that many sittings of one do not push out the others."""
    games: list[str] = []
    for path in newest_first(newest.parent):
        game = path.stem.rpartition("-")[2]
        if path == newest or (games.count(game) < KEPT_PER_GAME and len(games) < KEPT):
            games.append(game)
        elif _is_ours(path):
            with suppress(OSError):
                path.unlink()


def _is_ours(path: Path) -> bool:
    """A save that a player has copied into the folder is not ours to delete."""
    return path.stem[:4].isdigit() and path.stem.count("-") == 5
