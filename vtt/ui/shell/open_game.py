"""The open game: starting or resuming it, leaving it safely, and recovering from an error."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from vtt.catalogue import game_of
from vtt.engine.position import Position
from vtt.files.saves.folder import all_saves
from vtt.files.saves.saved_game import SavedGame
from vtt.files.text.problems import BadInput
from vtt.session.commands import PutSecretsAway, Undo
from vtt.session.hot_seat import HotSeat
from vtt.ui.menus.matches import Match
from vtt.ui.play.screen import PlayScreen
from vtt.ui.saving.crash_screen import CrashScreen
from vtt.ui.saving.game_saver import GameSaver
from vtt.ui.shell.navigation import Navigation
from vtt.ui.shell.window import Window
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Tip
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _


class OpenGame:
    """The game being played. It has a `game_saver` while one is open, whichever screen is showing."""

    def __init__(self, navigation: Navigation, window: Window) -> None:
        self._navigation, self._window = navigation, window
        self.game_saver: GameSaver | None = None
        self._last_crash: CrashScreen | None = None

    def open(self, game: Position | SavedGame[Position], seed: int | None) -> None:
        """Resumes a saved game, or starts one from a position."""
        if isinstance(game, SavedGame):
            self.resume(game)
        else:
            self.play(Match(game, self._navigation.preferences.players, seed=seed))

    def play(self, match: Match) -> None:
        """Starts a match, by way of its game's muster screen if it needs one."""
        navigation, muster = self._navigation, game_of(match.position).screens().muster
        if muster is None or match.mustered:
            navigation.leave(lambda: navigation.show(PlayScreen(navigation, match, match.seated())))
            return
        # A window that opened straight on a game has no screen to go back to.
        back = navigation.main_menu if type(self._window.screen) is Screen else navigation.way_back()
        navigation.show(muster(match, lambda agreed: self.play(replace(agreed, mustered=True)), back))

    def resume(self, saved_game: SavedGame[Position], *news: str) -> None:
        """Goes on with a saved game, and shows the `news` in a notice if there is any."""
        if saved_game.damage:
            kept = _("The damaged file stays as it is. What you play now goes in a new autosave.")
            news = (*news, str(saved_game.damage), kept)

        def enter() -> None:
            self.game_saver = GameSaver(saved_game)
            self._show(saved_game.seat)
            if news:
                self._navigation.tell(_("The game is open"), "\n\n".join(news))

        self._navigation.leave(enter)

    def resume_newest(self) -> None:
        """Goes on with the newest save that can be opened."""
        errors: list[BadInput] = []
        for path in all_saves():
            try:
                saved_game = SavedGame.open(path)
            except BadInput as error:
                errors.append(error)
                continue
            older = _("The newest save cannot be opened, so this is an older one.")
            self.resume(saved_game, *(f"{older}\n{error}" for error in errors[:1]))
            return
        cause = str(errors[0]) if errors else _("No game is saved here yet.")
        self._navigation.tell(_("No save can be opened"), cause)

    def open_save(self, path: Path) -> None:
        try:
            saved_game = SavedGame.open(path)
        except BadInput as error:
            self._navigation.tell(_("This file cannot be opened"), str(error))
            return
        self.resume(saved_game)

    def saver_for(self, seat: HotSeat[Position]) -> GameSaver:
        """The saver of the game at `seat`, which becomes the open game."""
        if self.game_saver is None or self.game_saver.seat is not seat:
            self.game_saver = GameSaver(SavedGame(seat))
        return self.game_saver

    def flush_autosave(self) -> bool:
        """Brings the autosave up to date. Returns whether all that was played is saved."""
        try:
            return self.game_saver is None or self.game_saver.flush_autosave()
        except Exception:
            # If saving is itself what fails, there must still be a way out.
            if isinstance(self._window.screen, CrashScreen):
                return False
            raise

    def leave(self, then: Action) -> None:
        """Closes the game and calls `then`. It asks first if the autosave has failed."""

        def leave() -> None:
            self.game_saver = None
            then()

        if self.flush_autosave():
            leave()
            return
        warning = _("The autosave has failed. What was played since the last save will be lost.")
        reason = self.game_saver and self.game_saver.trouble
        buttons = [
            Button("stay", _("Keep playing"), self._navigation.dismiss, pygame.K_ESCAPE, style="brass"),
            Button("save", _("Save the game…"), self._navigation.save_game, icon="save"),
            Button("leave", _("Leave"), leave),
        ]
        self._navigation.ask(Notice(_("Leave this game?"), f"{warning}\n\n{reason or ''}".strip(), buttons))

    def crash_screen(self, error: Exception, *ways_back: Button) -> CrashScreen:
        """The screen for an unexpected error, with the buttons that lead on from it."""
        screen = self._last_crash = CrashScreen(error, self.game_saver, self._last_crash)
        buttons = [
            Button("quit", _("Quit"), self._navigation.quit),
            Button("main-menu", _("Main menu"), self._navigation.main_menu, icon="menu"),
        ]
        if self.game_saver:
            seat = self.game_saver.seat
            if screen.recurs and seat.session.now.cause not in ("start", "begin"):
                tip = None if seat.solo else Tip(_("Both players must agree to this."))
                buttons.append(
                    Button("undo", _("Undo, and go on"), partial(self._undo_and_show, seat), tip=tip)
                )
            go_on = partial(self._show, seat)
            buttons.append(Button("go-on", _("Keep playing"), go_on, icon="right", style="brass"))
        screen.buttons = [*buttons, *ways_back]
        return screen

    def _undo_and_show(self, seat: HotSeat[Position]) -> None:
        seat.submit(Undo(agreed=True))
        self._show(seat)

    def _show(self, seat: HotSeat[Position]) -> None:
        seat.submit(PutSecretsAway())
        self._navigation.show(PlayScreen(self._navigation, Match.of(seat), seat))
