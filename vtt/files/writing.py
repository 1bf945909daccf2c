"""Writing a player's file so that it is never left half written."""

import errno
import os
import re
import sys
import threading
import time
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path

from vtt.files.problems import UNWRITABLE, failure

_LONGEST_STEM = 50
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]')
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)")
_TRIES, _SECONDS_BETWEEN_TRIES = 10, 0.03


def write_whole(path: Path, content: str | bytes, *, make_folder: bool = True) -> None:
    """Raises `BadInput`, and then any file that was there is as it was."""
    # Through a link, so that the link stays one.
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.getpid()}-{threading.get_native_id()}.draft"
    try:
        # Renaming would replace even a read-only file, or a pipe.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            code = errno.EISDIR if target.is_dir() else errno.EACCES
            raise OSError(code, os.strerror(code))
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise failure(str(path), UNWRITABLE, error) from error


def _replace(draft: Path, target: Path) -> None:
    """Windows replaces no file that is open, and its virus scanner looks briefly at each new one."""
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
    """For a file that goes beside any earlier one of that name. Raises `BadInput`."""
    paths = (folder / f"{file_stem(name)}{f' ({n})' * (n > 1)}{suffix}" for n in count(1))
    try:
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise failure(str(folder), UNWRITABLE, error) from error


def file_stem(name: str) -> str:
    """As much of a name as every system allows in a file's."""
    stem = _UNSAFE.sub("_", unicodedata.normalize("NFC", name))[:_LONGEST_STEM].strip(" .")
    return f"_{stem}" if not stem or _RESERVED_ON_WINDOWS.match(stem) else stem
