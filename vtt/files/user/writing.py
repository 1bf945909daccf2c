"""The one way in which a player's file is written: whole, or not at all."""

import errno
import os
import re
import shutil
import sys
import threading
import time
import unicodedata
from contextlib import suppress
from pathlib import Path

from vtt.files.text.problems import UNWRITABLE, file_error
from vtt.files.text.titles import number_suffixes
from vtt.wording.language import _

_LONGEST_STEM = 50
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]')
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)")
_TRIES, _SECONDS_BETWEEN_TRIES = 10, 0.03
_DRAFT = re.compile(r"\.(\d{1,9})-\d+\.draft")
_LONGEST_WRITE_SECONDS = 60


def write_atomically(path: Path, content: str | bytes, *, make_folder: bool = True) -> None:
    """Writes or replaces a file in one step. Raises `BadInput`, and then any former file is intact."""
    # Through a link, so that the link stays one.
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.getpid()}-{threading.get_native_id()}.draft"
    try:
        _require_replaceable(target)
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        remove_abandoned_drafts(target.parent)
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        _replace(draft, target)
    except OSError as error:
        raise file_error(str(path), UNWRITABLE, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_keeping_copy(path: Path, content: str | bytes) -> Path:
    """As `write_atomically`, for a file that holds someone's work. Returns the copy that is kept of it."""
    names = (f"{path.name}{number}.bak" for number in number_suffixes(".{}"))
    try:
        _require_replaceable(path)
        before = path.read_bytes()
        for copy in map(path.with_name, names):
            if not os.path.lexists(copy):
                write_atomically(copy, before)
                shutil.copymode(path, copy)
            if copy.is_file() and copy.read_bytes() == before:
                break
    except OSError as error:
        raise file_error(str(path), UNWRITABLE, error) from error
    write_atomically(path, content)
    return copy


def copy_notice(copy: Path) -> str:
    """What to tell the player of a copy that `replace_keeping_copy` made."""
    return _("The file that was there is kept as {file}", file=copy)


def _require_replaceable(path: Path) -> None:
    """Raises `OSError` unless the path is free or a writable file.

    Renaming would replace even a read-only file, or a pipe.
    """
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        code = errno.EISDIR if path.is_dir() else errno.EACCES
        raise OSError(code, os.strerror(code))


def remove_abandoned_drafts(folder: Path) -> None:
    """Deletes the half-written files that a killed process left in the folder."""
    with suppress(OSError):
        for draft in folder.glob(".*.draft"):
            if (name := _DRAFT.fullmatch(draft.name)) and not _is_being_written(draft, int(name[1])):
                draft.unlink()


def _is_being_written(draft: Path, process: int) -> bool:
    if time.time() - draft.stat().st_mtime > _LONGEST_WRITE_SECONDS:
        return False
    # On Windows, this way of asking whether a process lives would end it.
    if sys.platform != "win32":
        try:
            os.kill(process, 0)
        except ProcessLookupError:
            return False
    return True


def _replace(draft: Path, target: Path) -> None:
    """Renames the draft over the target, with a few more tries on Windows.

    Windows replaces no file that is open, and its virus scanner looks briefly at each new one.
    """
    for _try in range(_TRIES):
        try:
            draft.replace(target)
            return
        except PermissionError:
            if sys.platform != "win32":
                raise
            time.sleep(_SECONDS_BETWEEN_TRIES)
    raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))


def fresh_path(folder: Path, name: str, suffix: str) -> Path:
    """A path in `folder` that no file has: the name, with a number after it if need be. Raises `BadInput`."""
    paths = (folder / f"{file_stem(name)}{number}{suffix}" for number in number_suffixes(" ({})"))
    try:
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise file_error(str(folder), UNWRITABLE, error) from error


def file_stem(name: str) -> str:
    """A name made fit for a file: shortened, and with only what every system allows."""
    stem = _UNSAFE.sub("_", unicodedata.normalize("NFC", name))[:_LONGEST_STEM].strip(" .")
    return f"_{stem}" if not stem or _RESERVED_ON_WINDOWS.match(stem) else stem
