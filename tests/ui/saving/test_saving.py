"""Saving and loading, by mouse."""

import errno
import json
import os
import shutil

import pygame
import pytest

from tests.builders import block, column, unit
from tests.games.alternating import kit
from tests.games.alternating.ui.test_playing import begin
from vtt.files.saves.folder import all_saves, path_for
from vtt.files.saves.saved_game import SavedGame
from vtt.files.user.folders import autosave_folder, data_folder, save_folder
from vtt.ui.saving import cards

SQUAD = unit("squad", *column(20, 40, 3))
WOODS = [block("woods", 50, 30, 70, 55)]
NEST = unit("nest", *column(60, 40, 3), camouflaged=True) | {"name": "Secret riflemen"}


def move(hands, x):
    hands.drag("squad.1", (x, 40))
    hands.click("confirm")


def save(hands, name):
    hands.key(pygame.K_s, mod=pygame.KMOD_CTRL)
    hands.type(name)
    hands.click("confirm")


def files():
    return {path: path.read_bytes() for path in all_saves()}


@pytest.fixture
def moved(hands):
    move(hands.start([SQUAD]), 24)
    return hands


def test_a_reaction_is_saved_at_its_prompt_loaded_and_resolved(hands):
    hands.start([SQUAD], [unit("post", (60, 30))], dice={"morale": [1], "accuracy": [10]})
    move(hands, 28)
    hands.click("menu", "save")
    hands.type("Été à Caen")
    hands.key(pygame.K_RETURN)
    assert "Été à Caen.sandtable" in hands.words()
    hands.click("close", "hold", "menu", "main-menu", "load", "shelf-named")
    assert all(words in hands.words() for words in ("Été à Caen", "Test · Turn 1 of 6", "Alex 0 Camille 0"))
    hands.click("save-0", "fire")
    assert (hands.position.teams["squad"].pa, hands.log.count("fires")) == (2, 1)


def test_a_battle_is_continued_after_the_window_is_closed(hands):
    begin(hands, [kit.unit("a", (10, 10))])
    hands.click("a.1", "confirm")
    hands.drag("a.1", (14, 10))
    hands.click("confirm")
    before = hands.position
    hands.click("menu", "standing-orders", "orders-red-hold")
    hands.send(pygame.QUIT)
    assert not hands.window.open
    hands.navigator.main_menu()
    hands.wait().click("continue")
    assert (hands.position, hands.table.seat.session.side_orders) == (before, {"red": "hold"})


def test_a_loaded_game_is_finished_and_played_again(moved):
    moved.click("menu", "main-menu", "continue")
    moved.navigator.remember(speed=0)
    while not moved.position.result:
        moved.key(pygame.K_SPACE)
    moved.click("swap")
    assert (moved.position.turn, moved.position.poses["squad.1"].x) == (1, 20)
    assert moved.table.seat.players == {"blue": "Camille", "red": "Alex"}


def test_only_another_games_save_is_asked_about(moved):
    for _ in range(2):
        save(moved, "Caen")
        assert moved.window.dialog is None
        assert "The game is saved as “Caen”." in moved.words()
    first = path_for("Caen").read_bytes()
    save(moved.start([SQUAD]), "Caen")
    moved.click("rename")
    assert path_for("Caen").read_bytes() == first
    moved.click("confirm", "replace")
    assert path_for("Caen").read_bytes() != first


def test_typing_a_name_gives_no_order(moved):
    before = moved.game
    save(moved, "z s m ")
    assert moved.game is before
    assert pygame.key.get_repeat() == (0, 0)


def test_a_full_disk_is_shown_and_the_old_file_and_the_game_are_kept(moved, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    save(moved, "Caen")
    move(moved, 28)
    before, game = files(), moved.game
    monkeypatch.setattr(os, "fsync", full)
    save(moved, "Caen")
    assert os.strerror(errno.ENOSPC) in moved.words()
    moved.click("cancel")
    assert (files(), moved.game) == (before, game)


def test_a_failing_autosave_says_so_until_it_works_and_leaving_asks_first(hands):
    # A file in the folder's place stops even an administrator.
    data_folder().mkdir(parents=True, exist_ok=True)
    autosave_folder().touch()
    move(hands.start([SQUAD]), 24)
    move(hands, 28)
    assert "Autosave has failed" in hands.words()
    hands.click("menu", "main-menu", "stay", "close")
    hands.send(pygame.QUIT)
    assert "will be lost" in hands.words()
    hands.click("stay", "autosave-failed")
    assert "cannot be written" in hands.words()
    assert hands.window.open
    autosave_folder().unlink()
    hands.click("retry", "close")
    assert "Autosave has failed" not in hands.words()
    assert SavedGame.open(all_saves()[0]).seat.view == hands.table.seat.view


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "Dear Camille", "not a saved game"),
        (lambda text: json.dumps(json.loads(text) | {"format": 99}), "newer Sandtable"),
    ],
)
def test_a_bad_file_gets_its_message_and_nothing_is_touched(moved, spoil, message):
    save(moved, "Caen")
    bad = path_for("Caen")
    bad.write_text(spoil(bad.read_text()))
    before, screen = files(), moved.window.screen
    assert message in moved.drop(bad).words()
    moved.click("close", "menu", "load", "shelf-named")
    assert message in moved.words()
    moved.click("save-0", "close", "back")
    assert (files(), moved.window.screen) == (before, screen)
    moved.click("menu", "main-menu", "continue")
    assert "this is an older one" in moved.words()
    assert moved.position.poses["squad.1"].x == pytest.approx(24, abs=0.2)


