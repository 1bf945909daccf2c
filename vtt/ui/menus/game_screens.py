"""What a game adds to the window before play starts."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from vtt.ui.menus.matches import Match
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.gui import Action
from vtt.ui.widgets.screen import Screen


class GameScreens:
    """A game's own screens before play. This base class is for a game that has none."""

    # Given the match, what to do with it once it is mustered, and the way back.
    muster: Callable[[Match, Callable[[Match], object], Action], Screen] | None = None

    def points_limits(self, position: Any) -> list[int]:
        """The limits of points that the scenario sets for its sides, each once and the smallest first."""
        return []

    def open_roster(self, navigation: Navigation, path: Path, behind: Screen | None = None) -> None:
        """Shows the review of a roster, or of an army that is read again, or tells what is wrong."""
        raise NotImplementedError

    def take_abilities(self, navigation: Navigation, path: Path, shown: Screen) -> None:
        """Adds a file for which the game's `holds_abilities` is true, dropped on the screen `shown`."""
        raise NotImplementedError
