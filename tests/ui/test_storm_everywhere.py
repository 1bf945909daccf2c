"""Random clicks, drags, keys and resizes over every screen crash nothing, and leave only files that open.

A longer one: python -m tests.ui.test_storm_everywhere FIRST_SEED SEEDS GESTURES
"""

import os
import random
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from unittest import mock

import pygame
import pytest

from tests.files.saves.schema import FOLDER
from tests.games.alternating.files.rosters.kit import fen_host, saved
from tests.ui.hands import Hands, assert_lawful
from vtt.files.armies.finding import is_army
from vtt.files.documents.kinds import kind_of
from vtt.files.documents.reading import read_document
from vtt.files.saves.saved_game import SavedGame
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import build_any_army, check_file, shipped_scenarios
from vtt.files.user.folders import data_folder
from vtt.ui.lab.screen import LabScreen
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.screen import Screen

KEYS = [*map(ord, "abcdefghlmnoprstvwyz 1"), pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_DELETE, pygame.K_TAB]
KEYS += [pygame.K_LEFT, pygame.K_DOWN, pygame.K_BACKSPACE, pygame.K_F1]
WORDS = ["", "0", "-3", "2,5", "99999", "D6", "Été <b>", "a/../b", "{x}", " "]


def in_a_game(name, *clicks):
    def enter(hands, home):
        hands.navigator.open_save(FOLDER / f"{name}.sandtable")
        hands.wait()
        hands.click(*(name for name in ["close"] if hands.offered(name)), *clicks)

    return enter


def at_a_table(door, scenario):
    return lambda hands, home: getattr(hands.navigator, door)(Draft.open(shipped_scenarios()[scenario]))


def by_clicks(*clicks):
    return lambda hands, home: hands.click(*clicks)


PLACES = {
    "menu": by_clicks("settings"),
    "new game": by_clicks("new-game"),
    "house rules": by_clicks("new-game", "edit-rules"),
    "lab": by_clicks("lab"),
    "skirmish army": by_clicks("armies", "new", "new-action-points", "confirm", "new"),
    "battle army": by_clicks("armies", "new", "new-alternating", "confirm", "new"),
    "roster": lambda hands, home: hands.drop(saved(home, fen_host())),
    "skirmish editor": at_a_table("edit", "village"),
    "battle editor": at_a_table("edit", "first-blood"),
    "skirmish planner": at_a_table("plan", "village"),
    "battle planner": at_a_table("plan", "first-blood"),
    "timeline": in_a_game("autosave", "turn"),
    "game": in_a_game("alternating-culling"),
    "skirmish game": in_a_game("action-points-acting"),
    "referee": in_a_game("alternating-acting", "referee"),
    "rulebook": in_a_game("action-points-acting", "menu", "rulebook"),
    "saves": lambda hands, home: in_a_game("autosave")(hands, home) or hands.navigator.load_game(),
}


def gesture(hands, chance, tried):
    roll, (width, height) = chance.random(), hands.window.frame.size
    here, there = ((chance.randrange(width), chance.randrange(height)) for _ in range(2))
    spots = [spot for spot in hands.window.gui.hotspots if spot.id and not spot.scrolls]
    if isinstance(hands.window.dialog, FileDialog):
        # It would wander over the whole disk.
        hands.key_down(pygame.K_ESCAPE)
    elif roll < 0.55 and spots:
        # The less tried of three, so as to reach every control.
        spot = min(chance.choices(spots, k=3), key=lambda spot: tried[spot.id])
        tried[spot.id] += 1
        press(hands, spot.rect.center, spot.rect.center)
    elif roll < 0.77:
        press(hands, here, chance.choice([here, there]), chance.choice([1, 1, 1, 2, 3]))
    elif roll < 0.88:
        hands.key_down(key := chance.choice(KEYS), chance.choice([0, 0, pygame.KMOD_CTRL, pygame.KMOD_SHIFT]))
        hands.key_up(key)
    elif roll < 0.95:
        hands.send(pygame.TEXTINPUT, text=chance.choice(WORDS))
        hands.key_down(pygame.K_RETURN)
    elif roll < 0.99:
        hands.scroll(chance.uniform(-1, 1), chance.uniform(-3, 3))
    else:
        hands.resize((chance.randint(960, 1400), chance.randint(540, 800)))


def press(hands, start, end, button=1):
    hands.window.gui.mouse = start
    hands.send(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
    if end != start:
        buttons = tuple(number == button for number in (1, 2, 3))
        hands.send(pygame.MOUSEMOTION, pos=end, rel=(end[0] - start[0], end[1] - start[1]), buttons=buttons)
    hands.send(pygame.MOUSEBUTTONUP, pos=end, button=button)


def storm(place, seed, gestures, home):
    chance, hands, tried = random.Random(seed), Hands((1100, 620)), Counter()
    hands.navigator.set_language(("fr", "en")[seed % 2])
    PLACES[place](hands, home)
    hands.wait()
    start = hands.window.screen
    with mock.patch("webbrowser.open"), mock.patch.object(LabScreen, "_start"):
        for number in range(gestures):
            hands.now += chance.choice([0.1, 1, 1, 5])
            gesture(hands, chance, tried)
            if number % 40 == 39 and hands.window.screen is not start and not place.endswith("game"):
                # An editor would ask before it was left.
                hands.window.show(Screen())
                hands.navigator.main_menu()
                hands.window.dismiss()
                hands.wait()
                PLACES[place](hands, home)
                start = hands.wait().window.screen
    hands.close()
    for path in data_folder().rglob("*.sandtable"):
        assert_lawful(SavedGame.open(path, every_moment=True).seat.session)
    for path in data_folder().glob("*/*.toml"):
        if is_army(document := read_document(path)):
            build_any_army(document, path, illegal_lists=True)
        elif kind_of(document) == "scenario":
            # The editor saves a table with its faults, so that no work is lost.
            Draft.open(path)
        else:
            check_file(path)
    return tried


@pytest.mark.parametrize("place", PLACES)
def test_a_short_storm(place, tmp_path):
    assert len(storm(place, seed=0, gestures=20, home=tmp_path)) > 4


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    first, seeds, gestures = map(int, sys.argv[1:])
    faults = 0
    for seed in range(first, first + seeds):
        for place in PLACES:
            with tempfile.TemporaryDirectory() as home:
                os.environ["VTT_HOME"] = home
                try:
                    print(place, seed, len(storm(place, seed, gestures, Path(home))), "controls", flush=True)
                except Exception:
                    faults += 1
                    print(place, seed, traceback.format_exc(limit=-6), flush=True)
    sys.exit(faults > 0)
