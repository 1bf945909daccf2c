"""The autosave: a file for each sitting, to which every change appends a line."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Generic

from vtt.engine.steps import P
from vtt.files.folders import autosave_folder
from vtt.files.problems import UNWRITABLE, BadInput, failure
from vtt.files.saves import Archive
from vtt.files.shelf import SUFFIX, newest_first

SITTINGS_KEPT, GAMES_KEPT = 20, 20

_OUR_STEM = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-\d{6}-[0-9a-z]*")


class Autosave(Generic[P]):
    """No file is made until something is played. `trouble` says why the last change was not saved."""

    def __init__(self, archive: Archive[P]) -> None:
        self._archive = archive
        self.path: Path | None = None
        self.trouble: BadInput | None = None
        self._size = -1
        self._written = 0
        self._seating: dict[str, Any] = {}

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
                    file.write(self._archive.addition(fresh, self._seating).encode())
            else:
                path = self.path or _new_path(self._archive.game)
                self._archive.write(path, self._archive.name)
                self.path = path
                _prune(path)
            self._size, self._written = self.path.stat().st_size, journal.count
            self._seating = self._archive.seating()
        except OSError as error:
            raise failure(str(self.path), UNWRITABLE, error) from error


def _new_path(game: str) -> Path:
    stamp = datetime.now().astimezone().strftime("%Y-%m-%d-%H%M%S-%f")
    # The id may come from a friend's file.
    safe = re.sub("[^0-9a-z]", "", game)[:32]
    return autosave_folder() / f"{stamp}-{safe}{SUFFIX}"


def _prune(newest: Path) -> None:
    """Beside the latest sittings, each recent game keeps its last one and its longest.

    So retrying an old save, or playing one game for weeks, does not push out how far a game has got.
    """
    # The newest counts first, whatever the clock says of the others.
    paths = sorted(filter(_is_ours, newest_first(newest.parent)), key=lambda path: path != newest)
    games: dict[str, list[Path]] = {}
    for path in paths:
        games.setdefault(path.stem.rpartition("-")[2], []).append(path)
    with suppress(OSError):
        kept = set(paths[:SITTINGS_KEPT])
        for sittings in list(games.values())[:GAMES_KEPT]:
            kept |= {sittings[0], max(sittings, key=lambda path: path.stat().st_size)}
        for path in set(paths) - kept:
            path.unlink()


def _is_ours(path: Path) -> bool:
    """A save that a player has copied or renamed is not ours to delete."""
    return path.suffix == SUFFIX and bool(_OUR_STEM.fullmatch(path.stem))
