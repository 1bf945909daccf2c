"""What a screen may ask of the rest of the product."""

from typing import Protocol

from vtt.files.preferences import Preferences
from vtt.ui.matches import Match
from vtt.ui.window import Screen


class Doors(Protocol):
    preferences: Preferences
    trouble: str

    def main_menu(self) -> None: ...

    def new_game(self) -> None: ...

    def play(self, match: Match) -> None: ...

    def show(self, screen: Screen) -> None: ...

    def quit(self) -> None: ...

    def speak(self, code: str) -> None: ...

    def remember(self, **changes: object) -> None: ...
