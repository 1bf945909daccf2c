"""What a screen may ask of the rest of the product."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from pathlib import Path

    from vtt.engine.position import Position
    from vtt.files.scenarios.drafts import Draft
    from vtt.files.user.preferences import Preferences
    from vtt.session.hot_seat import HotSeat
    from vtt.ui.menus.matches import Match
    from vtt.ui.saving.game_saver import GameSaver
    from vtt.ui.widgets.gui import Action
    from vtt.ui.widgets.screen import Screen


class Navigation(Protocol):
    preferences: Preferences
    trouble: str

    def main_menu(self) -> None: ...

    def new_game(self, army: Path | None = None) -> None:
        """A side takes `army`, on a table of its game."""

    def show_armies(self) -> None: ...

    def edit_army(self, path: Path) -> None:
        """One that is not in the player's folder is copied there first."""

    def import_roster(self) -> None: ...

    def play(self, match: Match) -> None: ...

    def open_lab(self) -> None: ...

    def choose_table(self, *, to_plan: bool) -> None:
        """For the planner, or else for the editor."""

    def edit(self, draft: Draft) -> None:
        """From now on it is the open draft, which is not left without a question if it is unsaved."""

    def plan(self, draft: Draft) -> None:
        """As `edit`, on the planning table."""

    def import_map(self, path: Path) -> None:
        """It asks for the game and the scale, and then opens the map in the editor."""

    def save_draft(self, then: Action | None = None, *, rename: bool = False) -> None:
        """It asks for a name if there is none. `then` is called once it is saved."""

    def ask(self, dialog: Screen) -> None: ...

    def dismiss(self) -> None: ...

    def tell(self, title: str, words: str) -> None: ...

    def show(self, screen: Screen) -> None: ...

    def way_back(self) -> Action:
        """To the screen that is showing now."""

    def leave(self, then: Action) -> None:
        """Leaves the open game or draft, if any. It asks first only if something would be lost."""

    def keep(self, seat: HotSeat[Position]) -> GameSaver:
        """From now on it is the open game, and is autosaved."""

    def save_game(self) -> None: ...

    def load_game(self) -> None: ...

    def open_save(self, path: Path) -> None: ...

    def resume_newest(self) -> None: ...

    def quit(self) -> None: ...

    def speak(self, code: str) -> None: ...

    def remember(self, **changes: object) -> None: ...
