"""Files dropped on the window, several at once or with odd names."""

import ctypes
import os
import shutil
import struct
import sys

import pygame
import pytest

from tests.builders import unit
from tests.games.alternating.files.rosters.kit import fen_host, saved
from tests.ui.tape import unpainted
from vtt.files.armies.finding import shipped_armies
from vtt.files.scenarios.opening import shipped_scenarios
from vtt.files.user.folders import army_folder
from vtt.ui.menus.new_game import NewGame

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always text")


@pytest.fixture(autouse=True)
def _quick():
    with unpainted():
        yield


def drop_together(hands, *paths):
    hands.window.step([pygame.Event(pygame.DROPFILE, file=str(path)) for path in paths])
    return hands.wait()


def roster_named(folder, name):
    (folder / name).mkdir()
    plain = fen_host()
    plain["name"] = name
    return saved(folder / name, plain)


def saved_game(hands, name):
    return hands.start([unit(name, (20, 20))]).navigator.game_saver.save_as(name)


def armies():
    return sorted(path.stem for path in army_folder().glob("*.toml"))


def test_two_rosters_are_both_imported(hands, tmp_path):
    drop_together(hands, roster_named(tmp_path, "Herons"), roster_named(tmp_path, "Otters"))
    waiting = hands.words()
    hands.key(pygame.K_RETURN, pygame.K_RETURN)
    assert armies() == ["Herons", "Otters"]
    assert isinstance(hands.window.screen, NewGame)
    assert "1 dropped file will open next" in waiting


def test_a_roster_dropped_on_a_review_waits_for_it(hands, tmp_path):
    hands.drop(roster_named(tmp_path, "Herons")).drop(roster_named(tmp_path, "Otters"))
    hands.click("play", "play")
    assert armies() == ["Herons", "Otters"]


def test_each_file_that_cannot_be_opened_is_named_and_the_rest_are_opened(hands, tmp_path):
    bad = [tmp_path / "first.sandtable", tmp_path / "second.sandtable"]
    for path in bad:
        path.write_text("nonsense")
    drop_together(hands, roster_named(tmp_path, "Herons"), *bad)
    assert "first.sandtable" in hands.words().replace("/ ", "/")
    hands.click("close", "open")
    assert "second.sandtable" in hands.words()
    hands.click("close", "play")
    assert armies() == ["Herons"]


@pytest.mark.parametrize(("answer", "opened"), [("skip", "one"), ("open", "two")])
def test_a_second_save_replaces_the_first_only_on_request(hands, answer, opened):
    drop_together(hands, saved_game(hands, "one"), saved_game(hands, "two"))
    assert "one" in hands.position.units
    hands.click(answer)
    assert opened in hands.position.units


def test_the_file_dialog_takes_one_file_and_the_next_follows(hands, tmp_path):
    hands.navigator.import_roster()
    drop_together(hands, roster_named(tmp_path, "Herons"), roster_named(tmp_path, "Otters"))
    hands.click("play", "play")
    assert armies() == ["Herons", "Otters"]


def test_a_screen_that_takes_no_such_file_says_so(hands):
    hands.navigator.show_armies()
    assert "This file cannot be opened" in hands.drop(shipped_scenarios()["first-patrol"]).words()


def drop_through_sdl(name):
    """As the system does, so that pygame has to decode the name."""
    sdl = ctypes.CDLL(pygame.base.__file__)
    sdl.SDL_strdup.restype = ctypes.c_void_p
    sdl.SDL_PushEvent(struct.pack("IIP", pygame.DROPFILE, 0, sdl.SDL_strdup(name)).ljust(56, b"\0"))


@linux_only
def test_a_name_that_is_not_utf8_is_opened_with_the_files_around_it(hands, tmp_path, monkeypatch):
    paths = [os.fsencode(roster_named(tmp_path, name)) for name in ("Herons", "Otters", "Voles")]
    paths[1] = shutil.copy(paths[1], os.fsencode(tmp_path) + b"/arm\xe9e.json")
    pygame.event.clear()
    for path in paths:
        drop_through_sdl(path)
    hands.run(monkeypatch)
    hands.window.open = True
    hands.click("play", "play", "play")
    assert armies() == ["Herons", "Otters", "Voles"]


@linux_only
@pytest.mark.parametrize("kind", ["scenario", "army", "save", "broken"])
def test_a_file_of_any_kind_may_have_such_a_name(hands, tmp_path, kind):
    source = {"scenario": shipped_scenarios()["first-patrol"], "army": shipped_armies()["iron-vigil"]}.get(
        kind
    )
    source = source or saved_game(hands, "one")
    path = tmp_path / f"caf\udce9{source.suffix}"
    path.write_bytes(b"[" if kind == "broken" else source.read_bytes())
    hands.navigator.new_game()
    hands.drop(path)
    assert ("cannot be opened" in hands.words()) == (kind == "broken")
    if kind in ("scenario", "army"):
        hands.key(pygame.K_RETURN)
        assert not isinstance(hands.window.screen, NewGame)


def test_the_screen_behind_a_review_is_asked_before_it_is_left(hands, tmp_path):
    hands.navigator.show_armies()
    screen, asked = hands.window.screen, []
    screen.leave = asked.append
    hands.drop(roster_named(tmp_path, "Herons")).click("play")
    assert not isinstance(hands.window.screen, NewGame)
    asked[0]()
    assert isinstance(hands.window.screen, NewGame)


@linux_only
def test_a_scenario_with_no_title_takes_one_from_such_a_name_and_is_saved(hands, tmp_path):
    lines = shipped_scenarios()["first-patrol"].read_text("utf-8").splitlines()
    path = tmp_path / "caf\udce9.toml"
    path.write_text("\n".join(line for line in lines if not line.startswith("title")), "utf-8")
    hands.navigator.new_game()
    hands.drop(path).key(pygame.K_RETURN)
    hands.navigator.open_save(hands.navigator.game_saver.save_as("club"))
    assert hands.window.dialog is None
    assert hands.position.setup.title == "caf?"
