"""What the window asks of a screen or a dialog."""

from functools import cached_property

import pygame

from vtt.ui.widgets.gui import Action, Gui, Scroll


class Screen:
    """The base of every screen and dialog.

    While it is `busy` it is drawn every frame, and otherwise only after an event.
    """

    busy = False
    # Whether a file that is dropped on it is its own business, whatever the file is.
    takes_files = False
    # Whether dropped files wait until it is left.
    holds_drops = False

    @cached_property
    def scrolls(self) -> dict[str, Scroll]:
        """How far each of its lists is scrolled, by name. A new screen's lists start at their top."""
        return {}

    def draw(self, gui: Gui, now: float) -> None:
        raise NotImplementedError

    def intercept(self, event: pygame.Event, now: float) -> bool:
        """Sees an event before the controls do, and returns whether to keep it from them."""
        return False

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        """Acts on an event that no control took."""

    def announce(self, news: str) -> bool:
        """Shows news in a place of its own, with no dialog to dismiss. Returns False if it has none."""
        return False

    def leave(self, then: Action) -> None:
        """Calls `then` once the screen may be left. One that holds work of its own may ask first."""
        then()
