"""Opening the window."""

from __future__ import annotations

import gc
import os
from typing import TYPE_CHECKING

import pygame

from vtt.files.text.problems import bad_input
from vtt.files.user.folders import data_folder
from vtt.files.user.writing import remove_abandoned_drafts
from vtt.ui.shell.navigator import Navigator
from vtt.ui.shell.preload import preload
from vtt.ui.shell.window import Window
from vtt.wording.language import _

if TYPE_CHECKING:
    from vtt.engine.position import Position
    from vtt.files.saves.saved_game import SavedGame


def open_window(game: Position | SavedGame[Position] | None = None, seed: int | None = None) -> None:
    """Opens the window on the main menu or on a `game`, and runs it until it is closed.

    Raises `BadInput` if there is no display.
    """
    try:
        window = Window()
        if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error(_("no display was found"))
    except pygame.error as error:
        raise bad_input("", _("The window cannot be opened: {reason}.", reason=error)) from error
    for folder in (data_folder(), *data_folder().glob("*/")):
        remove_abandoned_drafts(folder)
    navigator = Navigator(window)
    with window.guarded():
        if game is None:
            navigator.main_menu()
            window.idle_work = preload()
        else:
            navigator.open_game.open(game, seed)
    # What is loaded so far stays for good, so no collection need look at it again.
    gc.freeze()
    window.run()
