"""Bots in the window, through real mouse events."""

import threading

import pytest

from tests import builders
from tests.builders import dummy, unit
from tests.rulesets.alternating import kit
from vtt.bots.bot import Bot, Choice, Reason
from vtt.engine.orders import Default, End, Move
from vtt.files.saves import Archive
from vtt.ui.matches import Match
from vtt.ui.play.screen import PlayScreen

SKIRMISH = builders.position([unit("a", (20, 20))], [unit("r", (110, 80), profile="civilian")], turns=2)
BATTLE = kit.position([kit.unit("a", (10, 10))], [kit.unit("r", (50, 30))], turns=2)


def seated(hands, position, bots, cards=None):
    match = Match(position, seed=0, mustered=True, bots=bots)
    seat = match.seated()
    seat.session.force({}, cards)
    hands.window.show(PlayScreen(hands.lobby, match, seat))
    return seat


def stand_in(monkeypatch, choose):
    class Puppet(Bot):
        def choose(self, view, question, rng):
            return choose(view, question)

    monkeypatch.setattr("vtt.session.counsel.bot_for", lambda *_: Puppet())


@pytest.mark.parametrize("position", [SKIRMISH, BATTLE])
def test_two_bots_play_a_game_out_and_say_why(hands, position):
    seat = seated(hands, position, ("tactical", "random"))
    hands.wait()
    assert seat.view.result
    assert "Chosen at random." in hands.seen


def test_a_bot_is_chosen_on_the_new_game_screen_and_kept_in_the_save(hands, tmp_path):
    hands.click("new-game", "plays-1", "bot-random", "start")
    seat = hands.table.seat
    Archive(seat).write(tmp_path / "game", "Game")
    assert Archive.open(tmp_path / "game").seat.bots == seat.bots == {seat.view.setup.sides[1].id: "random"}
    assert seat.sides == {seat.view.setup.sides[0].id}


def test_a_side_is_handed_over_and_taken_back(hands):
    hands.start([unit("a", (20, 20))], [unit("r", (110, 80), profile="civilian")], cards=["a", "r", "a"])
    hands.click("menu", "plays-red-random", "close", "end")
    assert (hands.position.turn, hands.position.active) == (2, ("a",))
    hands.click("menu", "plays-red-None", "close", "end")
    assert hands.game.decision.side == "red"
    assert hands.log.count("handed-over") == 2


def test_undo_goes_back_past_the_bot_to_the_players_own_order(hands):
    seated(hands, SKIRMISH, (None, "random"), ["a", "r", "a"])
    before = hands.wait().game
    hands.click("end")
    after = hands.game
    hands.click("undo", "same-dice")
    assert hands.game == before
    hands.click("redo")
    assert hands.game == after


def test_the_window_answers_while_a_bot_thinks_and_it_can_be_paused(hands, monkeypatch):
    done = threading.Event()
    stand_in(monkeypatch, lambda *_: done.wait(30) and Choice(Default(), Reason("Why not.")))
    seat = seated(hands, SKIRMISH, ("tactical", None), ["a"])
    hands.table.playback.skip()
    hands.window.draw()
    assert "Thinking…" in hands.words()
    hands.click("pause")
    done.set()
    assert hands.wait().position.active == ("a",)
    hands.click("take-over")
    assert (seat.bots, hands.offered("end")) == ({}, True)


def test_a_bot_that_fails_leaves_a_game_that_can_go_on(hands, monkeypatch):
    stand_in(monkeypatch, lambda *_: Choice(Move({"a.1": [(900, 0)]}), Reason("Far away.")))
    seated(hands, SKIRMISH, ("tactical", None), ["a"])
    for _ in range(200):
        with hands.window.guarded():
            hands.window.draw()
    hands.click("go-on", "take-over", "end")
    assert hands.position.active == ("r",)


def test_the_reason_of_a_hidden_team_is_not_told(hands, monkeypatch):
    stand_in(monkeypatch, lambda *_: Choice(End(), Reason("The dummy waits.")))
    position = builders.position([unit("a", (20, 20))], [dummy("d", (90, 20)), builders.bystander()])
    seated(hands, position, (None, "tactical"), ["d", "a"])
    assert hands.wait().position.active == ("a",)
    assert "The dummy waits." not in hands.seen
    assert "It keeps its reasons to itself." in hands.seen


@pytest.mark.parametrize("position", [SKIRMISH, BATTLE])
def test_a_hint_uses_no_die_and_can_be_followed(hands, position):
    seat = seated(hands, position, (None, None))
    before = hands.wait().game
    hands.click("hint", "cancel", "hint")
    assert hands.game == before
    hands.click("confirm")
    assert (seat.session.now.cause, hands.table.instrument) == ("order", None)


def test_no_hint_while_the_other_player_may_be_looking_at_secrets(hands):
    hands.start([unit("a", (20, 20)), dummy("d", (20, 60))])
    assert not hands.offered("hint")
