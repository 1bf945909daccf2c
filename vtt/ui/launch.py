"""Opening the window, and the ways from one screen to another."""

import os
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from vtt.engine.position import Position
from vtt.files.preferences import read_preferences, write_preferences
from vtt.files.problems import bad_input
from vtt.files.saves import Archive
from vtt.ui.games import billing_of
from vtt.ui.main_menu import MainMenu
from vtt.ui.matches import Match
from vtt.ui.play.screen import PlayScreen
from vtt.ui.window import Screen, Window
from vtt.wording.language import _, language, use_language


class Lobby:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.preferences = read_preferences()
        self.trouble = ""

    def main_menu(self) -> None:
        self.window.show(MainMenu(self))

    def new_game(self) -> None:
        # pygame_gui is slow to load, and only this screen has text to type.
        from vtt.ui.new_game import NewGame

        self.window.show(NewGame(self))

    def play(self, match: Match) -> None:
        muster, before = billing_of(match.position).muster, self.window.screen
        if muster is None or match.mustered:
            self.window.show(PlayScreen(self, match, match.seated()))
            return
        # A window that opened straight on a game has no screen to go back to.
        back = self.main_menu if type(before) is Screen else partial(self.window.show, before)
        self.window.show(muster(match, lambda agreed: self.play(replace(agreed, mustered=True)), back))

    def resume(self, archive: Archive[Position]) -> None:
        self.window.show(PlayScreen(self, Match.of(archive.seat), archive.seat))

    def show(self, screen: Screen) -> None:
        self.window.show(screen)

    def quit(self) -> None:
        self.window.close()

    def speak(self, code: str) -> None:
        use_language(code)
        self.remember(language=language())

    def remember(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        try:
            write_preferences(self.preferences)
        except OSError as error:
            self.trouble = _("Your settings cannot be kept for next time: {reason}.", reason=error.strerror)


def open_window(game: Position | Archive[Position] | None = None, seed: int | None = None) -> None:
    """On the main menu, or straight on a game. Raises `BadInput` if there is no screen."""
    try:
        window = Window()
        if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error(_("no display was found"))
    except pygame.error as error:
        raise bad_input("", _("The window cannot be opened: {reason}.", reason=error)) from error
    lobby = Lobby(window)
    if game is None:
        lobby.main_menu()
    elif isinstance(game, Archive):
        lobby.resume(game)
    else:
        lobby.play(Match(game, lobby.preferences.players, seed=seed))
    window.run()
