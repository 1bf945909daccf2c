"""The saves in the user's folder."""

from pathlib import Path

from vtt.files.user.folders import autosave_folder, save_folder
from vtt.files.user.writing import file_stem

SUFFIX = ".sandtable"


def saved_at(path: Path) -> float:
    """When a file was last written, in seconds since the epoch; or 0 if that is not known."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _holds_save(path: Path) -> bool:
    # Seldom needed, and it loads every game's rules, which the main menu does without.
    from vtt.files.saves.text import is_save

    return is_save(path)


def newest_first(*folders: Path) -> list[Path]:
    """The saves in the folders, the newest first.

    One that is named like a save counts even if it is not one, so that its owner is told what is wrong.
    """
    found: list[Path] = []
    for folder in folders:
        try:
            files = [path for path in folder.iterdir() if not path.name.startswith(".") and path.is_file()]
        except OSError:
            continue
        found += [path for path in files if path.suffix.lower() == SUFFIX or _holds_save(path)]
    return sorted(found, key=lambda path: (saved_at(path), path.name), reverse=True)


def all_saves() -> list[Path]:
    """The player's named saves and autosaves, the newest first."""
    return newest_first(save_folder(), autosave_folder())


def is_autosave(path: Path) -> bool:
    return path.parent == autosave_folder()


def path_for(name: str) -> Path:
    """The file for a save of that name, in the player's folder."""
    return save_folder() / f"{file_stem(name)}{SUFFIX}"
