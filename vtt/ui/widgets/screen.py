"""What the window asks of a screen or a dialog."""

from functools import cached_property

import pygame

from vtt.ui.widgets.gui import Action, Gui, Scroll


class Screen:
    """While it is `busy` it is drawn every frame, and otherwise only after an event."""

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
        """Returns whether to keep the event from the controls."""
        return False

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        """For events that no control took."""

    def announce(self, news: str) -> bool:
        """Returns whether it has a place to show the news, with no dialog to put away."""
        return False

    def leave(self, then: Action) -> None:
        """One that holds work of its own may ask first."""
        then()
