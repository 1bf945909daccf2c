"""Files that are dropped on the window, and that every screen takes."""

from collections.abc import Callable
from pathlib import Path

from vtt.files.army_shelf import holds_army
from vtt.files.maps import SUFFIXES as MAP_SUFFIXES
from vtt.files.maps import is_map
from vtt.files.rosters import is_roster
from vtt.files.save_text import is_save
from vtt.files.shelf import SUFFIX
from vtt.ui.armies.opening import take_army
from vtt.ui.doors import Doors
from vtt.ui.main_menu import MainMenu
from vtt.ui.play.screen import PlayScreen
from vtt.ui.rosters import open_roster
from vtt.ui.saving.load_screen import LoadScreen
from vtt.ui.window import Screen


def take_drop(doors: Doors, path: Path, screen: Screen, secure: Callable[[], object]) -> bool:
    """Returns whether to keep it from the `screen`. `secure` saves the open game, if there is one."""
    named_as_save = path.suffix.lower() == SUFFIX
    if path.suffix.lower() in MAP_SUFFIXES or is_map(path):
        doors.import_map(path)
    elif not named_as_save and is_roster(path):
        secure()
        open_roster(doors, path)
    elif not named_as_save and holds_army(path):
        take_army(doors, path, screen)
    # Other screens take scenarios, pictures or house rules.
    elif isinstance(screen, MainMenu | PlayScreen | LoadScreen) or named_as_save or is_save(path):
        secure()
        doors.open_save(path)
    else:
        return False
    return True
