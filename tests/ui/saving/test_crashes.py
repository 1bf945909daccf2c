"""An unexpected error, and a process that is killed."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.ui.saving.test_saving import NEST, SQUAD, WOODS, move
from vtt.files.saves.folder import all_saves
from vtt.files.saves.saved_game import SavedGame
from vtt.files.user.folders import report_folder, save_folder
from vtt.ui.play.table.view import TableView
from vtt.ui.saving.crash_screen import CrashScreen

# It reports each activation once the click has been handled, and never stops by itself.
PLAYER = """
import pygame
from tests.builders import unit
from tests.ui.hands import Hands

hands = Hands((960, 540)).start([unit("squad", (20, 40))], turns=90)
hands.navigator.remember(speed=0)
while True:
    hands.now += 1
    hands.key_down(pygame.K_SPACE)
    print(hands.table.seat.session.now.number, flush=True)
"""


def broken(*arguments, **keys):
    raise RuntimeError("out of sand")


def guarded(hands, *clicks):
    """As the window's own loop would."""
    with hands.window.guarded():
        hands.wait().click(*clicks)


def test_a_test_still_sees_an_error(hands, monkeypatch):
    hands.start([SQUAD])
    monkeypatch.setattr(TableView, "draw", broken)
    with pytest.raises(RuntimeError):
        hands.wait()


def test_the_loop_saves_the_game_and_writes_a_report_and_play_goes_on(hands, monkeypatch):
    hands.start([SQUAD], [NEST], WOODS, cards=["nest"]).click("act-in-secret", "lift-curtain")
    before = hands.position
    with monkeypatch.context() as patch:
        patch.setattr(TableView, "draw", broken)
        hands.run(monkeypatch)
    [report], [save] = report_folder().iterdir(), save_folder().iterdir()
    assert all(words in report.read_text() for words in ("out of sand", "pygame-ce 2", "Python 3", str(save)))
    assert all(path.name in hands.words() for path in (report, save))
    assert SavedGame.open(save).seat.session.game.position == before
    hands.click("go-on")
    assert hands.position is before
    assert "Secret riflemen" not in hands.words()


def test_an_error_that_recurs_waits_each_time_and_offers_an_undo(hands, monkeypatch):
    move(hands.start([SQUAD]), 24)
    draw = TableView.draw
    seat = hands.table.seat
    monkeypatch.setattr(
        TableView, "draw", lambda *a, **k: broken() if seat.view.poses["squad.1"].x > 21 else draw(*a, **k)
    )
    guarded(hands)
    for _ in range(3):
        guarded(hands, "go-on")
        assert "has happened again" in hands.words()
    assert len([*report_folder().iterdir(), *save_folder().iterdir()]) == 2
    hands.click("undo")
    assert hands.offered("move")


def test_with_nowhere_to_write_the_report_goes_to_standard_error(hands, monkeypatch, capsys):
    move(hands.start([SQUAD]), 24)
    report_folder().touch()
    monkeypatch.setattr(SavedGame, "text", broken)
    monkeypatch.setattr(SavedGame, "seating", broken)
    guarded(hands, "end")
    assert "could not be saved" in hands.words()
    assert "out of sand" in capsys.readouterr().err
    hands.click("quit", "leave")
    assert not hands.window.open


def test_if_even_that_screen_fails_the_program_ends_with_a_message(hands, monkeypatch, capsys):
    monkeypatch.setattr(CrashScreen, "draw", broken)
    with pytest.raises(SystemExit, match="cannot go on"), hands.window.guarded():
        raise KeyError("the first error")
    assert "the first error" in capsys.readouterr().err


def test_a_killed_process_loses_at_most_one_order_and_a_new_game_does_not_bury_it(hands):
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", PLAYER], cwd=root, stdout=subprocess.PIPE) as process:
        try:
            played = [int(process.stdout.readline()) for _ in range(30)]
        finally:
            process.kill()
        played += map(int, process.stdout.read().split())
    [autosave] = all_saves()
    move(hands.start([SQUAD]), 24)
    hands.click("menu", "load", "shelf-auto", "save-1")
    assert autosave in all_saves()
    assert hands.table.seat.session.now.number - played[-1] in (0, 1)
    assert hands.position.turn > 15
