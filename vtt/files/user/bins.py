"""A file that a player deletes goes in a bin, a folder beside it, from which it can be brought back."""

from pathlib import Path

from vtt.files.text.problems import UNWRITABLE, file_error
from vtt.files.user.writing import fresh_path


def bin_of(folder: Path) -> Path:
    """The folder that takes the files that are deleted from `folder`."""
    return folder / "deleted"


def move_to_bin(path: Path) -> Path:
    """Moves a file to its folder's bin, and returns its path there. Raises `BadInput`."""
    return _moved(path, bin_of(path.parent))


def restore_from_bin(path: Path) -> Path:
    """Moves a file out of the bin, and returns its path.

    It is numbered if another has taken its name since. Raises `BadInput`.
    """
    return _moved(path, path.parent.parent)


def erase(path: Path) -> None:
    """Deletes a file for good. Raises `BadInput`."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise file_error(str(path), UNWRITABLE, error) from error


def _moved(path: Path, folder: Path) -> Path:
    try:
        folder.mkdir(exist_ok=True)
        return path.rename(fresh_path(folder, path.stem, path.suffix))
    except OSError as error:
        raise file_error(str(path), UNWRITABLE, error) from error
