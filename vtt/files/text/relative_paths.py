"""Finding a file that another names, however the system has spelt its name."""

import errno
import unicodedata
from pathlib import Path

from vtt.files.text.problems import UNREADABLE, bad_input, file_error
from vtt.files.text.spellings import Ambiguous, Names
from vtt.wording.language import _


def matching_name(name: str, names: list[str]) -> str:
    """The one of `names` that is meant, or else `name`. Raises `BadInput` if it could be either of two."""
    composed = {unicodedata.normalize("NFC", other): other for other in names}
    meant = name if name in names else Names(composed).meant(unicodedata.normalize("NFC", name))
    if isinstance(meant, Ambiguous):
        raise bad_input("", meant.cause)
    return composed.get(meant, name)


def find_beside(name: str, scenario: Path, outside: str) -> Path | None:
    """The file of that name in the scenario's folder, or None.

    Raises `BadInput`, with the message `outside`, for one in another folder.
    """
    try:
        folder = scenario.parent.resolve()
        for loosely in (False, True):
            for suffix in ("", ".toml", ".json"):
                written = Path(name.replace("\\", "/") + suffix)
                path = (_as_on_disk(folder, written) if loosely else folder / written).resolve()
                # Scenarios are passed around, and must not read whatever else is on the machine.
                if not path.is_relative_to(folder):
                    raise bad_input("", _(outside))
                if path.is_file() and path != scenario.resolve():
                    return path
    except OSError as error:
        raise file_error("", UNREADABLE, error) from error
    except RuntimeError as error:  # A loop of links, before Python 3.13.
        raise file_error("", UNREADABLE, OSError(errno.ELOOP, "")) from error
    return None


def _as_on_disk(folder: Path, written: Path) -> Path:
    """The path `written` under `folder`, with each part spelt as the disk has it."""
    path = folder
    for part in written.parts:
        inside = path.is_dir() and path.resolve().is_relative_to(folder)
        path /= matching_name(part, sorted(entry.name for entry in path.iterdir())) if inside else part
    return path
