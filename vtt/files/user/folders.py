"""Where a player's own files go. `VTT_HOME` replaces all three of the top folders."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_APPLICATION = "sandtable"


def data_folder() -> Path:
    """The folder of saves, scenarios, armies and variants."""
    return Path(
        os.environ.get("VTT_HOME") or _real(platformdirs.user_data_path(_APPLICATION, appauthor=False))
    )


@cache
def _real(folder: Path) -> Path:
    """Where a folder really is. The Microsoft Store's Python redirects AppData, as shows once it exists."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return Path(os.path.realpath(folder))


def export_folder() -> Path:
    """The folder of what is made for other programs to open. A confined browser reads no hidden folder."""
    return Path(os.environ.get("VTT_HOME") or platformdirs.user_documents_path() / "Sandtable")


def settings_folder() -> Path:
    return Path(os.environ.get("VTT_HOME") or platformdirs.user_config_path(_APPLICATION, appauthor=False))


def scenario_folder() -> Path:
    return data_folder() / "scenarios"


def army_folder() -> Path:
    return data_folder() / "armies"


def save_folder() -> Path:
    return data_folder() / "saves"


def autosave_folder() -> Path:
    return data_folder() / "autosaves"


def report_folder() -> Path:
    return export_folder() / "reports"


def plan_folder() -> Path:
    return export_folder() / "plans"


def files_in(folder: Path) -> list[Path]:
    """A folder's files, without the hidden ones and the backups that editors and file managers leave."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.is_file())
    except OSError:
        return []
    return [
        path for path in paths if not (path.name.startswith(".") or path.name.endswith(("~", "#", ".bak")))
    ]
