"""Writing a player's file so that it is never left half written."""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from vtt.files.problems import UNWRITABLE, failure

_LONGEST_STEM = 50
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]')
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def write_whole(path: Path, content: str | bytes, *, make_folder: bool = True) -> None:
    """Raises `BadInput`, and then any file that was there is as it was."""
    draft = path.parent / f".{os.getpid()}.draft"
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise failure(str(path), UNWRITABLE, error) from error


def file_stem(name: str) -> str:
    """As much of a name as every system allows in a file's."""
    stem = _UNSAFE.sub("_", unicodedata.normalize("NFC", name))[:_LONGEST_STEM].strip(" .")
    return f"_{stem}" if not stem or _RESERVED_ON_WINDOWS.match(stem) else stem
