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
    """The ways to other screens and dialogs, and the player's preferences.

    `trouble` says why the preferences could not be saved, if they could not.
    """

    preferences: Preferences
    trouble: str

    def main_menu(self) -> None: ...

    def new_game(self, army: Path | None = None) -> None:
        """Shows the new-game screen. With an `army`, a side takes it, on a table of its game."""

    def show_armies(self) -> None: ...

    def edit_army(self, path: Path) -> None:
        """Opens an army in its editor. One that is not in the player's folder is copied there first."""

    def import_roster(self) -> None: ...

    def play(self, match: Match) -> None: ...

    def open_lab(self) -> None: ...

    def choose_table(self, *, to_plan: bool) -> None:
        """Shows the list of tables, for the planner or else for the editor."""

    def edit(self, draft: Draft) -> None:
        """Opens a draft in the table editor. Leaving it unsaved then needs the player's consent."""

    def plan(self, draft: Draft) -> None:
        """Opens a draft in the planner, as `edit` does in the editor."""

    def import_map(self, path: Path) -> None:
        """Asks for a map's game and scale, and then opens it in the editor."""

    def save_draft(self, then: Action | None = None, *, rename: bool = False) -> None:
        """Saves the open draft, asking for a name if it has none, and calls `then` once it is saved."""

    def ask(self, dialog: Screen) -> None:
        """Shows a dialog over the screen."""

    def dismiss(self) -> None:
        """Closes the dialog."""

    def tell(self, title: str, words: str) -> None:
        """Shows a notice with a Close button."""

    def show(self, screen: Screen) -> None: ...

    def way_back(self) -> Action:
        """An action that returns to the screen that is showing now."""

    def leave(self, then: Action) -> None:
        """Leaves the open game or draft, if any. It asks first only if something would be lost."""

    def saver_for(self, seat: HotSeat[Position]) -> GameSaver:
        """The saver of the game at `seat`, which becomes the open game and is autosaved."""

    def save_game(self) -> None:
        """Shows the dialog that saves the open game by name."""

    def load_game(self) -> None:
        """Shows the list of saves."""

    def open_save(self, path: Path) -> None: ...

    def resume_newest(self) -> None: ...

    def quit(self) -> None: ...

    def set_language(self, code: str) -> None:
        """Changes the language, now and for later runs."""

    def remember(self, **changes: object) -> None:
        """Changes the preferences, and saves them."""
