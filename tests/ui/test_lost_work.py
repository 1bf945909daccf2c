"""In the window: what a save would replace, damaged autosaves, and the log of a long game."""

import pygame
import pytest

from tests.ui.saving.test_crashes import broken, guarded
from tests.ui.saving.test_saving import SQUAD, move, save
from vtt.engine.orders import Default
from vtt.files.saves.folder import all_saves, path_for
from vtt.files.saves.saved_game import SavedGame
from vtt.files.user.folders import save_folder
from vtt.session.commands import ForceDice, GiveOrder, Undo
from vtt.ui.play.panels import log_panel
from vtt.ui.play.table.view import TableView


def test_other_orders_from_an_earlier_save_do_not_replace_a_save_unasked(hands):
    save(hands.start([SQUAD]), "early")
    move(hands, 24)
    save(hands, "club")
    club = path_for("club").read_bytes()
    hands.drop(path_for("early"))
    move(hands, 23)
    move(hands, 26)
    save(hands, "club")
    assert "Replace this save?" in hands.words()
    assert path_for("club").read_bytes() == club


def test_a_damaged_autosave_is_continued_and_stays_as_it_is(hands):
    hands.start([SQUAD])
    for x in (23, 26, 29):
        move(hands, x)
    hands.click("menu", "main-menu")
    [path] = all_saves()
    first, second, *rest = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(damaged := first + bytes(len(second) - 1) + b"\n" + b"".join(rest))
    hands.click("load")
    assert "its last orders are missing" in hands.words()
    hands.click("back", "continue")
    assert "At least 2 later orders are missing" in hands.words()
    assert hands.position.poses["squad.1"].x == pytest.approx(23, abs=0.2)
    hands.click("close")
    move(hands, 25)
    assert (path.read_bytes(), len(all_saves())) == (damaged, 2)


def test_a_second_rescue_keeps_an_order_that_only_the_first_holds(hands, monkeypatch):
    session = hands.start([SQUAD]).table.seat.session
    for face in (1, 2):
        session.execute(ForceDice({"morale": [face]}))
        with monkeypatch.context() as patch:
            patch.setattr(TableView, "draw", broken)
            guarded(hands)
        session.execute(Undo())
        hands.click("go-on")
    games = [SavedGame.open(path).seat.session.game for path in save_folder().iterdir()]
    assert sorted(game.dice.forced["morale"] for game in games) == [(1,), (2,)]


def test_an_undo_does_not_word_the_whole_log_again(hands, monkeypatch):
    seat = hands.start([SQUAD], turns=100).table.seat
    seat.solo, seat.undo_dice = True, "same"
    for _ in range(40):
        seat.submit(GiveOrder(Default()))
    hands.table.refresh()
    before = hands.wait().words()
    seat.submit(GiveOrder(Default()))
    hands.table.refresh()
    assert hands.wait().words() != before
    worded, log_line = [], log_panel.log_line
    monkeypatch.setattr(log_panel, "log_line", lambda *given: worded.append(given) or log_line(*given))
    hands.key(pygame.K_z)
    assert (hands.words(), worded) == (before, [])


def test_closing_the_window_keeps_a_note_that_is_being_typed(hands):
    journal = hands.start([SQUAD]).table.seat.session.journal
    move(hands, 23)
    hands.click("menu", "timeline", "note")
    hands.type("Too bold")
    hands.send(pygame.QUIT)
    assert list(journal.notes.values()) == ["Too bold"]
