"""Asking for a name, over any screen."""

import pygame

from vtt.ui.gui import Gui
from vtt.ui.house_rules.naming import Naming
from vtt.ui.window import Screen


class Asking(Screen):
    def __init__(self, naming: Naming) -> None:
        self._naming = naming

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return self._naming.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        self._naming.draw(gui, now)
        self.busy = self._naming.typing
