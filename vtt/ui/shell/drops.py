"""Opening the files that are dropped on the window, one at a time."""

from pathlib import Path
from typing import Literal, NamedTuple

import pygame
from pygame import Rect

from vtt.catalogue import DEFAULT_GAME, GAMES
from vtt.drawing.canvas.palette import BRASS, INK
from vtt.files.armies.listing import holds_army
from vtt.files.game_files import game_of_abilities, game_of_roster
from vtt.files.maps.universal_vtt import SUFFIXES as MAP_SUFFIXES
from vtt.files.maps.universal_vtt import is_map
from vtt.files.saves.folder import SUFFIX
from vtt.files.saves.text import is_save
from vtt.ui.armies.editor import ArmyEditor
from vtt.ui.armies.opening import take_army
from vtt.ui.editor.screen import TableEditor
from vtt.ui.editor.table_chooser import TableChooser
from vtt.ui.house_rules.editor import HouseRulesEditor
from vtt.ui.lab.screen import LabScreen
from vtt.ui.menus.new_game import NewGame
from vtt.ui.shell.navigation import Navigation
from vtt.ui.shell.open_game import OpenGame
from vtt.ui.shell.window import Window
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.notices import Notice
from vtt.wording.language import _, ngettext

Kind = Literal["abilities", "other", "save", "army", "roster", "map"]

# Files dropped together are opened in this order. The "other" ones are for the screen that they fell on,
# and the rest may lead away from it.
_ORDER: tuple[Kind, ...] = ("abilities", "other", "save", "army", "roster", "map")
# These take scenarios, pictures or house rules.
_TAKE_OTHER_FILES = (ArmyEditor, TableChooser, TableEditor, HouseRulesEditor, LabScreen, NewGame)


class _Dropped(NamedTuple):
    """A file that waits. One that `replaces` would take the place of another that was dropped with it."""

    path: Path
    kind: Kind
    replaces: bool


def _kind_of(path: Path) -> Kind:
    if path.suffix.lower() in MAP_SUFFIXES or is_map(path):
        return "map"
    if path.suffix.lower() == SUFFIX:
        return "save"
    if game_of_roster(path):
        return "roster"
    if holds_army(path):
        return "army"
    if game_of_abilities(path):
        return "abilities"
    return "save" if is_save(path) else "other"


class DropQueue:
    """The dropped files that wait for their turn, which comes when no dialog or review is open."""

    def __init__(self, navigation: Navigation, window: Window, open_game: OpenGame) -> None:
        self._navigation, self._window, self._open_game = navigation, window, open_game
        self._waiting: list[_Dropped] = []

    def add(self, paths: list[Path]) -> None:
        """Queues files that were dropped together."""
        if isinstance(self._window.dialog, Notice) and not self._waiting:
            # Most often it is the refusal of the last file.
            self._window.dismiss()
        kinds = {path: _kind_of(path) for path in paths}
        for rank, path in enumerate(sorted(kinds, key=lambda path: _ORDER.index(kinds[path]))):
            replaces = rank > 0 and kinds[path] in ("other", "save")
            self._waiting.append(_Dropped(path, kinds[path], replaces))

    def open_next(self) -> bool:
        """Opens the next file, if its turn has come. Returns whether it had."""
        dialog = self._window.dialog
        if not (self._waiting and self._window.open):
            return False
        if dialog and dialog.takes_files:
            dialog.intercept(_event_for(self._waiting.pop(0)), self._window.now)
        elif dialog or (self._window.screen.holds_drops and self._waiting[0].kind != "abilities"):
            return False
        elif self._waiting[0].replaces:
            self._offer(self._waiting.pop(0))
        else:
            self._open(self._waiting.pop(0))
        return True

    def draw(self, gui: Gui) -> None:
        """Says how many files wait."""
        if not self._waiting:
            return
        words = ngettext(
            "{count} dropped file will open next", "{count} dropped files will open next", len(self._waiting)
        )
        plate = Rect(0, 0, gui.width_of(words, 14, True) + gui.px(28), gui.px(30))
        plate.midbottom = (gui.surface.width // 2, gui.surface.height - gui.px(6))
        gui.plate(plate, BRASS)
        gui.text(words, plate.center, 14, INK, bold=True, anchor="center")

    def _offer(self, dropped: _Dropped) -> None:
        """Asks before opening a file that may replace what is open."""

        def accept() -> None:
            self._navigation.dismiss()
            self._open(dropped)

        words = _("“{name}” was dropped too. It may take the place of what is open.", name=dropped.path.name)
        buttons = [
            Button("skip", _("Skip it"), self._navigation.dismiss, pygame.K_ESCAPE),
            Button("open", _("Open"), accept, pygame.K_RETURN, style="brass"),
        ]
        self._navigation.ask(Notice(_("Open the next file?"), words, buttons))

    def _open(self, dropped: _Dropped) -> None:
        navigation, screen, path = self._navigation, self._window.screen, dropped.path
        if dropped.kind == "map":
            navigation.import_map(path)
        elif dropped.kind == "roster":
            self._open_game.flush_autosave()
            GAMES[game_of_roster(path) or DEFAULT_GAME].screens().open_roster(navigation, path, screen)
        elif dropped.kind == "abilities":
            GAMES[game_of_abilities(path) or DEFAULT_GAME].screens().take_abilities(navigation, path, screen)
        elif dropped.kind == "army":
            take_army(navigation, path, screen)
        elif dropped.kind == "other" and isinstance(screen, _TAKE_OTHER_FILES):
            screen.intercept(_event_for(dropped), self._window.now)
        else:
            # If it is no save either, this says so.
            self._open_game.flush_autosave()
            navigation.open_save(path)


def _event_for(dropped: _Dropped) -> pygame.Event:
    return pygame.Event(pygame.DROPFILE, file=str(dropped.path))
