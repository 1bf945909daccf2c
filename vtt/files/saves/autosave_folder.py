"""The names of autosaves, and erasing those that are only copies."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from vtt.files.saves.contents import Contents, read_contents
from vtt.files.saves.folder import SUFFIX
from vtt.files.user.folders import autosave_folder

# A game's newest sittings stay even if they are copies, in case the last one is damaged.
SITTINGS_KEPT = 3
# Only so many are read. The older ones were compared when they were among these.
_SITTINGS_COMPARED = 10

_OUR_STEM = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-\d{6}-[0-9a-z]*")


def new_autosave_path(game: str) -> Path:
    """The path for a new sitting's autosave, made of the time and the game's id."""
    stamp = datetime.now().astimezone().strftime("%Y-%m-%d-%H%M%S-%f")
    # The id may come from a friend's file.
    safe = re.sub("[^0-9a-z]", "", game)[:32]
    return autosave_folder() / f"{stamp}-{safe}{SUFFIX}"


def prune(current: Path) -> None:
    """Erases the older autosaves of that file's game whose whole content is in a newer one.

    Only a finished sitting counts as the copy. The player may still undo and replace the orders of the
    `current` one, and may replace or erase a named save or one in the bin.
    """
    game = current.stem.rpartition("-")[2]
    # One that a player has copied or renamed is not ours to erase.
    ours = [path for path in current.parent.glob(f"*-{game}{SUFFIX}") if _OUR_STEM.fullmatch(path.stem)]
    if len(ours) <= SITTINGS_KEPT:
        return
    # Every window sorts them alike, so two cannot each erase the copy that the other relies on.
    sittings = sorted(ours, reverse=True)[:_SITTINGS_COMPARED]
    newer: list[Contents] = []
    for place, path in enumerate(sittings):
        contents = None if path == current else read_contents(path)
        if contents is None:
            continue
        if place < SITTINGS_KEPT or not any(contents <= other for other in newer):
            newer.append(contents)
        else:
            with suppress(OSError):
                path.unlink()
