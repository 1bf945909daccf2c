"""The window and its event loop."""

import math
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import pygame

from vtt.drawing.canvas.palette import INK, SIDE_COLOURS
from vtt.drawing.table.tokens import base
from vtt.files.user.preferences import Preferences
from vtt.geometry.points import Point
from vtt.ui.shell.event_queue import pending_events, wait_for_events
from vtt.ui.shell.shortcuts import ShortcutsDialog
from vtt.ui.shell.wheel import WheelSmoother
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.held_key import HeldKey
from vtt.ui.widgets.keys import as_meant
from vtt.ui.widgets.scaling import scale_for
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _
from vtt.wording.numbers import show_lengths_in

SMALLEST = (960, 540)
_FRAME_RATE = 60
_IDLE_MILLISECONDS, _CARET_MILLISECONDS = 500, 100
_IDLE_WORK_SECONDS = 0.025
DOUBLE_CLICK_SECONDS, _DOUBLE_CLICK_PIXELS = 0.45, 10
_CLICKS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_CLICKS_AND_KEYS = (*_CLICKS, pygame.KEYDOWN, pygame.TEXTINPUT)
_SDL_SETTINGS = {
    # Or Windows would draw it small, and stretch it to a blur.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    # As everywhere else on a Mac.
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    # SDL's defaults are an action game's: the screen never dims or locks, and KDE stops its compositor.
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
}


def _is_letter(event: pygame.Event) -> bool:
    return event.type == pygame.TEXTINPUT or (event.type == pygame.KEYDOWN and event.unicode >= " ")


class Host:
    """What the window calls for matters that concern every screen, such as quitting and errors."""

    preferences = Preferences()

    def remember(self, **changes: Any) -> None:
        """Changes the preferences, and saves them."""
        raise NotImplementedError

    def intercept(self, event: pygame.Event) -> bool:
        """Handles an event before the screen does. Returns whether to keep it from the screen."""
        return False

    def catch_up(self) -> bool:
        """Does what was waiting for a frame's events to be handled. Returns whether there was anything."""
        return False

    def draw(self, gui: Gui) -> None:
        """Draws what goes over every screen and dialog."""

    def shortcuts(self) -> dict[str, str]:
        """What the keys that it takes now do, by their names."""
        return {}

    def quit(self) -> None:
        raise NotImplementedError

    def recover_from(self, error: Exception) -> None:
        """Shows a screen from which to go on after an unexpected error."""
        raise error


