"""A player's hands: real mouse and key events, sent to a real window that has no screen."""

import os
import tempfile

import pygame

from tests.builders import position
from vtt.drawing.table.troops import marker_footprints
from vtt.engine.movement.paths import require_room
from vtt.session.commands import ForceDice
from vtt.ui.menus.matches import Match
from vtt.ui.play.screen import PlayScreen
from vtt.ui.shell.navigator import Navigator
from vtt.ui.shell.preload import preload
from vtt.ui.shell.window import Window
from vtt.ui.widgets.notices import WaitDialog

# The window's own loop does this, and the main menu is not at rest before it.
list(preload())


class Hands:
    """Time passes only when the player waits, which is a few seconds before each gesture."""

    def __init__(self, size=(1366, 768)):
        # Every game autosaves. Even outside a test's own fixtures, that must not be in the player's folders.
        if "VTT_HOME" not in os.environ:
            os.environ["VTT_HOME"] = tempfile.mkdtemp(prefix="sandtable-")
        self.now = 0.0
        self.window = Window(size, clock=lambda: self.now)
        self.navigator = Navigator(self.window)
        self.navigator.main_menu()
        self.elided = set()
        # The presses of a button or a key so far.
        self.inputs = 0
        # The text of every frame.
        self.seen = set()
        self.window.draw()

    def start(self, blue, red=None, terrain=(), *, cards=None, dice=None, open_table=False, **keys):
        """Opens a small game of the rule tests' kit, with blue's first unit drawn first."""
        match = Match(position(blue, red, terrain, **keys), ("Alex", "Camille"), open_table, seed=0)
        seat = match.seated()
        seat.submit(ForceDice(dice or {}, [blue[0]["id"]] if cards is None else cards))
        self.window.show(PlayScreen(self.navigator, match, seat))
        return self.wait()

    def asks_everything(self):
        """Turns off the setting that leaves out choices with one answer."""
        self.navigator.remember(skips_foregone=False)
        return self

    @property
    def table(self):
        return self.window.screen.table

    @property
    def game(self):
        return self.table.seat.session.game

    @property
    def position(self):
        return self.game.position

    @property
    def log(self):
        return [event.kind for event in self.table.seat.session.log]

    def send(self, kind, **fields):
        self.inputs += kind in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)
        pygame.event.clear()
        pygame.event.post(pygame.Event(kind, fields))
        self.window.step(pygame.event.get(kind))
        self._look()

    def _look(self):
        self.elided.update(self.window.gui.elided)
        self.seen.update(self.window.gui.written)

    def wait(self):
        """Until nothing moves, and the terrain is painted."""
        for _ in range(2000):
            self.now += 1
            self.window.draw()
            self._look()
            busy = self.window.screen.busy and not getattr(self.window.screen, "typing", False)
            if not (busy or isinstance(self.window.dialog, WaitDialog)):
                self.now += 2
                return self
        raise AssertionError("the window never comes to rest")

    def run(self, monkeypatch):
        """The window's own loop, until it first waits for the player."""
        with monkeypatch.context() as patch:
            patch.setattr(pygame.time, "wait", lambda _: self.window.close())
            patch.setattr(pygame, "quit", lambda: None)
            self.window.run()

    def pixel(self, place):
        """`place` is a control's id, a figure, or a point on the table."""
        if isinstance(place, str) and (spot := self.window.gui.find(place)):
            return spot.rect.center
        if isinstance(place, str):
            view = self.table.seat.view
            place = {**view.footprints, **marker_footprints(view)}[place].at
        camera = getattr(self.window.screen, "camera", None) or self.table.camera
        return tuple(round(value) for value in camera.viewport.pixel(place))

    def point_at(self, place):
        self.send(pygame.MOUSEMOTION, pos=self.pixel(place), rel=(0, 0), buttons=(0, 0, 0))

    def press(self, place):
        self.point_at(place)
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.window.gui.mouse, button=1)

    def release(self):
        self.send(pygame.MOUSEBUTTONUP, pos=self.window.gui.mouse, button=1)

    def click(self, *places):
        for place in places:
            self.press(place)
            self.release()
            self.wait()
            # Between two players, End may ask to be confirmed.
            if place == "end" and isinstance(self.window.screen, PlayScreen) and self.table.mode == "end":
                self.click("confirm")

    def drag(self, start, end):
        self.press(start)
        self.point_at(end)
        self.release()
        self.wait()

    def key_down(self, key, mod=0, text="", scancode=0):
        self.send(pygame.KEYDOWN, key=key, mod=mod, unicode=text, scancode=scancode)

    def key_up(self, key):
        self.send(pygame.KEYUP, key=key, mod=0, unicode="", scancode=0)

    def key(self, *keys, mod=0):
        for key in keys:
            self.key_down(key, mod)
            self.key_up(key)
            self.wait()

    def type(self, text):
        for letter in text:
            self.key_down(ord(letter.lower()), text=letter)
            self.send(pygame.TEXTINPUT, text=letter)

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))
        return self.wait()

    def scroll(self, x=0.0, y=0.0):
        self.send(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y, flipped=False)

    def resize(self, size):
        self.window.frame.size = size
        self.send(pygame.WINDOWRESIZED, x=size[0], y=size[1])

    def offered(self, name):
        spot = self.window.gui.find(name)
        return bool(spot and spot.click)

    def tip(self, name):
        return self.window.gui.find(name).tip

    def pixels(self):
        return pygame.image.tobytes(self.window.frame.get_surface(), "RGB")

    def words(self):
        """All the text of the frame."""
        return " ".join(self.window.gui.written)

    def close(self):
        self.window.frame.destroy()


def assert_lawful(session):
    """At no moment is a base off the table, in a wall, or on another that its owner knows of."""
    for moment in session.journal.moments():
        decision = moment.game.decision
        if decision and decision.kind == "reaction":
            # A move is paused, perhaps while it passes through a friend.
            continue
        for side in moment.game.position.setup.side:
            view = moment.game.position.known([side])
            require_room(
                view, {n: base for n, base in view.footprints.items() if view.figures[n].side == side}
            )