def test_a_torn_autosave_says_that_its_end_is_missing(moved):
    before = moved.position
    move(moved, 28)
    moved.click("menu", "main-menu")
    [path] = all_saves()
    path.write_bytes(path.read_bytes()[:-40])
    moved.click("continue")
    assert "What was played after that is missing" in moved.words()
    assert moved.position == before


def test_a_dropped_save_opens_on_any_screen(moved, tmp_path):
    before, sent = moved.position, shutil.copy(all_saves()[0], tmp_path / "from a friend.json")
    moved.click("menu", "main-menu", "new-game")
    assert moved.drop(sent).position == before


def test_a_game_is_saved_at_the_curtain_and_no_frame_of_it_loaded_shows_a_secret(hands):
    hands.start([SQUAD], [NEST], WOODS, cards=["nest", "squad"])
    hands.click("act-in-secret", "menu", "save", "confirm", "close")
    assert "Hand the screen to Camille" in hands.words()
    hands.click("lift-curtain")
    hands.drag("nest.1", (63, 40))
    hands.click("confirm", "nest.2", "menu", "load")
    for index in range(2):
        hands.seen.clear()
        hands.click(f"save-{index}")
        assert hands.table.seat.sides == frozenset()
        hands.click("menu", "load")
        assert not any("Secret riflemen" in words for words in hands.seen)


def test_a_thumbnail_is_the_same_whatever_is_under_a_marker(hands):
    pictures = []
    for nest in (NEST, unit("nest", (60, 43, 0), profile="gunner", camouflaged=True)):
        save(hands.start([SQUAD], [nest], WOODS, open_table=True), f"game {len(pictures)}")
        hands.click("menu", "load")
        picture = hands.window.gui.find("save-0").rect.move_to(width=190).inflate(-8, -8)
        pictures.append(pygame.image.tobytes(hands.window.frame.get_surface().subsurface(picture), "RGB"))
    assert pictures[0] == pictures[1]
    assert len(set(pictures[0])) > 100


def test_a_deleted_save_waits_in_the_bin_until_that_is_emptied(moved):
    save(moved, "Caen")
    before = path_for("Caen").read_bytes()
    moved.click("menu", "load", "shelf-named", "delete-0")
    moved.key(pygame.K_RETURN, pygame.K_ESCAPE)
    assert path_for("Caen").exists()
    moved.click("delete-0", "confirm")
    assert (path_for("Caen").exists(), moved.offered("save-0")) == (False, False)
    path_for("Caen").write_text("another")
    moved.click("shelf-bin", "restore-0")
    assert (path_for("Caen").read_text(), path_for("Caen (2)").read_bytes()) == ("another", before)
    moved.click("shelf-auto", "delete-0", "confirm", "shelf-bin", "empty-bin", "confirm")
    assert (list(autosave_folder().rglob("*.sandtable")), len(all_saves())) == ([], 2)
    moved.click("back")
    move(moved, 28)
    assert SavedGame.open(all_saves()[0]).seat.view == moved.table.seat.view


def test_a_save_that_cannot_be_deleted_says_why(moved):
    (autosave_folder() / "deleted").touch()
    moved.click("menu", "load", "delete-0", "confirm")
    assert ("cannot be deleted" in moved.words(), len(all_saves())) == (True, 1)


def test_only_the_saves_in_view_are_read(moved, monkeypatch):
    save(moved, "Caen")
    for number in range(300):
        shutil.copy(path_for("Caen"), save_folder() / f"{number}.sandtable")
    read, summary_of = [], cards.summary_of
    monkeypatch.setattr(cards, "summary_of", lambda path: read.append(path) or summary_of(path))
    moved.click("menu", "main-menu")
    assert read == []
    moved.click("load")
    assert 4 <= len(read) <= 12


def test_a_double_click_does_not_fall_on_the_next_screen(moved):
    moved.click("menu", "main-menu")
    for _ in range(2):
        moved.press("load" if moved.offered("load") else "save-0")
        moved.release()
        moved.window.gui.find("save-0").rect.center = moved.window.gui.mouse
    assert moved.offered("shelf-all")


def test_the_screens_fit_in_french(moved):
    moved.click(
        "menu", "solo", "settings", "language-fr", "close", "menu", "solo", "save", "confirm", "close"
    )
    moved.click("end", "undo", "same-dice", "menu", "load", "back", "menu", "main-menu")
    assert moved.elided == set()
