"""What a screen may ask of the rest of the product."""

from pathlib import Path
from typing import Protocol

from vtt.engine.position import Position
from vtt.files.preferences import Preferences
from vtt.session.hot_seat import HotSeat
from vtt.ui.gui import Action
from vtt.ui.matches import Match
from vtt.ui.saving.keeper import Keeper
from vtt.ui.window import Screen


class Doors(Protocol):
    preferences: Preferences
    trouble: str

    def main_menu(self) -> None: ...

    def new_game(self) -> None: ...

    def play(self, match: Match) -> None: ...

    def show(self, screen: Screen) -> None: ...

    def way_back(self) -> Action:
        """To the screen that is showing now."""

    def keep(self, seat: HotSeat[Position]) -> Keeper:
        """From now on it is the open game, and is autosaved."""

    def save_game(self) -> None: ...

    def load_game(self) -> None: ...

    def open_save(self, path: Path) -> None: ...

    def resume_newest(self) -> None: ...

    def quit(self) -> None: ...

    def speak(self, code: str) -> None: ...

    def remember(self, **changes: object) -> None: ...
