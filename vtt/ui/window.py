"""The window: its event loop, and the one scale factor that every size goes through."""

import time
from collections.abc import Callable

import pygame

from vtt.drawing.palette import INK, LIVERIES
from vtt.drawing.tokens import base
from vtt.ui.dialogs import confirm_leaving
from vtt.ui.gui import Gui
from vtt.wording.language import _

DESIGNED_FOR = (1600, 900)
# Screens are laid out to fit this many design pixels, so a small window shrinks no more than it must.
TIGHTEST = (1440, 770)
SMALLEST = (960, 540)
_FRAME_RATE = 60
_IDLE_MILLISECONDS = 500


def scale_for(size: tuple[int, int]) -> float:
    roomy = min(size[0] / DESIGNED_FOR[0], size[1] / DESIGNED_FOR[1])
    return max(roomy, min(size[0] / TIGHTEST[0], size[1] / TIGHTEST[1], 1), 0.4)


class Screen:
    """While it is `busy` it is drawn every frame, and otherwise only after an event."""

    busy = False

    @property
    def game_at_stake(self) -> bool:
        return False

    def draw(self, gui: Gui, now: float) -> None:
        raise NotImplementedError

    def intercept(self, event: pygame.Event, now: float) -> bool:
        """Returns whether to keep the event from the controls."""
        return False

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        """For events that no control took."""


class Window:
    def __init__(
        self, size: tuple[int, int] | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        pygame.display.init()
        pygame.font.init()
        desktop = pygame.display.get_desktop_sizes()[0]
        fitting = min(desktop[0] * 0.94, desktop[1] * 0.88 * 16 / 9)
        size = size or (round(max(fitting, min(desktop[0], 1366))), round(fitting * 9 / 16))
        self.frame = pygame.Window("Sandtable", size, resizable=True)
        self.frame.minimum_size = SMALLEST
        self.frame.set_icon(base("round", 60, 60, 0, LIVERIES[0], "rifle"))
        self.gui = Gui()
        self.screen = Screen()
        self.open = True
        self._clock = clock
        self._asking_to_close = False

    def show(self, screen: Screen) -> None:
        self.screen = screen

    def close(self) -> None:
        self.open = False

    def run(self) -> None:
        pace = pygame.Clock()
        self.draw()
        while self.open:
            waited = [] if self.screen.busy else [pygame.event.wait(_IDLE_MILLISECONDS)]
            self.step([event for event in (*waited, *pygame.event.get()) if event.type != pygame.NOEVENT])
            pace.tick(_FRAME_RATE)
        pygame.quit()

    def step(self, events: list[pygame.Event]) -> None:
        stale = self.screen.busy
        for event, following in zip(events, [*events[1:], None], strict=False):
            if following and event.type == following.type == pygame.MOUSEMOTION:
                continue
            self._dispatch(event)
            # A click must find the controls as the last click left them.
            stale = event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN)
            if not stale:
                self.draw()
        if stale:
            self.draw()

    def draw(self) -> None:
        surface = self.frame.get_surface()
        surface.set_clip(None)
        surface.fill(INK)
        self.gui.begin(surface, scale_for(surface.size))
        self.screen.draw(self.gui, self._clock())
        if self._asking_to_close:
            confirm_leaving(self.gui, _("Close Sandtable?"), self.close, self._stay)
        self.gui.draw_tip()
        self.frame.flip()

    def _stay(self) -> None:
        self._asking_to_close = False

    def _dispatch(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.gui.mouse = event.pos
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.open = self._asking_to_close = self.screen.game_at_stake
        elif self._asking_to_close:
            self.gui.handle(event)
        elif not self.screen.intercept(event, self._clock()) and not self.gui.handle(event):
            self.screen.handle(event, self.gui)
