"""What a file dialog shows: a folder's content, the usual places, and where it was last."""

import os
import re
import stat
import string
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from vtt.files.text.problems import BadInput, file_error
from vtt.files.user.folders import settings_folder
from vtt.files.user.writing import write_atomically
from vtt.wording.language import N_, _


class Entry(NamedTuple):
    """A file or a folder in a listing. A folder has no `size`."""

    path: Path
    size: int | None


def listing(folder: Path, suffixes: Sequence[str]) -> list[Entry]:
    """A folder's subfolders, then its files with one of the `suffixes`, if any are given.

    Raises `BadInput`.
    """
    endings = tuple(suffix.lower() for suffix in suffixes) if suffixes else ("",)
    entries = []
    try:
        with os.scandir(folder) as found:
            for each in found:
                # A broken link must not hide its neighbours.
                with suppress(OSError):
                    if _is_hidden(each):
                        continue
                    if each.is_dir():
                        entries.append(Entry(Path(each), None))
                    elif each.name.lower().endswith(endings) and each.is_file():
                        entries.append(Entry(Path(each), each.stat().st_size))
    except OSError as error:
        raise file_error("", N_("This folder cannot be read: {reason}."), error) from error
    return sorted(entries, key=lambda entry: (entry.size is not None, _natural_order(entry.path.name)))


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if (
        sys.platform == "win32"
        and entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    ):
        return True
    return entry.name.startswith((".", "$"))


def _natural_order(name: str) -> str:
    """A sort key by which “level 2” comes before “level 10”."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), name.casefold())


def usual_places() -> dict[Path, str]:
    """The home folder, the desktop, the drives and the like, each with its name. Only those that exist."""
    places = [
        (Path(os.path.expanduser("~")), _("Home folder")),
        (platformdirs.user_desktop_path(), _("Desktop")),
        (platformdirs.user_downloads_path(), _("Downloads")),
        (platformdirs.user_documents_path(), _("Documents")),
        (platformdirs.user_pictures_path(), _("Pictures")),
        *_drives(),
    ]
    named: dict[Path, str] = {}
    for path, name in places:
        if os.path.isdir(path):
            named.setdefault(path, name)
    return named


def _drives() -> list[tuple[Path, str]]:
    if sys.platform == "win32":
        return [(Path(f"{letter}:/"), f"{letter}:") for letter in string.ascii_uppercase[2:]]
    mounted = "/Volumes" if sys.platform == "darwin" else "/media"
    return [(Path(mounted), _("Other drives")), (Path("/"), _("This computer"))]


def typed_path(text: str, folder: Path) -> Path:
    """The absolute path that a player typed or pasted while in `folder`.

    Windows copies a path with quotes round it.
    """
    return Path(os.path.abspath(folder / os.path.expanduser(text.strip().strip('"').replace("\0", ""))))


def _last_folder_file() -> Path:
    """The file that holds the path of the last folder."""
    return settings_folder() / "last-folder"


def last_folder() -> Path:
    """The folder that a file dialog last showed; or else the downloads, where a new map usually is."""
    remembered = []
    with suppress(OSError, ValueError):
        remembered.append(os.fsdecode(_last_folder_file().read_bytes()))
    folders = (*remembered, platformdirs.user_downloads_dir(), os.path.expanduser("~"))
    return Path(os.path.abspath(next(filter(os.path.isdir, folders), os.sep)))


def remember_folder(folder: Path) -> None:
    """Keeps the folder for `last_folder`, if it can be written."""
    # Forgetting it costs only a few clicks.
    with suppress(BadInput):
        write_atomically(_last_folder_file(), os.fsencode(folder))
