"""Writing the result of a command to a path that its user has named."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from vtt.files.text.problems import UNWRITABLE, BadInput, bad_input, file_error
from vtt.files.user.folders import data_folder
from vtt.files.user.writing import replace_keeping_copy, write_atomically
from vtt.wording.language import _

_MOST_REMEMBERED = 5000


def require_other_than(path: Path, sources: Iterable[Path]) -> None:
    """Raises `BadInput` if writing `path` would replace one of the files that the command reads."""
    for source in sources:
        with suppress(OSError):
            if path.samefile(source):
                raise bad_input(str(path), _("The result would replace a file that it is made from."))


def write_output(path: Path, content: bytes, command: str, *, make_folder: bool = True) -> Path | None:
    """Writes the file, and returns the copy in which what it replaced is kept, if one was needed.

    None is needed for what the same `command` wrote there, unless that was changed since. Raises `BadInput`.
    """
    try:
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(content)
            return None
        before = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise file_error(str(path), UNWRITABLE, error) from error
    copy = None
    if before in (b"", content) or _fingerprint(command, path, before) in _remembered():
        write_atomically(path, content, make_folder=make_folder)
    else:
        copy = replace_keeping_copy(path, content)
    # If this fails, the worst that follows is a needless copy next time.
    with suppress(BadInput):
        fingerprints = [*_remembered()[-_MOST_REMEMBERED:], _fingerprint(command, path, content)]
        write_atomically(_fingerprints_file(), b"\n".join(fingerprints))
    return copy


def _fingerprints_file() -> Path:
    """The file that holds the fingerprints of the latest outputs."""
    return data_folder() / "outputs.txt"


def _remembered() -> list[bytes]:
    """The fingerprints of the latest outputs."""
    try:
        return _fingerprints_file().read_bytes().split()
    except OSError:
        return []


def _fingerprint(command: str, path: Path, content: bytes) -> bytes:
    parts = [command.encode(), os.fsencode(os.path.realpath(path)), content]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32].encode()
