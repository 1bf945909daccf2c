"""Opening the window, and the ways from one screen to another."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from vtt.engine.position import Position
from vtt.files.drafts import Draft
from vtt.files.preferences import read_preferences, write_preferences
from vtt.files.problems import BadInput, bad_input
from vtt.files.saves import Archive
from vtt.files.shelf import all_saves
from vtt.rulesets.catalogue import RULESETS
from vtt.session.hot_seat import HotSeat
from vtt.ui.controls import Button
from vtt.ui.drops import take_drop
from vtt.ui.editor.desk import Desk
from vtt.ui.games import billing_of
from vtt.ui.gui import Action, Tip
from vtt.ui.main_menu import MainMenu
from vtt.ui.matches import Match
from vtt.ui.notices import Notice
from vtt.ui.play.screen import PlayScreen
from vtt.ui.saving.keeper import Keeper
from vtt.ui.saving.load_screen import LoadScreen
from vtt.ui.saving.mishap import Mishap
from vtt.ui.window import Host, Screen, Window, is_chord
from vtt.wording.language import _, language, use_language


class Lobby(Host):
    """It has a `keeper` for as long as a game is open, whichever screen is showing.

    Its `desk` holds the open draft in the same way.
    """

    def __init__(self, window: Window) -> None:
        self.window = window
        self.preferences = read_preferences()
        self.trouble = ""
        self.keeper: Keeper | None = None
        self.desk = Desk(self)
        self._mishap: Mishap | None = None
        self._choosing: Screen | None = None
        window.host = self

    def main_menu(self) -> None:
        self._choosing = None
        self._leave(lambda: self.show(MainMenu(self)))

    def new_game(self, army: Path | None = None) -> None:
        # pygame_gui is slow to load, so a screen with text to type is imported when it is wanted.
        from vtt.ui.new_game import NewGame

        def choose() -> None:
            # A second army joins the first, on the table that was chosen.
            screen = self._choosing if army and isinstance(self._choosing, NewGame) else NewGame(self)
            self._choosing = screen
            self.show(screen)
            if army:
                screen.bring(army)

        self._leave(choose)

    def show_armies(self) -> None:
        from vtt.ui.armies.editor import ArmyEditor
        from vtt.ui.armies.shelf import ArmyShelf

        screen = self.window.screen
        self._leave(
            lambda: self.show(ArmyShelf(self, screen.path if isinstance(screen, ArmyEditor) else None))
        )

    def edit_army(self, path: Path) -> None:
        from vtt.ui.armies.opening import open_editor

        self._leave(partial(open_editor, self, path))

    def import_roster(self) -> None:
        from vtt.ui.rosters import choose_roster

        choose_roster(self)

    def play(self, match: Match) -> None:
        muster, before = billing_of(match.position).muster, self.window.screen
        if muster is None or match.mustered:
            self._leave(lambda: self.show(PlayScreen(self, match, match.seated())))
            return
        # A window that opened straight on a game has no screen to go back to.
        back = self.main_menu if type(before) is Screen else self.way_back()
        self.show(muster(match, lambda agreed: self.play(replace(agreed, mustered=True)), back))

    def open_lab(self) -> None:
        from vtt.ui.lab.screen import Lab

        self.show(Lab(self))

    def choose_table(self, *, to_plan: bool) -> None:
        from vtt.ui.editor.chooser import Chooser

        self._leave(lambda: self.show(Chooser(self, to_plan=to_plan)))

    def edit(self, draft: Draft) -> None:
        from vtt.ui.editor.screen import Editor

        self._open_draft(draft, lambda: Editor(self, draft))

    def plan(self, draft: Draft) -> None:
        from vtt.ui.planner.screen import Planner

        self._open_draft(draft, lambda: Planner(self, draft))

    def import_map(self, path: Path) -> None:
        from vtt.ui.editor.chooser import Chooser
        from vtt.ui.editor.importing import Importing

        def opened(draft: Draft, warnings: str) -> None:
            def sit_down() -> None:
                self.edit(draft)
                if warnings:
                    self.tell(_("The map is imported"), warnings)

            self._leave(sit_down)

        screen, ruleset = self.window.screen, next(iter(RULESETS))
        if self.desk.draft:
            ruleset = self.desk.draft.document["ruleset"]
        elif isinstance(screen, Chooser):
            ruleset = screen.ruleset
        note = _("This leaves your game. What you have played is saved, and “Continue” brings it back.")
        self.ask(Importing(self, path, ruleset, opened, note if self.keeper else ""))

    def save_draft(self, then: Action | None = None, *, rename: bool = False) -> None:
        self.desk.save(then, rename=rename)

    def _open_draft(self, draft: Draft, screen: Callable[[], Screen]) -> None:
        def sit_down() -> None:
            self.desk.take(draft)
            self.show(screen())

        if draft is self.desk.draft:
            sit_down()
        else:
            self._leave(sit_down)

    def resume(self, archive: Archive[Position], *news: str) -> None:
        """The player is first told the `news`, if there is any."""
        if archive.torn:
            news = (*news, _("This autosave was cut short while it was written. Its last order is left out."))

        def sit_down() -> None:
            self.keeper = Keeper(archive)
            self._show_game(archive.seat)
            if news:
                self.tell(_("The game is open"), "\n\n".join(news))

        self._leave(sit_down)

    def resume_newest(self) -> None:
        errors: list[BadInput] = []
        for path in all_saves():
            try:
                archive = Archive.open(path)
            except BadInput as error:
                errors.append(error)
                continue
            older = _("The newest save cannot be opened, so this is an older one.")
            self.resume(archive, *(f"{older}\n{error}" for error in errors[:1]))
            return
        self.tell(_("No save can be opened"), str(errors[0]) if errors else _("No game is saved here yet."))

    def open_save(self, path: Path) -> None:
        try:
            archive = Archive.open(path)
        except BadInput as error:
            self.tell(_("This file cannot be opened"), str(error))
            return
        self.resume(archive)

    def load_game(self) -> None:
        self._secure()
        self.show(LoadScreen(self, self.way_back()))

    def keep(self, seat: HotSeat[Position]) -> Keeper:
        self._choosing = None
        if self.keeper is None or self.keeper.seat is not seat:
            self.keeper = Keeper(Archive(seat))
        return self.keeper

    def save_game(self) -> None:
        from vtt.ui.saving.save_dialog import SaveDialog

        if self.keeper:
            self.window.ask(SaveDialog(self.keeper, self.window.dismiss))

    def show(self, screen: Screen) -> None:
        self.window.show(screen)

    def ask(self, dialog: Screen) -> None:
        self.window.ask(dialog)

    def dismiss(self) -> None:
        self.window.dismiss()

    def way_back(self) -> Action:
        return partial(self.show, self.window.screen)

    def quit(self) -> None:
        self._leave(self.window.close)

    def speak(self, code: str) -> None:
        use_language(code)
        self.remember(language=language())

    def remember(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        try:
            write_preferences(self.preferences)
        except OSError as error:
            self.trouble = _("Your settings cannot be kept for next time: {reason}.", reason=error.strerror)

    def intercept(self, event: pygame.Event) -> bool:
        if is_chord(event, pygame.K_s) and (self.keeper or self.desk.draft) and self.window.dialog is None:
            (self.save_game if self.keeper else self.save_draft)()
            return True
        if event.type != pygame.DROPFILE or (self.window.dialog and self.window.dialog.takes_files):
            return False
        return take_drop(self, Path(event.file), self.window.screen, self._secure)

    def rescue(self, error: Exception) -> None:
        mishap = self._mishap = Mishap(error, self.keeper, self._mishap)
        buttons = [
            Button("quit", _("Quit"), self.quit),
            Button("main-menu", _("Main menu"), self.main_menu, icon="menu"),
        ]
        if self.keeper:
            seat = self.keeper.seat
            if mishap.recurs and seat.session.now.cause not in ("start", "begin"):
                tip = None if seat.solo else Tip(_("Both players must agree to this."))
                buttons.append(Button("undo", _("Undo, and go on"), partial(self._retreat, seat), tip=tip))
            go_on = partial(self._show_game, seat)
            buttons.append(Button("go-on", _("Keep playing"), go_on, icon="right", style="brass"))
        if draft := self.desk.draft:
            back = partial(self.edit, draft)
            buttons.append(Button("go-on", _("Back to my table"), back, icon="right", style="brass"))
        mishap.buttons = buttons
        self.show(mishap)

    def _retreat(self, seat: HotSeat[Position]) -> None:
        seat.take_back(agreed=True)
        self._show_game(seat)

    def _show_game(self, seat: HotSeat[Position]) -> None:
        seat.put_secrets_away()
        self.show(PlayScreen(self, Match.of(seat), seat))

    def tell(self, title: str, words: str) -> None:
        close = Button("close", _("Close"), self.window.dismiss, pygame.K_ESCAPE, style="brass")
        self.window.ask(Notice(title, words, [close]))

    def _secure(self) -> bool:
        try:
            return self.keeper is None or self.keeper.secure()
        except Exception:
            # If saving is itself what fails, there must still be a way out.
            if isinstance(self.window.screen, Mishap):
                return False
            raise

    def _leave(self, then: Action) -> None:
        """Leaves the open game or draft, if any. It asks first only if something would be lost."""
        self.window.screen.leave(partial(self._leave_table, then))

    def _leave_table(self, then: Action) -> None:
        if self.desk.draft:
            self.desk.leave(then)
            return

        def leave() -> None:
            self.keeper = None
            then()

        if self._secure():
            leave()
            return
        warning = _("The autosave has failed. What was played since the last save will be lost.")
        reason = self.keeper and self.keeper.trouble
        buttons = [
            Button("stay", _("Keep playing"), self.window.dismiss, pygame.K_ESCAPE, style="brass"),
            Button("save", _("Save the game…"), self.save_game, icon="save"),
            Button("leave", _("Leave"), leave),
        ]
        self.window.ask(Notice(_("Leave this game?"), f"{warning}\n\n{reason or ''}".strip(), buttons))


def open_window(game: Position | Archive[Position] | None = None, seed: int | None = None) -> None:
    """On the main menu, or straight on a game. Raises `BadInput` if there is no screen."""
    try:
        window = Window()
        if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error(_("no display was found"))
    except pygame.error as error:
        raise bad_input("", _("The window cannot be opened: {reason}.", reason=error)) from error
    lobby = Lobby(window)
    with window.guarded():
        if game is None:
            lobby.main_menu()
        elif isinstance(game, Archive):
            lobby.resume(game)
        else:
            lobby.play(Match(game, lobby.preferences.players, seed=seed))
    window.run()
