"""The ways from one screen to another. Each is imported when it is wanted, so that the menu opens soon."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from vtt.catalogue import DEFAULT_GAME, GAMES
from vtt.files.text.problems import BadInput
from vtt.files.user.preferences import read_preferences, write_preferences
from vtt.ui.menus.main_menu import MainMenu
from vtt.ui.shell.window import Host, Window
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.keys import chord_name, is_chord
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, use_language

if TYPE_CHECKING:
    from vtt.engine.position import Position
    from vtt.files.scenarios.drafts import Draft
    from vtt.session.hot_seat import HotSeat
    from vtt.ui.editor.open_draft import OpenDraft
    from vtt.ui.menus.matches import Match
    from vtt.ui.saving.game_saver import GameSaver
    from vtt.ui.shell.drops import DropQueue
    from vtt.ui.shell.open_game import OpenGame


class Navigator(Host):
    """The window's host, and the `Navigation` that screens are given. It holds the open game or draft."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.preferences = read_preferences()
        self.trouble = ""
        self._new_game_screen: Screen | None = None
        self._just_dropped: list[Path] = []
        self._drops: DropQueue | None = None
        window.host = self

    @cached_property
    def open_game(self) -> OpenGame:
        from vtt.ui.shell.open_game import OpenGame

        return OpenGame(self, self.window)

    @cached_property
    def open_draft(self) -> OpenDraft:
        from vtt.ui.editor.open_draft import OpenDraft

        return OpenDraft(self)

    @property
    def game_saver(self) -> GameSaver | None:
        return self.open_game.game_saver

    def main_menu(self) -> None:
        self._new_game_screen = None
        self.leave(lambda: self.show(MainMenu(self)))

    def new_game(self, army: Path | None = None) -> None:
        from vtt.ui.menus.new_game import NewGame

        def choose() -> None:
            # A second army joins the first, on the table that was chosen.
            screen = (
                self._new_game_screen
                if army and isinstance(self._new_game_screen, NewGame)
                else NewGame(self)
            )
            self._new_game_screen = screen
            self.show(screen)
            if army:
                screen.bring(army)

        self.leave(choose)

    def show_armies(self) -> None:
        from vtt.ui.armies.army_list import ArmyList
        from vtt.ui.armies.editor import ArmyEditor

        screen = self.window.screen
        self.leave(lambda: self.show(ArmyList(self, screen.path if isinstance(screen, ArmyEditor) else None)))

    def edit_army(self, path: Path) -> None:
        from vtt.ui.armies.opening import open_editor

        self.leave(partial(open_editor, self, path))

    def import_roster(self) -> None:
        from vtt.files.game_files import game_of_roster
        from vtt.ui.widgets.file_dialog import FileDialog

        def review(path: Path) -> None:
            GAMES[game_of_roster(path) or DEFAULT_GAME].screens().open_roster(self, path)

        suffixes = tuple(suffix for game in GAMES.values() for suffix in game.files().roster_suffixes)
        self.ask(FileDialog(_("Import a roster"), suffixes, review, self.dismiss))

    def play(self, match: Match) -> None:
        self.open_game.play(match)

    def open_lab(self) -> None:
        from vtt.ui.lab.screen import LabScreen

        self.show(LabScreen(self))

    def choose_table(self, *, to_plan: bool) -> None:
        from vtt.ui.editor.table_chooser import TableChooser

        self.leave(lambda: self.show(TableChooser(self, to_plan=to_plan)))

    def edit(self, draft: Draft) -> None:
        from vtt.ui.editor.screen import TableEditor

        self._open_draft(draft, lambda: TableEditor(self, draft))

    def plan(self, draft: Draft) -> None:
        from vtt.ui.planner.screen import Planner

        self._open_draft(draft, lambda: Planner(self, draft))

    def import_map(self, path: Path) -> None:
        from vtt.ui.editor.map_dialog import MapImportDialog
        from vtt.ui.editor.table_chooser import TableChooser

        def opened(draft: Draft, warnings: str) -> None:
            def enter() -> None:
                self.edit(draft)
                if warnings:
                    self.tell(_("The map is imported"), warnings)

            self.leave(enter)

        screen, ruleset = self.window.screen, next(iter(GAMES))
        if self.open_draft.draft:
            ruleset = self.open_draft.draft.document["ruleset"]
        elif isinstance(screen, TableChooser):
            ruleset = screen.ruleset
        note = _("This leaves your game. What you have played is saved, and “Continue” brings it back.")
        self.ask(MapImportDialog(self, path, ruleset, opened, note if self.game_saver else ""))

    def save_draft(self, then: Action | None = None, *, rename: bool = False) -> None:
        self.open_draft.save(then, rename=rename)

    def _open_draft(self, draft: Draft, screen: Callable[[], Screen]) -> None:
        def enter() -> None:
            self.open_draft.take(draft)
            self.show(screen())

        if draft is self.open_draft.draft:
            enter()
        else:
            self.leave(enter)

    def resume_newest(self) -> None:
        self.open_game.resume_newest()

    def open_save(self, path: Path) -> None:
        self.open_game.open_save(path)

    def load_game(self) -> None:
        from vtt.ui.saving.load_screen import LoadScreen

        self.open_game.flush_autosave()
        # A fresh menu, as the save that “Continue” would open may be deleted there.
        back = self.main_menu if isinstance(self.window.screen, MainMenu) else self.way_back()
        self.show(LoadScreen(self, back))

    def saver_for(self, seat: HotSeat[Position]) -> GameSaver:
        self._new_game_screen = None
        return self.open_game.saver_for(seat)

    def save_game(self, *, briefly: bool = False) -> None:
        """Shows the save dialog. If `briefly`, the screen announces the save instead of a last notice."""
        from vtt.ui.saving.save_dialog import SaveDialog

        if self.game_saver:
            behind = self.window.screen if briefly else None
            self.window.ask(SaveDialog(self.game_saver, self.window.dismiss, behind))

    def show(self, screen: Screen) -> None:
        self.window.show(screen)

    def ask(self, dialog: Screen) -> None:
        self.window.ask(dialog)

    def dismiss(self) -> None:
        self.window.dismiss()

    def way_back(self) -> Action:
        return partial(self.show, self.window.screen)

    def quit(self) -> None:
        close = partial(self.leave, self.window.close)
        if self.window.dialog:
            self.window.dialog.leave(close)
        else:
            close()

    def set_language(self, code: str) -> None:
        use_language(code)
        self.remember(language=code)

    def remember(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        try:
            write_preferences(**changes)
            self.trouble = ""
        except BadInput as error:
            self.trouble = _("Your settings cannot be kept for next time.") + " " + error.problems[0].cause

    def shortcuts(self) -> dict[str, str]:
        return {chord_name("S"): _("Save")} if self.game_saver or self.open_draft.draft else {}

    def intercept(self, event: pygame.Event) -> bool:
        if (
            is_chord(event, pygame.K_s)
            and (self.game_saver or self.open_draft.draft)
            and self.window.dialog is None
        ):
            self.window.gui.finish_typing()
            if self.game_saver:
                self.save_game(briefly=True)
            else:
                self.save_draft()
            return True
        if event.type == pygame.DROPFILE:
            self._just_dropped.append(Path(event.file))
            return True
        return False

    def catch_up(self) -> bool:
        if not self._just_dropped:
            return self._drops is not None and self._drops.open_next()
        from vtt.ui.shell.drops import DropQueue

        paths, self._just_dropped = self._just_dropped, []
        self._drops = self._drops or DropQueue(self, self.window, self.open_game)
        self._drops.add(paths)
        return True

    def draw(self, gui: Gui) -> None:
        if self._drops:
            self._drops.draw(gui)

    def recover_from(self, error: Exception) -> None:
        ways_back = []
        if draft := self.open_draft.draft:
            back = partial(self.edit, draft)
            ways_back.append(Button("go-on", _("Back to my table"), back, icon="right", style="brass"))
        self.show(self.open_game.crash_screen(error, *ways_back))

    def tell(self, title: str, words: str) -> None:
        close = Button("close", _("Close"), self.window.dismiss, pygame.K_ESCAPE, style="brass")
        self.window.ask(Notice(title, words, [close]))

    def leave(self, then: Action) -> None:
        self.window.gui.finish_typing()
        if type(self.window.screen) is Screen:
            # Nothing is open yet, and the menu need not wait for a game's code to say so.
            then()
        else:
            self.window.screen.leave(
                lambda: (self.open_draft if self.open_draft.draft else self.open_game).leave(then)
            )
