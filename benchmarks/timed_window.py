"""A real window on a table, with events sent as the mouse would."""

import time
from collections.abc import Callable

import pygame

from vtt.engine.position import Position
from vtt.geometry.points import Point, step
from vtt.ui.menus.matches import Match
from vtt.ui.play.screen import PlayScreen
from vtt.ui.shell.navigator import Navigator
from vtt.ui.shell.window import Window

FRAMES = 120


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


class TimedWindow:
    """A window with a game open in it. Each method that sends an event returns its milliseconds."""

    def __init__(self, position: Position) -> None:
        self.window = Window((1920, 1080))
        navigator = Navigator(self.window)
        navigator.remember(speed=0)
        navigator.play(Match(position, open_table=True, seed=1, mustered=True))
        assert isinstance(self.window.screen, PlayScreen)
        self.table = self.window.screen.table
        self.settle()

    def settle(self) -> None:
        self.window.draw()
        while self.window.busy:
            self.window.draw()

    def frame(self, kind: int, **fields: object) -> float:
        return milliseconds(lambda: self.window.step([pygame.Event(kind, fields)]))

    def point_at(self, pixel: Point) -> float:
        return self.frame(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))

    def click(self, name: str) -> float:
        """Clicks a control, and returns the milliseconds of the release."""
        spot = self.window.gui.find(name)
        assert spot, name
        self.point_at(spot.rect.center)
        self.frame(pygame.MOUSEBUTTONDOWN, pos=spot.rect.center, button=pygame.BUTTON_LEFT)
        return self.frame(pygame.MOUSEBUTTONUP, pos=spot.rect.center, button=pygame.BUTTON_LEFT)

    def scroll(self, steps: float) -> float:
        return self.frame(pygame.MOUSEWHEEL, x=0, y=0, precise_x=0.0, precise_y=steps)

    def circle(self, start: Point, radius: float, button: int) -> list[float]:
        self.point_at(start)
        self.frame(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        turns = ((n / FRAMES, 720 * n / FRAMES) for n in range(1, FRAMES + 1))
        times = [self.point_at(step(start, angle, radius * share)) for share, angle in turns]
        self.frame(pygame.MOUSEBUTTONUP, pos=self.window.gui.mouse, button=button)
        return times
