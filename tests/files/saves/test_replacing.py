"""Only a save whose whole content is in the new one is replaced unasked."""

import pytest

from tests.files.saves.games import Table
from tests.files.saves.samples import samples
from vtt.engine.events import Event
from vtt.engine.orders import Default
from vtt.files.saves.folder import path_for
from vtt.files.saves.saved_game import SavedGame
from vtt.session.commands import (
    AddRemark,
    BranchFrom,
    ForceDice,
    GiveOrder,
    RenameBranch,
    SetNote,
    SetSideOrder,
    Undo,
)
from vtt.ui.saving.game_saver import GameSaver


def play(session, orders):
    for _ in range(orders):
        session.execute(GiveOrder(Default()))


def play_otherwise(session, orders):
    session.execute(ForceDice({"morale": [1]}))
    play(session, orders)


@pytest.fixture
def window():
    """Each call opens the same early save, as another window would."""
    Table("action-points", 11).play(4).saved_game.write(path_for("early"), "early")
    return lambda: GameSaver(SavedGame.open(path_for("early")))


ADDED = {
    "orders": lambda seat: play(seat.session, 2),
    "orders that can be redone": lambda seat: (play(seat.session, 1), seat.session.execute(Undo())),
    "a note": lambda seat: seat.submit(SetNote(seat.session.now, "Mind the mortar")),
    "a branch": lambda seat: seat.session.execute(BranchFrom(seat.session.now.parent, "")),
    "a branch's name": lambda seat: seat.submit(RenameBranch(seat.session.journal.branch, "Left flank")),
    "a line of the log": lambda seat: seat.submit(AddRemark(Event("solo", {}))),
    "a player's name": lambda seat: setattr(seat, "players", dict.fromkeys(seat.players, "Inès")),
}


@pytest.mark.parametrize("what", ADDED)
def test_what_another_window_has_saved_is_asked_about(window, what):
    ours, theirs = window(), window()
    ours.save_as("club")
    ADDED[what](theirs.seat)
    theirs.save_as("club")
    play_otherwise(ours.seat.session, 5)
    assert ours.would_replace("club")
    assert not theirs.would_replace("club")


def test_a_game_that_has_only_grown_replaces_its_save_unasked(window):
    game_saver = window()
    for what in ("orders", "a note", "a branch's name", "a line of the log", "a branch", "a line of the log"):
        game_saver.save_as("club")
        ADDED[what](game_saver.seat)
        play(game_saver.seat.session, 1)
        game_saver.seat.submit(SetSideOrder("blue", "hold"))
        assert not game_saver.would_replace("club")


def test_an_order_that_was_undone_and_replaced_is_asked_about_but_not_one_played_again(window):
    game_saver = window()
    session = game_saver.seat.session
    play(session, 1)
    game_saver.save_as("club")
    session.execute(Undo())
    play(session, 1)
    assert not game_saver.would_replace("club")
    session.execute(Undo())
    play_otherwise(session, 1)
    assert game_saver.would_replace("club")


def test_a_damaged_save_is_asked_about(window):
    game_saver = window()
    path = game_saver.save_as("club")
    path.write_bytes(path.read_bytes() + bytes(900))
    assert game_saver.would_replace("club")


def test_an_older_releases_save_is_held_by_the_game_opened_from_it():
    for path in samples():
        assert SavedGame.open(path).holds(path), path
