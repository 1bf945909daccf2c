"""Importing a roster in the window."""

from functools import partial
from pathlib import Path

from vtt.files.problems import BadInput
from vtt.files.rosters import SUFFIXES, import_roster
from vtt.ui.doors import Doors
from vtt.wording.language import _


def open_roster(doors: Doors, path: Path) -> None:
    """On the review screen, or else it tells why not."""
    # pygame_gui is slow to load, so a screen with text to type is imported when it is wanted.
    from vtt.ui.rosters.review import Review

    try:
        army = import_roster(path)
    except BadInput as error:
        name = path.stem.encode(errors="replace").decode()
        doors.tell(_("“{name}” cannot be imported", name=name[:30]), str(BadInput(error.problems)))
        return
    doors.show(Review(doors, army, doors.way_back()))


def choose_roster(doors: Doors) -> None:
    from vtt.ui.file_dialog import FileDialog

    doors.ask(FileDialog(_("Import a roster"), SUFFIXES, partial(open_roster, doors), doors.dismiss))