class Window:
    """The application's window, which shows one `screen` and sends it the events.

    A `dialog` is drawn over the screen, and takes its events. `idle_work` is stepped between events.
    """

    def __init__(
        self, size: tuple[int, int] | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        for name, value in _SDL_SETTINGS.items():
            os.environ.setdefault(name, value)
        pygame.display.init()
        pygame.font.init()
        desktop = pygame.display.get_desktop_sizes()[0]
        # The size that it goes back to, once it is no longer maximised.
        restored = (round(desktop[0] * 0.9), round(desktop[1] * 0.85))
        self.frame = pygame.Window("Sandtable", size or restored, resizable=True, allow_high_dpi=True)
        if size is None:
            self.frame.maximize()
            # A screen with no window manager maximises nothing.
            if self.frame.size == restored:
                self.frame.size, self.frame.position = desktop, (0, 0)
        self.frame.minimum_size = SMALLEST
        self.frame.set_icon(base("round", 60, 60, 0, SIDE_COLOURS[0], "rifle"))
        self.gui = Gui()
        self.screen = Screen()
        self.dialog: Screen | None = None
        self.host = Host()
        self.idle_work: Iterator[object] | None = None
        self.open = True
        self._clock, self._wheel = clock, WheelSmoother()
        self._held_key = HeldKey()
        self._full_screen = self._pointer_on_field = False
        self._last_press: tuple[float, Point, Screen | None] = (-math.inf, (0, 0), None)

    def show(self, screen: Screen) -> None:
        self.screen = screen
        self.dismiss()

    def ask(self, dialog: Screen) -> None:
        """Shows a dialog over the screen."""
        self.dialog = dialog

    def dismiss(self) -> None:
        """Closes the dialog."""
        self.dialog = None

    def close(self) -> None:
        self.open = False

    @property
    def now(self) -> float:
        return self._clock()

    @property
    def busy(self) -> bool:
        """Whether frames must be drawn even though no event comes."""
        return self.screen.busy or self._wheel.busy or bool(self.dialog and self.dialog.busy)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Passes any error in the block to the host. If its screen fails as well, the program ends."""
        try:
            yield
        except Exception as error:
            try:
                self.gui = Gui()
                self.host.recover_from(error)
                self.draw()
            except Exception:
                traceback.print_exc()
                message = _("Sandtable cannot go on. “Continue” will resume the last game that was saved.")
                sys.exit(message)

    def run(self) -> None:
        """Runs the event loop until the window is closed."""
        pace, looked = pygame.Clock(), self._clock()
        with self.guarded():
            self.draw()
        while self.open:
            # Events carry no time. Those that queued up behind a slow order are dated from its start,
            # or the second half of a double click would pass for a new click.
            events, at = pending_events(), looked
            field = self.gui.focused_field
            if not (events or self.idle_work or self._held_key.repeats(field)) and (field or not self.busy):
                events = wait_for_events(_CARET_MILLISECONDS if self.busy else _IDLE_MILLISECONDS)
                at = self._clock()
            looked = self._clock()
            with self.guarded():
                self.step(events, at)
                self._do_idle_work()
            pace.tick(_FRAME_RATE)
        pygame.quit()

    def _do_idle_work(self) -> None:
        until = time.monotonic() + _IDLE_WORK_SECONDS
        for _step in self.idle_work or ():
            if time.monotonic() > until:
                return
        self.idle_work = None

    def step(self, events: list[pygame.Event], at: float | None = None) -> None:
        """Handles one frame's events, which happened at the time `at`, and redraws as needed."""
        stale, typed = self.busy, False
        if at is None:
            at = self._clock()
        events = self._wheel.smoothed(events)
        for event, following in zip(events, [*events[1:], None], strict=False):
            if following and event.type == following.type == pygame.MOUSEMOTION:
                continue
            # A click or a key must find the controls as the last one left them. Letters share a frame.
            letter = self.gui.focused_field is not None and _is_letter(event)
            redraws = event.type in _CLICKS_AND_KEYS and not letter
            if redraws and typed:
                self.draw()
            self._held_key.track(event, self.gui.focused_field, at)
            if not self._held_key.is_stray_text(event, self.gui.focused_field):
                self._dispatch(event, at)
            if redraws:
                self.draw()
                stale = typed = False
            else:
                stale, typed = True, typed or letter
        if repeat := self._held_key.repeat(self.gui.focused_field, at):
            self._dispatch(repeat, at)
        if stale or repeat:
            self.draw()
        while self.host.catch_up():
            self.draw()

    def draw(self) -> None:
        preferences = self.host.preferences
        show_lengths_in(preferences.lengths)
        if preferences.full_screen != self._full_screen:
            self._full_screen = preferences.full_screen
            if self._full_screen:
                self.frame.set_fullscreen(desktop=True)
            else:
                self.frame.set_windowed()
        surface = self.frame.get_surface()
        surface.set_clip(None)
        surface.fill(INK)
        self.gui.begin(surface, scale_for(surface.size, preferences.scale))
        self.gui.scrolls = self.screen.scrolls
        self.screen.draw(self.gui, self._clock())
        if dialog := self.dialog:
            self.gui.shortcuts[0] |= self.host.shortcuts()
            self.gui.scrolls = dialog.scrolls
            dialog.draw(self.gui, self._clock())
            if self.dialog is not dialog:
                self.draw()
                return
        self.host.draw(self.gui)
        self.gui.draw_tip()
        self._shape_pointer()
        self.frame.flip()

    def _shape_pointer(self) -> None:
        if self._pointer_on_field != self.gui.pointer_on_field:
            self._pointer_on_field = self.gui.pointer_on_field
            shape = pygame.SYSTEM_CURSOR_IBEAM if self._pointer_on_field else pygame.SYSTEM_CURSOR_ARROW
            # A window with no screen has no pointer.
            with suppress(pygame.error):
                pygame.mouse.set_cursor(shape)

    def _dispatch(self, event: pygame.Event, at: float) -> None:
        event = as_meant(event)
        if event.type in (pygame.MOUSEMOTION, *_CLICKS):
            event = self._in_pixels(event)
            self.gui.mouse = event.pos
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.host.quit()
        elif key == pygame.K_F11:
            self.host.remember(full_screen=not self._full_screen)
        elif key == pygame.K_F1:
            self._list_keys()
        elif not self._is_stray_double_click(event, at) and not self.host.intercept(event):
            if self.dialog and event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
                # The screen may be panning for as long as a key is down.
                self.screen.intercept(event, at)
            top = self.dialog or self.screen
            if top.intercept(event, at) or self.gui.handle(event):
                return
            # F1 takes two fingers on most laptops. This comes last, so that it can still be typed.
            if key is not None and event.unicode == "?":
                self._list_keys()
            else:
                top.handle(event, self.gui)

    def _list_keys(self) -> None:
        if not isinstance(hidden := self.dialog, ShortcutsDialog):
            close = partial(self.ask, hidden) if hidden else self.dismiss
            self.ask(ShortcutsDialog(close, self.gui.shortcuts[-1] if self.gui.shortcuts[1:] else None))

    def _in_pixels(self, event: pygame.Event) -> pygame.Event:
        """The mouse event with its position in pixels. A scaled display reports it in larger points."""
        times = self.frame.get_surface().width / self.frame.size[0]
        if times <= 1:
            return event
        return pygame.Event(
            event.type, {**event.dict, "pos": tuple(round(side * times) for side in event.pos)}
        )

    def _is_stray_double_click(self, event: pygame.Event, at: float) -> bool:
        """Whether a press is the second half of a double click whose first half opened another screen."""
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return False
        then, place, before = self._last_press
        top = self.dialog or self.screen
        near = (
            at - then < DOUBLE_CLICK_SECONDS
            and math.dist(event.pos, place) < _DOUBLE_CLICK_PIXELS * self.gui.scale
        )
        if near and top is not before:
            return True
        self._last_press = (at, event.pos, top)
        return False
