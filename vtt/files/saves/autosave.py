"""The autosave: a file for each sitting, to which every change appends a line."""

import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic

from vtt.engine.steps import P
from vtt.files.saves.autosave_folder import new_autosave_path, prune
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import END, count_lists, is_within_limits
from vtt.files.text.problems import UNWRITABLE, BadInput, file_error
from vtt.files.user.writing import write_atomically

# A disk can take many frames to answer. There are two threads, so that no line waits for the pruning.
_FLUSHER = ThreadPoolExecutor(1, "autosave")
_PRUNER = ThreadPoolExecutor(1, "pruning")
_END = END.encode()


class Autosave(Generic[P]):
    """The autosave of one sitting. No file is made until something is played.

    A line is handed to the system at once, so that it outlives the process. A thread flushes it to the disk.
    """

    def __init__(self, saved_game: SavedGame[P]) -> None:
        self._saved_game = saved_game
        self.path: Path | None = None
        self._write_error: BadInput | None = None
        self._flush_error: BadInput | None = None
        self._flushing: Future[None] | None = None
        self._pruning: Future[None] | None = None
        # What the file holds.
        self._size = self._lists = self._lines = self._moments = 0
        self._seating: dict[str, Any] = {}

    @property
    def trouble(self) -> BadInput | None:
        """Why the last change is not saved."""
        return self._write_error or self._flush_error

    def __call__(self) -> None:
        """Saves what has changed. A failure goes in `trouble`, and is not raised."""
        try:
            self._save()
            self._write_error = None
        except BadInput as error:
            self._write_error = error

    def wait(self, *, for_pruning: bool = False) -> None:
        """Returns once all that was written is on the disk, or has failed to get there."""
        if self._flushing:
            wait([self._flushing])
        if for_pruning and self._pruning:
            wait([self._pruning])

    def _save(self) -> None:
        journal, seating = self._saved_game.seat.session.journal, self._saved_game.seating()
        # One that has been moved or changed by anything else is no longer ours to write.
        path = self.path if self.path and _size_of(self.path) == self._size else None
        if path is None:
            self._start_file()
        elif self._flush_error or not self._append(path, seating):
            self._rewrite(path)
        self._moments, self._seating = journal.count, seating

    def _append(self, path: Path, seating: dict[str, Any]) -> bool:
        """Adds a line, unless the file would then be too large to open. Returns whether it did."""
        moments = self._saved_game.seat.session.journal.moments(since=self._moments)
        line = self._saved_game.autosave_line(self._lines + 1, moments, self._seating, seating).encode()
        size, lists = self._size + len(line), self._lists + count_lists(line)
        if not is_within_limits(size, lists):
            return False
        end = self._size - len(_END)
        try:
            _write_end(path, end, line + _END)
        except OSError as error:
            # Half a line would hide all the later ones.
            with suppress(OSError):
                _write_end(path, end, _END)
            raise file_error(str(path), UNWRITABLE, error) from error
        self._size, self._lists, self._lines = size, lists, self._lines + 1
        # A flush that has not started yet will take this line too.
        if self._flushing is None or self._flushing.running() or self._flushing.done():
            self._flushing = _FLUSHER.submit(self._flush, path, is_new=False)
        return True

    def _start_file(self) -> None:
        content = self._saved_game.text(self._saved_game.name, autosave=True).encode()
        path = new_autosave_path(self._saved_game.game)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            _create(path, content)
        except OSError as error:
            raise file_error(str(path), UNWRITABLE, error) from error
        self._note_whole(path, content)
        self._flushing = _FLUSHER.submit(self._flush, path, is_new=True)
        self._pruning = _PRUNER.submit(self._prune, path, self._flushing)

    def _rewrite(self, path: Path) -> None:
        """Writes the file again as one line, without the orders that were undone and replaced.

        It waits for the disk.
        """
        self.wait()
        content = self._saved_game.text(self._saved_game.name, autosave=True).encode()
        write_atomically(path, content)
        self._note_whole(path, content)

    def _note_whole(self, path: Path, content: bytes) -> None:
        """Records that the file holds `content`, as its one line."""
        self.path, self._flush_error = path, None
        self._size, self._lists, self._lines = len(content), count_lists(content), 1

    def _flush(self, path: Path, *, is_new: bool) -> None:
        try:
            # Windows flushes only a file that is open for writing, and no folder.
            _fsync(path, os.O_WRONLY)
            if is_new and sys.platform != "win32":
                # Some network drives refuse it, and keep the name all the same.
                with suppress(OSError):
                    _fsync(path.parent, os.O_RDONLY)
        except FileNotFoundError:
            # The player has put it in the bin.
            return
        except OSError as error:
            self._flush_error = file_error(str(path), UNWRITABLE, error)

    def _prune(self, path: Path, flushing: Future[None]) -> None:
        """Erases the autosaves that are only copies, once all that was written before is on the disk."""
        flushing.result()
        if self._flush_error is None:
            prune(path)


def _size_of(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None


def _write_end(path: Path, start: int, content: bytes) -> None:
    """Replaces all that the file holds from `start` on."""
    with path.open("r+b") as file:
        file.seek(start)
        file.write(content)
        file.truncate()


def _create(path: Path, content: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()
        raise


def _fsync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
