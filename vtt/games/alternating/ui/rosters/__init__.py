"""Importing a roster in the window."""

from functools import partial
from pathlib import Path

from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.rosters import SUFFIXES, import_roster
from vtt.ui.shell.navigation import Doors
from vtt.ui.shell.window import Screen
from vtt.wording.language import _


def open_roster(doors: Doors, path: Path, behind: Screen | None = None) -> None:
    """On the review screen, or else it tells why not."""
    # Imported when it is wanted, as it brings much of the play screen with it.
    from vtt.games.alternating.ui.rosters.review import Review

    try:
        army = import_roster(path)
    except BadInput as error:
        doors.tell(_("“{name}” cannot be imported", name=path.stem[:30]), str(BadInput(error.problems)))
        return
    doors.show(Review(doors, army, doors.way_back(), behind or Screen()))


def choose_roster(doors: Doors) -> None:
    from vtt.ui.widgets.file_dialog import FileDialog

    doors.ask(FileDialog(_("Import a roster"), SUFFIXES, partial(open_roster, doors), doors.dismiss))
