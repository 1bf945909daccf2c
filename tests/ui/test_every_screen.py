"""Every screen and dialog fits, its list of keys is true, and its French is French.

At every size and interface scale, in both languages: python -m tests.ui.test_every_screen
"""

import os
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from tests.ui.hands import Hands
from tests.ui.tape import Frame, Tape, unpainted
from tests.ui.tour import LEGS
from tests.wording.proofreading import slips
from vtt.ui.widgets.keys import key_name
from vtt.ui.widgets.scaling import sizes_for
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import LANGUAGES, _, language

# The first is the window that opens on a screen of 1366 x 768.
SIZES = [(1366, 676), (1366, 768), (1440, 900), (1920, 1080), (2560, 1080), (2560, 1600), (3840, 2160)]
# The names that the tour's own files and players bring, keys, and the ends of paths that are wrapped.
GIVEN = """Alex Camille Max Zoé Fen Host Barge Wader Waders Elder reed gun Épée Duel left right Title Words
rifle rifleman blue red split squad squadron pod raider dread Ctrl Cmd Tab
marsh folk armies reports saves scenarios variants"""


def unlisted(gui):
    """The keys that work a control, and are not on the list."""
    listed = {name for names in gui.shortcuts[-1] for name in (names, *names.split(", "))}
    arrows = dict.fromkeys((pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN), _("Arrows"))
    groups = arrows | dict.fromkeys((pygame.K_PAGEUP, pygame.K_PAGEDOWN), _("Page keys"))
    for spot in gui.hotspots:
        # Esc leaves everything, and needs no line of its own.
        if set(spot.keys) - {pygame.K_ESCAPE} and listed.isdisjoint(
            groups.get(key) or key_name(key) for key in spot.keys
        ):
            yield f"the key {key_name(spot.keys[0])} is not listed"


def inspected(hands):
    screen, gui = hands.window.screen, hands.window.gui
    camera = getattr(screen, "camera", None) or getattr(getattr(screen, "table", None), "camera", None)
    yield from gui.faults(camera and camera.frame)
    yield from unlisted(gui)
    if camera and len(gui.shortcuts) == 1 and not gui.gestures:
        yield "the table's gestures are not listed"
    if language() == "fr":
        # Windows has drives called C: and D:.
        passages = [
            re.sub(r"\b[A-Z]:", "", hands.words()),
            *(spot.tip.text for spot in gui.hotspots if spot.tip),
        ]
        yield from (f"not French: {slip}, in “{words}”" for slip, words in slips(passages, GIVEN))


def tour(code, displays, home):
    """Returns each fault with where it was first seen, and the classes of the screens."""
    faults, visited = {}, set()
    canvas = pygame.Surface([max(size[side] for size, _wish in displays) for side in (0, 1)])
    for leg in LEGS:
        os.environ["VTT_HOME"] = str(home / leg.__name__)
        hands = Hands()
        window, navigator, real = hands.window, hands.navigator, hands.window.frame
        window.gui = Tape()
        navigator.set_language(code)
        navigator.remember(speed=0)
        for stop in leg(hands, home):
            visited |= {*type(window.screen).__mro__, *type(window.dialog).__mro__}
            for size, wish in displays:
                window.frame, navigator.preferences = (
                    Frame(canvas, size),
                    replace(navigator.preferences, scale=wish),
                )
                window.draw()
                for fault in inspected(hands):
                    faults.setdefault(fault, f"{leg.__name__}, {stop}, {code} {size} x{wish}")
        real.destroy()
    return faults, visited


def screens(kind=Screen):
    for child in kind.__subclasses__():
        # A private one only changes what a button does.
        if child.__module__.startswith("vtt.") and not child.__name__.startswith("_"):
            yield child
        yield from screens(child)


@pytest.mark.parametrize(("code", "size", "wish"), [("fr", (1366, 676), 1), ("en", (3840, 2160), 1.15)])
def test_every_screen_fits_and_lists_its_keys(code, size, wish, tmp_path):
    with unpainted():
        faults, visited = tour(code, [(size, wish)], tmp_path)
    assert not faults, "\n".join(f"{place}: {fault}" for fault, place in faults.items())
    assert set(screens()) - visited == set()


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    every, found = [(size, wish) for size in SIZES for wish in sizes_for(size)], {}
    for code in LANGUAGES:
        with tempfile.TemporaryDirectory() as folder, unpainted():
            found |= tour(code, every, Path(folder))[0]
    print(*(f"{place}: {fault}\n" for fault, place in found.items()), sep="", end="")
    print(f"{len(found)} faults on {len(every)} displays")
    sys.exit(bool(found))
